package storagegas_test

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay/storagegas"
)

var proxy, logic = common.Address{0xaa}, common.Address{0xbb}

// trace calls the proxy in a bare EVM, with no chain.
func trace(t *testing.T, proxyCode, logicCode *program.Program) ([]storagegas.Access, error) {
	t.Helper()
	db, err := state.New(types.EmptyRootHash, state.NewDatabaseForTesting())
	require.NoError(t, err)
	db.SetCode(proxy, proxyCode.Bytes(), tracing.CodeChangeUnspecified)
	db.SetCode(logic, logicCode.Bytes(), tracing.CodeChangeUnspecified)
	var tracer storagegas.Tracer
	_, _, err = runtime.Call(proxy, nil, &runtime.Config{State: db, GasLimit: 100_000, EVMConfig: vm.Config{Tracer: tracer.Hooks()}})
	return tracer.Take(), err
}

func TestARevertedCallLeavesItsSlotsCold(t *testing.T) {
	read := func(p *program.Program) *program.Program { return p.Push(7).Op(vm.SLOAD) }
	cold := storagegas.Access{Contract: proxy, Slot: common.Hash{31: 7}, Cold: true, Empty: true, Gas: 2100}
	warm := storagegas.Access{Contract: proxy, Slot: common.Hash{31: 7}, Empty: true, Gas: 100}
	for end, want := range map[vm.OpCode][]storagegas.Access{vm.RETURN: {cold, warm, warm}, vm.REVERT: {cold, cold, warm}} {
		got, err := trace(t, read(read(program.New().DelegateCall(nil, logic, 0, 0, 0, 0))), read(program.New()).Push(0).Push(0).Op(end))
		require.NoError(t, err)
		require.Equal(t, want, got, end)
	}
}

func TestAnOpcodeThatCannotRunIsNoAccess(t *testing.T) {
	got, err := trace(t, program.New().Op(vm.SLOAD), program.New())
	require.ErrorContains(t, err, "stack underflow")
	require.Empty(t, got)
}
