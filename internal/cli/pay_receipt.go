package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/tablefile"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// conclude reports on every row, even if the execution has failed.
func (p *payJob) conclude(failure error) error {
	err := p.report()
	if p.payout.Done() {
		return errors.Join(failure, err)
	}
	p.notef("Do not pay these rows again under another id or in another way: their messages may have executed, or still may.\n" +
		"Run this command again to go on, or add --cancel to withdraw them.")
	return cmp.Or(errors.Join(failure, err), errIncomplete)
}

// report prints what has become of the rows, and writes the receipt.
func (p *payJob) report() error {
	out := p.summaryOutput()
	_, err := io.WriteString(out, p.summary())
	if p.json {
		rowsErr := p.printRows()
		err = cmp.Or(err, rowsErr)
	}
	if p.dryRun {
		return err
	}
	path, receiptErr := p.writeReceipt()
	if receiptErr == nil {
		fmt.Fprintf(out, "Receipt: %s\n", printable.Text(path))
	}
	return cmp.Or(err, receiptErr)
}

func (p *payJob) summaryOutput() io.Writer {
	if p.json || !p.sends() {
		return p.stderr // standard output is for rows or messages only
	}
	return p.stdout
}

// summary returns a line for each token and kind of outcome, which names the latest transaction with that outcome.
func (p *payJob) summary() string {
	type kind struct {
		token       relay.Token
		status      relay.Status
		reason      string
		alreadyPaid bool
	}
	type group struct {
		rows         int
		total        uint256.Int
		last         payout.MessageResult
		transactions map[common.Hash]bool
	}
	var kinds []kind
	groups := map[kind]*group{}
	for _, run := range p.payout.Runs {
		for row, outcome := range run.Receipt() {
			k := kind{token: run.Token(), status: outcome.Status, reason: outcome.Reason, alreadyPaid: outcome.AlreadyPaid}
			if groups[k] == nil {
				kinds = append(kinds, k)
				groups[k] = &group{last: outcome, transactions: map[common.Hash]bool{}}
			}
			g := groups[k]
			g.rows++
			g.total.Add(&g.total, &row.Amount)
			g.transactions[outcome.TxHash] = true
			if outcome.BlockNumber > g.last.BlockNumber {
				g.last = outcome
			}
		}
	}

	var out strings.Builder
	for _, k := range kinds {
		g := groups[k]
		fmt.Fprintf(&out, "%s in %s: ", k.token.Format(g.total), show.Count(g.rows, "row"))
		if k.status != relay.Executed {
			fmt.Fprintf(&out, "%s, %s\n", verdict(g.last.Report), describe(g.last.Report))
			continue
		}
		if k.alreadyPaid {
			out.WriteString("already ")
		}
		out.WriteString("paid")
		if n := len(g.transactions); n > 1 {
			fmt.Fprintf(&out, " in %d transactions, the last", n)
		}
		if !g.last.Time.IsZero() {
			out.WriteString(g.last.Time.Format(" on 2006-01-02 at 15:04 MST"))
		}
		fmt.Fprintf(&out, "%s\n", strings.TrimPrefix(describe(g.last.Report), string(relay.Executed)))
	}
	if lo.EveryBy(kinds, func(k kind) bool { return k.alreadyPaid }) {
		fmt.Fprintf(&out, "Nothing was sent, since run %q is complete.\n", p.payout.ID())
	}
	return out.String()
}

// verdict says what a status other than executed means for a row.
func verdict(report relay.Report) string {
	switch status := report.Status; {
	case status == relay.Unknown, status == relay.Superseded, report.ReasonCode == "nonce_spent":
		return "cannot tell whether paid"
	case status == relay.Cancelled, status == relay.Expired, status == relay.Rejected:
		return "not paid"
	}
	return "no outcome yet"
}

// printRows writes the receipt as a JSON object a row.
func (p *payJob) printRows() error {
	out := bufio.NewWriter(p.stdout)
	encoder := json.NewEncoder(out)
	lineOf := p.payout.Lines()
	for i := range p.sheet.Rows {
		line := lineOf(i)
		row := rowJSON{
			Row:         line.Row.Line,
			Recipient:   line.Row.To.Hex(),
			Amount:      relay.FormatAmount(line.Row.Amount, line.Run.Decimals),
			Report:      line.Report,
			Time:        line.Time,
			AlreadyPaid: line.AlreadyPaid,
			runJSON:     runJSONOf(line.Run),
			Input:       cellsByName(&p.sheet.Table, i),
		}
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

// rowJSON is one row of a payout file, with its outcome.
type rowJSON struct {
	Row       int    `json:"row"`
	Recipient string `json:"recipient"`
	Amount    string `json:"amount"`
	relay.Report
	Time        time.Time `json:"time,omitzero"`
	AlreadyPaid bool      `json:"alreadyPaid"`
	runJSON
	Input map[string]string `json:"input"`
}

// runJSON says which run a row is part of.
type runJSON struct {
	Run    string `json:"run"`
	Chain  uint64 `json:"chain"`
	Payer  string `json:"payer"`
	Token  string `json:"token"`
	Symbol string `json:"symbol"`
}

func runJSONOf(run *receipt.Run) runJSON {
	return runJSON{Run: run.ID, Chain: run.ChainID, Payer: run.Payer.Hex(), Token: run.Token.Hex(), Symbol: run.Symbol}
}

// cellsByName maps each header to its cell in a row. If columns share a header, the first cell that is not empty wins.
func cellsByName(table *sheet.Table, row int) map[string]string {
	cells := map[string]string{}
	for i, cell := range table.Cells(row) {
		cells[table.Header[i]] = cmp.Or(cells[table.Header[i]], cell)
	}
	return cells
}

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN+._-]`)

// receiptName returns the receipt's path: --receipt, or a default beside the payout file. If the default holds a
// receipt that records something else, [receipt.Receipt.Save] chooses another name.
func (p *payJob) receiptName() string {
	stem := "payout"
	if info, err := os.Lstat(p.path); err == nil && info.Mode().IsRegular() {
		stem = strings.TrimSuffix(p.path, filepath.Ext(p.path))
	}
	id := unsafeInFileName.ReplaceAllString(p.payout.ID(), "_")
	return cmp.Or(p.receipt, fmt.Sprintf("%s.%.60s.receipt%s", stem, id, tablefile.Extension(&p.sheet.Table)))
}

func (p *payJob) writeReceipt() (path string, err error) {
	if p.receipt == "" {
		path, err = p.payout.Receipt().Save(p.receiptName())
	} else if err = p.checkNotInput(p.receipt); err == nil {
		path = p.receipt
		err = p.saveReceiptAs(p.payout.Receipt(), p.receipt)
	}
	if err != nil {
		return "", fmt.Errorf("writing the receipt (--receipt names another file): %w", err)
	}
	return path, nil
}

func (a *app) saveReceiptAs(r *receipt.Receipt, path string) error {
	moved, err := r.SaveAs(path)
	if moved != "" {
		a.notef("%s was a receipt with other facts, which is now %s.", printable.Text(path), printable.Text(moved))
	}
	return err
}

// updateReceipts brings the payout's receipts up to date, if there are any. A reorg may have undone payments
// that they show. A failure stops nothing: a command that pays checks the receipt again.
func (p *payJob) updateReceipts() {
	if err := p.payout.UpdateReceipts(p.receiptName()); err != nil {
		p.notef("The receipt was not updated: %s.", printable.Text(err.Error()))
	}
}

// checkNotInput refuses to write over the payout file.
func (p *payJob) checkNotInput(path string) error {
	input, inputErr := os.Stat(p.path)
	if output, err := os.Stat(path); err == nil && inputErr == nil && os.SameFile(input, output) {
		return fmt.Errorf("%s is the payout file itself", path)
	}
	return nil
}
