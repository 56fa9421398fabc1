package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

const nothingToApprove = "As of block %d the allowance is that already, so there is nothing to send."

type approveFlags struct {
	payerFlags
	token, amount string

	permit    bool
	signature string
}

func (a *app) approveCommand() *cobra.Command {
	var f approveFlags
	cmd := &cobra.Command{
		Use:   "approve --token TOKEN --amount AMOUNT|max",
		Short: "Set or revoke the relay's allowance",
		Long: `Sets how much of a token the relay may move for the payer. The relay moves only what the payer signs for.

On a token with EIP-2612, a limited amount is set through a permit. That voids every unused permit
that the payer has signed in this token, so that none can raise the allowance again.`,
		Example: `  transferrelay approve --token $TOKEN --amount max
  transferrelay approve --token $TOKEN --amount 5000 --from $SAFE --unsigned`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.approve(cmd.Context(), f) },
	}
	cmd.Flags().StringVar(&f.token, "token", "", tokenUsage)
	cmd.Flags().StringVar(&f.amount, "amount", "", "the allowance in token `units`, max for no limit, or 0 to revoke it")
	f.register(cmd, "the transaction to make")
	cmd.Flags().BoolVar(&f.permit, "permit", false, "with --unsigned, write the permit for the payer's wallet to sign")
	cmd.Flags().StringVar(&f.signature, "signature", "", "with --unsigned, write the transaction that presents that permit, given its signature in `hex`")
	requireFlags(cmd, "token", "amount")
	cmd.MarkFlagsMutuallyExclusive("permit", "signature")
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
	block, err := a.seekNewest(ctx, 2)
	if err != nil {
		return err
	}
	token, err := a.namedToken(ctx, f.token)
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
	allowance := permit.Allowance{Client: a.openClient, Token: token.Address, Owner: payer, Amount: amount}
	if signer == nil {
		return a.approveUnsigned(ctx, allowance, f, block)
	}
	if f.permit || f.signature != "" {
		return usagef("--permit and --signature go with --unsigned. With a key, approve signs the permit itself")
	}

	domain := a.openClient.Domain()
	done := approval{Owner: payer, Token: token.Address, Relay: domain.Relay, Allowance: amount.Dec()}
	err = allowance.Set(ctx, signer, func(call relay.Call) error {
		receipt, err := a.transact(ctx, signer, call)
		if err == nil {
			done.TxHash = receipt.TxHash
			a.noteLink(show.Chain(domain.ChainID).TxLink(receipt.TxHash))
		}
		return err
	})
	if errors.As(err, new(permit.ZeroedError)) {
		return fmt.Errorf("the token needed the allowance zeroed first, and transaction %s set it to 0; "+
			"the approval of %s that was to follow did not complete: %w", done.TxHash, describeAllowance(token, amount), err)
	}
	if err != nil {
		return err
	}
	if done.TxHash == (common.Hash{}) {
		a.notef(nothingToApprove, block)
	}
	return a.result(done, "Relay %s may move %s for %s", domain.Relay, describeAllowance(token, amount), payer)
}

// approveUnsigned writes what another wallet must sign or send.
func (a *app) approveUnsigned(ctx context.Context, allowance permit.Allowance, f approveFlags, block uint64) error {
	request, err := allowance.Permit(ctx)
	switch {
	case err != nil:
		return err
	case request == nil && (f.permit || f.signature != ""):
		return usagef("an approval is enough, since the amount is unlimited or the token has no permits: leave out --permit and --signature")
	case f.permit:
		return a.printJSON(request.TypedData())
	case f.signature != "":
		signature, err := parse.Signature(f.signature)
		if err != nil {
			return inFlag("signature", err)
		}
		call, err := permit.Call(request, signature)
		if err != nil {
			return inFlag("signature", err)
		}
		return a.printCalls(allowance.Owner, call)
	}

	calls, err := a.openClient.Approve(ctx, allowance.Token, allowance.Owner, allowance.Amount)
	if err != nil {
		return err
	}
	if len(calls) == 0 {
		a.notef(nothingToApprove, block)
	}
	if request != nil {
		a.notef("If the payer has signed a permit that is still unused, that can raise the allowance again. To void it, " +
			"run this with --permit, have the wallet sign what it writes, and run it with --signature.")
	}
	return a.printCalls(allowance.Owner, calls...)
}

// printCalls writes transactions for another wallet to make, as eth_sendTransaction takes them.
func (a *app) printCalls(from common.Address, calls ...relay.Call) error {
	chainID := a.openClient.Domain().ChainID
	for _, call := range calls {
		transaction := map[string]any{"chainId": hexutil.Uint64(chainID), "from": from, "to": call.To, "value": "0x0", "data": hexutil.Bytes(call.Data)}
		if err := a.printJSON(transaction); err != nil {
			return err
		}
	}
	return nil
}
