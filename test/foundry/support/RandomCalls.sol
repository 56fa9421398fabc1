// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Payment} from "../../../contracts/interfaces/ITransferRelay.sol";
import {Dice} from "./Dice.sol";
import {Message} from "./Message.sol";
import {Packer} from "./Packer.sol";
import {RelayTest} from "./RelayTest.sol";

/// @dev Random valid messages, random ways to pack them, and random damage.
abstract contract RandomCalls is RelayTest {
    /// @dev The tokens that the messages use, which the test must set.
    address[2] internal _tokens;

    function _messages(Dice memory dice, address payer) internal view returns (Message[] memory messages) {
        messages = new Message[](1 + dice.roll(4));
        Message memory m = _transfer(payer, dice.anyWidth(_is("Shared") ? 32 : 192) << 64 | 250 + dice.roll(8), 0);
        for (uint256 i; i < messages.length; ++i) {
            m = m.copy();
            m.nonce += dice.oneIn(4) ? 2 : 1;
            if (dice.oneIn(4)) m.token = _tokens[dice.roll(2)];
            if (dice.oneIn(4)) m.validAfter = dice.anyWidth(30);
            if (dice.oneIn(4)) m.validBefore = NOW + 1 + dice.anyWidth(255);
            m.isPayout = dice.oneIn(3);
            m.payments = new Payment[](m.isPayout ? 1 + dice.roll(3) : 1);
            for (uint256 j; j < m.payments.length; ++j) {
                address to = dice.oneIn(3) ? address(uint160(dice.anyWidth(160))) : SHOP;
                m.payments[j] = Payment(to, dice.anyWidth(250));
            }
            m.signature = dice.oneIn(4) ? _longSignature(payer, _id(m)) : _signature(payer, _id(m));
            m.permit = dice.oneIn(8) ? abi.encodePacked(hex"f801f802", dice.seed, dice.seed) : bytes("");
            messages[i] = m;
        }
    }

    function _anyPacker(Dice memory dice, Message memory first) internal view returns (Packer memory p) {
        p = _packer();
        (p.dice, p.lone) = (dice, !dice.oneIn(3));
        if (dice.oneIn(2)) (p.defaults.to, p.defaults.nonce) = (first.last().to, dice.anyWidth(256));
        if (dice.oneIn(2)) (p.defaults.validAfter, p.defaults.validBefore) = (dice.anyWidth(256), dice.anyWidth(256));
        (p.defaults.from, p.defaults.amount) = (bob, dice.anyWidth(256)); // neither counts
    }

    /// @dev A copy with one fault after its first four bytes, so that a call keeps its selector.
    function _damage(Dice memory dice, bytes memory whole) internal pure returns (bytes memory data) {
        data = bytes.concat(whole);
        if (data.length <= 4) return data;
        uint256 kind = dice.roll(6);
        uint256 pos = 4 + dice.roll(data.length - 4);
        bytes1 noise = bytes1(uint8(dice.roll(256)));
        if (kind == 0) data[pos] ^= bytes1(uint8(2 ** dice.roll(8)));
        if (kind == 1) data[pos] = noise;
        if (kind == 2) return bytes.concat(data, noise, new bytes(dice.roll(100)));
        if (kind == 3) return _slice(data, 0, pos);
        if (kind == 4) return bytes.concat(_slice(data, 0, pos), noise, _slice(data, pos, data.length));
        if (kind == 5) return bytes.concat(_slice(data, 0, pos), _slice(data, pos + 1, data.length));
    }

    function _slice(bytes memory data, uint256 start, uint256 end) internal pure returns (bytes memory part) {
        part = new bytes(end - start);
        assembly ("memory-safe") {
            mcopy(add(part, 0x20), add(add(data, 0x20), start), mload(part))
        }
    }
}
