// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancellation, ITransferRelay, Payment} from "../../../contracts/interfaces/ITransferRelay.sol";
import {Ledger, StandardToken} from "../../contracts/AwkwardTokens.sol";
import {CANCELLATION_TYPE, DOMAIN_TYPE, Message, WINDOW_MOVE_TYPE, list} from "./Message.sol";
import {Packer, Packing} from "./Packer.sol";
import {OnVariant, WindowMove} from "./Variants.sol";
import {Vm, vm} from "./Vm.sol";

/// @dev A relay, a plain token and payers who have approved it. The test contract is the submitter.
abstract contract RelayTest is OnVariant {
    enum Path {
        Plain,
        Batch, // in which a simple transfer is a lone frame
        Frame // called directly, and never in the lone form
    }

    /// @dev What a call to the relay did.
    struct Outcome {
        bool ok;
        bytes answer;
        bytes32[] executed;
        uint256 failedFrames; // a bit for each
        bytes reason; // of the last frame that failed
    }

    uint256 internal constant NOW = 1_800_000_000;
    uint256 internal constant FUNDS = 1_000_000;
    uint256 internal constant GAS_CAP = 12_000_000;
    address internal constant SHOP = address(0x5109);
    address internal constant CAFE = address(0xcafe);

    ITransferRelay internal relay;
    address internal token;
    address internal alice;
    address internal bob;
    Path internal path;

    mapping(address payer => uint256) private _keys;
    address private _bystander;
    address private _bystanderToken;
    uint256 private _bystanderSeq;

    /// @dev Runs a test three times from the same state, once for each way to execute a message.
    modifier eachPath() {
        for (uint256 i; i <= uint256(type(Path).max); ++i) {
            uint256 snapshot = vm.snapshotState();
            path = Path(i);
            _;
            vm.revertToState(snapshot);
        }
    }

    function setUp() public virtual {
        vm.warp(NOW);
        relay = ITransferRelay(vm.deployCode(string.concat(_variant(), "TransferRelay")));
        (alice, bob, _bystander) = (_account(1), _account(2), _account(3));
        _useToken(_fixture("PlainToken"));
        _fund(_bystander);
        _bystanderToken = token;
    }

    function _account(uint256 key) internal returns (address account) {
        _keys[account = vm.addr(key)] = key;
    }

    function _fixture(string memory name) internal returns (address) {
        return vm.deployCode(string.concat("AwkwardTokens.sol:", name));
    }

    function _useToken(address next) internal {
        token = next;
        _fund(alice);
        _fund(bob);
    }

    function _fund(address payer) internal {
        Ledger(token).mint(payer, FUNDS);
        _approve(payer, type(uint256).max);
    }

    function _approve(address payer, uint256 amount) internal {
        vm.prank(payer);
        (bool ok,) = token.call(abi.encodeCall(StandardToken.approve, (address(relay), amount)));
        vm.assertTrue(ok, "approved");
    }

    function _balance(address account) internal view returns (uint256) {
        return Ledger(token).balanceOf(account);
    }

    // Signing

    /// @dev A nonce that anyone may submit.
    function _nonce(address payer, uint256 seq) internal pure returns (uint256) {
        return _is("Shared") ? uint256(uint160(payer)) << 96 | seq : seq;
    }

    /// @dev A signed transfer to the shop, valid for a day.
    function _transfer(address payer, uint256 seq, uint256 amount) internal view returns (Message memory m) {
        (m.from, m.token, m.nonce, m.validBefore) = (payer, token, _nonce(payer, seq), NOW + 1 days);
        m.payments = new Payment[](1);
        m.payments[0] = Payment(SHOP, amount);
        return _sign(m);
    }

    /// @dev A signed payout to the cafe and then the shop.
    function _payout(address payer, uint256 seq, uint256 toCafe, uint256 toShop)
        internal
        view
        returns (Message memory m)
    {
        m = _transfer(payer, seq, 0);
        (m.isPayout, m.payments) = (true, new Payment[](2));
        (m.payments[0], m.payments[1]) = (Payment(CAFE, toCafe), Payment(SHOP, toShop));
        return _sign(m);
    }

    /// @dev Leaves the signature as it is if the payer has no key.
    function _sign(Message memory m) internal view returns (Message memory) {
        if (_keys[m.from] != 0) m.signature = _signature(m.from, _id(m));
        return m;
    }

    function _signature(address signer, bytes32 digest) internal view returns (bytes memory) {
        (bytes32 r, bytes32 yParityAndS) = vm.signCompact(_keys[signer], digest);
        return abi.encode(r, yParityAndS);
    }

    function _longSignature(address signer, bytes32 digest) internal view returns (bytes memory) {
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(_keys[signer], digest);
        return abi.encodePacked(r, s, v);
    }

    function _id(Message memory m) internal view returns (bytes32) {
        return _digest(m.structHash());
    }

    function _id(Cancellation memory order) internal view returns (bytes32) {
        return _digest(keccak256(abi.encode(CANCELLATION_TYPE, order)));
    }

    function _id(WindowMove memory order) internal view returns (bytes32) {
        return _digest(keccak256(abi.encode(WINDOW_MOVE_TYPE, order)));
    }

    function _digest(bytes32 structHash) internal view returns (bytes32) {
        bytes memory domain = abi.encode(DOMAIN_TYPE, keccak256("TransferRelay"), keccak256("1"), block.chainid, relay);
        return keccak256(abi.encodePacked(hex"1901", keccak256(domain), structHash));
    }

    // Executing

    /// @dev Its defaults are those of `_transfer`, which so takes the relay's fast path.
    function _packer() internal view returns (Packer memory p) {
        (p.defaults.token, p.defaults.validBefore) = (token, NOW + 1 days);
        p.lone = path == Path.Batch;
    }

    function _frame(Message[] memory messages) internal view returns (bytes memory) {
        return Packing.frame(_packer().body(messages), GAS_CAP);
    }

    function _batch(bytes memory frames) internal returns (Outcome memory) {
        return _call(_packer().batchCall(frames), gasleft());
    }

    function _call(bytes memory data, uint256 gas) internal returns (Outcome memory outcome) {
        vm.recordLogs();
        (outcome.ok, outcome.answer) = address(relay).call{gas: gas}(data);
        Vm.Log[] memory logs = vm.getRecordedLogs();
        bytes memory ids;
        for (uint256 i; i < logs.length && outcome.ok; ++i) {
            Vm.Log memory log = logs[i];
            if (log.emitter != address(relay)) continue;
            if (log.topics[0] == ITransferRelay.Executed.selector) ids = bytes.concat(ids, log.data);
            if (log.topics[0] == ITransferRelay.ExecutedMany.selector) {
                ids = abi.encodePacked(ids, abi.decode(log.data, (bytes32[])));
            }
            if (log.topics[0] == ITransferRelay.FrameFailed.selector) {
                uint256 index;
                (index, outcome.reason) = abi.decode(log.data, (uint256, bytes));
                outcome.failedFrames |= 2 ** index;
            }
        }
        outcome.executed = abi.decode(abi.encodePacked(uint256(32), ids.length / 32, ids), (bytes32[]));
    }

    /// @dev The call that executes a message by the current path.
    function _callFor(Message memory m) internal view returns (bytes memory) {
        return _callFor(m, GAS_CAP);
    }

    /// @dev As `_callFor`, for a token to make with the gas that it has inside another call.
    function _callbackFor(Message memory m) internal view returns (bytes memory) {
        return _callFor(m, GAS_CAP / 4);
    }

    function _callFor(Message memory m, uint256 gasCap) private view returns (bytes memory) {
        if (path == Path.Plain) return m.plainCall();
        if (path == Path.Frame) return _packer().frameCall(_packer().body(list(m)));
        return _packer().batchCall(Packing.frame(_packer().body(list(m)), gasCap));
    }

    function _accept(Message memory m) internal {
        Outcome memory outcome = _call(_callFor(m), 2 * GAS_CAP);
        if (outcome.executed.length == 0) vm.assertEq(bytes.concat(outcome.answer, outcome.reason), "", "reason");
        vm.assertTrue(outcome.executed.length != 0, "executed");
        vm.assertEq(outcome.executed[outcome.executed.length - 1], _id(m), "logged id");
        vm.assertTrue(relay.isSignerNonceConsumed(m.from, m.nonce), "nonce spent");
    }

    function _refuse(Message memory m, bytes4 selector) internal {
        _refuse(m, abi.encodePacked(selector));
    }

    /// @dev The message fails for this reason and leaves no trace. In a batch, the frames around it execute.
    function _refuse(Message memory m, bytes memory reason) internal {
        bytes32 before = _state(list(m));
        if (path == Path.Batch) {
            _refuseFrame(_packer().body(list(m)), reason);
        } else {
            Outcome memory outcome = _call(_callFor(m), GAS_CAP);
            vm.assertTrue(!outcome.ok, "refused");
            vm.assertEq(outcome.answer, reason, "reason");
        }
        vm.assertEq(_state(list(m)), before, "no trace");
    }

    function _refuseFrame(bytes memory body, bytes4 selector) internal {
        _refuseFrame(body, abi.encodePacked(selector));
    }

    function _refuseFrame(bytes memory body, bytes memory reason) internal {
        Outcome memory outcome =
            _batch(bytes.concat(_bystanderFrame(), Packing.frame(body, GAS_CAP), _bystanderFrame()));
        vm.assertEq(outcome.failedFrames, 0x2, "only the middle frame failed");
        vm.assertEq(outcome.reason, reason, "reason");
        vm.assertEq(outcome.executed.length, 2, "bystander's messages executed");
    }

    function _bystanderFrame() private returns (bytes memory) {
        Message memory m = _transfer(_bystander, _bystanderSeq++, 1);
        (m.token, m.payments[0].to) = (_bystanderToken, address(0xb1));
        return _frame(list(_sign(m)));
    }

    /// @dev A hash of all that the messages could change. A token that does not answer counts as unchanged.
    function _state(Message[] memory messages) internal view returns (bytes32 state) {
        for (uint256 i; i < messages.length; ++i) {
            Message memory m = messages[i];
            state = keccak256(abi.encode(state, relay.isSignerNonceConsumed(m.from, m.nonce)));
            for (uint256 j; j <= m.payments.length; ++j) {
                address account = j < m.payments.length ? m.payments[j].to : m.from;
                (bool ok, bytes memory balance) =
                    m.token.staticcall{gas: 20_000}(abi.encodeCall(Ledger(token).balanceOf, account));
                state = keccak256(abi.encode(state, ok, balance));
            }
        }
    }

    function _transferFailed(address to, bytes memory reason) internal pure returns (bytes memory) {
        return abi.encodeWithSelector(ITransferRelay.TransferFailed.selector, to, reason);
    }

    function _text(string memory reason) internal pure returns (bytes memory) {
        return abi.encodeWithSignature("Error(string)", reason);
    }
}
