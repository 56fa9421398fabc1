// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev A transfer message as EIP-712 encodes it, so that it can be hashed where it lies in memory.
struct Draft {
    bytes32 typeHash;
    address from;
    address to;
    address token;
    uint256 amount;
    uint256 validAfter;
    uint256 validBefore;
    uint256 nonce;
}
