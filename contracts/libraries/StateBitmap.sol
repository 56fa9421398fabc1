// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title A small state for each of many operations, packed into storage words
/// @notice For operations with more than two states, such as open, filled and cancelled. A state has 2, 4 or 8 bits,
/// so a slot holds 128, 64 or 32 operations. Every operation starts in state 0.
/// @dev The caller's duties: use one width for the whole life of a mapping, decide who may change which state, change
/// it before any external call, and never lead back to a state from which an operation could be repeated.
library StateBitmap {
    enum Width {
        TwoBits,
        FourBits,
        EightBits
    }

    error StateTooLarge();
    error UnexpectedState(uint8 actual);

    function get(mapping(uint256 word => uint256) storage words, Width width, uint256 operation)
        internal
        view
        returns (uint8)
    {
        (uint256 word, uint256 offset, uint8 largest) = _locate(width, operation);
        return uint8(words[word] >> offset & largest);
    }

    /// @notice Gives `operation` the state `next`, and returns the state that it had.
    function set(mapping(uint256 word => uint256) storage words, Width width, uint256 operation, uint8 next)
        internal
        returns (uint8 previous)
    {
        (uint256 word, uint256 offset, uint8 largest) = _locate(width, operation);
        if (next > largest) revert StateTooLarge();
        uint256 states = words[word];
        previous = uint8(states >> offset & largest);
        words[word] = states ^ uint256(previous ^ next) << offset;
    }

    /// @notice Moves `operation` from the state `expected` to `next`, or reverts if it is in another.
    function transition(
        mapping(uint256 word => uint256) storage words,
        Width width,
        uint256 operation,
        uint8 expected,
        uint8 next
    ) internal {
        uint8 previous = set(words, width, operation, next);
        if (previous != expected) revert UnexpectedState(previous);
    }

    function _locate(Width width, uint256 operation)
        private
        pure
        returns (uint256 word, uint256 offset, uint8 largest)
    {
        unchecked {
            uint256 log2Bits = uint256(width) + 1;
            word = operation >> (8 - log2Bits);
            offset = operation << log2Bits & 0xff;
            largest = uint8(~(type(uint256).max << 2 ** log2Bits));
        }
    }
}
