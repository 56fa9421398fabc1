package cli

import (
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/demo"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Tell the whole story on an embedded chain",
		Long: `Starts a chain in memory, deploys every variant, signs transfers, executes them out of order in
batches, has a replay refused, and measures the gas. It needs no set-up and leaves nothing behind.`,
		Example: "  transferrelay demo",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.json {
				return usagef("the demo is a story and has no JSON form: see 'transferrelay gas --json'")
			}
			return demo.Run(cmd.Context(), a.stdout)
		},
	}
}
