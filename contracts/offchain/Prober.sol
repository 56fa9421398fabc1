// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Tokens} from "../internal/Tokens.sol";

/// @title Reads that may fail, in a single `eth_call`
/// @dev Never deployed, like `BulkReader`. It always answers, so a client can tell a contract's failure from a node's
/// without reading the wording of an error.
contract Prober {
    uint256 private constant MAX_ANSWER = 1024;

    /// @param answers What each read returned; empty if it failed.
    error Answers(bytes[] answers);

    /// @param gasPerRead The most gas that one read may use.
    constructor(address target, uint256 gasPerRead, bytes[] memory calls) {
        bytes[] memory answers = new bytes[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            bytes memory input = calls[i];
            bool ok;
            assembly ("memory-safe") {
                ok := staticcall(gasPerRead, target, add(input, 0x20), mload(input), 0, 0)
            }
            if (ok) answers[i] = Tokens.returnData(MAX_ANSWER);
        }
        revert Answers(answers);
    }
}
