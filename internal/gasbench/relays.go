package gasbench

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

type submitFunc = func(ctx context.Context, url string, messages []*relay.Signed) error

func relays(schemes []scheme, submit submitFunc) []contender {
	return repeat(len(schemes), func(i int) contender { return relayContender(schemes[i], submit) })
}

func relayContender(s scheme, submit submitFunc) contender {
	return contender{
		name: s.name, contracts: []contract{s.contract}, spender: s.address, holdsNonces: true, needsRPC: submit != nil,
		start: func(ctx context.Context, tc *tracedChain) (payFunc, error) {
			r, err := newRelayDriver(ctx, tc, s)
			if err != nil {
				return nil, err
			}
			r.submit = submit
			return r.pay, nil
		},
	}
}

// relayDriver signs and executes messages on one relay. If the variant has issuers, the submitter is the issuer.
type relayDriver struct {
	*tracedChain
	client *relay.Client
	submit submitFunc
	next   map[common.Address]uint64 // the next sequence number of each payer or issuer, which uses one lane
	known  map[common.Address]bool   // payers who have used the relay
}

func newRelayDriver(ctx context.Context, tc *tracedChain, s scheme) (*relayDriver, error) {
	client, err := s.client(ctx, tc.Client())
	return &relayDriver{tracedChain: tc, client: client, next: map[common.Address]uint64{}, known: map[common.Address]bool{}}, err
}

func (r *relayDriver) pay(ctx context.Context, w workload) error {
	if err := r.warmUp(ctx, w); err != nil {
		return err
	}
	messages := r.signSequentially(w.orders)
	if w.shuffled {
		seededRandom().Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
	}
	if r.submit != nil {
		return r.submit(ctx, r.URL(), messages)
	}
	return r.execute(ctx, messages, batch.Options{NoMerge: w.noMerge}, w.accessList)
}

// warmUp makes an unmeasured first payment for each payer who is new to the relay, unless the workload is about new
// payers. With an issuer, one such payment is enough. Its nonces also skip to the start of a 256-bit word, so that a
// workload's gas does not depend on how many nonces the earlier workloads used.
func (r *relayDriver) warmUp(ctx context.Context, w workload) error {
	var warmUps []order
	switch {
	case r.client.Variant().Issued():
		r.next[submitter.address] = (r.next[submitter.address] + 255) / 256 * 256
		if !w.newPayers {
			warmUps = warmUpOrders(w.orders[:1])
		}
	case !w.newPayers:
		warmUps = slices.DeleteFunc(warmUpOrders(w.orders), func(o order) bool { return r.known[o.payer.address] })
	}
	if err := r.execute(ctx, r.signSequentially(warmUps), batch.Options{}, false); err != nil {
		return err
	}
	_, err := r.verifyPaid(warmUps)
	return err
}

// signSequentially signs each order with the next nonce of its payer, or of the issuer if the variant has one.
func (r *relayDriver) signSequentially(orders []order) []*relay.Signed {
	return repeat(len(orders), func(i int) *relay.Signed {
		payer, lane := orders[i].payer.address, orders[i].lane
		issuer := r.client.Variant().Issuer(payer, r.nonce(0, 0))
		if issuer != payer {
			lane = 0
		}
		r.known[payer] = true
		r.next[issuer]++
		return r.sign(orders[i], r.nonce(lane, r.next[issuer]-1))
	})
}

func (r *relayDriver) nonce(lane, seq uint64) uint256.Int {
	return r.client.Variant().Nonce(submitter.address, *uint256.NewInt(lane), seq)
}

func (r *relayDriver) sign(o order, nonce uint256.Int) *relay.Signed {
	signed := &relay.Signed{Proof: relay.ByKey, Message: relay.Message{
		Domain: r.client.Domain(), From: o.payer.address, Token: r.token.copyAddress(o.token), Payments: o.payments,
		ValidBefore: *uint256.NewInt(expiry - o.expiresEarlier), Nonce: nonce,
	}}
	if len(o.payments) > 1 {
		signed.Kind = relay.Payout
	}
	if o.payer.smart {
		signed.Proof = relay.ByContract
	}
	signed.Signature = o.payer.sign(signed.ID())
	return signed
}

// execute mines the transactions that a relayer would send.
func (r *relayDriver) execute(ctx context.Context, messages []*relay.Signed, options batch.Options, accessList bool) error {
	options.Submitter = submitter.address
	for len(messages) > 0 {
		plan, err := batch.Plan(ctx, r.client, messages, options)
		if err != nil {
			return err
		}
		if err := r.minePlan(ctx, plan, accessList); err != nil {
			return err
		}
		messages = plan.Deferred
	}
	return nil
}

// withRelay calls measure with a relay on a new chain, on which the orders can be paid.
func withRelay[T any](ctx context.Context, fork devnet.Fork, t token, s scheme, orders []order, measure func(*relayDriver) (T, error)) (T, error) {
	return withChain(fork, t, relayContender(s, nil), orders, func(tc *tracedChain) (none T, _ error) {
		r, err := newRelayDriver(ctx, tc, s)
		if err != nil {
			return none, err
		}
		return measure(r)
	})
}
