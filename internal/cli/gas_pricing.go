package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/params"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/rollup"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// The values of --rollup.
const opStack, arbitrum = "op-stack", "arbitrum"

// gasPricingFlags are the prices at which the gas command shows costs.
type gasPricingFlags struct {
	gasPrice, coinPrice          string
	rollup, l1BaseFee, l1BlobFee string
}

func (f *gasPricingFlags) registerPricing(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.gasPrice, "gas-price", "", "show costs at this price of gas, in `gwei` (default: the node's)")
	flags.StringVar(&f.coinPrice, "coin-price", "", "show costs in money: the `price` of the chain's coin in your currency, such as 3000")
	flags.StringVar(&f.rollup, "rollup", "", "add the data fee by this `formula`, op-stack or arbitrum, at the L1 prices below (default: the node's own)")
	flags.StringVar(&f.l1BaseFee, "l1-base-fee", "", "L1's base fee for --rollup, in `gwei`; for arbitrum, the chain's estimate of it")
	flags.StringVar(&f.l1BlobFee, "l1-blob-fee", "", "L1's blob base fee for --rollup op-stack, in `gwei` (default 0)")
	completeFlag(cmd, "rollup", opStack, arbitrum)
}

func (f *gasPricingFlags) asksForCosts() bool { return *f != gasPricingFlags{} }

func (f *gasPricingFlags) pricing() (*gasbench.Pricing, error) {
	var errs []error
	read := func(flag, text string, decimals uint8) *big.Int {
		if text == "" {
			return nil
		}
		amount, err := relay.ParseAmount(text, decimals)
		if err != nil {
			errs = append(errs, fmt.Errorf("--%s: %.40q is not a plain number, such as 1.5, of at most %d decimals", flag, text, decimals))
		}
		return amount.ToBig()
	}
	p := &gasbench.Pricing{GasPrice: read("gas-price", f.gasPrice, show.GweiDecimals)}
	if price := read("coin-price", f.coinPrice, show.EtherDecimals); price != nil {
		p.CoinPrice = new(big.Rat).SetFrac(price, big.NewInt(params.Ether))
	}
	baseFee := read("l1-base-fee", f.l1BaseFee, show.GweiDecimals)
	blobFee := read("l1-blob-fee", f.l1BlobFee, show.GweiDecimals)
	switch {
	case f.rollup != "" && f.rollup != opStack && f.rollup != arbitrum:
		return nil, fmt.Errorf("--rollup is %s or %s, not %.40q", opStack, arbitrum, f.rollup)
	case (f.rollup == "") != (baseFee == nil):
		return nil, errors.New("--rollup and --l1-base-fee go together. For a chain's own data fee, give neither, and name its node")
	case blobFee != nil && f.rollup != opStack:
		return nil, fmt.Errorf("--l1-blob-fee needs --rollup %s", opStack)
	case f.rollup == arbitrum && p.GasPrice != nil && p.GasPrice.Sign() == 0:
		return nil, errors.New("--rollup arbitrum charges for data in gas, so --gas-price cannot be 0")
	case f.rollup == opStack:
		p.Rollup = rollup.NewOPStack(baseFee, cmp.Or(blobFee, new(big.Int)))
	case f.rollup == arbitrum:
		p.Rollup = rollup.Arbitrum{PricePerUnit: baseFee, BrotliLevel: rollup.BrotliLevel}
	}
	return p, errors.Join(errs...)
}
