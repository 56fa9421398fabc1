// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Ledger} from "../contracts/AwkwardTokens.sol";
import {Dice} from "./support/Dice.sol";
import {Message, TRANSFER_TYPE, asTransfer, list} from "./support/Message.sol";
import {Packer, Packing} from "./support/Packer.sol";
import {RandomCalls} from "./support/RandomCalls.sol";
import {OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev The packed decoder against the plain ABI path.
abstract contract Decoder is RandomCalls {
    function setUp() public override {
        super.setUp();
        for (uint256 i; i < 2; ++i) {
            _useToken(_tokens[i] = _fixture("PlainToken"));
            Ledger(token).mint(alice, 2 ** 254);
            Ledger(token).mint(bob, 2 ** 254);
        }
    }

    function testFuzz_everyLegalFormDoesWhatThePlainPathDoes(uint256 seed, bool direct) external {
        (Message[] memory messages, bytes memory data) = _offer(Dice(seed), direct);
        vm.assertEq(_compareWithPlainPath(messages, data), messages.length, "executed");
    }

    function testFuzz_damagedCalldataExecutesOnlyWhatWasSigned(uint256 seed, bool direct) external {
        Dice memory dice = Dice(seed);
        (Message[] memory messages, bytes memory data) = _offer(dice, direct);
        for (uint256 i; i < 8; ++i) {
            uint256 snapshot = vm.snapshotState();
            _compareWithPlainPath(messages, _damage(dice, data));
            vm.revertToState(snapshot);
        }
    }

    /// @dev Covers the upper bits of every address, and the lengths and offsets of the ABI.
    function test_dirtyTopBitOfAnyWordMakesNoOtherMessage() external eachPath {
        Message[] memory messages = list(_transfer(alice, 0, 5), _payout(alice, 1, 5, 6));
        for (uint256 i; i < 2; ++i) {
            bytes memory data = _callFor(messages[i]);
            for (uint256 pos = 4; pos < data.length; pos += 32) {
                uint256 snapshot = vm.snapshotState();
                data[pos] ^= 0x80;
                _compareWithPlainPath(messages, data);
                data[pos] ^= 0x80;
                vm.revertToState(snapshot);
            }
        }
    }

    function test_plainPathRefusesADirtyAddressEvenIfItIsSigned() external {
        for (uint256 word; word < 3; ++word) {
            Message memory m = _transfer(alice, 0, 5);
            bytes memory fields = abi.encode(asTransfer(m));
            fields[32 * word] = 0x80;
            m.signature = _signature(alice, _digest(keccak256(bytes.concat(TRANSFER_TYPE, fields))));
            bytes memory data = m.plainCall();
            data[4 + 32 * word] = 0x80;
            Outcome memory outcome = _call(data, GAS_CAP);
            vm.assertTrue(!outcome.ok && outcome.answer.length == 0, "refused by the ABI decoder");
        }
    }

    /// @dev The call logs only signed messages, and leaves the state that they leave when sent one by one.
    function _compareWithPlainPath(Message[] memory messages, bytes memory data) private returns (uint256) {
        uint256 snapshot = vm.snapshotState();
        bytes32[] memory executed = _call(data, 4 * GAS_CAP).executed;
        bytes32 state = _state(messages);
        vm.revertToState(snapshot);

        for (uint256 i; i < executed.length; ++i) {
            uint256 signed;
            while (_id(messages[signed]) != executed[i]) vm.assertTrue(++signed < messages.length, "id was signed");
            vm.assertTrue(_call(messages[signed].plainCall(), GAS_CAP).ok, "plain path accepts");
        }
        vm.assertEq(_state(messages), state, "state");
        return executed.length;
    }

    /// @dev Valid messages, and a batch of two frames or a direct call of one that executes them.
    function _offer(Dice memory dice, bool direct) private view returns (Message[] memory all, bytes memory data) {
        Message[] memory first = _messages(dice, alice);
        Packer memory p = _anyPacker(dice, first[0]);
        if (direct) return (first, p.frameCall(p.body(first)));
        Message[] memory second = _messages(dice, bob);
        all = new Message[](first.length + second.length);
        for (uint256 i; i < all.length; ++i) {
            all[i] = i < first.length ? first[i] : second[i - first.length];
        }
        data = p.batchCall(bytes.concat(Packing.frame(p.body(first), GAS_CAP), Packing.frame(p.body(second), GAS_CAP)));
    }
}

contract NaiveDecoder is Decoder, OnNaive {}

contract BitmapDecoder is Decoder, OnBitmap {}

contract SlidingDecoder is Decoder, OnSliding {}

contract SharedDecoder is Decoder, OnShared {}
