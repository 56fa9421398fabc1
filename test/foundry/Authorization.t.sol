// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay, Payment} from "../../contracts/interfaces/ITransferRelay.sol";
import {Message, list} from "./support/Message.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev Tokens move only as their owner signed, on this chain, through this contract, inside the time window.
abstract contract Authorization is RelayTest {
    bytes4 private constant BAD_SIGNATURE = ITransferRelay.BadSignature.selector;

    function test_movesWhatWasSigned() external eachPath {
        _accept(_transfer(alice, 0, 5));
        _accept(_payout(alice, 1, 70, 300));
        vm.assertEq(_balance(alice), FUNDS - 375, "payer");
        vm.assertEq(_balance(SHOP), 305, "shop");
        vm.assertEq(_balance(CAFE), 70, "cafe");
    }

    function test_logNamesThePayerAndTheIds() external eachPath {
        (Message memory a, Message memory b) = (_transfer(alice, 0, 1), _payout(alice, 1, 1, 1));
        for (uint256 i; i < 2; ++i) {
            bytes memory data = _callFor(list(a, b)[i]);
            vm.expectEmit(address(relay));
            emit ITransferRelay.Executed(alice, _id(list(a, b)[i]));
            _send(data);
        }

        (a, b) = (_transfer(bob, 0, 1), _payout(bob, 1, 1, 1));
        bytes32[] memory ids = new bytes32[](2);
        (ids[0], ids[1]) = (_id(a), _id(b));
        bytes memory batch = _packer().batchCall(_frame(list(a, b)));
        vm.expectEmit(address(relay));
        emit ITransferRelay.ExecutedMany(bob, ids);
        _send(batch);
    }

    function test_signatureCoversEveryField() external eachPath {
        Message[] memory originals = list(_transfer(alice, 0, 5), _payout(alice, 0, 5, 6));
        for (uint256 i; i < 2 * 9; ++i) {
            Message memory m = originals[i % 2].copy();
            _alter(m, i / 2);
            _refuse(m, BAD_SIGNATURE);
        }
    }

    function test_signatureCoversTheOrderAndNumberOfPayments() external eachPath {
        Message memory m = _payout(alice, 0, 5, 6);
        (m.payments[0], m.payments[1]) = (m.payments[1], m.payments[0]);
        _refuse(m, BAD_SIGNATURE);
        m.payments = _transfer(alice, 0, 6).payments;
        _refuse(m, BAD_SIGNATURE);
    }

    function test_transferAndPayoutOfOneLineAreDifferentMessages() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        m.isPayout = true;
        _refuse(m, BAD_SIGNATURE);
        _accept(_sign(m));
    }

    function test_refusesAnotherKey() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        m.signature = _signature(bob, _id(m));
        _refuse(m, BAD_SIGNATURE);
    }

    function test_refusesAnotherChain() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        vm.chainId(block.chainid + 1);
        _refuse(m, BAD_SIGNATURE);
        _accept(_sign(m));
    }

    function test_refusesAnotherRelay() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        setUp();
        _refuse(m, BAD_SIGNATURE);
    }

    function test_timeWindowExcludesItsEnds() external eachPath {
        Message[] memory messages = list(_transfer(alice, 0, 5), _payout(alice, 1, 5, 6));
        for (uint256 i; i < 2; ++i) {
            Message memory m = messages[i];
            (m.validAfter, m.validBefore) = (NOW, NOW + 2);
            vm.warp(NOW);
            _refuse(_sign(m), ITransferRelay.NotYetValid.selector);
            vm.warp(NOW + 2);
            _refuse(m, ITransferRelay.Expired.selector);
            vm.warp(NOW + 1);
            _accept(m);
        }
    }

    function test_timeIsCheckedForALongSignatureToo() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        m.validBefore = NOW;
        m.signature = _longSignature(alice, _id(m));
        _refuse(m, ITransferRelay.Expired.selector);
    }

    function test_inheritedTimesAreCheckedToo() external {
        path = Path.Frame;
        vm.warp(NOW + 1 days);
        _refuse(_transfer(alice, 0, 5), ITransferRelay.Expired.selector);
        vm.warp(0);
        _refuse(_transfer(alice, 0, 5), ITransferRelay.NotYetValid.selector);
    }

    function test_laterMessagesOfAFrameAreCheckedToo() external {
        Message memory first = _transfer(alice, 0, 5);
        Message[] memory followers = list(_transfer(alice, 1, 5), _payout(alice, 1, 5, 6));
        for (uint256 i; i < 2; ++i) {
            Message memory m = followers[i].copy();
            m.signature = first.signature;
            _refuseFrame(_packer().body(list(first, m)), BAD_SIGNATURE);
            m.validBefore = NOW;
            _refuseFrame(_packer().body(list(first, _sign(m))), ITransferRelay.Expired.selector);
            (m.validAfter, m.validBefore) = (NOW, NOW + 1 days);
            _refuseFrame(_packer().body(list(first, _sign(m))), ITransferRelay.NotYetValid.selector);
        }
    }

    function test_refusesAnEmptyPayout() external {
        Message memory m = _payout(alice, 0, 5, 6);
        m.payments = new Payment[](0);
        _refuse(_sign(m), ITransferRelay.EmptyPayout.selector);
    }

    function test_describesItself() external view {
        (bytes1 fields, string memory name, string memory version, uint256 chainId, address verifier,,) =
            relay.eip712Domain();
        vm.assertEq(
            abi.encode(fields, name, version, chainId, verifier),
            abi.encode(bytes1(0x0f), "TransferRelay", "1", block.chainid, relay),
            "domain"
        );
        bytes memory scheme = bytes(_variant());
        scheme[0] |= 0x20; // lower case
        vm.assertEq(bytes(relay.nonceScheme()), scheme, "scheme");
    }

    function _alter(Message memory m, uint256 field) private view {
        if (field == 0) (m.from, m.nonce) = (bob, _nonce(bob, 0));
        if (field == 1) m.token = CAFE;
        if (field == 2) m.payments[0].to = bob;
        if (field == 3) m.payments[0].amount += 1;
        if (field == 4) m.last().to = bob;
        if (field == 5) m.last().amount += 1;
        if (field == 6) m.validAfter += 1;
        if (field == 7) m.validBefore += 1;
        if (field == 8) m.nonce += 1;
    }

    function _send(bytes memory data) private {
        (bool ok,) = address(relay).call(data);
        require(ok);
    }
}

contract NaiveAuthorization is Authorization, OnNaive {}

contract BitmapAuthorization is Authorization, OnBitmap {}

contract SlidingAuthorization is Authorization, OnSliding {}

contract SharedAuthorization is Authorization, OnShared {}
