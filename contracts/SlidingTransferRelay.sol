// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {Core} from "./internal/Core.sol";
import {SlidingNonces} from "./libraries/SlidingNonces.sol";

/// @notice Closes all nonces of `from` that lie below `nonce` in its lane. Valid while `block.timestamp < deadline`.
struct WindowMove {
    address from;
    uint256 nonce;
    uint256 deadline;
}

/// @title A relay with one storage slot for each lane of a payer, for ever
/// @notice A nonce is `lane << 64 | seq`. Spending or cancelling `seq` closes all of its lane up to `seq - 128`.
/// @dev It must follow the rules in internal/MemoryMap.sol. For a new variant, inherit `TransferRelay`, not `Core`.
contract SlidingTransferRelay is Core {
    using SlidingNonces for SlidingNonces.Window;

    bytes32 private constant WINDOW_MOVE_TYPE = keccak256("WindowMove(address from,uint256 nonce,uint256 deadline)");

    mapping(address signer => mapping(uint192 lane => SlidingNonces.Window)) public signerNonceWindow;

    /// @notice The payer cancelled the nonces from `start` up to but not including `end`, except each `start + i`
    /// for which bit `i` of `closedBefore` is set.
    event WindowMoved(address indexed from, uint256 start, uint256 end, uint128 closedBefore);

    error NonceSpent();
    error NonceTooOld();
    error NonceTooNew();

    function nonceScheme() external pure returns (string memory) {
        return "sliding";
    }

    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool) {
        return _window(signer, nonce).isClosed(_seq(nonce));
    }

    /// @notice Closes all of the caller's nonces that lie below `nonce` in its lane. It succeeds even if they
    /// have been executed: `WindowMoved` says which were still open.
    function moveWindow(uint256 nonce) external {
        _move(msg.sender, nonce);
    }

    /// @notice As `moveWindow`, on the payer's signature.
    function executeWindowMove(WindowMove calldata move, bytes calldata signature) external {
        _checkOrderInPlace(move.from, keccak256(abi.encode(WINDOW_MOVE_TYPE, move)), move.deadline, signature);
        _move(move.from, move.nonce);
    }

    function _spendRun(address payer, uint256 first, uint256 count) internal override {
        unchecked {
            _require(_window(payer, first).tryRecordRun(_seq(first), uint8(count - 1)));
        }
    }

    /// @dev Goes upwards, so that no nonce in `mask` is left behind before it is recorded.
    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256 closed) {
        uint256 first = uint256(word) << 8;
        SlidingNonces.Window storage window = _window(payer, first);
        for (uint256 i; mask >> i != 0; ++i) {
            if (mask >> i & 1 == 0) continue;
            SlidingNonces.Code code = window.tryRecord(_seq(first | i));
            if (code == SlidingNonces.Code.TooNew) revert NonceTooNew();
            if (code == SlidingNonces.Code.Recorded) closed |= 2 ** i;
        }
    }

    function _move(address payer, uint256 nonce) private {
        SlidingNonces.Window storage window = _window(payer, nonce);
        SlidingNonces.Window memory old = window;
        _require(window.tryMove(_seq(nonce)));
        emit WindowMoved(payer, nonce >> 64 << 64 | old.min, nonce, old.mask);
    }

    function _window(address payer, uint256 nonce) private view returns (SlidingNonces.Window storage) {
        return signerNonceWindow[payer][uint192(nonce >> 64)];
    }

    function _seq(uint256 nonce) private pure returns (uint64) {
        return uint64(nonce);
    }

    function _require(SlidingNonces.Code code) private pure {
        if (code == SlidingNonces.Code.Recorded) return;
        if (code == SlidingNonces.Code.TooOld) revert NonceTooOld();
        if (code == SlidingNonces.Code.TooNew) revert NonceTooNew();
        revert NonceSpent();
    }
}
