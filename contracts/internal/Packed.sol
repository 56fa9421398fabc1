// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";
import {AMOUNT, FROM, NONCE, TO, TOKEN, VALID_AFTER, VALID_BEFORE} from "./MemoryMap.sol";
import {MessageBuffer} from "./MessageBuffer.sol";

/// @title Reads the packed batch format
/// @dev Every function takes an offset into the calldata, and returns the offset after what it has read. Those named
/// `read…` put their field into the `MessageBuffer`.
///
///     batch   = to:number token:number validAfter:number validBefore:number nonce:number frame*
///     frame   = gasCap/256:2 length:2 from:20 (lone | message+)
///     lone    = head:1 nonce:number [to:20] amount [options] r:32 yParityAndS:32
///     message = head:1 [nonce:number count-1:1] [to:20] amount [options] [lines] signature [permit]
///     options = flags:1 [token:20] [validAfter:number] [validBefore:number]
///     lines   = count:2 shift:1 (to:20 amount)*
///     permit  = value:number deadline:number r:32 yParityAndS:32
///     number  = shift:1 value
///
/// A value or an amount is the next 32 bytes shifted right by `shift` bits, and takes up `32 - shift / 8` bytes. The
/// nonce and the times of a message are XORed onto the previous ones, which at the start of a frame are the batch's.
library Packed {
    /// @dev The bytes of a frame's gas cap and length.
    uint256 internal constant FRAME_PREFIX = 4;
    /// @dev In `relayFrameAtomically`'s calldata, the frame follows the selector and the seven words of defaults.
    /// Literals, since the compiler would check a sum for overflow each time.
    uint256 internal constant FRAME_START = 0xe4;
    uint256 internal constant FIRST_MESSAGE = 0xf8;

    // A message's head is the shift of its amount, and three flags.
    uint256 internal constant AMOUNT_SHIFT = 0xf8;
    /// @dev The recipient is left out, being the previous one.
    uint256 internal constant SAME_RECIPIENT = 0x01;
    /// @dev As SAME_RECIPIENT, and the payment shares one token transfer with the previous one.
    uint256 internal constant JOINS = 0x02;
    /// @dev In place of JOINS, on a frame's first message: the frame is one transfer with a compact signature.
    uint256 internal constant LONE = 0x02;
    uint256 internal constant HAS_OPTIONS = 0x04;

    // The flags of a message's options. A lone transfer can have only the first three.
    uint256 internal constant NEW_TOKEN = 0x01;
    uint256 internal constant NEW_VALID_AFTER = 0x02;
    uint256 internal constant NEW_VALID_BEFORE = 0x04;
    /// @dev The message is a payout: its lines come first in the signed order, and `to` and `amount` last.
    uint256 internal constant PAYOUT = 0x08;
    /// @dev The signature starts with its length in two bytes. Otherwise it has 64 bytes.
    uint256 internal constant SIZED_SIGNATURE = 0x10;
    uint256 internal constant PERMIT = 0x20;

    /// @dev Reads a frame's prefix. Its payer and messages are the `size` bytes after that.
    function frame(uint256 pos) internal pure returns (uint256 gasCap, uint256 size) {
        uint256 prefix = word(pos) >> 224;
        return (prefix >> 16 << 8, prefix & 0xffff);
    }

    /// @dev Reads a frame's payer, and returns the head of its first message.
    function readPayer() internal pure returns (uint256 head) {
        MessageBuffer.set(FROM, word(FRAME_START) >> 96);
        return word(FIRST_MESSAGE) >> 248;
    }

    /// @dev Reads a lone transfer, and returns where its signature lies.
    function readLone(uint256 head) internal pure returns (uint256 pos) {
        pos = readDifference(skip(FIRST_MESSAGE, 1), NONCE);
        pos = head & SAME_RECIPIENT == 0 ? readAccount(pos, TO) : pos;
        pos = readShifted(pos, head & AMOUNT_SHIFT, AMOUNT);
        if (head & HAS_OPTIONS != 0) {
            uint256 flags;
            (flags, pos) = readOptions(pos);
            if (flags >= PAYOUT) revert ITransferRelay.MalformedBatch();
        }
        if (skip(pos, 64) != msg.data.length) revert ITransferRelay.MalformedBatch();
    }

    /// @dev Reads the first of `count` consecutive nonces.
    function readNonces(uint256 pos) internal pure returns (uint256 count, uint256 next) {
        (count, next) = oneByte(readDifference(pos, NONCE));
        unchecked {
            ++count;
        }
    }

    /// @dev Reads the fields that the flags announce.
    function readOptions(uint256 pos) internal pure returns (uint256 flags, uint256 next) {
        (flags, next) = oneByte(pos);
        if (flags & NEW_TOKEN != 0) next = readAccount(next, TOKEN);
        if (flags & NEW_VALID_AFTER != 0) next = readDifference(next, VALID_AFTER);
        if (flags & NEW_VALID_BEFORE != 0) next = readDifference(next, VALID_BEFORE);
    }

    function readAccount(uint256 pos, uint256 field) internal pure returns (uint256 next) {
        MessageBuffer.set(field, word(pos) >> 96);
        return skip(pos, 20);
    }

    function readShifted(uint256 pos, uint256 shift, uint256 field) internal pure returns (uint256 next) {
        uint256 value;
        (value, next) = shifted(pos, shift);
        MessageBuffer.set(field, value);
    }

    function readDifference(uint256 pos, uint256 field) internal pure returns (uint256 next) {
        uint256 difference;
        (difference, next) = number(pos);
        MessageBuffer.set(field, MessageBuffer.get(field) ^ difference);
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

    function signature(uint256 pos, uint256 flags) internal pure returns (bytes calldata, uint256 next) {
        uint256 length = 64;
        if (flags & SIZED_SIGNATURE != 0) (length, pos) = shifted(pos, 240);
        return (slice(pos, length), skip(pos, length));
    }

    function number(uint256 pos) internal pure returns (uint256 value, uint256 next) {
        (uint256 shift, uint256 start) = oneByte(pos);
        return shifted(start, shift);
    }

    function oneByte(uint256 pos) internal pure returns (uint256 value, uint256 next) {
        return (word(pos) >> 248, skip(pos, 1));
    }

    function shifted(uint256 pos, uint256 shift) internal pure returns (uint256 value, uint256 next) {
        unchecked {
            return (word(pos) >> shift, pos + 32 - (shift >> 3));
        }
    }

    function skip(uint256 pos, uint256 length) internal pure returns (uint256 next) {
        unchecked {
            return pos + length;
        }
    }

    function slice(uint256 pos, uint256 length) internal pure returns (bytes calldata value) {
        assembly ("memory-safe") {
            value.offset := pos
            value.length := length
        }
    }

    function offset(bytes calldata value) internal pure returns (uint256 pos) {
        assembly ("memory-safe") {
            pos := value.offset
        }
    }

    function word(uint256 pos) internal pure returns (uint256 value) {
        assembly ("memory-safe") {
            value := calldataload(pos)
        }
    }
}
