// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Every library must build in a project that has none of this repository's dependencies or settings.
import {BitmapNonces} from "transferrelay/contracts/libraries/BitmapNonces.sol";
import {NaiveNonces} from "transferrelay/contracts/libraries/NaiveNonces.sol";
import {SharedNonces} from "transferrelay/contracts/libraries/SharedNonces.sol";
import {SlidingNonces} from "transferrelay/contracts/libraries/SlidingNonces.sol";
import {StateBitmap} from "transferrelay/contracts/libraries/StateBitmap.sol";
import {Notes} from "./Notes.sol";

interface Vm {
    function addr(uint256 key) external returns (address);
    function sign(uint256 key, bytes32 digest) external returns (uint8 v, bytes32 r, bytes32 s);
    function prank(address sender) external;
    function expectRevert(bytes4 selector) external;
}

/// @notice Tests the contract in docs/nonce-libraries.md.
contract NotesTest {
    Vm private constant VM = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    uint256 private constant KEY = 0xa11ce;

    Notes private immutable NOTES = new Notes();

    function testEachNonceOnceInAnyOrder() external {
        this.post(7);
        this.post(3);
        VM.expectRevert(BitmapNonces.NonceSpent.selector);
        this.post(7);

        VM.prank(VM.addr(KEY));
        NOTES.cancel(4);
        VM.expectRevert(BitmapNonces.NonceSpent.selector);
        this.post(4);
    }

    function post(uint256 nonce) external {
        (uint8 v, bytes32 r, bytes32 s) = VM.sign(KEY, NOTES.digest("hello", nonce));
        NOTES.post(VM.addr(KEY), "hello", nonce, r, s, v);
    }
}
