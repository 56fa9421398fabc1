package receipt

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/outfile"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/tablefile"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// releasedColumns are in every receipt, those of release 0.1.0 too.
var releasedColumns = []string{"row", "recipient", "amount", "status", "transaction", "block", "time", "message", "reason"}

// earlier is a receipt that was read from a file.
type earlier struct{ *sheet.Table }

// read reads the receipt at path, and returns an error if the file is not a receipt.
func read(path string) (earlier, error) {
	file, err := os.Open(path)
	if err != nil {
		return earlier{}, err
	}
	defer file.Close()
	table, err := tablefile.Read(file)
	if err != nil || slices.ContainsFunc(releasedColumns, func(name string) bool { return !slices.Contains(table.Header, name) }) {
		return earlier{}, fmt.Errorf("%s exists and is not a receipt", path)
	}
	return earlier{table}, nil
}

// cell returns the cell of a row under a name, or "" if there is no such column.
func (e earlier) cell(cells []string, name string) string {
	if i := slices.Index(e.Header, name); i >= 0 {
		return cells[i]
	}
	return ""
}

// mayChange reports whether a row's outcome may be replaced with now. A final outcome never changes. A payment that
// is not final may change, since a reorg can undo it, but not to unknown, which only means that the node cannot show
// it. Payments in a receipt from release 0.1.0, which did not record finality, count as final.
func (e earlier) mayChange(cells []string, now Outcome) bool {
	if e.cell(cells, "status") == string(relay.Executed) && (now.Status == relay.Unknown || e.cell(cells, "final") == "") {
		return false
	}
	return !strings.EqualFold(e.cell(cells, "final"), "true")
}

var plainDecimal = regexp.MustCompile(`^\d+\.\d+$`)

// sameCell reports whether two cells of a column say the same. Writing a cell can add apostrophes and
// replace control characters.
func sameCell(column, a, b string) bool {
	plain := func(cell string) string {
		switch {
		case common.IsHexAddress(cell), strings.EqualFold(cell, "true"), strings.EqualFold(cell, "false"):
			return strings.ToLower(cell)
		case column == "amount" && plainDecimal.MatchString(cell):
			return strings.TrimSuffix(strings.TrimRight(cell, "0"), ".")
		}
		return strings.ReplaceAll(printable.Text(cell), "'", "")
	}
	return a == b || plain(a) == plain(b)
}

// supersedes reports whether the receipt holds every fact of an earlier one.
func (r *Receipt) supersedes(old earlier) bool {
	if len(old.Rows) != len(r.Table.Rows) {
		return false
	}
	table, added := r.layout()
	header := slices.Clone(table.Header)
	for _, c := range added {
		header = append(header, c.Name)
	}
	// places maps each old column to a new one. Names may repeat or be empty, so each new column is matched only once.
	places := make([]int, len(old.Header))
	for i, name := range old.Header {
		places[i] = slices.IndexFunc(header, func(other string) bool { return sameCell("", name, other) })
		if places[i] >= 0 {
			header[places[i]] = "\x00taken"
		}
	}
	for row := range old.Rows {
		was := old.Cells(row)
		now := append(table.Cells(row), r.cells(row, added)...)
		mayChange := old.mayChange(was, r.Line(row).Outcome)
		for i, cell := range was {
			kept := places[i] >= 0 && sameCell(old.Header[i], cell, now[places[i]])
			updated := mayChange && isOutcome(old.Header[i])
			if cell != "" && !kept && !updated {
				return false
			}
		}
	}
	return true
}

// Source gives the present outcomes of a run's rows.
type Source struct {
	Run *Run
	// Outcomes returns the outcome of each row, or nil if these are not the run's rows or an outcome is unknown.
	Outcomes func([]sheet.Row) []Outcome
}

// Update refreshes the outcomes in the receipts at path and at its numbered names, for the rows that belong to the
// sources' runs. Each receipt keeps its own rows, so this also works after the payout file has been edited.
func Update(path string, sources []Source) error {
	for n := 1; outfile.HoldsData(outfile.Numbered(path, n)); n++ {
		old, err := read(outfile.Numbered(path, n))
		if err != nil {
			return err
		}
		changed := false
		for _, source := range sources {
			if old.update(source) {
				changed = true
			}
		}
		if changed {
			if err := outfile.Write(outfile.Numbered(path, n), old.write); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e earlier) update(source Source) (changed bool) {
	places, rows := e.rowsOf(source.Run)
	if len(rows) == 0 {
		return false
	}
	for i, outcome := range source.Outcomes(rows) {
		cells := e.Cells(places[i])
		if !e.mayChange(cells, outcome) {
			continue
		}
		for _, c := range outcomeColumns {
			if at := slices.Index(e.Header, c.Name); at >= 0 {
				cells[at] = c.cell(&Line{Outcome: outcome})
			}
		}
		var encoded sheet.Table
		encoded.Append(cells)
		if row := encoded.Rows[0]; row != e.Rows[places[i]] {
			e.Rows[places[i]] = row
			changed = true
		}
	}
	return changed
}

// rowsOf returns the rows that belong to a run, and their indexes in the receipt. It returns none if any is damaged.
func (e earlier) rowsOf(run *Run) (places []int, rows []sheet.Row) {
	identity := append(slices.Clone(runColumns), relayColumn)
	want := (&Receipt{Line: func(int) Line { return Line{Run: run} }}).cells(0, identity)
	for place := range e.Rows {
		cells := e.Cells(place)
		if !slices.EqualFunc(identity, want, func(c column, cell string) bool { return sameCell(c.Name, e.cell(cells, c.Name), cell) }) {
			continue
		}
		amount, err := relay.ParseAmount(e.cell(cells, "amount"), run.Decimals)
		if err != nil || !common.IsHexAddress(e.cell(cells, "recipient")) {
			return nil, nil
		}
		payment := relay.Payment{To: common.HexToAddress(e.cell(cells, "recipient")), Amount: amount}
		places = append(places, place)
		rows = append(rows, sheet.Row{Payment: payment})
	}
	return places, rows
}

func (e earlier) write(w io.Writer) error {
	return tablefile.Write(w, e.Table, nil, func(int) []string { return nil })
}
