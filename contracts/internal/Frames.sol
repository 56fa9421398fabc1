// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay, TransferMessage} from "../interfaces/ITransferRelay.sol";
import {Packed} from "./Packed.sol";
import {Tail} from "./Tail.sol";
import {Tokens} from "./Tokens.sol";

/// @title Runs the frames of a batch, each in a call of its own that can fail alone
library Frames {
    using Packed for uint256;

    /// @dev More than is spent between `wouldStarve` and the start of the frame.
    uint256 private constant CALL_GAS = 256;
    /// @dev What a simulation keeps back from a frame, in order to report on it.
    uint256 private constant REPORT_GAS = 60_000;

    /// @dev Reads a batch's defaults. Its frames lie in the calldata from `pos` to `end`.
    function open(bytes calldata batch)
        internal
        pure
        returns (TransferMessage memory defaults, uint256 pos, uint256 end)
    {
        pos = Packed.offset(batch);
        end = pos.skip(batch.length);
        uint256 value;
        (value, pos) = pos.number();
        defaults.to = address(uint160(value));
        (value, pos) = pos.number();
        defaults.token = address(uint160(value));
        (defaults.validAfter, pos) = pos.number();
        (defaults.validBefore, pos) = pos.number();
        (defaults.nonce, pos) = pos.number();
    }

    /// @dev Writes what the call of every frame starts with. It lies in unallocated memory, so that a frame of any
    /// size can follow it, and lasts until something else uses that memory.
    function input(TransferMessage memory defaults) internal pure returns (uint256 free) {
        bytes4 selector = ITransferRelay.relayFrameAtomically.selector;
        assembly ("memory-safe") {
            free := mload(0x40)
            mstore(free, selector)
            mcopy(add(free, 4), defaults, 0xe0)
        }
    }

    /// @dev Puts the frame at `start` of the calldata after the `input` at `data`.
    function load(uint256 data, uint256 start, uint256 size) internal pure {
        assembly ("memory-safe") {
            calldatacopy(add(data, 0xe4), start, size)
        }
    }

    /// @dev Whether `run` would now give a frame less than `gasCap`: a call passes on at most 63/64 of what is left.
    function wouldStarve(uint256 gasCap) internal view returns (bool) {
        unchecked {
            return gasleft() < gasCap + gasCap / 63 + CALL_GAS;
        }
    }

    /// @dev The relay delegates to itself so that the frame sees the real submitter, and needs no privilege.
    function run(uint256 data, uint256 size, uint256 gasCap) internal returns (bool ok) {
        assembly ("memory-safe") {
            ok := delegatecall(gasCap, address(), data, add(size, 0xe4), 0, 0)
        }
    }

    /// @dev Runs frames until the gas is gone, and reverts with what each used and why it failed.
    function simulate(bytes calldata batch) internal {
        (TransferMessage memory defaults, uint256 pos, uint256 end) = open(batch);
        uint256 report = Tail.open();
        for (bool first = true; pos < end && gasleft() > 2 * REPORT_GAS; first = false) {
            (uint256 gasCap, uint256 size) = pos.frame();
            pos += Packed.FRAME_PREFIX;
            uint256 data = input(defaults);
            load(data, pos, size);
            uint256 gasBefore = gasleft();
            uint256 affordable = (gasBefore - REPORT_GAS) * 63 / 64;
            bool ok = run(data, size, gasCap < affordable ? gasCap : affordable);
            // Failing with less than its cap says nothing of a frame, unless no batch could offer it more.
            if (!ok && gasCap > affordable && !first) break;

            // A frame can end with more gas than it began with, if it frees a slot that an earlier one made.
            uint256 gasAfter = gasleft();
            uint256 used = gasBefore > gasAfter ? gasBefore - gasAfter : 0;
            Tail.push(bytes32((ok ? 0 : 2 ** 255) | used << 128 | Tokens.returnDataSize()));
            Tail.pushReturnData();
            pos += size;
        }
        Tail.revertSimulated(report);
    }
}
