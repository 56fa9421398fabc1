// Package history lists what payout runs have paid, from the journal alone. Its work depends on the size of
// the answer, and not on that of the journal.
package history

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Filter chooses runs and payments. A field that is zero matches everything.
type Filter struct {
	store.Period
	Recipient common.Address
	Tokens    []common.Address
	TxHash    common.Hash
	// Run is an id. It also matches the remainders of that run.
	Run string
}

// IsZero reports whether the filter matches everything.
func (f Filter) IsZero() bool {
	return len(f.Tokens) == 0 && f.Period == store.Period{} && f.Recipient == common.Address{} && f.TxHash == common.Hash{} && f.Run == ""
}

// onlyToken returns the filter's token if it has exactly one, so that a query can use the index by token. Otherwise
// it returns the zero address.
func (f Filter) onlyToken() common.Address {
	if len(f.Tokens) != 1 {
		return common.Address{}
	}
	return f.Tokens[0]
}

func (f Filter) hasToken(token common.Address) bool {
	return len(f.Tokens) == 0 || slices.Contains(f.Tokens, token)
}

// Payment is one transfer of a run.
type Payment struct {
	receipt.Line
	// Input holds the row's own cells, as its one row. It has no header if the journal lacks the file.
	Input sheet.Table
	// Fee is the payment's share of what its transaction cost, in wei, or zero if that is not known. The
	// payments of all runs in a transaction share it equally.
	Fee uint256.Int
	// Unmatched says that the run's file has no such row, as when a Safe's owners have edited its batch.
	Unmatched bool
}

// Run is a run in one token, and what it has paid.
type Run struct {
	receipt.Run
	// Time is that of its last payment, or else of its start.
	Time time.Time
	// Rows is the number of rows in its file.
	Rows     int
	Payments []Payment
	Status   Status
}

// Status says how far a run has got.
type Status string

// The statuses of a run.
const (
	Paid       Status = "paid"       // it has a payment for each row
	Open       Status = "open"       // its messages or its Safe batch can still execute
	Incomplete Status = "incomplete" // some rows have no payment: it was cancelled, edited or has expired, or the node does not show them
	Unread     Status = "unread"     // release 0.1.0 began it, and its payments have not been read from the chain
)

// Totals returns what the run has paid, and its share of the fees in wei.
func (r *Run) Totals() (paid, fees uint256.Int) {
	for i := range r.Payments {
		paid.Add(&paid, &r.Payments[i].Row.Amount)
		fees.Add(&fees, &r.Payments[i].Fee)
	}
	return paid, fees
}

// PaidRows returns how many of the file's rows have a payment. The run's other payments are unmatched.
func (r *Run) PaidRows() int {
	return lo.CountBy(r.Payments, func(p Payment) bool { return !p.Unmatched })
}

// Book reads one chain's history.
type Book struct {
	chain *store.Chain
	runs  map[int64]*storedRun // a cache, by run number
}

// New returns the book of a chain.
func New(chain *store.Chain) *Book { return &Book{chain, map[int64]*storedRun{}} }

// storedRun is a run as the journal has it.
type storedRun struct {
	store.ListedRun
	run    receipt.Run
	layout sheet.Table // with no rows
}

// cacheRun decodes a run's record and adds it to the cache.
func (b *Book) cacheRun(listed store.ListedRun) (*storedRun, error) {
	s := &storedRun{ListedRun: listed}
	s.run = receipt.Run{RunKey: listed.RunKey, ChainID: b.chain.ChainID(), Symbol: listed.Symbol, Decimals: lo.FromPtr(listed.Decimals)}
	if listed.Layout != nil {
		if err := json.Unmarshal(listed.Layout, &s.layout); err != nil {
			return nil, fmt.Errorf("decode the columns of run %q: %w", listed.ID, err)
		}
	}
	b.runs[listed.Number] = s
	return s, nil
}

// runNumbered returns a run from the cache, or else from the journal.
func (b *Book) runNumbered(ctx context.Context, number int64) (*storedRun, error) {
	if s := b.runs[number]; s != nil {
		return s, nil
	}
	listed, err := b.chain.RunNumbered(ctx, number)
	if err != nil {
		return nil, err
	}
	return b.cacheRun(listed)
}

// Runs yields the runs whose time, token and id match, the newest first.
func (b *Book) Runs(ctx context.Context, f Filter) iter.Seq2[*Run, error] {
	return func(yield func(*Run, error) bool) {
		for listed, err := range b.listRuns(ctx, f) {
			if err != nil {
				yield(nil, err)
				return
			}
			if !f.hasToken(listed.Token) {
				continue
			}
			run, err := b.read(ctx, listed)
			if !yield(run, err) || err != nil {
				return
			}
		}
	}
}

func (b *Book) listRuns(ctx context.Context, f Filter) iter.Seq2[store.ListedRun, error] {
	if f.Run == "" {
		return b.chain.RunsIn(ctx, f.Period, f.onlyToken())
	}
	named, err := b.chain.RunsNamed(ctx, f.Run, payout.OwedSuffix)
	slices.Reverse(named)
	return each(lo.Filter(named, func(run store.ListedRun, _ int) bool { return f.Contains(run.Dated) && f.hasToken(run.Token) }), err)
}

func (b *Book) read(ctx context.Context, listed store.ListedRun) (*Run, error) {
	s, err := b.cacheRun(listed)
	if err != nil {
		return nil, err
	}
	paid, err := b.chain.PaidMessages(ctx, s.Number)
	if err != nil {
		return nil, err
	}
	run := &Run{Run: s.run, Time: timeOf(s.Dated), Rows: s.Rows, Status: Incomplete}
	for _, message := range paid {
		payments, err := b.paymentsOf(ctx, s, message)
		if err != nil {
			return nil, err
		}
		run.Payments = append(run.Payments, payments...)
	}
	switch {
	case s.Decimals == nil:
		run.Status = Unread
	case run.PaidRows() >= run.Rows:
		run.Status = Paid
	case s.Watched && len(paid)*payout.RowsPerMessage < run.Rows:
		run.Status = Open
	}
	slices.SortStableFunc(run.Payments, byRow)
	return run, nil
}

func byRow(a, b Payment) int { return cmp.Compare(a.Row.Line, b.Row.Line) }

// Payments yields the payments that match, the newest first.
func (b *Book) Payments(ctx context.Context, f Filter) iter.Seq2[*Payment, error] {
	return func(yield func(*Payment, error) bool) {
		for message, err := range b.listPaid(ctx, f) {
			var payments []Payment
			if err == nil {
				payments, err = b.matching(ctx, message, f)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range payments {
				if !yield(&payments[i], nil) {
					return
				}
			}
		}
	}
}

// listPaid yields the paid messages that could hold a matching payment, using the most selective index.
func (b *Book) listPaid(ctx context.Context, f Filter) iter.Seq2[store.PaidMessage, error] {
	if f.Run == "" {
		return b.chain.PaidIn(ctx, f.Period, store.PaidIndex{TxHash: f.TxHash, Recipient: f.Recipient, Token: f.onlyToken()})
	}
	var messages []store.PaidMessage
	for listed, err := range b.listRuns(ctx, Filter{Run: f.Run, Tokens: f.Tokens}) {
		if err != nil {
			return each[store.PaidMessage](nil, err)
		}
		paid, err := b.chain.PaidMessages(ctx, listed.Number)
		if err != nil {
			return each[store.PaidMessage](nil, err)
		}
		messages = append(messages, paid...)
	}
	slices.SortStableFunc(messages, func(a, b store.PaidMessage) int { return cmp.Compare(b.Time, a.Time) })
	return each(messages, nil)
}

func (b *Book) matching(ctx context.Context, message store.PaidMessage, f Filter) ([]Payment, error) {
	s, err := b.runNumbered(ctx, message.Run)
	if err != nil || !f.Contains(message.Time) || !f.hasToken(s.Token) || !matches(f.TxHash, message.TxHash) {
		return nil, err
	}
	payments, err := b.paymentsOf(ctx, s, message)
	return lo.Filter(payments, func(p Payment, _ int) bool { return matches(f.Recipient, p.Row.To) }), err
}

// paymentsOf returns what the chain showed that a message paid, each payment with its row if the journal has one.
func (b *Book) paymentsOf(ctx context.Context, s *storedRun, message store.PaidMessage) ([]Payment, error) {
	unpaid, err := b.rowsLeftFor(ctx, message)
	if err != nil {
		return nil, err
	}
	sharing, err := b.chain.PaymentsIn(ctx, message.TxHash)
	if err != nil {
		return nil, err
	}
	var share uint256.Int
	share.Div(&message.Fee, uint256.NewInt(uint64(sharing)))
	payments := make([]Payment, len(message.Payments))
	for i, paid := range message.Payments {
		p := &payments[i]
		p.Run = &s.run
		p.Outcome = outcomeOf(message)
		p.Row.Payment = paid
		p.Fee = share
		if same := unpaid[paid]; len(same) > 0 {
			p.Row = rowOf(same[0])
			p.Input = s.layout
			p.Input.Rows = []string{same[0].Cells}
			unpaid[paid] = same[1:]
		} else if s.Layout != nil {
			p.Unmatched = true
			p.Reason = "this transfer matches no row of the file"
		}
	}
	slices.SortStableFunc(payments, byRow)
	return payments, nil
}

// rowsLeftFor returns the rows that a message's payments can match, which are normally the message's own rows. A
// Safe's owners may reorder a batch, so for a batch it returns the rows of all the run's messages in that
// transaction, less the rows that earlier messages have matched.
func (b *Book) rowsLeftFor(ctx context.Context, message store.PaidMessage) (map[relay.Payment][]store.RunRow, error) {
	indexes, taken := []int{message.Index}, []relay.Payment(nil)
	if message.ID == (common.Hash{}) && len(message.Payments) > 0 { // a Safe batch
		for other, err := range b.chain.PaidIn(ctx, store.Period{}, store.PaidIndex{TxHash: message.TxHash}) {
			if err != nil {
				return nil, err
			}
			if other.Run != message.Run || other.Index == message.Index {
				continue
			}
			indexes = append(indexes, other.Index)
			if other.Index < message.Index {
				taken = append(taken, other.Payments...)
			}
		}
	}
	left := map[relay.Payment][]store.RunRow{}
	for _, index := range slices.Sorted(slices.Values(indexes)) {
		rows, err := b.chain.RunRows(ctx, message.Run, index, index)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			left[row.Payment] = append(left[row.Payment], row)
		}
	}
	for _, payment := range taken {
		left[payment] = lo.Drop(left[payment], 1)
	}
	return left, nil
}

func rowOf(row store.RunRow) sheet.Row {
	return sheet.Row{Payment: row.Payment, Line: int(row.Line), Name: row.Name, Note: row.Note}
}

func outcomeOf(m store.PaidMessage) receipt.Outcome {
	return receipt.Outcome{
		Report: relay.Report{ID: m.ID, Status: relay.Executed, TxHash: m.TxHash, BlockNumber: m.BlockNumber, Final: m.Final}, Time: timeOf(m.Time),
	}
}

func timeOf(unix uint64) time.Time {
	return lo.Ternary(unix == 0, time.Time{}, time.Unix(int64(unix), 0).UTC())
}

func matches[T comparable](wanted, value T) bool { return lo.IsEmpty(wanted) || wanted == value }

// each yields some items, or else an error.
func each[T any](items []T, err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err != nil {
			yield(lo.Empty[T](), err)
			return
		}
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// Details describes the cells of the payment's row that the payment itself does not give, such as an invoice number.
func (p *Payment) Details() string {
	if len(p.Input.Rows) == 0 {
		return ""
	}
	recipient := strings.ToLower(p.Row.To.Hex())
	var details []string
	for i, cell := range p.Input.Cells(0) {
		if cell != "" && !strings.Contains(strings.ToLower(cell), recipient) {
			details = append(details, p.Input.Header[i]+": "+cell)
		}
	}
	return strings.Join(details, "; ")
}
