// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ECDSA} from "solady/src/utils/ECDSA.sol";
import {SignatureCheckerLib} from "solady/src/utils/SignatureCheckerLib.sol";

import {Cancellation, ITransferRelay, PayoutMessage, TransferMessage} from "./interfaces/ITransferRelay.sol";
import {Draft} from "./internal/Draft.sol";
import {Frames} from "./internal/Frames.sol";
import {Hashes} from "./internal/Hashes.sol";
import {Packed} from "./internal/Packed.sol";
import {Tail} from "./internal/Tail.sol";
import {Tokens} from "./internal/Tokens.sol";

/// @title The core of every relay
/// @notice Everything but the record of spent nonces, which a variant supplies through `_spend` and `_close`.
/// @dev Every path takes the same steps in the same order: spend the nonce, check the time and the signature, pay.
abstract contract TransferRelay is ITransferRelay {
    using Packed for uint256;

    /// @dev Spends `count` (1 to 256) consecutive nonces of `payer`, or reverts if any of them is not open.
    function _spend(address payer, uint256 first, uint256 count) internal virtual;

    /// @dev Closes the nonces of `payer` in `mask`, and returns those of them that were open.
    function _close(address payer, uint248 word, uint256 mask) internal virtual returns (uint256 closed);

    // Single messages

    /// @inheritdoc ITransferRelay
    function executeTransferMessage(TransferMessage calldata message, bytes calldata signature) external {
        Draft memory draft = Hashes.draft(message);
        address from = message.from;
        _spend(from, message.nonce, 1);
        _checkTime(message.validAfter, message.validBefore);
        bytes32 id = Hashes.digest(Hashes.domain(), Hashes.transfer(draft));
        _checkSignature(from, id, signature);
        Tokens.pay(message.token, from, message.to, message.amount);
        emit Executed(from, id);
    }

    /// @inheritdoc ITransferRelay
    function executePayoutMessage(PayoutMessage calldata message, bytes calldata signature) external {
        if (message.payments.length == 0) revert EmptyPayout();
        address from = message.from;
        _spend(from, message.nonce, 1);
        _checkTime(message.validAfter, message.validBefore);
        bytes32 id = Hashes.digest(Hashes.domain(), Hashes.payout(message));
        _checkSignature(from, id, signature);
        for (uint256 i; i < message.payments.length; ++i) {
            Tokens.pay(message.token, from, message.payments[i].to, message.payments[i].amount);
        }
        emit Executed(from, id);
    }

    // Batches

    /// @inheritdoc ITransferRelay
    function executeBatch(bytes calldata batch) external {
        (TransferMessage memory defaults, uint256 pos, uint256 end) = Frames.open(batch);
        for (uint256 index; pos < end; ++index) {
            (uint256 gasCap, uint256 start, uint256 next) = pos.frame();
            if (!Frames.run(defaults, start, next, gasCap)) emit FrameFailed(index, Tokens.returnData(512));
            pos = next;
        }
        if (pos != end) revert MalformedBatch();
    }

    /// @inheritdoc ITransferRelay
    function simulateBatch(bytes calldata batch) external {
        Frames.simulate(batch);
    }

    /// @inheritdoc ITransferRelay
    /// @dev Reads past the end of the calldata give zeros, and the last check then undoes everything.
    function relayFrameAtomically(TransferMessage calldata defaults) external {
        // Each message is written over the one before it, so it need only state what differs.
        Draft memory draft = Hashes.draft(defaults);
        (address from, uint256 pos) = Packed.FRAME_START.account();
        draft.from = from;
        bytes32 domain = Hashes.domain();
        uint256 ids = Tail.open();
        uint256 unclaimed; // nonces spent ahead, each of which a signed message must still account for
        uint256 owed; // the sum of the payments that have joined one transfer

        do {
            uint256 head;
            (head, pos) = pos.octet();
            if (unclaimed == 0) {
                (unclaimed, pos) = pos.nonceRun(draft);
                _spend(from, draft.nonce, unclaimed);
            }
            pos = pos.payment(head, draft);
            pos = head & Packed.HAS_OPTIONS == 0
                ? _acceptTransfer(draft, domain, pos)
                : _accept(draft, domain, head, pos);

            owed += draft.amount;
            (head,) = pos.octet();
            if (head & Packed.JOINS == 0) {
                Tokens.pay(draft.token, from, draft.to, owed);
                owed = 0;
            }
            unchecked {
                ++draft.nonce;
                --unclaimed;
            }
        } while (pos < msg.data.length);

        if (pos != msg.data.length || unclaimed != 0) revert MalformedBatch();
        Tail.logExecuted(ids, from);
    }

    /// @dev The common case of `_accept`: a transfer with a compact signature and no options.
    function _acceptTransfer(Draft memory draft, bytes32 domain, uint256 pos) private view returns (uint256 next) {
        bytes calldata signature;
        (signature, next) = pos.slice(64);
        _authorize(draft, Hashes.digest(domain, Hashes.transfer(draft)), signature);
    }

    /// @dev Reads the rest of a message and checks it. Makes all of its payments but the last, which is in `draft`.
    function _accept(Draft memory draft, bytes32 domain, uint256 head, uint256 pos) private returns (uint256) {
        uint256 options;
        (options, pos) = pos.options(head, draft);

        uint256 lines = pos;
        bytes32 structHash;
        if (options & Packed.PAYOUT == 0) structHash = Hashes.transfer(draft);
        else (structHash, pos) = Hashes.packedPayout(draft, lines);

        bytes calldata signature;
        (signature, pos) = pos.signature(options);
        _authorize(draft, Hashes.digest(domain, structHash), signature);

        if (options & Packed.PERMIT != 0) pos = Tokens.tryPermit(draft.token, draft.from, pos);
        if (options & Packed.PAYOUT != 0) Tokens.payLines(draft.token, draft.from, lines);
        return pos;
    }

    /// @dev Checks a message of a frame, and adds its id to the frame's log.
    function _authorize(Draft memory draft, bytes32 id, bytes calldata signature) private view {
        _checkTime(draft.validAfter, draft.validBefore);
        _checkSignature(draft.from, id, signature);
        Tail.push(id);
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
        _checkTime(0, deadline);
        _checkSignature(payer, Hashes.digest(Hashes.domain(), structHash), signature);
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
