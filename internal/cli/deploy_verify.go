package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/verifier"
)

const etherscanKeyVariable = "ETHERSCAN_API_KEY"

type verifyFlags struct {
	verify                    bool
	sourcifyURL, etherscanURL string
}

func (f *verifyFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.verify, "verify", false, "have Sourcify verify the source, and Etherscan too if env "+etherscanKeyVariable+" is set")
	flags.StringVar(&f.sourcifyURL, "sourcify-url", verifier.SourcifyURL, "the `URL` of the Sourcify server")
	flags.StringVar(&f.etherscanURL, "etherscan-url", verifier.EtherscanURL, "the `URL` of Etherscan's API, or of one like it")
}

// verifySource returns the services that have verified the contract. If one service fails, the other is still tried.
func (a *app) verifySource(ctx context.Context, f verifyFlags, contract deployment.Record) (verifiedBy []string, failures error) {
	if !f.verify {
		return nil, nil
	}
	services := []verifier.Service{verifier.Sourcify{URL: f.sourcifyURL}}
	if key := os.Getenv(etherscanKeyVariable); key != "" {
		services = append(services, verifier.Etherscan{URL: f.etherscanURL, Key: key})
	} else {
		a.notef("Etherscan is left out, since %s is not set.", etherscanKeyVariable)
	}
	for _, service := range services {
		alreadyVerified, err := verifier.Verify(ctx, service, contract)
		switch {
		case err != nil:
			failures = errors.Join(failures, err)
			continue
		case alreadyVerified:
			a.notef("%s had already verified the source.", service)
		default:
			a.notef("%s has verified the source.", service)
		}
		verifiedBy = append(verifiedBy, service.String())
	}
	if failures != nil {
		failures = fmt.Errorf("the contract is deployed, but not verified everywhere. To try again, repeat the command:\n%w", failures)
	}
	return verifiedBy, failures
}
