package facilitator

import (
	"context"
	"strconv"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/group"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
)

// groupTimeout bounds each step that callers share, so that none is kept past x402's time-out by a node that hangs.
const groupTimeout = 8 * time.Second

// exact is the scheme in which a payer signs a transfer of the price under EIP-3009.
//
// Concurrent callers share each step, so that requests to the node and commits grow with groups and not with payments.
type exact struct {
	Config
	tokens []*eip3009.Token

	traffic   *traffic
	outcomes  *outcomePoller
	verifying group.Runner[*payment, struct{}]
	admitting group.Runner[*payment, struct{}]
	redeeming group.Runner[store.RedemptionRequest, error]
}

func newExact(config Config, tokens []*eip3009.Token) *exact {
	e := &exact{
		Config:   config,
		tokens:   tokens,
		traffic:  newTraffic(&config.Engine),
		outcomes: newOutcomePoller(config.Journal),
	}
	e.verifying.Linger = e.traffic.paceVerifying
	e.admitting.Linger = e.traffic.awaitBatch
	// All of a batch's callers wake at once, so a short wait lets them share a commit.
	e.redeeming.Linger = func() { time.Sleep(time.Millisecond) }
	return e
}

// Extra implements [Scheme].
func (e *exact) Extra() map[string]any {
	return map[string]any{"assets": lo.Map(e.tokens, func(token *eip3009.Token, _ int) x402.ExactAsset {
		return x402.ExactAsset{Asset: token.Address.Hex(), Name: token.Name, Version: token.Version}
	})}
}

// Verify implements [Scheme].
func (e *exact) Verify(ctx context.Context, request *x402.Request) (*x402.Verification, error) {
	return e.verify(ctx, request, false)
}

// Reserve implements [Scheme].
func (e *exact) Reserve(ctx context.Context, request *x402.Request) (*x402.Verification, error) {
	return e.verify(ctx, request, true)
}

func (e *exact) verify(ctx context.Context, request *x402.Request, reserve bool) (*x402.Verification, error) {
	p, err := e.read(ctx, request)
	if err != nil {
		return x402.Verified("", err)
	}
	p.reserve = reserve
	if e.traffic.isSettling(p) {
		return x402.Verified(p.payer, protocolError(store.ErrReserved))
	}
	e.traffic.expect(p.id)
	_, err = e.verifying.Do(ctx, []*payment{p}, inSteps(e.check, e.checkRivals, e.checkSending, e.reserve))
	if err == nil {
		err = p.refusal
	}
	if err != nil {
		e.traffic.forget(p.id)
		return x402.Verified(p.payer, protocolError(err))
	}
	if reserve && p.record == nil {
		return reservedFor(p.payer, p.secondsLeft), nil
	}
	return x402.Verified(p.payer, nil)
}

// reservedFor returns the answer to Reserve for a payment that expires in some seconds. It tells the seller how long
// the handler may run.
func reservedFor(payer string, secondsLeft int64) *x402.Verification {
	const longest = 365 * 24 * 3600 // a payment may never expire
	milliseconds := 1000 * min(max(secondsLeft-handlerMargin, 0), longest)
	return &x402.Verification{Valid: true, Payer: payer, Extra: map[string]any{x402.ExtraSettleWithin: strconv.FormatInt(milliseconds, 10)}}
}

// reserve stores a reservation for each payment that asks for one and has passed the checks.
func (e *exact) reserve(ctx context.Context, payments []*payment) error {
	payments = lo.Filter(payments, func(p *payment, _ int) bool { return p.reserve && p.refusal == nil })
	requests := lo.Map(payments, func(p *payment, _ int) store.ReservationRequest {
		return store.ReservationRequest{PaymentReservation: p.reservation(), Presenter: p.presenter(), Funds: p.funds}
	})
	now := time.Now()
	refusals, err := e.Journal.ReservePayments(ctx, requests, now, now.Add(x402.ReservationLife))
	for i, refusal := range refusals {
		payments[i].refusal = refusal
	}
	return err
}

func (p *payment) reservation() store.PaymentReservation {
	return store.PaymentReservation{ID: p.id, Holder: p.holder, Holding: p.holding(), Nonce: p.Nonce.Bytes32(), Amount: p.amount()}
}

// Release implements [Scheme].
func (e *exact) Release(ctx context.Context, request *x402.Request) error {
	if p, _ := e.read(ctx, request); p != nil {
		return e.release(ctx, p)
	}
	return nil // it cannot have been reserved
}

func (e *exact) release(ctx context.Context, p *payment) error {
	e.traffic.forget(p.id)
	return e.Journal.ReleasePayment(ctx, p.id, p.holder)
}

// inSteps returns a function for a [group.Runner] that runs the steps in order, each with its own timeout.
func inSteps(steps ...func(context.Context, []*payment) error) func(context.Context, []*payment) ([]struct{}, error) {
	return func(ctx context.Context, payments []*payment) ([]struct{}, error) {
		for _, step := range steps {
			ctx, cancel := context.WithTimeout(ctx, groupTimeout)
			err := step(ctx, payments)
			cancel()
			if err != nil {
				return nil, err
			}
		}
		return make([]struct{}, len(payments)), nil
	}
}
