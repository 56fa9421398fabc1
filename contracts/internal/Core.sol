// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ECDSA} from "solady/src/utils/ECDSA.sol";
import {SignatureCheckerLib} from "solady/src/utils/SignatureCheckerLib.sol";

import {Cancellation, ITransferRelay, Payment, PayoutMessage, TransferMessage} from "../interfaces/ITransferRelay.sol";
import {FastCheck} from "./FastCheck.sol";
import {Frames} from "./Frames.sol";
import {Hashes} from "./Hashes.sol";
import {Logs} from "./Logs.sol";
import {AMOUNT, FROM, NONCE, TO, TOKEN, VALID_AFTER, VALID_BEFORE} from "./MemoryMap.sol";
import {MessageBuffer} from "./MessageBuffer.sol";
import {OutputList} from "./OutputList.sol";
import {Packed} from "./Packed.sol";
import {Tokens} from "./Tokens.sol";

/// @title The tuned core of every relay: all but the record of spent nonces
/// @notice It does what reference/ReferenceRelay.sol does, for less gas. Read that first, and then MemoryMap.sol.
/// @dev Every path takes the same steps in the same order: spend the nonce, check the time and the signature, pay,
/// log. The current message is not passed as an argument: it is in the `MessageBuffer`.
///
/// A contract that inherits this one must follow the rules in MemoryMap.sol. `TransferRelay` does so for a new variant.
abstract contract Core is ITransferRelay {
    using Packed for uint256;

    /// @dev Spends `count` (1 to 256) consecutive nonces of `payer`, or reverts if any of them is not open.
    /// It must not allocate memory (rule 3).
    function _spendRun(address payer, uint256 first, uint256 count) internal virtual;

    /// @dev Spends one nonce. A variant overrides this if it has a cheaper way than `_spendRun`.
    function _spendOne(address payer, uint256 nonce) internal virtual {
        _spendRun(payer, nonce, 1);
    }

    /// @dev Closes the nonces of `payer` in `mask`, and returns those of them that were open.
    function _close(address payer, uint248 word, uint256 mask) internal virtual returns (uint256 closed);

    // Single messages

    /// @inheritdoc ITransferRelay
    function executeTransferMessage(TransferMessage calldata message, bytes calldata signature) external {
        Hashes.openBuffer();
        MessageBuffer.copy(message);
        // Solidity refuses an address with dirty upper bits only when it is read.
        MessageBuffer.set(FROM, uint160(message.from));
        MessageBuffer.set(TO, uint160(message.to));
        MessageBuffer.set(TOKEN, uint160(message.token));
        _spendRun(MessageBuffer.account(FROM), MessageBuffer.get(NONCE), 1);
        bytes32 id = _authorize(Hashes.transfer(), signature);
        Tokens.pay(MessageBuffer.get(TO), MessageBuffer.get(AMOUNT));
        Logs.executed(id);
    }

    /// @inheritdoc ITransferRelay
    function executePayoutMessage(PayoutMessage calldata message, bytes calldata signature) external {
        Payment[] calldata payments = message.payments;
        if (payments.length == 0) revert EmptyPayout();
        Hashes.openBuffer();
        MessageBuffer.set(FROM, uint160(message.from));
        MessageBuffer.set(TOKEN, uint160(message.token));
        MessageBuffer.set(VALID_AFTER, message.validAfter);
        MessageBuffer.set(VALID_BEFORE, message.validBefore);
        MessageBuffer.set(NONCE, message.nonce);

        _spendRun(MessageBuffer.account(FROM), MessageBuffer.get(NONCE), 1);
        bytes32 id = _authorize(Hashes.payout(payments), signature);
        for (uint256 i; i < payments.length; ++i) {
            Tokens.pay(uint160(payments[i].to), payments[i].amount);
        }
        Logs.executed(id);
    }

    // Batches

    /// @inheritdoc ITransferRelay
    function executeBatch(bytes calldata batch) external {
        (uint256 pos, uint256 end) = Frames.open(batch, 0);
        for (uint256 index; pos < end;) {
            (uint256 gasCap, uint256 size) = pos.frame();
            pos = pos.skip(Packed.FRAME_PREFIX);
            Frames.load(pos, size);
            pos = pos.skip(size);
            // A low gas limit must not make valid messages fail. The check comes before the call, since a revert
            // gives state gas back (EIP-8037) and so hides that the frame ran out.
            if (Frames.lacksGas(gasCap)) revert BatchOutOfGas();
            if (!Frames.run(size, gasCap)) emit FrameFailed(index, Tokens.returnData(512));
            unchecked {
                ++index;
            }
        }
        if (pos != end) revert MalformedBatch();
    }

    /// @inheritdoc ITransferRelay
    function simulateBatch(bytes calldata batch) external {
        Frames.simulate(batch);
    }

    /// @inheritdoc ITransferRelay
    function relayFrameAtomically(TransferMessage calldata defaults) external {
        Hashes.openBuffer();
        MessageBuffer.copy(defaults);
        uint256 head = Packed.readPayer();
        if (head & Packed.LONE != 0) _executeLone(head);
        else _executeMessages(head);
    }

    /// @dev Executes a frame of one simple transfer. Most frames of a public relayer are such, so this path has no loop.
    function _executeLone(uint256 head) private {
        uint256 signature = Packed.readLone(head);
        _spendOne(MessageBuffer.account(FROM), MessageBuffer.get(NONCE));
        bytes32 id = _authorizeCompact(signature, Hashes.transfer());
        Tokens.pay(MessageBuffer.get(TO), MessageBuffer.get(AMOUNT));
        Logs.executed(id);
    }

    /// @dev Each message is written over the one before it, so it need only state what differs. Reads past the end
    /// of the calldata give zeros, and the last check then reverts.
    function _executeMessages(uint256 head) private {
        uint256 ids = OutputList.open();
        uint256 pos = Packed.FIRST_MESSAGE.skip(1);
        uint256 unusedNonces; // spent with their run, but not yet matched by a signed message
        uint256 unpaid; // the sum of the payments that share the next token transfer

        do {
            if (unusedNonces == 0) {
                (unusedNonces, pos) = pos.readNonces();
                _spendRun(MessageBuffer.account(FROM), MessageBuffer.get(NONCE), unusedNonces);
            }
            if (head & (Packed.SAME_RECIPIENT | Packed.JOINS) == 0) pos = pos.readAccount(TO);
            pos = pos.readShifted(head & Packed.AMOUNT_SHIFT, AMOUNT);
            pos = head & Packed.HAS_OPTIONS == 0 ? _acceptTransfer(pos) : _acceptWithOptions(head, pos);

            unpaid += MessageBuffer.get(AMOUNT);
            (head, pos) = pos.oneByte(); // the next message's, or zero
            if (head & Packed.JOINS == 0) {
                Tokens.pay(MessageBuffer.get(TO), unpaid);
                unpaid = 0;
            }
            unchecked {
                MessageBuffer.set(NONCE, MessageBuffer.get(NONCE) + 1);
                --unusedNonces;
            }
        } while (pos <= msg.data.length);

        // `pos` is past the head that the last round looked for.
        if (pos != msg.data.length.skip(1) || unusedNonces != 0) revert MalformedBatch();
        Logs.executedAll(ids);
    }

    /// @dev Checks a transfer of which only its compact signature is left to read.
    function _acceptTransfer(uint256 pos) private view returns (uint256 next) {
        OutputList.push(_authorizeCompact(pos, Hashes.transfer()));
        return pos.skip(64);
    }

    /// @dev Reads the rest of a message and checks it. Makes all of its payments but the last, which is in the buffer.
    function _acceptWithOptions(uint256 head, uint256 pos) private returns (uint256) {
        uint256 options;
        (options, pos) = pos.readOptions();
        // The previous payment is still to be made, in its own token.
        if (options & Packed.NEW_TOKEN != 0 && head & Packed.JOINS != 0) revert MalformedBatch();
        if (options < Packed.PAYOUT) return _acceptTransfer(pos);

        uint256 lines = pos;
        bytes32 structHash;
        if (options & Packed.PAYOUT == 0) structHash = Hashes.transfer();
        else (structHash, pos) = Hashes.packedPayout(lines);

        bytes calldata signature;
        (signature, pos) = pos.signature(options);
        OutputList.push(_authorize(structHash, signature));

        if (options & Packed.PERMIT != 0) pos = Tokens.tryPermit(pos);
        if (options & Packed.PAYOUT != 0) Tokens.payLines(lines);
        return pos;
    }

    // Cancellation

    /// @inheritdoc ITransferRelay
    function cancelNonce(uint256 nonce) external {
        _cancel(msg.sender, uint248(nonce >> 8), 2 ** (nonce & 0xff));
    }

    /// @inheritdoc ITransferRelay
    function cancelNonces(uint248 word, uint256 mask) external {
        _cancel(msg.sender, word, mask);
    }

    /// @inheritdoc ITransferRelay
    function executeCancellation(Cancellation calldata cancellation, bytes calldata signature) external {
        _checkOrderInPlace(cancellation.from, Hashes.cancellation(cancellation), cancellation.deadline, signature);
        _cancel(cancellation.from, cancellation.word, cancellation.mask);
    }

    function _cancel(address payer, uint248 word, uint256 mask) private {
        uint256 closed = _close(payer, word, mask);
        if (closed == 0) revert NothingToCancel();
        emit Cancelled(payer, word, closed);
    }

    // Time and signatures

    /// @inheritdoc ITransferRelay
    function eip712Domain()
        external
        view
        returns (
            bytes1 fields,
            string memory name,
            string memory version,
            uint256 chainId,
            address verifyingContract,
            bytes32 salt,
            uint256[] memory extensions
        )
    {
        return (0x0f, Hashes.NAME, Hashes.VERSION, block.chainid, address(this), 0, new uint256[](0));
    }

    /// @inheritdoc ITransferRelay
    function verifySignature(address signer, bytes32 id, bytes calldata signature) external view returns (bool) {
        _checkSignature(signer, id, signature);
        return true;
    }

    /// @dev Checks a signed order to close nonces. It needs no nonce of its own: a second use closes nothing.
    /// It overwrites all memory that its caller has allocated (rule 2).
    function _checkOrderInPlace(address payer, bytes32 structHash, uint256 deadline, bytes calldata signature)
        internal
        view
    {
        Hashes.openBuffer();
        _checkTime(0, deadline);
        _checkSignature(payer, Hashes.digest(structHash), signature);
    }

    /// @dev Checks the time and the signature of the buffer, and returns its id.
    function _authorize(bytes32 structHash, bytes calldata signature) private view returns (bytes32 id) {
        if (signature.length == 64) return _authorizeCompact(Packed.offset(signature), structHash);
        id = Hashes.digest(structHash);
        _checkInFull(id, signature);
    }

    /// @dev As `_authorize`, for the 64 bytes of signature at `pos` in the calldata.
    function _authorizeCompact(uint256 pos, bytes32 structHash) private view returns (bytes32 id) {
        id = Hashes.digest(structHash);
        if (!FastCheck.passes(id, pos)) _checkInFull(id, pos.slice(64));
    }

    function _checkInFull(bytes32 id, bytes calldata signature) private view {
        _checkTime(MessageBuffer.get(VALID_AFTER), MessageBuffer.get(VALID_BEFORE));
        _checkSignature(MessageBuffer.account(FROM), id, signature);
    }

    function _checkTime(uint256 validAfter, uint256 validBefore) internal view {
        if (block.timestamp >= validBefore) revert Expired();
        if (block.timestamp <= validAfter) revert NotYetValid();
    }

    /// @dev ECDSA comes first: it serves EIP-7702 accounts, and spares plain payers a cold account access.
    function _checkSignature(address signer, bytes32 id, bytes calldata signature) internal view {
        // A failed recovery gives the zero address.
        if (signer == address(0)) revert BadSignature();
        if (ECDSA.tryRecoverCalldata(id, signature) == signer) return;
        if (!SignatureCheckerLib.isValidERC1271SignatureNowCalldata(signer, id, signature)) revert BadSignature();
    }
}
