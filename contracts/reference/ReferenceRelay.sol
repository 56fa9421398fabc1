// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {Cancellation, ITransferRelay, Payment, PayoutMessage, TransferMessage} from "../interfaces/ITransferRelay.sol";
import {PackedMessage, PackedReader, Permit, splitCompact} from "./PackedReader.sol";

/// @title The specification of a relay, in plain Solidity
/// @notice The deployed relays do what this contract does, for less gas. It shares only declarations with them, and
/// test/foundry/Differential.t.sol compares it with their bytecode.
///
/// What an approval allows: `_pay` is the only place that moves tokens. Each of its callers has first spent a nonce of
/// the payer (`_spend`), and checked the time and the payer's signature (`_authorize`) of the token, the recipient and
/// the amount. There is no owner, and the only storage is the record of nonces, in ReferenceSchemes.sol. For a batch,
/// PackedReader.sol gives each message its nonce, and says which payments are merged.
abstract contract ReferenceRelay is ITransferRelay {
    bytes32 private constant DOMAIN_TYPE =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant TRANSFER_TYPE = keccak256(
        "TransferMessage(address from,address to,address token,uint256 amount,uint256 validAfter,uint256 validBefore,uint256 nonce)"
    );
    bytes32 private constant PAYOUT_TYPE = keccak256(
        "PayoutMessage(address from,address token,Payment[] payments,uint256 validAfter,uint256 validBefore,uint256 nonce)Payment(address to,uint256 amount)"
    );
    bytes32 private constant PAYMENT_TYPE = keccak256("Payment(address to,uint256 amount)");
    bytes32 private constant CANCELLATION_TYPE =
        keccak256("Cancellation(address from,uint248 word,uint256 mask,uint256 deadline)");
    /// @dev ERC-1271's selector, which is also a smart account's answer to a valid signature.
    bytes4 private constant IS_VALID_SIGNATURE = bytes4(keccak256("isValidSignature(bytes32,bytes)"));

    /// @dev Spends `count` (1 to 256) consecutive nonces of `payer`, or reverts if any of them is not open.
    function _spend(address payer, uint256 first, uint256 count) internal virtual;

    /// @dev Closes nonce `word << 8 | i` of `payer` for every bit `i` of `mask`, and returns the bits that were open.
    function _close(address payer, uint248 word, uint256 mask) internal virtual returns (uint256 closed);

    // Single messages

    function executeTransferMessage(TransferMessage calldata m, bytes calldata signature) external {
        _executeTransfer(m, signature);
    }

    function _executeTransfer(TransferMessage memory m, bytes memory signature) private {
        _spend(m.from, m.nonce, 1);
        bytes32 id = _authorize(m.from, _hash(m), m.validAfter, m.validBefore, signature);
        _pay(m.token, m.from, m.to, m.amount);
        emit Executed(m.from, id);
    }

    function executePayoutMessage(PayoutMessage calldata m, bytes calldata signature) external {
        if (m.payments.length == 0) revert EmptyPayout();
        (address payer, address token) = (m.from, m.token);
        _spend(payer, m.nonce, 1);
        bytes32 id = _authorize(payer, _hash(m), m.validAfter, m.validBefore, signature);
        for (uint256 i; i < m.payments.length; ++i) {
            _pay(token, payer, m.payments[i].to, m.payments[i].amount);
        }
        emit Executed(payer, id);
    }

    // Batches

    /// @dev Each frame runs in a call of its own, so that it can fail alone. The call is to this contract's own code,
    /// and a delegatecall so that the frame sees who submitted the batch.
    function executeBatch(bytes calldata batch) external {
        PackedReader memory reader;
        reader.openBatch(batch);
        for (uint256 index; reader.hasMore(); ++index) {
            (uint256 gasCap, bytes memory frameCall) = reader.readFrame();
            // A call passes on at most 63/64 of the gas. A low gas limit must not make a valid frame fail.
            if (gasleft() < gasCap + gasCap / 63 + 1000) revert BatchOutOfGas();
            (bool ok, bytes memory reason) = address(this).delegatecall{gas: gasCap}(frameCall);
            if (!ok) emit FrameFailed(index, _truncate(reason, 512));
        }
    }

    /// @dev Anyone may call this. The defaults only shorten the messages, and are signed as part of them.
    function relayFrameAtomically(TransferMessage calldata defaults) external {
        PackedReader memory reader;
        address payer = reader.openFrame(defaults);
        if (reader.isLone()) {
            PackedMessage memory lone = reader.readLone();
            return _executeTransfer(lone.transfer, lone.signature);
        }

        bytes32[] memory ids = new bytes32[](reader.maxMessages());
        uint256 count;
        uint256 unpaid; // the sum of the payments that share the next token transfer
        do {
            PackedMessage memory m = reader.readMessage();
            TransferMessage memory t = m.transfer;
            if (m.runLength != 0) _spend(payer, t.nonce, m.runLength);
            // Payments that share a transfer must have one token. The format gives them one recipient.
            if (m.joinsPrevious && m.namesToken) revert MalformedBatch();
            bytes32 structHash = m.payments.length == 0
                ? _hash(t)
                : _hash(PayoutMessage(payer, t.token, m.payments, t.validAfter, t.validBefore, t.nonce));
            ids[count++] = _authorize(payer, structHash, t.validAfter, t.validBefore, m.signature);

            if (m.hasPermit) _tryPermit(t.token, payer, m.permit);
            // A payout's last payment is `t`, and is made below as a transfer is.
            for (uint256 i; i + 1 < m.payments.length; ++i) {
                _pay(t.token, payer, m.payments[i].to, m.payments[i].amount);
            }
            unpaid += t.amount;
            if (!reader.nextJoins()) {
                _pay(t.token, payer, t.to, unpaid);
                unpaid = 0;
            }
        } while (reader.hasMore());
        reader.closeFrame();
        _logExecuted(payer, ids, count);
    }

    /// @dev Always reverts, so it can change nothing. It reports on as many frames as the gas allows.
    function simulateBatch(bytes calldata batch) external {
        PackedReader memory reader;
        reader.openBatch(batch);
        bytes memory report;
        while (reader.hasMore() && gasleft() > 400_000) {
            (uint256 gasCap, bytes memory frameCall) = reader.readFrame();
            uint256 gasBefore = gasleft();
            uint256 offered = _min(gasCap, (gasBefore - 200_000) * 63 / 64);
            (bool ok, bytes memory reason) = address(this).delegatecall{gas: offered}(frameCall);
            if (!ok && offered < gasCap && report.length != 0) break; // it may only have lacked gas
            uint256 used = gasBefore - _min(gasBefore, gasleft());
            report = abi.encodePacked(report, (ok ? 0 : 2 ** 255) | used << 128 | reason.length, reason);
        }
        revert Simulated(report);
    }

    function _logExecuted(address payer, bytes32[] memory ids, uint256 count) private {
        bytes32[] memory executed = new bytes32[](count);
        for (uint256 i; i < count; ++i) {
            executed[i] = ids[i];
        }
        if (count == 1) emit Executed(payer, executed[0]);
        else emit ExecutedMany(payer, executed);
    }

    // The only calls to a token

    function _pay(address token, address from, address to, uint256 amount) private {
        (bool ok, bytes memory answer) =
            token.call(abi.encodeWithSignature("transferFrom(address,address,uint256)", from, to, amount));
        if (ok && _startsWith(answer, bytes32(uint256(1)))) return;
        if (ok && answer.length == 0 && token.code.length != 0) return;
        // If the gas cap was too low, the token is not at fault, so revert as running out of gas does: with no data.
        require(answer.length != 0 || gasleft() > 2048);
        revert TransferFailed(to, _truncate(answer, 256));
    }

    /// @dev The token checks the permit. Its failure is ignored: someone may have presented it first.
    function _tryPermit(address token, address owner, Permit memory p) private returns (bool ok) {
        string memory permit = "permit(address,address,uint256,uint256,uint8,bytes32,bytes32)";
        (ok,) = token.call(abi.encodeWithSignature(permit, owner, this, p.value, p.deadline, p.v, p.r, p.s));
    }

    // Cancellation

    function cancelNonce(uint256 nonce) external {
        _cancel(msg.sender, uint248(nonce / 256), 2 ** (nonce % 256));
    }

    function cancelNonces(uint248 word, uint256 mask) external {
        _cancel(msg.sender, word, mask);
    }

    function executeCancellation(Cancellation calldata c, bytes calldata signature) external {
        _checkOrder(c.from, keccak256(abi.encode(CANCELLATION_TYPE, c)), c.deadline, signature);
        _cancel(c.from, c.word, c.mask);
    }

    function _cancel(address payer, uint248 word, uint256 mask) private {
        uint256 closed = _close(payer, word, mask);
        if (closed == 0) revert NothingToCancel();
        emit Cancelled(payer, word, closed);
    }

    /// @dev Checks a signed order to close nonces. It needs no nonce of its own: a second use closes nothing.
    function _checkOrder(address payer, bytes32 structHash, uint256 deadline, bytes calldata signature) internal view {
        _authorize(payer, structHash, 0, deadline, signature);
    }

    // Time and signatures

    /// @dev Returns the message's id, or reverts unless it is valid now and signed by `payer` for this chain and relay.
    function _authorize(address payer, bytes32 structHash, uint256 validAfter, uint256 validBefore, bytes memory sig)
        private
        view
        returns (bytes32 id)
    {
        if (block.timestamp >= validBefore) revert Expired();
        if (block.timestamp <= validAfter) revert NotYetValid();
        bytes32 domain =
            keccak256(abi.encode(DOMAIN_TYPE, keccak256("TransferRelay"), keccak256("1"), block.chainid, this));
        id = keccak256(abi.encodePacked(hex"1901", domain, structHash));
        if (!_isSigned(payer, id, sig)) revert BadSignature();
    }

    function verifySignature(address signer, bytes32 id, bytes calldata signature) external view returns (bool) {
        if (!_isSigned(signer, id, signature)) revert BadSignature();
        return true;
    }

    /// @dev Tries ECDSA, and then asks the signer as a smart account (ERC-1271).
    function _isSigned(address signer, bytes32 id, bytes memory signature) private view returns (bool) {
        if (signer == address(0)) return false; // what a failed recovery gives
        if (_recover(id, signature) == signer) return true;
        // The arguments are ABI-encoded, except that the signature is not padded to a whole word.
        (bool ok, bytes memory answer) =
            signer.staticcall(abi.encodePacked(IS_VALID_SIGNATURE, id, uint256(64), signature.length, signature));
        return ok && _startsWith(answer, IS_VALID_SIGNATURE);
    }

    function _recover(bytes32 id, bytes memory signature) private pure returns (address) {
        if (signature.length != 64 && signature.length != 65) return address(0);
        (bytes32 r, bytes32 s) = abi.decode(signature, (bytes32, bytes32));
        uint8 v;
        if (signature.length == 65) v = uint8(signature[64]);
        else (v, s) = splitCompact(s);
        return ecrecover(id, v, r, s);
    }

    function _hash(TransferMessage memory m) private pure returns (bytes32) {
        return keccak256(abi.encode(TRANSFER_TYPE, m));
    }

    function _hash(PayoutMessage memory m) private pure returns (bytes32) {
        bytes32[] memory hashes = new bytes32[](m.payments.length);
        for (uint256 i; i < hashes.length; ++i) {
            Payment memory payment = m.payments[i];
            hashes[i] = keccak256(abi.encode(PAYMENT_TYPE, payment.to, payment.amount));
        }
        bytes32 payments = keccak256(abi.encodePacked(hashes));
        return keccak256(abi.encode(PAYOUT_TYPE, m.from, m.token, payments, m.validAfter, m.validBefore, m.nonce));
    }

    function eip712Domain()
        external
        view
        returns (bytes1, string memory, string memory, uint256, address, bytes32, uint256[] memory)
    {
        return (0x0f, "TransferRelay", "1", block.chainid, address(this), 0, new uint256[](0));
    }

    // Bytes and numbers

    function _startsWith(bytes memory data, bytes32 word) private pure returns (bool) {
        return data.length >= 32 && bytes32(data) == word;
    }

    function _truncate(bytes memory data, uint256 limit) private pure returns (bytes memory start) {
        if (data.length <= limit) return data;
        start = new bytes(limit);
        for (uint256 i; i < limit; ++i) {
            start[i] = data[i];
        }
    }

    function _min(uint256 a, uint256 b) private pure returns (uint256) {
        return a < b ? a : b;
    }
}
