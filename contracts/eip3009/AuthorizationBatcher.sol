// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Authorizations, TokenCall} from "./Authorizations.sol";

/// @title Submits many EIP-3009 authorizations in one transaction
/// @notice It has no owner and no storage, holds nothing, and needs no allowance: the token checks each signature
/// and moves the money from payer to recipient. Anyone may call it.
/// @dev The evidence of a payment is the token's own `AuthorizationUsed` and `Transfer`, never this contract's success.
contract AuthorizationBatcher {
    /// @param gasCap The most gas that each of the authorizations may use.
    /// @param authorizations Back to back, packed as `Authorizations` describes.
    struct Group {
        address token;
        address to;
        uint32 gasCap;
        bytes authorizations;
    }

    /// @dev Enough to decode an authorization, reach a token that is not warm, log a failure, and return.
    uint256 private constant RESERVE = 20_000;

    /// @notice The token refused an authorization, or used up its gas cap.
    /// @param index Counts from 0, over all groups.
    event Failed(uint256 index);
    /// @notice The transaction had too little gas to offer this authorization its cap, so the batch ended before it.
    event Stopped(uint256 index);

    /// @notice Submits the authorizations in order. One that fails does not affect the others.
    function submit(Group[] calldata groups) external {
        uint256 index;
        for (uint256 i; i < groups.length; ++i) {
            Group calldata group = groups[i];
            (address token, uint256 gasCap) = (group.token, group.gasCap);
            uint256 needed = gasCap + gasCap / 63 + RESERVE; // a call holds back 1/64 of the gas that is left
            (TokenCall memory c, uint256 next) = Authorizations.begin(group.to, group.authorizations);
            uint256 end = next + group.authorizations.length;
            while (next < end) {
                if (gasleft() < needed) {
                    emit Stopped(index);
                    return;
                }
                bool ok;
                (ok, next) = Authorizations.submit(c, token, gasCap, next);
                if (!ok) emit Failed(index);
                unchecked {
                    ++index;
                }
            }
        }
    }
}
