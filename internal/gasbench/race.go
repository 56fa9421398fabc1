package gasbench

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// firstSingle is a workload of the race alone: a payer's first message, in a transaction of its own.
const firstSingle = "single, first"

// BreakEven is where a variant catches up with EIP-3009, which needs no approval.
type BreakEven struct {
	Fork     devnet.Fork `json:"fork"`
	Variant  string      `json:"variant"`
	Workload string      `json:"workload"`
	// Approval is the gas of the payer's approve transaction.
	Approval uint64 `json:"approval"`
	// Payments is the fewest of one payer for which the approval and the payments cost no more than
	// they do with EIP-3009. It is 0 if there is no such number.
	Payments uint64 `json:"payments"`
}

func race(ctx context.Context, o Options) (figures []Figure, breakEvens []BreakEven, err error) {
	p, err := loadPeers(ctx, o.NodeModules)
	if err != nil {
		return nil, nil, err
	}
	contenders := append(relays(o.Variants, o.Submit), p.permit2Multicall(), p.permit2Packed(), p.eip3009(), oneByOne(), bareCalls())
	debut := workload{name: firstSingle, orders: fanout(newAccount("newcomer"), 1), newPayers: true}
	if figures, err = measureContenders(ctx, o.Forks, p.token, contenders, slices.Insert(workloads(o.Size), 0, debut)); err != nil {
		return nil, nil, err
	}
	breakEvens, err = forEach(ctx, o.Forks, o.Variants, func(ctx context.Context, fork devnet.Fork, variant *relay.Variant) ([]BreakEven, error) {
		approval, err := measureApproval(ctx, fork, p.token, relayContender(variant, nil).spender)
		breakEven := func(first, later string) BreakEven {
			gas := func(workload, contender string) uint64 { return Find(figures, fork, workload, contender).PerTransfer }
			start := approval + gas(first, variant.String())
			return BreakEven{fork, variant.String(), later, approval, breakEvenCount(start, gas(later, variant.String()), gas(later, EIP3009))}
		}
		return []BreakEven{breakEven(firstSingle, "single"), breakEven("first", "crowd")}, err
	})
	return figures, breakEvens, err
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

// breakEvenCount returns the least n for which first + (n-1) * later <= n * rival, or 0 if there is none.
func breakEvenCount(first, later, rival uint64) uint64 {
	switch {
	case first <= rival:
		return 1
	case later >= rival:
		return 0
	}
	return 1 + share(first-rival, int(rival-later))
}

func measureApproval(ctx context.Context, fork devnet.Fork, token contract, spender common.Address) (uint64, error) {
	orders := fanout(newAccount("newcomer"), 1)
	l, err := newTracedChain(fork, token, contender{}, orders)
	if err != nil {
		return 0, err
	}
	defer l.Close()
	call := relay.Call{To: &token.address, Data: tokenABI.PackApprove(spender, common.MaxHash.Big())}
	if err := l.mine(ctx, transaction{from: orders[0].payer, call: call, gas: tokenCallGas}); err != nil {
		return 0, err
	}
	t, err := l.settle(nil)
	if err != nil {
		return 0, err
	}
	return t.gasUsed(), nil
}
