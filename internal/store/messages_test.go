package store

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

func TestMessages(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){
		"adding twice changes nothing":         testAddTwice,
		"conditions hold under races":          testConditions,
		"owed follows statuses":                testOwed,
		"tabs see the writes of every process": testTabBook,
		"a stale record is not saved":          testStale,
		"neighbours keep their own state":      testNeighbours,
		"urgent messages go first":             testUrgency,
		"a lane goes in order by one key":      testLanes,
		"issued nonces need their issuer":      testIssued,
		"lists filter and page":                testList,
		"the cursor misses nothing":            testCursor,
		"the database refuses an illegal move": testIllegalMoves,
		"spans are cut like a model's rows":    testSpans,
		"lists go across sections":             testSections,
		"pruning keeps unfinished rows":        testPrune,
	})
}

func testAddTwice(t *testing.T, location string) {
	j := openJournal(t, location)
	entry := transfer(alice, bob, 5, 1, func(e *Entry) { e.Reference = "order'; --\x00" })
	results, err := j.Add(t.Context(), entry, entry)
	require.NoError(t, err)
	queued := relay.Report{ID: entry.ID, Status: relay.Queued}
	assert.Equal(t, []Added{{Report: queued, Seq: 1, New: true}, {Report: queued, Seq: 1}}, results)

	records, err := openJournal(t, location).Get(t.Context(), entry.ID, common.Hash{9})
	require.NoError(t, err)
	assert.Nil(t, records[1])
	assert.Equal(t, entry.Signed, records[0].Signed)
	assert.Equal(t, "order'; --", records[0].Reference)

	records[0].Close(relay.Report{ID: entry.ID, Status: relay.Rejected, Reason: "a token's \x00\xff text"}, common.Hash{})
	mustSave(t, j, records[0])
	assert.Equal(t, queued, mustAdd(t, j, entry)[0].Report, "a rejected message gets another try")

	record := mustAdd(t, j, entry)[0]
	executeFinally(record)
	mustSave(t, j, record)
	assert.Equal(t, record.Report, mustAdd(t, j, entry)[0].Report, "an executed one does not")
}

// Consecutive records share a statement, unless they differ or one of them is stale.
func testNeighbours(t *testing.T, location string) {
	j := openJournal(t, location)
	var entries []Entry
	for nonce := range uint64(7) {
		entries = append(entries, transfer(alice, bob, 1, nonce))
	}
	records := mustAdd(t, j, entries...)
	overtaken := *records[1]
	overtaken.Close(relay.Report{ID: overtaken.ID, Status: relay.Cancelled, Final: true}, common.Hash{})
	mustSave(t, j, &overtaken)
	_, cursor, err := j.Changes(t.Context(), Filter{}, 0, 100)
	require.NoError(t, err)

	for _, r := range records {
		executeFinally(r)
	}
	records[3].TxHash, records[5].Failures = common.Hash{2}, 1
	saved, err := j.Save(t.Context(), records[6], records[0], records[1], records[2], records[3], records[4], records[5])
	require.NoError(t, err)
	assert.ElementsMatch(t, []uint64{0, 2, 3, 4, 5, 6}, noncesOf(saved))

	records[1] = &overtaken
	assert.Equal(t, records, mustAdd(t, j, entries...))
	changes, next, err := j.Changes(t.Context(), Filter{}, cursor, 100)
	require.NoError(t, err)
	require.Len(t, changes, 6)
	for i, nonce := range []int{0, 2, 3, 4, 5, 6} {
		assert.Equal(t, records[nonce].Report, changes[i].Report)
	}
	assert.Equal(t, cursor+6, next)
}

func testConditions(t *testing.T, location string) {
	journals := []*Journal{openJournal(t, location), openJournal(t, location)}
	race := func(entry func(nonce uint64) Entry, refusal error) (accepted int) {
		results := make([]Added, 40)
		var callers sync.WaitGroup
		for i := range results {
			callers.Go(func() {
				added, err := journals[i%2].Add(t.Context(), entry(uint64(i)))
				if assert.NoError(t, err) {
					results[i] = added[0]
				}
			})
		}
		callers.Wait()
		for _, result := range results {
			if result.New {
				accepted++
			} else {
				assert.ErrorIs(t, result.Err, refusal)
			}
		}
		return accepted
	}
	assert.Equal(t, 10, race(func(n uint64) Entry {
		return transfer(alice, bob, 10, n, func(e *Entry) { e.Funds = &Funds{big.NewInt(200), big.NewInt(105)} })
	}, ErrOverdrawn))
	assert.Equal(t, 5, race(func(n uint64) Entry {
		return transfer(bob, alice, 10, n, func(e *Entry) { e.MaxQueued = 15 })
	}, ErrQueueFull))
}

func testOwed(t *testing.T, location string) {
	j := openJournal(t, location)
	check := func(owed *big.Int, depth int) {
		t.Helper()
		got, err := j.Owed(t.Context(), Holding{alice, testToken})
		require.NoError(t, err)
		assert.Equal(t, owed.String(), got.Allowance.String())
		open, _, err := j.Depth(t.Context())
		require.NoError(t, err)
		assert.Equal(t, depth, open)
	}
	most := new(uint256.Int).SetAllOne()
	records := mustAdd(t, j, transfer(alice, bob, 3, 1), transfer(bob, alice, 100, 1),
		transfer(alice, bob, 0, 2, func(e *Entry) { e.Signed.Payments[0].Amount = *most }))
	check(new(big.Int).Add(most.ToBig(), big.NewInt(3)), 3)

	records[2].Close(relay.Report{ID: records[2].ID, Status: relay.Executed, TxHash: common.Hash{1}, BlockNumber: 5}, common.Hash{})
	records[0].Postpone(time.Now(), 0, relay.ErrInsufficientBalance)
	mustSave(t, j, records...)
	check(big.NewInt(3), 2)

	records[2].Postpone(time.Now(), 0, nil) // as after a reorg
	executeFinally(records[0])
	mustSave(t, j, records...)
	check(most.ToBig(), 2)
}

func testStale(t *testing.T, location string) {
	j := openJournal(t, location)
	stale := mustAdd(t, j, transfer(alice, bob, 1, 1))[0]
	fresh := mustTake(t, j, keyOne, 1)[0]
	executeFinally(fresh)
	mustSave(t, j, fresh)

	stale.Close(relay.Report{ID: stale.ID, Status: relay.Expired}, common.Hash{})
	saved, err := j.Save(t.Context(), stale)
	require.NoError(t, err)
	assert.Empty(t, saved)
	records, err := j.Get(t.Context(), stale.ID)
	require.NoError(t, err)
	assert.Equal(t, fresh.Report, records[0].Report)
}

func testUrgency(t *testing.T, location string) {
	j := openJournal(t, location)
	expiresIn := func(d time.Duration) func(*Entry) {
		return func(e *Entry) { e.Signed.ValidBefore.SetUint64(uint64(time.Now().Add(d).Unix())) }
	}
	records := mustAdd(t, j,
		transfer(alice, bob, 1, 0, func(e *Entry) { e.Signed.ValidBefore.SetAllOne() }),
		transfer(alice, bob, 1, 1, expiresIn(time.Hour)),
		transfer(alice, bob, 1, 2, expiresIn(2*time.Minute)),
		transfer(alice, bob, 1, 3, expiresIn(time.Minute)),
		transfer(alice, bob, 1, 4, func(e *Entry) { e.Signed.ValidAfter.SetUint64(500) }))
	records[4].Schedule(relay.ErrNotYetValid)
	mustSave(t, j, records[4])

	backlog, err := j.Peek(t.Context(), keyOne, 3)
	require.NoError(t, err)
	assert.Equal(t, Backlog{3, admitted.UnixMilli(), 1000 * unixtime.Seconds(records[3].Signed.ValidBefore)}, backlog)
	assert.Equal(t, []uint64{3, 2, 0}, noncesOf(mustTake(t, j, keyOne, 3)))
	assert.Equal(t, []uint64{1}, noncesOf(mustTake(t, j, keyTwo, 3)))

	for until, want := range map[int64][]uint64{500: {}, 501: {4}} {
		due, err := j.ValidBy(t.Context(), until, 10)
		require.NoError(t, err)
		assert.Equal(t, want, noncesOf(due))
	}
	busy, err := j.Carrying(t.Context(), common.Address{})
	require.NoError(t, err)
	assert.Equal(t, []Carrier{{keyOne, 0}, {keyTwo, 0}}, mapped(busy, func(t Transaction) Carrier { return t.Carrier }))
}

func testLanes(t *testing.T, location string) {
	j := openJournal(t, location)
	inLane := func(e *Entry) { e.Lane = e.Signed.From.Bytes() }
	mustAdd(t, j, transfer(alice, bob, 1, 300, inLane), transfer(bob, alice, 1, 9, inLane), transfer(alice, bob, 1, 256, inLane),
		transfer(alice, bob, 1, 1, inLane), transfer(carol, bob, 1, 7, inLane))

	first := mustTake(t, j, keyOne, 2)
	assert.Equal(t, []uint64{1, 9}, noncesOf(first))
	assert.Equal(t, []uint64{7}, noncesOf(mustTake(t, j, keyTwo, 10)))
	assert.Empty(t, mustTake(t, j, keyTwo, 10))
	assert.Equal(t, []uint64{256, 300}, noncesOf(mustTake(t, j, keyOne, 10)))

	named := mustAdd(t, j, transfer(bob, alice, 1, 10, inLane), transfer(bob, alice, 1, 11, inLane), transfer(bob, alice, 1, 138, inLane))[2]
	for _, want := range []uint64{10, 138} { // 138 would close 10, and not 11
		taken, err := j.Next(t.Context(), Selection{Key: keyOne, MaxPayments: 10, Only: []int64{named.Seq}, Window: 128})
		require.NoError(t, err)
		assert.Equal(t, []uint64{want}, noncesOf(mustSend(t, j, keyOne, taken)))
	}
}

func testIssued(t *testing.T, location string) {
	j := openJournal(t, location)
	issued := func(rule LeaseRule) func(*Entry) { return func(e *Entry) { e.Submitter, e.Lease = keyOne, rule } }
	require.NoError(t, j.EditNonces(t.Context(), func(book *NonceBook) error {
		return book.Reserve(Reservation{NonceKey: NonceKey{keyOne, *uint256.NewInt(1)}, Payer: alice, LeaseEnds: time.Now().Add(time.Hour).Unix()})
	}))
	entries := []Entry{
		transfer(bob, carol, 1, 1, issued(UnusedNonce)), transfer(bob, carol, 1, 2, issued(LeasedNonce)),
		transfer(alice, carol, 1, 1, issued(LeasedNonce)), transfer(bob, carol, 1, 3, issued(UnusedNonce)),
		transfer(alice, carol, 1, 3, issued(UnusedNonce)),
	}
	results, err := j.Add(t.Context(), entries...)
	require.NoError(t, err)
	for i, want := range []error{ErrNotLeased, ErrNotLeased, nil, nil, ErrNotLeased} {
		assert.Equal(t, want, results[i].Err, "entry %d", i)
	}
	assert.Empty(t, mustTake(t, j, keyTwo, 10))
	taken, err := j.Next(t.Context(), Selection{Key: keyOne, MaxPayments: 10, Only: []int64{results[3].Seq}})
	require.NoError(t, err)
	assert.Equal(t, []uint64{3}, noncesOf(taken))
}

func testList(t *testing.T, location string) {
	j, otherToken := openJournal(t, location), common.Address{0x71}
	records := mustAdd(t, j,
		transfer(alice, bob, 1, 0), transfer(bob, carol, 1, 1, func(e *Entry) { e.Reference = "order 1" }),
		transfer(alice, carol, 1, 2, func(e *Entry) { e.Signed.Token = otherToken }),
		transfer(alice, bob, 1, 3, func(e *Entry) {
			e.Signed.Kind = relay.Payout
			e.Signed.Payments = []relay.Payment{{To: carol}, {To: bob}, {To: carol}}
		}))
	executeFinally(records[3])
	mustSave(t, j, records[3])

	for _, c := range []struct {
		filter        Filter
		list, changes []uint64
	}{
		{Filter{}, []uint64{0, 1, 2, 3}, []uint64{0, 1, 2, 3, 3}},
		{Filter{Payer: alice}, []uint64{0, 2, 3}, []uint64{0, 2, 3, 3}},
		{Filter{Recipient: carol}, []uint64{1, 2, 3}, []uint64{1, 2, 3, 3}},
		{Filter{Token: otherToken}, []uint64{2}, []uint64{2}},
		{Filter{Status: relay.Queued}, []uint64{0, 1, 2}, []uint64{0, 1, 2, 3}},
		{Filter{Reference: "order 1", Recipient: carol}, []uint64{1}, []uint64{1}},
		{Filter{Payer: alice, Recipient: carol, Token: testToken, Status: relay.Executed}, []uint64{3}, []uint64{3}},
		{Filter{Payer: carol}, nil, nil},
	} {
		var listed, changed []uint64
		for after := int64(0); ; {
			page, err := j.List(t.Context(), c.filter, after, 2)
			require.NoError(t, err)
			if len(page) == 0 {
				break
			}
			listed = append(listed, noncesOf(page)...)
			after = page[len(page)-1].Seq
		}
		for cursor := int64(0); ; {
			page, next, err := j.Changes(t.Context(), c.filter, cursor, 2)
			require.NoError(t, err)
			cursor = next
			if len(page) == 0 {
				break
			}
			for _, change := range page {
				changed = append(changed, change.Signed.Nonce.Uint64())
			}
		}
		assert.Equal(t, c.list, listed, "%+v", c.filter)
		assert.Equal(t, c.changes, changed, "%+v", c.filter)
	}
}

func testCursor(t *testing.T, location string) {
	const writers, each = 4, 25
	var writing sync.WaitGroup
	for w := range writers {
		j := openJournal(t, location)
		writing.Go(func() {
			for n := range each {
				record := mustAdd(t, j, transfer(common.Address{byte(w + 1)}, bob, 1, uint64(n)))[0]
				executeFinally(record)
				mustSave(t, j, record)
			}
		})
	}
	finished := make(chan struct{})
	go func() { writing.Wait(); close(finished) }()

	reader := openJournal(t, location)
	seen := map[common.Hash][]relay.Status{}
	for cursor, last := int64(0), false; !last; {
		select {
		case <-finished:
			last = true
		default:
		}
		changes, next, err := reader.Changes(t.Context(), Filter{}, cursor, 1000)
		require.NoError(t, err)
		for _, change := range changes {
			seen[change.ID] = append(seen[change.ID], change.Status)
		}
		cursor = next
	}
	require.Len(t, seen, writers*each)
	for _, statuses := range seen {
		assert.Equal(t, []relay.Status{relay.Queued, relay.Executed}, statuses)
	}
}

func testPrune(t *testing.T, location string) {
	j := openJournal(t, location)
	records := mustAdd(t, j, transfer(alice, bob, 1, 0), transfer(alice, bob, 1, 1), transfer(alice, bob, 1, 2))
	records[1].Close(relay.Report{ID: records[1].ID, Status: relay.Executed, TxHash: common.Hash{1}, BlockNumber: 9}, common.Hash{})
	executeFinally(records[2])
	mustSave(t, j, records...)

	for _, c := range []struct {
		age  time.Duration
		want int
	}{{time.Hour, 0}, {-time.Hour, 1}} {
		pruned, err := j.Prune(t.Context(), time.Now().Add(-c.age), time.Time{})
		require.NoError(t, err)
		assert.Equal(t, c.want, pruned.Messages)
	}
	left, err := j.List(t.Context(), Filter{Recipient: bob}, 0, 10)
	require.NoError(t, err)
	assert.Equal(t, []uint64{0, 1}, noncesOf(left))
	assert.EqualValues(t, 4, mustAdd(t, j, transfer(alice, bob, 1, 3))[0].Seq, "a cursor's number is not used again")
}

func testIllegalMoves(t *testing.T, location string) {
	j := openJournal(t, location)
	records := mustAdd(t, j, transfer(alice, bob, 1, 0), transfer(alice, bob, 1, 1))
	executeFinally(records[0])
	records[1].Schedule(relay.ErrNotYetValid)
	mustSave(t, j, records...)

	records[0].Requeue()
	records[1].Submit(Carrier{keyOne, 0}, common.Hash{1})
	for _, record := range records {
		_, err := j.Save(t.Context(), record)
		require.ErrorContains(t, err, "illegal change")
	}
	require.ErrorContains(t, j.db.exec(t.Context(), `UPDATE progress SET status = 'expired' WHERE last_seq = 1`), "illegal change")
	stored, err := j.Records(t.Context(), []int64{1, 2})
	require.NoError(t, err)
	assert.Equal(t, []State{Finished, Scheduled}, mapped(stored, func(r *Record) State { return r.State }))
}

func testSections(t *testing.T, location string) {
	j := openJournal(t, location)
	for nonce, section := range []int64{0, 1, 1, 40} {
		require.NoError(t, j.db.exec(t.Context(), `UPDATE relays SET last_message = $1 WHERE last_message < $1`, section*sectionSize))
		mustAdd(t, j, transfer(alice, carol, 1, uint64(nonce)), transfer(bob, alice, 1, 100+uint64(nonce)))
	}
	for _, filter := range []Filter{{Payer: alice}, {Recipient: carol}} {
		page, err := j.List(t.Context(), filter, 0, 2)
		require.NoError(t, err)
		rest, err := j.List(t.Context(), filter, page[1].Seq, 10)
		require.NoError(t, err)
		assert.Equal(t, [][]uint64{{0, 1}, {2, 3}}, [][]uint64{noncesOf(page), noncesOf(rest)})
	}
}

func TestTheManualShowsTheStates(t *testing.T) {
	page, err := os.ReadFile("../../docs/journal.md")
	require.NoError(t, err)
	for _, rule := range States {
		next := strings.NewReplacer("[]", "nothing", "[", "", "]", "", " ", ", ").Replace(fmt.Sprint(rule.Next))
		statuses := strings.NewReplacer("[", "`", "]", "`", " ", "`, `").Replace(fmt.Sprint(rule.Statuses))
		assert.Contains(t, string(page), fmt.Sprintf("| %s | %s | %s | %s |", rule.State, rule.Means, statuses, next))
	}
}

// testSpans changes random sets of messages, and compares the journal with a record for each.
func testSpans(t *testing.T, location string) {
	j, random := openJournal(t, location), rand.New(rand.NewPCG(1, 2))
	var entries []Entry
	for nonce := range uint64(60) {
		entries = append(entries, transfer(alice, bob, 1, nonce))
	}
	want := mustAdd(t, j, entries...)
	for round := range 40 {
		var changed []*Record
		for i, in := 0, false; i < len(want); i++ {
			if in = in != (random.IntN(2+round) == 0); in {
				want[i].Postpone(admitted, time.Duration(round+random.IntN(4)/3)*time.Second, nil)
				changed = append(changed, want[i])
			}
		}
		mustSave(t, j, changed...)
		got, err := j.List(t.Context(), Filter{Status: relay.Queued}, 0, 100)
		require.NoError(t, err)
		require.Equal(t, want, got, "round %d", round)
	}
}
