package gasbench

import (
	"context"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// seriesCounts are the numbers of payments at which a series is measured. Those above Options.Size are skipped.
var seriesCounts = []int{1, 2, 5, 10, 20, 50, MaxRaceSize}

// SeriesPoint is what a new payer's first payments to one recipient cost, when they are settled together.
type SeriesPoint struct {
	Fork      devnet.Fork `json:"fork"`
	Contender string      `json:"contender"`
	Payments  int         `json:"payments"`
	Approval  uint64      `json:"approval"` // the gas of the payer's approve transaction, if one is needed
	GasUsed   uint64      `json:"gasUsed"`  // by the payments
	// PerPayment is (Approval + GasUsed) / Payments, rounded up.
	PerPayment uint64 `json:"perPayment"`
}

// measureSeries measures each contender at each of seriesCounts, with a new payer every time.
func measureSeries(ctx context.Context, o Options, t token, contenders []contender) ([]SeriesPoint, error) {
	var series []workload
	for _, count := range seriesCounts {
		if count <= o.Size {
			series = append(series, workload{name: strconv.Itoa(count), orders: stream(newAccount("reader", count), count), newPayers: true})
		}
	}
	return forEach(ctx, o.Forks, contenders, func(ctx context.Context, fork devnet.Fork, c contender) (points []SeriesPoint, err error) {
		var approval uint64
		if c.spender != (common.Address{}) {
			if approval, err = measureApproval(ctx, fork, t, c.spender); err != nil {
				return nil, err
			}
		}
		runs, err := measureContender(ctx, fork, t, c, series)
		for _, r := range runs {
			points = append(points, SeriesPoint{fork, c.name, r.Transfers, approval, r.GasUsed, divideUp(approval+r.GasUsed, r.Transfers)})
		}
		return points, err
	})
}

// tab settles many payments from one payer to one recipient with a single message for their total. The payer has
// signed a message for each, all with the same nonce and a growing total, and only the last is submitted.
func tab(s scheme) contender {
	c := relayContender(s, nil)
	startRelay := c.start
	c.name = Tab
	c.start = func(ctx context.Context, tc *tracedChain) (payFunc, error) {
		pay, err := startRelay(ctx, tc)
		return func(ctx context.Context, w workload) error {
			total := relay.Payment{To: w.orders[0].payments[0].To}
			for _, t := range transfersOf(w.orders) {
				total.Amount.Add(&total.Amount, &t.Amount)
			}
			w.orders = []order{{payer: w.orders[0].payer, payments: []relay.Payment{total}}}
			return pay(ctx, w)
		}, err
	}
	return c
}
