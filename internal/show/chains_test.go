package show

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
)

func TestCommonChainsHaveAnExplorerAndACoin(t *testing.T) {
	for chain, want := range map[Chain]struct{ explorer, coin string }{
		1: {"etherscan.io", "ETH"}, 11155111: {"sepolia.etherscan.io", "ETH"},
		8453: {"basescan.org", "ETH"}, 84532: {"sepolia.basescan.org", "ETH"},
		10: {"optimistic.etherscan.io", "ETH"}, 11155420: {"sepolia-optimism.etherscan.io", "ETH"},
		42161: {"arbiscan.io", "ETH"}, 421614: {"sepolia.arbiscan.io", "ETH"},
		137: {"polygonscan.com", "POL"}, 80002: {"amoy.polygonscan.com", "POL"},
		59144: {"lineascan.build", "ETH"}, 59141: {"sepolia.lineascan.build", "ETH"},
	} {
		assert.Equal(t, "https://"+want.explorer+"/tx/"+common.Hash{1}.Hex(), chain.TxLink(common.Hash{1}))
		assert.Equal(t, "0.25 "+want.coin, chain.Coins(big.NewInt(25e16)))
	}
	assert.Empty(t, Chain(7777).TxLink(common.Hash{1}))
	assert.Equal(t, "1 coins", Chain(7777).Coins(big.NewInt(1e18)))
}
