// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ECDSA} from "solady/src/utils/ECDSA.sol";
import {SignatureCheckerLib} from "solady/src/utils/SignatureCheckerLib.sol";

import {Cancellation, ITransferRelay, Payment, PayoutMessage, TransferMessage} from "./interfaces/ITransferRelay.sol";
import {AMOUNT, Draft, FROM, NONCE, TO, TOKEN, VALID_AFTER, VALID_BEFORE} from "./internal/Draft.sol";
import {Frames} from "./internal/Frames.sol";
import {Hashes} from "./internal/Hashes.sol";
import {Logs} from "./internal/Logs.sol";
import {Packed} from "./internal/Packed.sol";
import {Shortcut} from "./internal/Shortcut.sol";
import {Tail} from "./internal/Tail.sol";
import {Tokens} from "./internal/Tokens.sol";

/// @title The core of every relay
/// @notice Everything but the record of spent nonces, which a variant supplies through `_spend` and `_close`.
/// @dev Every path takes the same steps in the same order: spend the nonce, check the time and the signature, pay,
/// log. The message at hand is in the `Draft`.
abstract contract TransferRelay is ITransferRelay {
    using Packed for uint256;

    /// @dev Spends `count` (1 to 256) consecutive nonces of `payer`, or reverts if any of them is not open.
    function _spend(address payer, uint256 first, uint256 count) internal virtual;

    /// @dev Spends one nonce. A variant overrides this if it has a cheaper way than `_spend`.
    function _spendOne(address payer, uint256 nonce) internal virtual {
        _spend(payer, nonce, 1);
    }

    /// @dev Closes the nonces of `payer` in `mask`, and returns those of them that were open.
    function _close(address payer, uint248 word, uint256 mask) internal virtual returns (uint256 closed);

    // Single messages

    /// @inheritdoc ITransferRelay
    function executeTransferMessage(TransferMessage calldata message, bytes calldata signature) external {
        Hashes.openDraft();
        Draft.copy(message);
        // Solidity refuses an address with dirty upper bits only when it is read.
        Draft.set(FROM, uint160(message.from));
        Draft.set(TO, uint160(message.to));
        Draft.set(TOKEN, uint160(message.token));
        _spend(Draft.account(FROM), Draft.get(NONCE), 1);
        bytes32 id = _authorize(Hashes.transfer(), signature);
        Tokens.pay(Draft.get(TO), Draft.get(AMOUNT));
        Logs.executed(id);
    }

    /// @inheritdoc ITransferRelay
    function executePayoutMessage(PayoutMessage calldata message, bytes calldata signature) external {
        Payment[] calldata payments = message.payments;
        if (payments.length == 0) revert EmptyPayout();
        Hashes.openDraft();
        Draft.set(FROM, uint160(message.from));
        Draft.set(TOKEN, uint160(message.token));
        Draft.set(VALID_AFTER, message.validAfter);
        Draft.set(VALID_BEFORE, message.validBefore);
        Draft.set(NONCE, message.nonce);

        _spend(Draft.account(FROM), Draft.get(NONCE), 1);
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
            // gives state gas back (EIP-8037) and so hides starvation.
            if (Frames.wouldStarve(gasCap)) revert BatchOutOfGas();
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
        Hashes.openDraft();
        Draft.copy(defaults);
        uint256 head = Packed.readPayer();
        if (head & Packed.LONE != 0) _executeLone(head);
        else _executeMessages(head);
    }

    /// @dev What most frames of a public relayer hold, so it has a path without a loop.
    function _executeLone(uint256 head) private {
        uint256 signature = Packed.readLone(head);
        _spendOne(Draft.account(FROM), Draft.get(NONCE));
        bytes32 id = _authorizeCompact(signature, Hashes.transfer());
        Tokens.pay(Draft.get(TO), Draft.get(AMOUNT));
        Logs.executed(id);
    }

    /// @dev Each message is written over the one before it, so it need only state what differs. Reads past the end
    /// of the calldata give zeros, and the last check then undoes everything.
    function _executeMessages(uint256 head) private {
        uint256 ids = Tail.open();
        uint256 pos = Packed.FIRST_MESSAGE.skip(1);
        uint256 unclaimed; // nonces spent ahead, each of which a signed message must still account for
        uint256 owed; // the sum of the payments that have joined one transfer

        do {
            if (unclaimed == 0) {
                (unclaimed, pos) = pos.readNonces();
                _spend(Draft.account(FROM), Draft.get(NONCE), unclaimed);
            }
            if (head & (Packed.SAME_RECIPIENT | Packed.JOINS) == 0) pos = pos.readAccount(TO);
            pos = pos.readShifted(head & Packed.AMOUNT_SHIFT, AMOUNT);
            pos = head & Packed.HAS_OPTIONS == 0 ? _acceptTransfer(pos) : _acceptWithOptions(head, pos);

            owed += Draft.get(AMOUNT);
            (head, pos) = pos.octet(); // the next message's, or zero
            if (head & Packed.JOINS == 0) {
                Tokens.pay(Draft.get(TO), owed);
                owed = 0;
            }
            unchecked {
                Draft.set(NONCE, Draft.get(NONCE) + 1);
                --unclaimed;
            }
        } while (pos <= msg.data.length);

        // `pos` is past the head that the last round looked for.
        if (pos != msg.data.length.skip(1) || unclaimed != 0) revert MalformedBatch();
        Logs.executedAll(ids);
    }

    /// @dev Checks a transfer of which only its compact signature is left to read.
    function _acceptTransfer(uint256 pos) private view returns (uint256 next) {
        Tail.push(_authorizeCompact(pos, Hashes.transfer()));
        return pos.skip(64);
    }

    /// @dev Reads the rest of a message and checks it. Makes all of its payments but the last, which is in the draft.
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
        Tail.push(_authorize(structHash, signature));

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
        _checkOrder(cancellation.from, Hashes.cancellation(cancellation), cancellation.deadline, signature);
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
    function _checkOrder(address payer, bytes32 structHash, uint256 deadline, bytes calldata signature) internal view {
        Hashes.openDraft();
        _checkTime(0, deadline);
        _checkSignature(payer, Hashes.digest(structHash), signature);
    }

    /// @dev Checks the time and the signature of the draft, and returns its id.
    function _authorize(bytes32 structHash, bytes calldata signature) private view returns (bytes32 id) {
        if (signature.length == 64) return _authorizeCompact(Packed.offset(signature), structHash);
        id = Hashes.digest(structHash);
        _checkInFull(id, signature);
    }

    /// @dev As `_authorize`, for the 64 bytes of signature at `pos` in the calldata.
    function _authorizeCompact(uint256 pos, bytes32 structHash) private view returns (bytes32 id) {
        id = Hashes.digest(structHash);
        if (!Shortcut.approves(id, pos)) _checkInFull(id, pos.slice(64));
    }

    function _checkInFull(bytes32 id, bytes calldata signature) private view {
        _checkTime(Draft.get(VALID_AFTER), Draft.get(VALID_BEFORE));
        _checkSignature(Draft.account(FROM), id, signature);
    }

    function _checkTime(uint256 validAfter, uint256 validBefore) private view {
        if (block.timestamp >= validBefore) revert Expired();
        if (block.timestamp <= validAfter) revert NotYetValid();
    }

    /// @dev ECDSA comes first: it serves EIP-7702 accounts, and spares plain payers a cold account access.
    function _checkSignature(address signer, bytes32 id, bytes calldata signature) private view {
        // A failed recovery gives the zero address.
        if (signer == address(0)) revert BadSignature();
        if (ECDSA.tryRecoverCalldata(id, signature) == signer) return;
        if (!SignatureCheckerLib.isValidERC1271SignatureNowCalldata(signer, id, signature)) revert BadSignature();
    }
}
