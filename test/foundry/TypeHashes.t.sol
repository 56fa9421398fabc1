// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {
    CANCELLATION_TYPE,
    DOMAIN_TYPE,
    PAYMENT_TYPE,
    PAYOUT_TYPE,
    TRANSFER_TYPE,
    WINDOW_MOVE_TYPE
} from "./support/Message.sol";
import {vm} from "./support/Vm.sol";

/// @dev Every other test signs under the pinned hashes. This one ties them to the documented types.
contract TypeHashes {
    function test_pinnedHashesAreThoseOfTheDocumentedTypes() external pure {
        _check(DOMAIN_TYPE, "EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        _check(
            TRANSFER_TYPE,
            "TransferMessage(address from,address to,address token,uint256 amount,uint256 validAfter,uint256 validBefore,uint256 nonce)"
        );
        _check(
            PAYOUT_TYPE,
            "PayoutMessage(address from,address token,Payment[] payments,uint256 validAfter,uint256 validBefore,uint256 nonce)Payment(address to,uint256 amount)"
        );
        _check(PAYMENT_TYPE, "Payment(address to,uint256 amount)");
        _check(CANCELLATION_TYPE, "Cancellation(address from,uint248 word,uint256 mask,uint256 deadline)");
        _check(WINDOW_MOVE_TYPE, "WindowMove(address from,uint256 nonce,uint256 deadline)");
    }

    function _check(bytes32 pinned, string memory definition) private pure {
        vm.assertEq(vm.eip712HashType(definition), pinned, definition);
    }
}
