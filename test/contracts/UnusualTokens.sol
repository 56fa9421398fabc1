// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

// Tokens whose permits, allowances or getters are unusual, for tests. Anyone can mint them.

/// @notice Has no `decimals`, and lowers even an unlimited allowance with each payment, as PYUSD does.
contract BareToken {
    mapping(address owner => uint256) public balanceOf;
    mapping(address owner => mapping(address spender => uint256)) public allowance;

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        _approve(msg.sender, spender, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        if (!_isUnlimited(allowance[from][msg.sender])) allowance[from][msg.sender] -= amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function _approve(address owner, address spender, uint256 amount) internal virtual {
        allowance[owner][spender] = amount;
    }

    function _isUnlimited(uint256) internal pure virtual returns (bool) {
        return false;
    }
}

abstract contract PermittingToken is BareToken {
    bytes32 private constant PERMIT =
        keccak256("Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)");

    mapping(address owner => uint256) public nonces;

    function decimals() external pure returns (uint8) {
        return 6;
    }

    function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
        external
    {
        bytes32 hash = keccak256(abi.encode(PERMIT, owner, spender, value, nonces[owner]++, deadline));
        require(ecrecover(keccak256(abi.encodePacked("\x19\x01", _separator(), hash)), v, r, s) == owner);
        require(block.timestamp <= deadline);
        _approve(owner, spender, value);
    }

    function _separator() internal view virtual returns (bytes32);
}

/// @notice As UNI: its domain has no version, it has no `DOMAIN_SEPARATOR`, and an unlimited allowance is 2^96 - 1.
contract VersionlessToken is PermittingToken {
    function name() external pure returns (string memory) {
        return "Unusual";
    }

    function _separator() internal view override returns (bytes32) {
        bytes32 typeHash = keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
        return keccak256(abi.encode(typeHash, keccak256("Unusual"), block.chainid, this));
    }

    function _approve(address owner, address spender, uint256 amount) internal override {
        require(amount == type(uint256).max || amount <= type(uint96).max, "amount exceeds 96 bits");
        super._approve(owner, spender, uint96(amount));
    }

    function _isUnlimited(uint256 amount) internal pure override returns (bool) {
        return amount == type(uint96).max;
    }
}

/// @notice As the bridged tokens on Polygon: its domain has the chain id in `salt`.
contract SaltedToken is PermittingToken {
    function name() external pure returns (string memory) {
        return "Unusual";
    }

    // forge-lint: disable-next-item(mixed-case-function)
    function DOMAIN_SEPARATOR() external view returns (bytes32) {
        return _separator();
    }

    function _separator() internal view override returns (bytes32) {
        bytes32 typeHash = keccak256("EIP712Domain(string name,string version,address verifyingContract,bytes32 salt)");
        return keccak256(abi.encode(typeHash, keccak256("Unusual"), keccak256("1"), this, block.chainid));
    }
}

/// @notice Has a domain that only ERC-5267 reveals: a name of its own, an empty version, and a salt.
contract DeclaringToken is PermittingToken {
    function eip712Domain()
        external
        view
        returns (
            bytes1 fields,
            string memory name,
            string memory version,
            uint256 chainId,
            address verifyingContract,
            bytes32 salt,
            uint256[] memory extensions
        )
    {
        return (0x1f, "Declared", "", block.chainid, address(this), "pepper", new uint256[](0));
    }

    function _separator() internal view override returns (bytes32) {
        bytes32 typeHash = keccak256(
            "EIP712Domain(string name,string version,uint256 chainId,address verifyingContract,bytes32 salt)"
        );
        return
            keccak256(
                abi.encode(typeHash, keccak256("Declared"), keccak256(""), block.chainid, this, bytes32("pepper"))
            );
    }
}

/// @notice Has `nonces`, and accepts any call that it does not know, `permit` among them, without effect.
contract CountingIdleToken is BareToken {
    mapping(address owner => uint256) public nonces;

    fallback() external {}
}

/// @notice Says through ERC-165 that it is an ERC-721, and also has ERC-20's getters, as some hybrids do.
contract CollectibleToken is BareToken {
    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0x80ac58cd;
    }
}

/// @notice As the collectibles from before ERC-165: has `decimals` and `balanceOf`, and no `allowance`.
contract EarlyCollectibleToken {
    uint8 public decimals;
    mapping(address owner => uint256) public balanceOf;

    function mint(address to, uint256) external {
        ++balanceOf[to];
    }
}
