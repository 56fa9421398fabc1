// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Unordered nonces, a storage slot each
/// @notice The baseline: every nonce pays for a new slot, however it is chosen.
/// @dev The caller's duties: keep one mapping for each signer, put the nonce under the signature, spend it before
/// any external call, and let nobody but the signer close it.
library NaiveNonces {
    error NonceSpent();

    function isSpent(mapping(uint256 nonce => bool) storage spent, uint256 nonce) internal view returns (bool) {
        return spent[nonce];
    }

    /// @notice Spends `nonce`, or reverts if it is not open.
    function spend(mapping(uint256 nonce => bool) storage spent, uint256 nonce) internal {
        bool wasSpent;
        // To write a bool, Solidity would read its slot a second time.
        assembly ("memory-safe") {
            mstore(0x00, nonce)
            mstore(0x20, spent.slot)
            let slot := keccak256(0x00, 0x40)
            wasSpent := sload(slot)
            if iszero(wasSpent) { sstore(slot, 1) }
        }
        if (wasSpent) revert NonceSpent();
    }

    /// @notice Closes nonce `word << 8 | i` for every bit `i` of `mask`.
    /// @return closed The bits of those that were open.
    function close(mapping(uint256 nonce => bool) storage spent, uint248 word, uint256 mask)
        internal
        returns (uint256 closed)
    {
        for (uint256 i; mask >> i != 0; ++i) {
            uint256 nonce = uint256(word) << 8 | i;
            if (mask >> i & 1 == 0 || spent[nonce]) continue;
            spent[nonce] = true;
            closed |= 2 ** i;
        }
    }
}
