package txmgr

import (
	"cmp"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// insert adds a first attempt to the unsettled transactions, keeping their order.
func insert(open []Tx, tx *types.Transaction) []Tx {
	i, _ := slices.BinarySearchFunc(open, tx.Nonce(), func(tx Tx, nonce uint64) int { return cmp.Compare(tx.Nonce, nonce) })
	return slices.Insert(open, i, Tx{Nonce: tx.Nonce(), Attempts: []common.Hash{tx.Hash()}})
}

// apply returns the unsettled transactions after an event.
func apply(open []Tx, event Event) []Tx {
	i := indexOf(open, event.Nonce)
	if i < 0 || !event.Applies(open[i].Inclusion) {
		return open
	}
	switch event.Kind {
	case Included:
		open[i].Inclusion = event.Inclusion
	case Reorged:
		open[i].Inclusion = Inclusion{}
	case Final, Replaced:
		open = slices.Delete(open, i, i+1)
	}
	return open
}

func indexOf(open []Tx, nonce uint64) int {
	return slices.IndexFunc(open, func(tx Tx) bool { return tx.Nonce == nonce })
}

func filter(txs []Tx, keep func(Tx) bool) []Tx {
	var kept []Tx
	for _, tx := range txs {
		if keep(tx) {
			kept = append(kept, tx)
		}
	}
	return kept
}
