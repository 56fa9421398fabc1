// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {StateBitmap} from "../../../contracts/libraries/StateBitmap.sol";
import {Dice} from "../support/Dice.sol";
import {vm} from "../support/Vm.sol";

contract StateBitmapTest {
    using StateBitmap for mapping(uint256 => uint256);

    mapping(uint256 word => uint256) private _words;
    mapping(uint256 operation => uint8) private _states;

    function set(StateBitmap.Width width, uint256 operation, uint8 next) external returns (uint8) {
        return _words.set(width, operation, next);
    }

    function transition(StateBitmap.Width width, uint256 operation, uint8 expected, uint8 next) external {
        _words.transition(width, operation, expected, next);
    }

    function testFuzz_agreesWithAMapping(uint256 seed, uint256 base) external {
        Dice memory dice = Dice(seed);
        StateBitmap.Width width = StateBitmap.Width(dice.roll(3));
        for (uint256 i; i < 40; ++i) {
            uint256 operation = base ^ dice.roll(4) << [0, 0, 4, 6, 254][dice.roll(5)];
            uint8 next = uint8(dice.roll(2 ** _bits(width)));
            vm.assertEq(_words.get(width, operation), _states[operation], "state");
            vm.assertEq(_words.set(width, operation, next), _states[operation], "previous state");
            _states[operation] = next;
        }
    }

    function test_slotHolds128Or64Or32Operations() external {
        for (uint256 i; i < 3; ++i) {
            StateBitmap.Width width = StateBitmap.Width(i);
            _words[0] = 0;
            for (uint256 operation; operation < 256 / _bits(width); ++operation) {
                _words.set(width, operation, uint8(2 ** _bits(width) - 1));
            }
            vm.assertEq(_words[0], type(uint256).max, "first slot");
            vm.assertEq(_words[1], 0, "second slot");
        }
    }

    function test_stateThatWouldSpillIsRefused() external {
        vm.expectRevert(StateBitmap.StateTooLarge.selector);
        this.set(StateBitmap.Width.TwoBits, 0, 4);
        vm.expectRevert(StateBitmap.StateTooLarge.selector);
        this.set(StateBitmap.Width.FourBits, 0, 16);
    }

    function test_transitionNeedsTheExpectedState() external {
        this.transition(StateBitmap.Width.TwoBits, 7, 0, 2);
        vm.expectRevert(abi.encodeWithSelector(StateBitmap.UnexpectedState.selector, 2));
        this.transition(StateBitmap.Width.TwoBits, 7, 0, 1);
        vm.assertEq(_words.get(StateBitmap.Width.TwoBits, 7), 2, "state");
    }

    function _bits(StateBitmap.Width width) private pure returns (uint256) {
        return [2, 4, 8][uint256(width)];
    }
}
