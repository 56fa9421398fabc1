package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/internal/store"
)

func (s *Server) prepare(ctx context.Context, in *struct{ Body wire.Order }) (*wire.Prepared, error) {
	c := callerOf(ctx)
	if err := errors.Join(c.checkReference("body.reference", in.Body.Reference), c.spend(readsPerMessage)); err != nil {
		return nil, err
	}
	now, err := s.now(ctx)
	if err != nil {
		return nil, err
	}
	o, err := s.readOrder(&in.Body, c, now)
	if err != nil {
		return nil, err
	}
	if c.trusted {
		return s.prepareSponsored(ctx, o, now)
	}
	return s.prepareAnonymous(ctx, o, now)
}

// prepareSponsored remembers the message, so that whoever posts it pays no fee.
func (s *Server) prepareSponsored(ctx context.Context, o *order, now time.Time) (*wire.Prepared, error) {
	wanted := &store.Preparation{Reference: o.reference}
	if o.reference != "" {
		earlier, err := s.journal.LatestPreparation(ctx, o.reference)
		if err != nil {
			return nil, err
		}
		if wanted.Attempt = 1; earlier != nil {
			if prepared, err := s.repeat(ctx, o, earlier); prepared != nil || err != nil {
				return prepared, err
			}
			wanted.Attempt += earlier.Attempt
		}
	}
	if err := o.checkExpiry(now); err != nil {
		return nil, err
	}
	payer, err := s.readPayer(ctx, &o.Message)
	if err != nil {
		return nil, err
	}
	if err := payer.canPay(&o.Message); err != nil {
		return nil, err
	}
	if err := s.nonces.Issue(ctx, s.issuerFor(o.From), &o.Message, store.Sponsored); err != nil {
		return nil, err
	}
	wanted.Message = o.Message
	stored, err := s.journal.Prepare(ctx, wanted)
	if err != nil {
		return nil, err
	}
	if err := o.matches(&stored.Message); err != nil { // the other click may have won
		return nil, err
	}
	o.Message = stored.Message
	return s.offer(ctx, o, payer)
}

// repeat answers with a reference's earlier message. It returns nil once that can never execute,
// and only then: until its end is final, a second message could charge a second time.
func (s *Server) repeat(ctx context.Context, o *order, earlier *store.Preparation) (*wire.Prepared, error) {
	message, report, err := s.relayer.Order(ctx, &earlier.Message)
	if errors.Is(err, store.ErrReferenceTaken) {
		err = refuse(http.StatusConflict, err)
	}
	if message == nil {
		return nil, err
	}
	if err := o.matches(message); err != nil {
		return nil, err
	}
	o.Message = *message
	prepared := o.prepared()
	if report.Status == relay.Open || report.Status == relay.Rejected { // the payer may still need a permit
		payer, err := s.readPayer(ctx, &o.Message)
		if err != nil {
			return nil, err
		}
		if prepared, err = s.offer(ctx, o, payer); err != nil {
			return nil, err
		}
	}
	prepared.Report = wire.Report(report)
	return prepared, nil
}

// prepareAnonymous stores nothing but a nonce's reservation, since anyone can ask in any payer's name.
func (s *Server) prepareAnonymous(ctx context.Context, o *order, now time.Time) (*wire.Prepared, error) {
	if err := o.checkExpiry(now); err != nil {
		return nil, err
	}
	o.Kind, o.Payments = relay.Payout, append(o.Payments, relay.Payment{To: s.config.FeeRecipient, Amount: *s.tokens[o.Token].Fee})
	fee := &o.Payments[len(o.Payments)-1]
	if err := o.Validate(); err != nil {
		return nil, invalid("body.payments, with the fee line", err)
	}
	// The balance is checked before a nonce is lent, so that made-up payers leave no trace.
	payer, err := s.readPayer(ctx, &o.Message)
	if err != nil {
		return nil, err
	}
	if err := payer.canPay(&o.Message); err != nil {
		return nil, err
	}
	complete, err := s.lendNonce(ctx, &o.Message)
	if err != nil {
		return nil, err
	}
	defer complete()

	priced := feeOrder{Message: &o.Message}
	if payer.smart {
		priced.smartSignature = includedSignatureBytes
	}
	// The fee can itself take the total past the allowance, and then has a permit to cover.
	for {
		fees, err := s.fees(ctx, []feeOrder{priced})
		if err != nil {
			return nil, err
		}
		if fee.Amount.SetFromBig(fees[0]) {
			return nil, errors.New("the fee does not fit in 256 bits")
		}
		if fee.Amount.Lt(&o.minFee) {
			fee.Amount = o.minFee
		}
		if err := payer.canPay(&o.Message); err != nil {
			return nil, err
		}
		prepared, err := s.offer(ctx, o, payer)
		if err != nil {
			return nil, err
		}
		if prepared.Permit == nil || priced.permit {
			prepared.Fee = new(paymentOf(*fee))
			return prepared, nil
		}
		priced.permit = true
	}
}

// issuerFor spreads payers over the keys. Each key's numbers are dense, and only it can send them.
func (s *Server) issuerFor(payer common.Address) common.Address {
	keys := s.relayer.Keys()
	return keys[int(payer[common.AddressLength-1])%len(keys)]
}
