// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {Core} from "./internal/Core.sol";
import {BitmapNonces} from "./libraries/BitmapNonces.sol";

/// @title A relay with a storage slot for every 256 messages of a payer
/// @dev It must follow the rules in internal/MemoryMap.sol. For a new variant, inherit `TransferRelay`, not `Core`.
contract BitmapTransferRelay is Core {
    using BitmapNonces for mapping(uint248 => uint256);

    function nonceScheme() external pure returns (string memory) {
        return "bitmap";
    }

    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool) {
        return _words(signer).isSpent(nonce);
    }

    /// @notice Bit `nonce & 0xff` of word `nonce >> 8` is set once the nonce is spent or cancelled.
    function signerNonceBitmap(address signer, uint248 word) external view returns (uint256) {
        return _words(signer)[word];
    }

    function _spendRun(address payer, uint256 first, uint256 count) internal override {
        _words(payer).spendRun(first, count);
    }

    function _spendOne(address payer, uint256 nonce) internal override {
        _words(payer).spend(nonce);
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256) {
        return _words(payer).close(word, mask);
    }

    /// @dev The contract has no other storage, so a payer's address can be the slot of their mapping: one hash less.
    function _words(address payer) private pure returns (mapping(uint248 => uint256) storage words) {
        uint256 slot = uint160(payer);
        assembly ("memory-safe") {
            words.slot := slot
        }
    }
}
