package cli

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/relay"
)

type approveFlags struct {
	payerFlags
	token  addressFlag
	amount string
}

func (a *app) approveCommand() *cobra.Command {
	var f approveFlags
	cmd := &cobra.Command{
		Use:   "approve --token ADDRESS --amount AMOUNT|max",
		Short: "Give the relay its allowance, once",
		Long:  "Sets how much of a token the relay may move for the payer. It moves tokens only as the payer signs.",
		Example: `  transferrelay approve --token $TOKEN --amount max
  transferrelay approve --token $TOKEN --amount 5000 --from $SAFE --unsigned`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.approve(cmd.Context(), f) },
	}
	cmd.Flags().Var(&f.token, "token", "the token")
	cmd.Flags().StringVar(&f.amount, "amount", "", "the allowance in token `units`, max for no limit, or 0 to revoke it")
	f.register(cmd, "the transaction to make")
	requireFlags(cmd, "token", "amount")
	return cmd
}

type approval struct {
	Owner     common.Address `json:"owner"`
	Token     common.Address `json:"token"`
	Relay     common.Address `json:"relay"`
	Allowance string         `json:"allowance"`
	TxHash    common.Hash    `json:"txHash,omitzero"`
}

func (a *app) approve(ctx context.Context, f approveFlags) error {
	token, err := a.token(ctx, f.token.Address)
	if err != nil {
		return err
	}
	amount, err := parseAllowance(f.amount, token.Decimals)
	if err != nil {
		return inFlag("amount", err)
	}
	payer, signer, err := a.payer(ctx, f.payerFlags)
	if err != nil {
		return err
	}
	domain := a.openClient.Domain()
	calls, err := a.openClient.Approve(ctx, token.Address, payer, amount)
	if err != nil {
		return err
	}
	if len(calls) == 0 {
		a.notef("The allowance is that already, so there is nothing to send.")
	}
	if signer == nil {
		return a.printCalls(domain.ChainID, payer, calls)
	}

	done := approval{Owner: payer, Token: token.Address, Relay: domain.Relay, Allowance: amount.Dec()}
	for i, call := range calls {
		receipt, err := a.transact(ctx, signer, call)
		switch {
		case err != nil && i > 0:
			return fmt.Errorf("the token needed the allowance zeroed first, and transaction %s set it to 0; "+
				"the approval of %s that was to follow did not complete: %w", done.TxHash, describeAllowance(token, amount), err)
		case err != nil:
			return fmt.Errorf("approving: %w", err)
		}
		done.TxHash = receipt.TxHash
		a.noteLink(chain(domain.ChainID).txLink(receipt.TxHash))
	}
	return a.result(done, "Relay %s may move %s for %s", domain.Relay, describeAllowance(token, amount), payer)
}

// printCalls writes transactions for another wallet to make, as eth_sendTransaction takes them.
func (a *app) printCalls(chainID uint64, from common.Address, calls []relay.Call) error {
	for _, call := range calls {
		transaction := map[string]any{"chainId": hexutil.Uint64(chainID), "from": from, "to": call.To, "value": "0x0", "data": hexutil.Bytes(call.Data)}
		if err := a.printJSON(transaction); err != nil {
			return err
		}
	}
	return nil
}
