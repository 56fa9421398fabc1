package facilitator

import (
	"context"
	"time"

	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// PaymentStatus is what has become of a payment.
type PaymentStatus struct {
	relay.Report
	// Redeemed says that a caller of Settle has been given its success, and RedeemedAt when.
	Redeemed   bool
	RedeemedAt time.Time
}

// lookupScheme is a [Scheme] whose payments can be looked up.
type lookupScheme interface {
	Lookup(ctx context.Context, request *x402.Request) (*PaymentStatus, error)
}

// Lookup finds what became of a payment, for a caller who has lost an answer. It redeems nothing. A request that
// it cannot read gives an [x402.Refusal].
func (f *Facilitator) Lookup(ctx context.Context, request *x402.Request) (*PaymentStatus, error) {
	scheme, err := f.schemeOf(request)
	if err != nil {
		return nil, err
	}
	finder, ok := scheme.(lookupScheme)
	if !ok {
		return nil, x402.Refuse(x402.ReasonScheme, "payments in the scheme %q cannot be looked up here", request.Requirements.Scheme)
	}
	return finder.Lookup(ctx, request)
}

// Lookup implements [lookupScheme]. It asks the journal, and then the chain.
func (e *exact) Lookup(ctx context.Context, request *x402.Request) (*PaymentStatus, error) {
	p, err := e.read(ctx, request)
	if err != nil {
		return nil, err
	}
	reports, err := e.Relayer.Lookup(ctx, []*relay.Signed{p.Signed})
	if err != nil {
		return nil, err
	}
	redemptions, err := e.Journal.Redemptions(ctx, p.id)
	if err != nil {
		return nil, err
	}
	status := &PaymentStatus{Report: reports[0]}
	if redemption, redeemed := redemptions[p.id]; redeemed {
		status.Redeemed = true
		status.RedeemedAt = time.UnixMilli(redemption.AtMs).UTC()
		if status.Status == relay.Unknown { // it has been pruned, and the node has dropped its logs
			status.Report = relay.Report{ID: p.id, Status: relay.Executed, TxHash: redemption.TxHash, Final: true}
		}
	}
	return status, nil
}
