// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cancelling} from "./Cancelling.t.sol";
import {Differential} from "./Differential.t.sol";
import {Histories} from "./Histories.t.sol";
import {Replay} from "./Replay.t.sol";
import {OnVariant} from "./support/Variants.sol";

// The suites that depend on the nonce scheme, run on the example in docs/new-variant.md.

abstract contract OnHashed is OnVariant {
    function _variant() internal pure override returns (string memory) {
        return "Hashed";
    }
}

contract HashedReplay is Replay, OnHashed {}

contract HashedCancelling is Cancelling, OnHashed {}

contract HashedHistories is Histories, OnHashed {}

/// @dev This scheme stores its flags in another way, but must behave as the naive one does.
contract HashedDifferential is Differential, OnHashed {
    function _referenceName() internal pure override returns (string memory) {
        return "NaiveReference";
    }
}
