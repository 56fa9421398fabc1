// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC3009} from "@openzeppelin/contracts/token/ERC20/extensions/draft-ERC3009.sol";
import {FaucetToken} from "./FaucetToken.sol";

/// @title The faucet token with EIP-3009, as USDC has it, for trying x402's scheme `exact` on a local chain
contract Eip3009FaucetToken is FaucetToken, ERC3009 {
    function decimals() public pure override(ERC20, FaucetToken) returns (uint8) {
        return 6;
    }
}
