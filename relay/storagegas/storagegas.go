// Package storagegas shows what each SLOAD and SSTORE of a call costs, in any contract, and whether its slot
// was cold or warm.
//
// It needs nothing else of TransferRelay. Its hooks fit wherever go-ethereum takes a tracer, such as
// devnet.Config.Tracer and vm.Config.Tracer. The gas is what the EVM charged, so it follows the chain's fork.
package storagegas

import (
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
)

// Access is one SLOAD or SSTORE.
type Access struct {
	// Contract owns the storage. For a contract behind a proxy, it is the proxy.
	Contract common.Address
	Slot     common.Hash
	Write    bool
	// Cold is set on a transaction's first access to a slot that its access list does not name (EIP-2929).
	// When a call reverts, the slots that it warmed become cold again.
	Cold bool
	// Empty is set if the slot held zero before the access.
	Empty bool
	// Gas is the opcode's price, before any refund. It includes StateGas, which is Amsterdam's charge for
	// a new slot (EIP-8037).
	Gas, StateGas uint64
}

// String describes the access without its contract and slot, as in "cold SLOAD of an empty slot: 2100 gas".
func (a Access) String() string {
	warmth, op, slot := "warm", vm.SLOAD, "a used"
	if a.Cold {
		warmth = "cold"
	}
	if a.Write {
		op = vm.SSTORE
	}
	if a.Empty {
		slot = "an empty"
	}
	return fmt.Sprintf("%s %s of %s slot: %d gas", warmth, op, slot, a.Gas)
}

// Tracer records the storage accesses of one chain's transactions. The zero value is ready to use.
type Tracer struct {
	// These describe the transaction in progress. state is nil during system calls, which run between transactions.
	state  tracing.StateDB
	warm   map[slot]bool
	warmed []slot // the slots warmed so far, in order, except those in the access list
	calls  []int  // the length of warmed at the start of each call in progress

	mu       sync.Mutex
	accesses []Access
}

type slot struct {
	contract common.Address
	key      common.Hash
}

// Hooks returns what go-ethereum calls as it runs transactions.
func (t *Tracer) Hooks() *tracing.Hooks {
	return &tracing.Hooks{OnTxStart: t.onStart, OnTxEnd: t.onEnd, OnEnterV2: t.onEnter, OnExitV2: t.onExit, OnOpcodeV2: t.onOpcode}
}

// Take returns the accesses since the last Take, in order. Those of calls that reverted are included, since
// they were paid for. It is safe to call while the chain runs.
func (t *Tracer) Take() []Access {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken := t.accesses
	t.accesses = nil
	return taken
}

func (t *Tracer) onStart(context *tracing.VMContext, tx *types.Transaction, _ common.Address) {
	t.state, t.warm, t.warmed = context.StateDB, map[slot]bool{}, nil
	for _, tuple := range tx.AccessList() {
		for _, key := range tuple.StorageKeys {
			t.warm[slot{tuple.Address, key}] = true
		}
	}
}

func (t *Tracer) onEnd(*types.Receipt, error) { t.state = nil }

func (t *Tracer) onEnter(int, byte, common.Address, common.Address, []byte, tracing.Gas, *big.Int) {
	t.calls = append(t.calls, len(t.warmed))
}

func (t *Tracer) onExit(_ int, _ []byte, _ tracing.Gas, _ error, reverted bool) {
	start := t.calls[len(t.calls)-1]
	t.calls = t.calls[:len(t.calls)-1]
	if reverted {
		for _, s := range t.warmed[start:] {
			delete(t.warm, s)
		}
		t.warmed = t.warmed[:start]
	}
}

func (t *Tracer) onOpcode(_ uint64, code byte, _, cost tracing.Gas, scope tracing.OpContext, _ []byte, _ int, err error) {
	op := vm.OpCode(code)
	if op != vm.SLOAD && op != vm.SSTORE || t.state == nil || err != nil {
		return
	}
	stack := scope.StackData()
	s := slot{scope.Address(), stack[len(stack)-1].Bytes32()}
	access := Access{
		Contract: s.contract, Slot: s.key, Write: op == vm.SSTORE, Cold: !t.warm[s],
		Empty: t.state.GetState(s.contract, s.key) == common.Hash{}, Gas: cost.Execution + cost.State, StateGas: cost.State,
	}
	if access.Cold {
		t.warm[s], t.warmed = true, append(t.warmed, s)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.accesses = append(t.accesses, access)
}
