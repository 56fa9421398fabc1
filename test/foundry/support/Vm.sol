// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev The cheat codes that these tests use.
interface Vm {
    struct Log {
        bytes32[] topics;
        bytes data;
        address emitter;
    }

    /// @dev The first fields of Foundry's record of a call's gas.
    struct Gas {
        uint64 gasLimit;
        uint64 gasTotalUsed;
    }

    /// @dev The first fields of Foundry's record of a call or of another access to an account.
    struct AccountAccess {
        uint256 forkId;
        uint256 chainId;
        uint8 kind; // 0 to 3: call, delegatecall, callcode, staticcall
        address account;
        address accessor;
        bool initialized;
        uint256 oldBalance;
        uint256 newBalance;
        bytes deployedCode;
        uint256 value;
        bytes data;
    }

    function addr(uint256 key) external pure returns (address);
    function assertEq(bool left, bool right, string calldata what) external pure;
    function assertEq(uint256 left, uint256 right, string calldata what) external pure;
    function assertEq(bytes32 left, bytes32 right, string calldata what) external pure;
    function assertEq(bytes calldata left, bytes calldata right, string calldata what) external pure;
    function assertEq(bytes32[] calldata left, bytes32[] calldata right, string calldata what) external pure;
    function assertTrue(bool condition, string calldata what) external pure;
    function chainId(uint256 id) external;
    function contains(string calldata text, string calldata part) external returns (bool);
    function deployCode(string calldata artifact) external returns (address);
    function eip712HashType(string calldata definition) external pure returns (bytes32);
    function etch(address account, bytes calldata code) external;
    function expectEmit(address emitter) external;
    function expectRevert(bytes4 selector) external;
    function expectRevert(bytes calldata data) external;
    function getDeployedCode(string calldata artifact) external view returns (bytes memory);
    function getRecordedLogs() external view returns (Log[] memory);
    function lastCallGas() external view returns (Gas memory);
    function parseJson(string calldata json, string calldata key) external pure returns (bytes memory);
    function prank(address caller) external;
    function readFile(string calldata path) external view returns (string memory);
    function recordLogs() external;
    function revertToState(uint256 snapshot) external returns (bool);
    function revertToStateAndDelete(uint256 snapshot) external returns (bool);
    function sign(uint256 key, bytes32 digest) external pure returns (uint8 v, bytes32 r, bytes32 s);
    function signCompact(uint256 key, bytes32 digest) external pure returns (bytes32 r, bytes32 yParityAndS);
    function snapshotState() external returns (uint256);
    function startStateDiffRecording() external;
    function stopAndReturnStateDiff() external returns (AccountAccess[] memory);
    function toString(uint256 value) external pure returns (string memory);
    function warp(uint256 timestamp) external;
}

Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
