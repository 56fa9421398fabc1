// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev Many choices from one fuzzed seed. A seed of zero always rolls zero.
struct Dice {
    uint256 seed;
}

using {roll, oneIn, anyWidth} for Dice global;

function roll(Dice memory dice, uint256 sides) pure returns (uint256) {
    if (dice.seed != 0) dice.seed = uint256(keccak256(abi.encode(dice.seed)));
    return dice.seed % sides;
}

/// @dev Never true for a seed of zero.
function oneIn(Dice memory dice, uint256 sides) pure returns (bool) {
    return roll(dice, sides) == 1;
}

/// @dev A number of any length up to `bits`.
function anyWidth(Dice memory dice, uint256 bits) pure returns (uint256) {
    return roll(dice, type(uint256).max) >> (256 - roll(dice, bits + 1));
}
