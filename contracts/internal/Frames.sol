// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";
import {FRAME_BODY, FRAME_CALL, NONCE, TO, TOKEN, TYPE_HASH, VALID_AFTER, VALID_BEFORE} from "./MemoryMap.sol";
import {MessageBuffer} from "./MessageBuffer.sol";
import {Packed} from "./Packed.sol";
import {OutputList} from "./OutputList.sol";
import {Tokens} from "./Tokens.sol";

/// @title Runs the frames of a batch, each in a call of its own that can fail alone
library Frames {
    using Packed for uint256;

    /// @dev An upper bound on the gas spent between `lacksGas` and the start of the frame.
    uint256 private constant CALL_GAS = 256;
    /// @dev What a simulation keeps back from a frame, in order to report on it.
    uint256 private constant REPORT_GAS = 60_000;

    /// @dev Reads a batch's defaults into untouched memory (rule 5). Its frames lie in the calldata from `pos` to `end`.
    /// @param room The bytes to allocate for a frame. A longer one overwrites whatever has been allocated since (rule 6).
    function open(bytes calldata batch, uint256 room) internal pure returns (uint256 pos, uint256 end) {
        assembly ("memory-safe") {
            mstore(0x40, add(FRAME_BODY, room))
        }
        MessageBuffer.set(TYPE_HASH, uint32(ITransferRelay.relayFrameAtomically.selector));
        pos = Packed.offset(batch);
        end = pos.skip(batch.length);
        pos = pos.readDifference(TO).readDifference(TOKEN);
        pos = pos.readDifference(VALID_AFTER).readDifference(VALID_BEFORE).readDifference(NONCE);
        // Drops all but the 20 bytes of an address.
        MessageBuffer.set(TO, uint160(MessageBuffer.account(TO)));
        MessageBuffer.set(TOKEN, uint160(MessageBuffer.account(TOKEN)));
    }

    /// @dev Copies a frame from the calldata to where `run` expects it.
    function load(uint256 start, uint256 size) internal pure {
        assembly ("memory-safe") {
            calldatacopy(FRAME_BODY, start, size)
        }
    }

    /// @dev Whether `run` would now give a frame less than `gasCap`: a call passes on at most 63/64 of what is left.
    function lacksGas(uint256 gasCap) internal view returns (bool) {
        unchecked {
            return gasleft() < gasCap + gasCap / 63 + CALL_GAS;
        }
    }

    /// @dev The relay delegates to itself so that the frame sees the real submitter, and needs no privilege.
    function run(uint256 size, uint256 gasCap) internal returns (bool ok) {
        assembly ("memory-safe") {
            ok := delegatecall(gasCap, address(), FRAME_CALL, add(size, 0xe4), 0, 0)
        }
    }

    /// @dev Runs frames until the gas is gone, and reverts with what each used and why it failed.
    function simulate(bytes calldata batch) internal {
        (uint256 pos, uint256 end) = open(batch, batch.length);
        uint256 report = OutputList.open();
        for (bool first = true; pos < end && gasleft() > 2 * REPORT_GAS; first = false) {
            (uint256 gasCap, uint256 size) = pos.frame();
            pos += Packed.FRAME_PREFIX;
            load(pos, size);
            uint256 gasBefore = gasleft();
            uint256 affordable = (gasBefore - REPORT_GAS) * 63 / 64;
            bool ok = run(size, gasCap < affordable ? gasCap : affordable);
            // Failing with less than its cap says nothing of a frame, unless no batch could offer it more.
            if (!ok && gasCap > affordable && !first) break;

            // A frame can end with more gas than it began with, if it frees a slot that an earlier one made.
            uint256 gasAfter = gasleft();
            uint256 used = gasBefore > gasAfter ? gasBefore - gasAfter : 0;
            OutputList.push(bytes32((ok ? 0 : 2 ** 255) | used << 128 | Tokens.returnDataSize()));
            OutputList.pushReturnData();
            pos += size;
        }
        OutputList.revertSimulated(report);
    }
}
