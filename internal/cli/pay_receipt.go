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

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// conclude reports on every row, even if the execution has failed.
func (p *payJob) conclude(failure error) error {
	out := p.summaryOutput()
	_, err := io.WriteString(out, p.summary())
	if p.json {
		err = cmp.Or(err, p.printRows())
	}
	if !p.dryRun {
		path, receiptErr := p.writeReceipt()
		if err = cmp.Or(err, receiptErr); receiptErr == nil {
			fmt.Fprintf(out, "Receipt: %s\n", printable.Text(path))
		}
	}
	if p.run.Done() {
		return errors.Join(failure, err)
	}
	p.notef("Do not pay these rows again under another id or in another way: their messages may have executed, or still may.\n" +
		"Run this command again to go on, or add --cancel to withdraw them.")
	return cmp.Or(errors.Join(failure, err), errIncomplete)
}

func (p *payJob) summaryOutput() io.Writer {
	if p.json || !p.sends() {
		return p.stderr // standard output is for rows or messages only
	}
	return p.stdout
}

// summary has a line for each kind of outcome, with the newest evidence for it.
func (p *payJob) summary() string {
	type kind struct {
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
	for row, outcome := range p.run.Receipt() {
		k := kind{outcome.Status, outcome.Reason, outcome.AlreadyPaid}
		if groups[k] == nil {
			kinds, groups[k] = append(kinds, k), &group{last: outcome, transactions: map[common.Hash]bool{}}
		}
		g := groups[k]
		g.rows++
		g.total.Add(&g.total, &row.Amount)
		g.transactions[outcome.TxHash] = true
		if outcome.BlockNumber > g.last.BlockNumber {
			g.last = outcome
		}
	}

	var out strings.Builder
	for _, k := range kinds {
		g := groups[k]
		fmt.Fprintf(&out, "%s in %s: ", p.token.Format(g.total), show.Count(g.rows, "row"))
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
	if len(kinds) == 1 && kinds[0].alreadyPaid {
		fmt.Fprintf(&out, "Nothing was sent, since run %q is complete.\n", p.run.ID())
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
	for row, outcome := range p.run.Receipt() {
		if err := encoder.Encode(struct {
			Row       int    `json:"row"`
			Recipient string `json:"recipient"`
			Amount    string `json:"amount"`
			relay.Report
			Time        time.Time `json:"time,omitzero"`
			AlreadyPaid bool      `json:"alreadyPaid"`
		}{row.Line, row.To.Hex(), relay.FormatAmount(row.Amount, p.token.Decimals), outcome.Report, outcome.Time, outcome.AlreadyPaid}); err != nil {
			return err
		}
	}
	return out.Flush()
}

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN+._-]`)

// receiptName returns where the receipt goes, unless that of another run is there.
func (p *payJob) receiptName() string {
	stem := "payout"
	if info, err := os.Lstat(p.path); err == nil && info.Mode().IsRegular() {
		stem = strings.TrimSuffix(p.path, filepath.Ext(p.path))
	}
	return cmp.Or(p.receipt, fmt.Sprintf("%s.%.60s.receipt.csv", stem, unsafeInFileName.ReplaceAllString(p.run.ID(), "_")))
}

func (p *payJob) writeReceipt() (string, error) {
	path, err := p.run.ReceiptPath(p.receiptName())
	if err == nil && p.receipt != "" && path != p.receipt {
		// A script will read the file that it named, so it is the other receipt that moves.
		if err = os.Rename(p.receipt, path); err == nil {
			p.notef("%s was the receipt of another run, which is now %s.", printable.Text(p.receipt), printable.Text(path))
		}
		path = p.receipt
	}
	if err == nil {
		err = p.writeFile(path, p.run.WriteReceipt)
	}
	if err != nil {
		return "", fmt.Errorf("writing the receipt (--receipt names another file): %w", err)
	}
	return path, nil
}

// updateReceipt brings the run's receipt up to date, if there is one. A reorg may have undone payments
// that it shows. A failure stops nothing: a command that pays checks the receipt again.
func (p *payJob) updateReceipt() {
	if err := p.run.UpdateReceipt(p.receiptName()); err != nil {
		p.notef("The receipt was not updated: %s.", printable.Text(err.Error()))
	}
}

// writeFile writes a file that only its owner can read, and never over the payout file.
func (p *payJob) writeFile(path string, write func(io.Writer) error) error {
	input, inputErr := os.Stat(p.path)
	if output, err := os.Stat(path); err == nil && inputErr == nil && os.SameFile(input, output) {
		return fmt.Errorf("%s is the payout file itself", path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
