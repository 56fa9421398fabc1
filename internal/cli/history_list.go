package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/history"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/internal/safecsv"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// listing says how to find runs or payments, and how to write each as a table's line, as CSV and as JSON.
type listing[T any] struct {
	noun                   string
	find                   func(*history.Book, context.Context, history.Filter) iter.Seq2[T, error]
	tableHeader, csvHeader string // column names, separated by spaces
	table, csv             func(T) []string
	json                   func(T) any
}

var runListing = listing[*history.Run]{
	noun: "run", find: (*history.Book).Runs,
	tableHeader: "DATE RUN CHAIN STATUS ROWS PAID GAS PAYER",
	table: func(r *history.Run) []string {
		paid, fees := r.Totals()
		rows := fmt.Sprintf("%d of %d", r.PaidRows(), r.Rows)
		amount := formatIn(&r.Run, paid)
		if unmatched := len(r.Payments) - r.PaidRows(); unmatched > 0 {
			rows += fmt.Sprintf(", and %s of no row", show.Count(unmatched, "transfer"))
		}
		if r.Status == history.Unread {
			rows, amount = strconv.Itoa(r.Rows), "token "+r.Token.Hex()
		}
		return []string{
			timeCell(r.Time, time.DateOnly), r.ID, fmt.Sprint(r.ChainID), string(r.Status),
			rows, amount, roughFee(&r.Run, fees), r.Payer.Hex(),
		}
	},
	csvHeader: "time run chain payer token symbol status rows paid_rows payments amount gas_cost transactions",
	csv: func(r *history.Run) []string {
		_, fees := r.Totals()
		count := func(n int) string { return lo.Ternary(r.Status == history.Unread, "", strconv.Itoa(n)) }
		return []string{
			timeCell(r.Time, time.RFC3339), r.ID, fmt.Sprint(r.ChainID), r.Payer.Hex(), r.Token.Hex(), r.Symbol, string(r.Status), strconv.Itoa(r.Rows),
			count(r.PaidRows()), count(len(r.Payments)), amountOf(r), exactFee(fees), strings.Join(transactionsOf(r), " "),
		}
	},
	json: func(r *history.Run) any {
		_, fees := r.Totals()
		return struct {
			runJSON
			Time         time.Time      `json:"time,omitzero"`
			Status       history.Status `json:"status"`
			Rows         int            `json:"rows"`
			PaidRows     int            `json:"paidRows"`
			Amount       string         `json:"amount,omitempty"`
			Fee          string         `json:"gasCostWei,omitempty"`
			Transactions []string       `json:"transactions"`
			Payments     []any          `json:"payments"`
		}{
			runJSON: runJSONOf(&r.Run), Time: r.Time, Status: r.Status, Rows: r.Rows, PaidRows: r.PaidRows(),
			Amount: amountOf(r), Fee: feeInWei(fees), Transactions: transactionsOf(r),
			Payments: lo.Map(r.Payments, func(p history.Payment, _ int) any { return paymentJSON(&p) }),
		}
	},
}

var paymentListing = listing[*history.Payment]{
	noun: "payment", find: (*history.Book).Payments,
	tableHeader: "DATE RUN CHAIN RECIPIENT AMOUNT GAS TRANSACTION NAME",
	table: func(p *history.Payment) []string {
		return []string{
			timeCell(p.Time, time.DateOnly), p.Run.ID, fmt.Sprint(p.Run.ChainID), p.Row.To.Hex(), formatIn(p.Run, p.Row.Amount), roughFee(p.Run, p.Fee),
			p.TxHash.Hex() + lo.Ternary(p.Final, "", " (not final)"), lo.Ternary(p.Unmatched, "("+p.Reason+")", p.Row.Name),
		}
	},
	csvHeader: "time run chain payer token symbol recipient amount gas_cost transaction block final unmatched name note input",
	csv: func(p *history.Payment) []string {
		return []string{
			timeCell(p.Time, time.RFC3339), p.Run.ID, fmt.Sprint(p.Run.ChainID), p.Run.Payer.Hex(), p.Run.Token.Hex(), p.Run.Symbol, p.Row.To.Hex(),
			relay.FormatAmount(p.Row.Amount, p.Run.Decimals), exactFee(p.Fee), p.TxHash.Hex(), fmt.Sprint(p.BlockNumber), fmt.Sprint(p.Final),
			fmt.Sprint(p.Unmatched), p.Row.Name, p.Row.Note, p.Details(),
		}
	},
	json: paymentJSON,
}

func paymentJSON(p *history.Payment) any {
	var input map[string]string
	if len(p.Input.Rows) > 0 {
		input = cellsByName(&p.Input, 0)
	}
	return struct {
		runJSON
		Row         int               `json:"row,omitempty"`
		Recipient   string            `json:"recipient"`
		Amount      string            `json:"amount"`
		Time        time.Time         `json:"time,omitzero"`
		TxHash      common.Hash       `json:"txHash"`
		BlockNumber uint64            `json:"blockNumber"`
		Final       bool              `json:"final"`
		Unmatched   bool              `json:"unmatched"`
		Fee         string            `json:"gasCostWei,omitempty"`
		Input       map[string]string `json:"input,omitempty"`
	}{
		runJSON: runJSONOf(p.Run), Row: p.Row.Line, Recipient: p.Row.To.Hex(), Amount: relay.FormatAmount(p.Row.Amount, p.Run.Decimals),
		Time: p.Time, TxHash: p.TxHash, BlockNumber: p.BlockNumber, Final: p.Final, Unmatched: p.Unmatched,
		Fee: feeInWei(p.Fee), Input: input,
	}
}

// amountOf returns what a run has paid, or "" if that has not been read.
func amountOf(r *history.Run) string {
	paid, _ := r.Totals()
	return lo.Ternary(r.Status == history.Unread, "", relay.FormatAmount(paid, r.Decimals))
}

func transactionsOf(r *history.Run) []string {
	return lo.UniqMap(r.Payments, func(p history.Payment, _ int) string { return p.TxHash.Hex() })
}

func formatIn(run *receipt.Run, amount uint256.Int) string {
	return relay.FormatAmount(amount, run.Decimals) + " " + cmp.Or(run.Symbol, run.Token.Hex())
}

func timeCell(t time.Time, layout string) string { return lo.Ternary(t.IsZero(), "", t.Format(layout)) }

// The next three functions format a gas cost. Zero means that the cost is unknown, so they leave it blank.

func roughFee(run *receipt.Run, wei uint256.Int) string {
	return lo.Ternary(wei.IsZero(), "", show.Chain(run.ChainID).RoughCoins(wei.ToBig()))
}

func feeInWei(wei uint256.Int) string { return lo.Ternary(wei.IsZero(), "", wei.Dec()) }

func exactFee(wei uint256.Int) string {
	return lo.Ternary(wei.IsZero(), "", relay.FormatAmount(wei, show.EtherDecimals))
}

// list prints what matches on each chain, up to the limit.
func list[T any](ctx context.Context, a *app, f historyFlags, l listing[T], chains []*store.Chain, filter history.Filter) error {
	var count uint
	var findErr error
	truncated := false
	items := func(yield func(T) bool) {
		for _, chain := range chains {
			for item, err := range l.find(history.New(chain), ctx, filter) {
				if err != nil {
					findErr = err
					return
				}
				if f.limit > 0 && count == f.limit {
					truncated = true
					return
				}
				if !yield(item) {
					return
				}
				count++
			}
		}
	}
	out := bufio.NewWriter(a.stdout)
	writeErr := l.write(out, items, a.json, f.csv)
	flushErr := out.Flush()
	if err := cmp.Or(findErr, writeErr, flushErr); err != nil {
		return err
	}
	if truncated {
		a.notef("These are the latest %s. For more, give a filter or --limit.", show.Count(int(count), l.noun))
	} else if count == 0 {
		a.notef("The journal has no such %s.", l.noun)
	}
	return nil
}

func (l listing[T]) write(w io.Writer, items iter.Seq[T], asJSON, asCSV bool) error {
	switch {
	case asCSV:
		return safecsv.Write(w, strings.Fields(l.csvHeader), func(yield func([]string) bool) {
			items(func(item T) bool { return yield(l.csv(item)) })
		})
	case asJSON:
		encoder := json.NewEncoder(w)
		for item := range items {
			if err := encoder.Encode(l.json(item)); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	header := strings.ReplaceAll(l.tableHeader, " ", "\t") + "\n" // printed with the first item, so an empty list prints nothing
	for item := range items {
		cells := lo.Map(l.table(item), func(cell string, _ int) string { return printable.Text(cell) })
		fmt.Fprintln(table, header+strings.Join(cells, "\t"))
		header = ""
	}
	return table.Flush()
}
