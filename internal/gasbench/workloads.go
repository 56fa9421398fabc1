package gasbench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// expiry is far in the future. Like a real timestamp it has four non-zero bytes, which calldata gas depends on.
const expiry = 4_102_444_799

// order is what a payer wants paid under one signature.
type order struct {
	payer          account
	payments       []relay.Payment
	token          int    // see [token.copyAddress]
	lane           uint64 // the lane of its nonce, on variants that have no issuer
	expiresEarlier uint64 // seconds before the usual expiry
	newRecipient   bool   // the recipients hold none of the token yet
}

// workload is orders that are submitted together.
type workload struct {
	name   string
	orders []order

	newPayers   bool // the payers have not used the contender before, and get no warm-up payment
	shuffled    bool // the messages are submitted in random order
	noMerge     bool // the NoMerge option of package batch
	accessList  bool // the transactions carry an EIP-2930 access list
	otherTokens bool // it imitates several tokens or other decimals, so it is skipped for a real token
}

func (w workload) transfers() (count int) {
	for _, o := range w.orders {
		count += len(o.payments)
	}
	return count
}

// Figure is what a workload cost one contender: a variant or a peer.
type Figure struct {
	Fork      devnet.Fork `json:"fork"`
	Workload  string      `json:"workload"`
	Contender string      `json:"contender"`
	// PerTransfer is GasUsed / Transfers, rounded up.
	PerTransfer  uint64 `json:"perTransfer"`
	Transfers    int    `json:"transfers"`
	Transactions int    `json:"transactions"`
	GasUsed      uint64 `json:"gasUsed"` // the sum over the receipts
	Parts        Parts  `json:"parts"`
}

// run is a figure, with the orders and the transactions behind it.
type run struct {
	Figure
	orders       []order
	transactions []*types.Transaction
	receipts     []*types.Receipt
}

func figuresOf(runs []run) []Figure {
	return repeat(len(runs), func(i int) Figure { return runs[i].Figure })
}

func measureContenders(ctx context.Context, forks []devnet.Fork, t token, contenders []contender, workloads []workload) ([]run, error) {
	return forEach(ctx, forks, contenders, func(ctx context.Context, fork devnet.Fork, c contender) ([]run, error) {
		return measureContender(ctx, fork, t, c, workloads)
	})
}

// measureContender has a contender pay each workload in turn, on one chain.
func measureContender(ctx context.Context, fork devnet.Fork, payToken token, c contender, workloads []workload) ([]run, error) {
	workloads = slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool {
		return c.skips != nil && c.skips(w) || w.otherTokens && payToken.remote != nil
	})
	var orders []order
	for i, w := range workloads {
		workloads[i].orders = modifyEach(slices.Clone(w.orders), func(_ int, o *order) {
			o.payments = lo.Map(o.payments, func(p relay.Payment, _ int) relay.Payment {
				return relay.Payment{To: p.To, Amount: payToken.scale(p.Amount)}
			})
		})
		orders = append(orders, workloads[i].orders...)
	}
	return withChain(fork, payToken, c, append(orders, warmUpOrders(orders)...), func(tc *tracedChain) (runs []run, err error) {
		pay, err := c.start(ctx, tc)
		if err != nil {
			return nil, err
		}
		for _, w := range workloads {
			var t *trace
			if err = pay(ctx, w); err == nil {
				t, err = tc.verifyPaid(w.orders)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", w.name, err)
			}
			figure := Figure{fork, w.name, c.name, divideUp(t.gasUsed(), w.transfers()), w.transfers(), len(t.receipts), t.gasUsed(), t.Parts}
			runs = append(runs, run{figure, w.orders, t.transactions, t.receipts})
		}
		return runs, nil
	})
}

// warmUpOrders returns an unmeasured first order for each payer, so that first-use costs are left out.
func warmUpOrders(orders []order) (warmUpOrders []order) {
	seen := map[account]bool{}
	for _, o := range orders {
		if !seen[o.payer] {
			warmUpOrders = append(warmUpOrders, order{payer: o.payer, token: o.token, lane: o.lane, payments: payments(0)})
		}
		seen[o.payer] = true
	}
	return warmUpOrders
}

// payments pays each of the numbered recipients about 1.3 tokens of 6 decimals.
func payments(recipients ...int) (payments []relay.Payment) {
	for _, i := range recipients {
		payments = append(payments, relay.Payment{To: addressOf("recipient", i), Amount: *uint256.NewInt(1_300_000 + uint64(i))})
	}
	return payments
}

func accounts(name string, count int) []account {
	return repeat(count, func(i int) account { return newAccount(name, i) })
}

func repeat[T any](count int, item func(int) T) []T {
	items := make([]T, count)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// crowd has each payer pay a recipient of their own.
func crowd(payers []account) []order {
	return repeat(len(payers), func(i int) order { return order{payer: payers[i], payments: payments(i)} })
}

// fanout has one payer pay count different recipients, with an order for each.
func fanout(payer account, count int) []order { return crowd(slices.Repeat([]account{payer}, count)) }

// stream has one payer pay the same recipient count times.
func stream(payer account, count int) []order {
	return modifyEach(fanout(payer, count), func(_ int, o *order) { o.payments[0].To = payments(0)[0].To })
}

func modifyEach(orders []order, change func(int, *order)) []order {
	for i := range orders {
		change(i, &orders[i])
	}
	return orders
}

// workloads returns the workloads of the Workloads section. "first" must come before "crowd", which has the same
// payers.
func workloads(size int) []workload {
	payers := accounts("payer", size)
	return []workload{
		{name: "single", orders: fanout(newAccount("customer"), 1)},
		{name: "first", orders: crowd(payers), newPayers: true},
		{name: "crowd", orders: crowd(payers)},
		{name: "fanout", orders: fanout(newAccount("exchange"), size)},
		{name: "stream", orders: stream(newAccount("meter"), size)},
		{name: "payout", orders: []order{{payer: newAccount("employer"), payments: payments(repeat(size, func(i int) int { return i })...)}}},
	}
}

// shapes returns the workloads of the Shapes section.
func shapes() []workload {
	many := accounts("payer", MaxSize)
	payers, random := many[:DefaultSize], seededRandom()
	ownExpiry := func(i int, o *order) { o.expiresEarlier = 7 * uint64(i) }
	threeTokens := func(i int, o *order) { o.token = i % 3 }
	return []workload{
		{name: "crowd of 2", orders: crowd(many[:2])},
		{name: "crowd of 10", orders: crowd(many[:10])},
		{name: "crowd of 500", orders: crowd(many)},
		{name: "crowd, one recipient", orders: modifyEach(crowd(payers), func(_ int, o *order) { o.payments = payments(0) })},
		{name: "crowd, 3 tokens", otherTokens: true, orders: modifyEach(crowd(payers), threeTokens)},
		{name: "crowd, 18 decimals", otherTokens: true, orders: modifyEach(crowd(payers), func(_ int, o *order) {
			o.payments[0].Amount.Mul(&o.payments[0].Amount, uint256.NewInt(1e12))
		})},
		{name: "crowd, own expiries", orders: modifyEach(crowd(payers), ownExpiry)},
		{name: "crowd, own expiries and lanes", orders: modifyEach(crowd(accounts("signer", DefaultSize)), func(i int, o *order) {
			ownExpiry(i, o)
			o.lane = uint64(random.Uint32())
		})},
		{name: "crowd, finite allowances", orders: modifyEach(crowd(accounts("careful payer", DefaultSize)), func(_ int, o *order) {
			o.payer.finiteAllowance = true
		})},
		{name: "crowd, new recipients", orders: modifyEach(crowd(payers), func(i int, o *order) {
			o.payments[0].To, o.newRecipient = addressOf("new recipient", i), true
		})},
		{name: "crowd, with a fee line", orders: modifyEach(crowd(payers), func(_ int, o *order) {
			o.payments = append(o.payments, relay.Payment{To: submitter.address, Amount: *uint256.NewInt(20_000)})
		})},
		{name: "crowd, smart accounts", orders: modifyEach(crowd(payers), func(i int, o *order) {
			o.payer.address, o.payer.smart = addressOf("wallet", i), true
		})},
		{name: "crowd, access list", orders: crowd(payers), accessList: true},
		{name: "10 payers × 10, shuffled", shuffled: true, orders: modifyEach(crowd(payers), func(i int, o *order) { o.payer = payers[i%10] })},
		{name: "fanout, 3 tokens", otherTokens: true, orders: modifyEach(fanout(payers[10], DefaultSize), threeTokens)},
		{name: "fanout, 5 recipients", orders: modifyEach(fanout(payers[11], DefaultSize), func(i int, o *order) { o.payments = payments(i % 5) })},
		{name: "stream, own expiries", orders: modifyEach(stream(payers[12], DefaultSize), ownExpiry)},
		{name: "stream, not merged", orders: stream(payers[13], DefaultSize), noMerge: true},
	}
}

// seededRandom returns a generator that gives the same numbers on every run.
func seededRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
