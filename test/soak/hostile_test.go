//go:build unix

package soak_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const (
	beat        = 250 * time.Millisecond // between blocks, and between one caller's requests
	spendingCap = 8 * params.Ether
	lossBudget  = params.Ether / 20 // the default

	// The payers: one for each honest caller, the key's funder, and then the hostile callers'.
	honestCallers, funder, firstHostile, spoilers = 4, 4, 5, 100
)

var (
	treasury  = relaytest.Address("treasury")
	gasPrices = []int64{1, 100, 10, 1, 30, 3, 1} // in gwei, one for each phase
)

// TestHostileCallers runs the same siege of faults twice, with and without as many hostile callers as honest ones.
// Times decide nothing, except in a -full run.
func TestHostileCallers(t *testing.T) {
	if !*full {
		testenv.FullOnly(t, "it takes over a minute")
	}
	phase := lo.Ternary(*full, 30*time.Second, 4*time.Second)
	var calm, hostile map[string][]wait
	t.Run("calm", func(t *testing.T) { calm = newSiege(t).run(phase, false) })
	t.Run("hostile", func(t *testing.T) { hostile = newSiege(t).run(phase, true) })
	for _, callers := range []string{"with a key", "anonymous"} {
		if len(calm[callers]) == 0 || len(hostile[callers]) == 0 {
			continue
		}
		for _, percent := range []int{50, 90} {
			alone, among := percentile(calm[callers], percent), percentile(hostile[callers], percent)
			ratio := float64(among.time) / float64(alone.time)
			t.Logf("honest callers, %s: percentile %d settled in %s, and in %s among hostile ones: %.2fx", callers, percent, alone, among, ratio)
			if *full {
				assert.LessOrEqual(t, ratio, 2.0)
			}
		}
	}
}

// siege is two instances of `transferrelay serve` with one key and one PostgreSQL journal.
type siege struct {
	*relaytest.Rig
	t                *testing.T
	market           faultproxy.Market
	instances        [2]*servetest.Relayer
	serving          atomic.Int32 // the instance that the load balancer uses
	phase            atomic.Int32
	nonces, blocks   atomic.Uint64
	refills, spoiled atomic.Int32

	mu       sync.Mutex
	accepted map[common.Hash]promise // of the honest callers
	refused  map[bool]int            // theirs, by whether they have a key
}

// promise is a message that the service has accepted.
type promise struct {
	*relay.Signed
	keyed bool
	phase int32  // an index of gasPrices
	block uint64 // the latest when it was posted
}

func newSiege(t *testing.T) *siege {
	s := &siege{t: t, accepted: map[common.Hash]promise{}, refused: map[bool]int{}}
	alloc := types.GenesisAlloc{devnet.Accounts()[0].Address: {Balance: big.NewInt(params.Ether / 50)}}
	s.Rig = relaytest.NewRig(t, relaytest.Geth, relaytest.Config{Payers: firstHostile + 3 + spoilers, Chain: devnet.Config{Alloc: alloc}})
	s.market.SetGwei(1)
	s.Proxy.Use(s.market.Profile())
	db := testenv.StartPostgres(t).URL()
	for i := range s.instances {
		// All callers have one address, so the rate limit is lifted, which only helps the hostile ones.
		s.instances[i] = servetest.New(t, s.World, s.Proxy.URL, db, "--poll", "100ms", "--max-wait", "100ms", "--bump-after", "1s",
			"--fee", "0.02", "--fee-recipient", treasury.Hex(), "--rate", "10000", "--spending-cap", "8").Start()
		require.Eventually(t, func() bool { status, _ := s.instances[i].Get("/readyz"); return status == 200 }, time.Minute, beat)
	}
	return s
}

// run returns how long the honest callers' messages took to settle.
func (s *siege) run(phase time.Duration, hostile bool) map[string][]wait {
	var chain, callers sync.WaitGroup
	repeat := func(ctx context.Context, group *sync.WaitGroup, act func()) {
		group.Go(func() {
			for beats := time.Tick(beat); ctx.Err() == nil; <-beats {
				act()
			}
		})
	}
	running, stopChain := context.WithCancel(s.t.Context())
	calling, stopCallers := context.WithCancel(running)
	defer func() { stopChain(); stopCallers(); callers.Wait(); chain.Wait() }()
	repeat(running, &chain, func() { s.Mine(1); s.blocks.Store(s.head()) })
	repeat(calling, &callers, s.refillDryKey)
	for payer := range honestCallers {
		repeat(calling, &callers, func() { s.pay(payer, payer%2 == 0) })
	}
	if hostile {
		for _, attack := range []func(){s.spoil, s.oversize, s.junk, s.flood} {
			repeat(calling, &callers, attack)
		}
	}

	for i, gwei := range gasPrices {
		s.phase.Store(int32(i))
		s.market.SetGwei(gwei)
		if i == 3 { // the first instance has held the key so far
			s.serving.Store(1)
			require.NoError(s.t, syscall.Kill(s.instances[0].Pid(), syscall.SIGSTOP))
			s.awaitSettled(s.promises(true))
			require.NoError(s.t, syscall.Kill(s.instances[0].Pid(), syscall.SIGCONT))
		}
		time.Sleep(phase)
	}
	stopCallers()
	callers.Wait()
	s.awaitSettled(s.promises(true))
	s.auditBudgets()

	// A message that a used-up budget holds back is not lost: it goes once there is room.
	s.instances[0].Kill()
	s.instances[1].Kill()
	s.instances[1].Start("--anonymous-budget", "4")
	all := slices.Concat(s.promises(true), s.promises(false))
	s.awaitSettled(all)
	return s.auditPayments(all)
}

func (s *siege) head() uint64 {
	number, err := s.Node.BlockNumber(context.Background())
	require.NoError(s.t, err)
	return number
}

// call makes a request of the instance that is serving, again and again until one answers. It returns false
// if that is with an error.
func (s *siege) call(keyed bool, request func(context.Context, *client.Client) error) bool {
	for s.t.Context().Err() == nil {
		c, err := client.New(s.instances[s.serving.Load()].URL, lo.Ternary(keyed, servetest.APIKey, ""))
		require.NoError(s.t, err)
		c.Patience = time.Nanosecond
		ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Second)
		err = request(ctx, c)
		cancel()
		if refusal, answered := errors.AsType[*client.Error](err); err == nil || answered && refusal.Code != "unavailable" {
			return err == nil
		}
	}
	return false
}

// post reports whether the service has taken the first of the messages.
func (s *siege) post(keyed bool, messages ...*relay.Signed) bool {
	var reports []relay.Report
	return s.call(keyed, func(ctx context.Context, c *client.Client) (err error) {
		reports, err = c.Post(ctx, "", messages...)
		return err
	}) && reports[0].Status != relay.Rejected
}

// paying signs a message that pays today's fee, with room for every recipient to be new.
func (s *siege) paying(payer int, payments ...relay.Payment) *relay.Signed {
	var fee uint64
	s.call(false, func(ctx context.Context, c *client.Client) error {
		info, err := c.Info(ctx)
		if err == nil && info.Tokens[0].Fee != nil {
			fee, err = strconv.ParseUint(string(info.Tokens[0].Fee.Amount), 10, 64)
		}
		return err
	})
	return s.Signed(s.Payers[payer], s.nonces.Add(1), append(payments, relaytest.Pay(treasury, fee*uint64(1+len(payments))))...)
}

// pay is an honest caller, each of whose messages has a recipient of its own.
func (s *siege) pay(payer int, keyed bool) {
	nonce := s.nonces.Add(1)
	payment := relaytest.Pay(relaytest.Address("recipient ", nonce), nonce)
	m := s.Signed(s.Payers[payer], nonce, payment)
	if !keyed {
		m = s.paying(payer, payment)
	}
	p := promise{m, keyed, s.phase.Load(), s.blocks.Load()}
	taken := s.post(keyed, m)
	s.mu.Lock()
	defer s.mu.Unlock()
	if taken {
		s.accepted[m.ID()] = p
	} else {
		s.refused[keyed]++
	}
}

// spoil posts a payout from a fresh payer, who withdraws the allowance once it is in the mempool.
func (s *siege) spoil() {
	n := s.nonces.Add(1)
	payer := firstHostile + 3 + int(n%spoilers)
	m := s.paying(payer, relaytest.Strangers(n, 1+int(n%30))...)
	for taken, end := s.post(false, m), time.Now().Add(4*beat); taken && time.Now().Before(end); time.Sleep(beat / 10) {
		var held *wire.Message
		if s.call(false, func(ctx context.Context, c *client.Client) (err error) {
			held, err = c.Message(ctx, m.ID())
			return err
		}) && held.Status == relay.Submitted {
			s.FrontRun(s.Payers[payer], s.Allow(int64(len(m.Payments)-1)))
			s.spoiled.Add(1)
			return
		}
	}
}

// oversize posts a payout that takes a whole transaction.
func (s *siege) oversize() {
	s.post(false, s.paying(firstHostile, relaytest.Strangers(s.nonces.Add(1), 540)...))
}

// junk posts messages that are forged, or spend more than their payer has.
func (s *siege) junk() {
	overdrawn := s.paying(firstHostile+1, relaytest.Pay(treasury, 2*relaytest.Balance))
	forged := new(*overdrawn)
	forged.From = s.Payers[0].Address()
	s.post(false, slices.Repeat([]*relay.Signed{overdrawn, forged}, 10)...)
}

// flood posts valid messages, ten times as fast as an honest caller.
func (s *siege) flood() {
	first := s.paying(firstHostile+2, relaytest.Pay(s.Payers[funder].Address(), 1))
	s.post(false, lo.Times(10, func(int) *relay.Signed { return s.Signed(s.Payers[firstHostile+2], s.nonces.Add(1), first.Payments...) })...)
}

// refillDryKey is an operator who acts only once the service says that its key is dry.
func (s *siege) refillDryKey() {
	var status *wire.Status
	if s.refills.Load() > 0 || !s.call(true, func(ctx context.Context, c *client.Client) (err error) { status, err = c.Status(ctx); return err }) {
		return
	}
	if status.NotReady != nil && status.NotReady.ReasonCode == "key_unfunded" {
		s.refills.Add(1)
		s.Broadcast(s.Payers[funder], relay.Call{To: new(s.Submitter.Address())}, big.NewInt(spendingCap))
	}
}

func (s *siege) promises(keyed bool) []promise {
	s.mu.Lock()
	defer s.mu.Unlock()
	return lo.Filter(lo.Values(s.accepted), func(p promise, _ int) bool { return p.keyed == keyed })
}

// awaitSettled only reads, so a message that the service has lost stays lost.
func (s *siege) awaitSettled(promises []promise) {
	ids := lo.Map(promises, func(p promise, _ int) common.Hash { return p.ID() })
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		reports, err := s.instances[s.serving.Load()].Client.Lookup(s.t.Context(), ids)
		require.NoError(t, err)
		for _, report := range reports {
			require.NotNil(t, report)
			require.Equal(t, relay.Executed, report.Status, report.Reason)
		}
	}, 3*time.Minute, beat)
}

func (s *siege) auditBudgets() {
	costs := s.Costs(s.Submitter.Address(), &s.market, func(id common.Hash) bool { return s.accepted[id].keyed })
	status, err := s.instances[1].Client.Status(s.t.Context())
	require.NoError(s.t, err)
	s.t.Logf("spent %d gwei, and %d on anonymous messages; %d were spoiled in the mempool, and %s wei of their budget is used",
		costs.All/params.GWei, costs.Anonymous/params.GWei, s.spoiled.Load(), status.Budgets[1].Used)
	assert.LessOrEqual(s.t, costs.All, uint64(spendingCap))
	assert.LessOrEqual(s.t, costs.Anonymous, uint64(spendingCap/2))
	assert.LessOrEqual(s.t, costs.Lost, uint64(lossBudget))
	for _, budget := range status.Budgets {
		used, _ := new(big.Int).SetString(string(budget.Used), 10)
		limit, _ := new(big.Int).SetString(string(budget.Limit), 10)
		assert.LessOrEqual(s.t, used.Cmp(limit), 0, budget.Name)
	}
	assert.EqualValues(s.t, 1, s.refills.Load(), "the key never ran dry")
	assert.Zero(s.t, s.refused[true], "callers with a key were refused")
}

// wait is how long a message took to settle.
type wait struct {
	time   time.Duration
	blocks uint64
}

// percentile takes times and blocks apart.
func percentile(waits []wait, percent int) wait {
	times, blocks := lo.UnzipBy2(waits, func(w wait) (time.Duration, uint64) { return w.time, w.blocks })
	slices.Sort(times)
	slices.Sort(blocks)
	return wait{times[len(waits)*percent/100], blocks[len(waits)*percent/100]}
}

func (w wait) String() string { return fmt.Sprintf("%s (%d blocks)", w.time, w.blocks) }

// auditPayments checks that each recipient was paid exactly once, and returns how long that took.
// It logs the waits of each phase, with the reasons that the service gave for them.
func (s *siege) auditPayments(promises []promise) map[string][]wait {
	waits, reasons := map[string][]wait{}, s.reasons()
	for callers, own := range lo.GroupBy(promises, func(p promise) string { return lo.Ternary(p.keyed, "with a key", "anonymous") }) {
		for phase, gwei := range gasPrices {
			start, codes := len(waits[callers]), map[string]int{}
			for _, p := range lo.Filter(own, func(p promise, _ int) bool { return int(p.phase) == phase }) {
				require.Equal(s.t, p.Payments[0].Amount.Uint64(), s.BalanceOf(p.Payments[0].To))
				m, err := s.instances[1].Client.Message(s.t.Context(), p.ID())
				require.NoError(s.t, err)
				waits[callers] = append(waits[callers], wait{m.SettledAt.Sub(m.AdmittedAt), m.BlockNumber - p.block})
				for _, code := range lo.Uniq(reasons[m.ID]) {
					codes[code]++
				}
			}
			if these := waits[callers][start:]; len(these) > 0 {
				s.t.Logf("%s, at %d gwei: %d messages, median %s, percentile 90 %s; waited for %v",
					callers, gwei, len(these), percentile(these, 50), percentile(these, 90), codes)
			}
		}
	}
	s.t.Logf("paid %d with a key and %d without; refused %d without", len(waits["with a key"]), len(waits["anonymous"]), s.refused[false])
	return waits
}

// reasons returns the reason codes that the honest callers' messages have shown, by id.
func (s *siege) reasons() map[common.Hash][]string {
	codes := map[common.Hash][]string{}
	for _, payer := range s.Payers[:honestCallers] {
		for query := (wire.Query{Payer: payer.Address().Hex(), Limit: 1000}); ; {
			page, err := s.instances[1].Client.Changes(s.t.Context(), query)
			require.NoError(s.t, err)
			if len(page.Items) == 0 {
				break
			}
			query.After = page.Next
			for _, change := range page.Items {
				codes[change.ID] = lo.Compact(append(codes[change.ID], change.ReasonCode))
			}
		}
	}
	return codes
}
