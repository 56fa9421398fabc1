package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

type gasFlags struct {
	sections, forks, variants []string
	size                      int
	nodeModules, chart        string
	markdown                  bool
}

func (a *app) gasCommand() *cobra.Command {
	var f gasFlags
	cmd := &cobra.Command{
		Use:   "gas",
		Short: "Measure what the variants cost",
		Long: `Runs real transactions on an embedded chain, under an opcode tracer, and prints these sections:

  nonces     the nonce's storage gas, case by case, and what is left of the textbook's 85% saving
  slots      storage slots created over 1,000 messages
  workloads  gas per transfer: single, first, crowd, fanout, stream and payout
  shapes     the same for other batch sizes, tokens, expiry times and payers
  race       the workloads against Permit2, EIP-3009 and plain transfers

The last two run only if --show names them. The race needs Node.js, and 'npm ci' in a clone.`,
		Example: `  transferrelay gas
  transferrelay gas --fork amsterdam --show workloads --variant bitmap,shared --batch-size 20
  transferrelay gas --show race --markdown --svg race.svg`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.gas(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.sections, "show", nil, "the `sections` to measure (default: nonces,slots,workloads)")
	flags.StringSliceVar(&f.forks, "fork", nil, "the chain's `rules`: osaka or amsterdam (default: both)")
	flags.StringSliceVar(&f.variants, "variant", nil, "the `variants` to measure (default: all)")
	flags.IntVar(&f.size, "batch-size", gasbench.DefaultSize, "the transfers in a workload")
	flags.BoolVar(&f.markdown, "markdown", false, "print the tables as Markdown")
	flags.StringVar(&f.chart, "svg", "", "write a chart of the race, or else of the workloads, to this `file`")
	flags.StringVar(&f.nodeModules, "node-modules", "node_modules", "the `folder` in which the race finds the peers")
	offer(cmd, "show", gasbench.Sections()...)
	offer(cmd, "fork", devnet.Forks()...)
	offer(cmd, "variant", relay.Variants()...)
	return cmd
}

func (f gasFlags) options() (gasbench.Options, error) {
	options := gasbench.Options{Size: f.size, NodeModules: f.nodeModules}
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
	if f.size < 1 {
		return options, fmt.Errorf("--batch-size is from 1 to %d, not %d", gasbench.MaxSize, f.size)
	}
	charted := func(section gasbench.Section) bool { return section == gasbench.Workloads || section == gasbench.Race }
	if f.chart != "" && len(f.sections) > 0 && !slices.ContainsFunc(options.Sections, charted) {
		return options, fmt.Errorf("--svg needs --show to name %s or %s", gasbench.Workloads, gasbench.Race)
	}
	return options, options.Validate()
}

func (a *app) gas(ctx context.Context, f gasFlags) error {
	options, err := f.options()
	if err != nil {
		return usage(err)
	}
	if a.json && f.markdown {
		return usagef("choose --json or --markdown, not both")
	}
	report, err := gasbench.Measure(ctx, options)
	if err != nil {
		return err
	}
	tables := report.Text
	if f.markdown {
		tables = report.Markdown
	}
	if err := a.result(report, "%s", tables()); err != nil || f.chart == "" {
		return err
	}
	chart, err := report.Chart()
	if err != nil {
		return err
	}
	return os.WriteFile(f.chart, chart, 0o644)
}
