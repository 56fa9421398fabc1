// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EfficientHashLib} from "solady/src/utils/EfficientHashLib.sol";

import {Cancellation, Payment, PayoutMessage, TransferMessage} from "../interfaces/ITransferRelay.sol";
import {Draft} from "./Draft.sol";
import {Packed} from "./Packed.sol";

/// @title The EIP-712 hashes of what payers sign
/// @dev Nothing on a frame's path allocates memory, as `Tail` requires.
library Hashes {
    string internal constant NAME = "TransferRelay";
    string internal constant VERSION = "1";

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

    /// @dev Worked out on each use. Without an immutable, a variant has the same code on every chain and at every
    /// address, so one hash shows a payer what they are approving.
    function domain() internal view returns (bytes32) {
        return EfficientHashLib.hash(
            DOMAIN_TYPE, keccak256("TransferRelay"), keccak256("1"), bytes32(block.chainid), _word(address(this))
        );
    }

    function digest(bytes32 separator, bytes32 structHash) internal pure returns (bytes32 result) {
        assembly ("memory-safe") {
            let free := mload(0x40)
            mstore(free, 0x1901)
            mstore(add(free, 0x20), separator)
            mstore(add(free, 0x40), structHash)
            result := keccak256(add(free, 0x1e), 0x42)
        }
    }

    /// @dev Copies the words as they are. Dirty upper bits in an address change the hash, and so fail the signature.
    function draft(TransferMessage calldata message) internal pure returns (Draft memory result) {
        bytes32 typeHash = TRANSFER_TYPE;
        assembly ("memory-safe") {
            result := mload(0x40)
            mstore(0x40, add(result, 0x100))
            mstore(result, typeHash)
            calldatacopy(add(result, 0x20), message, 0xe0)
        }
    }

    function transfer(Draft memory message) internal pure returns (bytes32 result) {
        assembly ("memory-safe") {
            result := keccak256(message, 0x100)
        }
    }

    function payout(PayoutMessage calldata message) internal pure returns (bytes32) {
        Payment[] calldata payments = message.payments;
        uint256 hashes = _scratch();
        uint256 end = hashes;
        for (uint256 i; i < payments.length; ++i) {
            end = _appendPayment(end, payments[i].to, payments[i].amount);
        }
        return _payout(
            message.from, message.token, _hash(hashes, end), message.validAfter, message.validBefore, message.nonce
        );
    }

    /// @dev The payout made of the packed lines at `pos`, and then the payment in `message`.
    function packedPayout(Draft memory message, uint256 pos) internal pure returns (bytes32, uint256 next) {
        (uint256 first, uint256 last, uint256 stride, uint256 shift) = Packed.lines(pos);
        uint256 hashes = _scratch();
        uint256 end = hashes;
        unchecked {
            for (pos = first; pos < last; pos += stride) {
                (address to, uint256 amount) = Packed.line(pos, shift);
                end = _appendPayment(end, to, amount);
            }
        }
        bytes32 payments = _hash(hashes, _appendPayment(end, message.to, message.amount));
        return
            (
                _payout(message.from, message.token, payments, message.validAfter, message.validBefore, message.nonce),
                last
            );
    }

    function cancellation(Cancellation calldata order) internal pure returns (bytes32) {
        return keccak256(abi.encode(CANCELLATION_TYPE, order));
    }

    function _payout(
        address from,
        address token,
        bytes32 payments,
        uint256 validAfter,
        uint256 validBefore,
        uint256 nonce
    ) private pure returns (bytes32) {
        return EfficientHashLib.hash(
            PAYOUT_TYPE, _word(from), _word(token), payments, bytes32(validAfter), bytes32(validBefore), bytes32(nonce)
        );
    }

    /// @dev Encodes a payment in the unallocated memory at `pos`, and leaves its hash in its place.
    function _appendPayment(uint256 pos, address to, uint256 amount) private pure returns (uint256 next) {
        bytes32 typeHash = PAYMENT_TYPE;
        bytes32 recipient = _word(to);
        assembly ("memory-safe") {
            next := add(pos, 0x20)
            mstore(pos, typeHash)
            mstore(next, recipient)
            mstore(add(pos, 0x40), amount)
            mstore(pos, keccak256(pos, 0x60))
        }
    }

    function _scratch() private pure returns (uint256 free) {
        assembly ("memory-safe") {
            free := mload(0x40)
        }
    }

    function _hash(uint256 start, uint256 end) private pure returns (bytes32 result) {
        assembly ("memory-safe") {
            result := keccak256(start, sub(end, start))
        }
    }

    function _word(address account) private pure returns (bytes32) {
        return bytes32(uint256(uint160(account)));
    }
}
