package payout

import (
	"iter"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// MessageResult is what has become of one message of a run, and so of each of its rows.
type MessageResult struct {
	receipt.Outcome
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
		if evidence.IsBatch(closure) {
			report.ID = common.Hash{}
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
	return MessageResult{receipt.Outcome{Report: report, Time: r.times[report.BlockNumber]}, r.alreadyPaid[message]}
}

// closedReports describe a message whose nonce something else has closed.
var closedReports = map[relay.Cause]relay.Report{
	relay.Untraced:       {Status: relay.Unknown, ReasonCode: "nonce_spent", Reason: "the nonce is spent, and the node cannot show by what"},
	relay.ByCancellation: {Status: relay.Cancelled, ReasonCode: "cancelled", Reason: "the payer cancelled the nonce"},
	relay.ByMessage:      {Status: relay.Superseded, ReasonCode: "nonce_spent", Reason: "another version of the file was paid under this id"},
	relay.ByWindow:       {Status: relay.Superseded, ReasonCode: "window_moved", Reason: "the lane's window has moved past the nonce"},
}

// LeftOut returns the report of a row that was not paid, although a transaction closed its message's nonce. closed is
// that transaction's report, which has an ID only if it executed another message. made lists the payments that the
// transaction made instead, and to is the row's recipient.
func LeftOut(closed relay.Report, made []relay.Payment, to common.Address) relay.Report {
	report := closedReports[relay.ByCancellation]
	switch {
	case closed.ID != common.Hash{}:
		report = closedReports[relay.ByMessage]
	case slices.ContainsFunc(made, func(p relay.Payment) bool { return p.To == to }):
		report = closedReports[relay.ByMessage]
		report.Reason = "the Safe's batch paid this recipient another amount"
	case len(made) > 0:
		report.Reason = "the Safe's batch was executed without this transfer"
	}
	report.TxHash, report.BlockNumber, report.Final = closed.TxHash, closed.BlockNumber, closed.Final
	return report
}

// Receipt yields each row with its outcome, in the file's order.
func (r *Run) Receipt() iter.Seq2[sheet.Row, MessageResult] {
	return func(yield func(sheet.Row, MessageResult) bool) {
		result := r.rowResults()
		for i, row := range r.rows {
			if !yield(row, result(i)) {
				return
			}
		}
	}
}

// rowResults returns a function that gives the result of a row, by its index in the run.
func (r *Run) rowResults() func(row int) MessageResult {
	results, positions := r.Results(), make([]int, len(r.rows))
	for position, row := range r.order {
		positions[row] = position
	}
	return func(row int) MessageResult {
		message := positions[row] / RowsPerMessage
		result, closure := results[message], r.own.closure(message)
		if result.Status != relay.Executed && r.isOwnBatch(closure) {
			return r.batchRowResult(result, closure, positions[row])
		}
		return result
	}
}

// Receipt returns the file with what has become of each row.
func (p *Payout) Receipt() *receipt.Receipt {
	line := p.Lines()
	return &receipt.Receipt{Table: p.file.Table, Line: func(row int) receipt.Line { return line(row).Line }}
}

// Line is a row of a payout, and its result.
type Line struct {
	receipt.Line
	// AlreadyPaid says that it was paid before the payout was opened.
	AlreadyPaid bool
}

// Lines returns a function that gives the line of a row, by its index in the file.
func (p *Payout) Lines() func(row int) Line {
	type part struct {
		run    *receipt.Run
		result func(int) MessageResult
		rows   int
	}
	parts := map[common.Address]*part{}
	for _, r := range p.Runs {
		parts[r.own.Token] = &part{run: r.receiptRun(), result: r.rowResults()}
	}
	inRun := make([]int, len(p.file.Rows)) // for each row of the file, its index in its run
	for i, row := range p.file.Rows {
		inRun[i] = parts[row.Token].rows
		parts[row.Token].rows++
	}
	return func(i int) Line {
		row := p.file.Rows[i]
		result := parts[row.Token].result(inRun[i])
		return Line{receipt.Line{Row: row, Run: parts[row.Token].run, Outcome: result.Outcome}, result.AlreadyPaid}
	}
}

func (r *Run) receiptRun() *receipt.Run {
	return &receipt.Run{RunKey: r.key(), ChainID: r.config.Client.Domain().ChainID, Symbol: r.config.Token.Symbol, Decimals: r.config.Token.Decimals}
}

// UpdateReceipts brings the payout's receipts at a path up to date, as [receipt.Update] does.
func (p *Payout) UpdateReceipts(path string) error {
	var sources []receipt.Source
	for _, r := range p.allRuns() {
		if r.own.begun() {
			sources = append(sources, receipt.Source{Run: r.receiptRun(), Outcomes: r.outcomesOf})
		}
	}
	if len(sources) == 0 {
		return nil
	}
	return receipt.Update(path, sources)
}

// outcomesOf returns the outcome of each of the given rows, as of the last look-up. It returns nil if the id was used
// for other rows, or if any outcome is unknown.
func (r *Run) outcomesOf(rows []sheet.Row) (outcomes []receipt.Outcome) {
	other := &Run{config: r.config, rows: rows, layout: newLayout(rows), own: r.own, times: r.times}
	other.alreadyPaid = make([]bool, other.messages())
	other.matchBatches()
	if other.rowsDiffer() || r.own.has(relay.Untraced) {
		return nil
	}
	for _, result := range other.Receipt() {
		outcomes = append(outcomes, result.Outcome)
	}
	return outcomes
}
