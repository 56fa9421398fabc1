package gasbench

import (
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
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

	frame int // counted from 1 in a batch
}

func (a Access) writes() bool { return a.Op == vm.SSTORE.String() }

// Parts is where gas went. Each part is added up from the trace, and none is a remainder.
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
	accesses []Access
	frames   int
	receipts []*types.Receipt
}

func (t *trace) gasUsed() (total uint64) {
	for _, receipt := range t.receipts {
		total += receipt.GasUsed
	}
	return total
}

type slot struct {
	contract common.Address
	key      common.Hash
}

// tracer records mined transactions.
type tracer struct {
	owners map[common.Address]Owner

	// The transaction in progress. The protocol's own calls, between transactions, have no state.
	state tracing.StateDB
	warm  map[slot]bool

	mu    sync.Mutex // held through each transaction
	trace trace
}

func (t *tracer) hooks() *tracing.Hooks {
	return &tracing.Hooks{
		OnTxStart: t.onStart, OnTxEnd: t.onEnd, OnEnterV2: t.onEnter, OnOpcodeV2: t.onOpcode, OnGasChangeV2: t.onGasChange,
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

func (t *tracer) onStart(context *tracing.VMContext, tx *types.Transaction, _ common.Address) {
	t.mu.Lock()
	t.state, t.warm = context.StateDB, map[slot]bool{}
	for _, tuple := range tx.AccessList() {
		for _, key := range tuple.StorageKeys {
			t.warm[slot{tuple.Address, key}] = true
		}
	}
}

func (t *tracer) onEnd(receipt *types.Receipt, _ error) {
	defer t.mu.Unlock()
	t.state = nil
	if receipt != nil {
		t.trace.receipts = append(t.trace.receipts, receipt)
	}
}

func (t *tracer) onEnter(depth int, op byte, _, _ common.Address, _ []byte, gas tracing.Gas, _ *big.Int) {
	if t.state == nil || depth == 0 {
		return
	}
	// A call opcode's cost includes the gas that it passes on.
	t.trace.Execution -= gas.Execution
	if vm.OpCode(op) == vm.DELEGATECALL {
		t.trace.frames++
	}
}

func (t *tracer) onOpcode(_ uint64, code byte, _, cost tracing.Gas, scope tracing.OpContext, _ []byte, _ int, _ error) {
	if t.state == nil {
		return
	}
	switch op := vm.OpCode(code); {
	case (op == vm.SLOAD || op == vm.SSTORE) && t.owners[scope.Address()] != "":
		stack := scope.StackData()
		t.onAccess(op, slot{scope.Address(), stack[len(stack)-1].Bytes32()}, cost)
	case op >= vm.LOG0 && op <= vm.LOG4:
		t.trace.Logs += sum(cost)
	default:
		t.trace.Execution += sum(cost)
	}
}

func (t *tracer) onAccess(op vm.OpCode, s slot, cost tracing.Gas) {
	access := Access{
		Owner: t.owners[s.contract], Op: op.String(), Gas: sum(cost), StateGas: cost.State, frame: t.trace.frames,
		Cold: !t.warm[s], Empty: t.state.GetState(s.contract, s.key) == common.Hash{},
	}
	t.warm[s] = true
	t.trace.accesses = append(t.trace.accesses, access)
	if access.Owner == NonceStorage {
		t.trace.Nonce += access.Gas
	} else {
		t.trace.Token += access.Gas
	}
}

func (t *tracer) onGasChange(before, after tracing.Gas, reason tracing.GasChangeReason) {
	if t.state == nil {
		return
	}
	switch reason {
	case tracing.GasChangeTxIntrinsicGas, tracing.GasChangeTxRuntimeGas:
		t.trace.Intrinsic += sum(before) - sum(after)
	case tracing.GasChangeCallPrecompiledContract:
		t.trace.Signature += sum(before) - sum(after)
	case tracing.GasChangeTxDataFloor:
		t.trace.Floor += sum(before) - sum(after)
	case tracing.GasChangeTxRefunds:
		t.trace.Refund += sum(after) - sum(before)
	default:
	}
}

func sum(gas tracing.Gas) uint64 { return gas.Execution + gas.State }
