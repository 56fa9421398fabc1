// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";
import {Draft} from "./Draft.sol";

/// @title Reads the packed batch format
/// @dev Every function takes an offset into the calldata, and returns a value with the offset after it.
///
///     batch   = to:number token:number validAfter:number validBefore:number nonce:number frame*
///     frame   = gasCap/256:2 length:2 from:20 message+
///     message = head:1 [nonce:number count-1:1] [to:20] amount [options] [lines] signature [permit]
///     options = flags:1 [token:20] [validAfter:number] [validBefore:number]
///     lines   = count:2 shift:1 (to:20 amount)*
///     permit  = value:number deadline:number r:32 yParityAndS:32
///     number  = shift:1 value
///
/// A value or an amount is the next 32 bytes shifted right by `shift` bits, and takes up `32 - shift / 8` bytes. The
/// nonce and the times of a message are XORed onto the previous ones, which at the start of a frame are the batch's.
library Packed {
    /// @dev In `relayFrameAtomically`'s calldata, the frame follows the selector and the seven words of defaults.
    uint256 internal constant FRAME_START = 4 + 7 * 32;

    // A message's head is the shift of its amount, and three flags.
    uint256 internal constant AMOUNT_SHIFT = 0xf8;
    /// @dev The recipient is left out, being the previous one.
    uint256 internal constant SAME_RECIPIENT = 0x01;
    /// @dev As SAME_RECIPIENT, and the payment shares one token transfer with the previous one.
    uint256 internal constant JOINS = 0x02;
    uint256 internal constant HAS_OPTIONS = 0x04;

    // The flags of a message's options.
    uint256 internal constant TOKEN = 0x01;
    uint256 internal constant VALID_AFTER = 0x02;
    uint256 internal constant VALID_BEFORE = 0x04;
    /// @dev The message is a payout: its lines come first in the signed order, and `to` and `amount` last.
    uint256 internal constant PAYOUT = 0x08;
    /// @dev The signature starts with its length in two bytes. Otherwise it has 64 bytes.
    uint256 internal constant SIZED_SIGNATURE = 0x10;
    uint256 internal constant PERMIT = 0x20;

    function frame(uint256 pos) internal pure returns (uint256 gasCap, uint256 start, uint256 next) {
        unchecked {
            uint256 prefix = word(pos);
            start = pos + 4;
            return (prefix >> 240 << 8, start, start + (prefix >> 224 & 0xffff));
        }
    }

    /// @dev Reads the first of `count` consecutive nonces into `draft`.
    function nonceRun(uint256 pos, Draft memory draft) internal pure returns (uint256 count, uint256 next) {
        uint256 difference;
        (difference, pos) = number(pos);
        draft.nonce ^= difference;
        (count, next) = octet(pos);
        unchecked {
            ++count;
        }
    }

    /// @dev Reads a recipient and an amount into `draft`.
    function payment(uint256 pos, uint256 head, Draft memory draft) internal pure returns (uint256 next) {
        if (head & (SAME_RECIPIENT | JOINS) == 0) (draft.to, pos) = account(pos);
        (draft.amount, next) = shifted(pos, head & AMOUNT_SHIFT);
    }

    /// @dev Reads the flags, and into `draft` the fields that they announce.
    function options(uint256 pos, uint256 head, Draft memory draft) internal pure returns (uint256 flags, uint256) {
        (flags, pos) = octet(pos);
        uint256 difference;
        if (flags & TOKEN != 0) {
            // The previous payment is still to be made, in its own token.
            if (head & JOINS != 0) revert ITransferRelay.MalformedBatch();
            (draft.token, pos) = account(pos);
        }
        if (flags & VALID_AFTER != 0) {
            (difference, pos) = number(pos);
            draft.validAfter ^= difference;
        }
        if (flags & VALID_BEFORE != 0) {
            (difference, pos) = number(pos);
            draft.validBefore ^= difference;
        }
        return (flags, pos);
    }

    /// @dev A payout's lines lie from `first` to `end`, `stride` bytes apart.
    function lines(uint256 pos) internal pure returns (uint256 first, uint256 end, uint256 stride, uint256 shift) {
        unchecked {
            uint256 prefix = word(pos);
            shift = prefix >> 232 & 0xff;
            stride = 52 - (shift >> 3);
            first = pos + 3;
            end = first + (prefix >> 240) * stride;
        }
    }

    function line(uint256 pos, uint256 shift) internal pure returns (address to, uint256 amount) {
        (to, pos) = account(pos);
        amount = word(pos) >> shift;
    }

    function signature(uint256 pos, uint256 flags) internal pure returns (bytes calldata, uint256 next) {
        uint256 length = 64;
        if (flags & SIZED_SIGNATURE != 0) (length, pos) = shifted(pos, 240);
        return slice(pos, length);
    }

    function number(uint256 pos) internal pure returns (uint256 value, uint256 next) {
        (uint256 shift, uint256 start) = octet(pos);
        return shifted(start, shift);
    }

    function octet(uint256 pos) internal pure returns (uint256 value, uint256 next) {
        return shifted(pos, 248);
    }

    function account(uint256 pos) internal pure returns (address value, uint256 next) {
        assembly ("memory-safe") {
            value := shr(96, calldataload(pos))
            next := add(pos, 20)
        }
    }

    function shifted(uint256 pos, uint256 shift) internal pure returns (uint256 value, uint256 next) {
        assembly ("memory-safe") {
            value := shr(shift, calldataload(pos))
            next := add(pos, sub(32, shr(3, shift)))
        }
    }

    function slice(uint256 pos, uint256 length) internal pure returns (bytes calldata value, uint256 next) {
        assembly ("memory-safe") {
            value.offset := pos
            value.length := length
            next := add(pos, length)
        }
    }

    function word(uint256 pos) internal pure returns (uint256 value) {
        assembly ("memory-safe") {
            value := calldataload(pos)
        }
    }
}
