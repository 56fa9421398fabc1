// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm, vm} from "./support/Vm.sol";

struct Group {
    address token;
    address to;
    uint32 gasCap;
    bytes authorizations;
}

interface IBatcher {
    function submit(Group[] calldata groups) external;
}

/// @dev Logs the hash of each call that it accepts. The value of an authorization chooses how it misbehaves.
contract EchoToken {
    uint256 internal constant REVERT = 1;
    uint256 internal constant BURN_GAS = 2;
    uint256 internal constant REVERT_AT_LENGTH = 3;

    event Called(bytes32 calldataHash);

    fallback() external {
        uint256 value = uint256(bytes32(msg.data[68:100]));
        require(value != REVERT);
        assembly {
            if eq(value, BURN_GAS) { invalid() }
            if eq(value, REVERT_AT_LENGTH) { revert(0, 100000) }
        }
        emit Called(keccak256(msg.data));
    }
}

contract AuthorizationBatcherTest {
    bytes32 private constant FAILED = keccak256("Failed(uint256)");
    bytes32 private constant STOPPED = keccak256("Stopped(uint256)");
    uint8 private constant NEW_TERMS = 1;
    uint8 private constant AS_BYTES = 2;
    uint32 private constant CAP = 100_000;

    struct Fields {
        address from;
        address to;
        uint256 value;
        uint256 validAfter;
        uint256 validBefore;
        bytes32 nonce;
    }

    IBatcher private batcher;
    address private token;

    function setUp() public {
        batcher = IBatcher(vm.deployCode("AuthorizationBatcher.sol:AuthorizationBatcher"));
        token = address(new EchoToken());
        vm.recordLogs();
    }

    /// @dev The long signature goes first and last, so that each form follows the other. Only the first has terms.
    function testFuzz_TheTokenGetsJustWhatTheAbiWouldEncode(Fields memory f, bytes32 r, bytes32 vs, bytes memory long)
        public
    {
        if (f.value < 4) f.value = 0;
        bytes memory byContract = abi.encodePacked(uint16(long.length), long);
        bytes memory packed = bytes.concat(_pack(f, NEW_TERMS | AS_BYTES), byContract, _pack(f, 0), r, vs);
        batcher.submit(_group(f.to, bytes.concat(packed, _pack(f, AS_BYTES), byContract)));

        bytes memory withBytes = bytes.concat(
            bytes4(keccak256("transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,bytes)")),
            abi.encode(f, long)
        );
        bytes memory withVrs = bytes.concat(
            bytes4(
                keccak256(
                    "transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,uint8,bytes32,bytes32)"
                )
            ),
            abi.encode(f, 27 + uint256(vs >> 255), r, (vs << 1) >> 1)
        );
        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(logs.length, 3, "calls");
        vm.assertEq(bytes32(logs[0].data), keccak256(withBytes), "first call");
        vm.assertEq(bytes32(logs[1].data), keccak256(withVrs), "second call");
        vm.assertEq(bytes32(logs[2].data), keccak256(withBytes), "third call");
    }

    function test_AFailureCostsAtMostItsCapAndSparesTheOthers() public {
        for (uint256 fault = 1; fault <= 3; ++fault) {
            Group[] memory groups = new Group[](2);
            groups[0] = Group(token, address(1), CAP, _paying(10));
            groups[1] = Group(token, address(2), CAP, bytes.concat(_paying(fault), _paying(10)));
            uint256 before = gasleft();
            batcher.submit(groups);
            vm.assertTrue(before - gasleft() < CAP + 30_000, "gas");

            Vm.Log[] memory logs = vm.getRecordedLogs();
            vm.assertEq(logs.length, 3, "logs");
            vm.assertTrue(logs[0].emitter == token && logs[2].emitter == token, "the others are paid");
            vm.assertEq(logs[1].topics[0], FAILED, "event");
            vm.assertEq(logs[1].data, abi.encode(1), "index");
        }
    }

    function testFuzz_TooLittleGasKeepsWhatWasPaidAndBlamesNobody(uint256 gasLimit) public {
        Group[] memory groups = _group(address(1), bytes.concat(_paying(10), _paying(2), _paying(10)));
        batcher.submit{gas: 135_000 + gasLimit % 80_000}(groups);

        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(logs.length, 3, "logs");
        vm.assertTrue(logs[0].emitter == token, "the first is paid");
        vm.assertEq(logs[1].topics[0], FAILED, "the second burns its cap");
        vm.assertEq(logs[2].topics[0], STOPPED, "the third is not tried");
        vm.assertEq(logs[2].data, abi.encode(2), "index");
    }

    function test_ItTakesNoEther() public {
        (bool ok,) = address(batcher).call{value: 1}(abi.encodeCall(batcher.submit, (new Group[](0))));
        vm.assertEq(ok, false, "with a batch");
        (ok,) = address(batcher).call{value: 1}("");
        vm.assertEq(ok, false, "alone");
    }

    function _group(address to, bytes memory authorizations) private view returns (Group[] memory groups) {
        groups = new Group[](1);
        groups[0] = Group(token, to, CAP, authorizations);
    }

    function _paying(uint256 value) private pure returns (bytes memory) {
        return bytes.concat(_pack(Fields(address(7), address(0), value, 0, 1, 0), NEW_TERMS), new bytes(64));
    }

    function _pack(Fields memory f, uint8 flags) private pure returns (bytes memory packed) {
        packed = abi.encodePacked(flags, f.from, f.nonce);
        if (flags & NEW_TERMS == 0) return packed;
        return bytes.concat(packed, _number(f.value), _number(f.validAfter), _number(f.validBefore));
    }

    function _number(uint256 value) private pure returns (bytes memory packed) {
        for (; value != 0; value >>= 8) {
            packed = abi.encodePacked(uint8(value), packed);
        }
        return abi.encodePacked(uint8(packed.length), packed);
    }
}
