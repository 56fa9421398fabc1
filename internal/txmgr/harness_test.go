package txmgr_test

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/failover"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const (
	chainID       = 1337
	finalityDepth = 4
	callGas       = 100_000
)

var errInjected = errors.New("injected failure")

// counter is a contract that adds one to the storage slot named by its calldata, so that the chain
// shows how often each request has executed.
var (
	counter     = common.HexToAddress("0x00000000000000000000000000000000000c0de0")
	counterCode = []byte{
		byte(vm.PUSH0), byte(vm.CALLDATALOAD), byte(vm.SLOAD), byte(vm.PUSH1), 1, byte(vm.ADD),
		byte(vm.PUSH0), byte(vm.CALLDATALOAD), byte(vm.SSTORE),
	}
)

// node is a chain that makes blocks on request, and whose finalized tag trails by finalityDepth.
type node struct {
	url   string
	reorg func(depth uint64) error
}

func startGeth(t *testing.T) node {
	if testing.Short() {
		t.Skip("go-ethereum is slow under the race detector")
	}
	chain, err := devnet.New(devnet.Config{
		Manual: true, Listen: true, FinalityDepth: finalityDepth, Alloc: types.GenesisAlloc{counter: {Code: counterCode}},
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, chain.Close()) })
	return node{url: chain.URL(), reorg: chain.Reorg}
}

func startAnvil(t *testing.T) node {
	url := testenv.Anvil(t, "--no-mining", "--chain-id", "1337", "--slots-in-an-epoch", "2")
	client := dial(t, url).Client()
	require.NoError(t, client.Call(nil, "anvil_setCode", counter, hexutil.Bytes(counterCode)))
	return node{url: url, reorg: func(depth uint64) error { return client.Call(nil, "anvil_reorg", depth, []any{}) }}
}

func dial(t *testing.T, url string) *ethclient.Client {
	client, err := failover.Dialer{Rounds: 1}.Dial(t.Context(), url)
	require.NoError(t, err)
	return client
}

// rig is a Sender with a fresh key that holds one ether, behind a fault proxy, on a stopped clock.
type rig struct {
	*testing.T
	node
	direct *ethclient.Client
	proxy  *faultproxy.Proxy
	signer *flakySigner
	store  *flakyStore
	config txmgr.Config
	sender *txmgr.Sender
	now    time.Time
	sent   []common.Hash // the counter slot of each request that Send accepted
}

// onBothNodes runs a scenario against go-ethereum and against anvil.
func onBothNodes(t *testing.T, scenario func(r *rig)) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) node{"geth": startGeth, "anvil": startAnvil} {
		t.Run(name, func(t *testing.T) { scenario(newRig(t, start(t))) })
	}
}

func newRig(t *testing.T, n node) *rig {
	r := &rig{T: t, node: n, direct: dial(t, n.url), proxy: faultproxy.New(t, n.url), now: time.Unix(1e9, 0)}
	r.config.Now = func() time.Time { return r.now }
	r.useNewKey()
	r.fund(big.NewInt(params.Ether))
	return r
}

func (r *rig) useNewKey() {
	key, err := crypto.GenerateKey()
	require.NoError(r, err)
	r.signer, r.store, r.sent = &flakySigner{Signer: relay.NewKey(key)}, new(flakyStore), nil
	r.restart()
}

// restart forgets all that the Store does not hold.
func (r *rig) restart() {
	r.sender = txmgr.New(dial(r.T, r.proxy.URL), r.signer, chainID, r.store, r.config)
}

// transfer sends ether straight to the node.
func (r *rig) transfer(from txmgr.Signer, nonce uint64, to common.Address, wei, price *big.Int) {
	unsigned := types.NewTx(&types.LegacyTx{Nonce: nonce, To: &to, Value: wei, Gas: params.TxGas, GasPrice: price})
	tx, err := from.SignTx(r.Context(), unsigned, big.NewInt(chainID))
	require.NoError(r, err)
	require.NoError(r, r.direct.SendTransaction(r.Context(), tx))
	// go-ethereum's pool counts a transaction in the background.
	require.Eventually(r, func() bool {
		next, err := r.direct.PendingNonceAt(r.Context(), from.Address())
		return err == nil && next > nonce
	}, time.Minute, time.Millisecond)
}

// sendByOtherMeans uses an account nonce of the rig's key, at a price that outbids the Sender.
func (r *rig) sendByOtherMeans(nonce uint64) {
	r.transfer(r.signer, nonce, common.Address{1}, nil, gwei(50))
}

func (r *rig) fund(wei *big.Int) {
	rich := relay.NewKey(devnet.Accounts()[0].Key)
	nonce, err := r.direct.NonceAt(r.Context(), rich.Address(), nil)
	require.NoError(r, err)
	r.transfer(rich, nonce, r.signer.Address(), wei, gwei(1))
	r.mine(1)
}

func (r *rig) mine(blocks int) {
	for range blocks {
		require.NoError(r, r.direct.Client().Call(nil, "evm_mine"))
	}
}

func (r *rig) wait(d time.Duration) { r.now = r.now.Add(d) }

func (r *rig) trySend() (*types.Transaction, error) {
	slot := crypto.Keccak256Hash(r.signer.Address().Bytes(), big.NewInt(int64(len(r.sent))).Bytes())
	tx, err := r.sender.Send(r.Context(), txmgr.Request{Call: relay.Call{To: &counter, Data: slot[:]}, Gas: callGas})
	if err == nil {
		r.sent = append(r.sent, slot)
	}
	return tx, err
}

func (r *rig) send() *types.Transaction {
	r.Helper()
	tx, err := r.trySend()
	require.NoError(r, err)
	return tx
}

func (r *rig) step() txmgr.Progress {
	r.Helper()
	progress, err := r.sender.Step(r.Context())
	require.NoError(r, err)
	return progress
}

// expect takes a step and checks the kinds of its events.
func (r *rig) expect(want ...txmgr.EventKind) []txmgr.Event {
	r.Helper()
	events := r.step().Events
	var got []txmgr.EventKind
	for _, event := range events {
		got = append(got, event.Kind)
	}
	require.Equal(r, want, got)
	return events
}

func (r *rig) unsettled() int {
	state, err := r.store.Load(r.Context(), r.signer.Address())
	require.NoError(r, err)
	return len(state.Open)
}

func (r *rig) unsettledAfterStep() int {
	r.step()
	return r.unsettled()
}

func (r *rig) attempt(hash common.Hash) *types.Transaction {
	tx, err := r.store.Attempt(r.Context(), hash)
	require.NoError(r, err)
	return tx
}

// latest returns the newest attempt of the oldest unsettled transaction.
func (r *rig) latest() *types.Transaction {
	state, err := r.store.Load(r.Context(), r.signer.Address())
	require.NoError(r, err)
	attempts := state.Open[0].Attempts
	return r.attempt(attempts[len(attempts)-1])
}

func (r *rig) executions(slot common.Hash) int {
	value, err := r.direct.StorageAt(r.Context(), counter, slot, nil)
	require.NoError(r, err)
	return int(new(big.Int).SetBytes(value).Int64())
}

// finish runs the chain until all is settled. Then each request must have executed exactly once,
// except the lost ones, given by position, and the recorded events must say just that.
func (r *rig) finish(lost ...int) {
	r.Helper()
	for rounds := 0; r.unsettledAfterStep() > 0; rounds++ {
		require.Less(r, rounds, 100, "the queue is jammed")
		r.mine(1)
		r.wait(12 * time.Second)
	}
	reported := r.executed()
	want := make([]int, len(r.sent))
	for i := range want {
		want[i] = 1
	}
	for _, i := range lost {
		want[i] = 0
	}
	for i, slot := range r.sent {
		require.Equal(r, want[i], r.executions(slot), "executions of request %d", i)
		require.Equal(r, want[i], reported[slot], "reports of request %d", i)
	}
}

type flakySigner struct {
	txmgr.Signer
	fail bool // fail the next call
}

func (s *flakySigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	if s.fail {
		s.fail = false
		return nil, errInjected
	}
	return s.Signer.SignTx(ctx, tx, chainID)
}

// flakyStore can fail, and keeps the events that it has accepted.
type flakyStore struct {
	txmgr.MemoryStore
	down      bool   // refuse all writes
	afterLoad func() // runs once, to stage a race with another process
	events    []txmgr.Event
}

func (s *flakyStore) Load(ctx context.Context, account common.Address) (txmgr.State, error) {
	if race := s.afterLoad; race != nil {
		s.afterLoad = nil
		defer race()
	}
	return s.MemoryStore.Load(ctx, account)
}

func (s *flakyStore) Create(ctx context.Context, account common.Address, tx *types.Transaction) error {
	if s.down {
		return errInjected
	}
	return s.MemoryStore.Create(ctx, account, tx)
}

func (s *flakyStore) AddAttempt(ctx context.Context, account common.Address, tx *types.Transaction) error {
	if s.down {
		return errInjected
	}
	return s.MemoryStore.AddAttempt(ctx, account, tx)
}

func (s *flakyStore) Record(ctx context.Context, event txmgr.Event) error {
	if s.down {
		return errInjected
	}
	s.events = append(s.events, event)
	return s.MemoryStore.Record(ctx, event)
}

// executed counts, by counter slot, the requests that were reported as executed and then as final.
func (r *rig) executed() map[common.Hash]int {
	included, counts := map[txmgr.Inclusion]txmgr.Event{}, map[common.Hash]int{}
	for _, event := range r.store.events {
		if event.Kind == txmgr.Included {
			included[event.Inclusion] = event
		}
		if event.Kind == txmgr.Final && !included[event.Inclusion].Void {
			counts[common.Hash(r.attempt(event.Inclusion.TxHash).Data())]++
		}
	}
	return counts
}
