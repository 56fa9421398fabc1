package client

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	maxChunk        = 1000 // the most messages in one request, so that a retry is cheap
	connectPatience = 3 * time.Second
)

// The reason codes of temporary rejections, after which a message can be posted again.
var (
	queueFullCodes = []string{"queue_full", "payer_queue_full", "spending_cap"}
	lowFundsCodes  = []string{"insufficient_balance", "insufficient_allowance", "funds_committed"}
)

// stallCodes are the reason codes which mean that the relayer cannot send anything at the moment.
var stallCodes = []string{
	"key_unfunded", "key_busy", "fee_ceiling", "spending_cap", "node_refused", "signer_unavailable", "node_unavailable",
}

// submission is one call of Submit.
type submission struct {
	*Client
	options      relay.SubmitOptions
	limits       wire.Limits
	messages     []*relay.Signed
	reports      []relay.Report
	held         []bool // the relayer has the message
	progress     relay.Progress
	progressedAt time.Time // when the progress last changed
	stall        string    // why the relayer cannot send, if it says so
}

// Submit posts any number of messages, and polls until each has an outcome or is waiting for its start time or for
// funds. It returns one report for each message, in order. The reports come from the relayer, and are not checked
// against the chain.
//
// It may be interrupted at any point, and calling it again resumes. With an error it returns the latest reports,
// in which [relay.Open] marks a message that the relayer has not acknowledged, or nil if the relayer acknowledged
// none.
func (c *Client) Submit(ctx context.Context, messages []*relay.Signed, options relay.SubmitOptions) ([]relay.Report, error) {
	s := &submission{
		Client: c.withPatience(options), options: options, messages: messages,
		reports: make([]relay.Report, len(messages)), held: make([]bool, len(messages)),
	}
	first := *s.Client
	if !options.Wait { // a relayer that has never answered is more likely mistyped than restarting
		first.Patience = min(s.Patience, connectPatience)
	}
	info, err := first.Info(ctx)
	if err != nil {
		return nil, err
	}
	s.limits = info.Limits
	s.limits.Messages = min(max(s.limits.Messages, 1), maxChunk)
	for i, m := range messages {
		s.reports[i] = relay.Report{ID: m.ID(), Status: relay.Open}
	}
	err = s.run(ctx)
	if err != nil && !slices.ContainsFunc(s.reports, func(r relay.Report) bool { return r.Status != relay.Open }) {
		return nil, err
	}
	return s.reports, err
}

// withPatience returns a copy of the client that waits for as long as the options say.
func (c *Client) withPatience(options relay.SubmitOptions) *Client {
	patient := *c
	patient.Patience = cmp.Or(options.Patience, c.Patience)
	if options.Wait {
		patient.Patience = math.MaxInt64 / 2
	}
	return &patient
}

func (s *submission) run(ctx context.Context) error {
	s.progressedAt = time.Now()
	for {
		started := time.Now()
		var unposted, pending []int
		for i, report := range s.reports {
			if s.held[i] && !isSettled(report) {
				pending = append(pending, i)
			} else if !s.held[i] && s.shouldPost(report) {
				unposted = append(unposted, i)
			}
		}
		if err := s.post(ctx, unposted); err != nil {
			return err
		}
		if err := s.lookUp(ctx, pending); err != nil {
			return err
		}
		s.updateProgress()
		left := s.progress.Total - s.progress.Settled
		if left == 0 || left == s.progress.Waiting && !s.options.Wait {
			return nil
		}
		stallPatience := min(s.Patience, cmp.Or(s.options.Patience, waiting.KeyPatience))
		if s.stall != "" && !s.options.Wait && time.Since(s.progressedAt) > stallPatience {
			return fmt.Errorf("%s. It keeps the messages, and sends them when it can", s.stall)
		}
		if time.Since(s.progressedAt) > s.Patience {
			return fmt.Errorf("the relayer has settled none of the last %d messages in %s; it may yet execute them", left, s.Patience)
		}
		pause := s.Poll
		if left == s.progress.Waiting {
			pause *= 8
		}
		if !clock.Sleep(ctx, max(pause, min(time.Since(started), 20*s.Poll))) { // poll less often when polling itself is slow
			return ctx.Err()
		}
	}
}

func isSettled(r relay.Report) bool { return r.Status != relay.Queued && r.Status != relay.Submitted }

func (s *submission) shouldPost(r relay.Report) bool {
	return r.Status == relay.Open || r.Status == relay.Rejected &&
		(slices.Contains(queueFullCodes, r.ReasonCode) || s.options.Wait && slices.Contains(lowFundsCodes, r.ReasonCode))
}

func (s *submission) post(ctx context.Context, which []int) error {
	for len(which) > 0 {
		chunk := s.nextChunk(which)
		reports, err := s.Post(ctx, s.options.Reference, chunk...)
		if err != nil {
			return err
		}
		for n, report := range reports {
			i := which[n]
			report.ID = s.reports[i].ID
			s.reports[i] = report
			s.held[i] = !isSettled(report)
		}
		which = which[len(chunk):]
	}
	return nil
}

// nextChunk returns as many of the first messages as fit in a request, and at least one.
func (s *submission) nextChunk(which []int) (chunk []*relay.Signed) {
	// The longest that the JSON of a message's fixed part, with a permit, and of a payment can be.
	const fixedBytes, paymentBytes = 1200, 145
	var size int64
	for _, i := range which[:min(len(which), s.limits.Messages)] {
		m := s.messages[i]
		size += int64(fixedBytes + 2*len(m.Signature) + paymentBytes*len(m.Payments))
		if size > s.limits.BodyBytes && chunk != nil {
			break
		}
		chunk = append(chunk, m)
	}
	return chunk
}

func (s *submission) lookUp(ctx context.Context, which []int) error {
	for part := range slices.Chunk(which, s.limits.Messages) {
		ids := make([]common.Hash, len(part))
		for n, i := range part {
			ids[n] = s.reports[i].ID
		}
		reports, err := s.Lookup(ctx, ids)
		if err != nil {
			return err
		}
		for n, i := range part {
			s.held[i] = reports[n] != nil
			if s.held[i] {
				s.reports[i] = *reports[n]
			} else { // the relayer has pruned or lost it, so post it again
				s.reports[i] = relay.Report{ID: ids[n], Status: relay.Open}
			}
		}
	}
	return nil
}

// updateProgress recomputes the progress, and reports it if it has changed.
func (s *submission) updateProgress() {
	progress := relay.Progress{Total: len(s.messages)}
	var awaited string
	s.stall = ""
	for i, report := range s.reports {
		again := !s.held[i] && s.shouldPost(report)
		switch {
		case again && !slices.Contains(lowFundsCodes, report.ReasonCode):
			progress.Note = report.Reason
		case !isSettled(report) && slices.Contains(stallCodes, report.ReasonCode):
			progress.Note, s.stall = report.Reason, report.Reason
		case again, report.Status == relay.Queued && report.Reason != "":
			progress.Waiting++
			awaited = cmp.Or(awaited, fmt.Sprintf("message %s is %s: %s", report.ID, report.Status, report.Reason))
		case isSettled(report):
			progress.Settled++
			progress.Payments += len(s.messages[i].Payments)
		default:
			awaited = "for the relayer's transactions to be in a block"
		}
	}
	if progress.Settled != s.progress.Settled || progress.Waiting != s.progress.Waiting {
		s.progressedAt = time.Now()
	}
	if time.Since(s.progressedAt) >= waiting.Delay {
		progress.Note = cmp.Or(progress.Note, awaited)
	}
	if progress != s.progress && s.options.Progress != nil {
		s.options.Progress(progress)
	}
	s.progress = progress
}
