package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/transferrelay/transferrelay/internal/quote"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
)

// signingService returns the client of --relayer, or nil.
func (f signFlags) signingService() (*client.Client, error) {
	if f.service == "" {
		return nil, nil
	}
	return interactiveClient(f.service)
}

// addFee adds the relayer's fee line to a message, if the payer agrees to it. A caller with an API key pays none.
func (a *app) addFee(ctx context.Context, f signFlags, service *client.Client, token relay.Token, m *relay.Message, withPermit bool) error {
	if service == nil {
		return nil
	}
	if os.Getenv(apiKeyVariable) != "" {
		return quote.CheckSponsored(ctx, service, m)
	}
	fee, until, err := quote.AddFee(ctx, service, a.openClient, m, withPermit)
	if err != nil {
		return err
	}
	a.notef("The relayer's fee is %s, to %s.", token.Format(fee.Amount), fee.To)
	if !until.IsZero() {
		a.notef("Submit the message within %s, or the fee may be too low.", max(time.Until(until), 0).Truncate(time.Second))
	}
	if f.feeLimit == "" {
		return a.confirm(ctx, "Pay this fee? (--fee-limit answers for you.)")
	}
	limit, err := relay.ParseAmount(f.feeLimit, token.Decimals)
	if err == nil && fee.Amount.Gt(&limit) {
		return fmt.Errorf("the fee is above the --fee-limit of %s, so nothing was signed", token.Format(limit))
	}
	return inFlag("fee-limit", err)
}
