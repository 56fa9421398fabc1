package payout

import (
	"context"
	"errors"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

var errStale = errors.New("another process has recorded a related run or payment since the look-up")

// recordOf returns nil for a run that the journal does not know.
func (r *Run) recordOf(key store.RunKey) *store.Run {
	if i := slices.IndexFunc(r.records, func(record store.Run) bool { return record.RunKey == key }); i >= 0 {
		return &r.records[i]
	}
	return nil
}

// begin records in the journal that messages or a Safe batch are about to be made. If another process has
// changed a conflicting record since the last look-up, it looks again, and may then return the run's conflict.
func (r *Run) begin(ctx context.Context, update func(*store.Run)) error {
	for r.conflict == nil && !r.Done() {
		err := r.record(ctx, func(record *store.Run, stored store.TokenRecords) error {
			// `sign --id` has used this id since the last look-up.
			knownSingle := slices.ContainsFunc(r.related, func(h *history) bool { return h.single })
			newlySigned := stored.Signed && r.ID() == firstID(r.ID()) && !knownSingle
			if newlySigned || !slices.Equal(r.relevantRecords(stored.Runs), r.relevantRecords(r.records)) {
				return errStale
			}
			update(record)
			record.Ended = 0
			record.Again = record.Again || r.config.Again
			return nil
		})
		if err == nil {
			return r.saveProgress(ctx, !r.own.hasPaid())
		}
		if !errors.Is(err, errStale) {
			return err
		}
		if err := r.Refresh(ctx); err != nil {
			return err
		}
	}
	return r.Conflict()
}

// relevantRecords keeps the records that can cause a conflict.
func (r *Run) relevantRecords(records []store.Run) []store.Run {
	return slices.DeleteFunc(slices.Clone(records), func(record store.Run) bool {
		return record.Digest != r.digest && !similarIDs(firstID(record.ID), firstID(r.ID()))
	})
}

// recordProgress records what the run has paid, also if that was done elsewhere.
func (r *Run) recordProgress(ctx context.Context) error {
	if err := r.recordCompletion(ctx); err != nil {
		return err
	}
	return r.saveProgress(ctx, false)
}

// recordCompletion records when the run ended, if it has. That creates the record of a run that was paid from another
// machine, so that later look-ups find this id under other payers or relays, and these rows under other ids.
func (r *Run) recordCompletion(ctx context.Context) error {
	ended := r.ended(r.own)
	finished := r.Done() || r.conflictIs(ErrBatchIncomplete)
	recorded := r.own.record != nil && r.own.record.Ended == ended
	if !finished || ended == 0 || recorded {
		return nil
	}
	return r.record(ctx, func(record *store.Run, _ store.TokenRecords) error {
		if record.Digest == r.digest {
			record.Ended = ended
		}
		return nil
	})
}

// adopt adds to the journal a run that another machine has paid in full, so that package history lists its payments.
// The run's rows are taken from its payments, and checked against its seal. A partly paid run is skipped, since its
// unpaid rows are unknown.
func (r *Run) adopt(ctx context.Context, h *history) error {
	last, ended := h.last(relay.ByMessage), r.ended(h)
	if h.record != nil || last == nil || ended == 0 {
		return nil
	}
	rows := lo.Map(h.payments(), func(p relay.Payment, _ int) sheet.Row { return sheet.Row{Payment: p} })
	paid := newLayout(rows)
	if seal, sealed := lane.SealOf(last.Message); !sealed || seal != paid.seal() {
		return nil
	}
	finder, err := r.finderOf(ctx, h.Relay)
	if err != nil {
		return err
	}
	return finder.Journal().UpdateRun(ctx, h.Token, h.Payer, h.ID, func(record *store.Run, _ store.TokenRecords) error {
		if record.Rows == 0 {
			record.Digest = paid.digest
			record.Rows = len(rows)
			record.Ended = ended
		}
		return nil
	})
}

// record applies change to the run's record in the journal, and creates the record if there is none.
func (r *Run) record(ctx context.Context, change func(record *store.Run, stored store.TokenRecords) error) error {
	return r.config.Journal.UpdateRun(ctx, r.own.Token, r.own.Payer, r.own.ID, func(record *store.Run, stored store.TokenRecords) error {
		if record.Rows == 0 {
			record.Digest, record.Rows = r.digest, len(r.rows)
		}
		r.own.record = record
		return change(record, stored)
	})
}
