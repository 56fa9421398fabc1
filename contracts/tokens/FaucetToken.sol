// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";

/// @title A worthless token for trying things out, with EIP-2612, that anyone can mint
contract FaucetToken is ERC20Permit {
    /// @dev A bound on each mint, so that nobody can fill the total supply and stop the faucet.
    uint256 private constant MAX_MINT = type(uint128).max;

    error MintTooLarge();

    constructor() ERC20("Faucet Token", "FAUCET") ERC20Permit("Faucet Token") {}

    function decimals() public pure virtual override returns (uint8) {
        return 6;
    }

    function mint(address to, uint256 amount) external {
        if (amount > MAX_MINT) revert MintTooLarge();
        _mint(to, amount);
    }
}
