// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {Ledger, ReentrantToken} from "../contracts/AwkwardTokens.sol";
import {Message, list} from "./support/Message.sol";
import {Packing} from "./support/Packer.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {Vm, vm} from "./support/Vm.sol";

/// @dev A frame fails alone and without trace, and a batch that cannot give a frame its gas cap reverts.
abstract contract Batches is RelayTest {
    bytes4 private constant MALFORMED = ITransferRelay.MalformedBatch.selector;

    function test_frameIsAllOrNothing() external {
        Message[] memory messages = list(_payout(alice, 0, 5, 6), _payout(alice, 1, FUNDS, 1));
        bytes32 before = _state(messages);
        _refuseFrame(_packer().body(messages), _transferFailed(CAFE, _text("not enough")));
        vm.assertEq(_state(messages), before, "no trace");
        _accept(messages[0]);
    }

    function test_payoutIsAllOrNothing() external eachPath {
        _refuse(_payout(alice, 0, 1, FUNDS), _transferFailed(SHOP, _text("not enough")));
    }

    function test_joinedPaymentsShareOneTransferOfTheirSum() external {
        bytes memory data = _packer().batchCall(_frame(list(_transfer(alice, 0, 5), _transfer(alice, 1, 6))));
        vm.recordLogs();
        (bool ok,) = address(relay).call(data);
        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertTrue(ok && logs.length == 2 && logs[0].emitter == token, "one log of the token, one of the relay");
        vm.assertEq(logs[0].data, abi.encode(11), "amount");
    }

    function test_joinedSumNeverWraps() external {
        Message[] memory messages = list(_transfer(alice, 0, type(uint256).max), _transfer(alice, 1, 2));
        bytes32 before = _state(messages);
        vm.assertEq(_batch(_frame(messages)).failedFrames, 0x1, "failed frames");
        vm.assertEq(_state(messages), before, "no trace");
    }

    /// @dev Otherwise an amount signed in a worthless token could be paid in a precious one.
    function test_paymentsInTwoTokensCannotJoin() external {
        Message memory cheap = _transfer(alice, 0, 1000);
        _useToken(_fixture("PlainToken"));
        bytes memory body = _packer().body(list(cheap, _transfer(alice, 1, 1)));
        body[_packer().body(list(cheap)).length] ^= 0x03; // from the same recipient to joined
        _refuseFrame(body, MALFORMED);
    }

    /// @dev Otherwise a flag on a last, empty message would leave the payment before it unmade.
    function test_frameMustEndWithAMessage() external {
        bytes memory body = _packer().body(list(_transfer(alice, 0, 5)));
        Outcome memory outcome = _batch(Packing.frame(bytes.concat(body, hex"02"), GAS_CAP));
        vm.assertEq(outcome.failedFrames, 0x1, "failed frames");
    }

    /// @dev Calldata reads as zeros past its end, so a permit of zeros could be left out unnoticed.
    function test_frameCutShortFails() external {
        Message memory m = _transfer(alice, 0, 5);
        m.permit = new bytes(2 * 33 + 64);
        bytes memory body = _packer().body(list(m));
        assembly ("memory-safe") {
            mstore(body, sub(mload(body), 1))
        }
        _refuseFrame(body, MALFORMED);
    }

    function test_loneFrameIsOneSimpleTransferAndNoMore() external {
        path = Path.Batch;
        Message memory m = _transfer(alice, 0, 5);
        m.validAfter = 1;
        bytes memory body = _packer().body(list(_sign(m)));
        _refuseFrame(bytes.concat(body, hex"00"), MALFORMED);
        for (uint256 flag = 0x08; flag <= 0x80; flag *= 2) {
            // The flags come before two bytes of time and the signature.
            body[body.length - 67] = bytes1(uint8(0x02 | flag));
            _refuseFrame(body, MALFORMED);
        }
    }

    /// @dev So a sender must go by the logged ids.
    function test_tokenCanLogAFailureForAFrameThatExecutes() external {
        _useToken(_fixture("ReentrantToken"));
        ReentrantToken(token).arm(_packer().batchCall(Packing.frame("", 100_000)));
        Message memory m = _transfer(alice, 0, 5);
        Outcome memory outcome = _batch(_frame(list(m)));
        vm.assertEq(outcome.failedFrames, 0x1, "failed frames");
        vm.assertEq(outcome.executed[0], _id(m), "logged id");
    }

    function test_emptyFrameFails() external {
        vm.assertEq(_batch(Packing.frame("", GAS_CAP)).failedFrames, 0x1, "failed frames");
    }

    function test_frameLongerThanItsBatchRevertsAll() external {
        bytes memory frames = bytes.concat(_frame(list(_transfer(alice, 0, 5))), _frame(list(_transfer(bob, 0, 5))));
        assembly ("memory-safe") {
            mstore(frames, sub(mload(frames), 1))
        }
        vm.assertEq(_batch(frames).answer, abi.encodePacked(MALFORMED), "reason");
        vm.assertEq(_balance(SHOP), 0, "paid");
    }

    function test_tinyCapFailsAValidMessageAndSpendsNothing() external {
        Message memory m = _transfer(alice, 0, 5);
        Outcome memory outcome = _batch(Packing.frame(_packer().body(list(m)), 45_000));
        vm.assertEq(outcome.failedFrames, 0x1, "failed frames");
        _accept(m);
    }

    function test_everyCapGivesAllOrNothing() external {
        Message[] memory messages = list(_payout(alice, 0, 5, 6), _transfer(alice, 1, 7));
        bytes memory body = _packer().body(messages);
        bytes32 before = _state(messages);
        for (uint256 cap; _batch(Packing.frame(body, cap)).failedFrames != 0; cap += 1024) {
            vm.assertEq(_state(messages), before, "no trace");
        }
        vm.assertEq(_balance(alice), FUNDS - 18, "paid");
    }

    /// @dev The token had less gas than a new slot can cost, so its silence says nothing against it.
    function test_tokenIsNotBlamedForALowCap() external {
        _useToken(_fixture("GasBurningToken"));
        Outcome memory outcome = _batch(Packing.frame(_packer().body(list(_transfer(alice, 0, 5))), 150_000));
        vm.assertEq(outcome.failedFrames, 0x1, "failed frames");
        vm.assertEq(outcome.reason, "", "reason");
    }

    function test_frameBurnsNoMoreThanItsCap() external {
        _useToken(_fixture("GasBurningToken"));
        bytes memory data = _packer().batchCall(Packing.frame(_packer().body(list(_transfer(alice, 0, 5))), 200_000));
        uint256 before = gasleft();
        (bool ok,) = address(relay).call(data);
        vm.assertTrue(ok && before - gasleft() < 220_000, "gas used");
    }

    /// @dev At the least gas with which a batch succeeds, its frame has as much as when gas is plentiful.
    function testFuzz_frameGetsItsWholeCapOrTheBatchReverts(uint16 capUnits) external {
        uint256 cap = 256 * (1000 + uint256(capUnits) % 60_000);
        _useToken(address(new GasMeter()));
        bytes memory data = _packer().batchCall(Packing.frame(_packer().body(list(_transfer(alice, 0, 5))), cap));
        _call(data, 2 * cap); // every later call finds the same accounts warm
        bytes memory plentiful = _call(data, 2 * cap).reason;
        vm.assertEq(bytes4(plentiful), ITransferRelay.TransferFailed.selector, "the token was reached");

        (uint256 low, uint256 high) = (cap / 2, 2 * cap);
        while (high - low > 1) {
            uint256 gas = (low + high) / 2;
            (low, high) = _call(data, gas).ok ? (low, gas) : (gas, high);
        }
        vm.assertEq(_call(data, high).reason, plentiful, "gas in the frame");
        vm.assertEq(_call(data, low).answer, abi.encodePacked(ITransferRelay.BatchOutOfGas.selector), "reason");
    }
}

/// @dev A token that refuses every transfer, with the gas that it was given.
contract GasMeter is Ledger {
    function approve(address, uint256) external pure returns (bool) {
        return true;
    }

    fallback() external {
        assembly ("memory-safe") {
            mstore(0, gas())
            revert(0, 0x20)
        }
    }
}

contract NaiveBatches is Batches, OnNaive {}

contract BitmapBatches is Batches, OnBitmap {}

contract SlidingBatches is Batches, OnSliding {}

contract SharedBatches is Batches, OnShared {}
