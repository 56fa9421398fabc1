// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancellation, ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {ReentrantToken} from "../contracts/AwkwardTokens.sol";
import {Message, list} from "./support/Message.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {IVariant, OnBitmap, OnShared, OnSliding, WindowMove} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

// The rules that one variant has and the others have not.

contract BitmapScheme is RelayTest, OnBitmap {
    function testFuzz_nonceIsOneBitOfOneWord(uint256 nonce) external {
        _accept(_transfer(alice, nonce, 5));
        uint256 word = IVariant(address(relay)).signerNonceBitmap(alice, uint248(nonce >> 8));
        vm.assertEq(word, 2 ** (nonce & 0xff), "word");
    }
}

contract SlidingScheme is RelayTest, OnSliding {
    uint256 private constant LANE = 2 ** 64;
    bytes4 private constant TOO_OLD = IVariant.NonceTooOld.selector;
    bytes4 private constant TOO_NEW = IVariant.NonceTooNew.selector;

    function test_messageClosesWhatIs128BehindItInItsLane() external eachPath {
        _accept(_transfer(alice, LANE + 130, 5));
        _refuse(_transfer(alice, LANE + 2, 5), TOO_OLD);
        vm.assertTrue(relay.isSignerNonceConsumed(alice, LANE + 2), "left behind");
        _accept(_transfer(alice, LANE + 3, 5));
        _accept(_transfer(alice, 2, 5));
        _accept(_transfer(alice, 2 ** 255 + LANE + 2, 5));
    }

    function test_messageTooFarAheadMustWait() external eachPath {
        _refuse(_transfer(alice, 10_000, 5), TOO_NEW);
        _accept(_transfer(alice, 128, 5));
        _accept(_transfer(alice, 10_000, 5));
    }

    function test_cancellingWhatIsTooNewReverts() external {
        vm.expectRevert(TOO_NEW);
        relay.cancelNonce(10_000);

        // The first bit takes the window to 9,857, which a nonce of this word cannot outrun.
        relay.cancelNonces(9984 >> 8, 2 ** 255 + 1);
        vm.assertTrue(relay.isSignerNonceConsumed(address(this), 9984 + 255), "cancelled");
    }

    function test_cancellingWhatWasLeftBehindReverts() external {
        relay.cancelNonce(128);
        vm.expectRevert(ITransferRelay.NothingToCancel.selector);
        relay.cancelNonce(0);
    }

    function test_moveClosesAllBelowItAndKeepsTheFlagsAbove() external {
        _accept(_transfer(alice, LANE + 129, 5));
        _accept(_transfer(alice, LANE + 3, 5));
        vm.expectEmit(address(relay));
        emit IVariant.WindowMoved(alice, LANE + 2, LANE + 10, 2 ** 127 + 2 ** 1);
        vm.prank(alice);
        _sliding().moveWindow(LANE + 10);

        _refuse(_transfer(alice, LANE + 9, 5), TOO_OLD);
        _refuse(_transfer(alice, LANE + 129, 5), IVariant.NonceSpent.selector);
        _accept(_transfer(alice, LANE + 10, 5));
        _accept(_transfer(alice, 0, 5));
        _accept(_transfer(bob, LANE, 5));
    }

    function test_moveGoesForwardWithinTheJumpLimit() external {
        vm.expectRevert(TOO_NEW);
        _sliding().moveWindow(10_000);
        _sliding().moveWindow(9999);
        vm.expectRevert(TOO_OLD);
        _sliding().moveWindow(9999);
        vm.expectRevert(TOO_OLD);
        _sliding().moveWindow(0);
    }

    function test_signedMoveWorksOnce() external {
        WindowMove memory move = WindowMove(alice, 10, NOW + 1);
        bytes memory signature = _signature(alice, _id(move));
        _sliding().executeWindowMove(move, signature);
        (uint64 min,) = _sliding().signerNonceWindow(alice, 0);
        vm.assertEq(min, 10, "start of the window");

        _accept(_transfer(alice, 200, 5));
        vm.expectRevert(TOO_OLD);
        _sliding().executeWindowMove(move, signature);
    }

    function test_signedMoveIsChecked() external {
        WindowMove memory move = WindowMove(alice, 10, NOW + 1);
        bytes memory signature = _signature(alice, _id(move));
        WindowMove[3] memory altered =
            [WindowMove(bob, 10, NOW + 1), WindowMove(alice, 11, NOW + 1), WindowMove(alice, 10, NOW + 2)];
        for (uint256 i; i < altered.length; ++i) {
            vm.expectRevert(ITransferRelay.BadSignature.selector);
            _sliding().executeWindowMove(altered[i], signature);
        }
        vm.warp(NOW + 1);
        vm.expectRevert(ITransferRelay.Expired.selector);
        _sliding().executeWindowMove(move, signature);
    }

    function _sliding() private view returns (IVariant) {
        return IVariant(address(relay));
    }
}

/// @dev The test contract, which submits everything, is the issuer.
contract SharedScheme is RelayTest, OnShared {
    bytes4 private constant SPENT = IVariant.NonceSpent.selector;

    function test_payersShareTheIssuersWord() external eachPath {
        _accept(_issued(address(this), alice, 0));
        _accept(_issued(address(this), bob, 1));
        uint256 word = IVariant(address(relay)).issuerNonceBitmap(uint248(_nonce(address(this), 0) >> 8));
        vm.assertEq(word, 0x3, "word");
        _refuse(_issued(address(this), bob, 0), SPENT);
        _accept(_transfer(alice, 0, 5));
    }

    function test_onlyTheIssuerSubmits() external eachPath {
        _refuse(_issued(CAFE, alice, 0), abi.encodeWithSelector(IVariant.NotIssuer.selector, CAFE));
        // Nor can one payer burn the numbers that another issues to themselves.
        _refuse(_issued(alice, bob, 0), abi.encodeWithSelector(IVariant.NotIssuer.selector, alice));
    }

    function test_relayIsNoIssuerForCallingItself() external eachPath {
        _refuse(_issued(address(relay), alice, 0), abi.encodeWithSelector(IVariant.NotIssuer.selector, relay));
    }

    function test_tokenCannotSubmitInTheIssuersTransaction() external eachPath {
        _useToken(_fixture("ReentrantToken"));
        Message memory thief = _issued(tx.origin, bob, 1);
        ReentrantToken(token).arm(_callbackFor(thief));
        _accept(_transfer(alice, 0, 5));
        vm.assertTrue(!relay.isSignerNonceConsumed(bob, thief.nonce), "still open");
    }

    function test_payerCancelsForThemselvesAlone() external eachPath {
        uint256 first = _nonce(address(this), 0);
        vm.prank(alice);
        relay.cancelNonce(first);
        Cancellation memory order = Cancellation(alice, uint248(first >> 8), 0x2, NOW + 1);
        relay.executeCancellation(order, _signature(alice, _id(order)));

        for (uint256 seq; seq < 2; ++seq) {
            vm.assertTrue(relay.isSignerNonceConsumed(alice, first + seq), "closed to the payer");
            vm.assertTrue(!relay.isSignerNonceConsumed(bob, first + seq), "open to others");
            _refuse(_issued(address(this), alice, seq), SPENT);
            _accept(_issued(address(this), bob, seq));
        }
    }

    function test_cancelledNonceInsideARunFailsIt() external {
        vm.prank(alice);
        relay.cancelNonce(_nonce(address(this), 1));
        _refuseFrame(_packer().body(list(_issued(address(this), alice, 0), _issued(address(this), alice, 1))), SPENT);
    }

    function test_issuerCannotCancelForAPayer() external {
        relay.cancelNonce(_nonce(address(this), 0));
        _accept(_issued(address(this), alice, 0));
    }

    function test_numberSpentByAnotherPayerCannotBeCancelled() external {
        _accept(_issued(address(this), bob, 0));
        vm.expectRevert(ITransferRelay.NothingToCancel.selector);
        vm.prank(alice);
        relay.cancelNonce(_nonce(address(this), 0));
    }

    function _issued(address issuer, address payer, uint256 seq) private view returns (Message memory m) {
        m = _transfer(payer, 0, 5);
        m.nonce = _nonce(issuer, seq);
        return _sign(m);
    }
}
