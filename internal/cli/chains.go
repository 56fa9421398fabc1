package cli

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
)

// chain is a chain id, which knows its name and its explorer if it is a well-known one.
type chain uint64

var knownChains = map[chain]struct{ name, explorer string }{
	1:        {"Ethereum mainnet", "https://etherscan.io"},
	10:       {"OP Mainnet", "https://optimistic.etherscan.io"},
	1337:     {"a local chain", ""},
	8453:     {"Base", "https://basescan.org"},
	31337:    {"a local chain", ""},
	84532:    {"Base Sepolia", "https://sepolia.basescan.org"},
	560048:   {"Hoodi", "https://hoodi.etherscan.io"},
	11155111: {"Sepolia", "https://sepolia.etherscan.io"},
	11155420: {"OP Sepolia", "https://sepolia-optimism.etherscan.io"},
}

func (c chain) String() string {
	if name := knownChains[c].name; name != "" {
		return fmt.Sprintf("%s (chain %d)", name, uint64(c))
	}
	return fmt.Sprintf("chain %d", uint64(c))
}

// addressLink returns "" for a chain with no known explorer, as txLink does.
func (c chain) addressLink(address common.Address) string { return c.link("address", address) }
func (c chain) txLink(hash common.Hash) string            { return c.link("tx", hash) }

func (c chain) link(kind string, target fmt.Stringer) string {
	if explorer := knownChains[c].explorer; explorer != "" {
		return fmt.Sprintf("%s/%s/%s", explorer, kind, target)
	}
	return ""
}

// noteLink prints a block explorer's link, unless it is empty.
func (a *app) noteLink(link string) {
	if link != "" {
		a.notef("See %s", link)
	}
}
