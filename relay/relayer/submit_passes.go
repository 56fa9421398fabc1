package relayer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// advance reads how far the messages have come, and returns what there is to do, or nil if nothing.
// The first turn always takes place, so that the watcher brings old outcomes up to date.
func (s *submission) advance(ctx context.Context, first bool) (*task, error) {
	for {
		if err := s.retryNow(ctx); err != nil {
			return nil, err
		}
		unread := max(len(s.active)-chunk, 0)
		t, err := s.checkActive(ctx)
		switch {
		case err != nil || first || len(s.active) > unread:
			return t, err
		case len(s.active) > 0: // this chunk needs no more work, so on to the next
		case len(s.waiting) > 0 && (s.changed || s.shouldRecheckFunds(ctx)):
			// This pass may have funded them, so a new pass tries them at once.
			s.active, s.waiting = s.waiting, nil
			s.retried, s.changed = false, false
		case len(s.waiting) > 0 && s.options.Wait: // they are tried when their pauses end
			s.active, s.waiting = s.waiting, nil
			return t, nil
		default:
			if err := s.reactivateReorged(ctx); err != nil || len(s.active) == 0 {
				return nil, err
			}
		}
	}
}

// shouldRecheckFunds reports whether to retry the messages that lack funds, in case a lagging replica caused that. It
// returns true at most once.
func (s *submission) shouldRecheckFunds(ctx context.Context) bool {
	codes := []string{relay.ReasonCode(relay.ErrInsufficientBalance), relay.ReasonCode(relay.ErrInsufficientAllowance)}
	if s.fundsRechecked || !lo.SomeBy(lo.Values(s.reports), func(r relay.Report) bool { return slices.Contains(codes, r.ReasonCode) }) {
		return false
	}
	s.fundsRechecked = true
	return chain.Doubt(ctx, s.backend)
}

// retryNow ends the pauses of the active messages that wait for their time or for funds, once a pass.
func (s *submission) retryNow(ctx context.Context) error {
	if s.retried {
		return nil
	}
	states, err := s.read(ctx, s.active)
	if err != nil {
		return err
	}
	waiting := lo.Filter(states, func(record *store.Record, _ int) bool { return s.isWaiting(record) })
	records, err := s.journal.Records(ctx, seqsOf(waiting))
	if err == nil && len(records) > 0 {
		_, err = s.node.Head(ctx, s.config.Poll/4)
	}
	if err != nil {
		return err
	}
	due := lo.Filter(records, func(record *store.Record, _ int) bool {
		return record.State == store.Postponed ||
			record.State == store.Scheduled && unixtime.Seconds(record.Signed.ValidAfter) < s.node.NextTime()
	})
	err = s.move(ctx, due, (*store.Record).Retry)
	s.retried = err == nil
	return err
}

// checkActive reads the first of the active messages, and takes out those that need no more work in
// this pass. It returns the work that the others need.
func (s *submission) checkActive(ctx context.Context) (*task, error) {
	window := s.active[:min(len(s.active), chunk)]
	records, err := s.read(ctx, window)
	if err != nil {
		return nil, err
	}
	over, err := s.haveOutcomes(ctx, records)
	if err != nil {
		return nil, err
	}
	t := &task{carriers: map[common.Address]bool{}}
	var remaining []int64
	for i, record := range records {
		if len(remaining) == 0 && !over[i] {
			s.awaited = cmp.Or(s.describeWait(record), s.awaited, "for earlier transactions of the key to be in a block")
		}
		switch {
		case over[i]:
			s.count(1, s.payments[record.Seq])
			s.changed = s.changed || record.Status == relay.Executed
		case s.isWaiting(record):
			s.waiting = append(s.waiting, record.Seq)
		case record.State == store.Ready:
			remaining = append(remaining, record.Seq)
			t.only = append(t.only, record.Seq)
		default:
			// A confirming message's key sends its transaction again if the chain has become shorter.
			remaining = append(remaining, record.Seq)
			t.carriers[record.Carrier.Key] = t.carriers[record.Carrier.Key] || record.Status != relay.Queued
			t.behindOthers = t.behindOthers || record.State == store.Postponed
		}
	}
	s.active = s.active[len(window)-len(remaining):]
	copy(s.active, remaining)
	return t, nil
}

// haveOutcomes reports which messages have an outcome that the node shows, with its confirmations.
func (s *submission) haveOutcomes(ctx context.Context, records []*store.Record) ([]bool, error) {
	over := lo.Map(records, func(record *store.Record, _ int) bool { return !record.State.Open() })
	needsHead := func(record *store.Record) bool {
		return record.State == store.Confirming || record.BlockNumber > 0 && s.config.Confirmations > 1
	}
	if !slices.ContainsFunc(records, needsHead) {
		return over, nil
	}
	head, err := s.node.Head(ctx, 0)
	for i := 0; i < len(records) && err == nil; i++ {
		if record := records[i]; needsHead(record) {
			hash := record.BlockHash
			if record.State == store.Confirming {
				hash, err = s.node.HashAt(ctx, head, record.BlockNumber)
			}
			over[i] = hash == record.BlockHash && s.isDeep(record.BlockNumber, head)
		}
	}
	return over, err
}

// isWaiting reports whether a message waits for something other than our keys. One that is postponed
// with no reason, or behind a rival that we may have in flight, only waits for the next block.
func (s *submission) isWaiting(record *store.Record) bool {
	if record.State != store.Postponed {
		return record.State == store.Scheduled
	}
	return record.ReasonCode != "" && (record.ReasonCode != relay.ReasonCode(store.ErrConflict) || !s.carrying)
}

// describeWait says what an unfinished message waits for, or "" if it is about to be tried.
func (s *submission) describeWait(record *store.Record) string {
	switch {
	case record.State == store.Submitted:
		return fmt.Sprintf("for transaction %s to be in a block, with %s",
			record.TxHash, show.Count(int(s.config.Confirmations), "confirmation"))
	case record.BlockNumber > 0:
		return fmt.Sprintf("for the node to reach block %d", record.BlockNumber+s.config.Confirmations-1)
	case record.ReasonCode != "":
		return fmt.Sprintf("message %s is queued: %s", record.ID, record.Reason)
	case record.State == store.Postponed:
		return "for the chain to show what became of earlier transactions"
	}
	return ""
}

// reactivateReorged takes a last look at the outcomes, and makes active those that a reorg has undone.
func (s *submission) reactivateReorged(ctx context.Context) error {
	records, err := s.read(ctx, lo.Without(s.all, s.waiting...))
	for _, record := range records {
		if record.State.Open() {
			s.active = append(s.active, record.Seq)
			s.count(-1, -s.payments[record.Seq])
		}
	}
	if err == nil {
		_, err = s.read(ctx, s.waiting) // for their latest reasons
	}
	return err
}

// read returns the states of messages, and keeps their reports for the caller.
func (s *submission) read(ctx context.Context, seqs []int64) ([]*store.Record, error) {
	records, err := s.journal.StatesOf(ctx, seqs)
	for _, record := range records {
		s.reports[record.ID] = record.Report
	}
	return records, err
}
