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
	"github.com/samber/lo"

	node "github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// maxListed keeps a preview on one screen. With --json a dry run lists everything.
const maxListed = 10

// review shows the preview, which is a dry run's result, and returns an error if any token cannot be paid.
func (p *payJob) review(ctx context.Context, previews payout.Previews) error {
	hints, err := p.payout.Hints(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("comparing the file with earlier runs: %w", err)
	case p.dryRun && p.json:
		for i, run := range p.payout.Runs {
			if err := p.printJSON(p.previewJSON(run, previews[i], hints)); err != nil {
				return err
			}
		}
	case p.dryRun:
		_, err = io.WriteString(p.stdout, p.previewText(previews, hints))
	default:
		_, err = io.WriteString(p.stderr, p.previewText(previews, hints))
	}
	if err != nil {
		return err
	}
	var obstacles []error
	for i, run := range p.payout.Runs {
		found := run.Obstacles(previews[i])
		if found.Allowance != nil {
			found.Allowance = fmt.Errorf("%w. %s", found.Allowance, p.allowanceAdvice(run.Token(), previews[i]))
		}
		obstacles = append(obstacles, found.Rows, found.Balance, found.Allowance)
	}
	if err := p.payout.CheckEther(ctx, previews); errors.Is(err, payout.ErrNoEther) {
		obstacles = append(obstacles, fmt.Errorf("%w. Fund the account, or have someone else send it, with --relayer or --sign-only", err))
	} else if err != nil {
		return err
	}
	if err := errors.Join(obstacles...); err != nil {
		return usagef("nothing was signed or sent:\n%w", err)
	}
	return nil
}

// allowanceAdvice says how to raise an allowance that is too low.
func (p *payJob) allowanceAdvice(token relay.Token, preview *payout.Preview) string {
	approve := fmt.Sprintf("transferrelay approve --token %s --amount %s", token.Address, relay.FormatAmount(preview.Due, token.Decimals))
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
	case preview.PayerIsContract:
		return advice + ". A Safe needs no allowance with --safe-batch"
	case p.signer != nil && !preview.NoPermit:
		return advice + ", or add --permit"
	}
	return advice
}

// fields is a preview's text: a label and a value on each line.
type fields struct{ strings.Builder }

func (f *fields) add(name, format string, args ...any) {
	fmt.Fprintf(f, "%-13s %s\n", name, fmt.Sprintf(format, args...))
}

// previewText describes the file, then each token, and then what holds for all of them.
func (p *payJob) previewText(previews payout.Previews, hints []payout.Hint) string {
	var out fields
	field := out.add
	field("Run", "%s", cmp.Or(printable.Text(p.payout.ID()), "none: paying needs an --id"))
	where := show.Chain(p.openClient.Domain().ChainID)
	field("Payer", "%s on %s", p.payer, where)
	if p.sheet.Name != "" {
		field("Sheet", "%.40q", p.sheet.Name)
	}
	if len(p.sheet.Hidden) > 0 {
		field("Hidden sheets", "%s, which only --sheet reads", quoteAll(p.sheet.Hidden))
	}
	if len(p.sheet.Used) > 0 {
		var used []string
		for _, column := range p.sheet.Used {
			used = append(used, fmt.Sprintf("%s=%.40q", column.Role, column.Name))
		}
		field("Columns", "%s", strings.Join(used, ", "))
	}
	if len(p.sheet.Unused) > 0 {
		field("Not used", "%s", quoteAll(p.sheet.Unused))
	}
	for _, skipped := range p.sheet.Skipped {
		field("Not a payment", "line %d: %.60s", skipped.Line, printable.Text(strings.Join(strings.Fields(skipped.Text), " ")))
	}
	gap := ""
	if len(previews) > 1 {
		gap = "\n"
	}
	for i, run := range p.payout.Runs {
		out.WriteString(gap)
		p.describeRun(&out, run.Token(), previews[i])
	}
	out.WriteString(gap)
	describeHints(&out, hints)
	if p.safeBatch == "" {
		messages := lo.SumBy(previews, func(preview *payout.Preview) int { return preview.Messages })
		field("Signatures", "%d, each for up to %d rows", messages, payout.RowsPerMessage)
	}
	if gas := previews.Gas(); gas > 0 {
		field("Gas", "about %d, or %s at %s gwei", gas, where.RoughCoins(previews.Cost()), show.Rough(previews[0].GasPrice, show.GweiDecimals))
	}
	if surcharge := previews.Surcharge(); surcharge.Sign() > 0 {
		field("Rollup fees", "%s of that, for data and for the operator", where.RoughCoins(surcharge))
	}
	return out.String()
}

func quoteAll(names []string) string {
	return strings.Join(lo.Map(names, func(name string, _ int) string { return fmt.Sprintf("%.40q", name) }), ", ")
}

func (p *payJob) describeRun(out *fields, token relay.Token, preview *payout.Preview) {
	field := out.add
	field("Token", "%s", strings.TrimSpace(token.Address.Hex()+" "+token.Symbol))
	field("Rows", "%d", preview.Rows)
	field("Total", "%s", token.Format(preview.Total))
	if paid := preview.Rows - preview.DueRows; paid > 0 {
		field("Already paid", "%s", show.Count(paid, "row"))
		field("Due", "%s in %s", token.Format(preview.Due), show.Count(preview.DueRows, "row"))
	}
	for _, run := range preview.SameRows {
		field("Same rows as", "%s", printable.Text(run.String()))
	}
	if preview.Unsearched {
		field("Not checked", "whether another machine has just paid these rows under another id, or in another token: "+
			"the node limits its logs. %s", node.SeeDoctor)
	}
	if preview.Untried > 0 {
		field("Not checked", "whether the token would pay %s in full: the node takes no state overrides. %s",
			show.Count(preview.Untried, "row"), node.SeeDoctor)
	}
	for _, repeat := range preview.Repeated[:min(len(preview.Repeated), maxListed)] {
		var listed []string
		for _, line := range repeat.Lines[:min(len(repeat.Lines), maxListed)] {
			listed = append(listed, fmt.Sprint(line))
		}
		lines := strings.Join(listed, ", ")
		if more := len(repeat.Lines) - maxListed; more > 0 {
			lines += fmt.Sprintf(" and %d more", more)
		}
		field("Repeated", "%s is paid in each of rows %s", repeat.To, lines)
	}
	if more := len(preview.Repeated) - maxListed; more > 0 {
		field("Repeated", "%s, which --dry-run --json lists", show.Count(more, "more recipient"))
	}
	field("Balance", "%s", token.Format(preview.Funds.Balance))
	if p.safeBatch == "" {
		allowance := preview.Funds.Allowance
		field("Allowance", "%s", lo.Ternary(allowance.IsZero(), "none", describeAllowance(token, allowance)))
	}
	if p.permit && preview.WantsPermit() {
		field("Permit", "sets the allowance to %s", token.Format(preview.PermitValue))
	}
}

var hintLabels = map[payout.HintKind]string{
	payout.RecentlyPaid: "Just paid", payout.LookAlike: "Look-alike", payout.UnusualAmount: "Unusual", payout.NewRecipient: "New",
}

func describeHints(out *fields, hints []payout.Hint) {
	for _, group := range lo.PartitionBy(hints, func(hint payout.Hint) payout.HintKind { return hint.Kind }) {
		label := hintLabels[group[0].Kind]
		for _, hint := range group[:min(len(group), maxListed)] {
			if hint.Kind == payout.RecentlyPaid {
				out.add(label, "%s. If this file corrects that one, use --id %s --owed FILE to pay only the difference",
					hint.Text, printable.ShellWord(hint.Run))
				continue
			}
			recipient := strings.TrimSpace(fmt.Sprintf("%.40s %s", printable.Text(hint.Row.Name), hint.Row.To))
			out.add(label, "row %d: %s %s", hint.Row.Line, recipient, hint.Text)
		}
		if more := len(group) - maxListed; more > 0 {
			noun := lo.Ternary(group[0].Kind == payout.RecentlyPaid, "more run", "more row")
			out.add(label, "%s, which --dry-run --json lists", show.Count(more, noun))
		}
	}
}

// previewJSON describes one token's run.
func (p *payJob) previewJSON(run *payout.Run, preview *payout.Preview, hints []payout.Hint) map[string]any {
	token := run.Token()
	checks := []any{} // here and below, an empty list must encode as [], not as null
	for _, hint := range hints {
		if hint.Row.Token != token.Address {
			continue
		}
		check := map[string]any{"kind": hint.Kind, "row": hint.Row.Line, "recipient": hint.Row.To.Hex(), "text": hint.Text}
		if hint.Kind == payout.RecentlyPaid {
			check["run"], check["rows"] = hint.Run, hint.Rows
		}
		checks = append(checks, check)
	}
	amount := func(amount uint256.Int) string { return relay.FormatAmount(amount, token.Decimals) }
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
		}{ID: run.ID, Payer: run.Payer.Hex(), Relay: run.Relay.Hex(), LastPaid: run.LastPaid, TxHash: run.TxHash})
	}
	return map[string]any{
		"run": run.ID(), "payer": p.payer.Hex(), "token": token.Address.Hex(),
		"rows": preview.Rows, "total": amount(preview.Total), "dueRows": preview.DueRows, "due": amount(preview.Due),
		"balance": amount(preview.Funds.Balance), "allowance": amount(preview.Funds.Allowance),
		"signatures": preview.Messages, "gas": preview.Gas, "gasCostWei": preview.Cost().String(),
		"repeated": repeated, "skipped": skipped, "refused": refused,
		"columns": used, "unusedColumns": append([]string{}, p.sheet.Unused...), "sameRows": sameRows, "logsSearched": !preview.Unsearched,
		"untriedRows": preview.Untried, "hints": checks, "sheet": p.sheet.Name, "hiddenSheets": append([]string{}, p.sheet.Hidden...),
	}
}
