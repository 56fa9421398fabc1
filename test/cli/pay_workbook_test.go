package cli_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/transferrelay/transferrelay/internal/relaytest"
)

func TestThePreviewNamesTheSheetThatItRead(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	book := excelize.NewFile()
	for name, amount := range map[string]int{"Dec": 12, "Jan": 1} {
		_, err := book.NewSheet(name)
		require.NoError(t, errors.Join(err,
			book.SetSheetRow(name, "A1", &[]any{"Payroll", 2027}),
			book.SetSheetRow(name, "A2", &[]any{"Wallet", "Amount"}),
			book.SetSheetRow(name, "A3", &[]any{d.recipients[0].Hex(), amount}),
			book.SetCellValue(name, "B4", 0))) // a template's unused row
	}
	require.NoError(t, errors.Join(book.SetSheetVisible("Jan", false), book.SaveAs(filepath.Join(d.dir, "book.xlsx"))))

	stdout, _ := d.run(0, d.payFile("book.xlsx", "--dry-run"))
	assert.Regexp(t, `(?s)Sheet +"Dec"\nHidden sheets "Jan".*line 1: Payroll 2027\n.*Total +12 FAUCET`, stdout)
	stdout, _ = d.run(0, d.payFile("book.xlsx", "--dry-run", "--sheet", "jan"))
	assert.Regexp(t, `(?s)Sheet +"Jan"\nColumns.*Total +1 FAUCET`, stdout)
	d.stops(d.payFile("book.xlsx", "--dry-run", "--sheet", "Feb"), `no sheet "Feb"`, "--sheet Dec")
}
