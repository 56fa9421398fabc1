package gasbench

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/show"
)

// preface returns the lines printed above the tables, which say what token and prices were used. There are none for the
// built-in token without prices.
func (r *Report) preface() (lines []string) {
	if t := r.Token; t != nil {
		lines = append(lines, fmt.Sprintf("Token %s, copied from chain %d at block %d.", strings.TrimSpace(t.Symbol+" "+t.Address.Hex()), t.ChainID, t.Block))
		if len(r.Race) > 0 && !t.EIP3009 {
			lines = append(lines, "It takes no EIP-3009 authorizations, so the race leaves those out.")
		}
	}
	p := r.Pricing
	if p == nil {
		return lines
	}
	prices := fmt.Sprintf("Gas costs %s gwei", show.Gwei(p.GasPrice))
	if p.CoinPrice != nil {
		prices += ", and a coin " + exactDecimal(p.CoinPrice)
	}
	if p.Rollup == nil {
		return append(lines, prices+". Costs are for gas alone: a data fee is added by --rollup, or by the --rpc-url of an OP Stack or Arbitrum chain.")
	}
	lines = append(lines, prices+".", fmt.Sprintf("%s's data fee is for %s.", p.Rollup.Name(), p.Rollup.Parameters()))
	if len(r.Reversals) == 0 {
		lines = append(lines, "At these prices, data changes no ranking.")
	}
	return lines
}

func (all *grids) setCosts(r *Report) {
	if len(r.Costs) == 0 {
		return
	}
	p, unit := r.Pricing, "in gwei"
	if p.CoinPrice != nil {
		unit = "in money"
	}
	set := func(title string, fee func(Cost) *big.Int) {
		amounts := lo.Map(r.Costs, func(c Cost, _ int) *big.Rat { return p.inMoney(fee(c)) })
		decimals := decimalsFor(amounts)
		for i, c := range r.Costs {
			all.set(forkTitle(c.Fork, title+", "+unit), c.Workload, c.Contender, amounts[i].FloatString(decimals))
		}
	}
	total := func(c Cost) *big.Int { return c.total }
	if p.Rollup == nil {
		set("cost per transfer", total)
		return
	}
	set("cost per transfer with "+p.Rollup.Name()+"'s data fee", total)
	set(p.Rollup.Name()+"'s data fee per transfer", func(c Cost) *big.Int { return c.data })
	for _, group := range lo.PartitionBy(r.Reversals, func(v Reversal) Reversal { v.Dearer = ""; return v }) {
		v := group[0]
		all.set(forkTitle(v.Fork, "where "+p.Rollup.Name()+"'s data fee changes the ranking"), v.Workload+": "+v.Cheaper,
			"uses more gas, yet costs less, than", strings.Join(lo.Map(group, func(v Reversal, _ int) string { return v.Dearer }), ", "))
	}
}

// decimalsFor returns how many decimal places show three significant digits of the smallest non-zero amount.
func decimalsFor(amounts []*big.Rat) (decimals int) {
	amounts = lo.Filter(amounts, func(amount *big.Rat, _ int) bool { return amount.Sign() > 0 })
	if len(amounts) == 0 {
		return 0
	}
	scaled := new(big.Rat).Set(slices.MinFunc(amounts, (*big.Rat).Cmp))
	for ; scaled.Cmp(big.NewRat(100, 1)) < 0; decimals++ {
		scaled.Mul(scaled, big.NewRat(10, 1))
	}
	return decimals
}

func (f DataFigure) perTransfer(size int) string {
	return big.NewRat(int64(size), int64(f.Transfers)).FloatString(1)
}

func (all *grids) setData(figures []DataFigure) {
	for _, f := range figures {
		all.set("Bytes per transfer, raw", f.Workload, f.Contender, f.perTransfer(f.Raw))
		all.set("Bytes per transfer after FastLZ, as on the OP Stack", f.Workload, f.Contender, f.perTransfer(f.FastLZ))
		all.set("Bytes per transfer after brotli, as on Arbitrum", f.Workload, f.Contender, f.perTransfer(f.Brotli))
	}
	for _, f := range figures {
		if f.Incompressible == 0 {
			continue
		}
		const title = "Calldata per transfer, against the bytes that cannot be compressed"
		excess := big.NewRat(100*int64(f.Calldata-f.Incompressible), int64(f.Incompressible)).FloatString(1)
		all.set(title, f.Workload, "incompressible", f.perTransfer(f.Incompressible))
		all.set(title, f.Workload, f.Contender, fmt.Sprintf("%s (+%s%%)", f.perTransfer(f.Calldata), excess))
	}
}
