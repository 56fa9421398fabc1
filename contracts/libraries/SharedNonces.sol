// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Unordered nonces that an issuer hands out to many signers, 256 to a storage slot
/// @notice A nonce is `issuer << 96 | seq`. Since all of an issuer's signers share its words, a batch sets its bits in
/// one or two slots, and a newcomer needs no slot at all.
/// @dev The caller's duties: keep one mapping for all signers, put the nonce under the signature, spend it before any
/// external call, pass the real `msg.sender` as the submitter, and let nobody but the signer cancel.
library SharedNonces {
    struct Word {
        uint256 spent;
        /// @dev The union of all `cancelled`. Nearly always zero, it spares a batch one cold read for each signer.
        uint256 contested;
        mapping(address signer => uint256) cancelled;
    }

    error NonceSpent();
    error RunLeavesWord();
    /// @notice Only the issuer may submit, or anyone could burn a number by signing a message of their own with it.
    error NotIssuer(address issuer);

    function issuerOf(uint256 nonce) internal pure returns (address) {
        return address(uint160(nonce >> 96));
    }

    /// @notice Whether anyone has spent `nonce`, or `signer` has cancelled it.
    function isClosed(mapping(uint248 word => Word) storage words, address signer, uint256 nonce)
        internal
        view
        returns (bool)
    {
        Word storage word = words[uint248(nonce >> 8)];
        return (word.spent | word.cancelled[signer]) >> (nonce & 0xff) & 1 != 0;
    }

    /// @notice Spends `count` consecutive nonces of one word for `signer`, or reverts if any is not open to them.
    /// Anyone may submit a nonce that the signer issued to themselves.
    function spendRun(
        mapping(uint248 word => Word) storage words,
        address signer,
        address submitter,
        uint256 first,
        uint256 count
    ) internal {
        address issuer = issuerOf(first);
        if (issuer != submitter && issuer != signer) revert NotIssuer(issuer);
        uint256 offset = first & 0xff;
        unchecked {
            if (count > 256 - offset) revert RunLeavesWord();
        }
        uint256 mask = ~(type(uint256).max << count) << offset;

        Word storage word = words[uint248(first >> 8)];
        uint256 spent = word.spent;
        if (spent & mask != 0) revert NonceSpent();
        if (word.contested & mask != 0 && word.cancelled[signer] & mask != 0) revert NonceSpent();
        word.spent = spent | mask;
    }

    /// @notice Closes nonce `index << 8 | i` for every bit `i` of `mask`, to `signer` and nobody else.
    /// @return closed The bits of those that were open to them.
    function cancel(mapping(uint248 word => Word) storage words, address signer, uint248 index, uint256 mask)
        internal
        returns (uint256 closed)
    {
        Word storage word = words[index];
        closed = mask & ~(word.spent | word.cancelled[signer]);
        word.cancelled[signer] |= closed;
        word.contested |= closed;
    }
}
