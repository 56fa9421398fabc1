package payout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/transferrelay/transferrelay/relay"
)

// The kinds of [Run.Conflict].
var (
	ErrNoID          = errors.New("a run needs an id")
	ErrRowsDiffer    = errors.New("the id was used for different rows")
	ErrElsewhere     = errors.New("the id belongs to another relay or payer")
	ErrRepeat        = errors.New("the same rows have another id")
	ErrMarkedPaid    = errors.New("the file has rows that say that they are paid")
	ErrClosed        = errors.New("the run is closed")
	ErrUntraced      = errors.New("nonces are spent, and the node cannot show by what")
	ErrOutdated      = errors.New("the file of what is owed is out of date")
	ErrSinglePayment = errors.New("the id is already used")
	ErrUnfinished    = errors.New("this file may be an edit of an unfinished payout that was given no id")
	ErrSimilarID     = errors.New("the id differs from an earlier one only in letter case or spaces")
	ErrMoved         = errors.New("this file may move a payment to another token")

	ErrBatchIncomplete = errors.New("a Safe batch of this file was executed without all of its transfers")
)

// Conflict is why a file cannot be paid as it stands. [errors.Is] gives its kind.
type Conflict struct {
	reason error
	// With is the conflicting run, which may be the file's own. It is nil for [ErrNoID] if there is
	// no run that the payer may mean, and for [ErrUnknownRun] unless its nonces are cancelled.
	With *Summary

	suggestion string // appended to the error's text
}

func (c *Conflict) Error() string {
	if c.With == nil {
		return c.reason.Error() + c.suggestion
	}
	return fmt.Sprintf("%v: %s%s", c.reason, c.With, c.suggestion)
}

func (c *Conflict) Unwrap() error { return c.reason }

// Conflict returns a [*Conflict] if paying the file as it stands might pay someone twice, and
// otherwise nil. A run with a conflict signs nothing.
func (r *Run) Conflict() error {
	if r.conflict == nil {
		return nil
	}
	return r.conflict
}

func (r *Run) conflictIs(kinds ...error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(r.Conflict(), kind) })
}

func (r *Run) conflictWith(h *history, reason error) *Conflict {
	return &Conflict{reason: reason, With: new(r.summarise(h))}
}

// findConflict checks the run against earlier uses of its id, and against its related runs.
func (r *Run) findConflict() *Conflict {
	own := r.own
	if i := slices.IndexFunc(r.related, func(h *history) bool { return h.single && h.ID == own.ID }); i >= 0 && !own.begun() {
		return r.conflictWith(r.related[i], ErrSinglePayment)
	}
	if conflict := r.findElsewhere(); conflict != nil {
		return conflict
	}
	switch {
	case r.rowsDiffer():
		conflict := r.conflictWith(own, ErrRowsDiffer)
		if len(r.predecessors()) > 1 {
			conflict.With.text = r.Predecessors()
		}
		return conflict
	case own.has(relay.Untraced):
		return r.conflictWith(own, ErrUntraced)
	case r.Done():
		return nil
	}
	for _, h := range r.related {
		switch {
		case h.ID == own.ID && h.single:
			return r.conflictWith(h, fmt.Errorf("%w, since its id has another use", ErrClosed))
		case h.ID == own.ID:
			return r.conflictWith(h, fmt.Errorf("%w, since its id has been used both here and with another relay or payer", ErrClosed))
		case !r.isOrigin(h):
			return r.conflictWith(h, fmt.Errorf("%w, since what it still owed has gone to another", ErrClosed))
		case r.outdatedBy(h):
			return r.conflictWith(h, ErrOutdated)
		}
	}
	switch {
	case r.lostOrigin():
		return r.conflictWith(own, ErrOutdated)
	case own.record != nil && own.record.Replaced:
		return r.conflictWith(own, fmt.Errorf("%w, since what it still owed has gone into a file of its own", ErrClosed))
	case len(r.untransferred) > 0:
		return r.conflictWith(own, ErrBatchIncomplete)
	case own.has(relay.ByCancellation), own.has(relay.ByWindow):
		return r.conflictWith(own, fmt.Errorf("%w, since its payer has cancelled messages of it", ErrClosed))
	}
	return nil
}

// findElsewhere refuses a payout that another payer or relay began. Nonces guard against a
// second payment only there, and only there can another machine find all that has been paid.
func (r *Run) findElsewhere() *Conflict {
	if key, named := r.owedHeaderKey(); named && !r.isSamePayerAndRelay(key) {
		return &Conflict{reason: ErrElsewhere, With: &Summary{RunKey: key, Safe: r.safes[key.Payer], text: r.name("run", key)}}
	}
	if len(r.related) == 0 || r.own.begun() || slices.ContainsFunc(r.related, func(h *history) bool { return r.isSamePayerAndRelay(h.RunKey) }) {
		return nil
	}
	return r.conflictWith(r.related[0], ErrElsewhere)
}

// findSimilarID returns a conflict if this run is new, and its id looks like a mistyping of one that
// the journal has for this payer. The two have different nonces, so the chain would pay both.
func (r *Run) findSimilarID(ctx context.Context) (*Conflict, error) {
	if r.own.begun() || len(r.related) > 0 || r.config.Again {
		return nil, nil
	}
	for _, record := range r.records {
		if record.Payer != r.own.Payer || !similarIDs(record.ID, r.ID()) {
			continue
		}
		h, err := r.readHistory(ctx, record.RunKey, messagesFor(record.Rows))
		if err != nil {
			return nil, err
		}
		return r.conflictWith(h, ErrSimilarID), nil
	}
	return nil, nil
}

func similarIDs(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

func (r *Run) rowsDiffer() bool {
	if r.own.record != nil && r.own.record.Digest != r.digest {
		return true
	}
	for i, closure := range r.own.closures {
		if closure != nil && closure.Cause == relay.ByMessage && !r.isPaid(i) && !r.isOwnBatch(closure) {
			return true
		}
	}
	return false
}

// outdatedBy reports whether a run that this one is the remainder of has paid more since the
// remainder was worked out, or is about to. That takes a reorg, or a file from release 0.1.0, which
// left the nonces of expired messages open.
func (r *Run) outdatedBy(origin *history) bool {
	asOf := r.config.OwedHeader.AsOf
	if asOf == 0 && r.own.begun() {
		return false // the file has lost its header, but the run has begun, so its rows are known to be the remainder
	}
	_, allClosed := r.owedHeaderKey()
	last := origin.last(relay.ByMessage)
	resigned := origin.record != nil && origin.record.Expiry() > r.now && len(origin.open()) > 0
	return last != nil && last.BlockNumber > asOf || resigned || origin.has(relay.Untraced) && !allClosed
}

// lostOrigin reports whether a reorg has undone all of the run that this one is the remainder of.
// Other machines find a remainder by way of that run.
func (r *Run) lostOrigin() bool {
	_, allClosed := r.owedHeaderKey()
	return allClosed && r.ID() != firstID(r.ID()) && !slices.ContainsFunc(r.related, func(h *history) bool {
		return h.ID+OwedSuffix == r.ID() && len(h.open()) < len(h.closures)
	})
}
