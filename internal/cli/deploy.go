package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"

	"github.com/ethereum/go-ethereum/params"
)

func (a *app) deployCommand() *cobra.Command {
	var variantName, folder string
	var faucet bool
	cmd := &cobra.Command{
		Use:   "deploy",
		Short: "Deploy a relay, or a token to try it with",
		Long: `Deploys through the standard CREATE2 factory, so that a contract has the same address on every
chain, and prints that address. Running it again sends nothing. It writes a record, and the
standard-JSON input that Etherscan and Sourcify verify from.`,
		Example: "  transferrelay deploy --account deployer\n  transferrelay deploy --variant shared --yes --json\n  transferrelay deploy --faucet-token",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if faucet {
				return a.deploy(cmd.Context(), deployment.FaucetToken(), folder)
			}
			variant, err := relay.ParseVariant(variantName)
			if err != nil {
				return inFlag("variant", err)
			}
			return a.deploy(cmd.Context(), deployment.Relay(variant), folder)
		},
	}
	cmd.Flags().StringVar(&variantName, "variant", relay.Bitmap.String(), "the nonce `scheme`: naive, bitmap, sliding or shared")
	cmd.Flags().BoolVar(&faucet, "faucet-token", false, "deploy a worthless token that anyone can mint, in place of a relay")
	cmd.Flags().StringVar(&folder, "records", filepath.Join(filepath.Dir(store.DefaultPath()), "deployments"), "the `folder` for deployment records")
	cmd.MarkFlagsMutuallyExclusive("variant", "faucet-token")
	offer(cmd, "variant", relay.Variants()...)
	return cmd
}

func (a *app) deploy(ctx context.Context, contract deployment.Contract, folder string) error {
	node, err := a.node(ctx)
	if err != nil {
		return err
	}
	chainID, err := node.ChainID(ctx)
	if err != nil {
		return fmt.Errorf("reading the chain id: %w", err)
	}
	where, files := chain(chainID.Uint64()), deployment.FilesIn(folder, chainID.Uint64(), contract)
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
	a.noteLink(where.addressLink(plan.Address))
	if err := a.result(struct {
		deployment.Record
		deployment.Files
		Explorer string `json:"explorer,omitempty"`
	}{plan.Record, files, where.addressLink(plan.Address)}, "%s", plan.Address); err != nil {
		return err
	}
	return saveErr
}

func (a *app) confirmAndDeploy(ctx context.Context, contract deployment.Contract, plan *deployment.Plan) error {
	signer, err := a.signer(ctx)
	if err != nil {
		return err
	}
	quote, err := txmgr.Estimate(ctx, a.openNode, signer, plan.Call)
	if err != nil {
		return err
	}
	question := "Deploy?"
	a.notef("Contract  %s\nChain     %s", contract, chain(plan.ChainID))
	if plan.Create2 {
		a.notef("Address   %s", plan.Address)
	} else {
		a.notef("Address   not the standard one: this chain has no CREATE2 factory at %s", params.DeterministicFactoryAddress)
		question = "Make a plain deployment instead?"
	}
	a.notef("Cost      up to %s at today's price (%d gas)\nBalance   %s, of %s", show.Ether(quote.Likely), quote.Gas, show.Ether(quote.Balance), signer.Address())
	if err := a.confirm(ctx, question); err != nil {
		return err
	}
	if err := plan.Execute(ctx, signer, a.senderConfig()); err != nil {
		return err
	}
	a.notef("Deployed, and the code checked.")
	return nil
}
