// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Finds which of several permits a token accepts, in a single `eth_call`
/// @dev Never deployed, like `Prober`. A permit counts only if it changes the allowance, because some tokens accept any
/// call and do nothing.
contract PermitProber {
    /// @param index The first permit that took effect, or the number of permits if none did.
    error Accepted(uint256 index);

    /// @param gasPerCall The most gas that one call to the token may use.
    /// @param permits Calls that each try to raise an allowance from zero.
    /// @param readAllowance The call that reads that allowance.
    constructor(address token, uint256 gasPerCall, bytes[] memory permits, bytes memory readAllowance) {
        for (uint256 i; i < permits.length; ++i) {
            (bool ok,) = token.call{gas: gasPerCall}(permits[i]);
            if (!ok) continue;
            (bool answered, bytes memory allowance) = token.staticcall{gas: gasPerCall}(readAllowance);
            if (answered && bytes32(allowance) != 0) revert Accepted(i);
        }
        revert Accepted(permits.length);
    }
}
