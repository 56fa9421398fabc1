package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
)

func (a *app) mintCommand() *cobra.Command {
	var to addressFlag
	var token, amount string
	cmd := &cobra.Command{
		Use:     "mint --token TOKEN",
		Short:   "Mint the faucet token, a worthless token for tests",
		Example: "  transferrelay mint --token $(transferrelay deploy --faucet-token) --amount 500",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.mint(cmd.Context(), token, to, amount) },
	}
	cmd.Flags().StringVar(&token, "token", "", tokenUsage)
	cmd.Flags().Var(&to, "to", "who gets the tokens (default: the key's account)")
	cmd.Flags().StringVar(&amount, "amount", "1000000", "how many, in token `units`")
	requireFlags(cmd, "token")
	return cmd
}

func (a *app) mint(ctx context.Context, tokenText string, to addressFlag, amountText string) error {
	token, err := a.namedToken(ctx, tokenText)
	if err != nil {
		return err
	}
	amount, err := relay.ParseAmount(amountText, token.Decimals)
	if err != nil {
		return inFlag("amount", err)
	}
	signer, err := a.signer(ctx)
	if err != nil {
		return err
	}
	if !to.given {
		to.Address = signer.Address()
	}
	data := bindings.NewFaucetToken().PackMint(to.Address, amount.ToBig())
	receipt, err := a.transact(ctx, signer, relay.Call{To: &token.Address, Data: data})
	if err != nil {
		return err
	}
	return a.result(map[string]any{"to": to.Address, "amount": amount.Dec(), "txHash": receipt.TxHash},
		"Minted %s for %s in transaction %s", token.Format(amount), to.Address, receipt.TxHash)
}
