package payout

import (
	"cmp"
	"context"
	"math/big"
	"time"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/safe"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// addOverhead adds to a preview the gas that its transactions use besides the rows, and a rollup's fees. If sharesTx
// is set, the run's first transaction is already counted in the preview of another run.
func (r *Run) addOverhead(ctx context.Context, p *Preview, sharesTx bool) (err error) {
	funding := r.config.Funding
	shape := cost.Run{
		Rows: p.DueRows, Messages: p.Messages, Transactions: min(p.Messages, 1+int(p.Gas/cost.MaxRunMessageGas)),
		NonceSlots: p.Messages, Permit: funding.Permit && p.WantsPermit(), SafeBatch: funding.SafeBatch,
	}
	shape.FirstUse = shape.Permit && p.firstPermit
	if r.config.Client.Variant() != relay.Naive {
		shape.NonceSlots = (p.Messages + lane.RunWidth - 1) / lane.RunWidth
	}
	if sharesTx {
		shape.Transactions--
	}
	if r.payerIsContract {
		account, err := safe.Read(ctx, r.config.Node, r.config.Payer)
		if err != nil {
			return err
		}
		shape.Owners = 1
		if account != nil { // any other smart account costs about as much as a Safe of one owner
			shape.Owners, shape.FirstUse = account.Threshold, funding.SafeBatch && account.Unused && !sharesTx
		}
	}
	if p.GasPrice, err = r.gasPrice(ctx, p.GasPrice, cmp.Or(r.head.BaseFee, new(big.Int))); err != nil {
		return err
	}
	tariff, err := cost.NewMeter(r.config.Node, time.Now).Tariff(ctx)
	if err != nil {
		return err
	}
	quote := tariff.Quote(shape.Bytes(), p.Gas+shape.Overhead(r.head.Fork), p.GasPrice)
	p.Gas, p.Surcharge = quote.Gas, quote.Surcharge
	return nil
}

// gasPrice adjusts the node's suggested price. The user's tip replaces the suggested tip, and the result is raised to
// the tip that the journal has learned that the node requires.
func (r *Run) gasPrice(ctx context.Context, price, baseFee *big.Int) (*big.Int, error) {
	if r.config.Tip != nil {
		price = new(big.Int).Add(baseFee, r.config.Tip)
	}
	tip, err := txmgr.LearnedTip(ctx, r.config.Journal.Chain())
	if tip != nil {
		if floor := new(big.Int).Add(baseFee, tip); floor.Cmp(price) > 0 {
			price = floor
		}
	}
	return price, err
}
