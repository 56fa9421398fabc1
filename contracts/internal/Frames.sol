// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay, TransferMessage} from "../interfaces/ITransferRelay.sol";
import {Packed} from "./Packed.sol";
import {Tail} from "./Tail.sol";

/// @title Runs the frames of a batch, each in a call of its own that can fail alone
library Frames {
    using Packed for uint256;

    /// @dev More than is spent between `run`'s check of the gas and the start of the frame.
    uint256 private constant CALL_GAS = 256;
    /// @dev What a simulation keeps back from a frame, in order to report on it.
    uint256 private constant REPORT_GAS = 60_000;

    /// @dev Reads a batch's defaults. Its frames lie in the calldata from `pos` to `end`.
    function open(bytes calldata batch)
        internal
        pure
        returns (TransferMessage memory defaults, uint256 pos, uint256 end)
    {
        assembly ("memory-safe") {
            pos := batch.offset
            end := add(pos, batch.length)
        }
        uint256 value;
        (value, pos) = pos.number();
        defaults.to = address(uint160(value));
        (value, pos) = pos.number();
        defaults.token = address(uint160(value));
        (defaults.validAfter, pos) = pos.number();
        (defaults.validBefore, pos) = pos.number();
        (defaults.nonce, pos) = pos.number();
    }

    /// @dev Gives the frame exactly `gasCap`, or reverts: otherwise a low gas limit would make valid messages fail.
    /// The check must come first, since a revert gives state gas back (EIP-8037) and so hides starvation.
    /// The relay delegates to itself so that the frame sees the real submitter, and needs no privilege.
    function run(TransferMessage memory defaults, uint256 start, uint256 end, uint256 gasCap)
        internal
        returns (bool ok)
    {
        bytes4 selector = ITransferRelay.relayFrameAtomically.selector;
        uint256 input;
        uint256 size;
        assembly ("memory-safe") {
            input := mload(0x40)
            size := sub(end, start)
            mstore(input, selector)
            mcopy(add(input, 4), defaults, 0xe0)
            calldatacopy(add(input, 0xe4), start, size)
        }
        unchecked {
            // A call passes on at most 63/64 of the gas that is left.
            if (gasleft() < gasCap + gasCap / 63 + CALL_GAS) revert ITransferRelay.BatchOutOfGas();
        }
        assembly ("memory-safe") {
            ok := delegatecall(gasCap, address(), input, add(size, 0xe4), 0, 0)
        }
    }

    /// @dev Runs frames until the gas is gone, and reverts with what each used and why it failed.
    function simulate(bytes calldata batch) internal {
        (TransferMessage memory defaults, uint256 pos, uint256 end) = open(batch);
        uint256 report = Tail.open();
        for (bool first = true; pos < end && gasleft() > 2 * REPORT_GAS; first = false) {
            (uint256 gasCap, uint256 start, uint256 next) = pos.frame();
            uint256 gasBefore = gasleft();
            uint256 affordable = (gasBefore - REPORT_GAS) * 63 / 64;
            bool ok = run(defaults, start, next, gasCap < affordable ? gasCap : affordable);
            // Failing with less than its cap says nothing of a frame, unless no batch could offer it more.
            if (!ok && gasCap > affordable && !first) break;

            // A frame can end with more gas than it began with, if it frees a slot that an earlier one made.
            uint256 gasAfter = gasleft();
            uint256 used = gasBefore > gasAfter ? gasBefore - gasAfter : 0;
            Tail.push(bytes32((ok ? 0 : 2 ** 255) | used << 128 | _returnDataSize()));
            Tail.pushReturnData();
            pos = next;
        }
        Tail.revertSimulated(report);
    }

    function _returnDataSize() private pure returns (uint256 size) {
        assembly ("memory-safe") {
            size := returndatasize()
        }
    }
}
