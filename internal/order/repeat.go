package order

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// repeat answers with an earlier message that has the order's reference. It returns nil only once none of those
// can ever execute: until their outcomes are final, a new message could charge the payer a second time.
func (p *Preparer) repeat(ctx context.Context, o *Order, history store.ReferenceHistory) (*wire.Prepared, error) {
	var (
		pending  *relay.Message // one that makes the order's payments on this relay, and has not executed
		status   relay.Report   // of pending
		conflict error
	)
	for _, earlier := range history.Messages {
		finder, err := p.evidence.ForRelay(ctx, earlier.Domain.Relay)
		if err != nil {
			return nil, fmt.Errorf("look up reference %q on relay %s: %w", o.Reference, earlier.Domain.Relay, err)
		}
		message, report, err := p.standsFor(ctx, finder, earlier)
		switch {
		case err != nil:
			return nil, err
		case message == nil:
		case !o.PaysTheSame(message):
			conflict = referenceConflict(message, "has another payer, token or payments")
		case report.Status == relay.Executed:
			o.Message = *message
			prepared := o.prepared()
			prepared.Report = wire.Report(report)
			return prepared, finder.AdoptOrders(ctx, []store.WatchedOrder{{Message: message}})
		case finder != p.evidence:
			conflict = referenceConflict(message, "is for another relay, "+message.Domain.Relay.Hex())
		case pending == nil:
			pending, status = message, report
		}
	}
	switch {
	case conflict != nil:
		return nil, conflict
	case history.Truncated:
		return nil, fmt.Errorf("%w: it labels more than %d posted messages", store.ErrReferenceTaken, store.MaxLabelled)
	case pending == nil:
		return nil, nil
	}
	o.Message = *pending
	return p.offerAgain(ctx, o, status)
}

// offerAgain returns an order's earlier message, which has not executed, with its status.
func (p *Preparer) offerAgain(ctx context.Context, o *Order, report relay.Report) (*wire.Prepared, error) {
	prepared := o.prepared()
	if report.Status == relay.Open || report.Status == relay.Rejected { // the payer may still need a permit
		payer, err := p.readPayer(ctx, &o.Message)
		if err != nil {
			return nil, err
		}
		// A concurrent request may have posted the message since its status was read.
		payer.owed, err = p.terms.Journal.OwedBesides(ctx, store.HoldingOf(&o.Message), []relay.Claim{o.Claim()})
		if err != nil {
			return nil, err
		}
		if prepared, err = p.offer(ctx, o, payer); err != nil {
			return nil, err
		}
	}
	prepared.Report = wire.Report(report)
	return prepared, nil
}

// standsFor returns the message that stands for a prepared order, and its status. That is the prepared
// message, or a replacement with the same nonce, payer, token and payments. The message is nil once
// none of them can ever execute, and only then may the order be prepared again.
func (p *Preparer) standsFor(
	ctx context.Context, finder *evidence.Finder, prepared *relay.Message,
) (_ *relay.Message, none relay.Report, _ error) {
	findings, err := finder.Findings(ctx, []*relay.Message{prepared})
	if err != nil {
		return nil, none, fmt.Errorf("look up message %s on chain: %w", prepared.ID(), err)
	}
	messages := []*relay.Message{prepared}
	closure := findings[0].Closure
	switch {
	case closure != nil && closure.Message != nil:
		if paid := closure.Message; !paid.PaysTheSame(prepared) && includes(paid, prepared) {
			return nil, none, fmt.Errorf("%w: message %s has spent its nonce, and made its payments along with others",
				store.ErrReferenceTaken, paid.ID())
		}
		messages = []*relay.Message{closure.Message, prepared}
	case closure != nil && closure.Cause == relay.Untraced:
		// Even if the prepared message has expired, a replacement may be what spent the nonce.
		return prepared, findings[0].Report, nil
	default:
		claimants, err := finder.Journal().Claimants(ctx, []relay.Claim{prepared.Claim()})
		if err != nil {
			return nil, none, err
		}
		for _, record := range claimants[prepared.Claim()] {
			messages = append(messages, &record.Signed.Message)
		}
	}
	messages = lo.Filter(messages, func(m *relay.Message, _ int) bool { return m.PaysTheSame(prepared) })
	reports, err := p.statuses(ctx, finder, messages)
	best, i := lo.MaxIndexBy(reports, func(a, b relay.Report) bool { return progress(a) > progress(b) })
	if err != nil || progress(best) == 0 {
		return nil, none, err
	}
	return messages[i], best, nil
}

// statuses asks the relayer about messages for its own relay, since it also knows which of them it has queued.
func (p *Preparer) statuses(ctx context.Context, finder *evidence.Finder, messages []*relay.Message) ([]relay.Report, error) {
	if finder != p.evidence {
		return finder.Reports(ctx, messages)
	}
	return p.relayer.Lookup(ctx, lo.Map(messages, func(m *relay.Message, _ int) *relay.Signed { return &relay.Signed{Message: *m} }))
}

// progress ranks how near a message is to being paid. It is 0 for one that never can be.
func progress(report relay.Report) int {
	ranked := []relay.Status{relay.Rejected, relay.Open, relay.Queued, relay.Submitted, relay.Unknown, relay.Executed}
	rank := slices.Index(ranked, report.Status)
	if rank < 0 && report.Final {
		return 0
	}
	return rank + 2
}

// includes reports whether a message makes all of another's payments.
func includes(m, part *relay.Message) bool {
	return m.From == part.From && m.Token == part.Token && lo.Every(m.Payments, part.Payments)
}

func referenceConflict(holder *relay.Message, difference string) error {
	return reasoncode.New("reference_conflict", fmt.Sprintf(
		"the reference belongs to message %s, which %s. That message has executed, or still can until %s",
		holder.ID(), difference, unixtime.Format(holder.ValidBefore)))
}
