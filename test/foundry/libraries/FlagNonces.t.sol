// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {BitmapNonces} from "../../../contracts/libraries/BitmapNonces.sol";
import {NaiveNonces} from "../../../contracts/libraries/NaiveNonces.sol";
import {SharedNonces} from "../../../contracts/libraries/SharedNonces.sol";
import {Dice} from "../support/Dice.sol";
import {vm} from "../support/Vm.sol";

/// @dev For one signer, each of these libraries is a set of closed nonces.
abstract contract FlagNonces {
    mapping(uint256 nonce => bool) private _closed;

    function isClosed(uint256 nonce) public view virtual returns (bool);
    function spend(uint256 nonce) external virtual;
    function close(uint248 word, uint256 mask) public virtual returns (uint256);

    function testFuzz_agreesWithASet(uint256 seed, uint256 base) external {
        Dice memory dice = Dice(seed);
        for (uint256 i; i < 30; ++i) {
            // Nonces that differ in one bit, or at the ends of a word, are the likeliest to be confused.
            uint256 nonce = base ^ dice.roll(4) << [0, 6, 7, 8, 95, 254][dice.roll(6)];
            vm.assertEq(isClosed(nonce), _closed[nonce], "closed before");
            if (dice.oneIn(4)) {
                uint256 bit = 2 ** (nonce & 0xff);
                uint256 other = 2 ** ((nonce ^ 1) & 0xff);
                uint256 open = (_closed[nonce] ? 0 : bit) | (_closed[nonce ^ 1] ? 0 : other);
                vm.assertEq(close(uint248(nonce >> 8), bit | other), open, "newly closed");
                _closed[nonce ^ 1] = true;
            } else {
                if (_closed[nonce]) vm.expectRevert(NaiveNonces.NonceSpent.selector);
                this.spend(nonce);
            }
            _closed[nonce] = true;
            vm.assertTrue(isClosed(nonce), "closed after");
        }
    }
}

abstract contract RunNonces is FlagNonces {
    function spendRun(uint256 first, uint256 count) external virtual;

    function testFuzz_runIsExactlyItsNoncesOrNothing(uint248 word, uint8 offset, uint8 more, uint8 taken) external {
        (uint256 base, uint256 end) = (uint256(word) << 8, uint256(offset) + more + 1);
        this.spend(base + taken);
        bool free = taken < offset || taken >= end;
        if (end > 256) vm.expectRevert(BitmapNonces.RunLeavesWord.selector);
        else if (!free) vm.expectRevert(BitmapNonces.NonceSpent.selector);
        this.spendRun(base + offset, uint256(more) + 1);
        for (uint256 i; i < 256; ++i) {
            vm.assertEq(isClosed(base + i), i == taken || end <= 256 && free && i >= offset && i < end, "closed");
        }
    }

    function test_runOfAWholeWord() external {
        this.spendRun(256, 256);
        vm.assertEq(close(1, type(uint256).max), 0, "left open");
        vm.assertTrue(!isClosed(255) && !isClosed(512), "neighbours open");
    }
}

contract NaiveNoncesTest is FlagNonces {
    mapping(uint256 nonce => bool) private _spent;

    function isClosed(uint256 nonce) public view override returns (bool) {
        return NaiveNonces.isSpent(_spent, nonce);
    }

    function spend(uint256 nonce) external override {
        NaiveNonces.spend(_spent, nonce);
    }

    function close(uint248 word, uint256 mask) public override returns (uint256) {
        return NaiveNonces.close(_spent, word, mask);
    }
}

contract BitmapNoncesTest is RunNonces {
    mapping(uint248 word => uint256) private _words;

    function isClosed(uint256 nonce) public view override returns (bool) {
        return BitmapNonces.isSpent(_words, nonce);
    }

    function spend(uint256 nonce) external override {
        BitmapNonces.spend(_words, nonce);
    }

    function spendRun(uint256 first, uint256 count) external override {
        BitmapNonces.spendRun(_words, first, count);
    }

    function close(uint248 word, uint256 mask) public override returns (uint256) {
        return BitmapNonces.close(_words, word, mask);
    }
}

contract SharedNoncesTest is RunNonces {
    address private constant SIGNER = address(0x51);

    mapping(uint248 word => SharedNonces.Word) private _words;

    function isClosed(uint256 nonce) public view override returns (bool) {
        return SharedNonces.isClosed(_words, SIGNER, nonce);
    }

    function spend(uint256 nonce) external override {
        this.spendRun(nonce, 1);
    }

    function spendRun(uint256 first, uint256 count) external override {
        spendAs(SIGNER, address(uint160(first >> 96)), first, count);
    }

    function spendAs(address signer, address submitter, uint256 first, uint256 count) public {
        SharedNonces.spendRun(_words, signer, submitter, first, count);
    }

    function close(uint248 word, uint256 mask) public override returns (uint256) {
        return SharedNonces.cancel(_words, SIGNER, word, mask);
    }

    function testFuzz_issuerIsTheSubmitterOrTheSigner(address issuer, uint96 seq, bool signs, bool submits) external {
        address stranger = address(~uint160(issuer));
        if (!signs && !submits) vm.expectRevert(abi.encodeWithSelector(SharedNonces.NotIssuer.selector, issuer));
        this.spendAs(signs ? issuer : stranger, submits ? issuer : stranger, uint256(uint160(issuer)) << 96 | seq, 1);
    }

    function test_cancellationBindsOnlyItsSigner() external {
        close(0, 1);
        spendAs(address(0x52), address(0), 0, 1);
        vm.assertTrue(SharedNonces.isClosed(_words, address(0x53), 0), "spent for all");
    }
}
