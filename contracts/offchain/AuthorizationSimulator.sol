// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Authorizations, TokenCall} from "../eip3009/Authorizations.sol";

/// @title Tries EIP-3009 authorizations in a single `eth_call`
/// @dev Never deployed, like `BulkReader`, so it works on a chain that has no batcher yet. Its input and its answer
/// are packed, since most of a relayer's work for a simulation is in their JSON.
contract AuthorizationSimulator {
    /// @param outcomes For each: the payer's balance in 224 bits, the gas that it used in 24, and 8 of flags. It is zero
    /// for those at the end for which the call had too little gas. The balance, like `NONCE_USED`, is read only if the
    /// try has left no change behind.
    /// @param reasons The start of each failure's revert data, with none for a success.
    error Simulated(uint256 time, bool hasBatcher, uint256[] outcomes, bytes[] reasons);

    /// @param separately Whether to undo each try before the next.
    /// @param tries Each is its length in two bytes, and then a token, a recipient, and a packed authorization.
    constructor(address batcher, uint256 gasCap, bool separately, uint256 count, bytes memory tries) {
        (uint256[] memory outcomes, bytes[] memory reasons) =
            new AuthorizationTrial().runAll(gasCap, separately, count, tries);
        revert Simulated(block.timestamp, batcher.code.length > 0, outcomes, reasons);
    }
}

/// @title The tries of `AuthorizationSimulator`
/// @dev It is a contract of its own because a constructor cannot call itself, and only a call can be undone.
contract AuthorizationTrial {
    /// @dev Enough for any honest getter, and a bound on what a hostile one can waste.
    uint256 private constant GAS_PER_READ = 100_000;
    /// @dev Gas that is kept for one more try's own work, and for each result in the answer.
    uint256 private constant RESERVE = 3 * GAS_PER_READ;
    uint256 private constant RESERVE_PER_RESULT = 4_000;
    uint256 private constant MAX_REASON = 196;

    uint256 private constant SUCCEEDED = 1;
    uint256 private constant NONCE_USED = 2;
    uint256 private constant PAYER_HAS_CODE = 4;

    /// @notice Takes the arguments of the simulator's constructor, and gives those of `Simulated`.
    function runAll(uint256 gasCap, bool separately, uint256 count, bytes calldata tries)
        external
        returns (uint256[] memory outcomes, bytes[] memory reasons)
    {
        (outcomes, reasons) = (new uint256[](count), new bytes[](count));
        uint256 failures;
        uint256 needed = gasCap + gasCap / 16 + RESERVE + RESERVE_PER_RESULT * count;
        for (uint256 i; i < count && gasleft() > needed; ++i) {
            uint256 end = 2 + uint256(uint16(bytes2(tries)));
            (outcomes[i], reasons[failures]) = _try(gasCap, separately, tries[2:end]);
            if (outcomes[i] & SUCCEEDED == 0) ++failures;
            tries = tries[end:];
        }
        assembly ("memory-safe") {
            mstore(reasons, failures)
        }
    }

    /// @notice Gives (bool ok, uint256 gasUsed, bytes reason), as revert data if `undo` is set.
    function run(uint256 gasCap, bool undo, bytes calldata data) external {
        (address token, address to) = (address(bytes20(data[:20])), address(bytes20(data[20:40])));
        (TokenCall memory c, uint256 start) = Authorizations.begin(to, data[40:]);
        uint256 before = gasleft();
        (bool ok,) = Authorizations.submit(c, token, gasCap, start);
        bytes memory result = abi.encode(ok, before - gasleft(), ok ? bytes("") : _reason());
        assembly ("memory-safe") {
            if undo { revert(add(result, 0x20), mload(result)) }
            return(add(result, 0x20), mload(result))
        }
    }

    function _try(uint256 gasCap, bool undo, bytes calldata data) private returns (uint256 outcome, bytes memory) {
        // forge-lint: disable-next-line(unchecked-call)
        (, bytes memory result) = address(this).call(abi.encodeCall(this.run, (gasCap, undo, data)));
        (bool ok, uint256 gasUsed, bytes memory reason) = abi.decode(result, (bool, uint256, bytes));
        (address token, address from) = (address(bytes20(data)), address(bytes20(data[41:])));
        outcome = gasUsed << 8 | (ok ? SUCCEEDED : 0) | (from.code.length > 0 ? PAYER_HAS_CODE : 0);
        if (ok && !undo) return (outcome, reason);

        uint256 balance = _read(token, abi.encodeWithSignature("balanceOf(address)", from));
        outcome |= (balance < type(uint224).max ? balance : type(uint224).max) << 32;
        bytes32 nonce = bytes32(data[61:]);
        if (_read(token, abi.encodeWithSignature("authorizationState(address,bytes32)", from, nonce)) != 0) {
            outcome |= NONCE_USED;
        }
        return (outcome, reason);
    }

    /// @dev A getter that fails reads as zero.
    function _read(address token, bytes memory input) private view returns (uint256 word) {
        (bool ok, bytes memory output) = token.staticcall{gas: GAS_PER_READ}(input);
        if (ok && output.length >= 32) word = abi.decode(output, (uint256));
    }

    function _reason() private pure returns (bytes memory reason) {
        uint256 size;
        assembly ("memory-safe") {
            size := returndatasize()
        }
        reason = new bytes(size < MAX_REASON ? size : MAX_REASON);
        assembly ("memory-safe") {
            returndatacopy(add(reason, 0x20), 0, mload(reason))
        }
    }
}
