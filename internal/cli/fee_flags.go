package cli

import (
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// feeFlags say what a transaction may bid.
type feeFlags struct {
	maxFee, tip, nodeFeeCap          string
	maxFeeWei, tipWei, nodeFeeCapWei *big.Int
}

func (f *feeFlags) registerFees(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&f.maxFee, "max-fee", show.Gwei(big.NewInt(txmgr.DefaultMaxFeePerGas)), "the most to pay for a unit of gas, in `gwei`")
	flags.StringVar(&f.tip, "tip", "", "the priority fee to offer for a unit of gas, in `gwei` (default the node's suggestion)")
	flags.StringVar(&f.nodeFeeCap, "node-fee-cap", "1", "the node's cap on one transaction's fee, in `coins` such as ETH, or 0 if it has none")
}

func (f *feeFlags) parseFees() error {
	maxFee, err := relay.ParseAmount(f.maxFee, show.GweiDecimals)
	if err != nil || maxFee.IsZero() {
		return fmt.Errorf("--max-fee: %q is not a positive number of gwei", f.maxFee)
	}
	nodeFeeCap, err := relay.ParseAmount(f.nodeFeeCap, show.EtherDecimals)
	if err != nil {
		return fmt.Errorf("--node-fee-cap: %q is not a number of coins", f.nodeFeeCap)
	}
	f.maxFeeWei = maxFee.ToBig()
	f.nodeFeeCapWei = nodeFeeCap.ToBig()
	if f.tip == "" {
		return nil
	}
	tip, err := relay.ParseAmount(f.tip, show.GweiDecimals)
	if err != nil {
		return fmt.Errorf("--tip: %q is not a number of gwei", f.tip)
	}
	if tip.Gt(&maxFee) {
		return fmt.Errorf("--tip: %s gwei is more than --max-fee, which is %s", f.tip, f.maxFee)
	}
	f.tipWei = tip.ToBig()
	return nil
}

// withFees returns config with its fee limits and tip set from the flags.
func (f *feeFlags) withFees(config sender.Config) sender.Config {
	config.MaxFeePerGas = f.maxFeeWei
	config.Tip = f.tipWei
	config.NodeFeeCap = f.nodeFeeCapWei
	return config
}
