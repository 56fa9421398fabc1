// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice One payment from `from` to `to`, valid while `validAfter < block.timestamp < validBefore`.
struct TransferMessage {
    address from;
    address to;
    address token;
    uint256 amount;
    uint256 validAfter;
    uint256 validBefore;
    uint256 nonce;
}

/// @notice One line of a payout.
struct Payment {
    address to;
    uint256 amount;
}

/// @notice One or more payments under one signature, made all or not at all.
struct PayoutMessage {
    address from;
    address token;
    Payment[] payments;
    uint256 validAfter;
    uint256 validBefore;
    uint256 nonce;
}

/// @notice Closes nonce `word << 8 | i` of `from` for every bit `i` of `mask`. Valid while `block.timestamp < deadline`.
struct Cancellation {
    address from;
    uint248 word;
    uint256 mask;
    uint256 deadline;
}

/// @title Signed ERC-20 transfers that execute at most once, in any order
/// @notice A payer approves the relay once and then signs EIP-712 messages that anyone can submit. A message's id is
/// its EIP-712 digest. The relay has no owner, cannot be upgraded or paused, and holds no tokens.
/// @dev What is assumed of a token:
/// - `transferFrom` has succeeded if it returns true, or returns nothing from an address that has code. Any other
///   outcome undoes the message, whatever the token did meanwhile.
/// - The signed amount is what the token is asked to move. Fees that it takes on the way are not looked at.
/// - Amounts add up: consecutive payments to one recipient may be made as a single transfer of their sum. So NEVER
///   APPROVE A RELAY FOR AN ERC-721. Its `transferFrom` has the same selector, and a submitter could merge signed
///   transfers of ids 3 and 4 into a transfer of id 7.
/// - It may call back into the relay: nonces are spent before any call leaves.
///
/// A signature is ECDSA (65 bytes, or 64 as in EIP-2098) or, failing that, ERC-1271.
interface ITransferRelay {
    /// @notice The message `id` of payer `from` was executed.
    event Executed(address indexed from, bytes32 id);
    /// @notice As `Executed`, for a frame of several messages.
    event ExecutedMany(address indexed from, bytes32[] ids);
    /// @notice Frame `index` of a batch failed and left no other trace. This log proves nothing: anyone can cause it
    /// for any message, and a token that calls back can log it for any index inside the sender's own transaction.
    /// A frame has failed if the transaction did not log its ids in `Executed` or `ExecutedMany`.
    event FrameFailed(uint256 index, bytes reason);
    /// @notice The nonces in `mask` were open until this cancellation. Those closed earlier are left out.
    event Cancelled(address indexed from, uint248 word, uint256 mask);

    error NotYetValid();
    error Expired();
    error BadSignature();
    error EmptyPayout();
    /// @param reason The first 256 bytes of what the token returned or reverted with.
    error TransferFailed(address to, bytes reason);
    error NothingToCancel();
    error MalformedBatch();
    /// @notice The transaction has too little gas left to give a frame its declared cap.
    error BatchOutOfGas();
    /// @notice The result of `simulateBatch`.
    /// @param report For each frame: a word with its gas used in the upper half and the length of its revert data in
    /// the lower half, then that data, unpadded. A word with the top bit set marks a frame that failed.
    error Simulated(bytes report);

    function executeTransferMessage(TransferMessage calldata message, bytes calldata signature) external;

    function executePayoutMessage(PayoutMessage calldata message, bytes calldata signature) external;

    /// @notice Executes packed frames, each of them one payer's messages. A frame that fails is undone and logged,
    /// and the others go on. docs/contracts.md gives the format.
    /// @dev A frame can use no more than its gas cap, provided that the transaction's gas limit is at most 2^24. Under
    /// EIP-8037, any more is a reservoir of state gas on which every call can draw, whatever its cap.
    function executeBatch(bytes calldata batch) external;

    /// @notice Executes one packed frame, which follows `defaults` in the calldata, all or nothing.
    /// @dev This is the call that `executeBatch` makes to isolate a frame. It trusts nothing of its caller. Its
    /// name gives it the lowest selector, which the dispatcher tries first.
    function relayFrameAtomically(TransferMessage calldata defaults) external;

    /// @notice For `eth_call`: runs as many frames as the gas allows, and always reverts, with `Simulated`.
    function simulateBatch(bytes calldata batch) external;

    /// @notice Closes one of the caller's nonces. Reverts if it is closed already, so success proves that no message
    /// of theirs with this nonce was or will be executed.
    function cancelNonce(uint256 nonce) external;

    /// @notice Closes the caller's nonces `word << 8 | i` for every bit `i` of `mask`. Reverts if none was open.
    /// Success proves only that one of them was open: the others may have been executed. `Cancelled` says which.
    function cancelNonces(uint248 word, uint256 mask) external;

    /// @notice As `cancelNonces`, on the payer's signature.
    function executeCancellation(Cancellation calldata cancellation, bytes calldata signature) external;

    /// @notice Whether `signer` can no longer use `nonce`, be it spent, cancelled or left behind by a window.
    function isSignerNonceConsumed(address signer, uint256 nonce) external view returns (bool);

    /// @notice Returns true if the relay would now accept `signature` as `signer`'s for `id`, and otherwise reverts.
    function verifySignature(address signer, bytes32 id, bytes calldata signature) external view returns (bool);

    /// @notice The name of the variant: "naive", "bitmap", "sliding" or "shared".
    function nonceScheme() external pure returns (string memory);

    /// @notice The signing domain, as ERC-5267 gives it.
    function eip712Domain()
        external
        view
        returns (
            bytes1 fields,
            string memory name,
            string memory version,
            uint256 chainId,
            address verifyingContract,
            bytes32 salt,
            uint256[] memory extensions
        );
}
