package payrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/transferrelay/transferrelay/relay"
)

// nodeLag is how long, by default, our node may take to show what a submitter's has.
const nodeLag = 20 * time.Second

var errNotShown = errors.New("the relayer says that it is executed, but the node does not show that")

// Execute submits messages of this run. It calls none of them paid on the submitter's word alone.
// Whether or not it fails, [Run.Receipt] then shows how far it got.
func (r *Run) Execute(ctx context.Context, submitter relay.Submitter, messages []*relay.Signed, options relay.SubmitOptions) error {
	positions, err := r.positionsOf(messages)
	if err != nil {
		return err
	}
	reports, submitErr := submitter.Submit(ctx, messages, options)
	if len(reports) != len(messages) {
		return cmp.Or(submitErr, fmt.Errorf("got %d reports for %d messages", len(reports), len(messages)))
	}
	patience := cmp.Or(options.Patience, nodeLag)
	if ctx.Err() != nil {
		// An interrupted run gets a true receipt too, if that takes but a moment.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
	}
	err = r.confirm(ctx, messages, reports, patience)

	r.own.closures = append(r.own.closures, make([]*relay.Closure, max(0, r.messages()-len(r.own.closures)))...)
	var taken []int
	for i, report := range reports {
		r.reports[positions[i]] = report
		switch report.Status {
		case relay.Executed:
			r.own.closures[positions[i]] = &relay.Closure{
				Cause: relay.ByMessage, Message: &messages[i].Message, TxHash: report.TxHash, BlockNumber: report.BlockNumber,
			}
		case relay.Superseded:
			taken = append(taken, positions[i])
		}
	}
	return errors.Join(submitErr, cmp.Or(err, r.lookUpAgain(ctx, taken), r.readTimes(ctx, r.own.closures), r.noteEnd(ctx)))
}

// positionsOf returns each message's index in the run.
func (r *Run) positionsOf(messages []*relay.Signed) ([]int, error) {
	index := map[relay.Claim]int{}
	for i, claim := range claimsOf(r.config.Client.Variant(), r.key(), r.messages()) {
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

// confirm replaces each report that says executed with what the chain shows.
func (r *Run) confirm(ctx context.Context, messages []*relay.Signed, reports []relay.Report, patience time.Duration) error {
	var indexes []int
	var claimed []*relay.Message
	for i := range reports {
		if reports[i].Status == relay.Executed {
			indexes, claimed = append(indexes, i), append(claimed, &messages[i].Message)
		}
	}
	if len(claimed) == 0 {
		return nil
	}
	var shown []relay.Report
	_, err := backoff.Retry(ctx, func() (_ struct{}, err error) {
		shown, err = r.config.Client.Status(ctx, claimed, 0)
		if slices.ContainsFunc(shown, func(report relay.Report) bool { return report.Status == relay.Open }) {
			err = errNotShown
		}
		return struct{}{}, err
	}, backoff.WithMaxElapsedTime(patience))

	for n, i := range indexes {
		switch {
		case shown == nil || shown[n].Status == relay.Open:
			reports[i] = relay.Report{ID: reports[i].ID, Status: relay.Submitted, TxHash: reports[i].TxHash, Reason: errNotShown.Error()}
		case shown[n].Status != relay.Unknown: // a node that serves no logs can confirm only that the nonce is spent
			reports[i] = shown[n]
		}
	}
	if errors.Is(err, errNotShown) {
		return nil // the reports say so
	}
	return err
}

// lookUpAgain finds what took the nonces of messages: perhaps the same rows, with another time window.
func (r *Run) lookUpAgain(ctx context.Context, positions []int) error {
	if len(positions) == 0 {
		return nil
	}
	all := claimsOf(r.config.Client.Variant(), r.key(), r.messages())
	claims := make([]relay.Claim, len(positions))
	for i, position := range positions {
		claims[i] = all[position]
	}
	closures, err := r.config.Client.Closures(ctx, claims, 0)
	for i, closure := range closures {
		r.own.closures[positions[i]] = closure
	}
	return err
}
