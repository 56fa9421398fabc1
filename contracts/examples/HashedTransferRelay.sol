// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {TransferRelay} from "../TransferRelay.sol";

/// @title An example of a fifth nonce scheme: one set of flags, keyed by the hash of the payer and the nonce
/// @dev docs/new-variant.md starts from a copy of this file.
contract HashedTransferRelay is TransferRelay {
    mapping(bytes32 key => bool) private _closed;

    error NonceSpent();

    function nonceScheme() external pure returns (string memory) {
        return "hashed";
    }

    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool) {
        return _closed[_key(signer, nonce)];
    }

    function _spend(address payer, uint256 first, uint256 count) internal override {
        for (uint256 i; i < count; ++i) {
            if (!_tryClose(payer, first + i)) revert NonceSpent();
        }
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256 closed) {
        for (uint256 i; i < 256; ++i) {
            if (mask >> i & 1 == 1 && _tryClose(payer, uint256(word) << 8 | i)) closed |= 2 ** i;
        }
    }

    function _tryClose(address payer, uint256 nonce) private returns (bool wasOpen) {
        bytes32 key = _key(payer, nonce);
        wasOpen = !_closed[key];
        _closed[key] = true;
    }

    function _key(address payer, uint256 nonce) private pure returns (bytes32) {
        return keccak256(abi.encode(payer, nonce));
    }
}
