// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancellation, Payment} from "../../contracts/interfaces/ITransferRelay.sol";
import {ReentrantToken} from "../contracts/AwkwardTokens.sol";
import {Dice} from "./support/Dice.sol";
import {Message, list} from "./support/Message.sol";
import {Model} from "./support/Model.sol";
import {Packer, Packing} from "./support/Packer.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {IVariant, OnBitmap, OnNaive, OnShared, OnSliding, WindowMove} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev Random histories against `Model`. Each action checks that the relay does just what the model does.
abstract contract Histories is RelayTest {
    struct FuzzSelector {
        address target;
        bytes4[] selectors;
    }

    Model private _model;
    /// @dev Every message so far, ABI-encoded, and which of them are forged.
    bytes[] private _signed;
    mapping(bytes32 encoding => bool) private _forged;
    mapping(bytes32 id => bool) private _executed;

    function setUp() public override {
        super.setUp();
        _useToken(_fixture("ReentrantToken"));
        _model = new Model(_is("Sliding"), _is("Shared"));
        _model.mint(alice, FUNDS);
        _model.mint(bob, FUNDS);
        sign(1);
    }

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(this);
    }

    function targetSelectors() external view returns (FuzzSelector[] memory targets) {
        bytes4[] memory actions = new bytes4[](6);
        (actions[0], actions[1], actions[2]) = (this.sign.selector, this.send.selector, this.batch.selector);
        (actions[3], actions[4], actions[5]) = (this.reenter.selector, this.cancel.selector, this.wait.selector);
        targets = new FuzzSelector[](1);
        targets[0] = FuzzSelector(address(this), actions);
    }

    function invariant_balancesAreTheModelsAndAddUp() external view {
        address[4] memory accounts = [alice, bob, SHOP, CAFE];
        uint256 total;
        for (uint256 i; i < accounts.length; ++i) {
            vm.assertEq(_balance(accounts[i]), _model.balanceOf(accounts[i]), "balance");
            total += _balance(accounts[i]);
        }
        vm.assertEq(total, 2 * FUNDS, "total");
    }

    function afterInvariant() external view {
        for (uint256 i; i < _signed.length; ++i) {
            Message memory m = abi.decode(_signed[i], (Message));
            vm.assertEq(relay.isSignerNonceConsumed(m.from, m.nonce), _model.isClosed(m.from, m.nonce), "closed");
        }
    }

    /// @dev Signs up to four messages with consecutive nonces, around the edges of windows and words.
    function sign(uint256 seed) public {
        Dice memory dice = Dice(seed);
        (address payer, address other) = dice.oneIn(2) ? (alice, bob) : (bob, alice);
        address issuer = [payer, payer, address(this), address(this), other][dice.roll(5)];
        uint256 nonce = _nonce(issuer, dice.roll(4) << 64 | [0, 4, 8, 126, 254, 9998][dice.roll(6)] + dice.roll(4));
        for (uint256 left = 1 + dice.roll(4); left > 0; --left) {
            Message memory m = dice.oneIn(4) ? _payout(payer, 0, dice.anyWidth(16), 0) : _transfer(payer, 0, 0);
            m.payments[m.payments.length - 1] = Payment(dice.oneIn(4) ? other : SHOP, dice.anyWidth(20));
            (m.nonce, m.validAfter, m.validBefore) = (nonce++, 0, block.timestamp + 1 + dice.roll(20));
            if (dice.oneIn(8)) m.validAfter = block.timestamp + dice.roll(2);
            _sign(m);
            if (dice.oneIn(12)) {
                m.last().amount += 1;
                _forged[keccak256(abi.encode(m))] = true;
            }
            _signed.push(abi.encode(m));
        }
    }

    function send(uint256 seed) external {
        Message[] memory one = list(_pick(Dice(seed))[0]);
        bool expected = _modelAccepts(abi.encodeCall(Model.execute, (_forModel(one), address(this))));
        Outcome memory outcome = _call(one[0].plainCall(), GAS_CAP);
        vm.assertEq(outcome.ok, expected, "executed");
        _count(outcome);
    }

    /// @dev A batch also leaves the state that its successful messages leave when sent one by one.
    function batch(uint256 seed) external {
        Packer memory p = _packer();
        p.dice = Dice(seed);
        p.lone = p.dice.oneIn(2);
        Message[][] memory frames = new Message[][](1 + p.dice.roll(4));
        bytes memory packed;
        uint256 failing;
        for (uint256 i; i < frames.length; ++i) {
            frames[i] = _pick(p.dice);
            packed = bytes.concat(packed, Packing.frame(p.body(frames[i]), GAS_CAP));
            if (!_modelAccepts(abi.encodeCall(Model.execute, (_forModel(frames[i]), address(this))))) {
                failing |= 2 ** i;
            }
        }

        uint256 snapshot = vm.snapshotState();
        bytes memory ids;
        for (uint256 i; i < frames.length; ++i) {
            for (uint256 j; j < frames[i].length && failing >> i & 1 == 0; ++j) {
                _accept(frames[i][j]);
                ids = bytes.concat(ids, _id(frames[i][j]));
            }
        }
        bytes32 oneByOne = _states(frames);
        vm.revertToState(snapshot);

        Outcome memory outcome = _call(p.batchCall(packed), gasleft());
        vm.assertEq(outcome.failedFrames, failing, "failed frames");
        vm.assertEq(abi.encodePacked(outcome.executed), ids, "logged ids");
        vm.assertEq(_states(frames), oneByOne, "state");
        _count(outcome);
    }

    function reenter(uint256 seed) external {
        Dice memory dice = Dice(seed);
        Message[] memory inner = _pick(dice);
        Message memory outer = dice.oneIn(3) ? inner[0] : _pick(dice)[0];
        bool expected = _modelAccepts(
            abi.encodeCall(Model.executeNested, (_forModel(list(outer))[0], address(this), _forModel(inner)))
        );
        ReentrantToken(token).arm(_packer().frameCall(_packer().body(inner)));
        Outcome memory outcome = dice.oneIn(2) ? _call(outer.plainCall(), GAS_CAP) : _batch(_frame(list(outer)));
        ReentrantToken(token).arm("");
        vm.assertEq(outcome.ok && outcome.failedFrames == 0, expected, "executed");
        if (expected) _count(outcome); // Foundry records the logs of frames that fail, too
    }

    function cancel(uint256 seed) external {
        Dice memory dice = Dice(seed);
        Message memory m = _pick(dice)[0];
        address payer = dice.oneIn(4) ? alice : m.from;
        bytes memory direct;
        bytes memory signed;
        bool expected;
        if (_is("Sliding") && dice.oneIn(2)) {
            WindowMove memory move = WindowMove(payer, m.nonce + dice.roll(2), block.timestamp + 1);
            direct = abi.encodeCall(IVariant.moveWindow, move.nonce);
            signed = abi.encodeCall(IVariant.executeWindowMove, (move, _signature(payer, _id(move))));
            expected = _modelAccepts(abi.encodeCall(Model.moveWindow, (payer, move.nonce)));
        } else {
            uint256 mask = (1 + dice.roll(7)) << (m.nonce & 0xff);
            Cancellation memory order = Cancellation(payer, uint248(m.nonce >> 8), mask, block.timestamp + 1);
            direct = abi.encodeCall(relay.cancelNonces, (order.word, mask));
            signed = abi.encodeCall(relay.executeCancellation, (order, _signature(payer, _id(order))));
            expected = _modelAccepts(abi.encodeCall(Model.cancel, (payer, m.nonce >> 8 << 8, mask)));
        }
        bool byPayer = dice.oneIn(2);
        if (byPayer) vm.prank(payer);
        (bool ok,) = address(relay).call(byPayer ? direct : signed);
        vm.assertEq(ok, expected, "cancelled");
    }

    function wait(uint256 seed) external {
        vm.warp(block.timestamp + seed % 3);
    }

    /// @dev Up to three messages of one payer: mostly recent and in order, sometimes old, reversed or repeated.
    function _pick(Dice memory dice) private view returns (Message[] memory frame) {
        uint256 index = _signed.length - 1 - dice.roll(dice.oneIn(3) ? 1000 : 8) % _signed.length;
        frame = new Message[](1 + dice.roll(3));
        for (uint256 i; i < frame.length; ++i) {
            frame[i] = abi.decode(_signed[index], (Message));
            if (frame[i].from != frame[0].from) {
                assembly ("memory-safe") {
                    mstore(frame, i)
                }
            }
            index = (index + (dice.oneIn(4) ? _signed.length - dice.roll(2) : 1)) % _signed.length;
        }
    }

    function _forModel(Message[] memory messages) private view returns (Message[] memory copies) {
        copies = abi.decode(abi.encode(messages), (Message[]));
        for (uint256 i; i < copies.length; ++i) {
            if (_forged[keccak256(abi.encode(copies[i]))]) copies[i].signature = "";
        }
    }

    function _modelAccepts(bytes memory data) private returns (bool ok) {
        (ok,) = address(_model).call(data);
    }

    function _count(Outcome memory outcome) private {
        for (uint256 i; i < outcome.executed.length; ++i) {
            vm.assertTrue(!_executed[outcome.executed[i]], "at most once");
            _executed[outcome.executed[i]] = true;
        }
    }

    function _states(Message[][] memory frames) private view returns (bytes32 state) {
        for (uint256 i; i < frames.length; ++i) {
            state = keccak256(abi.encode(state, _state(frames[i])));
        }
    }
}

contract NaiveHistories is Histories, OnNaive {}

contract BitmapHistories is Histories, OnBitmap {}

contract SlidingHistories is Histories, OnSliding {}

contract SharedHistories is Histories, OnShared {}
