// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Unordered nonces, 256 to a storage slot
/// @notice A nonce is bit `nonce & 0xff` of word `nonce >> 8`. Only the first nonce of a word pays for a new slot, so
/// signers should count upwards: random nonces save nothing.
/// @dev The caller's duties: keep one mapping for each signer, put the nonce under the signature, spend it before
/// any external call, and let nobody but the signer close it.
library BitmapNonces {
    error NonceSpent();
    error RunLeavesWord();

    function isSpent(mapping(uint248 word => uint256) storage words, uint256 nonce) internal view returns (bool) {
        return words[uint248(nonce >> 8)] >> (nonce & 0xff) & 1 != 0;
    }

    /// @notice Spends `nonce`, or reverts if it is not open.
    function spend(mapping(uint248 word => uint256) storage words, uint256 nonce) internal {
        spendRun(words, nonce, 1);
    }

    /// @notice Spends `count` consecutive nonces of one word in a single write, or reverts if any is not open.
    function spendRun(mapping(uint248 word => uint256) storage words, uint256 first, uint256 count) internal {
        uint248 word = uint248(first >> 8);
        uint256 offset = first & 0xff;
        unchecked {
            if (count > 256 - offset) revert RunLeavesWord();
        }
        uint256 mask = ~(type(uint256).max << count) << offset;
        uint256 spent = words[word];
        if (spent & mask != 0) revert NonceSpent();
        words[word] = spent | mask;
    }

    /// @notice Closes nonce `word << 8 | i` for every bit `i` of `mask`.
    /// @return closed The bits of those that were open.
    function close(mapping(uint248 word => uint256) storage words, uint248 word, uint256 mask)
        internal
        returns (uint256 closed)
    {
        uint256 spent = words[word];
        words[word] = spent | mask;
        return mask & ~spent;
    }
}
