package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	node "github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// maxListed keeps a preview on one screen. With --json a dry run lists everything.
const maxListed = 10

// review shows the preview, which is a dry run's result, and returns an error if the run cannot be paid.
func (p *payJob) review(ctx context.Context, preview *payout.Preview) (err error) {
	switch {
	case p.dryRun && p.json:
		err = p.printJSON(p.previewJSON(preview))
	case p.dryRun:
		err = p.writePreview(p.stdout, preview)
	default:
		err = p.writePreview(p.stderr, preview)
	}
	if err != nil {
		return err
	}
	funding := payout.Funding{Permit: p.permit, Gas: p.sends() && p.signer != nil && p.service == ""}
	found, err := p.run.Obstacles(ctx, preview, funding)
	if err != nil {
		return err
	}
	if found.Allowance != nil {
		found.Allowance = fmt.Errorf("%w. %s", found.Allowance, p.allowanceAdvice(preview))
	}
	if found.Gas != nil {
		found.Gas = fmt.Errorf("%w. Add ether, or have someone else send it, with --relayer or --sign-only", found.Gas)
	}
	if err := errors.Join(found.Rows, found.Balance, found.Allowance, found.Gas); err != nil {
		return usagef("nothing was signed or sent:\n%w", err)
	}
	return nil
}

// allowanceAdvice says how to raise an allowance that is too low.
func (p *payJob) allowanceAdvice(preview *payout.Preview) string {
	approve := fmt.Sprintf("transferrelay approve --token %s --amount %s", p.token.Address, relay.FormatAmount(preview.Due, p.token.Decimals))
	if p.relay != "" {
		approve += " --relay " + p.relay
	}
	advice := fmt.Sprintf("Run '%s'", approve)
	if p.signer == nil {
		advice = fmt.Sprintf("Have the payer make the transaction that '%s --from %s --unsigned' prints", approve, p.payer)
	}
	switch {
	case p.permit && preview.NoPermit:
		return "The token takes no permit. " + advice
	case p.permit && preview.PayerIsContract:
		return "A contract cannot sign a permit. " + advice
	case p.signer != nil && !preview.NoPermit:
		return advice + ", or add --permit"
	}
	return advice
}

func (p *payJob) writePreview(w io.Writer, preview *payout.Preview) error {
	var out strings.Builder
	field := func(name, format string, args ...any) {
		fmt.Fprintf(&out, "%-13s %s\n", name, fmt.Sprintf(format, args...))
	}

	field("Run", "%s", cmp.Or(printable.Text(p.run.ID()), "none: paying needs an --id"))
	where := show.Chain(p.openClient.Domain().ChainID)
	field("Payer", "%s on %s", p.payer, where)
	field("Token", "%s", strings.TrimSpace(p.token.Address.Hex()+" "+p.token.Symbol))
	if len(p.sheet.Used) > 0 {
		var used []string
		for _, column := range p.sheet.Used {
			used = append(used, fmt.Sprintf("%s=%.40q", column.Role, column.Name))
		}
		field("Columns", "%s", strings.Join(used, ", "))
	}
	if len(p.sheet.Unused) > 0 {
		var unused []string
		for _, name := range p.sheet.Unused {
			unused = append(unused, fmt.Sprintf("%.40q", name))
		}
		field("Not used", "%s", strings.Join(unused, ", "))
	}
	field("Rows", "%d", preview.Rows)
	field("Total", "%s", p.token.Format(preview.Total))
	if paid := preview.Rows - preview.DueRows; paid > 0 {
		field("Already paid", "%s", show.Count(paid, "row"))
		field("Due", "%s in %s", p.token.Format(preview.Due), show.Count(preview.DueRows, "row"))
	}
	for _, run := range preview.SameRows {
		field("Same rows as", "%s", printable.Text(run.String()))
	}
	if preview.Unsearched {
		field("Not checked", "whether another machine has just paid these rows under another id: the node limits its logs. %s", node.SeeDoctor)
	}
	if preview.Untried > 0 {
		field("Not checked", "whether the token would pay %s in full: the node takes no state overrides. %s", show.Count(preview.Untried, "row"), node.SeeDoctor)
	}
	for _, skipped := range p.sheet.Skipped {
		field("Not a payment", "line %d: %.60s", skipped.Line, printable.Text(skipped.Text))
	}
	for _, repeat := range preview.Repeated[:min(len(preview.Repeated), maxListed)] {
		lines := strings.ReplaceAll(strings.Trim(fmt.Sprint(repeat.Lines[:min(len(repeat.Lines), maxListed)]), "[]"), " ", ", ")
		if more := len(repeat.Lines) - maxListed; more > 0 {
			lines += fmt.Sprintf(" and %d more", more)
		}
		field("Repeated", "%s is paid in each of rows %s", repeat.To, lines)
	}
	if more := len(preview.Repeated) - maxListed; more > 0 {
		field("Repeated", "%s, which --dry-run --json lists", show.Count(more, "more recipient"))
	}
	field("Balance", "%s", p.token.Format(preview.Funds.Balance))
	field("Allowance", "%s", describeAllowance(p.token, preview.Funds.Allowance))
	if p.permit && preview.WantsPermit() {
		field("Permit", "sets the allowance to %s", p.token.Format(preview.PermitValue))
	}
	field("Signatures", "%d, each for up to %d rows", preview.Messages, payout.RowsPerMessage)
	if preview.Gas > 0 {
		field("Gas", "about %d, or %s at %s gwei", preview.Gas, where.RoughCoins(preview.Cost()), show.Rough(preview.GasPrice, show.GweiDecimals))
	}
	if preview.Surcharge.Sign() > 0 {
		field("Rollup fees", "%s of that, for data and for the operator", where.RoughCoins(preview.Surcharge))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (p *payJob) previewJSON(preview *payout.Preview) map[string]any {
	amount := func(amount uint256.Int) string { return relay.FormatAmount(amount, p.token.Decimals) }
	repeated, skipped, refused := []any{}, []any{}, []any{}
	for _, repeat := range preview.Repeated {
		repeated = append(repeated, map[string]any{"recipient": repeat.To.Hex(), "rows": repeat.Lines})
	}
	for _, line := range p.sheet.Skipped {
		skipped = append(skipped, map[string]any{"row": line.Line, "text": line.Text})
	}
	for _, problem := range preview.Refused {
		refused = append(refused, map[string]any{"row": problem.Line, "reason": problem.Err.Error(), "reasonCode": relay.ReasonCode(problem.Err)})
	}
	used, sameRows := []any{}, []any{}
	for _, column := range p.sheet.Used {
		used = append(used, map[string]any{"name": column.Name, "role": column.Role})
	}
	for _, run := range preview.SameRows {
		sameRows = append(sameRows, struct {
			ID       string      `json:"run,omitempty"`
			Payer    string      `json:"payer"`
			Relay    string      `json:"relay"`
			LastPaid time.Time   `json:"lastPaid,omitzero"`
			TxHash   common.Hash `json:"txHash,omitzero"`
		}{run.ID, run.Payer.Hex(), run.Relay.Hex(), run.LastPaid, run.TxHash})
	}
	return map[string]any{
		"run": p.run.ID(), "payer": p.payer.Hex(), "token": p.token.Address.Hex(),
		"rows": preview.Rows, "total": amount(preview.Total), "dueRows": preview.DueRows, "due": amount(preview.Due),
		"balance": amount(preview.Funds.Balance), "allowance": amount(preview.Funds.Allowance),
		"signatures": preview.Messages, "gas": preview.Gas, "gasCostWei": preview.Cost().String(),
		"repeated": repeated, "skipped": skipped, "refused": refused,
		"columns": used, "unusedColumns": append([]string{}, p.sheet.Unused...), "sameRows": sameRows, "logsSearched": !preview.Unsearched,
		"untriedRows": preview.Untried,
	}
}
