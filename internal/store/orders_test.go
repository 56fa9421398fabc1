package store

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

func testOrders(t *testing.T, location string) {
	j, ctx := openJournal(t, location), t.Context()
	order := &transfer(alice, bob, 5, 1).Signed.Message
	rival := &transfer(alice, bob, 5, 2).Signed.Message
	for i, m := range []*relay.Message{order, rival} {
		stored, err := j.Prepare(ctx, m, Operator, "order 1", ReferenceHistory{}, false)
		require.NoError(t, err)
		require.Equal(t, i == 0, stored, "the second has not seen the first")
	}

	watched, err := j.WatchedOrders(ctx, common.Hash{}, 10)
	require.NoError(t, err)
	require.Len(t, watched, 1)
	require.Equal(t, order.ID(), watched[0].ID())
	require.NoError(t, j.Unwatch(ctx, watched))
	watched, err = j.WatchedOrders(ctx, common.Hash{}, 10)
	require.NoError(t, err)
	require.Empty(t, watched)

	require.NoError(t, j.AddMissed(ctx, []relay.Closure{{Message: order}, {Message: rival}}))
	next := &transfer(alice, bob, 5, 3).Signed.Message
	_, err = j.Prepare(ctx, next, Operator, "order 2", ReferenceHistory{}, false)
	require.ErrorIs(t, err, ErrMaybePaid)
	require.ErrorContains(t, err, rival.ID().Hex(), "the journal can account for its own order")
}
