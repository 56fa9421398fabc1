// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title The token calls of a workload, with no signature and no nonce. For measuring gas only: it obeys anyone.
contract BareTransfers {
    /// @dev The calldata is `token:20 (from:20 to:20 amount:3)*`.
    fallback() external {
        assembly {
            let token := shr(96, calldataload(0))
            mstore(0x40, 0) // the payer's word
            mstore(0x20, 0x23b872dd) // transferFrom(address,address,uint256)
            for { let pos := 20 } lt(pos, calldatasize()) { pos := add(pos, 43) } {
                calldatacopy(0x4c, pos, 20)
                calldatacopy(0x6c, add(pos, 20), 20)
                calldatacopy(0x9d, add(pos, 40), 3)
                if iszero(call(gas(), token, 0, 0x3c, 0x64, 0, 0)) { revert(0, 0) }
            }
            stop()
        }
    }
}
