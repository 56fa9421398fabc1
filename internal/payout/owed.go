package payout

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// These errors mean that [Run.Owed] cannot say what is owed.
var (
	ErrStillLive  = errors.New("unpaid messages may still be executed by anyone who holds them")
	ErrNotFinal   = errors.New("the chain could still undo a cancellation or a Safe batch")
	ErrUnknownRun = errors.New("neither the journal nor the chain shows a message")
)

// Owed is a file less what earlier runs have paid of it.
type Owed struct {
	// OwedHeader says how to pay the rows.
	OwedHeader
	Token relay.Token
	Rows  []sheet.Row
	Total uint256.Int
	// Overpaid is what each recipient has received beyond what the file gives them.
	Overpaid []relay.Payment
}

// predecessors returns the runs that have paid, or still may pay, rows of this file: those under
// its id, and then their remainders.
func (r *Run) predecessors() []*history {
	return append([]*history{r.own}, slices.DeleteFunc(slices.Clone(r.related), r.isOrigin)...)
}

// Predecessors names, with what each has paid, the runs that [Run.Cancellations] and [Run.Owed] concern.
func (r *Run) Predecessors() string {
	var runs []string
	for _, h := range r.predecessors() {
		runs = append(runs, r.describe(h))
	}
	return strings.Join(runs, "; and ")
}

// Cancellations returns the orders that close every unpaid message of this run and its remainders,
// for this payer on this relay. Signed, they last for lifetime. The error is a [Conflict] if there
// is no id, or if the run is elsewhere or unknown: to cancel here might withdraw nothing.
func (r *Run) Cancellations(lifetime time.Duration) ([]*relay.Cancellation, error) {
	if r.conflictIs(ErrNoID, ErrElsewhere) || r.conflictIs(ErrSinglePayment) && !r.config.SignedElsewhere {
		return nil, r.conflict
	}
	if !r.Known() && !r.config.SignedElsewhere {
		return nil, r.unknownRun()
	}
	var nonces []uint256.Int
	for _, h := range r.predecessors() {
		if r.isSamePayerAndRelay(h.RunKey) {
			nonces = append(nonces, h.open()...)
		}
	}
	if !r.own.begun() {
		// Another machine may have signed a longer file under this id, so cancel whole lanes.
		count := min(maxMessages, (r.messages()/lane.RunWidth+1)*lane.RunWidth)
		for _, claim := range claimsOf(r.config.Client.Variant(), r.key(), count) {
			nonces = append(nonces, claim.Nonce)
		}
	}
	deadline := uint256.NewInt(r.now + uint64(lifetime/time.Second))
	return relay.NewCancellations(r.config.Client.Domain(), r.config.Payer, nonces, *deadline), nil
}

// CheckClosed returns nil if no unpaid message of this run or its remainders can ever execute. Otherwise
// it returns a [Conflict] that is [ErrStillLive], which [Run.Cancellations] end, or [ErrNotFinal],
// [ErrUntraced], [ErrUnknownRun], [ErrNoID], [ErrElsewhere], [ErrSinglePayment] or [ErrOutdated].
//
// It is not enough that messages have expired: another machine can sign them again at any time.
func (r *Run) CheckClosed() error {
	if r.conflictIs(ErrNoID, ErrElsewhere, ErrSinglePayment, ErrOutdated) {
		return r.conflict
	}
	if r.ID() != firstID(r.ID()) && r.config.OwedHeader.ID == "" {
		// Without the header the rows may be the whole file, which still includes what earlier runs paid.
		return r.conflictWith(r.own, fmt.Errorf("%w, or has lost its first line", ErrOutdated))
	}
	if !r.Known() {
		return r.unknownRun()
	}
	for _, h := range r.predecessors() {
		cancelled := h.last(relay.ByCancellation, relay.ByWindow)
		switch {
		case h.has(relay.Untraced):
			return r.conflictWith(h, ErrUntraced)
		case slices.Contains(h.closures, nil):
			return r.conflictWith(h, ErrStillLive)
		case cancelled != nil && !cancelled.Final:
			return r.conflictWith(h, fmt.Errorf("%w in block %d, which is not final yet", ErrNotFinal, cancelled.BlockNumber))
		}
		// After a reorg, the owners could execute other calls in a batch's place.
		if i := slices.IndexFunc(h.closures, func(c *relay.Closure) bool { return evidence.IsBatch(c) && !c.Final }); i >= 0 {
			return r.conflictWith(h, fmt.Errorf("%w in block %d, which is not final yet", ErrNotFinal, h.closures[i].BlockNumber))
		}
	}
	return nil
}

// Owed returns what the file still owes, once [Run.CheckClosed] passes.
func (r *Run) Owed() (*Owed, error) {
	if err := r.CheckClosed(); err != nil {
		return nil, err
	}
	predecessors := r.predecessors()
	var paid []relay.Payment
	for _, h := range predecessors {
		paid = append(paid, h.payments()...)
	}
	owed := subtract(r.rows, paid)
	owed.Token = r.config.Token
	owed.OwedHeader = OwedHeader{
		ID: predecessors[len(predecessors)-1].ID + OwedSuffix, AsOf: r.view.Final.Number, Payer: r.own.Payer, Relay: r.own.Relay,
	}
	for _, h := range append(predecessors, r.related...) {
		if last := h.last(relay.ByMessage); last != nil {
			owed.AsOf = max(owed.AsOf, last.BlockNumber)
		}
	}
	return owed, nil
}

// subtract removes what has been paid from the rows. It matches equal amounts first, so that when a
// recipient has several rows, the new or changed one is what remains.
func subtract(rows []sheet.Row, paid []relay.Payment) *Owed {
	unmatched := map[relay.Payment]int{}
	for _, payment := range paid {
		unmatched[payment]++
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row sheet.Row) bool {
		if unmatched[row.Payment] == 0 {
			return false
		}
		unmatched[row.Payment]--
		return true
	})
	credit := map[common.Address]uint256.Int{}
	for payment, times := range unmatched {
		sum := credit[payment.To]
		for range times {
			if _, overflow := sum.AddOverflow(&sum, &payment.Amount); overflow {
				sum.SetAllOne()
			}
		}
		credit[payment.To] = sum
	}

	owed := &Owed{}
	for _, row := range rows {
		left := credit[row.To]
		if left.Lt(&row.Amount) {
			row.Amount.Sub(&row.Amount, &left)
			owed.Rows = append(owed.Rows, row)
			owed.Total.Add(&owed.Total, &row.Amount)
			delete(credit, row.To)
		} else {
			credit[row.To] = *left.Sub(&left, &row.Amount)
		}
	}
	for to, left := range credit {
		if !left.IsZero() {
			owed.Overpaid = append(owed.Overpaid, relay.Payment{To: to, Amount: left})
		}
	}
	slices.SortFunc(owed.Overpaid, func(a, b relay.Payment) int { return a.To.Cmp(b.To) })
	return owed
}
