// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay, TransferMessage} from "../../../contracts/interfaces/ITransferRelay.sol";
import {Dice} from "./Dice.sol";
import {Message} from "./Message.sol";

/// @dev What a packed message inherits, and the dice that choose among the ways to write it.
struct Packer {
    TransferMessage defaults;
    Dice dice;
    bool lone; // whether a frame of one simple transfer takes its short form
}

using Packing for Packer global;

/// @dev Writes the packed format from docs/contracts.md. With no seed it takes every short cut. With one it writes
/// any legal form: padded numbers, dirty unread bits, needless options, broken runs, merged payments or not.
library Packing {
    enum Place {
        Lone,
        First,
        Later
    }

    function header(Packer memory p) internal pure returns (bytes memory out) {
        TransferMessage memory d = p.defaults;
        uint256[5] memory numbers = [uint160(d.to), uint160(d.token), d.validAfter, d.validBefore, d.nonce];
        for (uint256 i; i < numbers.length; ++i) {
            out = bytes.concat(out, number(p, numbers[i]));
        }
    }

    function batchCall(Packer memory p, bytes memory frames) internal pure returns (bytes memory) {
        return abi.encodeCall(ITransferRelay.executeBatch, bytes.concat(header(p), frames));
    }

    function frameCall(Packer memory p, bytes memory frameBody) internal pure returns (bytes memory) {
        return bytes.concat(abi.encodeCall(ITransferRelay.relayFrameAtomically, p.defaults), frameBody);
    }

    function frame(bytes memory frameBody, uint256 gasCap) internal pure returns (bytes memory) {
        return abi.encodePacked(uint16(gasCap / 256), uint16(frameBody.length), frameBody);
    }

    function body(Packer memory p, Message[] memory messages) internal pure returns (bytes memory out) {
        TransferMessage memory previous = abi.decode(abi.encode(p.defaults), (TransferMessage));
        out = abi.encodePacked(messages[0].from);
        Message memory first = messages[0];
        if (
            p.lone && messages.length == 1 && !first.isPayout && first.signature.length == 64
                && first.permit.length == 0
        ) {
            return bytes.concat(out, _message(p, first, previous, number(p, first.nonce ^ previous.nonce), Place.Lone));
        }
        uint256 unclaimed;
        for (uint256 i; i < messages.length; ++i) {
            bytes memory run;
            if (unclaimed == 0) {
                unclaimed = _runLength(p, messages, i);
                run = abi.encodePacked(number(p, messages[i].nonce ^ previous.nonce), uint8(unclaimed - 1));
            }
            out = bytes.concat(out, _message(p, messages[i], previous, run, i == 0 ? Place.First : Place.Later));
            --unclaimed;
        }
    }

    function number(Packer memory p, uint256 value) internal pure returns (bytes memory) {
        uint256 shift = _shift(p, value);
        return abi.encodePacked(uint8(shift), _value(p, value, shift));
    }

    function _runLength(Packer memory p, Message[] memory messages, uint256 first) private pure returns (uint256 n) {
        for (n = 1; first + n < messages.length; ++n) {
            uint256 nonce = messages[first + n].nonce;
            if (nonce % 256 == 0 || nonce - 1 != messages[first + n - 1].nonce || p.dice.oneIn(4)) break;
        }
    }

    function _message(Packer memory p, Message memory m, TransferMessage memory previous, bytes memory run, Place place)
        private
        pure
        returns (bytes memory out)
    {
        (uint256 flags, bytes memory rest) = _rest(p, m, previous, place);
        uint256 head = _shift(p, m.last().amount) & 0xf8;
        out = _value(p, m.last().amount, head);
        if (m.last().to != previous.to || p.dice.oneIn(4)) out = abi.encodePacked(m.last().to, out);
        else head |= place != Place.Later || flags & 0x01 != 0 ? 0x01 : [0x02, 0x01, 0x03][p.dice.roll(3)];
        if (place == Place.Lone) head |= 0x02;
        else if (flags != 0) flags |= p.dice.roll(4) << 6; // bits without a meaning
        if (flags != 0 || p.dice.oneIn(4)) {
            head |= 0x04;
            out = abi.encodePacked(out, uint8(flags));
        }
        (previous.to, previous.token) = (m.last().to, m.token);
        (previous.validAfter, previous.validBefore) = (m.validAfter, m.validBefore);
        unchecked {
            previous.nonce = m.nonce + 1;
        }
        return abi.encodePacked(uint8(head), run, out, rest);
    }

    /// @dev All that follows a message's flags.
    function _rest(Packer memory p, Message memory m, TransferMessage memory previous, Place place)
        private
        pure
        returns (uint256 flags, bytes memory out)
    {
        if (m.token != previous.token || p.dice.oneIn(8)) (flags, out) = (0x01, abi.encodePacked(m.token));
        if (m.validAfter != previous.validAfter || p.dice.oneIn(8)) {
            (flags, out) = (flags | 0x02, bytes.concat(out, number(p, m.validAfter ^ previous.validAfter)));
        }
        if (m.validBefore != previous.validBefore || p.dice.oneIn(8)) {
            (flags, out) = (flags | 0x04, bytes.concat(out, number(p, m.validBefore ^ previous.validBefore)));
        }
        if (m.isPayout) (flags, out) = (flags | 0x08, bytes.concat(out, _lines(p, m)));
        if (m.signature.length != 64 || place != Place.Lone && p.dice.oneIn(8)) {
            (flags, out) = (flags | 0x10, abi.encodePacked(out, uint16(m.signature.length)));
        }
        if (m.permit.length != 0) flags |= 0x20;
        out = bytes.concat(out, m.signature, m.permit);
    }

    function _lines(Packer memory p, Message memory m) private pure returns (bytes memory out) {
        uint256 count = m.payments.length - 1;
        uint256 widest;
        for (uint256 i; i < count; ++i) {
            widest |= m.payments[i].amount;
        }
        uint256 shift = _shift(p, widest);
        out = abi.encodePacked(uint16(count), uint8(shift));
        for (uint256 i; i < count; ++i) {
            out = abi.encodePacked(out, m.payments[i].to, _value(p, m.payments[i].amount, shift));
        }
    }

    function _shift(Packer memory p, uint256 value) private pure returns (uint256 shift) {
        for (uint256 step = 128; step != 0; step /= 2) {
            if (value >> (256 - shift - step) == 0) shift += step;
        }
        return shift - p.dice.roll(shift + 1);
    }

    function _value(Packer memory p, uint256 value, uint256 shift) private pure returns (bytes memory out) {
        out = abi.encode(value << shift | p.dice.roll(2 ** (shift % 8)) << (shift - shift % 8));
        assembly ("memory-safe") {
            mstore(out, sub(32, div(shift, 8)))
        }
    }
}
