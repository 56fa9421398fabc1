// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay} from "../../../contracts/interfaces/ITransferRelay.sol";
import {Vm, vm} from "./Vm.sol";

/// @dev All that can be seen of a call to a relay from outside, apart from its gas.
struct Observation {
    bool ok;
    bytes answer;
    bytes logs;
    bytes32 calls; // a hash of those to tokens and wallets, with their calldata, including those of frames that failed
    bool executed; // some message
    bool shortOfGas; // so that a cheaper relay might do otherwise
}

/// @dev The gas for each frame, and for a call that is not a batch.
uint256 constant OBSERVED_GAS = 1_500_000;

/// @dev A contract of its own, so that each observation starts with empty memory.
contract Observer {
    function observe(address relay, address sender, bytes calldata data) external returns (Observation memory o) {
        bool isBatch = bytes4(data) == ITransferRelay.executeBatch.selector;
        vm.recordLogs();
        vm.startStateDiffRecording();
        vm.prank(sender);
        uint256 gasBefore = gasleft();
        (o.ok, o.answer) = relay.call{gas: isBatch ? 200_000_000 : OBSERVED_GAS}(data);
        o.shortOfGas = gasBefore - gasleft() > OBSERVED_GAS * 9 / 10;
        Vm.AccountAccess[] memory accesses = vm.stopAndReturnStateDiff();
        Vm.Log[] memory logs = vm.getRecordedLogs();
        if (!o.ok || o.shortOfGas) return o;

        o.logs = abi.encode(logs);
        for (uint256 i; i < logs.length; ++i) {
            if (logs[i].topics[0] == ITransferRelay.FrameFailed.selector) {
                (, bytes memory reason) = abi.decode(logs[i].data, (uint256, bytes));
                if (reason.length == 0) o.shortOfGas = true;
            } else {
                o.executed = true;
            }
        }
        for (uint256 i; i < accesses.length; ++i) {
            Vm.AccountAccess memory a = accesses[i];
            bool isEcrecover = a.kind == 3 && a.account == address(1);
            if (a.kind > 3 || a.accessor != relay || a.account == relay || isEcrecover) continue;
            o.calls = keccak256(abi.encode(o.calls, a.kind, a.account, a.value, a.data));
        }
    }
}
