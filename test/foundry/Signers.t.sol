// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancellation, ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {OwnedWallet, ScriptedWallet, WrappingWallet} from "../contracts/AwkwardWallets.sol";
import {Message, list} from "./support/Message.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev ECDSA is tried first, then ERC-1271. The Go tests have real EIP-7702 accounts, which Cancun has not.
abstract contract Signers is RelayTest {
    bytes4 private constant BAD_SIGNATURE = ITransferRelay.BadSignature.selector;

    function test_takes64And65Bytes() external eachPath {
        _accept(_transfer(alice, 0, 5));
        Message memory m = _transfer(alice, 1, 5);
        m.signature = _longSignature(alice, _id(m));
        _accept(m);
    }

    function test_refusesOtherLengths() external eachPath {
        Message memory m = _transfer(alice, 0, 5);
        m.signature = bytes.concat(_longSignature(alice, _id(m)), hex"00");
        _refuse(m, BAD_SIGNATURE);
        m.signature = bytes.concat(_signature(alice, _id(m)), hex"0000");
        _refuse(m, BAD_SIGNATURE);
        m.signature = "";
        _refuse(m, BAD_SIGNATURE);
    }

    /// @dev A failed recovery gives the zero address, to which some tokens credit what they burn.
    function test_nobodySignsForTheZeroAddress() external eachPath {
        _fund(address(0));
        Message memory m = _transfer(address(0), 0, 5);
        for (uint256 length = 63; length <= 65; ++length) {
            m.signature = new bytes(length);
            _refuse(m, BAD_SIGNATURE);
        }
    }

    /// @dev A failed recovery writes nothing, so it must not pass for what was in memory: the previous signer, or a
    /// storage key that the forger has chosen.
    function test_failedRecoveryIsNobodys() external eachPath {
        for (uint256 shift; shift <= 64; shift += 8) {
            Message memory forged = _transfer(alice, uint256(uint160(alice)) << shift, 5);
            if (_is("Shared") || _is("Sliding")) forged.nonce = _nonce(alice, 0);
            forged.signature = new bytes(64);
            _refuse(forged, BAD_SIGNATURE);
        }
        Message memory second = _transfer(alice, 1, 5);
        second.signature = new bytes(64);
        _refuseFrame(_packer().body(list(_transfer(alice, 0, 5), second)), BAD_SIGNATURE);
    }

    function test_nobodySignsForTheRelayOrAPrecompile() external eachPath {
        address[4] memory payers = [address(relay), address(1), address(2), address(4)];
        for (uint256 i; i < payers.length; ++i) {
            _fund(payers[i]);
            Message memory m = _transfer(payers[i], 0, 5);
            m.signature = _signature(alice, _id(m));
            _refuse(m, BAD_SIGNATURE);
        }
    }

    function test_keyIsTriedBeforeCode() external eachPath {
        vm.etch(alice, hex"fe");
        vm.assertEq(_batch(_frame(list(_transfer(alice, 0, 5)))).executed.length, 1, "executed");
        uint256 before = gasleft();
        _accept(_transfer(alice, 1, 5));
        vm.assertTrue(before - gasleft() < GAS_CAP / 2, "the payer's code did not run");
    }

    function test_walletDecidesAtExecution() external eachPath {
        address[] memory owners = new address[](2);
        (owners[0], owners[1]) = (alice, bob);
        OwnedWallet wallet = new OwnedWallet(owners);
        _fund(address(wallet));
        Message[] memory messages = list(_payout(address(wallet), 0, 5, 6), _transfer(address(wallet), 1, 5));
        for (uint256 i; i < 2; ++i) {
            messages[i].signature = _longSignature(alice, _id(messages[i]));
            _refuse(messages[i], BAD_SIGNATURE);
            messages[i].signature = bytes.concat(messages[i].signature, _longSignature(bob, _id(messages[i])));
        }
        _accept(messages[0]);
        owners[1] = SHOP;
        wallet.setOwners(owners);
        _refuse(messages[1], BAD_SIGNATURE);
    }

    function test_signatureForOneWalletOfAnOwnerIsNoneForAnother() external eachPath {
        address[] memory owners = new address[](1);
        owners[0] = alice;
        (address one, address other) = (address(new OwnedWallet(owners)), address(new OwnedWallet(owners)));
        _fund(one);
        _fund(other);
        Message memory m = _transfer(one, 0, 5);
        m.signature = _longSignature(alice, _id(m));
        _accept(m);
        (m.from, m.nonce) = (other, _nonce(other, 0));
        _refuse(m, BAD_SIGNATURE);
        (m.from, m.nonce) = (alice, _nonce(alice, 0));
        _refuse(m, BAD_SIGNATURE);
    }

    function test_onlyAPlainYesCounts() external eachPath {
        for (uint256 i; i <= uint256(ScriptedWallet.Answer.YesToDirectCalls); ++i) {
            address wallet = address(new ScriptedWallet(ScriptedWallet.Answer(i)));
            _fund(wallet);
            if (i <= uint256(ScriptedWallet.Answer.YesAtLength)) _accept(_transfer(wallet, 0, 5));
            else _refuse(_transfer(wallet, 0, 5), BAD_SIGNATURE);
        }
    }

    function test_walletSignsCancellations() external {
        address wallet = address(new WrappingWallet(alice));
        Cancellation memory order = Cancellation(wallet, uint248(_nonce(wallet, 0) >> 8), 1, NOW + 1);
        bytes memory signature = _longSignature(alice, keccak256(abi.encodePacked(wallet, _id(order))));
        relay.executeCancellation(order, signature);
        vm.assertTrue(relay.isSignerNonceConsumed(wallet, _nonce(wallet, 0)), "cancelled");
    }

    function test_verifySignatureAnswersAsExecutionDoes() external {
        bytes memory signature = _signature(alice, "id");
        vm.assertTrue(relay.verifySignature(alice, "id", signature), "verified");
        vm.expectRevert(BAD_SIGNATURE);
        relay.verifySignature(bob, "id", signature);
    }
}

contract NaiveSigners is Signers, OnNaive {}

contract BitmapSigners is Signers, OnBitmap {}

contract SlidingSigners is Signers, OnSliding {}

contract SharedSigners is Signers, OnShared {}
