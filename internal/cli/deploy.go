package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"

	"github.com/ethereum/go-ethereum/params"
)

func (a *app) deployCommand() *cobra.Command {
	var variantName string
	var verify verifyFlags
	var faucet bool
	cmd := &cobra.Command{
		Use:   "deploy",
		Short: "Deploy a relay, or a token to try it with",
		Long: `Deploys through the standard CREATE2 factory, so that a contract has the same address on every
chain, and prints that address. Running it again sends nothing. It saves a deployment record and the
compiler's input. With --verify it has Sourcify and Etherscan verify the source, and waits for the results.`,
		Example: "  transferrelay deploy --account deployer --verify\n  transferrelay deploy --variant shared --yes --json\n  transferrelay deploy --faucet-token",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if faucet {
				return a.deploy(cmd.Context(), deployment.FaucetToken(), verify)
			}
			variant, err := a.variantToDeploy(cmd, variantName)
			if err != nil {
				return err
			}
			return a.deploy(cmd.Context(), deployment.Relay(variant), verify)
		},
	}
	cmd.Flags().StringVar(&variantName, "variant", relay.Bitmap.String(), "the nonce `scheme`: naive, bitmap, sliding or shared")
	cmd.Flags().BoolVar(&faucet, "faucet-token", false, "deploy a worthless token that anyone can mint, in place of a relay")
	verify.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("variant", "faucet-token")
	completeFlag(cmd, "variant", relay.Variants()...)
	return cmd
}

// variantToDeploy reads --variant and --relay, either of which can name it. The command line displaces a setting.
func (a *app) variantToDeploy(cmd *cobra.Command, name string) (*relay.Variant, error) {
	variant, err := relay.ParseVariant(name)
	if err != nil {
		return nil, inFlag("variant", err)
	}
	typed := func(flag string) bool { return cmd.Flags().Changed(flag) && !a.wasApplied(flag) }
	if a.relay == "" || typed("variant") && !typed("relay") {
		return variant, nil
	}
	_, named, err := a.relayChoice()
	switch {
	case err != nil:
		return nil, err
	case named == nil && typed("relay"):
		return nil, usagef("--relay: a deployment cannot choose its address, so give a variant's name")
	case named == nil: // a setting, for the commands that use a relay
		return variant, nil
	case named != variant && cmd.Flags().Changed("variant") && typed("variant") == typed("relay"):
		return nil, usagef("--variant is %s and --relay is %s: give only one of them", variant, named)
	}
	return named, nil
}

func (a *app) deploy(ctx context.Context, contract deployment.Contract, verify verifyFlags) error {
	node, err := a.node(ctx)
	if err != nil {
		return err
	}
	chainID, err := node.ChainID(ctx)
	if err != nil {
		return fmt.Errorf("reading the chain id: %w", err)
	}
	where, files := show.Chain(chainID.Uint64()), deployment.FilesIn(a.records, chainID.Uint64(), contract)
	earlier, err := files.Load()
	if err != nil {
		return usage(err)
	}
	plan, err := deployment.Prepare(ctx, node, contract, earlier)
	if err != nil {
		return err
	}
	if plan.Deployed {
		a.notef("%s is already on %s, so nothing was sent.", contract, where)
	} else if err := a.confirmAndDeploy(ctx, contract, plan); err != nil {
		return err
	}

	// The address is printed even if its record cannot be saved.
	saveErr := files.Save(plan.Record)
	if saveErr == nil {
		a.notef("Record: %s\nInput for verifiers: %s", files.Record, files.StandardInput)
	}
	if !plan.Create2 && plan.Variant != "" {
		a.notef("This is not the standard address. Commands find it in the record; on another machine, give --relay %s", plan.Address)
	}
	verifiedBy, verifyErr := a.verifySource(ctx, verify, plan.Record)
	a.noteLink(where.AddressLink(plan.Address))
	if err := a.result(struct {
		deployment.Record
		deployment.Files
		Explorer   string   `json:"explorer,omitempty"`
		VerifiedBy []string `json:"verifiedBy,omitempty"`
	}{plan.Record, files, where.AddressLink(plan.Address), verifiedBy}, "%s", plan.Address); err != nil {
		return err
	}
	return errors.Join(saveErr, verifyErr)
}

func (a *app) confirmAndDeploy(ctx context.Context, contract deployment.Contract, plan *deployment.Plan) error {
	signer, err := a.signer(ctx)
	if err != nil {
		return err
	}
	a.chain = show.Chain(plan.ChainID)
	config := a.senderConfig(ctx)
	quote, err := txmgr.Estimate(ctx, a.openNode, signer, plan.Call, config)
	if err != nil {
		return err
	}
	question, where := "Deploy?", a.chain
	a.notef("Contract  %s\nChain     %s", contract, where)
	if plan.Create2 {
		a.notef("Address   %s", plan.Address)
	} else {
		a.notef("Address   not the standard one: this chain has no CREATE2 factory at %s", params.DeterministicFactoryAddress)
		question = "Make a plain deployment instead?"
	}
	a.notef("Cost      about %s at today's price (%d gas)\nBalance   %s, of %s", where.RoughCoins(quote.Likely), quote.Gas, where.Coins(quote.Balance), signer.Address())
	if err := a.confirm(ctx, question); err != nil {
		return err
	}
	a.confirmedGas = quote.Gas
	if err := plan.Execute(ctx, signer, config); err != nil {
		return err
	}
	a.notef("Deployed, and the code checked.")
	return nil
}
