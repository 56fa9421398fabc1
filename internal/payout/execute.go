package payout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/relay"
)

// interruptGrace is how long an interrupted run may go on reading the chain, so that its receipt is up to date.
const interruptGrace = 3 * time.Second

var errNotShown = errors.New("the relayer says that it is executed, but the node does not show that")

// Execute submits messages of this run. A message counts as paid only once the node shows it.
// Whether or not it fails, [Run.Receipt] then shows how far it got.
func (r *Run) Execute(ctx context.Context, submitter relay.Submitter, messages []*relay.Signed, options relay.SubmitOptions) error {
	return execute(ctx, []*Run{r}, submitter, messages, options)
}

// execute submits the messages of several runs together, so that they can share transactions.
func execute(ctx context.Context, runs []*Run, submitter relay.Submitter, messages []*relay.Signed, options relay.SubmitOptions) error {
	sent := map[relay.Claim]*relay.Signed{}
	type place struct {
		run   *Run
		index int
	}
	places := map[relay.Claim]place{}
	for _, r := range runs {
		for i, claim := range r.claims() {
			places[claim] = place{r, i}
		}
	}
	for _, message := range messages {
		sent[message.Claim()] = message
		if places[message.Claim()].run == nil {
			return fmt.Errorf("message %s is no part of run %q", message.ID(), runs[0].ID())
		}
	}
	reports, failure := submitter.Submit(ctx, messages, options)
	if len(reports) == len(messages) {
		for i, report := range reports {
			at := places[messages[i].Claim()]
			at.run.reports[at.index] = report
		}
	} else if failure == nil {
		failure = fmt.Errorf("got %d reports for %d messages", len(reports), len(messages))
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), interruptGrace)
		defer cancel()
	}
	var readErr error
	for _, r := range runs {
		_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, r.confirm(ctx, sent) },
			backoff.WithMaxElapsedTime(cmp.Or(options.Patience, chain.MaxLag)))
		if err == nil || errors.Is(err, errNotShown) { // the receipt reports errNotShown for each row
			err = r.recordProgress(ctx)
		}
		readErr = errors.Join(readErr, err)
	}
	if lo.EveryBy(runs, (*Run).Done) {
		return readErr // the node shows every row paid, whatever has become of the submitter
	}
	return errors.Join(failure, readErr)
}

// claims returns the nonces of the run's messages.
func (r *Run) claims() []relay.Claim {
	return claimsOf(r.config.Client.Variant(), r.key(), r.messages())
}

// confirm reads the run's nonces again, and returns errNotShown while the node lags the submitter.
func (r *Run) confirm(ctx context.Context, sent map[relay.Claim]*relay.Signed) (err error) {
	claims := r.claims()
	if r.view, err = r.config.Client.View(ctx); err != nil {
		return backoff.Permanent(err)
	}
	closures, err := r.closures(ctx, r.relays[0], claims)
	if err != nil {
		return backoff.Permanent(err)
	}
	r.own.claims, r.own.closures = claims, closures
	r.matchBatches()
	for i, claim := range claims {
		switch report := r.reports[i]; {
		case report.Status != relay.Executed, sent[claim] == nil:
		case closures[i] == nil:
			return errNotShown
		case closures[i].Cause == relay.Untraced:
			// A node that serves no logs still has the receipt of the transaction that the submitter names.
			closure, err := r.relays[0].CheckReceipt(ctx, sent[claim], report.TxHash, r.view)
			if err != nil {
				return backoff.Permanent(err)
			}
			closures[i] = cmp.Or(closure, closures[i])
		}
	}
	return backoff.Permanent(r.readTimes(ctx, closures))
}
