// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {SafeTransferLib} from "solady/src/utils/SafeTransferLib.sol";

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";
import {Packed} from "./Packed.sol";

/// @title The only calls that a relay makes to a token: `transferFrom` and `permit`
library Tokens {
    using Packed for uint256;

    /// @dev A token's own words help whoever reads the error, and the limit keeps it from wasting their gas.
    uint256 private constant MAX_REASON = 256;

    function pay(address token, address from, address to, uint256 amount) internal {
        if (!SafeTransferLib.trySafeTransferFrom(token, from, to, amount)) {
            revert ITransferRelay.TransferFailed(to, returnData(MAX_REASON));
        }
    }

    /// @dev Pays the packed lines at `pos`.
    function payLines(address token, address from, uint256 pos) internal {
        (uint256 first, uint256 end, uint256 stride, uint256 shift) = pos.lines();
        unchecked {
            for (pos = first; pos < end; pos += stride) {
                (address to, uint256 amount) = pos.line(shift);
                pay(token, from, to, amount);
            }
        }
    }

    /// @dev Presents the packed EIP-2612 permit at `pos`, and ignores the outcome: someone may have used the permit
    /// first, and only the allowance matters.
    function tryPermit(address token, address owner, uint256 pos) internal returns (uint256 next) {
        uint256 value;
        uint256 deadline;
        (value, pos) = pos.number();
        (deadline, pos) = pos.number();
        assembly ("memory-safe") {
            let free := mload(0x40)
            let yParityAndS := calldataload(add(pos, 0x20))
            mstore(free, 0xd505accf) // permit(address,address,uint256,uint256,uint8,bytes32,bytes32)
            mstore(add(free, 0x20), shr(96, shl(96, owner)))
            mstore(add(free, 0x40), address())
            mstore(add(free, 0x60), value)
            mstore(add(free, 0x80), deadline)
            mstore(add(free, 0xa0), add(27, shr(255, yParityAndS)))
            mstore(add(free, 0xc0), calldataload(pos))
            mstore(add(free, 0xe0), shr(1, shl(1, yParityAndS)))
            pop(call(gas(), token, 0, add(free, 0x1c), 0xe4, 0, 0))
            next := add(pos, 0x40)
        }
    }

    /// @dev At most `limit` bytes of what the last call returned.
    function returnData(uint256 limit) internal pure returns (bytes memory data) {
        uint256 size;
        assembly ("memory-safe") {
            size := returndatasize()
        }
        data = new bytes(size < limit ? size : limit);
        assembly ("memory-safe") {
            returndatacopy(add(data, 0x20), 0, mload(data))
        }
    }
}
