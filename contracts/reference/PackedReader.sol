// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ITransferRelay, Payment, TransferMessage} from "../interfaces/ITransferRelay.sol";

/// @dev A position in the calldata, and what the next message inherits.
struct PackedReader {
    uint256 pos;
    uint256 end;
    TransferMessage inherited;
    uint256 unusedNonces; // spent with their run, but not yet matched by a message
}

struct PackedMessage {
    TransferMessage transfer; // for a payout, `to` and `amount` are its last payment
    Payment[] payments; // all of a payout's payments, or none for a transfer
    uint256 runLength; // how many nonces to spend, from this message's on; 0 if an earlier message's run covers it
    bool joinsPrevious;
    bool namesToken;
    bytes signature;
    bool hasPermit;
    Permit permit;
}

struct Permit {
    uint256 value;
    uint256 deadline;
    uint8 v;
    bytes32 r;
    bytes32 s;
}

using PackedFormat for PackedReader global;

/// @dev Takes apart the second word of an EIP-2098 signature.
function splitCompact(bytes32 yParityAndS) pure returns (uint8 v, bytes32 s) {
    return (27 + uint8(uint256(yParityAndS) >> 255), yParityAndS << 1 >> 1);
}

/// @title The specification of the packed batch format
/// @dev Sizes are in bytes:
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
/// Nothing here is trusted: whatever message comes out must still carry its payer's signature.
library PackedFormat {
    // A message's head.
    uint256 private constant AMOUNT_SHIFT = 0xf8;
    uint256 private constant SAME_RECIPIENT = 0x01;
    uint256 private constant JOINS = 0x02; // the same recipient, and one token transfer with the previous payment
    uint256 private constant LONE = 0x02; // in place of JOINS, on a frame's first message
    uint256 private constant HAS_OPTIONS = 0x04;

    // The flags of its options.
    uint256 private constant NEW_TOKEN = 0x01;
    uint256 private constant NEW_VALID_AFTER = 0x02;
    uint256 private constant NEW_VALID_BEFORE = 0x04;
    uint256 private constant PAYOUT = 0x08;
    uint256 private constant SIZED_SIGNATURE = 0x10;
    uint256 private constant PERMIT = 0x20;

    // A batch

    /// @dev Reads the defaults of `batch`, which must be the call's only argument.
    function openBatch(PackedReader memory r, bytes calldata batch) internal pure {
        r.pos = 4 + abi.decode(msg.data[4:], (uint256)) + 32; // the selector, the argument's offset, its length
        r.end = r.pos + batch.length;
        r.inherited.to = address(uint160(_number(r)));
        r.inherited.token = address(uint160(_number(r)));
        r.inherited.validAfter = _number(r);
        r.inherited.validBefore = _number(r);
        r.inherited.nonce = _number(r);
        _require(r.pos <= r.end);
    }

    function hasMore(PackedReader memory r) internal pure returns (bool) {
        return r.pos < r.end;
    }

    /// @dev Returns the next frame's gas cap, and the call that executes it: the defaults, and then the frame.
    function readFrame(PackedReader memory r) internal pure returns (uint256 gasCap, bytes memory frameCall) {
        gasCap = _uint(r, 2) * 256;
        uint256 length = _uint(r, 2);
        _require(r.pos + length <= r.end);
        frameCall = bytes.concat(abi.encodeCall(ITransferRelay.relayFrameAtomically, r.inherited), _bytes(r, length));
    }

    // A frame

    /// @dev Starts on the frame that follows `defaults` in the calldata.
    function openFrame(PackedReader memory r, TransferMessage calldata defaults) internal pure returns (address payer) {
        (r.pos, r.end) = (4 + 7 * 32, msg.data.length);
        payer = _address(r);
        r.inherited = TransferMessage(
            payer, defaults.to, defaults.token, 0, defaults.validAfter, defaults.validBefore, defaults.nonce
        );
    }

    /// @dev A message has at least five bytes: a head, an amount, flags and the length of an empty signature.
    function maxMessages(PackedReader memory r) internal pure returns (uint256) {
        return r.end / 5;
    }

    function isLone(PackedReader memory r) internal pure returns (bool) {
        return uint8(bytes1(_rest(r))) & LONE != 0;
    }

    function nextJoins(PackedReader memory r) internal pure returns (bool) {
        return uint8(bytes1(_rest(r))) & JOINS != 0;
    }

    /// @dev Reads a whole frame of one transfer with a compact signature.
    function readLone(PackedReader memory r) internal pure returns (PackedMessage memory m) {
        uint256 head = _uint(r, 1);
        r.inherited.nonce ^= _number(r);
        if (head & SAME_RECIPIENT == 0) r.inherited.to = _address(r);
        uint256 flags = _readAmountAndOptions(r, head);
        _require(flags & ~(NEW_TOKEN | NEW_VALID_AFTER | NEW_VALID_BEFORE) == 0);
        (m.transfer, m.signature) = (r.inherited, _bytes(r, 64));
        closeFrame(r);
    }

    function readMessage(PackedReader memory r) internal pure returns (PackedMessage memory m) {
        TransferMessage memory t = r.inherited;
        uint256 head = _uint(r, 1);
        if (r.unusedNonces == 0) {
            t.nonce ^= _number(r);
            r.unusedNonces = m.runLength = _uint(r, 1) + 1;
        }
        if (head & (SAME_RECIPIENT | JOINS) == 0) t.to = _address(r);
        uint256 flags = _readAmountAndOptions(r, head);

        m.transfer = TransferMessage(t.from, t.to, t.token, t.amount, t.validAfter, t.validBefore, t.nonce);
        m.joinsPrevious = head & JOINS != 0;
        m.namesToken = flags & NEW_TOKEN != 0;
        if (flags & PAYOUT != 0) m.payments = _payments(r, Payment(t.to, t.amount));
        m.signature = _bytes(r, flags & SIZED_SIGNATURE != 0 ? _uint(r, 2) : 64);
        if (flags & PERMIT != 0) (m.hasPermit, m.permit) = (true, _permit(r));

        --r.unusedNonces;
        t.nonce = t.nonce == type(uint256).max ? 0 : t.nonce + 1;
    }

    /// @dev The frame must end with a message, and every nonce that it spent must have had one.
    function closeFrame(PackedReader memory r) internal pure {
        _require(r.pos == r.end && r.unusedNonces == 0);
    }

    function _readAmountAndOptions(PackedReader memory r, uint256 head) private pure returns (uint256 flags) {
        r.inherited.amount = _value(r, head & AMOUNT_SHIFT);
        if (head & HAS_OPTIONS != 0) flags = _uint(r, 1);
        if (flags & NEW_TOKEN != 0) r.inherited.token = _address(r);
        if (flags & NEW_VALID_AFTER != 0) r.inherited.validAfter ^= _number(r);
        if (flags & NEW_VALID_BEFORE != 0) r.inherited.validBefore ^= _number(r);
    }

    function _payments(PackedReader memory r, Payment memory last) private pure returns (Payment[] memory payments) {
        uint256 lines = _uint(r, 2);
        uint256 shift = _uint(r, 1);
        payments = new Payment[](lines + 1);
        for (uint256 i; i < lines; ++i) {
            payments[i].to = _address(r);
            payments[i].amount = _value(r, shift);
        }
        payments[lines] = last;
    }

    function _permit(PackedReader memory r) private pure returns (Permit memory permit) {
        permit.value = _number(r);
        permit.deadline = _number(r);
        permit.r = bytes32(_uint(r, 32));
        (permit.v, permit.s) = splitCompact(bytes32(_uint(r, 32)));
    }

    // Fields. Past the end of the calldata they read as zeros, and `closeFrame` then reverts.

    function _number(PackedReader memory r) private pure returns (uint256) {
        return _value(r, _uint(r, 1));
    }

    /// @dev A big-endian integer of `256 - shift` bits, at the start of as many bytes as that needs.
    function _value(PackedReader memory r, uint256 shift) private pure returns (uint256) {
        return _uint(r, 32 - shift / 8) >> shift % 8;
    }

    function _address(PackedReader memory r) private pure returns (address) {
        return address(uint160(_uint(r, 20)));
    }

    function _uint(PackedReader memory r, uint256 size) private pure returns (uint256 value) {
        value = uint256(bytes32(_rest(r))) >> 8 * (32 - size);
        r.pos += size;
    }

    function _bytes(PackedReader memory r, uint256 size) private pure returns (bytes memory) {
        bytes calldata rest = _rest(r);
        r.pos += size;
        if (size <= rest.length) return rest[:size];
        return bytes.concat(rest, new bytes(size - rest.length));
    }

    function _rest(PackedReader memory r) private pure returns (bytes calldata) {
        return r.pos < r.end ? msg.data[r.pos:r.end] : msg.data[:0];
    }

    function _require(bool wellFormed) private pure {
        if (!wellFormed) revert ITransferRelay.MalformedBatch();
    }
}
