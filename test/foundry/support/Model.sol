// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Message} from "./Message.sol";

/// @dev The rules of a relay and a plain token in the simplest terms: sets and numbers, no bitmaps and no batching.
/// A function reverts where the relay must.
contract Model {
    bool private immutable SLIDING;
    bool private immutable SHARED;

    mapping(address account => uint256) public balanceOf;
    mapping(address keeper => mapping(uint256 nonce => bool)) private _spent;
    mapping(address payer => mapping(uint256 nonce => bool)) private _cancelled;
    mapping(address payer => mapping(uint256 lane => uint256)) private _oldestOpen;

    constructor(bool sliding, bool shared) {
        (SLIDING, SHARED) = (sliding, shared);
    }

    function mint(address account, uint256 amount) external {
        balanceOf[account] += amount;
    }

    function isClosed(address payer, uint256 nonce) public view returns (bool) {
        return _spent[_keeper(payer, nonce)][nonce] || _cancelled[payer][nonce]
            || uint64(nonce) < _oldestOpen[payer][nonce >> 64];
    }

    /// @dev A forged message is given without a signature.
    function execute(Message[] memory frame, address submitter) public {
        for (uint256 i; i < frame.length; ++i) {
            _authorize(frame[i], submitter);
            _pay(frame[i]);
        }
    }

    /// @dev The token submits `inner` before it makes the first payment of `outer`.
    function executeNested(Message memory outer, address submitter, Message[] memory inner) external {
        _authorize(outer, submitter);
        try this.execute(inner, outer.token) {} catch {}
        _pay(outer);
    }

    function cancel(address payer, uint256 first, uint256 mask) external {
        bool closedAny;
        for (uint256 i; mask >> i != 0; ++i) {
            if (mask >> i & 1 == 0 || isClosed(payer, first + i)) continue;
            _slide(payer, first + i);
            closedAny = _cancelled[payer][first + i] = true;
        }
        require(closedAny);
    }

    function moveWindow(address payer, uint256 nonce) external {
        uint256 oldest = _oldestOpen[payer][nonce >> 64];
        require(SLIDING && uint64(nonce) > oldest && uint64(nonce) < oldest + 10_000);
        _oldestOpen[payer][nonce >> 64] = uint64(nonce);
    }

    function _authorize(Message memory m, address submitter) private {
        address keeper = _keeper(m.from, m.nonce);
        require(m.signature.length != 0 && m.validAfter < block.timestamp && block.timestamp < m.validBefore);
        require(!isClosed(m.from, m.nonce) && (keeper == m.from || keeper == submitter));
        _slide(m.from, m.nonce);
        _spent[keeper][m.nonce] = true;
    }

    function _pay(Message memory m) private {
        for (uint256 i; i < m.payments.length; ++i) {
            balanceOf[m.from] -= m.payments[i].amount;
            balanceOf[m.payments[i].to] += m.payments[i].amount;
        }
    }

    function _slide(address payer, uint256 nonce) private {
        if (!SLIDING) return;
        uint256 oldest = _oldestOpen[payer][nonce >> 64];
        require(uint64(nonce) < oldest + 10_000);
        if (uint64(nonce) >= oldest + 128) _oldestOpen[payer][nonce >> 64] = uint64(nonce) - 127;
    }

    function _keeper(address payer, uint256 nonce) private view returns (address) {
        return SHARED ? address(uint160(nonce >> 96)) : payer;
    }
}
