package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/doctor"
	"github.com/transferrelay/transferrelay/internal/redact"
	"github.com/transferrelay/transferrelay/relay"
)

func (a *app) doctorCommand() *cobra.Command {
	var tokens []string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check a node, a relay, a key and a token",
		Long: `Tries each --rpc-url, the relay, each key and each --token, and says what works, what is limited and what
to do about it. It sends nothing, and does not open the journal. It exits with 1 if any check fails.`,
		Example: "  transferrelay doctor\n  transferrelay doctor --token $TOKEN --account payroll",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.doctor(cmd.Context(), tokens) },
	}
	cmd.Flags().StringSliceVar(&tokens, "token", nil, "a `token` to check, by address or by its name in the config file; repeat it for more")
	return cmd
}

// checkup prints findings as they come.
type checkup struct {
	*app
	failed   bool
	writeErr error
}

func (a *app) doctor(ctx context.Context, names []string) error {
	if len(a.rpcURLs) == 0 {
		return usage(errNoNode)
	}
	var tokens []common.Address
	for _, name := range names {
		address, err := a.tokenAddress(name)
		if err != nil {
			return err
		}
		tokens = append(tokens, address)
	}
	c := &checkup{app: a}
	if c.checkNodes(ctx) {
		client, payers := c.checkRelay(ctx), c.checkKeys(ctx)
		for _, token := range tokens {
			if subject := "Token " + token.Hex(); client != nil {
				c.report(ctx, subject, doctor.Token(ctx, client, token, payers)...)
			} else {
				c.report(ctx, subject, doctor.Found("ERC-20", doctor.Skipped, "there is no relay to check it with"))
			}
		}
	}
	if err := errors.Join(ctx.Err(), c.writeErr); err != nil || !c.failed {
		return err
	}
	return errIncomplete
}

// checkNodes reports whether there is a node for the other checks.
func (c *checkup) checkNodes(ctx context.Context) (usable bool) {
	for _, url := range c.rpcURLs {
		findings, answers := doctor.Node(ctx, url, c.senderConfig(ctx))
		c.report(ctx, "Node "+redact.URL(url), findings...)
		usable = usable || answers
	}
	if !usable {
		return false
	}
	_, err := c.node(ctx)
	if err != nil {
		c.report(ctx, "Nodes", doctor.Failure("failover", err))
	}
	return err == nil
}

func (c *checkup) checkRelay(ctx context.Context) *relay.Client {
	client, err := c.client(ctx)
	if err != nil {
		c.report(ctx, "Relay", doctor.Failure("code", err))
		return nil
	}
	c.report(ctx, "Relay", doctor.Relay(client))
	return client
}

func (c *checkup) checkKeys(ctx context.Context) (accounts []common.Address) {
	switch signers, err := c.signers(ctx); {
	case errors.Is(err, errNoKey):
		c.report(ctx, "Key", doctor.Found("signing", doctor.Skipped, "%v", err))
	case err != nil:
		c.report(ctx, "Key", doctor.Failure("signing", err))
	default:
		for _, signer := range signers {
			c.report(ctx, "Key "+signer.Address().Hex(), doctor.Key(ctx, c.openNode, signer)...)
			accounts = append(accounts, signer.Address())
		}
	}
	return accounts
}

func (c *checkup) report(ctx context.Context, subject string, findings ...doctor.Finding) {
	if ctx.Err() != nil {
		return // an interrupted check has found nothing
	}
	heading := subject + "\n"
	for _, f := range findings {
		c.failed = c.failed || f.Verdict == doctor.Failed
		f.Text = safeText(strings.ReplaceAll(f.Text, "\n", "; "), c.userInput)
		text := fmt.Sprintf("%s  %-8s %-11s %s", heading, f.Verdict, f.Check, f.Text)
		if heading = ""; f.Advice != "" {
			text += fmt.Sprintf("\n%23s%s", "", f.Advice)
		}
		c.writeErr = errors.Join(c.writeErr, c.result(struct {
			Subject string `json:"subject"`
			doctor.Finding
		}{subject, f}, "%s", text))
	}
}
