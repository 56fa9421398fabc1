package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
)

var _ relay.Submitter = (*Relayer)(nil)

// chunk is how many messages Submit adds in one commit, and works on in one turn.
const chunk = 8192

// Submit stores the messages and sends them, and no others, until each has an outcome with its
// confirmations or is known to be waiting. The reports line up with the messages, and in
// the progress a message that is given twice counts once.
//
// It may be interrupted at any point, and calling it again resumes: nothing is sent for a message
// that is executed or in flight. If another process holds the key, it takes turns with it. Along
// with an error it returns the reports as they then stood, or nil if nothing was sent.
func (r *Relayer) Submit(ctx context.Context, messages []*relay.Signed, options relay.SubmitOptions) ([]relay.Report, error) {
	if len(r.config.Keys) == 0 {
		return nil, errNoKey
	}
	candidates, err := r.verify(ctx, lo.Map(messages, func(m *relay.Signed, _ int) Request {
		return Request{Message: m, Sponsored: true, Reference: options.Reference}
	}))
	if err != nil {
		return nil, err
	}
	s := &submission{Relayer: r, options: options, payments: map[int64]int{}, reports: map[common.Hash]relay.Report{}, movedAt: r.now()}
	if err := s.store(ctx, candidates); err != nil {
		return nil, r.unlessClosed(err)
	}
	s.healthyAt = r.now()
	if err = r.newLoop(s, nil).run(ctx, ctx); err != nil {
		ctx := context.WithoutCancel(ctx)
		records, _ := s.journal.StatesOf(ctx, s.all) // if this fails, the last reports stand
		for _, record := range records {
			_ = s.AddStallReason(ctx, &record.Report, record.AwaitedKey())
			s.reports[record.ID] = record.Report
		}
	}
	return lo.Map(candidates, func(c *candidate, _ int) relay.Report {
		if c.invalid != nil {
			return refusal(c.ID, c.invalid) // even if a good copy has the same id
		}
		return s.reports[c.ID]
	}), r.unlessClosed(err)
}

// submission is the job of one call of Submit. It learns everything from the journal, so it does not
// matter whether its own loop or another process sends the messages.
//
// It goes in passes. A pass ends when each message has an outcome or is waiting. Another follows if
// this one may have executed something, and so funded those that wait, or if a reorg undid something.
type submission struct {
	*Relayer
	options relay.SubmitOptions

	all      []int64       // the Seq of each stored message, in the caller's order
	payments map[int64]int // how many payments each has, by Seq
	reports  map[common.Hash]relay.Report

	active, waiting []int64 // what is left of this pass, and what it has set aside
	changed         bool    // the chain may have changed in this pass, by what our keys sent
	carrying        bool    // one of our keys has transactions in flight
	retried         bool    // retryNow has run in this pass
	fundsRechecked  bool    // a shortage of funds has been checked for a lagging replica

	progress, reported relay.Progress
	awaited            string    // what the first unfinished message waits for
	movedAt            time.Time // when a message last got its outcome
	healthyAt          time.Time // when a turn last moved something, or ended without trouble
	troubleNote        string    // the latest trouble since then
	readErr            error     // of the last look at the journal
}

func (s *submission) owns(seq int64) bool { return s.payments[seq] > 0 }

// store adds the messages that this relayer can send to the journal, and reports on the others.
func (s *submission) store(ctx context.Context, candidates []*candidate) error {
	valid, invalid := lo.FilterReject(candidates, func(c *candidate, _ int) bool { return c.invalid == nil })
	valid = lo.UniqBy(valid, func(c *candidate) common.Hash { return c.ID })
	ours, foreign := lo.FilterReject(valid, func(c *candidate, _ int) bool {
		_, ok := s.canSubmit(c.Signed)
		return ok
	})
	s.progress.Total = len(ours) + len(foreign) + len(invalid)
	for _, c := range slices.Concat(foreign, invalid) {
		s.count(1, len(c.Signed.Payments))
	}
	if err := s.reportForeign(ctx, signedOf(foreign)); err != nil {
		return err
	}
	for part := range slices.Chunk(ours, chunk) {
		results, err := s.journal.Add(ctx, lo.Map(part, func(c *candidate, _ int) store.Entry { return c.Entry })...)
		if err != nil {
			return fmt.Errorf("store messages: %w", err)
		}
		for i, added := range results {
			c := part[i]
			if added.Err != nil {
				s.reports[c.ID] = reject(c.ID, added.Err)
				s.count(1, len(c.Signed.Payments))
				continue
			}
			s.reports[c.ID] = added.Report
			s.all = append(s.all, added.Seq)
			s.payments[added.Seq] = len(c.Signed.Payments)
		}
	}
	s.active = slices.Clone(s.all)
	s.news.fire()
	return nil
}

// reportForeign answers for messages that only another key can submit.
func (s *submission) reportForeign(ctx context.Context, messages []*relay.Signed) error {
	reports, err := s.Lookup(ctx, messages)
	for i, report := range reports {
		issuer, _ := s.canSubmit(messages[i])
		why := reject(report.ID, notIssuer(issuer))
		switch report.Status {
		case relay.Open:
			report = why
		case relay.Queued:
			report.Reason, report.ReasonCode = why.Reason, why.ReasonCode
		}
		s.reports[report.ID] = report
	}
	return err
}

// count adds to the messages that have an outcome.
func (s *submission) count(messages, payments int) {
	s.progress.Settled += messages
	s.progress.Payments += payments
	s.movedAt = s.now()
}

func (s *submission) next(ctx context.Context, last []result) (*task, error) {
	moved, trouble := summarize(last)
	complete := len(last) > len(s.config.Keys) // else a key is still at work, and may yet fail again
	if complete {
		s.carrying = slices.ContainsFunc(last, func(r result) bool { return r.carrying })
	}
	s.changed = s.changed || s.carrying
	trouble = cmp.Or(s.readErr, trouble)
	if moved || complete && trouble == nil {
		s.healthyAt, s.troubleNote = s.now(), ""
	}
	if err := s.noteTrouble(trouble); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	t, err := s.advance(ctx, last == nil)
	s.readErr = err
	if err != nil {
		return &task{}, nil
	}
	if t == nil {
		s.report("")
	}
	return t, nil
}

// noteTrouble shows trouble in the progress, and returns it once it has lasted too long.
func (s *submission) noteTrouble(trouble error) error {
	if trouble == nil || errors.Is(trouble, context.Canceled) {
		s.report(s.troubleNote)
		return nil
	}
	if errors.Is(trouble, txmgr.ErrDeclined) {
		return fmt.Errorf("%w (the messages wait in the journal: submitting them again resumes)", trouble)
	}
	paused := errors.Is(trouble, store.ErrPaused)
	if paused {
		trouble = store.ErrPaused
	}
	if errors.Is(trouble, store.ErrHeld) {
		s.healthyAt = s.now()
	}
	s.troubleNote = trouble.Error()
	s.report(s.troubleNote)
	patience := waiting.NodePatience
	if paused || errors.Is(trouble, txmgr.ErrInsufficientFunds) || errors.Is(trouble, txmgr.ErrFeeCeiling) {
		patience = waiting.KeyPatience
	}
	if s.options.Wait || s.now().Sub(s.healthyAt) < cmp.Or(s.options.Patience, patience) {
		return nil
	}
	return fmt.Errorf("%w (nothing is lost: submitting the messages again resumes)", trouble)
}

// report passes the progress on, if it has changed.
func (s *submission) report(note string) {
	if note == "" && s.now().Sub(s.movedAt) >= waiting.Delay {
		note = s.awaited
	}
	s.progress.Waiting, s.progress.Note = len(s.waiting), note
	if s.progress != s.reported && s.options.Progress != nil {
		s.options.Progress(s.progress)
	}
	s.reported = s.progress
}
