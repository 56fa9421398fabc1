// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {ReentrantToken} from "../contracts/AwkwardTokens.sol";
import {Message, list} from "./support/Message.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {IVariant, OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev A message executes at most once, under any order, batch layout, re-entrancy or signature encoding.
abstract contract Replay is RelayTest {
    bytes4 private constant SPENT = IVariant.NonceSpent.selector;
    uint256 private constant CURVE_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141;

    function test_executedByOnePathIsRefusedByAll() external eachPath {
        (Message memory transfer, Message memory payout) = (_transfer(alice, 0, 5), _payout(alice, 1, 5, 6));
        _accept(payout);
        _accept(transfer);
        for (uint256 i; i <= uint256(type(Path).max); ++i) {
            path = Path(i);
            _refuse(transfer, SPENT);
            _refuse(payout, SPENT);
        }
    }

    function test_bothKindsDrawOnTheSameNonces() external eachPath {
        _accept(_transfer(alice, 0, 5));
        _refuse(_payout(alice, 0, 5, 6), SPENT);
        _accept(_payout(alice, 1, 5, 6));
        _refuse(_transfer(alice, 1, 5), SPENT);
    }

    function test_payersDoNotShareNonces() external eachPath {
        _accept(_transfer(alice, 0, 5));
        _accept(_transfer(bob, 0, 5));
    }

    function test_anotherFormOfTheSignatureIsNoNewMessage() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        _accept(m);
        m.signature = _longSignature(alice, _id(m));
        _refuse(m, SPENT);
        (bytes32 r, uint256 s) = abi.decode(m.signature, (bytes32, uint256));
        m.signature = abi.encodePacked(r, CURVE_ORDER - s, 55 - uint8(m.signature[64]));
        _refuse(m, SPENT);
    }

    function test_twiceInOneFrameFailsTheFrame() external {
        Message memory m = _transfer(alice, 0, 5);
        _refuseFrame(_packer().body(list(m, m)), SPENT);
        _accept(m);
    }

    function test_twiceInOneBatchExecutesOnce() external {
        bytes memory frame = _frame(list(_transfer(alice, 0, 5)));
        vm.assertEq(_batch(bytes.concat(frame, frame)).failedFrames, 0x2, "failed frames");
        vm.assertEq(_balance(SHOP), 5, "paid");
    }

    function testFuzz_runSpendsExactlyItsNonces(uint8 start, uint8 length, uint8 pick) external {
        Message[] memory run = new Message[](1 + length % 12);
        for (uint256 i; i < run.length; ++i) {
            run[i] = _transfer(alice, 1 + uint256(start) + i, 1);
        }
        uint256 snapshot = vm.snapshotState();
        _accept(run[pick % run.length]);
        _refuseFrame(_packer().body(run), SPENT);
        vm.revertToState(snapshot);

        vm.assertEq(_batch(_frame(run)).executed.length, run.length, "executed");
        _refuse(run[pick % run.length], SPENT);
        _accept(_transfer(alice, start, 1));
        _accept(_transfer(alice, 1 + uint256(start) + run.length, 1));
    }

    /// @dev Otherwise a submitter could burn nonces for which the payer has signed nothing.
    function test_runLongerThanItsMessagesFails() external {
        Message memory m = _transfer(alice, 0, 5);
        bytes memory body = _packer().body(list(m));
        body[_countOffset(m)] = 0x01;
        _refuseFrame(body, ITransferRelay.MalformedBatch.selector);
    }

    /// @dev A bitmap would lose the bits past its word, and the second message could execute again.
    function test_runAcrossAWordIsRefusedOrRecorded() external {
        (Message memory a, Message memory b) = (_transfer(alice, 255, 5), _transfer(alice, 256, 5));
        bytes memory body = abi.encodePacked(_packer().body(list(a)), hex"f9", uint8(5), b.signature);
        body[_countOffset(a)] = 0x01;
        if (_is("Bitmap") || _is("Shared")) return _refuseFrame(body, IVariant.RunLeavesWord.selector);
        vm.assertEq(_call(_packer().frameCall(body), GAS_CAP).executed.length, 2, "executed");
        _refuse(b, SPENT);
    }

    function test_tokenCannotReplayTheMessageThatCallsIt() external eachPath {
        _useToken(_fixture("ReentrantToken"));
        Message[] memory messages = list(_transfer(alice, 0, 5), _payout(alice, 1, 5, 6));
        for (uint256 i; i < 2; ++i) {
            ReentrantToken(token).arm(_callbackFor(messages[i]));
            _accept(messages[i]);
        }
        vm.assertEq(_balance(alice), FUNDS - 16, "paid once");
    }

    /// @dev The inner message spends a nonce of the same word, which the outer frame must not write over.
    function test_messageExecutedFromInsideAFrameStaysSpent() external eachPath {
        _useToken(_fixture("ReentrantToken"));
        Message memory inner = _transfer(alice, 9, 100);
        ReentrantToken(token).arm(_callbackFor(inner));
        vm.assertEq(_batch(_frame(list(_payout(alice, 0, 1, 2), _transfer(alice, 2, 4)))).failedFrames, 0, "failed");
        vm.assertEq(_balance(alice), FUNDS - 107, "all paid");
        _refuse(inner, SPENT);
    }

    function test_tokenCannotExecuteALaterMessageOfItsFrameTwice() external {
        _useToken(_fixture("ReentrantToken"));
        Message memory later = _transfer(alice, 1, 100);
        ReentrantToken(token).arm(later.plainCall());
        vm.assertEq(_batch(_frame(list(_payout(alice, 0, 1, 2), later))).executed.length, 2, "executed");
        vm.assertEq(_balance(alice), FUNDS - 103, "paid once");
    }

    function test_simulationLeavesNoTrace() external {
        Message memory m = _transfer(alice, 0, 5);
        bytes memory batch = bytes.concat(_packer().header(), _frame(list(m)));
        Outcome memory outcome = _call(abi.encodeCall(relay.simulateBatch, batch), 2 * GAS_CAP);
        vm.assertTrue(!outcome.ok && bytes4(outcome.answer) == ITransferRelay.Simulated.selector, "reverted");
        _accept(m);
    }

    /// @dev Where the length of the first run is in a frame: after the payer, a head and a nonce.
    function _countOffset(Message memory first) private view returns (uint256) {
        return 20 + 1 + _packer().number(first.nonce).length;
    }
}

contract NaiveReplay is Replay, OnNaive {}

contract BitmapReplay is Replay, OnBitmap {}

contract SlidingReplay is Replay, OnSliding {}

contract SharedReplay is Replay, OnShared {}
