package store

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

func TestOutbox(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){"leases, order and pruning": func(t *testing.T, location string) {
		j, ctx := openJournal(t, location), t.Context()
		_, err := j.Add(ctx, transfer(alice, bob, 1, 0))
		require.NoError(t, err)
		outbox, err := j.Outbox(ctx, "https://shop.example")
		require.NoError(t, err)
		take := func(lease time.Duration) []*Delivery {
			taken, err := outbox.Take(ctx, 10, lease)
			require.NoError(t, err)
			return taken
		}
		assert.Empty(t, take(0), "what came before the outbox is not in it")

		entry := transfer(alice, bob, 1, 1)
		_, err = j.Add(ctx, entry)
		require.NoError(t, err)
		records, err := j.Get(ctx, entry.ID)
		require.NoError(t, err)
		records[0].Close(relay.Report{ID: entry.ID, Status: relay.Expired, Final: true}, common.Hash{})
		_, err = j.Save(ctx, records...)
		require.NoError(t, err)

		abandoned := take(0)
		require.Len(t, abandoned, 1)
		assert.Equal(t, relay.Queued, abandoned[0].Status)
		again := take(time.Hour)
		require.Len(t, again, 1)
		assert.Equal(t, []any{abandoned[0].Cursor, 1}, []any{again[0].Cursor, again[0].Attempts})
		assert.Empty(t, take(0), "the next change waits for the one that is leased")

		require.NoError(t, outbox.Finish(ctx, again))
		next := take(0)
		require.Len(t, next, 1)
		assert.Equal(t, relay.Expired, next[0].Status)

		_, err = j.Prune(ctx, time.Now().Add(time.Hour), time.Time{})
		require.NoError(t, err)
		assert.Empty(t, take(0))
		backlog, err := outbox.Backlog(ctx)
		require.NoError(t, err)
		assert.Zero(t, backlog)
	}})
}
