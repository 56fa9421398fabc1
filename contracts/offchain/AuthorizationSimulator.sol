// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Authorizations, TokenCall} from "../eip3009/Authorizations.sol";

/// @title Tries EIP-3009 authorizations in a single `eth_call`
/// @dev Never deployed, like `BulkReader`, so it works on a chain that has no batcher yet.
contract AuthorizationSimulator {
    /// @dev Enough for any honest getter, and a bound on what a hostile one can waste.
    uint256 private constant GAS_PER_READ = 100_000;
    /// @dev Gas that is kept for one more try's own work, and for each result in the answer.
    uint256 private constant RESERVE = 3 * GAS_PER_READ;
    uint256 private constant RESERVE_PER_RESULT = 2_000;

    uint256 private constant SUCCEEDED = 1;
    uint256 private constant NONCE_USED = 2;
    uint256 private constant PAYER_HAS_CODE = 4;

    /// @param outcomes For each: the gas that it used, shifted left by 8 bits, and the flags above. It is zero for
    /// those at the end for which the call had too little gas.
    /// @param balances Each payer's. Like `NONCE_USED`, it is read only if the try has left no change behind.
    /// @param reasons The start of each failure's revert data.
    error Simulated(
        uint256 blockNumber, uint256 time, bool hasBatcher, uint256[] outcomes, uint256[] balances, bytes[] reasons
    );

    /// @param separately Whether to undo each try before the next.
    /// @param tries Each is a token, a recipient, and a packed authorization.
    constructor(address batcher, uint256 gasCap, bool separately, bytes[] memory tries) {
        AuthorizationTrial trial = new AuthorizationTrial();
        uint256[] memory outcomes = new uint256[](tries.length);
        uint256[] memory balances = new uint256[](tries.length);
        bytes[] memory reasons = new bytes[](tries.length);
        uint256 needed = gasCap + gasCap / 16 + RESERVE + RESERVE_PER_RESULT * tries.length;
        for (uint256 i; i < tries.length && gasleft() > needed; ++i) {
            // forge-lint: disable-next-line(unchecked-call)
            (, bytes memory result) = address(trial).call(abi.encodeCall(trial.run, (gasCap, separately, tries[i])));
            (bool ok, uint256 gasUsed, bytes memory reason) = abi.decode(result, (bool, uint256, bytes));
            (address token, address from, bytes32 nonce) = _parties(tries[i]);
            outcomes[i] = gasUsed << 8 | (ok ? SUCCEEDED : 0) | (from.code.length > 0 ? PAYER_HAS_CODE : 0);
            reasons[i] = reason;
            if (ok && !separately) continue;
            balances[i] = _read(token, abi.encodeWithSignature("balanceOf(address)", from));
            if (_read(token, abi.encodeWithSignature("authorizationState(address,bytes32)", from, nonce)) != 0) {
                outcomes[i] |= NONCE_USED;
            }
        }
        revert Simulated(block.number, block.timestamp, batcher.code.length > 0, outcomes, balances, reasons);
    }

    function _parties(bytes memory data) private pure returns (address token, address from, bytes32 nonce) {
        assembly ("memory-safe") {
            token := shr(96, mload(add(data, 0x20)))
            from := shr(96, mload(add(data, add(0x20, 41))))
            nonce := mload(add(data, add(0x20, 61)))
        }
    }

    /// @dev A getter that fails reads as zero.
    function _read(address token, bytes memory input) private view returns (uint256 word) {
        (bool ok, bytes memory output) = token.staticcall{gas: GAS_PER_READ}(input);
        if (ok && output.length >= 32) word = abi.decode(output, (uint256));
    }
}

/// @title One try of `AuthorizationSimulator`
/// @dev It is a contract of its own because a constructor cannot call itself, and only a call can be undone.
contract AuthorizationTrial {
    uint256 private constant MAX_REASON = 196;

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
