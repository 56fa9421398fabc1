package relayer_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// patience is how long, on the fake clock, a test waits for something that must happen.
const patience = 5 * time.Minute

var (
	shop     = relaytest.Address("shop")
	tomorrow = uint256.NewInt(uint64(time.Now().Add(24 * time.Hour).Unix())) // fixed, so that signing again gives the same id
)

// fixture is a chain behind a fault proxy, a journal, and a fake clock. Relayers and the test go in
// lockstep: the clock moves, and blocks are mined, only while every relayer is asleep.
type fixture struct {
	*relaytest.Rig
	t        testing.TB
	location string
	clock    *relaytest.Clock
	mining   bool // each tick of the clock mines what is pending

	mu     sync.Mutex
	events []relayer.Event
}

func newFixture(t testing.TB, kind relaytest.NodeKind, config relaytest.Config) *fixture {
	t.Helper()
	location := filepath.Join(t.TempDir(), "journal.db")
	require.NoError(t, os.WriteFile(location, emptyJournal(), 0o600))
	return &fixture{Rig: relaytest.NewRig(t, kind, config), t: t, clock: relaytest.NewClock(t), location: location}
}

// emptyJournal is the file of a new journal. Copying it is much quicker than running the migrations.
var emptyJournal = sync.OnceValue(func() []byte {
	dir := must(os.MkdirTemp("", "journal"))
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "journal.db")
	if err := must(journal.Open(context.Background(), path)).Close(); err != nil {
		panic(err)
	}
	return must(os.ReadFile(path))
})

func onGeth(t *testing.T, variant *relay.Variant) *fixture {
	t.Helper()
	t.Parallel()
	return newFixture(t, relaytest.Geth, relaytest.Config{Variant: variant})
}

// onBothNodes runs a test on each node, with each of the variants. A short run does one case.
func onBothNodes(t *testing.T, variants []*relay.Variant, test func(*testing.T, *fixture)) {
	t.Parallel()
	for _, kind := range []relaytest.NodeKind{relaytest.Geth, relaytest.Anvil} {
		for _, variant := range variants {
			t.Run(fmt.Sprint(kind, "/", variant), func(t *testing.T) {
				if testing.Short() && (kind != relaytest.Geth || variant != variants[len(variants)-1]) {
					t.Skip("short run")
				}
				if kind == relaytest.Anvil && variant != variants[0] {
					testenv.FullOnly(t, "repeats a variant on a second node")
				}
				t.Parallel()
				test(t, newFixture(t, kind, relaytest.Config{Variant: variant}))
			})
		}
	}
}

var bitmapOnly = []*relay.Variant{relay.Bitmap}

// relayer starts afresh, as a new process would, with only the journal from before.
func (f *fixture) relayer(edits ...func(*relayer.Config)) *relayer.Relayer {
	f.t.Helper()
	node, err := ethclient.Dial(f.Proxy.URL)
	require.NoError(f.t, err)
	f.t.Cleanup(node.Close)
	client, err := relay.NewClient(f.t.Context(), node, f.Client.Domain().Relay)
	require.NoError(f.t, err)
	db, err := journal.Open(f.t.Context(), f.location)
	require.NoError(f.t, err)
	f.t.Cleanup(func() { assert.NoError(f.t, db.Close()) })
	j, err := db.Journal(f.t.Context(), client.Domain(), node)
	require.NoError(f.t, err)

	config := relayer.Config{
		Keys: []sender.Signer{f.Submitter}, Clock: f.clock,
		DrainTimeout: -1, // none, so that stopping is much like dying
		Observer: func(event relayer.Event) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.events = append(f.events, event)
		},
	}
	for _, edit := range edits {
		edit(&config)
	}
	return relayer.New(node, client, j, config)
}

func withKeys(keys ...sender.Signer) func(*relayer.Config) {
	return func(c *relayer.Config) { c.Keys = keys }
}

func (f *fixture) seen(kind relayer.EventKind) (events []relayer.Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, event := range f.events {
		if event.Kind == kind {
			events = append(events, event)
		}
	}
	return events
}

// pay signs a payment to the shop. Where nonces are issued, it takes one of the Submitter's.
func (f *fixture) pay(payer int, seq, amount uint64, edits ...func(*relay.Message)) *relay.Signed {
	m := f.Message(f.Payers[payer], seq, relaytest.Pay(shop, amount))
	m.ValidBefore = *tomorrow
	if variant := f.Client.Variant(); variant.Issued() {
		m.Nonce = variant.Nonce(f.Submitter.Address(), *uint256.NewInt(uint64(payer) << 16), seq)
	}
	for _, edit := range edits {
		edit(&m)
	}
	return f.Sign(f.Payers[payer], m)
}

// crowd is a payment of 1 from each payer.
func (f *fixture) crowd(seq uint64) (messages []*relay.Signed) {
	for payer := range f.Payers {
		messages = append(messages, f.pay(payer, seq, 1))
	}
	return messages
}

func validFor(after, before time.Duration) func(*relay.Message) {
	return func(m *relay.Message) {
		m.ValidAfter.SetUint64(uint64(time.Now().Add(after).Unix()))
		m.ValidBefore.SetUint64(uint64(time.Now().Add(before).Unix()))
	}
}

// process is a call of Submit or Run in the background.
type process struct {
	f       *fixture
	cancel  context.CancelFunc
	done    <-chan struct{}
	reports []relay.Report
	err     error
}

func (f *fixture) spawn(run func(context.Context) ([]relay.Report, error)) *process {
	ctx, cancel := context.WithCancel(f.t.Context())
	p := &process{f: f, cancel: cancel}
	p.done = f.clock.Go(func() { p.reports, p.err = run(ctx) })
	f.t.Cleanup(func() { p.interrupt() })
	return p
}

func (f *fixture) start(r *relayer.Relayer, options relay.SubmitOptions, messages ...*relay.Signed) *process {
	return f.spawn(func(ctx context.Context) ([]relay.Report, error) { return r.Submit(ctx, messages, options) })
}

// serve runs a relayer until it is interrupted or the test ends.
func (f *fixture) serve(r *relayer.Relayer) *process {
	return f.spawn(func(ctx context.Context) ([]relay.Report, error) {
		assert.NoError(f.t, r.Run(ctx))
		return nil, nil
	})
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// wait runs the clock until the process returns, which must be with no error.
func (p *process) wait() []relay.Report {
	p.f.t.Helper()
	p.f.until("the call returns", p.ended)
	require.NoError(p.f.t, p.err, "%.2000v", fmt.Sprint(p.reports))
	return p.reports
}

func (p *process) interrupt() []relay.Report {
	p.cancel()
	<-p.done
	return p.reports
}

// submit runs Submit to its end on a new relayer, while the chain mines whatever is pending.
func (f *fixture) submit(messages ...*relay.Signed) []relay.Report {
	f.t.Helper()
	return f.finish(f.start(f.relayer(), relay.SubmitOptions{}, messages...))
}

// finish is [process.wait] on a chain that mines.
func (f *fixture) finish(p *process) []relay.Report {
	f.t.Helper()
	defer func(was bool) { f.mining = was }(f.mining)
	f.mining = true
	return p.wait()
}

func (f *fixture) admit(r *relayer.Relayer, origin store.Origin, messages ...*relay.Signed) []relayer.Admission {
	f.t.Helper()
	requests := make([]relayer.Request, len(messages))
	for i, m := range messages {
		requests[i] = relayer.Request{Message: m, Sponsored: origin == store.Sponsored}
	}
	admissions, err := r.Admit(f.t.Context(), requests)
	require.NoError(f.t, err)
	return admissions
}

// until runs the clock, from one wake-up to the next, until a condition holds with all relayers asleep.
func (f *fixture) until(what string, condition func() bool) {
	f.t.Helper()
	for deadline := f.clock.Now().Add(patience); ; f.clock.Tick() {
		if f.clock.Settle(); condition() {
			return
		}
		require.True(f.t, f.clock.Now().Before(deadline), "still waiting until %s; troubles: %v", what, f.seen(relayer.Troubled))
		if f.mining && f.Pending() > 0 {
			f.Mine(1)
		}
	}
}

// pass runs the clock for a while.
func (f *fixture) pass(d time.Duration) {
	f.t.Helper()
	end := f.clock.Now().Add(d)
	f.until("the time has passed", func() bool { return !f.clock.Now().Before(end) })
}

// skip moves the chain's clock and the relayers' forward in one jump, and makes a block.
func (f *fixture) skip(d time.Duration) {
	f.t.Helper()
	f.clock.Settle()
	f.AdjustTime(d)
	f.clock.Advance(d)
}

func (f *fixture) untilIncluded(count int) {
	f.t.Helper()
	f.until(fmt.Sprint(count, " transactions are included"), func() bool { return len(f.seen(relayer.Included)) == count })
}

func (f *fixture) untilPending(transactions int) {
	f.t.Helper()
	f.until("the node has the transaction", func() bool { return f.Pending() >= transactions })
}

// stored is the journal's report, with no look at the chain.
func (f *fixture) stored(r *relayer.Relayer, m *relay.Signed) relay.Report {
	if records, err := r.Journal().Get(f.t.Context(), m.ID()); err == nil && records[0] != nil {
		return records[0].Report
	}
	return relay.Report{}
}

func (f *fixture) untilStatus(r *relayer.Relayer, status relay.Status, messages ...*relay.Signed) {
	f.t.Helper()
	for _, m := range messages {
		f.until(fmt.Sprint(m.ID(), " is ", status), func() bool { return f.stored(r, m).Status == status })
	}
}

// history is every status that a message has had, without repeats in a row.
func (f *fixture) history(r *relayer.Relayer, m *relay.Signed) (statuses []relay.Status) {
	changes, _, err := r.Journal().Changes(f.t.Context(), store.Filter{Payer: m.From}, 0, 1000)
	require.NoError(f.t, err)
	for _, change := range changes {
		if change.ID == m.ID() {
			statuses = append(statuses, change.Status)
		}
	}
	return slices.Compact(statuses)
}

// assertPaid checks the shop's balance, and how many transactions the Submitter has paid for.
func (f *fixture) assertPaid(amount uint64, transactions int) {
	f.t.Helper()
	assert.Equal(f.t, amount, f.BalanceOf(shop), "the shop's balance")
	assert.Equal(f.t, transactions, f.Transactions(f.Submitter.Address()), "transactions")
}

func statuses(reports []relay.Report) (all []string) {
	for _, report := range reports {
		all = append(all, strings.TrimSpace(string(report.Status)+" "+report.ReasonCode))
	}
	return all
}

func assertExecuted(t testing.TB, reports []relay.Report) {
	t.Helper()
	require.NotEmpty(t, reports)
	for _, report := range reports {
		require.Equal(t, relay.Executed, report.Status, report.Reason)
		require.NotEqual(t, common.Hash{}, report.TxHash)
	}
}
