package store

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

func TestChains(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){
		"a restart is told from a reorg and from lag":   testRecognition,
		"first seen offline or at genesis":              testAdoption,
		"a key has one holder":                          testHold,
		"transactions follow the sender's events":       testStore,
		"messages are submitted with their transaction": testSend,
		"processes may open a new journal at once":      testConcurrentOpen,
		"a newer schema is refused":                     testNewerSchema,
	})
}

// headers is a chain, as far as one node has it.
type headers []*types.Header

func (h headers) HeaderByNumber(_ context.Context, number *big.Int) (*types.Header, error) {
	if number == nil || number.Sign() < 0 {
		return h[len(h)-1], nil
	}
	if number.Int64() >= int64(len(h)) {
		return nil, ethereum.NotFound
	}
	return h[number.Int64()], nil
}

// grow adds blocks a second apart.
func (h headers) grow(blocks int, time uint64) headers {
	h = slices.Clone(h)
	for i := range blocks {
		h = append(h, &types.Header{Number: big.NewInt(int64(len(h))), ParentHash: h[len(h)-1].Hash(), Time: time + uint64(i)})
	}
	return h
}

var genesisOnly = headers{{Number: new(big.Int)}}

func findChain(t *testing.T, db *DB, node chain.HeaderReader) *Chain {
	t.Helper()
	found, err := db.Chain(t.Context(), 1337, node)
	require.NoError(t, err)
	return found
}

func testRecognition(t *testing.T, location string) {
	db, old := openDB(t, location), genesisOnly.grow(20, 1000)
	final, err := chain.At(t.Context(), old, 10)
	require.NoError(t, err)
	chain := findChain(t, db, old)
	require.NoError(t, chain.Remember(t.Context(), final))

	for name, node := range map[string]headers{
		"grown": old.grow(5, 2000), "reorganised": old[:11].grow(12, 2000), "shorter": old[:11].grow(1, 2000), "lagging": old[:4],
	} {
		assert.Equal(t, chain.id, findChain(t, db, node).id, name)
	}
	for name, node := range map[string]headers{
		"restarted": genesisOnly.grow(30, 3000), "restarted and young": genesisOnly.grow(1, 4000), "at genesis": genesisOnly,
		"forked anew": old[:5].grow(30, 3000), "forked anew and young": old[:5].grow(1, 3000),
	} {
		restarted := findChain(t, db, node)
		assert.NotEqual(t, chain.id, restarted.id, name)
		assert.Equal(t, restarted.id, findChain(t, db, node).id, name)
	}
	assert.Equal(t, chain.id, findChain(t, db, old[:15]).id, "the old rows are kept")
}

func testAdoption(t *testing.T, location string) {
	db := openDB(t, location)
	offline := findChain(t, db, nil)
	node := new(genesisOnly)
	empty := findChain(t, db, node)
	assert.Equal(t, offline.id, empty.id)

	// As deploy does on a blank chain, which is then restarted.
	require.NoError(t, empty.Create(t.Context(), keyOne, attempt(0, 1)))
	*node = genesisOnly.grow(1, 1000)
	require.NoError(t, empty.Record(t.Context(), included(0, 1)))
	restarted := findChain(t, db, genesisOnly)
	assert.NotEqual(t, empty.id, restarted.id)
	assert.Equal(t, restarted.id, findChain(t, db, nil).id, "offline is the chain last seen")
	assert.Equal(t, empty.id, findChain(t, db, node).id)
}

func testHold(t *testing.T, location string) {
	one, other := openJournal(t, location), openJournal(t, location)
	hold, err := one.Hold(t.Context(), keyOne, time.Minute)
	require.NoError(t, err)
	require.NoError(t, hold.Check(t.Context()))
	for _, j := range []*Journal{one, other} {
		_, err = j.Hold(t.Context(), keyOne, time.Minute)
		require.ErrorIs(t, err, ErrHeld)
	}
	second, err := other.Hold(t.Context(), keyTwo, time.Minute)
	require.NoError(t, err)
	second.Release()

	hold.Release()
	hold, err = other.Hold(t.Context(), keyOne, time.Minute)
	require.NoError(t, err)
	hold.Release()
}

func included(nonce, block uint64) txmgr.Event {
	return txmgr.Event{
		Kind: txmgr.Included, Account: keyOne, Nonce: nonce,
		Inclusion: txmgr.Inclusion{TxHash: attempt(nonce, 1).Hash(), BlockHash: common.Hash{byte(block)}, BlockNumber: block},
		Receipt:   &types.Receipt{GasUsed: 1000},
		Fee:       big.NewInt(1.5e9),
	}
}

func testStore(t *testing.T, location string) {
	ctx, store := t.Context(), openJournal(t, location).Chain()
	check := func(want txmgr.State) {
		t.Helper()
		state, err := store.Load(ctx, keyOne)
		require.NoError(t, err)
		assert.Equal(t, want, state)
	}
	record := func(event txmgr.Event, kind txmgr.EventKind) {
		event.Kind = kind
		require.NoError(t, store.Record(ctx, event))
	}
	check(txmgr.State{})
	first, bumped, next := attempt(4, 1), attempt(4, 2), attempt(5, 1)
	require.NoError(t, store.Create(ctx, keyOne, first))
	require.NoError(t, store.Create(ctx, keyOne, next))
	require.ErrorIs(t, store.Create(ctx, keyOne, bumped), txmgr.ErrNonceTaken)
	require.NoError(t, store.AddAttempt(ctx, keyOne, bumped))
	require.NoError(t, store.AddAttempt(ctx, keyOne, bumped))
	stored, err := store.Attempt(ctx, bumped.Hash())
	require.NoError(t, err)
	assert.Equal(t, bumped.Hash(), stored.Hash())

	open := []txmgr.Tx{{Nonce: 4, Attempts: []common.Hash{first.Hash(), bumped.Hash()}}, {Nonce: 5, Attempts: []common.Hash{next.Hash()}}}
	record(included(4, 8), txmgr.Included)
	record(included(4, 8), txmgr.Reorged)
	check(txmgr.State{Open: open, Next: 6})

	record(included(4, 9), txmgr.Included)
	record(included(4, 8), txmgr.Final) // from a process that has not seen the reorg
	open[0].Inclusion = included(4, 9).Inclusion
	check(txmgr.State{Open: open, Next: 6})

	record(included(4, 9), txmgr.Final)
	record(txmgr.Event{Account: keyOne, Nonce: 5}, txmgr.Replaced)
	check(txmgr.State{Next: 6})
}

func testSend(t *testing.T, location string) {
	ctx, j := t.Context(), openJournal(t, location)
	mustAdd(t, j, transfer(alice, bob, 1, 0), transfer(alice, bob, 1, 1))
	taken := mustPick(t, j, keyOne, 2)
	budget := Limits{Overall: big.NewInt(10e9)}
	mustSave(t, j, mustPick(t, j, keyTwo, 2)[1])
	require.ErrorIs(t, j.Send(ctx, keyOne, attempt(0, 1), taken, Terms{}, time.Now()), ErrStale)
	require.ErrorIs(t, j.Send(ctx, keyOne, attempt(0, 11), taken[:1], Terms{Limits: budget}, time.Now()), ErrSpendingCap)
	require.NoError(t, j.Send(ctx, keyOne, attempt(0, 10), taken[:1], Terms{Limits: budget}, time.Now()), "the refusals left nothing behind")

	require.ErrorIs(t, j.chain.AddAttempt(ctx, keyOne, attempt(0, 11)), ErrSpendingCap, "a bump")

	carried, err := j.Carried(ctx, Carrier{keyOne, 0})
	require.NoError(t, err)
	assert.Equal(t, taken[:1], carried)
	assert.Equal(t, relay.Report{ID: taken[0].ID, Status: relay.Submitted, TxHash: attempt(0, 10).Hash()}, carried[0].Report)

	require.NoError(t, j.chain.Record(ctx, included(0, 3)))
	carrying, err := j.Carrying(ctx, keyOne)
	require.NoError(t, err)
	require.Len(t, carrying, 1)
	assert.Equal(t, included(0, 3).Inclusion, carrying[0].Inclusion())
	balances, err := j.Balances(ctx, nil, time.Now(), Overall)
	require.NoError(t, err)
	assert.Equal(t, "2000000000", balances[Overall].Spent.String(), "1.5 gwei, rounded up")
	assert.Equal(t, "10000000000", balances[Overall].Held.String(), "a reorg could have it mined again at its worst cost")

	require.NoError(t, j.chain.Record(ctx, txmgr.Event{Kind: txmgr.Reorged, Account: keyOne, Inclusion: included(0, 3).Inclusion}))
	balances, err = j.Balances(ctx, nil, time.Now(), Overall)
	require.NoError(t, err)
	assert.Equal(t, []string{"0", "10000000000"}, []string{balances[Overall].Spent.String(), balances[Overall].Held.String()})
}

func testConcurrentOpen(t *testing.T, location string) {
	ids := make([]int64, 6)
	var opening sync.WaitGroup
	for i := range ids {
		opening.Go(func() { ids[i] = openJournal(t, location).id })
	}
	opening.Wait()
	assert.Equal(t, slices.Repeat([]int64{1}, len(ids)), ids)
}

func testNewerSchema(t *testing.T, location string) {
	require.NoError(t, openDB(t, location).write(t.Context(), func(s *session) error {
		return s.exec(`INSERT INTO journal_versions (version_id, is_applied) VALUES (9999, TRUE)`)
	}))
	_, err := Open(t.Context(), location)
	require.ErrorContains(t, err, "upgrade the program")
}

func TestHoldEndsWhenPostgresRestarts(t *testing.T) {
	t.Parallel()
	server := testenv.StartPostgres(t)
	j := openJournal(t, server.URL())
	lost, err := j.Hold(t.Context(), keyOne, time.Minute)
	require.NoError(t, err)
	server.Restart()

	require.Error(t, lost.Check(t.Context()))
	lost.Release()
	hold, err := j.Hold(t.Context(), keyOne, time.Minute)
	require.NoError(t, err)
	hold.Release()
}

func TestFilesArePrivate(t *testing.T) {
	home := filepath.Join(t.TempDir(), "odd ?#% name")
	t.Setenv("XDG_DATA_HOME", home)
	mustAdd(t, openJournal(t, ""), transfer(alice, bob, 1, 0))

	var names []string
	require.NoError(t, filepath.Walk(home, func(path string, info os.FileInfo, err error) error {
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
		names = append(names, info.Name())
		return nil
	}))
	assert.Subset(t, names, []string{"journal.db", "journal.db-wal"})
}

func TestErrorsHoldNoPassword(t *testing.T) {
	closed := fmt.Sprintf("127.0.0.1:%d", testenv.FreePort(t))
	for _, location := range []string{
		"postgres://user:hunter2@" + closed + "/db",
		"postgres://user@" + closed + "/db?password=hunter2",
		"postgres://user:hunter2%zz@" + closed + "/db",
		"postgres://user:hunter2@" + closed + "/db?sslmode=nonsense",
		"mysql://user:hunter2@" + closed + "/db",
		"host=127.0.0.1 password=hunter2",
	} {
		_, err := Open(t.Context(), location)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
