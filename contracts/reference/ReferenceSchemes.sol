// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {ReferenceRelay} from "./ReferenceRelay.sol";

// The specifications of the four nonce schemes. Each stands alone, so read only the one that you approve.
// In all of them, a nonce that is closed never opens again.

error NonceSpent();
error RunLeavesWord();

/// @dev The bits of `count` consecutive nonces, which must lie in one word of 256.
function bitsOfRun(uint256 first, uint256 count) pure returns (uint256) {
    if (first % 256 + count > 256) revert RunLeavesWord();
    return type(uint256).max >> (256 - count) << first % 256;
}

function hasBit(uint256 bits, uint256 index) pure returns (bool) {
    return bits >> index & 1 == 1;
}

/// @title A flag for each nonce of each payer
contract NaiveReference is ReferenceRelay {
    mapping(address payer => mapping(uint256 nonce => bool)) public isSignerNonceConsumed;

    function nonceScheme() external pure returns (string memory) {
        return "naive";
    }

    function _spend(address payer, uint256 first, uint256 count) internal override {
        for (uint256 i; i < count; ++i) {
            if (isSignerNonceConsumed[payer][first + i]) revert NonceSpent();
            isSignerNonceConsumed[payer][first + i] = true;
        }
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256 closed) {
        for (uint256 i; i < 256; ++i) {
            uint256 nonce = uint256(word) * 256 + i;
            if (!hasBit(mask, i) || isSignerNonceConsumed[payer][nonce]) continue;
            isSignerNonceConsumed[payer][nonce] = true;
            closed |= 2 ** i;
        }
    }
}

/// @title The same flags, 256 to a word
contract BitmapReference is ReferenceRelay {
    mapping(address payer => mapping(uint248 word => uint256)) public signerNonceBitmap;

    function nonceScheme() external pure returns (string memory) {
        return "bitmap";
    }

    function isSignerNonceConsumed(address payer, uint256 nonce) external view returns (bool) {
        return hasBit(signerNonceBitmap[payer][uint248(nonce / 256)], nonce % 256);
    }

    function _spend(address payer, uint256 first, uint256 count) internal override {
        uint256 run = bitsOfRun(first, count);
        if (_close(payer, uint248(first / 256), run) != run) revert NonceSpent();
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256 closed) {
        closed = mask & ~signerNonceBitmap[payer][word];
        signerNonceBitmap[payer][word] |= mask;
    }
}

/// @title A window of 128 flags for each lane of a payer
/// @notice A nonce is `lane << 64 | seq`. Every `seq` below the window is closed.
contract SlidingReference is ReferenceRelay {
    struct Window {
        uint64 min;
        uint128 mask; // bit `i` is set if `min + i` is closed
    }

    struct WindowMove {
        address from;
        uint256 nonce;
        uint256 deadline;
    }

    bytes32 private constant WINDOW_MOVE_TYPE = keccak256("WindowMove(address from,uint256 nonce,uint256 deadline)");
    uint256 private constant JUMP_LIMIT = 10_000;

    mapping(address payer => mapping(uint192 lane => Window)) public signerNonceWindow;

    event WindowMoved(address indexed from, uint256 start, uint256 end, uint128 closedBefore);

    error NonceTooOld();
    error NonceTooNew();

    function nonceScheme() external pure returns (string memory) {
        return "sliding";
    }

    function isSignerNonceConsumed(address payer, uint256 nonce) public view returns (bool) {
        Window storage window = _window(payer, nonce);
        return uint64(nonce) < window.min || hasBit(window.mask, uint64(nonce) - window.min);
    }

    function moveWindow(uint256 nonce) external {
        _move(msg.sender, nonce);
    }

    function executeWindowMove(WindowMove calldata move, bytes calldata signature) external {
        _checkOrder(move.from, keccak256(abi.encode(WINDOW_MOVE_TYPE, move)), move.deadline, signature);
        _move(move.from, move.nonce);
    }

    function _spend(address payer, uint256 first, uint256 count) internal override {
        if (uint64(first) < _window(payer, first).min) revert NonceTooOld();
        if (uint64(first) + count > 2 ** 64) revert NonceTooNew(); // the run would leave its lane
        for (uint256 i; i < count; ++i) {
            if (!_tryClose(payer, first + i)) revert NonceSpent();
        }
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256 closed) {
        for (uint256 i; i < 256; ++i) {
            if (hasBit(mask, i) && _tryClose(payer, uint256(word) * 256 + i)) closed |= 2 ** i;
        }
    }

    /// @dev Returns whether the nonce was open. One past the window's end pulls the window along.
    function _tryClose(address payer, uint256 nonce) private returns (bool) {
        if (isSignerNonceConsumed(payer, nonce)) return false;
        (Window storage window, uint64 seq) = (_window(payer, nonce), uint64(nonce));
        if (seq - window.min >= JUMP_LIMIT) revert NonceTooNew();
        if (seq - window.min > 127) _slide(window, seq - 127);
        window.mask |= uint128(1) << (seq - window.min);
        return true;
    }

    function _move(address payer, uint256 nonce) private {
        (Window storage window, uint64 seq) = (_window(payer, nonce), uint64(nonce));
        if (seq <= window.min) revert NonceTooOld();
        if (seq - window.min >= JUMP_LIMIT) revert NonceTooNew();
        emit WindowMoved(payer, nonce - seq + window.min, nonce, window.mask);
        _slide(window, seq);
    }

    function _slide(Window storage window, uint64 min) private {
        window.mask >>= min - window.min;
        window.min = min;
    }

    function _window(address payer, uint256 nonce) private view returns (Window storage) {
        return signerNonceWindow[payer][uint192(nonce >> 64)];
    }
}

/// @title One bitmap for all the payers of an issuer
/// @notice A nonce is `issuer << 96 | seq`. Spending it closes it for everyone, and cancelling it for one payer.
contract SharedReference is ReferenceRelay {
    mapping(uint248 word => uint256) public issuerNonceBitmap;
    mapping(address payer => mapping(uint248 word => uint256)) private _cancelled;

    error NotIssuer(address issuer);

    function nonceScheme() external pure returns (string memory) {
        return "shared";
    }

    function isSignerNonceConsumed(address payer, uint256 nonce) external view returns (bool) {
        return hasBit(_closedBits(payer, uint248(nonce / 256)), nonce % 256);
    }

    function _spend(address payer, uint256 first, uint256 count) internal override {
        address issuer = address(uint160(first >> 96));
        if (issuer != msg.sender && issuer != payer) revert NotIssuer(issuer);
        (uint248 word, uint256 run) = (uint248(first / 256), bitsOfRun(first, count));
        if (_closedBits(payer, word) & run != 0) revert NonceSpent();
        issuerNonceBitmap[word] |= run;
    }

    function _close(address payer, uint248 word, uint256 mask) internal override returns (uint256 closed) {
        closed = mask & ~_closedBits(payer, word);
        _cancelled[payer][word] |= closed;
    }

    function _closedBits(address payer, uint248 word) private view returns (uint256) {
        return issuerNonceBitmap[word] | _cancelled[payer][word];
    }
}
