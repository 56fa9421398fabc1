package payrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Why [Run.Owed] cannot say yet what is owed.
var (
	ErrStillLive = errors.New("unpaid messages can still be executed by anyone who holds them")
	ErrNotFinal  = errors.New("the chain could still undo a cancellation or an expiry")
	ErrUnseen    = errors.New("other machines would lose track of a remainder that only expired")
	ErrTangled   = errors.New("the file shares recipients with several unfinished runs")
)

// Owed is a file less what earlier runs have paid of it.
type Owed struct {
	// ID is the id to pay the rows under. It lets any machine see that the earlier run is over.
	ID string
	// AsOf is a block after which the earlier run had paid nothing.
	AsOf  uint64
	Rows  []sheet.Row
	Total uint256.Int
	// Overpaid is what each recipient has received beyond what the file gives them.
	Overpaid []relay.Payment
}

// predecessors returns the runs that have paid, or still may pay, rows of this file.
func (r *Run) predecessors() []*trace {
	if len(r.earlier) > 0 {
		return r.earlier
	}
	return append([]*trace{r.own}, r.successors...)
}

// followed returns the run whose id the remainder takes. That must be the unfinished one, which would
// otherwise offer the same rows again as its own remainder.
func (r *Run) followed() (*trace, error) {
	all := r.predecessors()
	unfinished := slices.DeleteFunc(slices.Clone(all), func(t *trace) bool {
		return t.paidInFull() || slices.ContainsFunc(all, func(later *trace) bool { return strings.HasPrefix(later.ID, t.ID+owedSuffix) })
	})
	switch len(unfinished) {
	case 0:
		return all[len(all)-1], nil
	case 1:
		return unfinished[0], nil
	}
	return nil, fmt.Errorf("%w, such as %q and %q", ErrTangled, unfinished[0].ID, unfinished[1].ID)
}

// Predecessors names, with what each has paid, the runs that [Run.Cancellations] and [Run.Owed] concern.
func (r *Run) Predecessors() string {
	var runs []string
	for _, t := range r.predecessors() {
		runs = append(runs, r.describe(t))
	}
	return strings.Join(runs, "; and ")
}

// open returns the nonces with which a message of a run may have been signed and not yet executed.
func (r *Run) open(t *trace) (nonces []uint256.Int) {
	for i, claim := range claimsOf(r.config.Client.Variant(), t.RunKey, len(t.closures)) {
		if t.closures[i] == nil {
			nonces = append(nonces, claim.Nonce)
		}
	}
	return nonces
}

// Cancellations returns the orders that close every unpaid message of this run or, given
// [ErrOverlap], of the payer's earlier ones. Signed, they last for lifetime.
func (r *Run) Cancellations(lifetime time.Duration) []*relay.Cancellation {
	var nonces []uint256.Int
	for _, t := range r.predecessors() {
		if t == r.own && !t.begun() && t.ID != r.defaultID() {
			// Nothing shows how long the file was that another machine may have signed under this label.
			t = &trace{RunKey: t.RunKey, closures: make([]*relay.Closure, min(maxMessages, (r.messages()/messagesPerLane+1)*messagesPerLane))}
		}
		if t.Payer == r.config.Payer {
			nonces = append(nonces, r.open(t)...)
		}
	}
	deadline := uint256.NewInt(r.now + uint64(lifetime/time.Second))
	return relay.NewCancellations(r.config.Client.Domain(), r.config.Payer, nonces, *deadline)
}

// Settled returns nil if no unpaid message of this run or, given [ErrOverlap], of the earlier ones
// can ever execute. Otherwise it returns [ErrStillLive] or [ErrUnseen], which [Run.Cancellations]
// end, or [ErrNotFinal], [ErrTangled], [ErrUntraced] or [ErrOutdated].
func (r *Run) Settled() error {
	if r.resumed != nil {
		return r.conflict
	}
	if _, err := r.followed(); err != nil {
		return err
	}
	for _, t := range r.predecessors() {
		if err := r.settled(t); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) settled(t *trace) error {
	if t.has(relay.Untraced) {
		return fmt.Errorf("%w: run %q", ErrUntraced, t.ID)
	}
	open := show.Count(len(r.open(t)), "message")
	switch expiry := t.expiry(); {
	case len(r.open(t)) == 0:
	case expiry == 0:
		return fmt.Errorf("%w: run %q may have %s, and this journal does not know when they expire", ErrStillLive, t.ID, open)
	case expiry > r.now:
		return fmt.Errorf("%w: run %q has %s, valid until %s", ErrStillLive, t.ID, open, relay.FormatTime(*uint256.NewInt(expiry)))
	case expiry > r.final.Time:
		return fmt.Errorf("%w: run %q has expired, but no final block is later than that yet", ErrNotFinal, t.ID)
	}
	if strings.HasSuffix(t.ID, owedSuffix) && t.Payer == r.config.Payer && !t.visible() {
		return fmt.Errorf("%w: run %q has left nothing on chain", ErrUnseen, t.ID)
	}
	if last := t.last(relay.ByCancellation, relay.ByWindow); last != nil && !r.isFinal(last.BlockNumber) {
		return fmt.Errorf("%w: run %q was cancelled in block %d, which is not final yet", ErrNotFinal, t.ID, last.BlockNumber)
	}
	return nil
}

func (r *Run) isFinal(block uint64) bool { return block <= r.final.Number.Uint64() }

// expiry returns the latest expiry known of a run's messages, or 0 if none of them was made here.
func (t *trace) expiry() uint64 {
	if t.record == nil || t.record.ValidBefore == 0 {
		return 0
	}
	expiry := t.record.ValidBefore
	for _, closure := range t.closures {
		if closure != nil && closure.Cause == relay.ByMessage {
			expiry = max(expiry, uint64(relay.Seconds(closure.Message.ValidBefore)))
		}
	}
	return expiry
}

// Owed returns what the file still owes, once the earlier runs are [Run.Settled]. It closes them in
// the journal, so that resuming one cannot pay the same rows as well.
func (r *Run) Owed(ctx context.Context) (*Owed, error) {
	if err := r.Settled(); err != nil {
		return nil, err
	}
	followed, err := r.followed()
	if err != nil {
		return nil, err
	}
	var paid []relay.Payment
	for _, t := range r.predecessors() {
		paid = append(paid, t.payments()...)
		if err := r.replace(ctx, t); err != nil {
			return nil, err
		}
	}
	owed := subtract(r.rows, paid)
	owed.ID, owed.AsOf = followed.ID+owedSuffix, r.final.Number.Uint64()
	if last := followed.last(relay.ByMessage); last != nil {
		owed.AsOf = max(owed.AsOf, last.BlockNumber)
	}
	return owed, nil
}

func (r *Run) replace(ctx context.Context, t *trace) error {
	if t.record == nil || len(r.open(t)) == 0 {
		return nil // all of its nonces are closed, so the chain stops it
	}
	return r.config.Journal.UpdateRun(ctx, t.RunKey, func(record *journal.Run, _ bool) error {
		if record.ValidBefore != t.record.ValidBefore {
			return fmt.Errorf("%w: another process has just resumed run %q", ErrStillLive, t.ID)
		}
		record.Replaced, record.Ended = true, cmp.Or(record.Ended, r.now)
		return nil
	})
}

// subtract takes payments off rows. A payment first settles a row of just its amount, so that of a
// recipient's several rows it is the new or changed one that is left.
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
