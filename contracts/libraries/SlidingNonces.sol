// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Unordered nonces in a window of 128 that lives in one storage slot for ever
/// @notice After Diem's SlidingNonce, except that 0 is single-use like any other number and that an untouched slot is
/// an empty window. Recording a number past the window moves it, which closes every number that falls behind.
/// @dev The caller's duties: keep separate windows for each signer, put the number under the signature, record it
/// before any external call, and let nobody but the signer move a window. Signers must keep their pending numbers
/// within 128 of each other, since whoever holds number `n` can close all up to `n - 128`.
library SlidingNonces {
    struct Window {
        /// @dev The lowest number that can still be recorded.
        uint64 min;
        /// @dev Bit `i` is set once `min + i` is recorded.
        uint128 mask;
    }

    /// @notice The outcomes of recording, with Diem's values 0 to 3.
    enum Code {
        Recorded,
        TooOld,
        TooNew,
        AlreadyRecorded
    }

    uint256 internal constant SIZE = 128;
    /// @notice Numbers this far from `min` are refused, so that one mistake cannot use up a window's whole range.
    uint256 internal constant JUMP_LIMIT = 10_000;

    error NotRecorded(Code code);

    /// @notice Whether `seq` was recorded or left behind.
    function isClosed(Window storage window, uint64 seq) internal view returns (bool) {
        return seq < window.min || window.mask >> (seq - window.min) & 1 != 0;
    }

    /// @notice Records `seq`, or reverts with the code.
    function record(Window storage window, uint64 seq) internal {
        Code code = tryRecord(window, seq);
        if (code != Code.Recorded) revert NotRecorded(code);
    }

    /// @notice Records `seq`, or changes nothing and returns why not.
    function tryRecord(Window storage window, uint64 seq) internal returns (Code) {
        return tryRecordRun(window, seq, 0);
    }

    /// @notice Records `first` and the `more` numbers after it in a single write, or changes nothing and returns why not.
    function tryRecordRun(Window storage window, uint64 first, uint8 more) internal returns (Code) {
        unchecked {
            (uint256 min, uint256 mask) = (window.min, window.mask);
            uint256 last = uint256(first) + more;
            if (first < min) return Code.TooOld;
            if (first - min >= JUMP_LIMIT) return Code.TooNew;
            if (last > type(uint64).max) return Code.TooNew;
            // The run's flags, with the last of them in the top bit.
            uint256 run = type(uint256).max << (255 - more);
            if (mask >> (first - min) & run >> (255 - more) != 0) return Code.AlreadyRecorded;

            if (last - min >= SIZE) {
                uint256 moved = last - min - (SIZE - 1);
                min += moved;
                mask >>= moved;
            }
            // Both fit: `min <= last`, and `last - min < SIZE`.
            _store(window, min, mask | run >> (255 - (last - min)));
            return Code.Recorded;
        }
    }

    /// @notice Closes every number below `min`, or changes nothing and returns why not: `TooOld` for a move that is
    /// not forward, and `TooNew` for one that reaches the jump limit.
    function tryMove(Window storage window, uint64 min) internal returns (Code) {
        if (min <= window.min) return Code.TooOld;
        uint256 moved = min - window.min;
        if (moved >= JUMP_LIMIT) return Code.TooNew;
        _store(window, min, window.mask >> moved);
        return Code.Recorded;
    }

    /// @dev One write. Solidity would read and write the slot once for each field.
    function _store(Window storage window, uint256 min, uint256 mask) private {
        assembly ("memory-safe") {
            sstore(window.slot, or(min, shl(64, mask)))
        }
    }
}
