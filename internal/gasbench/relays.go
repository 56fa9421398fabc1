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
		name: s.name, contracts: []contract{s.contract}, spender: s.address, holdsNonces: true, listens: submit != nil,
		start: func(ctx context.Context, l *tracedChain) (payFunc, error) {
			r, err := newRelayRun(ctx, l, s)
			if err != nil {
				return nil, err
			}
			r.submit = submit
			return r.pay, nil
		},
	}
}

// relayRun signs and executes messages on one relay, whose issuer, if it has any, is the submitter.
type relayRun struct {
	*tracedChain
	client *relay.Client
	submit submitFunc
	next   map[common.Address]uint64 // the next number of each record, which keeps to one lane
	known  map[common.Address]bool   // payers who have used the relay
}

func newRelayRun(ctx context.Context, l *tracedChain, s scheme) (*relayRun, error) {
	client, err := s.client(ctx, l.Client())
	return &relayRun{tracedChain: l, client: client, next: map[common.Address]uint64{}, known: map[common.Address]bool{}}, err
}

func (r *relayRun) pay(ctx context.Context, w workload) error {
	if err := r.prepare(ctx, w); err != nil {
		return err
	}
	messages := r.signInTurn(w.orders)
	if w.shuffled {
		seeded().Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
	}
	if r.submit != nil {
		return r.submit(ctx, r.URL(), messages)
	}
	return r.execute(ctx, messages, batch.Options{NoMerge: w.noMerge}, w.listSlots)
}

// prepare makes a first payment for each payer. An issuer starts a word for each workload, so that which of
// them meets the end of a word is not left to chance.
func (r *relayRun) prepare(ctx context.Context, w workload) error {
	var history []order
	switch {
	case r.client.Variant().Issued():
		r.next[submitter.address] = (r.next[submitter.address] + 255) / 256 * 256
		if !w.newPayers {
			history = warmUpOrders(w.orders[:1])
		}
	case !w.newPayers:
		history = slices.DeleteFunc(warmUpOrders(w.orders), func(o order) bool { return r.known[o.payer.address] })
	}
	if err := r.execute(ctx, r.signInTurn(history), batch.Options{}, false); err != nil {
		return err
	}
	_, err := r.settle(history)
	return err
}

// signInTurn gives each order the next nonce of its record.
func (r *relayRun) signInTurn(orders []order) []*relay.Signed {
	return repeat(len(orders), func(i int) *relay.Signed {
		payer, lane := orders[i].payer.address, orders[i].lane
		record := r.client.Variant().Issuer(payer, r.nonce(0, 0))
		if record != payer {
			lane = 0
		}
		r.known[payer] = true
		r.next[record]++
		return r.sign(orders[i], r.nonce(lane, r.next[record]-1))
	})
}

func (r *relayRun) nonce(lane, seq uint64) uint256.Int {
	return r.client.Variant().Nonce(submitter.address, *uint256.NewInt(lane), seq)
}

func (r *relayRun) sign(o order, nonce uint256.Int) *relay.Signed {
	signed := &relay.Signed{Proof: relay.ByKey, Message: relay.Message{
		Domain: r.client.Domain(), From: o.payer.address, Token: r.token.copyOf(o.token), Payments: o.payments,
		ValidBefore: *uint256.NewInt(expiry - o.age), Nonce: nonce,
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
func (r *relayRun) execute(ctx context.Context, messages []*relay.Signed, options batch.Options, accessList bool) error {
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
func withRelay[T any](ctx context.Context, fork devnet.Fork, t token, s scheme, orders []order, measure func(*relayRun) (T, error)) (T, error) {
	return withChain(fork, t, relayContender(s, nil), orders, func(l *tracedChain) (none T, _ error) {
		r, err := newRelayRun(ctx, l, s)
		if err != nil {
			return none, err
		}
		return measure(r)
	})
}
