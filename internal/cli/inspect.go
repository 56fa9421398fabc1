package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func (a *app) inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect FILE|-",
		Short: "Explain messages in words",
		Long: `Says what each message or cancellation in a file would do, and whether its signature is valid. With a
node it also gives amounts in token units, checks smart accounts' signatures, and shows the status.`,
		Example: "  transferrelay inspect messages.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.inspect(cmd.Context(), args[0]) },
	}
}

// inspection is the readable description of a message or a cancellation.
type inspection struct {
	ID        common.Hash   `json:"id"`
	Type      string        `json:"type"`
	Summary   string        `json:"summary"`
	Payments  []string      `json:"payments,omitempty"`
	Relay     string        `json:"relay"`
	Valid     string        `json:"valid"`
	Nonce     string        `json:"nonce,omitempty"`
	Permit    string        `json:"permit,omitempty"`
	Signature string        `json:"signature"`
	Report    *relay.Report `json:"report,omitempty"`
}

func (i inspection) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, i.Summary)
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-10s %s\n", label, value)
		}
	}
	for _, payment := range i.Payments {
		line("Pays", payment)
	}
	line("Id", i.ID.Hex())
	line("Relay", i.Relay)
	line("Valid", i.Valid)
	line("Nonce", i.Nonce)
	line("Permit", i.Permit)
	line("Signature", i.Signature)
	if i.Report != nil {
		line("Status", describe(*i.Report))
	}
	return text.String()
}

// inspector adds on-chain details to an inspection. Offline it has no client.
type inspector struct {
	client  *relay.Client
	tokens  map[common.Address]*relay.Token // nil for an address that is not a token
	reports map[common.Hash]*relay.Report
}

func (a *app) inspect(ctx context.Context, path string) error {
	documents, err := a.readDocuments(ctx, path)
	if err != nil {
		return err
	}
	var in inspector
	if len(a.rpcURLs) > 0 {
		if in, err = a.newInspector(ctx, documents); errors.Is(err, relay.ErrNotRelay) {
			a.notef("Note: %v.", err)
		} else if err != nil {
			return err
		}
	}
	for _, document := range documents {
		result, err := in.inspect(ctx, document)
		if err != nil {
			return err
		}
		if err := a.result(result, "%s", result); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) newInspector(ctx context.Context, documents []relay.Document) (inspector, error) {
	client, err := a.client(ctx)
	if err != nil {
		return inspector{}, err
	}
	in := inspector{client: client, tokens: map[common.Address]*relay.Token{}, reports: map[common.Hash]*relay.Report{}}
	var messages []*relay.Signed
	for _, document := range documents {
		if document.Message == nil || document.Domain() != client.Domain() {
			continue
		}
		messages = append(messages, document.Message)
		if _, seen := in.tokens[document.Message.Token]; seen {
			continue
		}
		in.tokens[document.Message.Token] = nil
		if token, err := client.Token(ctx, document.Message.Token); err == nil {
			in.tokens[token.Address] = &token
		} else if !errors.Is(err, relay.ErrNotToken) {
			return in, err
		}
	}
	engine, err := a.relayer(ctx, relayer.Config{})
	if err != nil {
		return in, err
	}
	reports, err := engine.Lookup(ctx, messages)
	for i := range reports {
		in.reports[reports[i].ID] = &reports[i]
	}
	return in, err
}

func (in inspector) inspect(ctx context.Context, document relay.Document) (result inspection, err error) {
	if in.client != nil && in.client.Domain() != document.Domain() {
		in = inspector{} // another chain's token may have other decimals
	}
	if document.Message != nil {
		result = in.message(document.Message)
	} else {
		result = describeCancellation(&document.Cancellation.Cancellation)
	}
	result.Relay = fmt.Sprintf("%s on %s", document.Domain().Relay, show.Chain(document.Domain().ChainID))

	switch {
	case document.Unsigned:
		result.Signature = "none yet"
		return result, nil
	case in.client == nil:
		err = document.VerifyKey()
	case document.Message != nil:
		err = in.client.Verify(ctx, document.Message)
	default:
		err = in.client.VerifyCancellation(ctx, document.Cancellation)
	}
	switch {
	case err == nil:
		result.Signature = "valid"
	case !errors.Is(err, relay.ErrBadSignature):
		return result, err
	case in.client == nil:
		result.Signature = "INVALID, unless the payer is a smart account, which takes a node of its chain to check"
	default:
		result.Signature = "INVALID: " + err.Error()
	}
	return result, nil
}

func (in inspector) message(m *relay.Signed) inspection {
	amount := func(value uint256.Int) string {
		if token := in.tokens[m.Token]; token != nil {
			return token.Format(value)
		}
		return value.Dec() + " smallest units"
	}
	result := inspection{ID: m.ID(), Type: m.Kind.String(), Nonce: m.Nonce.Dec(), Valid: "before " + unixtime.Format(m.ValidBefore)}
	total, _ := relay.Sum(m.Payments)
	recipients := m.Payments[0].To.Hex()
	if m.Kind == relay.Payout {
		recipients = fmt.Sprintf("%d recipients, all or nothing", len(m.Payments))
		for _, payment := range m.Payments {
			result.Payments = append(result.Payments, fmt.Sprintf("%s to %s", amount(payment.Amount), payment.To))
		}
	}
	result.Summary = fmt.Sprintf("%s pays %s of token %s to %s", m.From, amount(total), m.Token, recipients)
	if !m.ValidAfter.IsZero() {
		result.Valid = fmt.Sprintf("after %s and %s", unixtime.Format(m.ValidAfter), result.Valid)
	}
	if m.Permit != nil {
		result.Permit = fmt.Sprintf("sets the relay's allowance to %s, until %s", amount(m.Permit.Value), unixtime.Format(m.Permit.Deadline))
	}
	if in.client != nil {
		if issuer := in.client.Variant().Issuer(m.From, m.Nonce); issuer != m.From {
			result.Nonce += fmt.Sprintf(", which only its issuer %s can submit", issuer)
		}
	}
	result.Report = in.reports[result.ID]
	return result
}

func describeCancellation(c *relay.Cancellation) inspection {
	result := inspection{ID: c.ID(), Type: c.TypedData().PrimaryType, Valid: "before " + unixtime.Format(c.Deadline)}
	if c.MoveTo != nil {
		result.Summary = fmt.Sprintf("%s cancels every nonce below %s in its lane", c.From, c.MoveTo.Dec())
		return result
	}
	var nonces []string
	for _, nonce := range c.Nonces() {
		nonces = append(nonces, nonce.Dec())
	}
	result.Summary = fmt.Sprintf("%s cancels nonce %s", c.From, strings.Join(nonces, ", "))
	return result
}
