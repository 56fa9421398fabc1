// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ECDSA} from "solady/src/utils/ECDSA.sol";

/// @title The least ERC-1271 account, for measuring gas
/// @dev A benchmark writes its owner and its allowances into the genesis block.
contract KeyWallet {
    address private _owner;

    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return ECDSA.recoverCalldata(hash, signature) == _owner ? this.isValidSignature.selector : bytes4(0);
    }
}
