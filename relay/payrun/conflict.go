package payrun

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// The kinds of [Run.Conflict].
var (
	ErrRowsDiffer = errors.New("the id was used for different rows")
	ErrOverlap    = errors.New("the file may be an edit of an earlier run")
	ErrClosed     = errors.New("the run is closed")
	ErrUntraced   = errors.New("the node cannot show what the run has paid")
)

// overlapPeriod is how long after its end a run still makes a file with no id look like its edit.
const overlapPeriod = 7 * 24 * time.Hour

const replacedReason = "what it still owed has gone into a file of its own"

// Conflict returns why paying the file as it stands might pay someone twice, or nil. A run with a
// conflict signs nothing.
func (r *Run) Conflict() error { return r.conflict }

func (r *Run) findConflict(ctx context.Context) error {
	own := r.own
	switch {
	case len(r.earlier) > 0:
		r.conflict = r.overlapError()
	case r.rowsDiffer():
		r.conflict = fmt.Errorf("%w: %s", ErrRowsDiffer, r.describe(own))
	case own.has(relay.Untraced):
		r.conflict = fmt.Errorf("%w: nonces of run %q are spent, so use a node that keeps old logs and transactions", ErrUntraced, own.ID)
	case r.Done():
		// The journal learns of runs paid elsewhere too, so that it can recognise their edits.
		return r.noteEnd(ctx)
	case own.record != nil && own.record.Replaced:
		r.conflict = r.closedError(replacedReason)
	case own.has(relay.ByCancellation), own.has(relay.ByWindow):
		r.conflict = r.closedError("its payer has cancelled messages of it")
	default:
		return r.findReplacement(ctx)
	}
	return nil
}

func (r *Run) rowsDiffer() bool {
	if r.own.record != nil && r.own.record.Digest != r.digest {
		return true
	}
	for i, closure := range r.own.closures {
		if closure != nil && closure.Cause == relay.ByMessage && !r.isPaid(i) {
			return true
		}
	}
	return false
}

// findReplacement looks on chain for the run that pays what this one left owing. Messages that merely
// expired leave no trace, so another machine's journal would not know that this run is over.
func (r *Run) findReplacement(ctx context.Context) error {
	key := r.key()
	key.ID += owedSuffix
	spent, err := r.config.Client.Spent(ctx, claimsOf(r.config.Client.Variant(), key, messagesPerLane), nil)
	if slices.Contains(spent, true) {
		r.conflict = r.closedError(fmt.Sprintf("what it still owed has gone to run %q", key.ID))
	}
	return err
}

func (r *Run) noteEnd(ctx context.Context) error {
	ended := r.ended(r.own)
	if record := r.own.record; ended == 0 || record != nil && record.Ended == ended {
		return nil
	}
	return r.record(ctx, func(record *journal.Run) error {
		record.Ended = ended
		return nil
	})
}

// overlapping returns the journal's runs that share a recipient with this one, and are unfinished or
// recent. Those of other payers count, or changing the key would pay everyone again.
func (r *Run) overlapping(ctx context.Context) (traces []*trace, err error) {
	cutoff := r.now - uint64(overlapPeriod/time.Second)
	records, err := r.config.Journal.RecentRuns(ctx, r.config.Token.Address, cutoff)
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		if !slices.ContainsFunc(record.Recipients, r.pays) {
			continue
		}
		t, err := r.trace(ctx, record.RunKey, record, messagesFor(len(record.Recipients)))
		if err != nil {
			return nil, err
		}
		// Someone else may have submitted its messages long ago, unknown to the journal.
		if ended := r.ended(t); ended == 0 || ended > cutoff {
			traces = append(traces, t)
		} else if err := r.config.Journal.UpdateRun(ctx, record.RunKey, func(record *journal.Run, _ bool) error {
			record.Ended = ended
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return traces, nil
}

func (r *Run) pays(recipient common.Address) bool {
	_, found := slices.BinarySearchFunc(r.payments, recipient, func(p relay.Payment, to common.Address) int { return p.To.Cmp(to) })
	return found
}

func (r *Run) overlapError() error {
	var runs []string
	for _, t := range r.earlier {
		shared := slices.DeleteFunc(slices.Compact(slices.Clone(t.record.Recipients)), func(to common.Address) bool { return !r.pays(to) })
		runs = append(runs, fmt.Sprintf("it shares %s, such as %s, with %s", count(len(shared), "recipient"), shared[0], r.describe(t)))
	}
	return fmt.Errorf("%w: %s", ErrOverlap, strings.Join(runs, "; "))
}

func (r *Run) closedError(reason string) error {
	return fmt.Errorf("%w, since %s: %s", ErrClosed, reason, r.describe(r.own))
}

// describe says in words how far a run has got.
func (r *Run) describe(t *trace) string {
	text := fmt.Sprintf("run %q", t.ID)
	if t.Payer != r.config.Payer {
		text += " of payer " + t.Payer.Hex()
	}
	last := t.last(relay.ByMessage)
	if last == nil {
		return text + ", which has paid nothing so far"
	}
	paid := t.payments()
	total, _ := (&relay.Message{Payments: paid}).Total()
	return fmt.Sprintf("%s, which has paid %s in %s, last on %s in transaction %s", text, r.config.Token.Format(total),
		count(len(paid), "row"), r.times[last.BlockNumber].Format(time.DateOnly), last.TxHash)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
