// SPDX-License-Identifier: MIT
pragma solidity ^0.8.38;

import {BASE} from "transferrelay/contracts/PATH";

/// @dev A variant with more live variables than the stack can reach.
contract Crowded is BASE {
    uint256[20] private _slots;

    function nonceScheme() external pure returns (string memory) {}
    function isSignerNonceConsumed(address, uint256) external view returns (bool) {}
    function _close(address, uint248, uint256) internal override returns (uint256) {}

    function _spend(address, uint256 first, uint256 count) internal override {
        (uint256 v0, uint256 v1, uint256 v2, uint256 v3) = (_slots[0], _slots[1], _slots[2], _slots[3]);
        (uint256 v4, uint256 v5, uint256 v6, uint256 v7) = (_slots[4], _slots[5], _slots[6], _slots[7]);
        (uint256 v8, uint256 v9, uint256 v10, uint256 v11) = (_slots[8], _slots[9], _slots[10], _slots[11]);
        (uint256 v12, uint256 v13, uint256 v14, uint256 v15) = (_slots[12], _slots[13], _slots[14], _slots[15]);
        (uint256 v16, uint256 v17, uint256 v18, uint256 v19) = (_slots[16], _slots[17], _slots[18], _slots[19]);
        for (uint256 i; i < count; ++i) {
            _slots[first + i] = (v0 * i + v1 * i + v2 * i + v3 * i + v4 * i + v5 * i + v6 * i + v7 * i) +
                (v8 * i + v9 * i + v10 * i + v11 * i + v12 * i + v13 * i + v14 * i + v15 * i);
            _slots[i] = v16 * i + v17 * i + v18 * i + v19 * i;
        }
    }
}
