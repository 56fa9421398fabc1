// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";
import {FROM, SCRATCH, TOKEN} from "./MemoryMap.sol";
import {MessageBuffer} from "./MessageBuffer.sol";
import {Packed} from "./Packed.sol";

/// @title The only calls that a relay makes to a token: `transferFrom` and `permit`
/// @dev The token and the payer are those in the `MessageBuffer`.
library Tokens {
    using Packed for uint256;

    /// @dev How much of a token's revert data is passed on. Without a limit, a token could waste gas on copying.
    uint256 private constant MAX_REASON = 256;
    /// @dev A call that runs out of gas leaves 1/64. If that is below this, the call could not afford a new slot.
    uint256 private constant OUT_OF_GAS = 2048;

    /// @dev Calls `transferFrom`, and reverts unless it succeeds.
    function pay(uint256 to, uint256 amount) internal {
        bool called;
        bool returnedTrue;
        assembly ("memory-safe") {
            mstore(add(SCRATCH, 0x40), to)
            mstore(add(SCRATCH, 0x60), amount)
            mstore(add(SCRATCH, 0x20), mload(FROM))
            mstore(SCRATCH, 0x23b872dd) // transferFrom(address,address,uint256)
            // The answer replaces the selector's word, whose last byte keeps a short one from reading as true.
            called := call(gas(), mload(TOKEN), 0, add(SCRATCH, 0x1c), 0x64, SCRATCH, 0x20)
            returnedTrue := and(called, eq(mload(SCRATCH), 1))
        }
        if (!returnedTrue) _requireEmptyReturn(called);
    }

    /// @dev Pays the packed lines at `pos`.
    function payLines(uint256 pos) internal {
        (uint256 first, uint256 end, uint256 stride, uint256 shift) = pos.lines();
        for (pos = first; pos < end; pos = pos.skip(stride)) {
            pay(pos.word() >> 96, pos.skip(20).word() >> shift);
        }
    }

    /// @dev A `transferFrom` that did not return true has succeeded only if a contract returned nothing.
    function _requireEmptyReturn(bool called) private view {
        if (!called || returnDataSize() != 0 || MessageBuffer.account(TOKEN).code.length == 0) {
            // If the gas cap was too low, the token is not at fault, so revert as running out of gas does: with no data.
            require(returnDataSize() != 0 || gasleft() > OUT_OF_GAS);
            revert ITransferRelay.TransferFailed(MessageBuffer.account(SCRATCH + 0x40), returnData(MAX_REASON));
        }
    }

    /// @dev Presents the packed EIP-2612 permit at `pos`, and ignores the outcome: someone may have used the permit
    /// first, and only the allowance matters.
    function tryPermit(uint256 pos) internal returns (uint256 next) {
        uint256 value;
        uint256 deadline;
        (value, pos) = pos.number();
        (deadline, pos) = pos.number();
        assembly ("memory-safe") {
            let free := mload(0x40)
            let yParityAndS := calldataload(add(pos, 0x20))
            mstore(free, 0xd505accf) // permit(address,address,uint256,uint256,uint8,bytes32,bytes32)
            mstore(add(free, 0x20), mload(FROM))
            mstore(add(free, 0x40), address())
            mstore(add(free, 0x60), value)
            mstore(add(free, 0x80), deadline)
            mstore(add(free, 0xa0), add(27, shr(255, yParityAndS)))
            mstore(add(free, 0xc0), calldataload(pos))
            mstore(add(free, 0xe0), shr(1, shl(1, yParityAndS)))
            pop(call(gas(), mload(TOKEN), 0, add(free, 0x1c), 0xe4, 0, 0))
            next := add(pos, 0x40)
        }
    }

    function returnDataSize() internal pure returns (uint256 size) {
        assembly ("memory-safe") {
            size := returndatasize()
        }
    }

    /// @dev At most `limit` bytes of what the last call returned.
    function returnData(uint256 limit) internal pure returns (bytes memory data) {
        uint256 size = returnDataSize();
        data = new bytes(size < limit ? size : limit);
        assembly ("memory-safe") {
            returndatacopy(add(data, 0x20), 0, mload(data))
        }
    }
}
