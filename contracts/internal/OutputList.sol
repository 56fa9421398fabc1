// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";

/// @title A frame's ids or a simulation's report, as a list that grows at the end of memory
/// @dev It grows by moving the free memory pointer, so nothing else may allocate from `open` until the list is used
/// (rule 3 in MemoryMap.sol).
library OutputList {
    /// @dev Starts an empty list, after room for a selector and an ABI offset and length.
    function open() internal pure returns (uint256 start) {
        assembly ("memory-safe") {
            start := add(mload(0x40), 0x60)
            mstore(0x40, start)
        }
    }

    function push(bytes32 item) internal pure {
        assembly ("memory-safe") {
            let end := mload(0x40)
            mstore(end, item)
            mstore(0x40, add(end, 0x20))
        }
    }

    function pushReturnData() internal pure {
        assembly ("memory-safe") {
            let end := mload(0x40)
            returndatacopy(end, 0, returndatasize())
            mstore(0x40, add(end, returndatasize()))
        }
    }

    /// @dev Reverts with the list as the bytes of `Simulated`.
    function revertSimulated(uint256 start) internal pure {
        uint256 selector = uint32(ITransferRelay.Simulated.selector);
        assembly ("memory-safe") {
            let size := sub(mload(0x40), start)
            mstore(sub(start, 0x60), selector)
            mstore(sub(start, 0x40), 0x20)
            mstore(sub(start, 0x20), size)
            mstore(add(start, size), 0) // the ABI's padding
            revert(sub(start, 0x44), add(0x44, and(add(size, 31), not(31))))
        }
    }
}
