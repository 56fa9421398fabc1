// What scripts/mutate does to the contracts. Each entry is a name, a text that its file holds once, and what
// replaces it (by default, nothing). It is tried on a variant's suites, or on a library's own. A mutant of the
// decoder is tried on the comparison with the reference relay alone.

const of = (file, target, entries) =>
  entries.map(([name, find, replace = ""]) => ({ file: `contracts/${file}.sol`, ...target, name, find, replace }));
const variants = ["Naive", "Bitmap", "Sliding", "Shared", "Hashed"];
const [naive, bitmap, sliding, shared, hashed] = variants.map((variant) => ({ variant }));
const decoder = { ...bitmap, decoder: true };

const spend = "_spendRun(MessageBuffer.account(FROM), MessageBuffer.get(NONCE), 1);";
const authorizeTransfer = "bytes32 id = _authorize(Hashes.transfer(), signature);";
const payTransfer = "Tokens.pay(MessageBuffer.get(TO), MessageBuffer.get(AMOUNT));";
const spendLone = "_spendOne(MessageBuffer.account(FROM), MessageBuffer.get(NONCE));";
const authorizeLone = "bytes32 id = _authorizeCompact(signature, Hashes.transfer());";
const lines = (...statements) => statements.join("\n        ");

export const mutants = [
  ...of("internal/Core", bitmap, [
    ["transfer spends no nonce", lines(spend, authorizeTransfer), authorizeTransfer],
    ["transfer pays before it spends", lines(spend, authorizeTransfer, payTransfer), authorizeTransfer + payTransfer + spend],
    ["transfer is not authorized", authorizeTransfer, "bytes32 id = Hashes.digest(Hashes.transfer());"],
    ["transfer takes a dirty payer", lines("MessageBuffer.set(FROM, uint160(message.from));", "MessageBuffer.set(TO,"), "MessageBuffer.set(TO,"],
    ["transfer takes a dirty recipient", "MessageBuffer.set(TO, uint160(message.to));"],
    ["transfer takes a dirty token", lines("MessageBuffer.set(TOKEN, uint160(message.token));", spend), spend],
    ["payout may be empty", "if (payments.length == 0) revert EmptyPayout();"],
    ["payout spends no nonce", lines(spend, "bytes32 id = _authorize(Hashes.payout"), "bytes32 id = _authorize(Hashes.payout"],
    ["payout is not authorized", "_authorize(Hashes.payout(payments), signature)", "Hashes.digest(Hashes.payout(payments))"],
    ["batch may starve a frame", "if (Frames.lacksGas(gasCap)) revert BatchOutOfGas();"],
    ["lone frame pays before it spends", lines(spendLone, authorizeLone, payTransfer), authorizeLone + payTransfer + spendLone],
    ["cancellation is not authorized", "_checkOrderInPlace(cancellation.from, Hashes.cancellation(cancellation), cancellation.deadline, signature);"],
    ["cancelling nothing succeeds", "if (closed == 0) revert NothingToCancel();"],
    ["cancellation logs spent nonces", "emit Cancelled(payer, word, closed);", "emit Cancelled(payer, word, mask);"],
    ["verifySignature accepts all", "_checkSignature(signer, id, signature);"],
    ["order has no deadline", "_checkTime(0, deadline);"],
    ["order needs no signature", "_checkSignature(payer, Hashes.digest(structHash), signature);"],
    ["any length passes for a compact signature", "signature.length == 64", "signature.length >= 64"],
    ["long signature is not checked", "_checkInFull(id, signature);"],
    ["full check skips the time", "_checkTime(MessageBuffer.get(VALID_AFTER), MessageBuffer.get(VALID_BEFORE));"],
    ["full check skips the signature", "_checkSignature(MessageBuffer.account(FROM), id, signature);"],
    ["valid at validBefore", "block.timestamp >= validBefore", "block.timestamp > validBefore"],
    ["valid at validAfter", "block.timestamp <= validAfter", "block.timestamp < validAfter"],
    ["the zero address may sign", "if (signer == address(0)) revert BadSignature();"],
    ["any key may sign", "ECDSA.tryRecoverCalldata(id, signature) == signer", "ECDSA.tryRecoverCalldata(id, signature) != address(0)"],
    ["a wallet is not asked", "!SignatureCheckerLib.isValidERC1271SignatureNowCalldata(signer, id, signature)", "signer.code.length == 0"],
  ]),
  ...of("internal/Core", naive, [["default _spendOne spends nothing", "_spendRun(payer, nonce, 1);"]]),
  ...of("internal/FastCheck", bitmap, [
    ["a failed recovery counts", "iszero(returndatasize())", "0"],
    ["any key may sign", "eq(mload(0x00), mload(FROM))", "1"],
    ["valid at validAfter", "lt(mload(VALID_AFTER), timestamp())", "iszero(gt(mload(VALID_AFTER), timestamp()))"],
    ["valid at validBefore", "gt(mload(VALID_BEFORE), timestamp())", "iszero(lt(mload(VALID_BEFORE), timestamp()))"],
  ]),
  ...of("internal/Hashes", bitmap, [
    ["any chain will do", "chainid()", "31337"],
    ["any relay will do", "address())", "0)"],
    ["a transfer's nonce is not signed", "_hash(TYPE_HASH, 0x100)", "_hash(TYPE_HASH, 0xe0)"],
  ]),
  ...of("internal/Frames", bitmap, [
    ["no room for the 64th", " + gasCap / 63"],
    ["no room for the call", " + CALL_GAS;", ";"],
    ["frame has no cap", "delegatecall(gasCap,", "delegatecall(gas(),"],
    ["simulation takes effect", "OutputList.revertSimulated(report);"],
  ]),
  ...of("internal/Frames", shared, [["frame sees the relay as submitter", "delegatecall(gasCap, address(),", "call(gasCap, address(), 0,"]]),
  ...of("internal/Tokens", bitmap, [
    ["reverting with true counts", "and(called, eq(mload(SCRATCH), 1))", "eq(mload(SCRATCH), 1)"],
    ["false counts", "and(called, eq(mload(SCRATCH), 1))", "and(called, lt(mload(SCRATCH), 2))"],
    ["a silent failure counts", "!called || "],
    ["any answer counts", "!called || returnDataSize() != 0", "!called"],
    ["a token needs no code", " || MessageBuffer.account(TOKEN).code.length == 0"],
    ["the token is blamed for a low cap", "require(returnDataSize() != 0 || gasleft() > OUT_OF_GAS);"],
    ["a reason has no limit", "size < limit ? size : limit", "size"],
  ]),

  ...of("internal/Core", decoder, [
    ["failure goes unlogged", "emit FrameFailed(index, Tokens.returnData(512));", "{}"],
    ["frame may overrun its batch", "if (pos != end) revert MalformedBatch();"],
    ["lone frame spends no nonce", spendLone],
    ["lone frame is not authorized", authorizeLone, "bytes32 id = Hashes.digest(Hashes.transfer());"],
    ["frame spends no nonces", "_spendRun(MessageBuffer.account(FROM), MessageBuffer.get(NONCE), unusedNonces);"],
    ["frame spends a run's first nonce only", "MessageBuffer.get(NONCE), unusedNonces);", "MessageBuffer.get(NONCE), 1);"],
    ["frame does not count nonces up", "MessageBuffer.set(NONCE, MessageBuffer.get(NONCE) + 1);"],
    ["simple message is not authorized", "_authorizeCompact(pos, Hashes.transfer())", "Hashes.digest(Hashes.transfer())"],
    ["message with options is not authorized", "OutputList.push(_authorize(structHash, signature));", "OutputList.push(Hashes.digest(structHash));"],
    ["joined sum may wrap", "unpaid += MessageBuffer.get(AMOUNT);", "unchecked { unpaid += MessageBuffer.get(AMOUNT); }"],
    ["joined sum is paid again", "unpaid = 0;"],
    ["frame may be cut short", "pos != msg.data.length.skip(1) || "],
    ["run may outlast its messages", " || unusedNonces != 0"],
    ["two tokens may join", "if (options & Packed.NEW_TOKEN != 0 && head & Packed.JOINS != 0) revert MalformedBatch();"],
    ["frames are not counted", "++index;"],
    ["a joined payment names a recipient", "(Packed.SAME_RECIPIENT | Packed.JOINS)", "Packed.SAME_RECIPIENT"],
    ["a joined payment is dropped", "unpaid += MessageBuffer", "unpaid = MessageBuffer"],
    ["nothing joins", "if (head & Packed.JOINS == 0) {", "if (true) {"],
    ["a last byte is ignored", "while (pos <= msg.data.length)", "while (pos < msg.data.length)"],
    ["a payout passes for a transfer", "options < Packed.PAYOUT", "options <= Packed.PAYOUT"],
    ["a payout's lines are not paid", "if (options & Packed.PAYOUT != 0) Tokens.payLines(lines);"],
  ]),
  ...of("internal/Packed", decoder, [
    ["lone frame takes any flag", "if (flags >= PAYOUT) revert ITransferRelay.MalformedBatch();"],
    ["lone frame has any length", "if (skip(pos, 64) != msg.data.length) revert ITransferRelay.MalformedBatch();"],
    ["lone frame may be longer", "skip(pos, 64) != msg.data.length", "skip(pos, 64) > msg.data.length"],
    ["lone frame may be a payout", "flags >= PAYOUT", "flags > PAYOUT"],
    ["a frame's length has one byte", "prefix & 0xffff", "prefix & 0xff"],
    ["validAfter is read as validBefore", "readDifference(next, VALID_AFTER)", "readDifference(next, VALID_BEFORE)"],
    ["a new token is read as the recipient", "readAccount(next, TOKEN)", "readAccount(next, TO)"],
    ["differences replace", "MessageBuffer.get(field) ^ difference", "difference"],
    ["lines have whole bytes", "prefix >> 232 & 0xff", "prefix >> 232 & 0xf8"],
    ["a count of lines has one byte", "(prefix >> 240) * stride", "(prefix >> 240 & 0xff) * stride"],
    ["a signature's length has one byte", "shifted(pos, 240)", "shifted(skip(pos, 1), 248)"],
    ["a value's size is rounded down", "pos + 32 - (shift >> 3)", "pos + (256 - shift >> 3)"],
  ]),
  ...of("internal/Frames", decoder, [
    ["a default recipient may be dirty", "MessageBuffer.set(TO, uint160(MessageBuffer.account(TO)));"],
    ["a default token may be dirty", "MessageBuffer.set(TOKEN, uint160(MessageBuffer.account(TOKEN)));"],
    ["the default times are swapped", "(VALID_AFTER).readDifference(VALID_BEFORE)", "(VALID_BEFORE).readDifference(VALID_AFTER)"],
  ]),
  ...of("internal/Hashes", decoder, [
    ["packed lines are not signed", "lt(pos, last)", "0"],
    ["a line's amount is not signed", "shr(shift, calldataload(add(pos, 20)))", "0"],
  ]),
  ...of("internal/Tokens", decoder, [
    ["a failed permit is fatal", "pop(call(gas(), mload(TOKEN), 0, add(free, 0x1c), 0xe4, 0, 0))", "if iszero(call(gas(), mload(TOKEN), 0, add(free, 0x1c), 0xe4, 0, 0)) { revert(0, 0) }"],
    ["a line is paid unshifted", "pos.skip(20).word() >> shift", "pos.skip(20).word()"],
    ["a permit's deadline is its value", "mstore(add(free, 0x80), deadline)", "mstore(add(free, 0x80), value)"],
    ["a permit's parity is dropped", "add(27, shr(255, yParityAndS))", "27"],
  ]),
  ...of("internal/Logs", decoder, [["one id is logged as many", "case 0x20 {", "case 0 {"]]),

  ...of("TransferRelay", hashed, [["a variant's allocations are logged as ids", "mstore(0x40, freeMemory)"]]),

  ...of("NaiveTransferRelay", naive, [["run spends its first nonce only", "i < count", "i < 1"]]),
  ...of("libraries/NaiveNonces", naive, [
    ["spends twice", "if (wasSpent) revert NonceSpent();"],
    ["closes what is spent", " || spent[nonce]) continue", ") continue"],
    ["closes outside the mask", "mask >> i & 1 == 0 || "],
  ]),

  ...of("BitmapTransferRelay", bitmap, [["payers share a bitmap", "uint256 slot = uint160(payer);", "uint256 slot;"]]),
  ...of("libraries/BitmapNonces", bitmap, [
    ["spends one twice", "if (!_trySet(_slot(words, nonce), 1 << (nonce & 0xff))) revert NonceSpent();", "_trySet(_slot(words, nonce), 1 << (nonce & 0xff));"],
    ["spends a run twice", "<< offset)) revert NonceSpent();", "<< offset)) return;"],
    ["run may leave its word", "if (count > 256 - offset) revert RunLeavesWord();"],
    ["spending reopens the rest", "or(spent, mask)", "mask"],
    ["closing reopens", "words[word] = spent | mask;", "words[word] = spent ^ mask;"],
    ["closes what is spent", "mask & ~spent", "mask"],
  ]),

  ...of("SlidingTransferRelay", sliding, [
    ["move is not authorized", "_checkOrderInPlace(move.from, keccak256(abi.encode(WINDOW_MOVE_TYPE, move)), move.deadline, signature);"],
    ["too new a nonce is skipped", "if (code == SlidingNonces.Code.TooNew) revert NonceTooNew();\n            if", "if"],
    ["closes what is spent", "if (code == SlidingNonces.Code.Recorded) closed", "closed"],
    ["closes outside the mask", "if (mask >> i & 1 == 0) continue;"],
    ["a refused move succeeds", "_require(window.tryMove(_seq(nonce)));", "window.tryMove(_seq(nonce));"],
    ["too old is accepted", "revert NonceTooOld();", "return;"],
    ["spent is accepted", "revert NonceSpent();"],
    ["lanes share a window", "uint192(nonce >> 64)", "0"],
  ]),
  ...of("libraries/SlidingNonces", sliding, [
    ["records what is too old", "if (first < min) return Code.TooOld;", "if (first < min) return Code.Recorded;"],
    ["no jump limit", "if (first - min >= JUMP_LIMIT) return Code.TooNew;"],
    ["records twice", "if (mask >> (first - min) & run >> (255 - more) != 0) return Code.AlreadyRecorded;"],
    ["sliding forgets live flags", "mask >>= moved;", "mask = 0;"],
    ["left behind reads as open", "seq < window.min || ", "seq >= window.min && "],
    ["a move may stand still", "min <= window.min", "min < window.min"],
    ["a move has no jump limit", "if (moved >= JUMP_LIMIT) return Code.TooNew;"],
    ["a move forgets live flags", "window.mask >> moved", "0"],
  ]),
  ...of("libraries/SlidingNonces", { suite: "SlidingNoncesTest" }, [
    ["a run may wrap", "if (last > type(uint64).max) return Code.TooNew;"],
    ["record does not revert", "if (code != Code.Recorded) revert NotRecorded(code);"],
  ]),

  ...of("SharedTransferRelay", shared, [["tx.origin submits", "msg.sender", "tx.origin"]]),
  ...of("libraries/SharedNonces", shared, [
    ["anyone submits", "if (issuer != submitter && issuer != signer) revert NotIssuer(issuer);"],
    ["run may leave its word", "if (count > 256 - offset) revert RunLeavesWord();"],
    ["spends twice", "if (spent & mask != 0) revert NonceSpent();"],
    ["spends what is cancelled", "if (word.contested & mask != 0 && word.cancelled[signer] & mask != 0) revert NonceSpent();"],
    ["one payer cancels for all", " && word.cancelled[signer] & mask != 0"],
    ["spending reopens the rest", "word.spent = spent | mask;", "word.spent = mask;"],
    ["closes what is spent", "~(word.spent | word.cancelled[signer])", "~word.cancelled[signer]"],
    ["cancelling reopens", "word.cancelled[signer] |= closed;", "word.cancelled[signer] = closed;"],
    ["cancelling uncontests the rest", "word.contested |= closed;", "word.contested = closed;"],
  ]),

  ...of("libraries/StateBitmap", { suite: "StateBitmapTest" }, [
    ["a state may spill", "if (next > largest) revert StateTooLarge();"],
    ["any transition goes", "if (previous != expected) revert UnexpectedState(previous);"],
  ]),
];
