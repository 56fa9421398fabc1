// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {TransferRelay} from "./TransferRelay.sol";
import {BitmapNonces} from "./libraries/BitmapNonces.sol";

/// @title A relay with a storage slot for every 256 messages of a payer
contract BitmapTransferRelay is TransferRelay {
    using BitmapNonces for mapping(uint248 => uint256);

    /// @notice Bit `nonce & 0xff` of word `nonce >> 8` is set once the nonce is spent or cancelled.
    mapping(address signer => mapping(uint248 word => uint256)) public signerNonceBitmap;

    function nonceScheme() external pure returns (string memory) {
        return "bitmap";
    }

    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool) {
        return signerNonceBitmap[signer].isSpent(nonce);
    }

    function _spend(address payer, uint256 first, uint256 count) internal override {
        signerNonceBitmap[payer].spendRun(first, count);
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256) {
        return signerNonceBitmap[payer].close(word, mask);
    }
}
