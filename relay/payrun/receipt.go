package payrun

import (
	"io"
	"iter"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Outcome is what has become of one message of a run, and so of each of its rows.
type Outcome struct {
	// Report has no ID for a message that is yet to be made.
	relay.Report
	// Time is that of the block that holds the evidence, if there is any.
	Time time.Time
	// AlreadyPaid says that it was paid before the run was opened.
	AlreadyPaid bool
}

// Outcomes returns the outcome of each of the run's messages.
func (r *Run) Outcomes() []Outcome {
	outcomes := make([]Outcome, r.messages())
	for i := range outcomes {
		outcomes[i] = r.outcome(i)
	}
	return outcomes
}

func (r *Run) outcome(message int) Outcome {
	report, reported := r.reports[message]
	closure := r.own.closure(message)
	switch {
	case r.isPaid(message) && report.Status != relay.Executed:
		report = relay.Report{
			ID: closure.Message.ID(), Status: relay.Executed,
			TxHash: closure.TxHash, BlockNumber: closure.BlockNumber, Final: r.isFinal(closure.BlockNumber),
		}
	case reported:
	case closure == nil:
		report.Status = relay.Open
	default:
		report.Status = closedStatus[closure.Cause]
		report.TxHash, report.BlockNumber = closure.TxHash, closure.BlockNumber
	}
	return Outcome{Report: report, Time: r.times[report.BlockNumber], AlreadyPaid: r.paidFirst[message]}
}

// closedStatus is the status of a message whose nonce something else has closed.
var closedStatus = map[relay.Cause]relay.Status{
	relay.Untraced: relay.Unknown, relay.ByCancellation: relay.Cancelled, relay.ByMessage: relay.Superseded, relay.ByWindow: relay.Superseded,
}

// Receipt yields each row with its outcome, in the file's order.
func (r *Run) Receipt() iter.Seq2[sheet.Row, Outcome] {
	return func(yield func(sheet.Row, Outcome) bool) {
		outcomes := r.Outcomes()
		messageOf := make([]int, len(r.rows))
		for position, row := range r.order {
			messageOf[row] = position / RowsPerMessage
		}
		for i, row := range r.rows {
			if !yield(row, outcomes[messageOf[i]]) {
				return
			}
		}
	}
}

// WriteReceipt writes [Run.Receipt] as CSV.
func (r *Run) WriteReceipt(w io.Writer) error {
	header := []string{"row", "recipient", "amount", "status", "transaction", "block", "time", "message", "reason", "name", "note"}
	return sheet.WriteCSV(w, header, func(yield func([]string) bool) {
		for row, outcome := range r.Receipt() {
			var block, when string
			if outcome.BlockNumber != 0 {
				block = strconv.FormatUint(outcome.BlockNumber, 10)
			}
			if !outcome.Time.IsZero() {
				when = outcome.Time.Format(time.RFC3339)
			}
			if !yield([]string{
				strconv.Itoa(row.Line), row.To.Hex(), relay.FormatAmount(row.Amount, r.config.Token.Decimals),
				string(outcome.Status), hexOrBlank(outcome.TxHash), block, when, hexOrBlank(outcome.ID), outcome.Reason, row.Name, row.Note,
			}) {
				return
			}
		}
	})
}

func hexOrBlank(hash common.Hash) string {
	if hash == (common.Hash{}) {
		return ""
	}
	return hash.Hex()
}
