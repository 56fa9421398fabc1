package relay_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// longChain has 100,000 blocks at a steady pace, and a "finalized" tag only while tagged is set.
type longChain struct {
	relay.Backend
	blockMillis uint64
	tagged      bool
}

func (c *longChain) HeaderByNumber(_ context.Context, number *big.Int) (*types.Header, error) {
	switch {
	case number.Int64() == rpc.LatestBlockNumber.Int64():
		number = big.NewInt(100_000)
	case number.Sign() < 0 && c.tagged:
		number = big.NewInt(7)
	case number.Sign() < 0:
		return nil, ethereum.NotFound
	}
	return &types.Header{Number: number, Time: number.Uint64() * c.blockMillis / 1000}, nil
}

func TestFinalityWithoutTheTag(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	node := &longChain{Backend: w.Chain.Client()}
	client, err := relay.NewClient(t.Context(), node, w.Client.Domain().Relay)
	require.NoError(t, err)
	requireFinal := func(want int64) {
		t.Helper()
		final, err := client.FinalBlock(t.Context())
		require.NoError(t, err)
		require.Equal(t, want, int64(final.Number))
	}
	for blockMillis, depth := range map[uint64]int64{12_000: 1024, 250: 16_384, 10: 100_000} {
		node.blockMillis = blockMillis
		requireFinal(100_000 - depth)
	}

	node.tagged = true
	requireFinal(7)
	node.tagged = false
	_, err = client.FinalBlock(t.Context())
	require.ErrorIs(t, err, ethereum.NotFound, "a node that has had the tag is not second-guessed")
}
