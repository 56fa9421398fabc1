package payout

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/internal/show"
)

// findMarkedPaid returns a conflict if the file itself says that another run has paid some of its rows, as
// rows copied from a receipt do. That holds however long ago it was, and needs no journal.
func (r *Run) findMarkedPaid() *Conflict {
	if r.confirmedAgain() {
		return nil
	}
	var first receipt.Line
	count := 0
	for row, line := range receipt.Executed(r.config.Table) {
		if r.isOwnPayout(line.Run) {
			continue
		}
		count++
		if count == 1 {
			first, first.Row = line, r.rows[row]
		}
	}
	if count == 0 {
		return nil
	}
	key := first.Run.RunKey
	key.Payer = cmp.Or(key.Payer, r.own.Payer)
	key.Relay = cmp.Or(key.Relay, r.own.Relay)
	text := fmt.Sprintf("%s, of which row %d was paid in transaction %s by %s",
		show.Count(count, "row"), first.Row.Line, first.TxHash, r.name("run", key))
	return &Conflict{reason: ErrMarkedPaid, With: &Summary{RunKey: key, TxHash: first.TxHash, text: text}}
}

// isOwnPayout reports whether a receipt names this run or one that it follows, whose nonces guard its rows.
func (r *Run) isOwnPayout(named *receipt.Run) bool {
	// In a CSV receipt, an id that looks like a formula has an apostrophe in front.
	plain := func(id string) string { return strings.TrimLeft(firstID(id), "'") }
	return plain(named.ID) == plain(r.ID()) && r.isSamePayerAndRelay(named.RunKey) && named.ChainID == r.config.Client.Domain().ChainID
}
