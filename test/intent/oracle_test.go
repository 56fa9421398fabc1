package intent

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// The ways to fail.
const (
	overpaid     = "overpaid"
	misreported  = "misreported"
	finalChanged = "a final status changed"
	nonceReused  = "a nonce was reused"
	stuck        = "not paid"
)

// fault is a broken rule. It ends the sequence, as a panic that play recovers.
type fault struct{ rule, detail string }

func (s *sequence) fail(rule, format string, args ...any) {
	panic(&fault{rule, fmt.Sprintf(format, args...)})
}

// checkBalances checks that nobody has more than was meant.
func (s *sequence) checkBalances() {
	l, meant := s.ledger(), s.payroll.meant()
	for _, bill := range s.invoices {
		meant[bill.to] += bill.most
		if paid := bill.executed(l); len(paid) > 1 {
			s.fail(overpaid, "%s was paid by both %s and %s", bill.name, paid[0], paid[1])
		}
	}
	for _, to := range slices.SortedFunc(maps.Keys(l.received), common.Address.Cmp) {
		if l.received[to] > meant[to] {
			s.fail(overpaid, "%s has %d, and was meant to get %d at most", to, l.received[to], meant[to])
		}
	}
}

// checkReports checks the reports that a command printed, and returns them.
func (s *sequence) checkReports(r *result) []relay.Report {
	reports := decodeLines[relay.Report](s, r)
	for _, report := range reports {
		s.logf("    > %.10s %s final=%t %s", report.ID.Hex(), report.Status, report.Final, report.ReasonCode)
		s.checkReport(r, report)
	}
	return reports
}

// checkReport checks one message's report. The chain only grows while a command runs, so "paid" must
// hold at its end, and "not paid" at its start.
func (s *sequence) checkReport(r *result, report relay.Report) {
	// A node that lags shows an older chain, so only what it calls final must hold for the present one.
	if r.machine.excused() || report.ID == (common.Hash{}) || r.lag > 0 && !report.Final {
		return
	}
	if why := s.contradiction(r, report); why != "" {
		s.fail(misreported, "%s is reported as %s, but %s: %+v", report.ID, report.Status, why, report)
	}
	// A node that forgets leaves a journal that never saw the outcome unable to tell.
	cannotTell := report.Status == relay.Unknown && !r.machine.journal.finals[report.ID]
	if was, ok := s.finals[report.ID]; ok && was != report.Status && !cannotTell {
		s.fail(finalChanged, "%s was %s, and is now %s", report.ID, was, report.Status)
	}
	if report.Final && report.Status != relay.Unknown {
		s.finals[report.ID] = report.Status
	}
}

// contradiction returns how the chain contradicts a report, or "".
func (s *sequence) contradiction(r *result, report relay.Report) string {
	log, executed := r.after.executed[report.ID]
	message := s.messages[report.ID]
	if report.Final && !r.after.isFinal(report.BlockNumber) {
		return "its block is not final"
	}
	switch report.Status {
	case relay.Executed:
		if !executed {
			return "it is not on the chain"
		}
		if report.BlockNumber != 0 && (report.TxHash != log.TxHash || report.BlockNumber != log.BlockNumber) {
			return fmt.Sprintf("that was in transaction %s, block %d", log.TxHash, log.BlockNumber)
		}
	case relay.Unknown:
		if r.machine.forgetBefore == 0 && report.ReasonCode != "not_found" { // an id alone does not give a nonce to ask about
			return "the node has all the evidence"
		}
	case relay.Cancelled, relay.Superseded, relay.Expired:
		switch {
		case executed:
			return "it was executed"
		case message == nil:
		case report.Status == relay.Expired && message.ValidBefore.GtUint64(r.after.head.Time):
			return "it is still valid"
		case report.Status != relay.Expired && !s.isSpent(message):
			return "its nonce is open"
		}
	default:
		if r.before.has(report.ID) {
			return "it was executed"
		}
	}
	return ""
}

// row is a line of a receipt.
type row struct {
	Recipient common.Address `json:"recipient"`
	Amount    uint64         `json:"amount,string"`
	relay.Report
}

// checkRows checks a receipt of the present payroll.
func (s *sequence) checkRows(r *result, rows []row) {
	if r.machine.excused() {
		return
	}
	checked := map[relay.Report]bool{}
	for _, row := range rows {
		if !checked[row.Report] {
			checked[row.Report] = true
			s.checkReport(r, row.Report)
		}
		switch moved := r.after.moved[transfer{row.TxHash, row.Recipient}]; {
		case row.Status == relay.Executed && row.BlockNumber != 0 && moved < row.Amount:
			s.fail(misreported, "the transaction in the receipt paid %d: %+v", moved, row)
		case row.Status == relay.Executed && s.payroll.paid(r.after, row.Recipient) < row.Amount:
			s.fail(misreported, "the receipt calls a row paid, and it is not: %+v", row)
		case row.Status == relay.Executed, row.Status == relay.Unknown:
		case r.lag == 0 && s.payroll.hasOneFile() && s.payroll.paid(r.before, row.Recipient) > 0:
			s.fail(misreported, "the receipt calls a row unpaid, and it is paid: %+v", row)
		}
	}
}

// readReceipt returns the rows of a receipt, if the command wrote one.
func (s *sequence) readReceipt(r *result, path string) (rows []row) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	s.must(err)
	defer file.Close()
	if r.killed {
		return nil
	}
	records, err := csv.NewReader(file).ReadAll()
	s.must(err)
	for _, record := range records[1:] {
		cell := func(name string) string {
			if i := slices.Index(records[0], name); i >= 0 {
				return record[i]
			}
			return ""
		}
		amount, err := strconv.ParseUint(cell("amount"), 10, 64)
		s.must(err)
		block, _ := strconv.ParseUint(cell("block"), 10, 64) // blank if there is none
		rows = append(rows, row{common.HexToAddress(cell("recipient")), amount, relay.Report{
			ID: common.HexToHash(cell("message")), Status: relay.Status(cell("status")),
			TxHash: common.HexToHash(cell("transaction")), BlockNumber: block, Final: cell("final") == "true" || cell("final") == "yes",
		}})
	}
	return rows
}
