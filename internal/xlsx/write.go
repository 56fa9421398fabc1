package xlsx

import (
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// numberText matches the text of a [Number] cell.
var numberText = regexp.MustCompile(`^([^\d"-]*)(-?\d+(?:\.(\d+))?)([^\d"]*)$`)

// Write writes a workbook of one sheet, with its header frozen. A cell is stored as a number if isNumber
// says so of its column and no digit is lost. Any other is stored as text, and never as a formula.
func Write(w io.Writer, header []string, isNumber func(column int) bool, rows iter.Seq[[]string]) error {
	out := writer{file: excelize.NewFile(), styles: map[string]int{}}
	defer out.file.Close()
	if err := out.writeSheet(header, isNumber, rows); err != nil {
		return fmt.Errorf("write the workbook's rows: %w", err)
	}
	if err := out.file.Write(w); err != nil {
		return fmt.Errorf("write the workbook: %w", err)
	}
	return nil
}

type writer struct {
	file   *excelize.File
	styles map[string]int // by number format
}

func (w *writer) writeSheet(header []string, isNumber func(column int) bool, rows iter.Seq[[]string]) error {
	const columnWidth = 20
	stream, err := w.file.NewStreamWriter("Sheet1")
	if err != nil {
		return err
	}
	if err := stream.SetColWidth(1, len(header), columnWidth); err != nil {
		return err
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	number := 0
	writeRow := func(texts []string) (err error) {
		number++
		cells := make([]any, len(texts))
		for i, text := range texts {
			if cells[i], err = w.cell(text, number > 1 && isNumber(i)); err != nil {
				return err
			}
		}
		return stream.SetRow(CellName(0, number), cells)
	}
	if err := writeRow(header); err != nil {
		return err
	}
	for texts := range rows {
		if err := writeRow(texts); err != nil {
			return err
		}
	}
	return stream.Flush()
}

// cell gives text the Text format, so that it does not become a formula when someone edits it, and a
// number a format that shows all of it.
func (w *writer) cell(text string, isNumber bool) (any, error) {
	cell, code := excelize.Cell{Value: text}, "@"
	if isNumber {
		if match := numberText.FindStringSubmatch(text); match != nil {
			if plain, value, err := fifteenDigits(match[2]); err == nil && plain == match[2] {
				digits := strings.TrimSuffix("0."+strings.Repeat("0", len(match[3])), ".")
				cell.Value, code = value, literal(match[1])+digits+literal(match[4])
			}
		}
	}
	var err error
	if _, ok := w.styles[code]; !ok {
		w.styles[code], err = w.file.NewStyle(&excelize.Style{CustomNumFmt: &code})
	}
	cell.StyleID = w.styles[code]
	return cell, err
}

// literal quotes text for a number format.
func literal(text string) string {
	if text == "" {
		return ""
	}
	return `"` + text + `"`
}
