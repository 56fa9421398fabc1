// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {TransferMessage} from "../interfaces/ITransferRelay.sol";

// Where the words of the draft lie in memory. First a transfer message, as EIP-712 encodes it.
uint256 constant TYPE_HASH = 0x80;
uint256 constant FROM = 0xa0;
uint256 constant TO = 0xc0;
uint256 constant TOKEN = 0xe0;
uint256 constant AMOUNT = 0x100;
uint256 constant VALID_AFTER = 0x120;
uint256 constant VALID_BEFORE = 0x140;
uint256 constant NONCE = 0x160;
// Then what a digest starts with: 0x1901 at the end of a word, and the domain separator.
uint256 constant PREFIX = 0x180;
uint256 constant DIGEST = 0x19e;
uint256 constant DOMAIN = 0x1a0;
// Then four words that any function may use until it returns.
uint256 constant SCRATCH = 0x1c0;
uint256 constant DRAFT_END = 0x240;

/// @title The message at hand, kept where it can be hashed in place
/// @dev The draft is the first allocation of a call, so its addresses are constants. A struct would cost each payer
/// in a batch some hundreds of gas in zeroing, pointer arithmetic and stack shuffling. This needs the compiler to
/// reserve no memory of its own, which a test checks: the code must start by putting 0x80 in the free memory pointer.
library Draft {
    /// @dev Allocates the draft. Nothing that was allocated earlier may be in use.
    function allocate() internal pure {
        assembly ("memory-safe") {
            mstore(0x40, DRAFT_END)
        }
    }

    /// @dev Copies the words as they are. Dirty upper bits in an address change the hash, and so fail the signature.
    function copy(TransferMessage calldata message) internal pure {
        assembly ("memory-safe") {
            calldatacopy(FROM, message, 0xe0)
        }
    }

    function get(uint256 field) internal pure returns (uint256 value) {
        assembly ("memory-safe") {
            value := mload(field)
        }
    }

    function account(uint256 field) internal pure returns (address value) {
        assembly ("memory-safe") {
            value := mload(field)
        }
    }

    function set(uint256 field, uint256 value) internal pure {
        assembly ("memory-safe") {
            mstore(field, value)
        }
    }
}
