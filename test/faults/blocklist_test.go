package faults

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// blocklistToken has both permits and a blocklist, as USDC does. It is a proxy for the faucet token.
var blocklistToken = relaytest.Address("blocklist token")

// blocklistTokenAccount returns the proxy. A call of exactly two words stores the second under the
// first. Any other call is passed on, unless its second argument is blocked, which
// in transferFrom is the recipient.
func blocklistTokenAccount() types.Account {
	const store, fail = 0x80, 0xa0 // the offsets of two branches
	p := program.New()
	branch := func(offset int) { p.Append(make([]byte, offset-p.Size())).Op(vm.JUMPDEST) }

	p.Op(vm.CALLDATASIZE).Push(64).Op(vm.EQ).Push(store).Op(vm.JUMPI)
	p.Push(36).Op(vm.CALLDATALOAD, vm.SLOAD).Push(blocked).Op(vm.EQ).Push(fail).Op(vm.JUMPI)
	p.Op(vm.CALLDATASIZE, vm.PUSH0, vm.PUSH0, vm.CALLDATACOPY)
	p.Op(vm.PUSH0, vm.PUSH0, vm.CALLDATASIZE, vm.PUSH0).Push(relaytest.Address("token")).Op(vm.GAS, vm.DELEGATECALL)
	p.Op(vm.RETURNDATASIZE, vm.PUSH0, vm.PUSH0, vm.RETURNDATACOPY)
	p.Op(vm.ISZERO).Push(fail).Op(vm.JUMPI, vm.RETURNDATASIZE, vm.PUSH0, vm.RETURN)
	branch(store)
	p.Push(32).Op(vm.CALLDATALOAD, vm.PUSH0, vm.CALLDATALOAD, vm.SSTORE, vm.STOP)
	branch(fail)
	p.Op(vm.RETURNDATASIZE, vm.PUSH0, vm.REVERT)
	return types.Account{Code: p.Bytes(), Nonce: 1}
}

// blocked is stored under an account that cannot receive the token.
const blocked = 0xb1

// withBlocklist makes blocklistToken the world's token.
func (w *world) withBlocklist() *world {
	w.Token = blocklistToken
	return w
}

// setBlocked puts an account on the blocklist, or takes it off.
func (w *world) setBlocked(account common.Address, isBlocked bool) {
	w.t.Helper()
	data := make([]byte, 64)
	copy(data[12:], account[:])
	if isBlocked {
		data[63] = blocked
	}
	w.Send(relay.NewKey(minterKey), relay.Call{To: &blocklistToken, Data: data})
}
