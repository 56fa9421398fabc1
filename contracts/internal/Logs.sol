// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ITransferRelay} from "../interfaces/ITransferRelay.sol";
import {FROM} from "./MemoryMap.sol";

/// @title Logs the ids of executed messages, under the payer in the `MessageBuffer`
library Logs {
    function executed(bytes32 id) internal {
        bytes32 topic = ITransferRelay.Executed.selector;
        assembly ("memory-safe") {
            mstore(0x00, id)
            log2(0x00, 0x20, topic, mload(FROM))
        }
    }

    /// @dev Logs the `OutputList` at `start`: one id as `Executed`, which is two words shorter, or as `ExecutedMany`.
    function executedAll(uint256 start) internal {
        (bytes32 one, bytes32 many) = (ITransferRelay.Executed.selector, ITransferRelay.ExecutedMany.selector);
        assembly ("memory-safe") {
            let size := sub(mload(0x40), start)
            switch size
            case 0x20 { log2(start, 0x20, one, mload(FROM)) }
            default {
                mstore(sub(start, 0x40), 0x20)
                mstore(sub(start, 0x20), shr(5, size))
                log2(sub(start, 0x40), add(size, 0x40), many, mload(FROM))
            }
        }
    }
}
