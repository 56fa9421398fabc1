package gasbench

import (
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"

	"github.com/transferrelay/transferrelay/relay/storagegas"
)

// Owner says whose storage a slot is.
type Owner string

// The owners that a trace tells apart.
const (
	NonceStorage Owner = "nonce"
	TokenStorage Owner = "token"
)

// Access is one SLOAD or SSTORE.
type Access struct {
	Owner Owner  `json:"owner"`
	Op    string `json:"op"`
	Cold  bool   `json:"cold"`  // the first touch of a slot that no access list names (EIP-2929)
	Empty bool   `json:"empty"` // the slot held zero
	// Gas includes StateGas, which is Amsterdam's price for a new slot (EIP-8037).
	Gas      uint64 `json:"gas"`
	StateGas uint64 `json:"stateGas"`

	frame int // which frame of a batch made it, counted from 1; 0 if no frame had started
}

func (a Access) writes() bool { return a.Op == vm.SSTORE.String() }

// Parts breaks gas down by what it paid for. Every part is summed from the trace, and none is a remainder, so
// their total can be checked against the receipts.
type Parts struct {
	Intrinsic uint64 `json:"intrinsic"` // the transaction's base, its calldata and its access list
	Nonce     uint64 `json:"nonce"`     // the relay's storage
	Token     uint64 `json:"token"`     // the token's storage
	Signature uint64 `json:"signature"` // the ecrecover precompile
	Logs      uint64 `json:"logs"`
	Execution uint64 `json:"execution"` // every other opcode, in the token too
	Floor     uint64 `json:"floor"`     // what calldata's minimum price adds (EIP-7623, EIP-7976)
	Refund    uint64 `json:"refund"`
}

// Total is what the receipts must show.
func (p Parts) Total() uint64 {
	return p.Intrinsic + p.Nonce + p.Token + p.Signature + p.Logs + p.Execution + p.Floor - p.Refund
}

// trace is the record of one or more transactions.
type trace struct {
	Parts
	accesses     []Access
	frames       int
	receipts     []*types.Receipt
	transactions []*types.Transaction // one for each receipt
}

func (t *trace) gasUsed() (total uint64) {
	for _, receipt := range t.receipts {
		total += receipt.GasUsed
	}
	return total
}

// tracer records mined transactions. It has package storagegas find the storage accesses, and accounts for all other gas.
type tracer struct {
	owners       map[common.Address]Owner
	remote       *remoteState // a real token's state, which observes each opcode; nil for a built-in token
	storage      storagegas.Tracer
	storageHooks *tracing.Hooks

	tx *types.Transaction // in progress. It is nil during system calls, which run between transactions

	mu    sync.Mutex // held through each transaction
	trace trace
}

func newTracer(owners map[common.Address]Owner, remote *remoteState) *tracer {
	t := &tracer{owners: owners, remote: remote}
	t.storageHooks = t.storage.Hooks()
	return t
}

func (t *tracer) hooks() *tracing.Hooks {
	return &tracing.Hooks{
		OnTxStart: t.onStart, OnTxEnd: t.onEnd, OnEnterV2: t.onEnter, OnExitV2: t.storageHooks.OnExitV2,
		OnOpcodeV2: t.onOpcode, OnGasChangeV2: t.onGasChange,
	}
}

// mined returns how many transactions the next [tracer.take] would cover.
func (t *tracer) mined() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.trace.receipts)
}

// take returns what has been recorded, and starts afresh.
func (t *tracer) take() *trace {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken := t.trace
	t.trace = trace{}
	return &taken
}

func (t *tracer) onStart(context *tracing.VMContext, tx *types.Transaction, from common.Address) {
	t.mu.Lock()
	t.tx = tx
	t.storageHooks.OnTxStart(context, tx, from)
}

func (t *tracer) onEnd(receipt *types.Receipt, err error) {
	defer t.mu.Unlock()
	t.storageHooks.OnTxEnd(receipt, err)
	if receipt != nil {
		t.trace.receipts = append(t.trace.receipts, receipt)
		t.trace.transactions = append(t.trace.transactions, t.tx)
	}
	t.tx = nil
}

func (t *tracer) onEnter(depth int, op byte, from, to common.Address, input []byte, gas tracing.Gas, value *big.Int) {
	t.storageHooks.OnEnterV2(depth, op, from, to, input, gas, value)
	if t.tx == nil || depth == 0 {
		return
	}
	// A call opcode's cost includes the gas that it passes on.
	t.trace.Execution -= gas.Execution
	if vm.OpCode(op) == vm.DELEGATECALL && t.owners[from] == NonceStorage {
		t.trace.frames++
	}
}

func (t *tracer) onOpcode(pc uint64, code byte, gas, cost tracing.Gas, scope tracing.OpContext, returned []byte, depth int, err error) {
	if t.tx == nil {
		return
	}
	op := vm.OpCode(code)
	if t.remote != nil && err == nil {
		t.remote.observe(op, scope)
	}
	switch {
	case (op == vm.SLOAD || op == vm.SSTORE) && t.owners[scope.Address()] != "":
		t.storageHooks.OnOpcodeV2(pc, code, gas, cost, scope, returned, depth, err)
		for _, access := range t.storage.Take() {
			t.onAccess(op, access)
		}
	case op >= vm.LOG0 && op <= vm.LOG4:
		t.trace.Logs += totalGas(cost)
	default:
		t.trace.Execution += totalGas(cost)
	}
}

func (t *tracer) onAccess(op vm.OpCode, a storagegas.Access) {
	access := Access{t.owners[a.Contract], op.String(), a.Cold, a.Empty, a.Gas, a.StateGas, t.trace.frames}
	t.trace.accesses = append(t.trace.accesses, access)
	if access.Owner == NonceStorage {
		t.trace.Nonce += access.Gas
	} else {
		t.trace.Token += access.Gas
	}
}

func (t *tracer) onGasChange(before, after tracing.Gas, reason tracing.GasChangeReason) {
	if t.tx == nil {
		return
	}
	switch reason {
	case tracing.GasChangeTxIntrinsicGas, tracing.GasChangeTxRuntimeGas:
		t.trace.Intrinsic += totalGas(before) - totalGas(after)
	case tracing.GasChangeCallPrecompiledContract:
		t.trace.Signature += totalGas(before) - totalGas(after)
	case tracing.GasChangeTxDataFloor:
		t.trace.Floor += totalGas(before) - totalGas(after)
	case tracing.GasChangeTxRefunds:
		t.trace.Refund += totalGas(after) - totalGas(before)
	default:
	}
}

func totalGas(gas tracing.Gas) uint64 { return gas.Execution + gas.State }
