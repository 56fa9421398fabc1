// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {GuardedToken, Ledger, VerboseToken} from "../contracts/AwkwardTokens.sol";
import {Message, list} from "./support/Message.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {OnBitmap, OnNaive, OnShared, OnSliding} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

interface IPermit {
    function DOMAIN_SEPARATOR() external view returns (bytes32);
    function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
        external;
}

/// @dev Whatever a token does, a message pays in full or leaves no trace, and the relay makes only two calls to it.
abstract contract Tokens is RelayTest {
    uint256 private constant MEGABYTES = 2 * 1024 * 1024;

    function test_noReturnValue() external eachPath {
        _useToken(_fixture("TetherLikeToken"));
        _accept(_payout(alice, 0, 5, 6));
        vm.assertEq(_balance(alice), FUNDS - 11, "paid");
        _refuse(_transfer(alice, 1, FUNDS), _transferFailed(SHOP, ""));
    }

    function test_falseOnFailure() external eachPath {
        _useToken(_fixture("FalseOnFailureToken"));
        _accept(_transfer(alice, 0, 5));
        _refuse(_transfer(alice, 1, FUNDS), _transferFailed(SHOP, abi.encode(false)));
        _refuse(_payout(alice, 1, FUNDS, 1), _transferFailed(CAFE, abi.encode(false)));
    }

    function test_movesAndReturnsFalse() external eachPath {
        _useToken(_fixture("FalseOnSuccessToken"));
        _refuse(_transfer(alice, 0, 5), _transferFailed(SHOP, abi.encode(false)));
    }

    function test_feeOnTransferCostsThePayerWhatWasSigned() external eachPath {
        _useToken(_fixture("FeeToken"));
        _accept(_transfer(alice, 0, 1000));
        vm.assertEq(_balance(alice), FUNDS - 1000, "payer");
        vm.assertEq(_balance(SHOP), 990, "shop");
    }

    function test_blocklist() external eachPath {
        _useToken(_fixture("GuardedToken"));
        GuardedToken(token).setBlocked(alice, true);
        _refuse(_transfer(alice, 0, 5), _transferFailed(SHOP, _text("account is blocked")));
        _accept(_transfer(bob, 0, 5));
        GuardedToken(token).setBlocked(SHOP, true);
        _refuse(_payout(bob, 1, 5, 6), _transferFailed(SHOP, _text("account is blocked")));
    }

    function test_pauseOnlyDelays() external eachPath {
        _useToken(_fixture("GuardedToken"));
        GuardedToken(token).setPaused(true);
        _refuse(_transfer(alice, 0, 5), _transferFailed(SHOP, _text("token is paused")));
        GuardedToken(token).setPaused(false);
        _accept(_transfer(alice, 0, 5));
    }

    function test_revertsOnZero() external eachPath {
        _accept(_transfer(alice, 0, 0));
        _useToken(_fixture("NoZeroToken"));
        _accept(_payout(alice, 1, 5, 6));
        _refuse(_transfer(alice, 2, 0), _transferFailed(SHOP, _text("zero amount")));
    }

    function test_burnsAllGas() external eachPath {
        _useToken(_fixture("GasBurningToken"));
        _refuse(_transfer(alice, 0, 5), _transferFailed(SHOP, ""));
    }

    function test_returnsMegabytes() external eachPath {
        _useToken(address(new VerboseToken(MEGABYTES, false)));
        _accept(_transfer(alice, 0, 5));
    }

    function test_revertsWithMegabytes() external eachPath {
        _useToken(address(new VerboseToken(MEGABYTES, true)));
        Outcome memory outcome = _batch(_frame(list(_transfer(alice, 0, 5))));
        vm.assertEq(outcome.reason.length, _transferFailed(SHOP, new bytes(256)).length, "length of the reason");
        _refuse(_transfer(alice, 0, 5), outcome.reason);
    }

    function test_returnsLessThanAWord() external eachPath {
        _useToken(address(new VerboseToken(31, false)));
        _refuse(_transfer(alice, 0, 5), _transferFailed(SHOP, new bytes(31)));
    }

    function test_noCode() external eachPath {
        address[4] memory empty = [address(0), bob, address(1), address(relay)];
        for (uint256 i; i < empty.length; ++i) {
            token = empty[i];
            _refuse(_transfer(alice, 0, 5), _transferFailed(SHOP, ""));
            _refuse(_payout(alice, 0, 5, 6), _transferFailed(CAFE, ""));
        }
    }

    function test_onlyPermitAndTransferFromAreCalled() external {
        token = address(new CallRecorder());
        path = Path.Batch;
        Message memory m = _transfer(alice, 0, 5);
        m.permit = abi.encodePacked(hex"f807f808", bytes32("r"), uint256(2 ** 255 + 9));
        _accept(m);
        bytes memory permit =
            abi.encodeCall(IPermit.permit, (alice, address(relay), 7, 8, 28, "r", bytes32(uint256(9))));
        bytes memory transfer = abi.encodeCall(GuardedToken.transferFrom, (alice, SHOP, 5));
        vm.assertEq(CallRecorder(token).calls(), bytes.concat(permit, transfer), "calls");
    }

    function test_permitGivesTheAllowance() external {
        Message memory m = _withPermit();
        _accept(m);
        vm.assertEq(Ledger(token).allowance(alice, address(relay)), 100 - 11, "allowance");
    }

    function test_frontRunPermitDoesNoHarm() external {
        Message memory m = _withPermit();
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(1, _permitDigest());
        IPermit(token).permit(alice, address(relay), 100, NOW + 1, v, r, s);
        _accept(m);
    }

    function test_permitThatDoesNothingLeavesItToTheAllowance() external {
        Message memory m = _withPermit();
        _useToken(_fixture("IdlePermitToken"));
        m.token = token;
        _approve(alice, 0);
        _refuse(_sign(m), _transferFailed(CAFE, _text("not enough")));
        _approve(alice, 11);
        _accept(m);
    }

    function test_relayTakesNoEther() external {
        (bool ok,) = address(relay).call{value: 1}("");
        vm.assertTrue(!ok, "plain send refused");
        (ok,) = address(relay).call{value: 1}(abi.encodeCall(ITransferRelay.executeBatch, _packer().header()));
        vm.assertTrue(!ok, "batch refused");
    }

    /// @dev A payout in an EIP-2612 token for which the payer has given no allowance.
    function _withPermit() private returns (Message memory m) {
        (token, path) = (vm.deployCode("FaucetToken"), Path.Batch);
        Ledger(token).mint(alice, FUNDS);
        m = _payout(alice, 0, 5, 6);
        m.permit = bytes.concat(_packer().number(100), _packer().number(NOW + 1), _signature(alice, _permitDigest()));
    }

    function _permitDigest() private view returns (bytes32) {
        bytes32 typeHash =
            keccak256("Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)");
        bytes32 permit = keccak256(abi.encode(typeHash, alice, relay, 100, 0, NOW + 1));
        return keccak256(abi.encodePacked(hex"1901", IPermit(token).DOMAIN_SEPARATOR(), permit));
    }
}

contract CallRecorder {
    bytes public calls;

    fallback() external {
        calls = bytes.concat(calls, msg.data);
    }
}

contract NaiveTokens is Tokens, OnNaive {}

contract BitmapTokens is Tokens, OnBitmap {}

contract SlidingTokens is Tokens, OnSliding {}

contract SharedTokens is Tokens, OnShared {}
