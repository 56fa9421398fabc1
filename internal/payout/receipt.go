package payout

import (
	"iter"
	"time"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// MessageResult is what has become of one message of a run, and so of each of its rows.
type MessageResult struct {
	// Report has no ID for a message that is yet to be made.
	relay.Report
	// Time is that of the block that holds the evidence, if there is any.
	Time time.Time
	// AlreadyPaid says that it was paid before the run was opened.
	AlreadyPaid bool
}

// Results returns the result of each of the run's messages.
func (r *Run) Results() []MessageResult {
	outcomes := make([]MessageResult, r.messages())
	for i := range outcomes {
		outcomes[i] = r.outcome(i)
	}
	return outcomes
}

// outcome reports a message as paid only if the chain shows it. It uses the submitter's report only
// while the nonce is open.
func (r *Run) outcome(message int) MessageResult {
	report, reported := r.reports[message]
	switch closure := r.own.closure(message); {
	case r.isPaid(message):
		report = relay.Report{
			ID: closure.Message.ID(), Status: relay.Executed, TxHash: closure.TxHash, BlockNumber: closure.BlockNumber, Final: closure.Final,
		}
	case closure != nil:
		id := report.ID
		report = closedReports[closure.Cause]
		report.ID, report.TxHash, report.BlockNumber, report.Final = id, closure.TxHash, closure.BlockNumber, closure.Final
	case report.Status == relay.Executed:
		report = relay.Report{ID: report.ID, Status: relay.Submitted, TxHash: report.TxHash, Reason: errNotShown.Error()}
	case !reported:
		report = relay.Report{Status: relay.Open, Reason: "no payment was in a block when this was written"}
	}
	return MessageResult{Report: report, Time: r.times[report.BlockNumber], AlreadyPaid: r.alreadyPaid[message]}
}

// closedReports describe a message whose nonce something else has closed.
var closedReports = map[relay.Cause]relay.Report{
	relay.Untraced:       {Status: relay.Unknown, ReasonCode: "nonce_spent", Reason: "the nonce is spent, and the node cannot show by what"},
	relay.ByCancellation: {Status: relay.Cancelled, ReasonCode: "cancelled", Reason: "the payer cancelled the nonce"},
	relay.ByMessage:      {Status: relay.Superseded, ReasonCode: "nonce_spent", Reason: "another version of the file was paid under this id"},
	relay.ByWindow:       {Status: relay.Superseded, ReasonCode: "window_moved", Reason: "the lane's window has moved past the nonce"},
}

// hasReceipt reports whether [Run.Receipt] can replace an earlier one of the same id: the run has
// begun, with these rows, and the outcome of each is known.
func (r *Run) hasReceipt() bool {
	return r.own.begun() && !r.rowsDiffer() && !r.own.has(relay.Untraced)
}

// Receipt yields each row with its outcome, in the file's order.
func (r *Run) Receipt() iter.Seq2[sheet.Row, MessageResult] {
	return func(yield func(sheet.Row, MessageResult) bool) {
		outcomes := r.Results()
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
