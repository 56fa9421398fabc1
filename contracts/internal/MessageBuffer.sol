// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {TransferMessage} from "../interfaces/ITransferRelay.sol";
import {BUFFER_END, FROM} from "./MemoryMap.sol";

/// @title The current message, kept at fixed addresses where it can be hashed without a copy
/// @dev A `field` is an address from MemoryMap.sol. A struct would cost each payer in a batch some hundreds of gas in
/// zeroing, pointer arithmetic and stack shuffling.
library MessageBuffer {
    /// @dev Allocates the buffer. Nothing that was allocated earlier may be in use (rule 2).
    function allocate() internal pure {
        assembly ("memory-safe") {
            mstore(0x40, BUFFER_END)
        }
    }

    /// @dev Copies the words as they are. Dirty upper bits in an address change the hash, and so fail the signature.
    function copy(TransferMessage calldata message) internal pure {
        assembly ("memory-safe") {
            calldatacopy(FROM, message, 0xe0)
        }
    }

    function get(uint256 field) internal pure returns (uint256 value) {
        assembly ("memory-safe") {
            value := mload(field)
        }
    }

    function account(uint256 field) internal pure returns (address value) {
        assembly ("memory-safe") {
            value := mload(field)
        }
    }

    function set(uint256 field, uint256 value) internal pure {
        assembly ("memory-safe") {
            mstore(field, value)
        }
    }
}
