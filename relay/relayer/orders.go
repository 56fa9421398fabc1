package relayer

import (
	"context"
	"fmt"
	"slices"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Order returns the message that stands for a prepared order, and its status. That is the prepared
// message, or a replacement with the same nonce, payer, token and payments. The message is nil once
// none of them can ever execute, and only then may the order be prepared again.
func (r *Relayer) Order(ctx context.Context, prepared *relay.Message) (*relay.Message, relay.Report, error) {
	findings, err := r.findings(ctx, []*relay.Signed{{Message: *prepared}})
	if err != nil {
		return nil, relay.Report{}, err
	}
	claimants, err := r.journal.Claimants(ctx, []relay.Claim{prepared.Claim()})
	if err != nil {
		return nil, relay.Report{}, err
	}
	messages := append([]*relay.Signed{{Message: *prepared}}, messagesOf(claimants[prepared.Claim()])...)
	if closure := findings[0].Closure; closure != nil && closure.Message != nil {
		if paid := closure.Message; !paid.PaysTheSame(prepared) && includes(paid, prepared) {
			return nil, relay.Report{}, fmt.Errorf("%w: message %s has spent its nonce, and made its payments along with others", store.ErrReferenceTaken, paid.ID())
		}
		messages = []*relay.Signed{{Message: *closure.Message}, messages[0]}
	} else if closure != nil && closure.Cause == relay.Untraced {
		// Even if the prepared message has expired, a replacement may be what spent the nonce.
		return prepared, findings[0].Report, nil
	}
	messages = filter(messages, func(m *relay.Signed) bool { return m.PaysTheSame(prepared) })
	reports, err := r.Lookup(ctx, messages)
	if err != nil {
		return nil, relay.Report{}, err
	}
	best := 0
	for i := range reports {
		if progress(reports[i]) > progress(reports[best]) {
			best = i
		}
	}
	if progress(reports[best]) == 0 {
		return nil, reports[best], nil
	}
	return &messages[best].Message, reports[best], nil
}

// progress ranks how near a message is to being paid. It is 0 for one that never can be.
func progress(report relay.Report) int {
	rank := slices.Index([]relay.Status{relay.Rejected, relay.Open, relay.Queued, relay.Submitted, relay.Unknown, relay.Executed}, report.Status)
	if rank < 0 && report.Final {
		return 0
	}
	return rank + 2
}

// includes reports whether a message makes all of another's payments.
func includes(m, part *relay.Message) bool {
	return m.From == part.From && m.Token == part.Token &&
		!slices.ContainsFunc(part.Payments, func(p relay.Payment) bool { return !slices.Contains(m.Payments, p) })
}

// adoptReplacements stores each executed message that paid an order in place of one of ours, so that
// the order's reference shows as executed in the changes and the webhooks.
func (r *Relayer) adoptReplacements(ctx context.Context, messages []*relay.Message, findings []evidence.Finding) error {
	for i, finding := range findings {
		closure := finding.Closure
		if finding.Status == relay.Executed || closure == nil || closure.Message == nil || !closure.Message.PaysTheSame(messages[i]) {
			continue
		}
		if is, err := r.journal.IsOrder(ctx, closure.Message); err != nil {
			return err
		} else if !is {
			continue
		}
		if _, err := r.journal.Add(ctx, r.adoptedEntry(closure)); err != nil {
			return err
		}
	}
	return nil
}

// adoptedEntry returns the entry of a message that paid an order, and that we know only from the chain.
func (r *Relayer) adoptedEntry(by *relay.Closure) store.Entry {
	return r.executedEntry(r.entry(Request{Message: &relay.Signed{Message: *by.Message}, Sponsored: true}, r.now()), by)
}
