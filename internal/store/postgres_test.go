package store

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

func TestChainsDoNotWaitForEachOther(t *testing.T) {
	t.Parallel()
	location := testenv.StartPostgres(t).URL()
	busy := openJournal(t, location)
	require.NoError(t, busy.db.write(t.Context(), func(s *session) error {
		require.NoError(t, s.exec(`UPDATE relays SET paused = TRUE WHERE id = $1`, busy.id))
		// While that write is open, another chain starts from nothing: in the same process, and in another.
		for chainID, db := range map[uint64]*DB{1: busy.chain.shared, 10: openDB(t, location)} {
			other, err := db.Journal(t.Context(), relay.Domain{ChainID: chainID, Relay: testDomain.Relay}, nil)
			require.NoError(t, err)
			mustAdd(t, other, transfer(alice, bob, 1, 0))
			require.Len(t, mustTake(t, other, keyOne, 1), 1)
		}
		return nil
	}))
}

// The server's own time-out does not end a session that froze in the middle of a statement, which pg_sleep stands for.
func TestAFrozenWriterIsEnded(t *testing.T) {
	testenv.FullOnly(t, "it waits for the database's time-outs")
	t.Parallel()
	location := testenv.StartPostgres(t).URL()
	j := openJournal(t, location)
	frozen, err := pgx.Connect(t.Context(), location)
	require.NoError(t, err)
	defer frozen.Close(context.Background())
	_, err = frozen.Exec(t.Context(), `SELECT pg_advisory_lock(`+lockKey+`)`, "writer "+j.db.part)
	require.NoError(t, err)
	ended := lo.Async(func() error { return lo.T2(frozen.Exec(t.Context(), `SELECT pg_sleep(600)`)).B })

	require.Eventually(t, func() bool { return j.SetPaused(t.Context(), true) == nil }, 2*time.Minute, time.Millisecond)
	require.ErrorContains(t, <-ended, "terminating connection")
}

// Runs are numbered across chains, so two chains must not pick a number at once.
func TestTwoChainsAddRunsAtOnce(t *testing.T) {
	t.Parallel()
	db := openDB(t, testenv.StartPostgres(t).URL())
	var results []<-chan error
	for chainID := range uint64(2) {
		j, err := db.Journal(t.Context(), relay.Domain{ChainID: chainID + 1, Relay: testDomain.Relay}, nil)
		require.NoError(t, err)
		results = append(results, lo.Async(func() (err error) {
			for i := 0; i < 50 && err == nil; i++ {
				err = j.UpdateRun(t.Context(), testToken, alice, strconv.Itoa(i), func(*Run, TokenRecords) error { return nil })
			}
			return err
		}))
	}
	for _, result := range results {
		require.NoError(t, <-result)
	}
}
