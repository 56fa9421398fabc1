// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Many one-word reads in a single `eth_call`
/// @dev Never deployed: a client sends its creation code, and the answers come back as revert data, which unlike
/// returned code has no size limit.
contract BulkReader {
    /// @dev Enough for any honest getter, and a bound on what a hostile one can waste.
    uint256 private constant GAS_PER_READ = 1_500_000;

    error Answers(uint256[] words);
    error ReadFailed(uint256 index);

    /// @param count How many reads there are.
    /// @param calls For each read, one byte that gives the length of its calldata, and then that calldata.
    constructor(address target, uint256 count, bytes memory calls) {
        uint256[] memory words = new uint256[](count);
        uint256 offset;
        for (uint256 i; i < count; ++i) {
            uint256 size = uint8(calls[offset++]);
            bool answered;
            assembly ("memory-safe") {
                let input := add(add(calls, 0x20), offset)
                let output := add(add(words, 0x20), mul(i, 0x20))
                answered := staticcall(GAS_PER_READ, target, input, size, output, 0x20)
                answered := and(answered, gt(returndatasize(), 0x1f))
            }
            if (!answered) revert ReadFailed(i);
            offset += size;
        }
        revert Answers(words);
    }
}
