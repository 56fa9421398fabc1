package sheet_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/transferrelay/transferrelay/internal/tablefile"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

const tab = "Sheet1"

// An edit changes a workbook.
type edit func(*excelize.File) error

func set(cell string, value any) edit {
	return func(f *excelize.File) error { return f.SetCellValue(tab, cell, value) }
}

func styled(cell string, style excelize.Style) edit {
	return func(f *excelize.File) error {
		id, err := f.NewStyle(&style)
		if err != nil {
			return err
		}
		return f.SetCellStyle(tab, cell, cell, id)
	}
}

func formatted(cell, code string) edit { return styled(cell, excelize.Style{CustomNumFmt: &code}) }

func copied(name string) edit {
	return func(f *excelize.File) error {
		index, err := f.NewSheet(name)
		if err != nil {
			return err
		}
		return f.CopySheet(0, index)
	}
}

// workbook pays Ann 1000.5 and Bob 2.125 until it is edited.
func workbook(t *testing.T, edits ...edit) []byte {
	t.Helper()
	f := excelize.NewFile()
	for i, row := range [][]any{{"Wallet", "Amount", "Invoice No"}, {ann, 1000.5, 500}, {bob, 2.125, "=1+1"}} {
		require.NoError(t, f.SetSheetRow(tab, fmt.Sprint("A", i+1), &row))
	}
	for _, apply := range edits {
		require.NoError(t, apply(f))
	}
	packed, err := f.WriteToBuffer()
	require.NoError(t, err)
	return packed.Bytes()
}

// rewritten replaces text in a workbook's XML, for what excelize does not write.
func rewritten(t *testing.T, packed []byte, oldNew ...string) []byte {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	require.NoError(t, err)
	parts := map[string]string{}
	for _, part := range archive.File {
		r, err := part.Open()
		require.NoError(t, err)
		text, err := io.ReadAll(r)
		require.NoError(t, err)
		parts[part.Name] = strings.NewReplacer(oldNew...).Replace(string(text))
	}
	return zipped(t, parts)
}

func zipped(t *testing.T, parts map[string]string) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range parts {
		w, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(w, text)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.Bytes()
}

func TestAWorkbookSavedByLibreOffice(t *testing.T) {
	file, err := os.ReadFile("testdata/libreoffice.xlsx")
	require.NoError(t, err)
	s, err := sheet.Read(bytes.NewReader(file), twoTokens)
	require.NoError(t, err)
	assert.Equal(t, map[common.Address]uint256.Int{dollar.Address: {1900_500_000}, euro.Address: {30}}, s.Totals)
	assert.Equal(t, []sheet.Skipped{{Line: 1, Text: "Contractor payments"}, {Line: 6, Text: "total 1900.8"}}, s.Skipped)
	assert.Equal(t, []string{"Ann", "00042", "2027-01-31", "21", "90.5", "$1900.5", "USD", ann}, s.Table.Cells(0))
	assert.Equal(t, []string{"Bob", "00043", "2027-02-01", "", "", "0.3 €", "EURC", bob}, s.Table.Cells(1))
	assert.Equal(t, []int{3, 4, 5}, s.Table.Numbers)
}

func TestAWorkbooksAmountIsWhatItShows(t *testing.T) {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	for want, file := range map[string][]byte{
		"1000.5":           workbook(t, formatted("B2", accounting)),
		"0.3":              rewritten(t, workbook(t), "<v>1000.5</v>", "<f>0.1+0.2</f><v>0.30000000000000004</v>"),
		"123456789.123456": workbook(t, set("B2", 123456789.123456), formatted("B2", "0.000000000000000000")),
		"0.00005":          rewritten(t, workbook(t), "1000.5", "5.0000000000000002E-5"),
		"1.125":            workbook(t, set("B2", 1.125), func(f *excelize.File) error { return f.RemoveRow(tab, 1) }, func(f *excelize.File) error { return f.RemoveCol(tab, "C") }),
		"1250.5":           workbook(t, set("B2", "1.250,50")),
		"7":                workbook(t, set("B2", 7), formatted("B2", `#,##0.00" USDC"`)),
		"9":                workbook(t, set("B2", 9), formatted("B2", "[$$-409]#,##0.00"), set("B4", 0)),
		"8":                workbook(t, set("B2", 8), copied("Old"), func(f *excelize.File) error { return f.SetSheetVisible("Old", false) }),
	} {
		s, err := sheet.Read(bytes.NewReader(file), usdc)
		require.NoError(t, err, want)
		assert.Equal(t, []string{ann + " " + want, bob + " 2.125"}, payments(s))
	}
}

func TestWorkbookRefusals(t *testing.T) {
	var oversized bytes.Buffer
	archive := zip.NewWriter(&oversized)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 256<<20 + 1})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	encrypted, err := excelize.Encrypt(workbook(t), &excelize.Options{Password: "secret"})
	require.NoError(t, err)
	var wide strings.Builder
	for range 400 {
		wide.WriteString(`<row><c r="XFD1"><v>1</v></c></row>`)
	}

	for want, file := range map[string][]byte{
		`row 3: cell B3 holds 2.125, but its format shows "2.13"`: workbook(t, set("B2", 2.12), formatted("B2", "0.00"), formatted("B3", "0.00")),
		`its format shows "100050%"`:                              workbook(t, formatted("B2", "0%")),
		`its format shows "2"`:                                    workbook(t, set("B2", 2000), formatted("B2", "#,##0,")),
		`its format shows "2027-01-31"`:                           workbook(t, set("B2", 46418), styled("B2", excelize.Style{NumFmt: 14})),
		`row 2: the amount is in "£"`:                             workbook(t, formatted("B2", "[$£-809]#,##0.00")),
		`row 2: the amount is in "CAD"`:                           workbook(t, formatted("B2", "[$$-1009]#,##0.00")),
		`row 2: the amount is in "AUD"`:                           workbook(t, formatted("B2", "#,##0.00 [$$-en-AU]")),
		`row 2: amount "-5" is negative`:                          workbook(t, set("B2", -5), formatted("B2", "0;[Red]0")),
		`row 2: amount "1.500" is ambiguous`:                      workbook(t, set("B2", "1.500")),
		"row 2: cell B2 is struck through":                        workbook(t, styled("B2", excelize.Style{Font: &excelize.Font{Strike: true}})),
		"row 2: cell B2 holds a formula with no stored value":     rewritten(t, workbook(t), "<v>1000.5</v>", "<f>1+1</f><v/>"),
		"row 4: cell A4 holds a formula with no stored value":     workbook(t, func(f *excelize.File) error { return f.SetCellFormula(tab, "A4", "A3") }),
		`row 2: cell B2 holds the error "#REF!"`:                  rewritten(t, workbook(t), "><v>1000.5</v>", ` t="e"><v>#REF!</v>`),
		`leave its column out with --column ignore='Invoice No'`:  rewritten(t, workbook(t), "><v>500</v>", ` t="e"><v>#N/A</v>`),
		"row 3: the row is hidden or filtered out":                workbook(t, func(f *excelize.File) error { return f.SetRowVisible(tab, 3, false) }),
		`column "Amount" is hidden`:                               workbook(t, func(f *excelize.File) error { return f.SetColVisible(tab, "B", false) }),
		"row 3: the amount is missing":                            rewritten(t, workbook(t), "</sheetData>", `</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>`),
		"give --column ignore='column 5'":                         workbook(t, set("E3", "on hold")),
		"choose one with --sheet Sheet1 or --sheet 'Feb 2027'":    workbook(t, copied("Feb 2027")),
		`the workbook is damaged: sheet "Sheet1"`:                 rewritten(t, workbook(t), `<row r="3"`, `<row r=3`),
		"the limit for a workbook is 5000000 cells":               rewritten(t, workbook(t), "</sheetData>", wide.String()+"</sheetData>"),
		"the limit for a workbook is 256 MiB unpacked":            oversized.Bytes(),
		"the workbook is encrypted":                               encrypted,
		"old .xls format":                                         []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
		"OpenDocument (.ods)":                                     zipped(t, map[string]string{"content.xml": ""}),
		"Apple Numbers":                                           zipped(t, map[string]string{"Index/Document.iwa": ""}),
		"a zip archive, and not":                                  zipped(t, map[string]string{"payroll.csv": ""}),
	} {
		_, err := sheet.Read(bytes.NewReader(file), usdc)
		assert.ErrorContains(t, err, want)
	}
	_, err = sheet.Read(&endless{text: "PK\x03\x04" + strings.Repeat("z", 1<<16)}, usdc)
	require.ErrorContains(t, err, "the limit for a workbook is 64 MiB")
}

func TestAChosenSheet(t *testing.T) {
	file := workbook(t, copied("Feb"), set("B2", 1))
	options := usdc
	options.Sheet = "feb"
	s, err := sheet.Read(bytes.NewReader(file), options)
	require.NoError(t, err)
	assert.Equal(t, ann+" 1000.5", payments(s)[0])

	options.Sheet = "March"
	_, err = sheet.Read(bytes.NewReader(file), options)
	require.EqualError(t, err, `the workbook has no sheet "March": choose one with --sheet Sheet1 or --sheet Feb`)
}

func TestATableIsWrittenBackAndReadAgain(t *testing.T) {
	const exact = "29.047068684226095637"
	for formula, file := range map[string][]byte{
		"=1+1":  workbook(t, formatted("B2", `"$"0.00`)),
		"'=1+1": []byte(expand("Wallet;Amount;Invoice No\nANN;$1000.5;500\nBOB;2.125;=1+1\n")),
	} {
		s, err := sheet.Read(bytes.NewReader(file), usdc)
		require.NoError(t, err)
		var written bytes.Buffer
		require.NoError(t, tablefile.Write(&written, &s.Table, []tablefile.Column{{Name: "paid", Number: true}}, func(row int) []string {
			return []string{[]string{"1.5", exact}[row]}
		}))
		again, err := tablefile.Read(bytes.NewReader(written.Bytes()))
		require.NoError(t, err)
		assert.Equal(t, s.Table.Workbook, again.Workbook)
		assert.Equal(t, []string{"Wallet", "Amount", "Invoice No", "paid"}, again.Header)
		assert.Equal(t, []string{ann, "$1000.5", "500", "1.5"}, again.Cells(0))
		assert.Equal(t, []string{bob, "2.125", formula, exact}, again.Cells(1))
		if again.Workbook {
			assert.Equal(t, []int{1}, again.Numbers)
		}
	}
}

// BenchmarkFinanceExport reads the same 100,000 rows as CSV and as a workbook with shared strings.
func BenchmarkFinanceExport(b *testing.B) {
	var text bytes.Buffer
	book := excelize.NewFile()
	row := []any{"Contractor", "Email", "Invoice No", "Wallet Address", "Amount Due", "Currency", "Cost Centre"}
	for i := range 100_001 {
		fmt.Fprintf(&text, "%v,%v,%v,%v,%v,%v,%v\n", row...)
		require.NoError(b, book.SetSheetRow(tab, fmt.Sprint("A", i+1), &row))
		row = []any{fmt.Sprint("Person ", i), fmt.Sprintf("p%d@example.com", i), fmt.Sprint("INV-", i), fmt.Sprintf("0x%040x", 1<<40+i), float64(100+i) / 100, "USD", "Operations"}
	}
	require.NoError(b, formatted("E2", "#,##0.00")(book))
	style, err := book.GetCellStyle(tab, "E2")
	require.NoError(b, err)
	require.NoError(b, book.SetCellStyle(tab, "E2", "E100001", style))
	packed, err := book.WriteToBuffer()
	require.NoError(b, err)
	for name, file := range map[string][]byte{"csv": text.Bytes(), "xlsx": packed.Bytes()} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := sheet.Read(bytes.NewReader(file), twoTokens)
				require.NoError(b, err)
			}
		})
	}
}
