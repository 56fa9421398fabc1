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
        if (!_trySet(_slot(words, nonce), 1 << (nonce & 0xff))) revert NonceSpent();
    }

    /// @notice Spends `count` consecutive nonces of one word in a single write, or reverts if any is not open.
    function spendRun(mapping(uint248 word => uint256) storage words, uint256 first, uint256 count) internal {
        uint256 offset = first & 0xff;
        unchecked {
            if (count > 256 - offset) revert RunLeavesWord();
        }
        if (!_trySet(_slot(words, first), ~(type(uint256).max << count) << offset)) revert NonceSpent();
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

    /// @dev Where `words[nonce >> 8]` is stored. Solidity would work that out once to read and again to write.
    function _slot(mapping(uint248 word => uint256) storage words, uint256 nonce) private pure returns (uint256 slot) {
        assembly ("memory-safe") {
            mstore(0x20, words.slot)
            mstore(0x00, shr(8, nonce))
            slot := keccak256(0x00, 0x40)
        }
    }

    /// @dev Sets the bits of `mask`, and returns whether all of them were clear.
    function _trySet(uint256 slot, uint256 mask) private returns (bool wereClear) {
        assembly ("memory-safe") {
            let spent := sload(slot)
            wereClear := iszero(and(spent, mask))
            sstore(slot, or(spent, mask))
        }
    }
}
