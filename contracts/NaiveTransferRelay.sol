// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {Core} from "./internal/Core.sol";
import {NaiveNonces} from "./libraries/NaiveNonces.sol";

/// @title A relay with a storage slot for every message
/// @dev It must follow the rules in internal/MemoryMap.sol. For a new variant, inherit `TransferRelay`, not `Core`.
contract NaiveTransferRelay is Core {
    using NaiveNonces for mapping(uint256 => bool);

    mapping(address signer => mapping(uint256 nonce => bool)) private _spent;

    function nonceScheme() external pure returns (string memory) {
        return "naive";
    }

    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool) {
        return _spent[signer].isSpent(nonce);
    }

    function _spendRun(address payer, uint256 first, uint256 count) internal override {
        for (uint256 i; i < count; ++i) {
            _spent[payer].spend(first + i);
        }
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256) {
        return _spent[payer].close(word, mask);
    }
}
