// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {burnAllGas} from "./AwkwardTokens.sol";

// Smart accounts for tests, which also serve as EIP-7702 delegates. Anyone can act through them.

bytes4 constant ERC1271_MAGIC = 0x1626ba7e;

/// @notice Has no ERC-1271.
contract BareWallet {
    function execute(address target, bytes calldata data) external {
        (bool ok, bytes memory answer) = target.call(data);
        assembly ("memory-safe") {
            if iszero(ok) { revert(add(answer, 0x20), mload(answer)) }
        }
    }
}

/// @notice Takes the 65-byte signatures of all of its owners, in order, of the bare hash.
contract OwnedWallet is BareWallet {
    address[] private _owners;

    constructor(address[] memory owners) {
        _owners = owners;
    }

    function setOwners(address[] calldata owners) external {
        _owners = owners;
    }

    function isValidSignature(bytes32 hash, bytes calldata signatures) external view returns (bytes4) {
        if (signatures.length != 65 * _owners.length) return 0;
        for (uint256 i; i < _owners.length; ++i) {
            if (recover(hash, signatures[65 * i:]) != _owners[i]) return 0;
        }
        return ERC1271_MAGIC;
    }
}

/// @notice Takes its owner's signature of `keccak256(wallet ++ hash)`, and not of the hash itself.
contract WrappingWallet is BareWallet {
    address private immutable OWNER;

    constructor(address owner) {
        OWNER = owner;
    }

    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return recover(keccak256(abi.encodePacked(this, hash)), signature) == OWNER ? ERC1271_MAGIC : bytes4(0);
    }
}

/// @notice Accepts any signature, after using 400,000 gas, as a wallet does that checks a passkey in Solidity.
contract CostlyWallet is BareWallet {
    function isValidSignature(bytes32, bytes calldata) external view returns (bytes4) {
        for (uint256 start = gasleft(); start - gasleft() < 400_000;) {}
        return ERC1271_MAGIC;
    }
}

/// @notice Accepts any signature, after using 3 million gas, which is more than a message may use by default.
contract VeryCostlyWallet is BareWallet {
    function isValidSignature(bytes32, bytes calldata) external view returns (bytes4) {
        for (uint256 start = gasleft(); start - gasleft() < 3_000_000;) {}
        return ERC1271_MAGIC;
    }
}

/// @notice Answers in a chosen way, whatever the signature.
contract ScriptedWallet is BareWallet {
    enum Answer {
        Yes,
        YesAtLength, // followed by 256 KiB
        No,
        Nothing,
        FourBytes, // the magic value, unpadded
        RevertsWithYes,
        BurnsGas,
        WritesState,
        YesToDirectCalls, // as when a client asks it, and not the relay
        YesInSimulations // and burns its gas in a transaction, which has a gas price
    }

    Answer private _answer;

    constructor(Answer answer) {
        _answer = answer;
    }

    function isValidSignature(bytes32, bytes calldata) external returns (bytes4) {
        Answer answer = _answer;
        if (answer == Answer.No || answer == Answer.YesToDirectCalls && msg.sender.code.length != 0) return 0xffffffff;
        if (answer == Answer.BurnsGas || answer == Answer.YesInSimulations && tx.gasprice != 0) burnAllGas();
        if (answer == Answer.WritesState) _answer = Answer.Yes;

        uint256 size = 32;
        if (answer == Answer.YesAtLength) size += 256 * 1024;
        if (answer == Answer.Nothing) size = 0;
        if (answer == Answer.FourBytes) size = 4;
        (bytes4 magic, bool reverts) = (ERC1271_MAGIC, answer == Answer.RevertsWithYes);
        assembly {
            mstore(0, magic)
            if reverts { revert(0, size) }
            return(0, size)
        }
    }
}

function recover(bytes32 hash, bytes calldata signature) pure returns (address) {
    return ecrecover(hash, uint8(signature[64]), bytes32(signature[:32]), bytes32(signature[32:64]));
}
