package payrun

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// The kinds of [Run.Conflict].
var (
	ErrRowsDiffer = errors.New("the id was used for different rows")
	ErrOverlap    = errors.New("the file may be an edit of an earlier run")
	ErrClosed     = errors.New("the run is closed")
	ErrUntraced   = errors.New("the node cannot show what the run has paid")
	ErrOutdated   = errors.New("the file of what is owed is out of date")
)

const replacedReason = "what it still owed has gone into a file of its own"

// Conflict returns why paying the file as it stands might pay someone twice, or nil. A run with a
// conflict signs nothing.
func (r *Run) Conflict() error { return r.conflict }

func (r *Run) findConflict(ctx context.Context) error {
	own := r.own
	switch {
	case r.resumed != nil:
		r.conflict = fmt.Errorf("%w: it is older than the last payment of %s", ErrOutdated, r.describe(r.resumed))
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
	case len(r.successors) > 0:
		r.conflict = r.closedError(fmt.Sprintf("what it still owed has gone to run %q", r.successors[0].ID))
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

func (r *Run) overlapError() error {
	var runs []string
	for _, t := range r.earlier {
		if shared := r.sharedWith(t.record); len(shared) > 0 {
			runs = append(runs, fmt.Sprintf("it shares %s, such as %s, with %s", show.Count(len(shared), "recipient"), shared[0], r.describe(t)))
		}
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
	total, _ := relay.Sum(paid)
	return fmt.Sprintf("%s, which has paid %s in %s, last on %s in transaction %s", text, r.config.Token.Format(total),
		show.Count(len(paid), "row"), r.times[last.BlockNumber].Format(time.DateOnly), last.TxHash)
}
