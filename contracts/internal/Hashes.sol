// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {EfficientHashLib} from "solady/src/utils/EfficientHashLib.sol";

import {Cancellation, Payment} from "../interfaces/ITransferRelay.sol";
import {
    AMOUNT,
    DIGEST_INPUT,
    DIGEST_PREFIX,
    DOMAIN,
    FROM,
    NONCE,
    SCRATCH,
    TO,
    TOKEN,
    TYPE_HASH,
    VALID_AFTER,
    VALID_BEFORE
} from "./MemoryMap.sol";
import {MessageBuffer} from "./MessageBuffer.sol";
import {Packed} from "./Packed.sol";

/// @title The EIP-712 hashes of what payers sign
/// @dev Only `cancellation` allocates memory, and no frame calls it (rule 3 in MemoryMap.sol).
library Hashes {
    string internal constant NAME = "TransferRelay";
    string internal constant VERSION = "1";

    bytes32 internal constant DOMAIN_TYPE =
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

    /// @dev Allocates the buffer, and fills in all but the message. The domain separator is worked out on each call:
    /// without an immutable, a variant has the same code on every chain and at every address, so one hash shows a
    /// payer what they are approving.
    function openBuffer() internal view {
        (bytes32 typeHash, bytes32 name, bytes32 version) = (DOMAIN_TYPE, keccak256("TransferRelay"), keccak256("1"));
        MessageBuffer.allocate();
        assembly ("memory-safe") {
            mstore(TYPE_HASH, typeHash) // the domain is hashed where the message will go
            mstore(add(TYPE_HASH, 0x20), name)
            mstore(add(TYPE_HASH, 0x40), version)
            mstore(add(TYPE_HASH, 0x60), chainid())
            mstore(add(TYPE_HASH, 0x80), address())
            mstore(DOMAIN, keccak256(TYPE_HASH, 0xa0))
        }
        MessageBuffer.set(DIGEST_PREFIX, 0x1901);
        MessageBuffer.set(TYPE_HASH, uint256(TRANSFER_TYPE));
    }

    /// @dev The EIP-712 digest of a struct hash. Needs `openBuffer` first.
    function digest(bytes32 structHash) internal pure returns (bytes32) {
        MessageBuffer.set(SCRATCH, uint256(structHash));
        return _hash(DIGEST_INPUT, 0x42);
    }

    /// @dev The struct hash of the buffer as a transfer.
    function transfer() internal pure returns (bytes32) {
        return _hash(TYPE_HASH, 0x100);
    }

    /// @dev The struct hash of the buffer as a payout of `payments`.
    function payout(Payment[] calldata payments) internal pure returns (bytes32) {
        uint256 end = _startPayments();
        for (uint256 i; i < payments.length; ++i) {
            end = _appendPayment(end, uint160(payments[i].to), payments[i].amount);
        }
        return _payout(end);
    }

    /// @dev The struct hash of the buffer as a payout of the packed lines at `pos`, and then its own payment.
    function packedPayout(uint256 pos) internal pure returns (bytes32, uint256 next) {
        (uint256 first, uint256 last, uint256 stride, uint256 shift) = Packed.lines(pos);
        uint256 end = _startPayments();
        // `_appendPayment` for each line, written out because the compiler does not inline it.
        assembly ("memory-safe") {
            for { pos := first } lt(pos, last) { pos := add(pos, stride) } {
                mstore(add(SCRATCH, 0x20), shr(96, calldataload(pos)))
                mstore(add(SCRATCH, 0x40), shr(shift, calldataload(add(pos, 20))))
                mstore(end, keccak256(SCRATCH, 0x60))
                end := add(end, 0x20)
            }
        }
        return (_payout(_appendPayment(end, MessageBuffer.get(TO), MessageBuffer.get(AMOUNT))), last);
    }

    function cancellation(Cancellation calldata order) internal pure returns (bytes32) {
        return keccak256(abi.encode(CANCELLATION_TYPE, order));
    }

    /// @dev Starts a list of payments' hashes in unallocated memory, and returns its end.
    function _startPayments() private pure returns (uint256 end) {
        MessageBuffer.set(SCRATCH, uint256(PAYMENT_TYPE));
        return _unallocated();
    }

    function _appendPayment(uint256 end, uint256 to, uint256 amount) private pure returns (uint256 next) {
        assembly ("memory-safe") {
            mstore(add(SCRATCH, 0x20), to)
            mstore(add(SCRATCH, 0x40), amount)
            mstore(end, keccak256(SCRATCH, 0x60))
            next := add(end, 0x20)
        }
    }

    function _payout(uint256 end) private pure returns (bytes32) {
        uint256 start = _unallocated();
        return EfficientHashLib.hash(
            uint256(PAYOUT_TYPE),
            MessageBuffer.get(FROM),
            MessageBuffer.get(TOKEN),
            uint256(_hash(start, end - start)),
            MessageBuffer.get(VALID_AFTER),
            MessageBuffer.get(VALID_BEFORE),
            MessageBuffer.get(NONCE)
        );
    }

    function _unallocated() private pure returns (uint256 free) {
        assembly ("memory-safe") {
            free := mload(0x40)
        }
    }

    function _hash(uint256 start, uint256 size) private pure returns (bytes32 result) {
        assembly ("memory-safe") {
            result := keccak256(start, size)
        }
    }
}
