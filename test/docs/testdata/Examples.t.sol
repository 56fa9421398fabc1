// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {BitmapNonces} from "transferrelay/contracts/libraries/BitmapNonces.sol";
import {NaiveNonces} from "transferrelay/contracts/libraries/NaiveNonces.sol";
import {SharedNonces} from "transferrelay/contracts/libraries/SharedNonces.sol";
import {SlidingNonces} from "transferrelay/contracts/libraries/SlidingNonces.sol";
import {StateBitmap} from "transferrelay/contracts/libraries/StateBitmap.sol";
import {CheckIns} from "./CheckIns.sol";
import {Invoices} from "./Invoices.sol";
import {Meters} from "./Meters.sol";
import {Notes} from "./Notes.sol";
import {Orders} from "./Orders.sol";
import {Signed} from "./Signed.sol";

interface Vm {
    function addr(uint256 key) external returns (address);
    function eip712HashTypedData(string calldata json) external returns (bytes32);
    function expectRevert(bytes4 selector) external;
    function expectRevert(bytes calldata data) external;
    function prank(address sender) external;
    function sign(uint256 key, bytes32 digest) external returns (uint8 v, bytes32 r, bytes32 s);
    function toString(address value) external returns (string memory);
    function toString(bytes32 value) external returns (string memory);
    function toString(uint256 value) external returns (string memory);
    function warp(uint256 timestamp) external;
}

/// @notice Tests the contracts in docs/nonce-libraries.md, in a project with none of this repository's dependencies or
/// settings. It signs typed data as a wallet does, from JSON, so Foundry and not the examples works out each digest.
contract ExamplesTest {
    Vm private constant VM = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    uint256 private constant KEY = 0xa11ce;
    uint256 private constant DEADLINE = 1000;

    address private immutable SIGNER = VM.addr(KEY);
    Notes private immutable NOTES = new Notes();
    Invoices private immutable INVOICES = new Invoices();
    Meters private immutable METERS = new Meters();
    CheckIns private immutable CHECK_INS = new CheckIns();
    Orders private immutable ORDERS = new Orders();

    function testBitmap() external {
        this.post(7, "hello");
        this.post(3, "hello");
        VM.expectRevert(BitmapNonces.NonceSpent.selector);
        this.post(7, "hello");

        VM.prank(SIGNER);
        NOTES.cancel(4);
        VM.expectRevert(BitmapNonces.NonceSpent.selector);
        this.post(4, "hello");
    }

    function testAlteredOrExpiredIsRefused() external {
        VM.expectRevert(Signed.BadSignature.selector);
        this.post(1, "altered");
        VM.warp(DEADLINE);
        VM.expectRevert(Signed.Expired.selector);
        this.post(1, "hello");
    }

    function testNaive() external {
        this.approve(keccak256("March"));
        this.approve(keccak256("January"));
        VM.expectRevert(NaiveNonces.NonceSpent.selector);
        this.approve(keccak256("March"));

        VM.prank(SIGNER);
        INVOICES.cancel(keccak256("May"));
        VM.expectRevert(NaiveNonces.NonceSpent.selector);
        this.approve(keccak256("May"));
    }

    function testSliding() external {
        this.report(200);
        this.report(73);
        _expectCode(SlidingNonces.Code.AlreadyRecorded);
        this.report(200);
        _expectCode(SlidingNonces.Code.TooOld);
        this.report(72);

        VM.prank(SIGNER);
        METERS.cancel(100);
        _expectCode(SlidingNonces.Code.AlreadyRecorded);
        this.report(100);
    }

    function testShared() external {
        uint256 tickets = uint256(uint160(address(this))) << 96;
        this.checkIn(tickets | 7);
        this.checkIn(tickets | 3);
        VM.expectRevert(SharedNonces.NonceSpent.selector);
        this.checkIn(tickets | 7);
        VM.expectRevert(abi.encodeWithSelector(SharedNonces.NotIssuer.selector, address(0xbad)));
        this.checkIn(0xbad << 96);

        VM.prank(SIGNER);
        CHECK_INS.cancel(tickets | 4);
        VM.expectRevert(SharedNonces.NonceSpent.selector);
        this.checkIn(tickets | 4);
    }

    function testStateBitmap() external {
        this.fill(7);
        this.fill(3);
        VM.expectRevert(abi.encodeWithSelector(StateBitmap.UnexpectedState.selector, 1));
        this.fill(7);

        VM.prank(SIGNER);
        ORDERS.cancel(4);
        VM.expectRevert(abi.encodeWithSelector(StateBitmap.UnexpectedState.selector, 2));
        this.fill(4);
        require(ORDERS.state(SIGNER, 3) == 1 && ORDERS.state(SIGNER, 4) == 2 && ORDERS.state(SIGNER, 5) == 0);
    }

    // Each of these signs and submits. They are external so that `expectRevert` applies to the whole.

    function post(uint256 nonce, string memory submitted) external {
        string memory types = '{"name":"text","type":"string"},{"name":"nonce","type":"uint256"}';
        string memory values = string.concat('"text":"hello","nonce":', VM.toString(nonce));
        NOTES.post(SIGNER, submitted, nonce, DEADLINE, _sign("Notes", address(NOTES), "Note", types, values));
    }

    function approve(bytes32 invoice) external {
        string memory types = '{"name":"invoice","type":"bytes32"}';
        string memory values = string.concat('"invoice":"', VM.toString(invoice), '"');
        INVOICES.approve(SIGNER, invoice, DEADLINE, _sign("Invoices", address(INVOICES), "Approval", types, values));
    }

    function report(uint64 seq) external {
        string memory types = '{"name":"value","type":"uint256"},{"name":"seq","type":"uint64"}';
        string memory values = string.concat('"value":42,"seq":', VM.toString(seq));
        METERS.report(SIGNER, 42, seq, DEADLINE, _sign("Meters", address(METERS), "Reading", types, values));
    }

    function checkIn(uint256 ticket) external {
        string memory types = '{"name":"ticket","type":"uint256"}';
        string memory values = string.concat('"ticket":"', VM.toString(ticket), '"');
        CHECK_INS.checkIn(SIGNER, ticket, DEADLINE, _sign("CheckIns", address(CHECK_INS), "CheckIn", types, values));
    }

    function fill(uint256 number) external {
        string memory types = '{"name":"amount","type":"uint256"},{"name":"number","type":"uint256"}';
        string memory values = string.concat('"amount":42,"number":', VM.toString(number));
        ORDERS.fill(SIGNER, 42, number, DEADLINE, _sign("Orders", address(ORDERS), "Order", types, values));
    }

    /// @dev Signs a struct of the signer, the given fields and the deadline.
    function _sign(string memory name, address target, string memory primary, string memory types, string memory values)
        private
        returns (bytes memory)
    {
        string memory json = string.concat('{"primaryType":"', primary, '","types":{"', primary, '":[');
        json = string.concat(json, '{"name":"signer","type":"address"},', types, ',{"name":"deadline","type":"uint256"}]}');
        json = string.concat(json, ',"domain":{"name":"', name, '","version":"1","chainId":31337');
        json = string.concat(json, ',"verifyingContract":"', VM.toString(target), '"}');
        json = string.concat(json, ',"message":{"signer":"', VM.toString(SIGNER), '",', values, ',"deadline":1000}}');
        (uint8 v, bytes32 r, bytes32 s) = VM.sign(KEY, VM.eip712HashTypedData(json));
        return abi.encodePacked(r, s, v);
    }

    function _expectCode(SlidingNonces.Code code) private {
        VM.expectRevert(abi.encodeWithSelector(SlidingNonces.NotRecorded.selector, code));
    }
}
