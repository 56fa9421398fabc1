// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {
    ITransferRelay,
    Payment,
    PayoutMessage,
    TransferMessage
} from "../../../contracts/interfaces/ITransferRelay.sol";

// Wallets have signed under these, so they can never change.
bytes32 constant DOMAIN_TYPE = 0x8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f;
bytes32 constant TRANSFER_TYPE = 0x2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa;
bytes32 constant PAYOUT_TYPE = 0xade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df;
bytes32 constant PAYMENT_TYPE = 0xb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a03;
bytes32 constant CANCELLATION_TYPE = 0xd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a;
bytes32 constant WINDOW_MOVE_TYPE = 0x0fbf7c154066e24f40983b94610a49e124ff4cdb4ffaad11f12b95f197c91bc0;

/// @dev Either kind of message, encoded here in the plainest way and with none of the relay's code.
struct Message {
    bool isPayout;
    address from;
    address token;
    Payment[] payments;
    uint256 validAfter;
    uint256 validBefore;
    uint256 nonce;
    bytes signature;
    bytes permit; // packed, or empty
}

using {structHash, plainCall, last, copy} for Message global;

function structHash(Message memory m) pure returns (bytes32) {
    if (!m.isPayout) return keccak256(abi.encode(TRANSFER_TYPE, asTransfer(m)));
    bytes memory hashes;
    for (uint256 i; i < m.payments.length; ++i) {
        hashes = bytes.concat(hashes, keccak256(abi.encode(PAYMENT_TYPE, m.payments[i])));
    }
    return keccak256(abi.encode(PAYOUT_TYPE, m.from, m.token, keccak256(hashes), m.validAfter, m.validBefore, m.nonce));
}

function plainCall(Message memory m) pure returns (bytes memory) {
    if (!m.isPayout) return abi.encodeCall(ITransferRelay.executeTransferMessage, (asTransfer(m), m.signature));
    PayoutMessage memory payout = PayoutMessage(m.from, m.token, m.payments, m.validAfter, m.validBefore, m.nonce);
    return abi.encodeCall(ITransferRelay.executePayoutMessage, (payout, m.signature));
}

function asTransfer(Message memory m) pure returns (TransferMessage memory) {
    return TransferMessage(m.from, last(m).to, m.token, last(m).amount, m.validAfter, m.validBefore, m.nonce);
}

function last(Message memory m) pure returns (Payment memory) {
    return m.payments[m.payments.length - 1];
}

function copy(Message memory m) pure returns (Message memory) {
    return abi.decode(abi.encode(m), (Message));
}

function list(Message memory a) pure returns (Message[] memory messages) {
    messages = new Message[](1);
    messages[0] = a;
}

function list(Message memory a, Message memory b) pure returns (Message[] memory messages) {
    messages = new Message[](2);
    (messages[0], messages[1]) = (a, b);
}
