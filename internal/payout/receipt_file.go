package payout

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/safecsv"
	"github.com/transferrelay/transferrelay/relay"
)

var (
	// outcomeColumns start every receipt, those of release 0.1.0 too.
	outcomeColumns = []string{"row", "recipient", "amount", "status", "transaction", "block", "time", "message", "reason"}
	// runColumns say whose receipt it is.
	runColumns     = []string{"run", "payer", "token", "relay", "chain"}
	receiptColumns = slices.Concat(outcomeColumns, []string{"final"}, runColumns, []string{"name", "note"})
)

func (r *Run) runCells() []string {
	return []string{r.ID(), r.own.Payer.Hex(), r.own.Token.Hex(), r.own.Relay.Hex(), strconv.FormatUint(r.config.Client.Domain().ChainID, 10)}
}

// WriteReceipt writes [Run.Receipt] as CSV.
func (r *Run) WriteReceipt(w io.Writer) error {
	run := r.runCells()
	return safecsv.Write(w, receiptColumns, func(yield func([]string) bool) {
		for row, outcome := range r.Receipt() {
			var block, when string
			if outcome.BlockNumber != 0 {
				block = strconv.FormatUint(outcome.BlockNumber, 10)
			}
			if !outcome.Time.IsZero() {
				when = outcome.Time.Format(time.RFC3339)
			}
			if !yield(slices.Concat([]string{
				strconv.Itoa(row.Line), row.To.Hex(), relay.FormatAmount(row.Amount, r.config.Token.Decimals),
				string(outcome.Status), hexOrBlank(outcome.TxHash), block, when, hexOrBlank(outcome.ID), outcome.Reason,
				strconv.FormatBool(outcome.Final),
			}, run, []string{row.Name, row.Note})) {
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

// ReceiptPath returns path, unless another run's receipt is there. It then numbers the name, as in
// receipt.2.csv, up to the first that is free or holds this run's receipt. It fails at a file that
// is neither empty nor a receipt.
func (r *Run) ReceiptPath(path string) (string, error) {
	extension := filepath.Ext(path)
	for n, candidate := 2, path; ; n++ {
		taken, err := r.holdsOtherReceipt(candidate)
		if err != nil || !taken {
			return candidate, err
		}
		candidate = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, extension), n, extension)
	}
}

// holdsNothing reports whether writing to a path would destroy nothing: it is missing, empty, or not a regular file.
func holdsNothing(path string) bool {
	info, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && (!info.Mode().IsRegular() || info.Size() == 0)
}

func (r *Run) holdsOtherReceipt(path string) (bool, error) {
	if holdsNothing(path) {
		return false, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	records := csv.NewReader(file)
	header, _ := records.Read() // what is not CSV is no receipt
	// A spreadsheet that saves a receipt may put a byte order mark in front.
	if !strings.HasPrefix(strings.TrimPrefix(strings.Join(header, ","), "\ufeff"), strings.Join(outcomeColumns, ",")) {
		return false, fmt.Errorf("%s exists and is not a receipt", path)
	}
	return r.isOtherReceipt(header, records), nil
}

// isOtherReceipt reports whether a receipt is that of another run. One of release 0.1.0 does not
// name its run, and counts as this one's only if it shows no message but this run's.
func (r *Run) isOtherReceipt(header []string, file *csv.Reader) bool {
	own := map[string]bool{"": true}
	for _, outcome := range r.Results() {
		own[hexOrBlank(outcome.ID)] = true
	}
	for {
		cells, err := file.Read()
		if err != nil {
			return !errors.Is(err, io.EOF)
		}
		cell := func(column string) string {
			if i := slices.Index(header, column); i >= 0 {
				return cells[i]
			}
			return ""
		}
		if cell("payer") == "" {
			if !own[cell("message")] {
				return true
			}
			continue
		}
		// An id that a spreadsheet would run as a formula has gained an apostrophe.
		return !slices.EqualFunc(runColumns, r.runCells(), func(column, want string) bool {
			return cell(column) == want || cell(column) == "'"+want
		})
	}
}
