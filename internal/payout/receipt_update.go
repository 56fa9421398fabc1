package payout

import (
	"encoding/csv"
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// UpdateReceipt rewrites the run's receipt at [Run.ReceiptPath], if there is one and the outcome of
// each row is known. The receipt keeps its rows, so this also works once the payout file is edited.
func (r *Run) UpdateReceipt(path string) error {
	if !r.own.begun() {
		return nil
	}
	path, err := r.ReceiptPath(path)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	rows := r.readReceiptRows(csv.NewReader(file))
	if err := file.Close(); err != nil {
		return err
	}
	run := r
	if len(rows) > 0 {
		if receipted := r.withRows(rows); receipted.hasReceipt() {
			run = receipted
		}
	}
	if !run.hasReceipt() {
		return nil
	}
	if file, err = os.Create(path); err != nil {
		return err
	}
	return errors.Join(run.WriteReceipt(file), file.Close())
}

// withRows returns what the last look-up shows of other rows under the run's id. It is good only for a receipt.
func (r *Run) withRows(rows []sheet.Row) *Run {
	other := &Run{config: r.config, rows: rows, layout: newLayout(rows), own: r.own, times: r.times}
	other.alreadyPaid = make([]bool, other.messages())
	return other
}

// readReceiptRows returns the rows that a receipt is for, or nil if it is damaged.
func (r *Run) readReceiptRows(file *csv.Reader) (rows []sheet.Row) {
	records, err := file.ReadAll()
	if err != nil || len(records) == 0 {
		return nil
	}
	name, note := slices.Index(records[0], "name"), slices.Index(records[0], "note")
	if name < 0 || note < 0 {
		return nil
	}
	for _, cells := range records[1:] {
		line, lineErr := strconv.Atoi(cells[0])
		amount, amountErr := relay.ParseAmount(cells[2], r.config.Token.Decimals)
		if lineErr != nil || amountErr != nil || !common.IsHexAddress(cells[1]) {
			return nil
		}
		payment := relay.Payment{To: common.HexToAddress(cells[1]), Amount: amount}
		rows = append(rows, sheet.Row{Line: line, Payment: payment, Name: cells[name], Note: cells[note]})
	}
	return rows
}
