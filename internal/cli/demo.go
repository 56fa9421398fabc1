package cli

import (
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/demo"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Sign, relay and measure payments on an embedded chain",
		Long: `Starts a chain in memory, deploys every variant, signs transfers, executes them out of order in
batches, shows a replay failing, and measures the gas. It needs no set-up and leaves nothing behind.`,
		Example: "  transferrelay demo",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.json {
				return usagef("the demo has no JSON form: see 'transferrelay gas --json'")
			}
			return demo.Run(cmd.Context(), a.stdout)
		},
	}
}
