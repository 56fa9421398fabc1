// Package sheet reads payout files as spreadsheets, Safe's CSV Airdrop and Disperse write them,
// as text or as .xlsx workbooks.
//
// Amounts are exact. Where a file could mean two things it is refused, and every line that holds
// more than zeros becomes a payment, a [Problem] or an entry in [Sheet.Skipped]. A column is left out only if
// both its whole name and its cells are of a kind that cannot change who gets what, such as emails or dates.
package sheet

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/xlsx"
	"github.com/transferrelay/transferrelay/relay"
)

// MaxRows is the most payments that a file may hold.
const MaxRows = 1_000_000

const (
	maxLineBytes = 64 << 10
	maxFileBytes = 256 << 20
)

var (
	// errTooLarge means that a file is past a limit, and is refused before its rows are parsed.
	errTooLarge = xlsx.ErrTooLarge
	// errNoPayments means that a file holds nothing that looks like a payment.
	errNoPayments = errors.New("the file holds no payments")
)

// Options describes the tokens that a file pays, and which of its sheets and columns to read.
type Options struct {
	// Tokens lists the tokens that the file may pay. If there are several, each row must say which.
	// A token that is listed twice has the names of both entries.
	Tokens []Token
	// Token, Decimals and Symbol describe the file's one token if Tokens is empty.
	Token    common.Address
	Decimals uint8
	Symbol   string
	// Relay is refused as a recipient, as the tokens are: none can give the money back.
	Relay common.Address
	// ChainID is the chain that a chain column, and a prefix such as "eth:" on an address, must name.
	ChainID uint64
	// Sheet names the sheet to read, if a workbook has several that could be meant.
	Sheet string
	// Columns chooses columns where the header leaves a doubt.
	Columns Columns
}

// Columns names columns by their headers, in any letter case. If a field is empty, its column is found by the usual
// names or by its cells. If a field is set, no other column is taken to have that role.
type Columns struct {
	To, Amount, Token string
	// Ignore names columns that change nothing about who gets what, whatever they hold.
	Ignore []string
}

// NoToken is the [Columns.Token] that says that no column or title names the token to pay in, whatever
// currencies they mention.
const NoToken = "none"

// Column is a column that was read.
type Column struct {
	// Name is the file's own text, unchecked.
	Name string
	// Role is "to", "amount", "token", "chain", "name" or "note".
	Role string
}

// Row is one payment of a file.
type Row struct {
	relay.Payment
	// Token is the token that the row pays.
	Token common.Address
	// Line is where the row starts in the file, from 1. In a workbook it is the row's number.
	Line int
	// Name and Note are the file's own text, unchecked.
	Name, Note string
}

// Skipped is a line that holds text but no payment: a title, or a total that adds up.
type Skipped struct {
	Line int
	Text string
}

// Sheet is a payout file, read and checked.
type Sheet struct {
	Rows []Row
	// Table holds the file's own cells. Its rows match Rows one for one.
	Table Table
	// Totals has the sum of each token that some row pays.
	Totals map[common.Address]uint256.Int
	// Total is the sum of a file that pays one token, and zero if it pays several.
	Total   uint256.Int
	Skipped []Skipped
	// Used lists the columns that were read, and Unused names the others, both in the file's order.
	// A file with no header has neither.
	Used   []Column
	Unused []string
	// Name is that of the workbook's sheet that was read, and Hidden names its hidden sheets that were not.
	Name   string
	Hidden []string
}

// Problem is why one row cannot be paid.
type Problem struct {
	Line int
	Err  error
}

// Error names the row and the cause.
func (p Problem) Error() string { return fmt.Sprintf("row %d: %v", p.Line, p.Err) }

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Err }

// Problems lists every bad row of a file, in order.
type Problems []Problem

// Error gives each problem a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Read reads a whole payout file, which is text or an .xlsx workbook. If any row is bad, the error is
// a [Problems] that lists them all.
func Read(r io.Reader, opts Options) (*Sheet, error) {
	var err error
	if opts.Tokens, err = opts.mergedTokens(); err != nil {
		return nil, err
	}
	if opts.Columns.Token == NoToken && len(opts.Tokens) > 1 {
		return nil, fmt.Errorf("%s says that every row is in one token, but %d are given", columnFlags("token", NoToken), len(opts.Tokens))
	}
	in, err := openSource(r, opts)
	if err != nil {
		return nil, err
	}
	t := &reader{opts: opts, in: in}
	book, isWorkbook := in.(*workbookRows)
	t.table.Workbook = isWorkbook
	if err := t.readEntries(); err != nil {
		return nil, err
	}
	sheet, err := t.parseEntries()
	if err == nil && isWorkbook {
		sheet.Name, sheet.Hidden = book.name, book.hidden
	}
	return sheet, err
}

// quote makes a cell short and harmless enough for an error.
func quote(cell string) string {
	const most = 60
	if len(cell) > most {
		return fmt.Sprintf("%.*q...", most, cell)
	}
	return fmt.Sprintf("%q", cell)
}
