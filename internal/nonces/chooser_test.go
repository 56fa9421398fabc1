package nonces

import (
	"math"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
)

const finalityDepth = 2

type fixture struct {
	*relaytest.World
	t        *testing.T
	location string
	chooser  *Chooser
	payer    *relay.Key
}

func newFixture(t *testing.T, variant *relay.Variant, location string) *fixture {
	w := relaytest.New(t, relaytest.Config{Variant: variant, Chain: devnet.Config{FinalityDepth: finalityDepth}})
	f := &fixture{World: w, t: t, location: location, payer: w.Payers[0]}
	f.chooser = New(f.openJournal(), w.Client)
	return f
}

func onSQLite(t *testing.T, variant *relay.Variant) *fixture {
	t.Parallel()
	return newFixture(t, variant, filepath.Join(t.TempDir(), "journal.db"))
}

// openJournal opens a connection of its own, as another process would.
func (f *fixture) openJournal() *store.Journal {
	db, err := journal.Open(f.t.Context(), f.location)
	require.NoError(f.t, err)
	f.t.Cleanup(func() { require.NoError(f.t, db.Close()) })
	j, err := db.Journal(f.t.Context(), f.Client.Domain(), f.Chain.Client())
	require.NoError(f.t, err)
	return (*store.Journal)(j)
}

// message is valid for a span of the chain's time.
func (f *fixture) message(after, before time.Duration) *relay.Message {
	head, err := f.Chain.Client().HeaderByNumber(f.t.Context(), nil)
	require.NoError(f.t, err)
	m := f.Message(f.payer, 0, relaytest.Pay(relaytest.Address("shop"), 1))
	m.ValidBefore.SetUint64(head.Time + uint64(before.Seconds()))
	if after > 0 {
		m.ValidAfter.SetUint64(head.Time + uint64(after.Seconds()))
	}
	return &m
}

func (f *fixture) assign(count int, lifetime time.Duration) []*relay.Message {
	messages, like := make([]*relay.Message, count), f.message(0, lifetime)
	for i := range messages {
		messages[i] = new(*like)
	}
	require.NoError(f.t, f.chooser.Assign(f.t.Context(), messages...))
	return messages
}

func (f *fixture) next() uint256.Int { return f.assign(1, 1000*time.Hour)[0].Nonce }

func (f *fixture) execute(messages ...*relay.Message) {
	var signed []*relay.Signed
	for _, m := range messages {
		signed = append(signed, f.Sign(f.payer, *m))
	}
	plan, _ := f.Execute(batch.Options{}, signed...)
	require.Empty(f.t, plan.Refused)
}

func (f *fixture) finalise() {
	for range finalityDepth {
		_, err := f.Chain.Commit()
		require.NoError(f.t, err)
	}
}

func (f *fixture) lane(nonce uint256.Int) uint256.Int {
	lane, _ := f.Client.Variant().Position(nonce)
	return lane
}

func plus(nonce uint256.Int, n uint64) uint256.Int { return *nonce.AddUint64(&nonce, n) }

func onEveryVariant(t *testing.T, test func(*testing.T, *fixture)) {
	t.Parallel()
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) { test(t, onSQLite(t, variant)) })
	}
}

func TestChoicesAreDenseAndDistinctAcrossProcesses(t *testing.T) {
	test := func(t *testing.T, f *fixture) {
		variant := f.Client.Variant()
		choosers := []*Chooser{f.chooser, New(f.openJournal(), f.Client), Offline(f.openJournal(), variant)}
		nonces, like := make([]uint256.Int, 30), f.message(0, time.Hour)
		var choosing sync.WaitGroup
		for i := range nonces {
			choosing.Go(func() {
				m := new(*like)
				assert.NoError(t, choosers[i%len(choosers)].Assign(t.Context(), m))
				nonces[i] = m.Nonce
			})
		}
		choosing.Wait()
		slices.SortFunc(nonces, func(a, b uint256.Int) int { return a.Cmp(&b) })
		for i, nonce := range nonces {
			require.Equal(t, variant.Nonce(f.payer.Address(), f.lane(nonces[0]), uint64(i)), nonce)
		}
	}
	t.Run("sqlite", func(t *testing.T) { onEveryVariant(t, test) })
	t.Run("postgres", func(t *testing.T) { test(t, newFixture(t, relay.Sliding, testenv.StartPostgres(t).URL())) })
}

func TestANewJournalStartsElsewhere(t *testing.T) {
	f := onSQLite(t, relay.Bitmap)
	first := f.next()
	f.location += "-new"
	f.chooser = New(f.openJournal(), f.Client)
	assert.NotEqual(t, f.lane(first), f.lane(f.next()))
}

func TestASignedNonceIsNeverReusedAndLeavesNoRow(t *testing.T) {
	onEveryVariant(t, func(t *testing.T, f *fixture) {
		messages := f.assign(3, time.Hour)
		first := messages[0].Nonce
		f.execute(messages[0])
		replacement := f.message(0, 100*time.Hour)
		replacement.Nonce = messages[2].Nonce
		require.NoError(t, f.chooser.Record(t.Context(), replacement))

		require.NoError(t, f.Chain.AdjustTime(2*time.Hour))
		f.finalise()
		leased := f.message(0, time.Hour)
		require.NoError(t, f.chooser.Issue(t.Context(), f.payer.Address(), leased, store.Anonymous))
		assert.Equal(t, plus(first, 3), leased.Nonce)
		assert.Equal(t, []uint256.Int{replacement.Nonce}, f.reserved())
		assert.Equal(t, plus(first, 4), f.next())
	})
}

// reserved lists the nonces that the journal has reservations for.
func (f *fixture) reserved() (nonces []uint256.Int) {
	all, err := f.chooser.journal.Nonces(f.t.Context()).Expired(math.MaxInt64, 1000)
	require.NoError(f.t, err)
	for _, r := range all {
		nonces = append(nonces, r.Nonce)
	}
	return nonces
}

func TestAnExpiredHandPickedNonceIsNotHandedOut(t *testing.T) {
	onEveryVariant(t, func(t *testing.T, f *fixture) {
		picked := f.message(0, time.Hour)
		picked.Nonce = plus(f.next(), 2)
		require.NoError(t, f.chooser.Record(t.Context(), picked))
		require.NoError(t, f.Chain.AdjustTime(2*time.Hour))
		f.finalise()
		for _, m := range f.assign(3, time.Hour) {
			assert.NotEqual(t, picked.Nonce, m.Nonce)
		}
		assert.NotContains(t, f.reserved(), picked.Nonce)
	})
}

func TestASlidingLaneMovesPastExpiredMessages(t *testing.T) {
	f := onSQLite(t, relay.Sliding)
	last := f.assign(128, time.Hour)[127].Nonce
	require.NoError(t, f.Chain.AdjustTime(2*time.Hour))
	assert.NotEqual(t, f.lane(last), f.lane(f.next()), "a reorg could still execute them")
	f.finalise()
	next := f.assign(1, time.Hour)[0]
	assert.Equal(t, plus(last, 1), next.Nonce)
	f.execute(next)
}

func TestOnlyAnUnpostedLeaseIsLeasedAgain(t *testing.T) {
	test := func(t *testing.T, f *fixture) {
		issue := func(origin store.Origin) *relay.Message {
			m := f.message(0, policy.LeaseTime)
			require.NoError(t, f.chooser.Issue(t.Context(), f.Submitter.Address(), m, origin))
			return m
		}
		admitted := issue(store.Anonymous)
		refused := issue(store.Anonymous)
		picked := issue(store.Anonymous)
		abandoned := issue(store.Anonymous)
		entry := store.Entry{ID: admitted.ID(), Origin: store.Anonymous, Signed: &relay.Signed{Message: *admitted}}
		if f.Client.Variant().Issued() {
			entry.Submitter = f.Submitter.Address()
		}
		_, err := f.chooser.journal.Add(t.Context(), entry)
		require.NoError(t, err)
		require.NoError(t, f.chooser.Refused(t.Context(), refused))
		require.NoError(t, f.chooser.Record(t.Context(), picked))

		require.NoError(t, f.Chain.AdjustTime(time.Hour))
		f.finalise()
		f.chooser.now = func() time.Time { return time.Now().Add(time.Hour) }
		assert.Equal(t, plus(abandoned.Nonce, 1), issue(store.Sponsored).Nonce)
		assert.Equal(t, abandoned.Nonce, issue(store.Anonymous).Nonce)
		assert.Equal(t, plus(abandoned.Nonce, 2), issue(store.Anonymous).Nonce)
	}
	t.Run("sqlite", func(t *testing.T) { onEveryVariant(t, test) })
	t.Run("postgres", func(t *testing.T) { test(t, newFixture(t, relay.Sliding, testenv.StartPostgres(t).URL())) })
}

func TestAHandPickedNonceIsNotHandedOut(t *testing.T) {
	onEveryVariant(t, func(t *testing.T, f *fixture) {
		first, picked := f.next(), f.message(0, time.Hour)
		picked.Nonce = plus(first, 1)
		require.NoError(t, Offline(f.openJournal(), f.Client.Variant()).Record(t.Context(), picked))
		assert.Equal(t, plus(first, 2), f.next())
	})
}

func TestALaneThatThePayerClosedIsLeft(t *testing.T) {
	onEveryVariant(t, func(t *testing.T, f *fixture) {
		first := f.next()
		f.Send(f.payer, f.Client.Cancel(relay.NewCancellations(f.Client.Domain(), f.payer.Address(), []uint256.Int{plus(first, 1)}, uint256.Int{})[0]))
		next := f.assign(1, time.Hour)[0]
		assert.NotEqual(t, f.lane(first), f.lane(next.Nonce))
		f.execute(next)
	})
}

func TestSlidingLanesNeverEvict(t *testing.T) {
	if testing.Short() {
		t.Skip("short run")
	}
	f := onSQLite(t, relay.Sliding)
	messages := f.assign(300, time.Hour)
	for i, m := range messages {
		require.Equal(t, plus(messages[i/128*128].Nonce, uint64(i%128)), m.Nonce)
	}
	tooFar := f.message(0, time.Hour)
	tooFar.Nonce = plus(messages[0].Nonce, 128)
	require.ErrorIs(t, f.chooser.Record(t.Context(), tooFar), ErrEvicts)

	// All but the oldest execute, and that one pins its lane.
	f.execute(messages[1:]...)
	f.finalise()
	assert.Equal(t, plus(messages[255].Nonce, 1), f.next(), "the second lane has drained")
	f.execute(messages[0])
	assert.Equal(t, plus(messages[255].Nonce, 2), f.next(), "a reorg could revive the oldest")
	f.finalise()
	assert.Equal(t, plus(messages[127].Nonce, 1), f.next())
}

func TestFarOffMessagesKeepOutOfTheWay(t *testing.T) {
	f := onSQLite(t, relay.Sliding)
	prompt := f.next()
	far := f.message(100*time.Hour, 200*time.Hour)
	farther := f.message(300*time.Hour, 400*time.Hour)
	require.NoError(t, f.chooser.Assign(t.Context(), far, farther))
	assert.NotEqual(t, f.lane(prompt), f.lane(far.Nonce))
	assert.Equal(t, plus(far.Nonce, 1), farther.Nonce)
	assert.Equal(t, plus(prompt, 1), f.next())
}

func TestIssuing(t *testing.T) {
	test := func(t *testing.T, f *fixture) {
		issuer, like := f.Submitter.Address(), f.message(0, 10*time.Hour)
		issue := func(payer common.Address, origin store.Origin) *relay.Message {
			m := new(*like)
			m.From = payer
			require.NoError(t, f.chooser.Issue(t.Context(), issuer, m, origin))
			return m
		}
		sponsored := issue(relaytest.Address(1), store.Sponsored)
		used := issue(relaytest.Address(2), store.Anonymous)
		first := sponsored.Nonce
		assert.Equal(t, issuer, relay.Shared.Issuer(sponsored.From, first))
		assert.Equal(t, plus(first, 1), used.Nonce)

		greedy := relaytest.Address("greedy")
		var abandoned []*relay.Message
		for i := range uint64(policy.MaxLeasesPerPayer) {
			abandoned = append(abandoned, issue(greedy, store.Anonymous))
			require.Equal(t, plus(first, 2+i), abandoned[i].Nonce)
		}
		assert.Equal(t, greedy, relay.Shared.Issuer(greedy, issue(greedy, store.Anonymous).Nonce), "past the cap, a nonce of its own")

		admit := func(m *relay.Message) error {
			added, err := f.chooser.journal.Add(t.Context(), store.Entry{
				ID: m.ID(), Origin: store.Anonymous, Signed: &relay.Signed{Message: *m}, Submitter: issuer, Lease: store.LeasedNonce,
			})
			require.NoError(t, err)
			return added[0].Err
		}
		require.NoError(t, admit(used))
		f.chooser.now = func() time.Time { return time.Now().Add(policy.LeaseTime + time.Minute) }
		assert.Equal(t, abandoned[0].Nonce, issue(relaytest.Address(3), store.Anonymous).Nonce)
		require.ErrorIs(t, admit(abandoned[0]), store.ErrNotLeased)
		require.NoError(t, admit(abandoned[1]), "it is late, but nobody else has its number")
		assert.Equal(t, abandoned[2].Nonce, issue(relaytest.Address(4), store.Anonymous).Nonce)
	}
	t.Run("sqlite", func(t *testing.T) { test(t, onSQLite(t, relay.Shared)) })
	t.Run("postgres", func(t *testing.T) { test(t, newFixture(t, relay.Shared, testenv.StartPostgres(t).URL())) })
}

func TestFreshAddressesCannotThinTheWords(t *testing.T) {
	testenv.FullOnly(t, "takes every lease of a key")
	f := onSQLite(t, relay.Shared)
	chooser := Offline(f.openJournal(), relay.Shared)
	issuer := f.Submitter.Address()
	m := f.message(0, 10*time.Hour)
	numbers := map[uint256.Int]bool{}
	for i := range policy.MaxLeases + 100 {
		if i == policy.MaxLeases+50 {
			chooser.now = func() time.Time { return time.Now().Add(policy.LeaseTime + time.Minute) }
		}
		m.From = relaytest.Address(i)
		require.NoError(t, chooser.Issue(t.Context(), issuer, m, store.Anonymous))
		if relay.Shared.Issuer(m.From, m.Nonce) == issuer {
			numbers[m.Nonce] = true
		}
	}
	assert.Len(t, numbers, policy.MaxLeases)
}
