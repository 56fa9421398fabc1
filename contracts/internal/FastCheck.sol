// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {FROM, SCRATCH, VALID_AFTER, VALID_BEFORE} from "./MemoryMap.sol";

/// @title Checks the usual message's time and signature in one step, without a branch
library FastCheck {
    /// @dev Whether the buffer's message is inside its time window, and the 64 bytes at `pos` are its
    /// payer's EIP-2098 signature of `id`. False is no refusal: the full checks then name the fault, or ask a smart
    /// account.
    function passes(bytes32 id, uint256 pos) internal view returns (bool ok) {
        assembly ("memory-safe") {
            mstore(SCRATCH, id)
            let yParityAndS := calldataload(add(pos, 0x20))
            mstore(add(SCRATCH, 0x60), shr(1, shl(1, yParityAndS)))
            mstore(add(SCRATCH, 0x20), add(27, shr(255, yParityAndS)))
            mstore(add(SCRATCH, 0x40), calldataload(pos))
            pop(staticcall(gas(), 1, SCRATCH, 0x80, 0x00, 0x20)) // ecrecover, which returns nothing if it fails
            ok := lt(iszero(returndatasize()), eq(mload(0x00), mload(FROM)))
            ok := and(ok, and(lt(mload(VALID_AFTER), timestamp()), gt(mload(VALID_BEFORE), timestamp())))
        }
    }
}
