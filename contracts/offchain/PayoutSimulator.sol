// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {SafeTransferLib} from "solady/src/utils/SafeTransferLib.sol";

import {Payment} from "../interfaces/ITransferRelay.sol";
import {FROM, TOKEN} from "../internal/MemoryMap.sol";
import {MessageBuffer} from "../internal/MessageBuffer.sol";
import {Tokens} from "../internal/Tokens.sol";

/// @title Tries payments that nobody has signed yet
/// @dev Never deployed: an `eth_call` puts this code at the relay's address, so that the token sees the spender that
/// it will see later.
contract PayoutSimulator {
    struct Outcome {
        bool paid;
        uint256 gasUsed;
        bytes reason;
    }

    /// @dev Enough for any honest transfer, and a bound on what a hostile one can waste.
    uint256 private constant GAS_PER_PAYMENT = 1_000_000;
    /// @dev What encoding one outcome may cost, with its longest reason.
    uint256 private constant GAS_PER_OUTCOME = 1500;

    /// @dev Tokens that keep balances as shares, such as stETH, round each transfer by up to this many smallest units.
    uint256 private constant MAX_ROUNDING = 2;

    /// @notice The token took a payment, and the recipient's balance rose by less.
    error ShortDelivery(uint256 received);

    /// @notice Makes payments in order while the gas lasts, and returns an outcome for each that it tried.
    /// @param allowance Unless zero, what `from` approves first. This code must then stand at `from` as well.
    function tryPayments(address token, address from, uint256 allowance, Payment[] calldata payments)
        external
        returns (Outcome[] memory outcomes)
    {
        if (allowance != 0) PayoutSimulator(from).approve(token, allowance);
        outcomes = new Outcome[](payments.length);
        uint256 tried;
        for (; tried < payments.length && gasleft() > 2 * GAS_PER_PAYMENT + tried * GAS_PER_OUTCOME; ++tried) {
            Payment calldata payment = payments[tried];
            try this.pay{gas: GAS_PER_PAYMENT}(token, from, payment.to, payment.amount) returns (uint256 gasUsed) {
                outcomes[tried] = Outcome(true, gasUsed, "");
            } catch (bytes memory reason) {
                outcomes[tried].reason = reason;
            }
        }
        assembly ("memory-safe") {
            mstore(outcomes, tried)
        }
    }

    /// @notice One payment as the relay makes it, in a call of its own so that a failure leaves no trace.
    function pay(address token, address from, address to, uint256 amount) external returns (uint256 gasUsed) {
        MessageBuffer.allocate();
        MessageBuffer.set(TOKEN, uint160(token));
        MessageBuffer.set(FROM, uint160(from));
        uint256 start = gasleft();
        uint256 held = SafeTransferLib.balanceOf(token, to);
        Tokens.pay(uint160(to), amount);
        uint256 paid = gasleft();
        uint256 holds = SafeTransferLib.balanceOf(token, to);
        // The first read paid for warming what the transfer uses. The rest of its cost equals the second's.
        gasUsed = start - paid - (paid - gasleft());

        uint256 received = holds > held ? holds - held : 0;
        if (to != from && received < amount && !_isRounding(amount - received, amount)) revert ShortDelivery(received);
    }

    /// @notice Gives the caller an allowance, as the payer's approval or permit is yet to.
    function approve(address token, uint256 amount) external {
        SafeTransferLib.safeApproveWithRetry(token, msg.sender, amount);
    }

    function _isRounding(uint256 shortfall, uint256 amount) private pure returns (bool) {
        return shortfall <= MAX_ROUNDING && shortfall <= amount / 1_000_000;
    }
}
