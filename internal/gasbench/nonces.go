package gasbench

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Case names a situation in which a nonce is spent.
type Case string

// The cases, in the order in which they run on one relay. All but the last three are one message in
// a transaction of its own.
const (
	FirstMessage Case = "first message"   // nonce 0
	NextNonce    Case = "next nonce"      // nonce 1
	OutOfOrder   Case = "out of order"    // nonce 2, after nonce 3
	AccessList   Case = "access list"     // nonce 4, with every slot in an EIP-2930 list
	WindowShift  Case = "window shift"    // nonce 200, which lies past a window of 128
	WordBoundary Case = "word boundary"   // nonce 256, the first of a word
	RandomNonce  Case = "random nonce"    // in a random word or lane
	NewPayer     Case = "new payer"       // another payer's first message
	WarmInBatch  Case = "warm in a batch" // the second of two neighbouring nonces, each in its own frame
	RunInBatch   Case = "run of 100"      // consecutive nonces of one payer, in one batch
	CrowdInBatch Case = "crowd of 100"    // the next nonces of 100 payers, in one batch
)

// NonceCost is what one variant spends on a nonce in one case.
type NonceCost struct {
	Fork    devnet.Fork `json:"fork"`
	Variant string      `json:"variant"`
	Case    Case        `json:"case"`
	// NonceGas is the gas of the relay's SLOADs and SSTOREs for one message, state gas included.
	NonceGas uint64 `json:"nonceGas"`
	// Messages is the number of messages in the transaction, and GasUsed is the gas in its receipt.
	Messages int    `json:"messages"`
	GasUsed  uint64 `json:"gasUsed"`
	Parts    Parts  `json:"parts"`
	// Accesses are those of the last frame, or of the whole transaction if it has no frames. They are
	// left out for [RunInBatch].
	Accesses []Access `json:"accesses,omitempty"`
}

// step is one transaction in the sequence that measures the cases.
type step struct {
	name     Case // empty for a step that is not measured, and only sets up the next
	orders   []order
	messages func(*relayDriver, []order) []*relay.Signed
}

func nonceSteps() []step {
	payer, payers := newAccount("customer"), accounts("payer", DefaultSize)
	alone := func(name Case, lane, seq uint64) step {
		return step{name, fanout(payer, 1), func(r *relayDriver, orders []order) []*relay.Signed {
			// Later steps sign sequentially, starting above the highest nonce that is chosen by hand here.
			r.next[payer.address], r.next[submitter.address] = 257, 257
			return []*relay.Signed{r.sign(orders[0], r.nonce(lane, seq))}
		}}
	}
	random, sequential := seededRandom(), (*relayDriver).signSequentially
	return []step{
		alone(FirstMessage, 0, 0),
		alone(NextNonce, 0, 1),
		alone("", 0, 3),
		alone(OutOfOrder, 0, 2),
		alone(AccessList, 0, 4),
		alone(WindowShift, 0, 200),
		alone(WordBoundary, 0, 256),
		alone(RandomNonce, random.Uint64(), random.Uint64N(128)),
		{NewPayer, crowd(payers[:1]), sequential},
		{WarmInBatch, fanout(payer, 2), sequential},
		{RunInBatch, fanout(payer, DefaultSize), sequential},
		{"", crowd(payers[1:]), sequential},
		{CrowdInBatch, crowd(payers), sequential},
	}
}

func (t token) measureNonces(ctx context.Context, fork devnet.Fork, variant scheme) ([]NonceCost, error) {
	steps := nonceSteps()
	var orders []order
	for _, s := range steps {
		orders = append(orders, s.orders...)
	}
	return withRelay(ctx, fork, t, variant, orders, func(r *relayDriver) (costs []NonceCost, err error) {
		for _, s := range steps {
			trace, err := s.run(ctx, r)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.name, err)
			}
			if s.name != "" {
				costs = append(costs, s.cost(fork, variant, trace))
			}
		}
		return costs, nil
	})
}

func (s step) run(ctx context.Context, r *relayDriver) (*trace, error) {
	messages := s.messages(r, s.orders)
	var options batch.Options
	if s.name == WarmInBatch {
		options.Alone = map[common.Hash]bool{messages[1].ID(): true}
	}
	if err := r.execute(ctx, messages, options, s.name == AccessList); err != nil {
		return nil, err
	}
	return r.verifyPaid(s.orders)
}

func (s step) cost(fork devnet.Fork, variant scheme, t *trace) NonceCost {
	cost := NonceCost{fork, variant.String(), s.name, divideUp(t.Nonce, len(s.orders)), len(s.orders), t.gasUsed(), t.Parts, nil}
	if s.name != RunInBatch {
		cost.Accesses = slices.DeleteFunc(t.accesses, func(a Access) bool { return a.frame != t.frames })
	}
	if s.name == WarmInBatch {
		cost.NonceGas = cost.nonceGas(func(Access) bool { return true })
	}
	return cost
}

// nonceGas adds up the gas of the accesses to the relay's storage for which counts returns true.
func (c NonceCost) nonceGas(counts func(Access) bool) (total uint64) {
	for _, access := range c.Accesses {
		if access.Owner == NonceStorage && counts(access) {
			total += access.Gas
		}
	}
	return total
}

// Saving is what a bitmap saves against a slot for each nonce, by one way of counting. Textbooks
// count the write alone: about 20,000 gas falls to about 3,000, which saves 85%.
type Saving struct {
	Fork    devnet.Fork `json:"fork"`
	Counted string      `json:"counted"`
	Naive   uint64      `json:"naive"`
	Bitmap  uint64      `json:"bitmap"`
	Percent float64     `json:"percent"`
}

// savings compares the bitmap variant with the naive one, on each fork on which both were measured.
func savings(costs []NonceCost) (savings []Saving) {
	perMessage := func(c NonceCost) uint64 { return divideUp(c.GasUsed, c.Messages) }
	ways := []struct {
		counted string
		in      Case
		gas     func(NonceCost) uint64
	}{
		{"the write alone", NextNonce, func(c NonceCost) uint64 { return c.nonceGas(Access.writes) }},
		{"with the cold read", NextNonce, func(c NonceCost) uint64 { return c.NonceGas }},
		{"a whole transfer in a crowd", CrowdInBatch, perMessage},
		{"a whole transaction", NextNonce, perMessage},
	}
	for _, fork := range devnet.Forks() {
		for _, way := range ways {
			gas := map[string]uint64{}
			for _, cost := range costs {
				if cost.Fork == fork && cost.Case == way.in {
					gas[cost.Variant] = way.gas(cost)
				}
			}
			if naive, bitmap := gas[relay.Naive.String()], gas[relay.Bitmap.String()]; naive != 0 && bitmap != 0 {
				savings = append(savings, Saving{fork, way.counted, naive, bitmap, float64((naive-bitmap)*1000/naive) / 10})
			}
		}
	}
	return savings
}
