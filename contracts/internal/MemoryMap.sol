// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

// The tuned core's memory, and the rules that keep it safe.
//
// Each external call has memory of its own, so a token that calls back cannot touch it. A call that executes messages
// or checks a signed order uses the left column. `executeBatch` and `simulateBatch` execute nothing themselves: they
// build a call to `relayFrameAtomically` for each frame, as in the right column.
//
//     address  executing a message                       running a batch
//     0x000    Solidity's scratch space, free memory pointer and zero word
//     0x080    TYPE_HASH     \                           the selector, in the last 4 bytes (FRAME_CALL)
//     0x0a0    FROM          |                           zero         \
//     0x0c0    TO            |                           TO           |
//     0x0e0    TOKEN         | a TransferMessage, as     TOKEN        |
//     0x100    AMOUNT        | EIP-712 hashes it         zero         | the batch's defaults
//     0x120    VALID_AFTER   |                           VALID_AFTER  |
//     0x140    VALID_BEFORE  |                           VALID_BEFORE |
//     0x160    NONCE         /                           NONCE        /
//     0x180    DIGEST_PREFIX: 0x1901, last 2 bytes       FRAME_BODY: the current frame, of any length
//     0x1a0    DOMAIN: the domain separator
//     0x1c0    SCRATCH: 4 words
//     0x240    BUFFER_END. In a frame: 3 words for an    in a simulation, after room for the whole batch:
//              ABI header, then the OutputList of ids    3 words, then the OutputList of the report
//     free     used but never allocated: a payout's hashes, and the calldata of `permit` and `isValidSignature`
//
// 1. The compiler must reserve no memory. When it runs short of stack it moves variables to 0x80 and up, where they
//    and the buffer would overwrite each other. The core's assembly is marked "memory-safe", which permits that, so a
//    test checks that each relay's code starts by setting the free memory pointer to 0x80.
// 2. `Hashes.openBuffer` and `Frames.open` take over all memory from 0x80. Nothing allocated before may be used after.
// 3. Nothing may allocate between `OutputList.open` and the use of the list, except in order to revert. The list ends
//    at the free memory pointer, so an allocated word would be logged as the id of an executed message. `_spendRun`
//    is called in that span.
// 4. Any function may overwrite SCRATCH and unallocated memory, so neither keeps a value across a call to another.
//    There are two exceptions, each within one library: `Hashes` keeps a payment's type hash and a payout's hashes
//    there while it hashes the payout, and `Tokens` keeps the recipient for its error.
// 5. `Frames.open` needs memory that is still zero, since it XORs the defaults onto it.
// 6. `executeBatch` allocates no room for FRAME_BODY, so logging `FrameFailed` overwrites the frame and the next frame
//    overwrites the log's data. That is safe as each is used before the other is written. Both lie above the defaults.
//
// A variant that inherits `TransferRelay` need not know these rules: that contract enforces 1 to 3 for it, and the
// others concern only the core.

uint256 constant TYPE_HASH = 0x80;
uint256 constant FROM = 0xa0;
uint256 constant TO = 0xc0;
uint256 constant TOKEN = 0xe0;
uint256 constant AMOUNT = 0x100;
uint256 constant VALID_AFTER = 0x120;
uint256 constant VALID_BEFORE = 0x140;
uint256 constant NONCE = 0x160;
uint256 constant DIGEST_PREFIX = 0x180;
// A digest is the hash of the 66 bytes from here: 0x1901, DOMAIN, and a struct hash in the first word of SCRATCH.
uint256 constant DIGEST_INPUT = 0x19e;
uint256 constant DOMAIN = 0x1a0;
uint256 constant SCRATCH = 0x1c0;
uint256 constant BUFFER_END = 0x240;

uint256 constant FRAME_CALL = 0x9c;
uint256 constant FRAME_BODY = 0x180;
