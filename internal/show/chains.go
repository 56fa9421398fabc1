package show

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Chain is a chain id, which knows its name, its coin and its explorer if it is a well-known one.
// These are for display only: no behaviour depends on a chain's id.
type Chain uint64

var knownChains = map[Chain]struct{ name, coin, explorer string }{
	1337:     {"a local chain", "ETH", ""},
	31337:    {"a local chain", "ETH", ""},
	1:        {"Ethereum mainnet", "ETH", "etherscan.io"},
	11155111: {"Sepolia", "ETH", "sepolia.etherscan.io"},
	560048:   {"Hoodi", "ETH", "hoodi.etherscan.io"},
	8453:     {"Base", "ETH", "basescan.org"},
	84532:    {"Base Sepolia", "ETH", "sepolia.basescan.org"},
	10:       {"OP Mainnet", "ETH", "optimistic.etherscan.io"},
	11155420: {"OP Sepolia", "ETH", "sepolia-optimism.etherscan.io"},
	42161:    {"Arbitrum One", "ETH", "arbiscan.io"},
	421614:   {"Arbitrum Sepolia", "ETH", "sepolia.arbiscan.io"},
	137:      {"Polygon", "POL", "polygonscan.com"},
	80002:    {"Polygon Amoy", "POL", "amoy.polygonscan.com"},
	59144:    {"Linea", "ETH", "lineascan.build"},
	59141:    {"Linea Sepolia", "ETH", "sepolia.lineascan.build"},
	534352:   {"Scroll", "ETH", "scrollscan.com"},
	534351:   {"Scroll Sepolia", "ETH", "sepolia.scrollscan.com"},
	56:       {"BNB Smart Chain", "BNB", "bscscan.com"},
	97:       {"BNB Smart Chain Testnet", "tBNB", "testnet.bscscan.com"},
	43114:    {"Avalanche", "AVAX", "snowtrace.io"},
	43113:    {"Avalanche Fuji", "AVAX", "testnet.snowtrace.io"},
	42220:    {"Celo", "CELO", "celoscan.io"},
	11142220: {"Celo Sepolia", "CELO", "celo-sepolia.blockscout.com"},
	100:      {"Gnosis", "XDAI", "gnosisscan.io"},
	10200:    {"Gnosis Chiado", "XDAI", "blockscout.chiadochain.net"},
	1284:     {"Moonbeam", "GLMR", "moonscan.io"},
	1287:     {"Moonbase Alpha", "DEV", "moonbase.moonscan.io"},
	143:      {"Monad", "MON", "monadscan.com"},
	10143:    {"Monad Testnet", "MON", "testnet.monadexplorer.com"},
}

func (c Chain) String() string {
	if name := knownChains[c].name; name != "" {
		return fmt.Sprintf("%s (chain %d)", name, uint64(c))
	}
	return fmt.Sprintf("chain %d", uint64(c))
}

// Coins writes wei in full, as in "0.25 ETH".
func (c Chain) Coins(wei *big.Int) string { return inUnits(wei, EtherDecimals) + " " + c.coin() }

// RoughCoins writes an estimate in the chain's coin, cut to three significant digits.
func (c Chain) RoughCoins(wei *big.Int) string { return Rough(wei, EtherDecimals) + " " + c.coin() }

func (c Chain) coin() string { return cmp.Or(knownChains[c].coin, "coins") }

// AddressLink returns an address's page in the chain's explorer, or "" if none is known.
func (c Chain) AddressLink(address common.Address) string { return c.link("address", address) }

// TxLink is [Chain.AddressLink] for a transaction.
func (c Chain) TxLink(hash common.Hash) string { return c.link("tx", hash) }

func (c Chain) link(kind string, target fmt.Stringer) string {
	if explorer := knownChains[c].explorer; explorer != "" {
		return fmt.Sprintf("https://%s/%s/%s", explorer, kind, target)
	}
	return ""
}
