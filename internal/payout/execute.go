package payout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/relay"
)

var errNotShown = errors.New("the relayer says that it is executed, but the node does not show that")

// Execute submits messages of this run. It calls none of them paid on the submitter's word alone.
// Whether or not it fails, [Run.Receipt] then shows how far it got.
func (r *Run) Execute(ctx context.Context, submitter relay.Submitter, messages []*relay.Signed, options relay.SubmitOptions) error {
	claims := claimsOf(r.config.Client.Variant(), r.key(), r.messages())
	positions, err := r.positionsOf(messages, claims)
	if err != nil {
		return err
	}
	reports, submitErr := submitter.Submit(ctx, messages, options)
	if len(reports) == len(messages) {
		for i, report := range reports {
			r.reports[positions[i]] = report
		}
	} else if submitErr == nil {
		submitErr = fmt.Errorf("got %d reports for %d messages", len(reports), len(messages))
	}
	if ctx.Err() != nil {
		// An interrupted run gets a few more seconds, so that its receipt is up to date.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
	}
	_, err = backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, r.confirm(ctx, claims, messages, positions) },
		backoff.WithMaxElapsedTime(cmp.Or(options.Patience, chain.MaxLag)))
	if err == nil || errors.Is(err, errNotShown) { // which the receipt says
		err = r.recordCompletion(ctx)
	}
	return errors.Join(submitErr, err)
}

// positionsOf returns each message's index among the run's claims.
func (r *Run) positionsOf(messages []*relay.Signed, claims []relay.Claim) ([]int, error) {
	index := map[relay.Claim]int{}
	for i, claim := range claims {
		index[claim] = i
	}
	positions := make([]int, len(messages))
	for i, message := range messages {
		var ok bool
		if positions[i], ok = index[message.Claim()]; !ok {
			return nil, fmt.Errorf("message %s is no part of run %q", message.ID(), r.ID())
		}
	}
	return positions, nil
}

// confirm reads the run's nonces again, and returns errNotShown while the node lags the submitter.
func (r *Run) confirm(ctx context.Context, claims []relay.Claim, messages []*relay.Signed, positions []int) (err error) {
	if r.view, err = r.config.Client.View(ctx); err != nil {
		return backoff.Permanent(err)
	}
	closures, err := r.closures(ctx, r.relays[0], claims)
	if err != nil {
		return backoff.Permanent(err)
	}
	r.own.claims, r.own.closures = claims, closures
	for n, i := range positions {
		switch report := r.reports[i]; {
		case report.Status != relay.Executed:
		case closures[i] == nil:
			return errNotShown
		case closures[i].Cause == relay.Untraced:
			// A node that serves no logs still has the receipt of the transaction that the submitter names.
			closure, err := r.relays[0].CheckReceipt(ctx, messages[n], report.TxHash, r.view)
			if err != nil {
				return backoff.Permanent(err)
			}
			closures[i] = cmp.Or(closure, closures[i])
		}
	}
	return backoff.Permanent(r.readTimes(ctx, closures))
}
