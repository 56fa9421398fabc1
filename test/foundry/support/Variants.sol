// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

struct WindowMove {
    address from;
    uint256 nonce;
    uint256 deadline;
}

/// @dev What the variants add to `ITransferRelay`. Importing them would compile them with the tests' settings.
interface IVariant {
    event WindowMoved(address indexed from, uint256 start, uint256 end, uint128 closedBefore);

    error NonceSpent();
    error NonceTooOld();
    error NonceTooNew();
    error RunLeavesWord();
    error NotIssuer(address issuer);

    function moveWindow(uint256 nonce) external;
    function executeWindowMove(WindowMove calldata move, bytes calldata signature) external;
    function signerNonceWindow(address signer, uint192 lane) external view returns (uint64 min, uint128 mask);
    function signerNonceBitmap(address signer, uint248 word) external view returns (uint256);
    function issuerNonceBitmap(uint248 word) external view returns (uint256);
}

/// @dev A suite is abstract, and runs once for each of these that it is joined with.
abstract contract OnVariant {
    function _variant() internal pure virtual returns (string memory);

    function _is(string memory variant) internal pure returns (bool) {
        return keccak256(bytes(_variant())) == keccak256(bytes(variant));
    }
}

abstract contract OnNaive is OnVariant {
    function _variant() internal pure override returns (string memory) {
        return "Naive";
    }
}

abstract contract OnBitmap is OnVariant {
    function _variant() internal pure override returns (string memory) {
        return "Bitmap";
    }
}

abstract contract OnSliding is OnVariant {
    function _variant() internal pure override returns (string memory) {
        return "Sliding";
    }
}

abstract contract OnShared is OnVariant {
    function _variant() internal pure override returns (string memory) {
        return "Shared";
    }
}
