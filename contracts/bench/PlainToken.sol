// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @title OpenZeppelin's ERC-20 with 6 decimals and nothing added, for measuring gas
/// @dev It cannot mint: a benchmark writes its balances into the genesis block.
contract PlainToken is ERC20("Plain Token", "PLAIN") {
    function decimals() public pure override returns (uint8) {
        return 6;
    }
}
