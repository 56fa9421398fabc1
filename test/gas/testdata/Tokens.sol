// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev Like USDT's, its functions return nothing. Each token below keeps its balances in another way.
abstract contract Token {
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    function balanceOf(address account) public view virtual returns (uint256);
    function _set(address account, uint256 balance) internal virtual;

    function approve(address spender, uint256 amount) external {
        allowance[msg.sender][spender] = amount;
    }

    function transfer(address to, uint256 amount) external {
        _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) internal virtual {
        _set(from, balanceOf(from) - amount);
        _set(to, balanceOf(to) + amount);
        emit Transfer(from, to, amount);
    }
}

contract Narrow is Token {
    mapping(address => uint64) private _balances;

    function balanceOf(address account) public view override returns (uint256) {
        return _balances[account];
    }

    function _set(address account, uint256 balance) internal override {
        _balances[account] = uint64(balance);
    }
}

contract Packed is Token {
    struct Account {
        uint256 nonce;
        uint128 other;
        uint128 balance;
    }

    mapping(address => Account) private _accounts;

    function balanceOf(address account) public view override returns (uint256) {
        return _accounts[account].balance;
    }

    function _set(address account, uint256 balance) internal override {
        _accounts[account].balance = uint128(balance);
    }
}

contract Shares is Token {
    uint256 private _sharesPerUnit = 1e50;
    mapping(address => uint256) private _shares;

    function balanceOf(address account) public view override returns (uint256) {
        return _shares[account] / _sharesPerUnit;
    }

    function _set(address account, uint256 balance) internal override {
        _shares[account] = balance * _sharesPerUnit;
    }
}

contract Ledger {
    mapping(address => uint256) public get;

    function set(address account, uint256 balance) external {
        get[account] = balance;
    }
}

contract Elsewhere is Token {
    Ledger private _ledger = new Ledger();

    function balanceOf(address account) public view override returns (uint256) {
        return _ledger.get(account);
    }

    function _set(address account, uint256 balance) internal override {
        _ledger.set(account, balance);
    }
}

contract Taxed is Narrow {
    function _move(address from, address to, uint256 amount) internal override {
        super._move(from, address(this), amount / 100);
        super._move(from, to, amount - amount / 100);
    }
}

contract Allowlisted is Narrow {
    mapping(address => bool) private _allowed;

    function _move(address from, address to, uint256 amount) internal override {
        require(_allowed[to], "not allowed");
        super._move(from, to, amount);
    }
}
