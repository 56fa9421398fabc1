// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {SlidingNonces} from "../../../contracts/libraries/SlidingNonces.sol";
import {Dice} from "../support/Dice.sol";
import {vm} from "../support/Vm.sol";

contract SlidingNoncesTest {
    using SlidingNonces for SlidingNonces.Window;

    // Foundry gives the members of a JSON object in alphabetical order.
    struct Step {
        uint256 code;
        uint256 min;
        uint256 seq;
    }

    struct Case {
        string name;
        Step[] steps;
    }

    uint64 private constant MAX = type(uint64).max;

    SlidingNonces.Window private _window;
    SlidingNonces.Window private _twin;
    mapping(uint256 seq => bool) private _recorded;

    function record(uint64 seq) external {
        _twin.record(seq);
    }

    function test_bothFormsPassTheCases() external {
        string memory json = vm.readFile("test/foundry/testdata/sliding-window.json");
        Case[] memory cases = abi.decode(vm.parseJson(json, ".cases"), (Case[]));
        vm.assertEq(cases.length, 7, "cases");
        for (uint256 i; i < cases.length; ++i) {
            delete _window;
            delete _twin;
            for (uint256 j; j < cases[i].steps.length; ++j) {
                Step memory step = cases[i].steps[j];
                vm.assertEq(uint256(_window.tryRecord(uint64(step.seq))), step.code, cases[i].name);
                vm.assertEq(_window.min, step.min, cases[i].name);

                if (step.code != 0) {
                    vm.expectRevert(abi.encodeWithSelector(SlidingNonces.NotRecorded.selector, step.code));
                }
                this.record(uint64(step.seq));
                vm.assertEq(abi.encode(_twin), abi.encode(_window), cases[i].name);
            }
        }
    }

    function testFuzz_agreesWithASetAndAFloor(uint256 seed) external {
        Dice memory dice = Dice(seed);
        uint256 floor;
        for (uint256 i; i < 40; ++i) {
            uint64 seq = _near(dice, floor);
            uint256 code = seq < floor ? 1 : seq >= floor + 10_000 ? 2 : _recorded[seq] ? 3 : 0;
            vm.assertEq(_window.isClosed(seq), code == 1 || code == 3, "closed");
            if (dice.oneIn(8)) {
                code = seq <= floor ? 1 : code % 3;
                vm.assertEq(uint256(_window.tryMove(seq)), code, "code of a move");
                if (code == 0) floor = seq;
            } else {
                vm.assertEq(uint256(_window.tryRecord(seq)), code, "code");
                if (code == 0) (_recorded[seq], floor) = (true, seq > floor + 127 ? seq - 127 : floor);
            }
            vm.assertEq(_window.min, floor, "start of the window");
        }
    }

    function testFuzz_runIsItsNumbersOneAtATimeOrNothing(uint256 seed) external {
        Dice memory dice = Dice(seed);
        for (uint256 round; round < 8; ++round) {
            uint64 min = uint64(dice.oneIn(2) ? MAX - 127 - dice.roll(300) : dice.anyWidth(63));
            SlidingNonces.Window memory start = SlidingNonces.Window(min, uint128(dice.anyWidth(8) << dice.roll(128)));
            (_window, _twin) = (start, start);
            (uint64 first, uint8 more) = (_near(dice, min), uint8(dice.anyWidth(8)));

            bool all = true;
            for (uint256 seq = first; seq <= uint256(first) + more && all; ++seq) {
                all = seq <= MAX && _twin.tryRecord(uint64(seq)) == SlidingNonces.Code.Recorded;
            }
            vm.assertEq(_window.tryRecordRun(first, more) == SlidingNonces.Code.Recorded, all, "recorded");
            vm.assertEq(abi.encode(_window), all ? abi.encode(_twin) : abi.encode(start), "window");
        }
    }

    function test_neverWrapsAtTheLastNumber() external {
        _window.min = MAX - 200;
        vm.assertEq(uint256(_window.tryRecordRun(MAX, 1)), 2, "a run past the end");
        vm.assertEq(uint256(_window.tryRecord(MAX)), 0, "the last number");
        vm.assertEq(uint256(_window.tryMove(MAX)), 0, "a move to it");
        vm.assertEq(uint256(_window.tryRecord(MAX)), 3, "the last number again");
        vm.assertEq(uint256(_window.tryRecord(0)), 1, "the first number");
        vm.assertEq(uint256(_window.tryMove(0)), 1, "a move to it");
    }

    /// @dev A number around an edge of the window, or around its jump limit.
    function _near(Dice memory dice, uint256 min) private pure returns (uint64) {
        uint256 seq = min + [0, 0, 64, 124, 124, 252, 9998][dice.roll(7)] + dice.roll(8);
        seq = seq < 3 ? 0 : seq - 3;
        return seq > MAX ? MAX : uint64(seq);
    }
}
