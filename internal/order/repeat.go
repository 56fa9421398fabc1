package order

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// repeat answers with an earlier message that has the order's reference. It returns nil once none of them
// can ever execute, and only then: until their ends are final, a new message could charge a second time.
func (p *Preparer) repeat(ctx context.Context, o *Order, history store.ReferenceHistory) (*wire.Prepared, error) {
	var (
		pending  *relay.Message // one that makes the order's payments on this relay, and has not executed
		status   relay.Report   // of pending
		conflict error
	)
	for _, earlier := range history.Messages {
		r, err := p.relayerOf(ctx, earlier.Domain.Relay)
		if err != nil {
			return nil, fmt.Errorf("look up reference %q on relay %s: %w", o.Reference, earlier.Domain.Relay, err)
		}
		message, report, err := r.Order(ctx, earlier)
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
			return prepared, r.AdoptOrders(ctx, []store.WatchedOrder{{Message: message}})
		case r != p.relayer:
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
		if prepared, err = p.offer(ctx, o, payer); err != nil {
			return nil, err
		}
	}
	prepared.Report = wire.Report(report)
	return prepared, nil
}

// relayerOf returns the relayer of a relay on this chain. That of any relay but ours has no key, and only reads.
func (p *Preparer) relayerOf(ctx context.Context, address common.Address) (*relayer.Relayer, error) {
	if address == p.terms.Client.Domain().Relay {
		return p.relayer, nil
	}
	client, err := relay.NewClient(ctx, p.node, address)
	if err != nil {
		return nil, err
	}
	j, err := p.terms.Journal.Chain().Relay(ctx, address)
	if err != nil {
		return nil, err
	}
	return relayer.New(p.node, client, (*journal.Journal)(j), relayer.Config{}), nil
}

func referenceConflict(holder *relay.Message, difference string) error {
	return reasoncode.New("reference_conflict", fmt.Sprintf("the reference belongs to message %s, which %s, and is executed or can be until %s",
		holder.ID(), difference, unixtime.Format(holder.ValidBefore)))
}
