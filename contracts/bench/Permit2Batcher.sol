// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Permit2's best case: packed calldata, no failure isolation and no log
/// @notice For measuring gas only. A plain permit does not name its recipient, so whoever calls this chooses one.
contract Permit2Batcher {
    address private constant PERMIT2 = 0x000000000022D473030F116dDEE9F6B43aC78BA3;

    /// @dev The calldata is `token:20 deadline:4 (from:20 to:20 amount:3 nonce:2 r:32 yParityAndS:32)*`.
    fallback() external {
        assembly {
            // permitTransferFrom(((token, amount), nonce, deadline), (to, amount), from, signature)
            mstore(0x60, 0x30f28b7a)
            calldatacopy(0x8c, 0, 20)
            calldatacopy(0xfc, 20, 4)
            mstore(0x160, 0x100) // the signature's offset
            mstore(0x180, 64) // and its length
            for { let pos := 24 } lt(pos, calldatasize()) { pos := add(pos, 109) } {
                calldatacopy(0x14c, pos, 20) // from
                calldatacopy(0x10c, add(pos, 20), 20) // to
                calldatacopy(0xbd, add(pos, 40), 3) // the amount permitted
                mstore(0x120, mload(0xa0)) // and requested
                calldatacopy(0xde, add(pos, 43), 2) // nonce
                calldatacopy(0x1a0, add(pos, 45), 64)
                if iszero(call(gas(), PERMIT2, 0, 0x7c, 0x164, 0, 0)) { revert(0, 0) }
            }
        }
    }
}
