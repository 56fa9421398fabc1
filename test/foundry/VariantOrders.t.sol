// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {TransferRelay} from "../../contracts/TransferRelay.sol";
import {ITransferRelay} from "../../contracts/interfaces/ITransferRelay.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {OnBitmap} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev Adds a signed order whose argument is in memory, where the core would keep its message.
contract OrderTakingRelay is TransferRelay {
    function echo(address payer, bytes memory order, uint256 deadline, bytes calldata signature)
        external
        view
        returns (bytes memory)
    {
        _checkOrder(payer, keccak256(order), deadline, signature);
        return order;
    }

    function nonceScheme() external pure returns (string memory) {}
    function isSignerNonceConsumed(address, uint256) external view returns (bool) {}
    function _spend(address, uint256, uint256) internal override {}
    function _close(address, uint248, uint256) internal override returns (uint256) {}
}

contract VariantOrders is RelayTest, OnBitmap {
    function test_orderIsCheckedAndItsMemoryIsLeftAlone() external {
        OrderTakingRelay variant = new OrderTakingRelay();
        relay = variant;
        bytes memory signature = _signature(alice, _digest(keccak256("order")));
        vm.assertEq(variant.echo(alice, "order", NOW + 1, signature), "order", "order");
        vm.expectRevert(ITransferRelay.Expired.selector);
        variant.echo(alice, "order", NOW, signature);
        vm.expectRevert(ITransferRelay.BadSignature.selector);
        variant.echo(bob, "order", NOW + 1, signature);
    }
}
