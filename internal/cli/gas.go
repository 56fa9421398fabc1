package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

type gasFlags struct {
	sections, forks, variants, artifacts []string
	size                                 int
	token, nodeModules                   string
	gasPricingFlags
	chart, seriesChart string
	namesNode          bool // --rpc-url is on the command line
	markdown           bool
}

func (a *app) gasCommand() *cobra.Command {
	var f gasFlags
	cmd := &cobra.Command{
		Use:   "gas",
		Short: "Measure what transfers cost, in gas and in money",
		Long: `Runs real transactions on an embedded chain, under an opcode tracer, and prints these sections:

  nonces     the nonce's storage gas, case by case, and how much a bitmap saves in a whole transfer
  slots      storage slots created over 1,000 messages
  workloads  gas per transfer: single, first, crowd, fanout, stream and payout
  shapes     the same for other batch sizes, tokens, expiry times and payers
  race       the workloads against tabs, Permit2, EIP-3009 and plain transfers
  data       bytes per transfer, raw and compressed, for the race or else the workloads

The last three run only if --show names them. The race needs Node.js, and 'npm ci' in a clone.

A node is needed only for --token and for costs, and no transaction is sent to it. The fork, the gas
price and a rollup's data fee come from the node, unless flags give them.`,
		Example: `  transferrelay gas
  transferrelay gas --token $TOKEN --rpc-url $URL --coin-price 3000
  transferrelay gas --fork osaka --gas-price 0.01 --rollup arbitrum --l1-base-fee 0.05 --show data
  transferrelay gas --artifact out/MineTransferRelay.sol/MineTransferRelay.json
  transferrelay gas --show race --markdown --svg race.svg`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.namesNode = cmd.Flags().Changed("rpc-url") && !a.wasApplied("rpc-url")
			return a.gas(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.sections, "show", nil, "the `sections` to measure (default: nonces,slots,workloads; with a token or a price, workloads)")
	flags.StringSliceVar(&f.forks, "fork", nil, "the chain's `rules`: osaka or amsterdam (default: both, or the node's)")
	flags.StringSliceVar(&f.variants, "variant", nil, "the `variants` to measure (default: all)")
	flags.StringArrayVar(&f.artifacts, "artifact", nil, "also measure your own variant, from the JSON `file` that forge built; can be repeated")
	flags.StringVar(&f.token, "token", "", "measure a copy of this `token` from the node: its address, or its name in the config file")
	f.registerPricing(cmd)
	flags.IntVar(&f.size, "batch-size", gasbench.DefaultSize, "the transfers in a workload")
	flags.BoolVar(&f.markdown, "markdown", false, "print the tables as Markdown")
	flags.StringVar(&f.chart, "svg", "", "write a chart of the race, or else of the workloads, to this `file`")
	flags.StringVar(&f.seriesChart, "payments-svg", "", "write the race's chart of gas against the number of payments to this `file`")
	flags.StringVar(&f.nodeModules, "node-modules", "node_modules", "the `folder` in which the race finds the peers")
	completeFlag(cmd, "show", gasbench.Sections()...)
	completeFlag(cmd, "fork", devnet.Forks()...)
	completeFlag(cmd, "variant", relay.Variants()...)
	return cmd
}

// shows reports whether any of the sections will run, given that the workloads do by default.
func (f gasFlags) shows(sections ...gasbench.Section) bool {
	if len(f.sections) == 0 {
		return slices.Contains(sections, gasbench.Workloads)
	}
	return slices.ContainsFunc(sections, func(section gasbench.Section) bool { return slices.Contains(f.sections, string(section)) })
}

// usesNode reports whether the measurement needs a node: for a token, for the gas price, or for a rollup's data fee.
// The data fee alone is a reason only if the node was named on the command line, not by a setting.
func (f gasFlags) usesNode() bool {
	return f.token != "" || f.asksForCosts() && (f.gasPrice == "" || f.namesNode && f.rollup == "")
}

func (f gasFlags) options() (options gasbench.Options, err error) {
	options = gasbench.Options{Size: f.size, Artifacts: f.artifacts, NodeModules: f.nodeModules}
	for _, section := range f.sections {
		options.Sections = append(options.Sections, gasbench.Section(section))
	}
	for _, fork := range f.forks {
		options.Forks = append(options.Forks, devnet.Fork(fork))
	}
	for _, name := range f.variants {
		variant, err := relay.ParseVariant(name)
		if err != nil {
			return options, err
		}
		options.Variants = append(options.Variants, variant)
	}
	canPrice := f.shows(gasbench.Workloads, gasbench.Shapes, gasbench.Race, gasbench.Data)
	switch {
	case f.size < 1:
		return options, fmt.Errorf("--batch-size is from 1 to %d, not %d", gasbench.MaxSize, f.size)
	case f.namesNode && !f.usesNode():
		return options, errors.New("--rpc-url would not be used: add --token to measure that chain's token, or ask for a cost " +
			"that needs its prices, as with --coin-price alone")
	case f.chart != "" && !f.shows(gasbench.Workloads, gasbench.Race, gasbench.Data):
		return options, fmt.Errorf("--svg needs --show to name %s or %s", gasbench.Workloads, gasbench.Race)
	case f.seriesChart != "" && !f.shows(gasbench.Race):
		return options, fmt.Errorf("--payments-svg needs --show to name %s", gasbench.Race)
	case f.token != "" && !canPrice && !f.shows(gasbench.Nonces):
		return options, fmt.Errorf("--token would not be used: %s are the same for every token", gasbench.Slots)
	case f.asksForCosts() && !canPrice:
		return options, fmt.Errorf("costs need --show to name %s, %s or %s", gasbench.Workloads, gasbench.Shapes, gasbench.Race)
	case f.asksForCosts() || f.token != "" && canPrice:
		options.Pricing, err = f.pricing()
	}
	return options, err
}

// gasOptions reads the flags, and connects to the node if they need it.
func (a *app) gasOptions(ctx context.Context, f gasFlags) (gasbench.Options, error) {
	options, err := f.options()
	if err != nil {
		return options, usage(err)
	}
	if f.token != "" {
		address, err := a.tokenAddress(f.token)
		if err != nil {
			return options, err
		}
		options.Token = &address
	}
	if f.usesNode() {
		if f.token == "" && len(a.rpcURLs) == 0 {
			return options, usagef("costs need --gas-price, or --rpc-url for a node's")
		}
		if options.Node, err = a.node(ctx); err != nil {
			return options, err
		}
	}
	return options, usage(options.Validate())
}

func (a *app) gas(ctx context.Context, f gasFlags) error {
	if a.json && f.markdown {
		return usagef("choose --json or --markdown, not both")
	}
	options, err := a.gasOptions(ctx, f)
	if err != nil {
		return err
	}
	report, err := gasbench.Measure(ctx, options)
	if errors.Is(err, gasbench.ErrUnusableToken) || errors.Is(err, gasbench.ErrReplays) {
		return inFlag("token", err)
	}
	if err != nil {
		return err
	}
	tables := report.Text
	if f.markdown {
		tables = report.Markdown
	}
	if err := a.result(report, "%s", tables()); err != nil {
		return err
	}
	return errors.Join(writeChart(f.chart, report.Chart), writeChart(f.seriesChart, report.SeriesChart))
}

// writeChart draws a chart into a file. It does nothing if path is empty.
func writeChart(path string, draw func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	chart, err := draw()
	if err != nil {
		return err
	}
	return os.WriteFile(path, chart, 0o644)
}
