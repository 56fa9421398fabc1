package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// chainIDs holds the short names that Safe puts in front of addresses (ERC-3770), and the names that
// people write in a column, in lower case with no spaces.
var chainIDs = map[string]uint64{
	"eth": 1, "ethereum": 1, "ethereummainnet": 1,
	"oeth": 10, "optimism": 10, "opmainnet": 10,
	"bnb": 56, "bsc": 56, "bnbchain": 56,
	"gno": 100, "gnosis": 100, "gnosischain": 100,
	"matic": 137, "pol": 137, "polygon": 137,
	"arb1": 42161, "arbitrum": 42161, "arbitrumone": 42161,
	"avax": 43114, "avalanche": 43114,
	"scr": 534352, "scroll": 534352,
	"mnt": 5000, "mantle": 5000,
	"wc": 480, "worldchain": 480,
	"unichain": 130, "sonic": 146, "xlayer": 196, "zksync": 324, "zkevm": 1101, "base": 8453, "celo": 42220,
	"ink": 57073, "linea": 59144, "berachain": 80094, "blast": 81457, "aurora": 1313161554,
	"sep": 11155111, "sepolia": 11155111,
	"basesep": 84532, "basesepolia": 84532,
}

// chainPrefix matches "eth:" or, as CAIP-10 writes it, "eip155:1:" in front of an address.
var chainPrefix = regexp.MustCompile(`^(?:eip155:)?([\w-]+):(0[xX].*)$`)

// chainNamed returns the id of the chain that text is the id or a name of, or 0.
func chainNamed(text string) uint64 {
	if id, err := strconv.ParseUint(text, 10, 64); err == nil {
		return id
	}
	return chainIDs[strings.ToLower(strings.ReplaceAll(text, " ", ""))]
}

// cutChain splits a cell into its chain prefix, if it has one, and the rest.
func cutChain(cell string) (prefix, rest string) {
	if strings.Contains(cell, ":0") {
		if match := chainPrefix.FindStringSubmatch(cell); match != nil {
			return match[1], match[2]
		}
	}
	return "", cell
}

// trimChain takes this chain's prefix off an address, and refuses any other: the same address may
// belong to someone else, or to nobody, on another chain.
func (o Options) trimChain(cell string) (string, error) {
	prefix, address := cutChain(cell)
	switch id := chainNamed(prefix); {
	case prefix == "":
	case id == 0:
		return "", fmt.Errorf("the address has the prefix %s, which is no known chain: remove it if the address is for chain %d", quote(prefix), o.ChainID)
	case id != o.ChainID:
		return "", fmt.Errorf("the address has the prefix %s, so it is for chain %d, not %d", quote(prefix), id, o.ChainID)
	}
	return address, nil
}

// checkChain refuses a row that a chain column puts on another chain.
func (o Options) checkChain(column, cell string) error {
	switch id := chainNamed(cell); {
	case cell == "", id != 0 && id == o.ChainID:
		return nil
	case id == 0:
		return fmt.Errorf("the row is for chain %s, going by column %s, and that name is not known: if every row is for chain %d, give %s",
			quote(cell), quote(column), o.ChainID, columnFlags("ignore", column))
	}
	return fmt.Errorf("the row is for chain %s, not %d, going by column %s: give each chain a file of its own", quote(cell), o.ChainID, quote(column))
}
