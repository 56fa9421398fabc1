// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {Core} from "./internal/Core.sol";
import {SharedNonces} from "./libraries/SharedNonces.sol";

/// @title A relay with a storage slot for every 256 messages of all of an issuer's payers
/// @notice A nonce is `issuer << 96 | seq`. Only the issuer may submit the message, unless the issuer is its payer.
/// @dev It must follow the rules in internal/MemoryMap.sol. For a new variant, inherit `TransferRelay`, not `Core`.
contract SharedTransferRelay is Core {
    using SharedNonces for mapping(uint248 => SharedNonces.Word);

    mapping(uint248 word => SharedNonces.Word) private _words;

    function nonceScheme() external pure returns (string memory) {
        return "shared";
    }

    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool) {
        return _words.isClosed(signer, nonce);
    }

    /// @notice Bit `nonce & 0xff` of word `nonce >> 8` is set once any payer's message has spent the nonce.
    function issuerNonceBitmap(uint248 word) external view returns (uint256) {
        return _words[word].spent;
    }

    function _spendRun(address payer, uint256 first, uint256 count) internal override {
        _words.spendRun(payer, msg.sender, first, count);
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256) {
        return _words.cancel(payer, word, mask);
    }
}
