package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const (
	apiKeyVariable = "TRANSFERRELAY_API_KEY"
	noMergeUsage   = "make a token transfer for each payment, even where several could share one"
)

// deliveryFlags say how signed messages reach the chain.
type deliveryFlags struct {
	service       string
	wait, noMerge bool
}

func (f *deliveryFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.service, "relayer", "", "have the service at this `URL` send, and pay the gas (its key: env "+apiKeyVariable+")")
	flags.BoolVar(&f.wait, "wait", false, "wait until every message has an outcome, even through a start time, low funds, high fees or an outage")
	flags.BoolVar(&f.noMerge, "no-merge", false, noMergeUsage)
	cmd.MarkFlagsMutuallyExclusive("relayer", "no-merge")
}

// delivery takes messages and cancellations to the chain, with our own key or through a service.
type delivery struct {
	relay.Submitter
	// cancel reports a refused cancellation as rejected. It returns an error for other failures, such as an outage.
	cancel func(context.Context, *relay.SignedCancellation) (relay.Report, error)
}

// delivery returns the route that the flags choose. It opens a key if the route needs one and none is passed.
func (a *app) delivery(ctx context.Context, f deliveryFlags, signer relay.Signer) (d delivery, err error) {
	if f.service != "" {
		return serviceDelivery(f.service, f.wait)
	}
	if signer == nil {
		if signer, err = a.signer(ctx); err != nil {
			return d, err
		}
	}
	return a.keyDelivery(ctx, signer, f.noMerge)
}

// serviceDelivery posts to the service at a URL, which pays the gas.
func serviceDelivery(url string, wait bool) (delivery, error) {
	service, err := client.New(url, os.Getenv(apiKeyVariable))
	if err != nil {
		return delivery{}, inFlag("relayer", err)
	}
	cancel := func(ctx context.Context, cancellation *relay.SignedCancellation) (relay.Report, error) {
		report, err := service.SubmitCancellation(ctx, cancellation, relay.SubmitOptions{Wait: wait})
		if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Code != "" {
			err = reasoncode.New(refusal.Code, refusal.Detail)
		}
		return cancellationReport(report, err)
	}
	return delivery{service, cancel}, nil
}

// keyDelivery sends transactions from the signer's own account.
func (a *app) keyDelivery(ctx context.Context, signer relay.Signer, noMerge bool) (delivery, error) {
	engine, err := a.relayer(ctx, relayer.Config{NoMerge: noMerge, Sender: a.senderConfig(ctx)}, signer)
	if err != nil {
		return delivery{}, err
	}
	cancel := func(ctx context.Context, cancellation *relay.SignedCancellation) (relay.Report, error) {
		report := relay.Report{ID: cancellation.ID(), Status: relay.Executed}
		if err := a.openClient.VerifyCancellation(ctx, cancellation); err != nil {
			return cancellationReport(report, err)
		}
		receipt, err := a.transactCancellation(ctx, signer, a.openClient.ExecuteCancellation(cancellation))
		if err == nil {
			report.TxHash = receipt.TxHash
			report.BlockNumber = receipt.BlockNumber.Uint64()
		}
		return cancellationReport(report, err)
	}
	return delivery{engine, cancel}, nil
}

// cancellationReport turns an error that has a reason code into a rejection. Otherwise it returns its arguments.
func cancellationReport(success relay.Report, err error) (relay.Report, error) {
	if relay.ReasonCode(err) != "" {
		return relay.Rejection(success.ID, err), nil
	}
	return success, err
}
