package gasbench

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// firstSingle names a workload that only the race has: a payer's first message, in a transaction of its own.
const firstSingle = "single, first"

// BreakEven is where a variant catches up with EIP-3009, which needs no approval.
type BreakEven struct {
	Fork     devnet.Fork `json:"fork"`
	Variant  string      `json:"variant"`
	Workload string      `json:"workload"`
	// Approval is the gas of the payer's approve transaction.
	Approval uint64 `json:"approval"`
	// Payments is how many payments one payer must make until they and the approval together cost no more than the same
	// payments with EIP-3009. It is 0 if that never happens.
	Payments uint64 `json:"payments"`
}

// race runs the workloads and the series for the schemes and the peers. Tabs and the series use the bitmap variant,
// or the first scheme if that was not chosen.
func (r *Report) race(ctx context.Context, o Options, t token, schemes []scheme) error {
	p, err := loadPeers(o.NodeModules)
	if err == nil && t.remote == nil {
		t, err = raceToken(ctx, o.NodeModules)
	}
	if err != nil {
		return err
	}
	mainScheme := schemes[max(0, slices.IndexFunc(schemes, func(s scheme) bool { return s.name == relay.Bitmap.String() }))]
	streamTab := tab(mainScheme)
	streamTab.skips = func(w workload) bool { return w.name != "stream" }
	all := append(relays(schemes, o.Submit),
		streamTab, p.permit2Multicall(), p.permit2Packed(), p.eip3009Multicall(), eip3009Batcher(), oneByOne(), bareCalls())
	cannotPay := func(c contender) bool { return !t.hasEIP3009() && (c.name == EIP3009 || c.name == EIP3009Batcher) }
	all = slices.DeleteFunc(all, cannotPay)

	firstMessage := workload{name: firstSingle, orders: fanout(newAccount("newcomer"), 1), newPayers: true}
	if r.workloadRuns, err = measureContenders(ctx, o.Forks, t, all, slices.Insert(workloads(o.Size), 0, firstMessage)); err != nil {
		return err
	}
	r.Race = figuresOf(r.workloadRuns)

	inSeries := []contender{relayContender(mainScheme, o.Submit), tab(mainScheme), p.permit2Packed(), eip3009Batcher(), oneByOne()}
	r.Series, err = measureSeries(ctx, o, t, slices.DeleteFunc(inSeries, cannotPay))
	if err != nil || !t.hasEIP3009() {
		return err
	}
	r.BreakEvens, err = forEach(ctx, o.Forks, schemes, func(ctx context.Context, fork devnet.Fork, s scheme) ([]BreakEven, error) {
		approval, err := measureApproval(ctx, fork, t, s.address)
		breakEven := func(first, later string) BreakEven {
			gas := func(workload, contender string) uint64 { return Find(r.Race, fork, workload, contender).PerTransfer }
			return BreakEven{fork, s.name, later, approval, breakEvenCount(approval+gas(first, s.name), gas(later, s.name), gas(later, EIP3009))}
		}
		return []BreakEven{breakEven(firstSingle, "single"), breakEven("first", "crowd")}, err
	})
	return err
}

// Find returns the figure of a contender, or a zero one if there is none.
func Find(figures []Figure, fork devnet.Fork, workload, contender string) Figure {
	for _, f := range figures {
		if f.Fork == fork && f.Workload == workload && f.Contender == contender {
			return f
		}
	}
	return Figure{}
}

// breakEvenCount returns the least n for which first + (n-1) * later <= n * peer, or 0 if there is none.
func breakEvenCount(first, later, peer uint64) uint64 {
	switch {
	case first <= peer:
		return 1
	case later >= peer:
		return 0
	}
	return 1 + divideUp(first-peer, int(peer-later))
}

func measureApproval(ctx context.Context, fork devnet.Fork, t token, spender common.Address) (uint64, error) {
	orders := fanout(newAccount("newcomer"), 1)
	return withChain(fork, t, contender{}, orders, func(tc *tracedChain) (uint64, error) {
		call := relay.Call{To: &t.address, Data: tokenABI.PackApprove(spender, common.MaxHash.Big())}
		if err := tc.mine(ctx, transaction{from: orders[0].payer, call: call, gas: tokenCallGas}); err != nil {
			return 0, err
		}
		trace, err := tc.verifyPaid(nil)
		if err != nil {
			return 0, err
		}
		return trace.gasUsed(), nil
	})
}
