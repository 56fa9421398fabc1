package xlsx

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// shownNumber matches a formatted number, and the text on either side of it.
var shownNumber = regexp.MustCompile(`^([^\d]*?)((?:\d[\d,'’\pZ]*)?\.?\d+(?:E[-+]\d+)?)\.?([^\d]*)$`)

// style holds the parts of a cell's style that affect how it is read.
type style struct {
	format *format
	struck bool
}

// format is a number format.
type format struct {
	id     int
	code   string // empty for a built-in format
	isDate bool
	// conditional is set if the format picks a section by the value, as in `[>999]0,"k";0`.
	conditional bool
	// scratchStyle is the format's style in the scratch workbook, once it has one.
	scratchStyle int
}

// shape is a cache key: a format, and a number's length, position of the point and count of significant digits. These
// decide whether the format shows the number in full. Applying a format is slow, so it is done once for each shape.
type shape struct {
	format                     *format
	length, point, significant int
}

// formats finds out what the cells of a workbook show.
type formats struct {
	styles   []style
	date1904 bool
	// affixes holds the text on either side of each shape that is shown in full.
	affixes map[shape][2]string
	// scratch is where excelize applies a format, which it does only to a cell.
	scratch *excelize.File
}

func newFormats(file *excelize.File, date1904 bool) *formats {
	f := &formats{date1904: date1904, affixes: map[shape][2]string{}, scratch: excelize.NewFile()}
	all := file.Styles
	if all == nil || all.CellXfs == nil {
		return f
	}
	byID := map[int]*format{}
	if all.NumFmts != nil {
		for _, custom := range all.NumFmts.NumFmt {
			byID[custom.NumFmtID] = customFormat(custom.FormatCode)
		}
	}
	for _, xf := range all.CellXfs.Xf {
		var s style
		if id := xf.NumFmtID; id != nil {
			if _, ok := byID[*id]; !ok {
				byID[*id] = builtInFormat(*id)
			}
			s.format = byID[*id]
		}
		if id := xf.FontID; id != nil && all.Fonts != nil && *id >= 0 && *id < len(all.Fonts.Font) {
			strike := all.Fonts.Font[*id].Strike
			s.struck = strike != nil && (strike.Val == nil || *strike.Val)
		}
		f.styles = append(f.styles, s)
	}
	return f
}

// builtInFormat returns the format that ECMA-376 gives an id, or nil for General and Text.
func builtInFormat(id int) *format {
	const generalID, textID = 0, 49
	if id == generalID || id == textID {
		return nil
	}
	return &format{id: id, isDate: 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58}
}

// customFormat returns the format that a code describes, or nil for General and Text.
func customFormat(code string) *format {
	if code == "" || code == "@" || strings.EqualFold(code, "General") {
		return nil
	}
	code = spellOutSigns(code)
	f := &format{code: code}
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			f.isDate = f.isDate || token.TType == nfp.TokenTypeDateTimes
			f.conditional = f.conditional || token.TType == nfp.TokenTypeCondition
		}
	}
	return f
}

// style returns the style that a cell's attribute names. A cell with no attribute has the first.
func (f *formats) style(id string) style {
	if index, _ := strconv.Atoi(id); index >= 0 && index < len(f.styles) {
		return f.styles[index]
	}
	return style{}
}

// fifteenDigits rounds a number to the 15 significant digits that a spreadsheet shows. A cell stores a
// binary fraction, so 0.1+0.2 is stored as 0.30000000000000004, and 15 digits always give back what was typed.
func fifteenDigits(text string) (plain string, value float64, err error) {
	value, err = strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err == nil {
		value, err = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	}
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return "", 0, fmt.Errorf("%.40q is not a number", text)
	}
	return strconv.FormatFloat(value, 'f', -1, 64), value, nil
}

// number returns the cell for a stored number.
func (f *formats) number(stored string, s style) (Cell, error) {
	plain, value, err := fifteenDigits(stored)
	if err != nil || s.format == nil || value <= 0 {
		return Cell{Text: plain, Kind: Number}, err
	}
	if s.format.isDate {
		return Cell{Text: f.date(value), Value: plain, Kind: Disguised}, nil
	}
	key := shape{format: s.format, length: len(plain), point: strings.IndexByte(plain, '.'), significant: len(strings.Trim(plain, "0."))}
	if affixes, ok := f.affixes[key]; ok && !s.format.conditional {
		return Cell{Text: affixes[0] + plain + affixes[1], Kind: Number}, nil
	}
	shown, err := f.apply(s.format, plain)
	if err != nil {
		return Cell{}, fmt.Errorf("apply its number format: %w", err)
	}
	match := shownNumber.FindStringSubmatch(shown)
	if match == nil || !sameNumber(match[2], plain) {
		return Cell{Text: shown, Value: plain, Kind: Disguised}, nil
	}
	if value >= 1 && match[2][0] == '0' {
		return Cell{Text: shown}, nil // a code, padded with zeros
	}
	f.affixes[key] = [2]string{match[1], match[3]}
	return Cell{Text: match[1] + plain + match[3], Kind: Number}, nil
}

func sameNumber(shown, plain string) bool {
	ungrouped, _, err := fifteenDigits(strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789.E+-", r) {
			return r
		}
		return -1
	}, shown))
	return err == nil && ungrouped == plain
}

// date writes a day number in ISO 8601, since a date's format depends on the reader's locale.
func (f *formats) date(value float64) string {
	date, _ := excelize.ExcelDateToTime(value, f.date1904) // it fails only below zero
	switch {
	case value < 1:
		return date.Format(time.TimeOnly)
	case value == math.Trunc(value):
		return date.Format(time.DateOnly)
	}
	return date.Format(time.DateTime)
}

// apply returns a number as a format shows it.
func (f *formats) apply(format *format, plain string) (shown string, err error) {
	const sheet, cell = "Sheet1", "A1"
	if format.scratchStyle == 0 {
		style := &excelize.Style{NumFmt: format.id}
		if format.code != "" {
			style.CustomNumFmt = &format.code
		}
		if format.scratchStyle, err = f.scratch.NewStyle(style); err != nil {
			return "", err
		}
	}
	if err := f.scratch.SetCellDefault(sheet, cell, plain); err != nil {
		return "", err
	}
	if err := f.scratch.SetCellStyle(sheet, cell, cell, format.scratchStyle); err != nil {
		return "", err
	}
	shown, err = f.scratch.GetCellValue(sheet, cell)
	return strings.TrimSpace(shown), err
}
