// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Payment} from "../../contracts/interfaces/ITransferRelay.sol";
import {Ledger} from "../contracts/AwkwardTokens.sol";
import {Message, list} from "./support/Message.sol";
import {Packing} from "./support/Packer.sol";
import {RelayTest} from "./support/RelayTest.sol";
import {OnBitmap} from "./support/Variants.sol";
import {vm} from "./support/Vm.sol";

/// @dev Measures the table in docs/contracts.md, and fails with the right row where that differs. With `isolate`, each
/// call is a transaction of its own, which pays for its calldata and finds all storage cold.
/// forge-config: default.isolate = true
contract TuningSaves is RelayTest, OnBitmap {
    uint256 private constant COUNT = 100;

    bytes private _referenceCode;

    function setUp() public override {
        super.setUp();
        _referenceCode = vm.getDeployedCode("ReferenceSchemes.sol:BitmapReference");
        _useToken(vm.deployCode("FaucetToken"));
        for (uint256 i; i < COUNT; ++i) {
            Ledger(token).mint(_recipient(i), 1);
        }
        path = Path.Batch;
    }

    function test_oneTransfer() external {
        _check("one transfer, alone in a transaction", 1, _message(alice, 1, 0).plainCall());
    }

    function test_manyPayers() external {
        bytes memory frames;
        for (uint256 i; i < COUNT; ++i) {
            address payer = _account(100 + i);
            _fund(payer);
            frames = bytes.concat(frames, Packing.frame(_packer().body(list(_message(payer, 1, i))), 200_000));
        }
        _check("a batch of 100 payers' transfers", COUNT, _packer().batchCall(frames));
    }

    function test_onePayer() external {
        Message[] memory messages = new Message[](COUNT);
        for (uint256 i; i < COUNT; ++i) {
            messages[i] = _message(alice, 1 + i, i);
        }
        _check("a frame of one payer's 100 transfers", COUNT, _packer().batchCall(_frame(messages)));
    }

    function test_payout() external {
        Message memory m = _transfer(alice, 1, 0);
        (m.isPayout, m.payments) = (true, new Payment[](COUNT));
        for (uint256 i; i < COUNT; ++i) {
            m.payments[i] = Payment(_recipient(i), 1000);
        }
        _check("a packed payout of 100 payments", COUNT, _packer().batchCall(_frame(list(_sign(m)))));
    }

    function _recipient(uint256 i) private pure returns (address) {
        return address(bytes20(keccak256(abi.encode(i))));
    }

    function _message(address payer, uint256 seq, uint256 recipient) private view returns (Message memory m) {
        m = _transfer(payer, seq, 1000);
        m.payments[0].to = _recipient(recipient);
        return _sign(m);
    }

    function _check(string memory workload, uint256 payments, bytes memory data) private {
        uint256 snapshot = vm.snapshotState();
        uint256 tuned = _gasUsed(data, payments) / payments;
        vm.revertToState(snapshot);
        vm.etch(address(relay), _referenceCode);
        uint256 plain = _gasUsed(data, payments) / payments;

        string memory row = string.concat("| ", workload, " | ", _thousands(plain), " | ", _thousands(tuned), " | ");
        row = string.concat(row, vm.toString((100 * (plain - tuned) + plain / 2) / plain), "% |");
        vm.assertTrue(vm.contains(vm.readFile("docs/contracts.md"), row), row);
    }

    function _gasUsed(bytes memory data, uint256 payments) private returns (uint256 used) {
        (bool ok,) = address(relay).call(data);
        used = vm.lastCallGas().gasTotalUsed;
        vm.assertTrue(ok && Ledger(token).balanceOf(_recipient(payments - 1)) == 1001, "paid");
    }

    function _thousands(uint256 n) private pure returns (string memory) {
        bytes memory rest = bytes(vm.toString(1000 + n % 1000));
        rest[0] = ",";
        return string.concat(vm.toString(n / 1000), string(rest));
    }
}
