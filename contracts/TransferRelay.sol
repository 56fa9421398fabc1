// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {Core} from "./internal/Core.sol";
import {Hashes} from "./internal/Hashes.sol";

/// @title The base of a relay with a nonce scheme of your own
/// @notice Inherit it and write `_spend`, `_close`, `isSignerNonceConsumed` and `nonceScheme` in ordinary Solidity, as
/// docs/new-variant.md shows. It is the tuned core, shielded from what your code does with memory.
/// @dev If the compiler says "stack too deep", use fewer local variables, or inherit `ReferenceRelay`, which takes the
/// same four functions.
abstract contract TransferRelay is Core {
    /// @dev Spends `count` (1 to 256) consecutive nonces of `payer`, or reverts if any of them is not open.
    function _spend(address payer, uint256 first, uint256 count) internal virtual;

    /// @dev Frees whatever `_spend` allocates (rule 3 in internal/MemoryMap.sol).
    ///
    /// Do not mark this assembly "memory-safe". One unmarked block forbids the compiler to move variables from the
    /// stack to memory anywhere in the contract (rule 1), so code that would need that does not compile.
    function _spendRun(address payer, uint256 first, uint256 count) internal override {
        uint256 freeMemory;
        assembly {
            freeMemory := mload(0x40)
        }
        _spend(payer, first, count);
        assembly {
            mstore(0x40, freeMemory)
        }
    }

    /// @dev Reverts unless `payer` has signed the EIP-712 struct and its deadline lies ahead. It is for orders that a
    /// variant adds, which must be harmless to repeat. It leaves the caller's memory alone (rule 2).
    function _checkOrder(address payer, bytes32 structHash, uint256 deadline, bytes calldata signature) internal view {
        (bytes32 name, bytes32 version) = (keccak256(bytes(Hashes.NAME)), keccak256(bytes(Hashes.VERSION)));
        bytes32 domain = keccak256(abi.encode(Hashes.DOMAIN_TYPE, name, version, block.chainid, address(this)));
        _checkTime(0, deadline);
        _checkSignature(payer, keccak256(abi.encodePacked(hex"1901", domain, structHash)), signature);
    }
}
