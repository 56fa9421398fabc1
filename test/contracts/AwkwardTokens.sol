// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Proxy} from "@openzeppelin/contracts/proxy/Proxy.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";

// Tokens that each depart from ERC-20 in one way, for tests. Anyone can mint them and work their switches.

abstract contract Ledger {
    mapping(address owner => uint256) public balanceOf;
    mapping(address owner => mapping(address spender => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    function decimals() external view virtual returns (uint8) {
        return 6;
    }

    /// @dev Changes nothing if the balance or the allowance is short.
    function _tryMove(address from, address to, uint256 amount) internal returns (bool) {
        uint256 allowed = allowance[from][msg.sender];
        if (balanceOf[from] < amount || allowed < amount) return false;
        if (allowed != type(uint256).max) allowance[from][msg.sender] = allowed - amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
        return true;
    }
}

abstract contract StandardToken is Ledger {
    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) public virtual returns (bool) {
        require(_tryMove(from, to, amount), "not enough");
        return true;
    }
}

/// @notice Behaves well, and has no `symbol`.
contract PlainToken is StandardToken {}

/// @notice Has any decimals, and answers `symbol` with any bytes, such as a bytes32.
contract LabelledToken is StandardToken {
    uint8 private immutable DECIMALS;
    bytes private _symbolAnswer;

    constructor(uint8 places, bytes memory symbolAnswer) {
        (DECIMALS, _symbolAnswer) = (places, symbolAnswer);
    }

    function decimals() external view override returns (uint8) {
        return DECIMALS;
    }

    function symbol() external view {
        bytes memory answer = _symbolAnswer;
        assembly ("memory-safe") {
            return(add(answer, 0x20), mload(answer))
        }
    }
}

/// @notice As USDT: returns nothing, wants an allowance zeroed before it changes, and burns all gas when it refuses.
contract TetherLikeToken is Ledger {
    // forge-lint: disable-next-item(incorrect-erc20-interface)
    function approve(address spender, uint256 amount) external {
        require(amount == 0 || allowance[msg.sender][spender] == 0);
        allowance[msg.sender][spender] = amount;
    }

    // forge-lint: disable-next-item(incorrect-erc20-interface)
    function transferFrom(address from, address to, uint256 amount) external {
        if (!_tryMove(from, to, amount)) burnAllGas();
    }
}

/// @notice As ZRX: returns false where others revert.
contract FalseOnFailureToken is StandardToken {
    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        return _tryMove(from, to, amount);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        allowance[msg.sender][msg.sender] = amount;
        return _tryMove(msg.sender, to, amount);
    }
}

/// @notice Moves the funds, and then returns false.
contract FalseOnSuccessToken is StandardToken {
    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        return !super.transferFrom(from, to, amount);
    }
}

/// @notice Burns a hundredth of what a recipient receives.
contract FeeToken is StandardToken {
    function transferFrom(address from, address to, uint256 amount) public override returns (bool ok) {
        ok = super.transferFrom(from, to, amount);
        balanceOf[to] -= amount / 100;
    }
}

/// @notice As USDC: has a blocklist, and can be paused.
contract GuardedToken is StandardToken {
    mapping(address account => bool) private _blocked;
    bool private _paused;

    function setBlocked(address account, bool blocked) external {
        _blocked[account] = blocked;
    }

    function setPaused(bool paused) external {
        _paused = paused;
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        require(!_paused, "token is paused");
        require(!_blocked[from] && !_blocked[to], "account is blocked");
        return super.transferFrom(from, to, amount);
    }
}

/// @notice Reverts on a transfer of nothing.
contract NoZeroToken is StandardToken {
    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        require(amount != 0, "zero amount");
        return super.transferFrom(from, to, amount);
    }
}

/// @notice Once armed, calls back into the spender at the start of its next transfer, and carries on whatever happens.
contract ReentrantToken is StandardToken {
    bytes private _callback;

    event Reentered(bool ok, bytes answer);

    function arm(bytes calldata callback) external {
        _callback = callback;
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        bytes memory callback = _callback;
        if (callback.length != 0) {
            delete _callback;
            (bool ok, bytes memory answer) = msg.sender.call(callback);
            emit Reentered(ok, answer);
        }
        return super.transferFrom(from, to, amount);
    }
}

/// @notice Moves the funds, and then burns all of its gas.
contract GasBurningToken is StandardToken {
    function transferFrom(address from, address to, uint256 amount) public override returns (bool ok) {
        ok = super.transferFrom(from, to, amount);
        burnAllGas();
    }
}

/// @notice Moves the funds, and then returns or reverts with any number of bytes, the first word of which is `true`.
contract VerboseToken is StandardToken {
    uint256 private immutable SIZE;
    bool private immutable REVERTS;

    constructor(uint256 size, bool reverts) {
        (SIZE, REVERTS) = (size, reverts);
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        (bool ok, uint256 size, bool reverts) = (super.transferFrom(from, to, amount), SIZE, REVERTS);
        assembly {
            mstore(0, ok)
            if reverts { revert(0, size) }
            return(0, size)
        }
    }
}

/// @notice As WETH: accepts any call that it does not know, `permit` among them, and does nothing.
contract IdlePermitToken is StandardToken {
    fallback() external {}
}

/// @notice As USDC: has permits and a blocklist, and reports a short allowance in words of its own.
contract GuardedPermitToken is ERC20Permit {
    mapping(address account => bool) private _blocked;

    constructor() ERC20("Guarded", "GUARD") ERC20Permit("Guarded") {}

    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }

    function setBlocked(address account, bool blocked) external {
        _blocked[account] = blocked;
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        require(!_blocked[to], "account is blocked");
        require(allowance(from, msg.sender) >= amount, "amount exceeds allowance");
        return super.transferFrom(from, to, amount);
    }
}

/// @notice As USDC: forwards every call to an implementation.
contract ProxyToken is Proxy {
    address private immutable IMPLEMENTATION;

    constructor(address implementation) {
        IMPLEMENTATION = implementation;
    }

    function _implementation() internal view override returns (address) {
        return IMPLEMENTATION;
    }
}

/// @notice Wants an allowance zeroed before it changes, as USDT does, and one that fits 96 bits, as UNI does.
contract PickyApprovalToken is Ledger {
    enum Quirk {
        None,
        ReturnsFalse, // where it would revert
        RefusesContracts, // as spenders, but lets their allowances be revoked
        LocksOnRevoke // and takes no approval after that
    }

    Quirk private _quirk;
    bool private _locked;

    function setQuirk(Quirk quirk) external {
        _quirk = quirk;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        if (amount > type(uint96).max && _quirk == Quirk.ReturnsFalse) return false;
        require(amount <= type(uint96).max, "amount exceeds 96 bits");
        require(amount == 0 || _quirk != Quirk.RefusesContracts || spender.code.length == 0, "spender is a contract");
        require(amount == 0 || allowance[msg.sender][spender] == 0, "zero it first");
        require(!_locked, "approvals are locked");
        _locked = amount == 0 && _quirk == Quirk.LocksOnRevoke;
        allowance[msg.sender][spender] = amount;
        return true;
    }
}

function burnAllGas() pure {
    assembly ("memory-safe") {
        invalid()
    }
}
