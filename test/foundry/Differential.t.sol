// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancellation, ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {Dice} from "./support/Dice.sol";
import {Message, list} from "./support/Message.sol";
import {OBSERVED_GAS, Observation, Observer} from "./support/Observer.sol";
import {Packer, Packing} from "./support/Packer.sol";
import {RandomCalls} from "./support/RandomCalls.sol";
import {IVariant, OnBitmap, OnNaive, OnShared, OnSliding, WindowMove} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev Sends the same calls to the reference relay and to a relay's bytecode, at one address and from one state. They
/// must return or revert with the same data, log the same, call tokens and wallets alike, and close the same nonces.
///
/// Alice has only a key. Bob is also a wallet that accepts any signature, so his damaged messages get as far as paying.
abstract contract Differential is RandomCalls {
    struct Call {
        address sender;
        bytes data;
    }

    Observer private _observer;
    address internal _reference;

    /// @dev The reference contract that specifies this variant.
    function _referenceName() internal pure virtual returns (string memory) {
        return string.concat(_variant(), "Reference");
    }

    function setUp() public override {
        super.setUp();
        _observer = new Observer();
        _reference = vm.deployCode(string.concat("ReferenceSchemes.sol:", _referenceName()));
        vm.etch(bob, type(AnySignatureWallet).runtimeCode);
        _tokens = [address(new ScriptedToken()), address(new ScriptedToken())];
        token = _tokens[0];
    }

    function testFuzz_wholeFrames(uint256 seed) external {
        Dice memory dice = _dice(seed);
        for (uint256 i; i < 3; ++i) {
            Message[] memory messages = _anyMessages(dice);
            Packer memory p = _anyPacker(dice, messages[0]);
            Call[] memory calls = new Call[](3);
            calls[0] = _otherCall(dice, messages[dice.roll(messages.length)]);
            calls[1] = calls[2] = Call(address(this), _wrap(dice, p, p.body(messages)));
            vm.assertEq(_compare(calls, messages).length, 3, "calls compared");
        }
    }

    function testFuzz_damagedFrames(uint256 seed) external {
        _compareDamaged(_dice(seed));
    }

    function testFuzz_otherFunctions(uint256 seed) external {
        Dice memory dice = _dice(seed);
        Message[] memory messages = _anyMessages(dice);
        Call[] memory calls = new Call[](12);
        for (uint256 i; i < calls.length; ++i) {
            calls[i] = _otherCall(dice, messages[dice.roll(messages.length)]);
            if (dice.oneIn(3)) calls[i].data = _damage(dice, calls[i].data);
        }
        _compare(calls, messages);
    }

    // Comparing

    /// @dev Returns what the calls did, up to the first for which the reference is short of gas. Only the reference
    /// decides that, so a faulty relay cannot escape the comparison. The state is left as it was.
    function _compare(Call[] memory calls, Message[] memory messages) internal returns (Observation[] memory compared) {
        uint256 snapshot = vm.snapshotState();
        vm.etch(address(relay), _reference.code);
        Observation[] memory expected = new Observation[](calls.length);
        uint256 count;
        for (; count < calls.length; ++count) {
            expected[count] = _observer.observe(address(relay), calls[count].sender, calls[count].data);
            if (expected[count].shortOfGas) break;
        }
        bytes memory nonces = this.noncesNear(messages);
        vm.revertToState(snapshot);

        compared = new Observation[](count);
        for (uint256 i; i < count; ++i) {
            compared[i] = _observer.observe(address(relay), calls[i].sender, calls[i].data);
            vm.assertEq(compared[i].answer, expected[i].answer, "return or revert data");
            vm.assertEq(compared[i].ok, expected[i].ok, "success");
            vm.assertEq(compared[i].logs, expected[i].logs, "logs");
            vm.assertEq(compared[i].calls, expected[i].calls, "calls");
        }
        if (count == calls.length) vm.assertEq(this.noncesNear(messages), nonces, "nonces");
        vm.revertToStateAndDelete(snapshot);
    }

    /// @dev Sends a damaged call twice, since damage can move a nonce to where `noncesNear` does not look.
    function _compareTwice(bytes memory data, Message[] memory messages) internal returns (Observation[] memory) {
        Call[] memory calls = new Call[](2);
        calls[0] = calls[1] = Call(address(this), data);
        return _compare(calls, messages);
    }

    function _compareDamaged(Dice memory dice) internal returns (uint256 compared, uint256 executed) {
        Message[] memory messages = _anyMessages(dice);
        Packer memory p = _anyPacker(dice, messages[0]);
        bytes memory body = p.body(messages);
        for (uint256 i; i < 8; ++i) {
            Observation[] memory seen = _compareTwice(_damagedCall(dice, p, body), messages);
            if (seen.length == 0) continue;
            ++compared;
            if (seen[0].executed) ++executed;
        }
    }

    /// @dev What the getters say of the first message's nonce and those around it. Each variant lacks some getters.
    function noncesNear(Message[] calldata messages) external view returns (bytes memory answers) {
        (address payer, uint256 nonce) = (messages[0].from, messages[0].nonce);
        unchecked {
            for (uint256 i; i <= messages[messages.length - 1].nonce - nonce + 2 && i < 10; ++i) {
                answers = abi.encodePacked(answers, relay.isSignerNonceConsumed(payer, nonce + i - 1));
            }
            answers = abi.encodePacked(answers, relay.isSignerNonceConsumed(payer, nonce - 128));
        }
        return bytes.concat(
            answers,
            _ask(abi.encodeCall(relay.isSignerNonceConsumed, (payer == bob ? alice : bob, nonce))),
            _ask(abi.encodeCall(IVariant.signerNonceBitmap, (payer, uint248(nonce >> 8)))),
            _ask(abi.encodeCall(IVariant.signerNonceWindow, (payer, uint192(nonce >> 64)))),
            _ask(abi.encodeCall(IVariant.issuerNonceBitmap, uint248(nonce >> 8)))
        );
    }

    function _ask(bytes memory question) private view returns (bytes memory) {
        (bool ok, bytes memory answer) = address(relay).staticcall(question);
        return abi.encodePacked(ok, answer);
    }

    // Making calls

    /// @dev Never the seed of zero, which rolls only zeros.
    function _dice(uint256 seed) internal pure returns (Dice memory) {
        return Dice(uint256(keccak256(abi.encode(seed))));
    }

    /// @dev One payer's messages, of which some are at or past the edge of what is valid.
    function _anyMessages(Dice memory dice) private view returns (Message[] memory messages) {
        messages = _messages(dice, dice.oneIn(4) ? alice : bob);
        uint256 moved = dice.oneIn(4) ? _edgeNonce(dice) : messages[0].nonce;
        unchecked {
            moved -= messages[0].nonce;
        }
        for (uint256 i; i < messages.length; ++i) {
            Message memory m = messages[i];
            unchecked {
                m.nonce += moved;
            }
            if (dice.oneIn(24)) m.validAfter = NOW - dice.roll(2);
            if (dice.oneIn(24)) m.validBefore = NOW + dice.roll(2);
            if (dice.oneIn(12)) m.last().amount = type(uint256).max;
            if (dice.oneIn(12)) m.payments[dice.roll(m.payments.length)].to = address(uint160(0xf1 + dice.roll(7)));
            m.signature = m.signature.length == 64 ? _signature(m.from, _id(m)) : _longSignature(m.from, _id(m));
            if (dice.oneIn(m.from == bob ? 3 : 12)) m.signature = _slice(m.signature, 0, dice.roll(40));
        }
    }

    /// @dev Near the sliding window's jump limit, near the last nonce, or issued by the submitter or by a stranger.
    function _edgeNonce(Dice memory dice) private view returns (uint256) {
        uint256[4] memory edges =
            [9998, type(uint256).max - 3, uint256(uint160(address(this))) << 96, uint256(uint160(SHOP)) << 96];
        return edges[dice.roll(4)] + dice.roll(4);
    }

    /// @dev A frame as a direct call, or in a batch, perhaps next to another frame.
    function _wrap(Dice memory dice, Packer memory p, bytes memory body) private view returns (bytes memory) {
        return dice.oneIn(3) ? p.frameCall(body) : p.batchCall(_frames(dice, p, body));
    }

    function _frames(Dice memory dice, Packer memory p, bytes memory body) private view returns (bytes memory) {
        bytes memory frame = Packing.frame(body, OBSERVED_GAS);
        if (!dice.oneIn(3)) return frame;
        bytes memory other = Packing.frame(p.body(list(_transfer(alice, 7, 5))), OBSERVED_GAS);
        return dice.oneIn(2) ? bytes.concat(frame, other) : bytes.concat(other, frame);
    }

    /// @dev Damages the frame, the batch around it, or the calldata around that.
    function _damagedCall(Dice memory dice, Packer memory p, bytes memory body) private view returns (bytes memory) {
        if (!dice.oneIn(3)) return _wrap(dice, p, _damage(dice, body));
        if (dice.oneIn(2)) {
            return abi.encodeCall(relay.executeBatch, _damage(dice, bytes.concat(p.header(), _frames(dice, p, body))));
        }
        bytes memory data = _damage(dice, _wrap(dice, p, body));
        if (bytes4(data) == ITransferRelay.relayFrameAtomically.selector && data.length > 4 + 96) {
            for (uint256 i; i < 12; ++i) {
                (data[4 + 32 + i], data[4 + 64 + i]) = (0, 0); // see test_onlyTheReferenceRefusesDirtyDefaultAddresses
            }
        }
        return data;
    }

    /// @dev A call to any function that takes no packed frame, on or near the nonce of `m`.
    function _otherCall(Dice memory dice, Message memory m) private view returns (Call memory) {
        uint256 kind = dice.roll(10);
        uint256 nonce;
        unchecked {
            nonce = m.nonce + [0, 1, 127, 128, 10_000][dice.roll(5)] - dice.roll(2);
        }
        uint256 mask = dice.anyWidth(8) << nonce % 256;
        Cancellation memory order = Cancellation(m.from, uint248(nonce >> 8), mask, NOW + dice.roll(4));
        WindowMove memory move = WindowMove(m.from, nonce, order.deadline);

        bytes memory data = m.plainCall();
        if (kind == 0) data = abi.encodeCall(relay.cancelNonce, nonce);
        if (kind == 1) data = abi.encodeCall(relay.cancelNonces, (order.word, mask));
        if (kind == 2) data = abi.encodeCall(relay.executeCancellation, (order, _signature(m.from, _id(order))));
        if (kind == 3) data = abi.encodeCall(IVariant.moveWindow, nonce);
        if (kind == 4) data = abi.encodeCall(IVariant.executeWindowMove, (move, _signature(m.from, _id(move))));
        if (kind == 5) data = abi.encodeCall(relay.verifySignature, (m.from, _id(m), m.signature));
        if (kind == 6) data = abi.encodeCall(relay.eip712Domain, ());
        return Call(dice.oneIn(4) ? address(this) : m.from, data);
    }
}

contract AnySignatureWallet {
    function isValidSignature(bytes32, bytes calldata) external pure returns (bytes4) {
        return this.isValidSignature.selector;
    }
}

/// @dev Keeps no balances, so that any amount can be paid. It has no `permit`, and answers oddly for some recipients.
contract ScriptedToken {
    function transferFrom(address, address to, uint256) external pure returns (bool) {
        assembly {
            mstore(0, 1)
            switch to
            case 0xf1 { return(0, 0) }
            case 0xf2 { return(1, 31) }
            case 0xf3 { return(0, 600) }
            case 0xf4 { revert(0, 0) }
            case 0xf5 { revert(0, 32) }
            case 0xf6 { revert(0, 600) }
        }
        return to != address(0xf7);
    }
}

contract NaiveDifferential is Differential, OnNaive {}

/// @dev All variants have the same decoder, so the tests that concern only that run on one of them.
contract BitmapDifferential is Differential, OnBitmap {
    /// @dev Shows that `testFuzz_damagedFrames` is not idle: most of its calls are compared, and many of them pay.
    function test_damagedFramesGetAsFarAsPaying() external {
        (uint256 compared, uint256 executed) = (0, 0);
        for (uint256 seed; seed < 16; ++seed) {
            (uint256 moreCompared, uint256 moreExecuted) = _compareDamaged(_dice(seed));
            (compared, executed) = (compared + moreCompared, executed + moreExecuted);
        }
        vm.assertTrue(10 * compared >= 9 * 16 * 8, "nine in ten compared");
        vm.assertTrue(10 * executed >= 16 * 8, "one in ten executed");
    }

    /// @dev The one known difference. A batch drops such bits, so only a direct call can have them.
    function test_onlyTheReferenceRefusesDirtyDefaultAddresses() external {
        Message memory m = _transfer(bob, 0, 5);
        Packer memory p = _packer();
        bytes memory data = p.frameCall(p.body(list(m)));
        data[4 + 64] = 0x80; // above the token
        uint256 snapshot = vm.snapshotState();
        vm.assertTrue(_call(data, GAS_CAP).executed[0] != _id(m), "the bits are part of what the wallet accepted");
        vm.revertToState(snapshot);
        vm.etch(address(relay), _reference.code);
        vm.assertTrue(!_call(data, GAS_CAP).ok, "refused");
    }

    function test_bothDropTheUpperBitsOfDefaultAddresses() external {
        Message memory m = _transfer(bob, 0, 5);
        Packer memory p = _packer();
        p.defaults.to = SHOP;
        bytes memory batch =
            bytes.concat(p.number(2 ** 255 | uint256(uint160(SHOP))), p.number(2 ** 160 | uint256(uint160(token))));
        batch = bytes.concat(batch, p.number(0), p.number(m.validBefore), p.number(0));
        batch = bytes.concat(batch, Packing.frame(p.body(list(m)), OBSERVED_GAS));
        vm.assertTrue(_compareTwice(abi.encodeCall(relay.executeBatch, batch), list(m))[0].executed, "executed");
    }

    /// @dev The reports differ in their gas, which is in bytes 1 to 15 of each frame's word.
    function test_simulationsReportTheSameFailures() external {
        bytes memory frame = _frame(list(_transfer(alice, 0, 5)));
        bytes memory data = abi.encodeCall(relay.simulateBatch, bytes.concat(_packer().header(), frame, frame));
        bytes memory actual = _call(data, 4 * GAS_CAP).answer;
        vm.etch(address(relay), _reference.code);
        bytes memory expected = _call(data, 4 * GAS_CAP).answer;
        for (uint256 i = 1; i < 16; ++i) {
            (actual[68 + i], actual[100 + i], expected[68 + i], expected[100 + i]) = (0, 0, 0, 0);
        }
        vm.assertEq(actual, expected, "report");
    }

    /// @dev Random damage seldom hits a head or a flag, so this flips each bit of two short frames, and cuts them at
    /// each byte.
    function testSweep_everyBitAndEveryLength() external {
        Message[] memory messages = new Message[](4);
        (messages[0], messages[1]) = (_transfer(bob, 1, 5), _transfer(bob, 2, 6));
        (messages[2], messages[3]) = (_payout(bob, 4, 7, 8), _transfer(bob, 5, 9));
        (messages[1].token, messages[1].validAfter, messages[1].validBefore) = (_tokens[1], 1, NOW + 1);
        messages[3].permit = abi.encodePacked(hex"f801f802", type(uint256).max, uint256(0));
        for (uint256 i; i < 4; ++i) {
            messages[i].signature = hex"01";
        }
        _sweep(_packer().body(messages), messages);

        // A lone frame whose options are empty, so that each flag is tried alone.
        messages = list(_transfer(bob, 1, 5));
        _sweep(abi.encodePacked(bob, hex"fe", hex"f801", SHOP, uint8(5), hex"00", messages[0].signature), messages);
    }

    function _sweep(bytes memory body, Message[] memory messages) private {
        for (uint256 pos; pos < body.length; ++pos) {
            this.sweepByte(body, pos, messages);
        }
    }

    /// @dev External, so that it starts with empty memory.
    function sweepByte(bytes memory body, uint256 pos, Message[] memory messages) external {
        Call[] memory calls = new Call[](1);
        for (uint256 bit; bit <= 8; ++bit) {
            bytes memory damaged = _slice(body, 0, bit == 8 ? pos : body.length);
            if (bit < 8) damaged[pos] ^= bytes1(uint8(2 ** bit));
            calls[0] = Call(address(this), _packer().frameCall(damaged));
            _compare(calls, messages);
        }
    }
}

contract SlidingDifferential is Differential, OnSliding {}

contract SharedDifferential is Differential, OnShared {}
