// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancellation, ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {IVariant, OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev Cancelling only ever closes the payer's own nonces, and its log names just those that were open.
abstract contract Cancelling is RelayTest {
    bytes4 private constant SPENT = IVariant.NonceSpent.selector;
    bytes4 private constant NOTHING = ITransferRelay.NothingToCancel.selector;
    bytes4 private constant BAD_SIGNATURE = ITransferRelay.BadSignature.selector;

    function test_byNonce() external eachPath {
        _expectCancelled(1, 2 ** 3);
        vm.prank(alice);
        relay.cancelNonce(_nonce(alice, 259));
        _refuse(_transfer(alice, 259, 5), SPENT);
        _refuse(_payout(alice, 259, 5, 6), SPENT);
        _accept(_transfer(alice, 258, 5));
        _accept(_transfer(alice, 260, 5));
        _accept(_transfer(bob, 259, 5));
    }

    function testFuzz_byMaskClosesWhatWasOpen(uint128 mask, uint8 executed, bool signed) external {
        executed %= 128;
        _accept(_transfer(alice, executed, 5));
        uint256 open = mask & ~(2 ** uint256(executed));
        Cancellation memory order = Cancellation(alice, _word(0), mask, NOW + 1);
        bytes memory signature = _signature(alice, _id(order));

        if (open == 0) vm.expectRevert(NOTHING);
        else _expectCancelled(0, open);
        vm.prank(signed ? bob : alice);
        if (signed) relay.executeCancellation(order, signature);
        else relay.cancelNonces(order.word, mask);

        for (uint256 i; i < 256; ++i) {
            bool closed = i == executed || open >> i & 1 == 1;
            vm.assertEq(relay.isSignerNonceConsumed(alice, _nonce(alice, i)), closed, "closed");
        }
    }

    function test_wholeWord() external {
        _expectCancelled(0, type(uint256).max);
        vm.prank(alice);
        relay.cancelNonces(_word(0), type(uint256).max);
        _refuse(_transfer(alice, 255, 5), SPENT);
        _accept(_transfer(alice, 256, 5));
    }

    function test_executedMessageCannotBeCancelled() external eachPath {
        _accept(_transfer(alice, 0, 5));
        vm.expectRevert(NOTHING);
        vm.prank(alice);
        relay.cancelNonce(_nonce(alice, 0));
    }

    function test_closesOnlyTheCallersNonce() external {
        vm.prank(bob);
        relay.cancelNonce(_nonce(alice, 0));
        vm.prank(bob);
        relay.cancelNonces(_word(0), 0x2);
        _accept(_transfer(alice, 0, 5));
        _accept(_transfer(alice, 1, 5));
    }

    function test_replayReopensNothing() external {
        Cancellation memory order = Cancellation(alice, _word(0), 0x3, NOW + 1);
        bytes memory signature = _signature(alice, _id(order));
        relay.executeCancellation(order, signature);
        vm.expectRevert(NOTHING);
        relay.executeCancellation(order, signature);

        _expectCancelled(0, 0x4);
        vm.prank(alice);
        relay.cancelNonces(_word(0), 0x6);
        for (uint256 seq; seq < 3; ++seq) {
            _refuse(_transfer(alice, seq, 5), SPENT);
        }
    }

    function test_signatureCoversEveryField() external {
        bytes memory signature = _signature(alice, _id(Cancellation(alice, _word(0), 1, NOW + 1)));
        Cancellation[4] memory altered = [
            Cancellation(bob, _word(0), 1, NOW + 1),
            Cancellation(alice, _word(1), 1, NOW + 1),
            Cancellation(alice, _word(0), 3, NOW + 1),
            Cancellation(alice, _word(0), 1, NOW + 2)
        ];
        for (uint256 i; i < altered.length; ++i) {
            vm.expectRevert(BAD_SIGNATURE);
            relay.executeCancellation(altered[i], signature);
        }
        vm.chainId(block.chainid + 1);
        vm.expectRevert(BAD_SIGNATURE);
        relay.executeCancellation(Cancellation(alice, _word(0), 1, NOW + 1), signature);
    }

    function test_deadlineIsExcluded() external {
        Cancellation memory order = Cancellation(alice, _word(0), 1, NOW);
        bytes memory signature = _signature(alice, _id(order));
        vm.expectRevert(ITransferRelay.Expired.selector);
        relay.executeCancellation(order, signature);
    }

    function _word(uint256 index) private view returns (uint248) {
        return uint248(_nonce(alice, 256 * index) >> 8);
    }

    function _expectCancelled(uint256 index, uint256 mask) private {
        vm.expectEmit(address(relay));
        emit ITransferRelay.Cancelled(alice, _word(index), mask);
    }
}

contract NaiveCancelling is Cancelling, OnNaive {}

contract BitmapCancelling is Cancelling, OnBitmap {}

contract SlidingCancelling is Cancelling, OnSliding {}

contract SharedCancelling is Cancelling, OnShared {}
