package payout

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/outfile"
	"github.com/transferrelay/transferrelay/internal/safecsv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// OwedFile is what a payout file still owes in each of its tokens.
type OwedFile struct {
	Tokens []*Owed
	source *sheet.Sheet // the original payout file, or nil
}

// Rows returns the rows that are owed, in the order of the whole file.
func (f *OwedFile) Rows() []sheet.Row {
	var rows []sheet.Row
	for _, owed := range f.Tokens {
		for _, row := range owed.Rows {
			row.Token = owed.Token.Address
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b sheet.Row) int { return cmp.Compare(a.Line, b.Line) })
	return rows
}

// IsSettled reports whether everyone has been paid exactly what the file gives them.
func (f *OwedFile) IsSettled() bool {
	return lo.EveryBy(f.Tokens, func(owed *Owed) bool { return len(owed.Rows)+len(owed.Overpaid) == 0 })
}

// Write writes the rows as a payout file, below titles for [Config.ReadOwedHeader]. It keeps the columns of
// the whole file that were not used, such as invoice numbers, unless it would then need flags to be read.
func (f *OwedFile) Write(w io.Writer) error {
	rows := f.Rows()
	options := sheet.Options{Tokens: lo.Map(f.Tokens, func(owed *Owed, _ int) sheet.Token {
		return sheet.Token{Address: owed.Token.Address, Decimals: owed.Token.Decimals, Symbol: owed.Token.Symbol}
	})}
	same := func(a, b sheet.Row) bool { return a.Payment == b.Payment && a.Token == b.Token }
	if f.source != nil && len(f.source.Unused) > 0 {
		var text bytes.Buffer
		if err := f.write(&text, rows, f.source.Unused); err != nil {
			return err
		}
		if again, err := sheet.Read(bytes.NewReader(text.Bytes()), options); err == nil && slices.EqualFunc(again.Rows, rows, same) {
			_, err := text.WriteTo(w)
			return err
		}
	}
	return f.write(w, rows, nil)
}

// write writes the titles and the rows. kept names the columns to copy from the source file.
func (f *OwedFile) write(w io.Writer, rows []sheet.Row, kept []string) error {
	decimals := map[common.Address]uint8{}
	for _, owed := range f.Tokens {
		decimals[owed.Token.Address] = owed.Token.Decimals
		var token *common.Address
		if len(f.Tokens) > 1 {
			token = &owed.Token.Address
		}
		if _, err := fmt.Fprintln(w, owed.title(token)); err != nil {
			return fmt.Errorf("write the title: %w", err)
		}
	}
	kept = lo.Filter(lo.Uniq(kept), func(name string, _ int) bool { return slices.Contains(f.source.Table.Header, name) })
	return safecsv.Write(w, append([]string{"recipient", "amount", "token", "name", "note"}, kept...), func(yield func([]string) bool) {
		for _, row := range rows {
			cells := []string{row.To.Hex(), relay.FormatAmount(row.Amount, decimals[row.Token]), row.Token.Hex(), row.Name, row.Note}
			for _, name := range kept {
				i, _ := slices.BinarySearchFunc(f.source.Rows, row.Line, func(row sheet.Row, line int) int { return cmp.Compare(row.Line, line) })
				cells = append(cells, f.source.Table.Cells(i)[slices.Index(f.source.Table.Header, name)])
			}
			if !yield(cells) {
				return
			}
		}
	})
}

// CheckPath refuses a path that holds anything but an earlier file of what the same payout owes.
func (f *OwedFile) CheckPath(path string) error {
	if !outfile.HoldsData(path) {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "\ufeff"), "\n")
	earlier, _, err := parseTitle(title)
	// A remainder's id starts with that of the remainder before it. Release 0.1.0 named no payer.
	follows := func(owed *Owed) bool {
		samePayer := earlier.Payer == owed.Payer || earlier.Payer == common.Address{}
		return samePayer && strings.HasPrefix(owed.ID, earlier.ID) && firstID(owed.ID) == firstID(earlier.ID)
	}
	if err != nil || !slices.ContainsFunc(f.Tokens, follows) {
		return fmt.Errorf("%s exists and is not this run's file of what is owed; name another file", path)
	}
	return nil
}
