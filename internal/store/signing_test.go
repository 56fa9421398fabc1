package store

import (
	"errors"
	"io/fs"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

func TestSigning(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){
		"payment ids": testPaymentIDs, "handovers": testHandovers, "nonces of 0.1.0": testOldNonces, "fresh nonces": testFreshNonces,
		"orders": testOrders, "message numbers after a restore": testRestoredNumbers,
	})
}

func testPaymentIDs(t *testing.T, location string) {
	j, id := openJournal(t, location), "Rechnung\x00\xff"
	first := &transfer(alice, carol, 1, 1).Signed.Message
	second := &transfer(bob, carol, 2, 1).Signed.Message
	errTaken := errors.New("taken")
	refuse := func(string, *Signing) error { return errTaken }
	require.NoError(t, j.Chain().SignUnder(t.Context(), id, Signing{first, "7d"}, refuse))
	require.ErrorIs(t, j.Chain().SignUnder(t.Context(), id, Signing{second, ""}, refuse), errTaken)
	stored, err := j.Chain().SignedUnder(t.Context(), testToken, id)
	require.NoError(t, err)
	assert.Equal(t, &Signing{first, "7d"}, stored)

	for _, id := range []string{"März-10", "März-1", "märz", "märz-2"} {
		require.NoError(t, j.Chain().SignUnder(t.Context(), id, Signing{first, ""}, refuse))
	}
	name := func(earlierID string, _ *Signing) error { return errors.New(earlierID) }
	require.EqualError(t, j.Chain().SignUnder(t.Context(), "mÄRZ-1", Signing{first, ""}, name), "März-1")

	paid := relay.Closure{Cause: relay.ByMessage, Message: first, TxHash: common.Hash{1}, BlockNumber: 7}
	claims := []relay.Claim{first.Claim()}
	reported := map[relay.Claim]*relay.Closure{first.Claim(): &paid}
	require.NoError(t, j.KeepClosures(t.Context(), Reported, reported))
	for source, want := range map[Source]map[relay.Claim]*relay.Closure{Reported: reported, Seen: {}} {
		kept, err := j.KeptClosures(t.Context(), source, claims)
		require.NoError(t, err)
		assert.Equal(t, want, kept)
	}
}

func testHandovers(t *testing.T, location string) {
	j := openJournal(t, location)
	one := transfer(alice, carol, 1, 1)
	same := transfer(alice, carol, 1, 2)
	other := transfer(alice, bob, 1, 3)
	at := time.Unix(1000, 0)
	_, err := j.Chain().AddHandovers(t.Context(), Handover{one.Signed, at})
	require.NoError(t, err)
	added, err := j.Chain().AddHandovers(t.Context(), Handover{one.Signed, at}, Handover{same.Signed, at}, Handover{other.Signed, at})
	require.NoError(t, err)
	assert.Equal(t, []common.Hash{same.ID, other.ID}, added)

	require.NoError(t, j.db.DeleteHandovers(t.Context(), one.ID))
	like, err := j.Chain().HandoversLike(t.Context(), &one.Signed.Message)
	require.NoError(t, err)
	require.Len(t, like, 1)
	assert.Equal(t, same.ID, like[0].ID())
	assert.Equal(t, at, like[0].At)

	mustAdd(t, j, same, other, transfer(bob, carol, 1, 4))
	live, err := j.Chain().LiveLike(t.Context(), &one.Signed.Message)
	require.NoError(t, err)
	require.Len(t, live, 1)
	assert.Equal(t, same.ID, live[0].ID())

	expiry := time.Unix(unixtime.Seconds(same.Signed.ValidBefore), 0)
	for pruned, before := range []time.Time{expiry, expiry.Add(time.Second)} {
		_, err = j.Prune(t.Context(), before, before)
		require.NoError(t, err)
		like, err = j.Chain().HandoversLike(t.Context(), &one.Signed.Message)
		require.NoError(t, err)
		assert.Len(t, like, 1-pruned)
	}
}

// testOldNonces upgrades a nonce that was free for reuse, a lease that has ended, and a live nonce.
func testOldNonces(t *testing.T, location string) {
	open := openSQLite
	if strings.HasPrefix(location, "postgres") {
		open = openPostgres
	}
	engine, pool, err := open(location)
	require.NoError(t, err)
	files, err := fs.Sub(migrations, "migrations")
	require.NoError(t, err)
	provider, err := goose.NewProvider(engine.dialect(), pool, files, goose.WithTableName("journal_versions"))
	require.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 3)
	require.NoError(t, err)
	var want []Reservation
	for seq, old := range []struct{ validBefore, freeAt, becomes int64 }{{math.MaxInt64, 0, 0}, {100, 100, 100}, {200, math.MaxInt64, 200}} {
		nonce := uint256.NewInt(1<<24 + uint64(seq))
		_, err := pool.ExecContext(t.Context(), `INSERT INTO nonces VALUES (1, $1, $2, 65536, $3, $4, $5, $6, 5)`,
			keyOne, nonce.PaddedBytes(32), seq, alice, old.validBefore, old.freeAt)
		require.NoError(t, err)
		want = append(want, Reservation{NonceKey: NonceKey{keyOne, *nonce}, Payer: alice, ValidBefore: old.becomes})
	}
	require.NoError(t, errors.Join(pool.Close(), engine.close()))

	require.NoError(t, openJournal(t, location).EditNonces(t.Context(), func(book *NonceBook) error {
		reserved, err := book.Expired(math.MaxInt64, 10)
		require.NoError(t, err)
		assert.Equal(t, want, reserved)
		reusable, err := book.EndedLeases(keyOne, math.MaxInt64, 10)
		assert.Empty(t, reusable)
		return err
	}))
}

// testFreshNonces runs the statements that the operator of a PostgreSQL journal is told to.
func testFreshNonces(t *testing.T, location string) {
	j := openJournal(t, location)
	require.NoError(t, j.EditNonces(t.Context(), func(book *NonceBook) error {
		lease := Reservation{NonceKey: NonceKey{Issuer: keyOne}, LeaseEnds: 1}
		return errors.Join(book.PutLanes(keyOne, &Lane{Number: 1 << 16}), book.Reserve(lease))
	}))
	_, err := j.db.pool.ExecContext(t.Context(), markRestored)
	require.NoError(t, err)
	var seen []Restore
	for final := range uint64(3) { // the last is over a day later
		restore, err := j.Restore(t.Context())
		require.NoError(t, err)
		seen = append(seen, *restore)
		require.NoError(t, j.MarkRead(t.Context(), time.Unix(0, 0), final+5, final*50_000))
	}
	restore, err := j.Restore(t.Context())
	require.NoError(t, err)
	day := new(int64(24 * 60 * 60))
	assert.Equal(t, []Restore{{new(uint64(0)), nil}, {new(uint64(5)), day}, {new(uint64(6)), day}, {nil, day}}, append(seen, *restore))
	require.NoError(t, j.EditNonces(t.Context(), func(book *NonceBook) error {
		lanes, err := book.Lanes(keyOne)
		require.NoError(t, err)
		assert.Empty(t, lanes)
		reusable, err := book.EndedLeases(keyOne, math.MaxInt64, 10)
		assert.Empty(t, reusable)
		return err
	}))
}

// testRestoredNumbers lists with a cursor that the original journal gave out after the backup.
func testRestoredNumbers(t *testing.T, location string) {
	original := openJournal(t, location)
	mustAdd(t, original, transfer(alice, bob, 1, 1))
	_, err := original.db.pool.ExecContext(t.Context(), markRestored)
	require.NoError(t, err)

	j := openJournal(t, location)
	middle := mustAdd(t, j, transfer(alice, bob, 1, 2), transfer(alice, bob, 1, 3), transfer(alice, bob, 1, 4))[1]
	executeFinally(middle)
	mustSave(t, j, middle)
	for _, filter := range []Filter{{}, {Payer: alice}, {Recipient: bob}} {
		for after, want := range map[int64][]uint64{0: {1, 2, 3, 4}, 1000: {2, 3, 4}} {
			listed, err := j.List(t.Context(), filter, after, 10)
			require.NoError(t, err)
			assert.Equal(t, want, noncesOf(listed))
		}
	}
	pruned, err := j.Prune(t.Context(), time.Now().Add(time.Hour), time.Time{})
	require.NoError(t, err)
	assert.Equal(t, Pruned{Messages: 1}, pruned)
}
