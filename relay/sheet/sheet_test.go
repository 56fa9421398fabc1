package sheet_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/transferrelay/transferrelay/internal/safecsv"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

const (
	ann = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"
	bob = "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC"
)

var usdc = sheet.Options{
	Token:    common.HexToAddress("0x5FbDB2315678afecb367f032d93F642f64180aa3"),
	Relay:    common.HexToAddress("0xe7f1725E7734CE288F8367e1Bb143E90bb3F0512"),
	Decimals: 6,
	Symbol:   "USDC",
	ChainID:  8453,
}

// expand lets the cases below write ANN for an address.
var expand = strings.NewReplacer("ANN", ann, "BOB", bob, "TOKEN", usdc.Token.Hex(), "RELAY", usdc.Relay.Hex()).Replace

func read(text string) (*sheet.Sheet, error) {
	return sheet.Read(strings.NewReader(expand(text)), usdc)
}

func payments(s *sheet.Sheet) (lines []string) {
	for _, row := range s.Rows {
		lines = append(lines, row.To.Hex()+" "+relay.FormatAmount(row.Amount, usdc.Decimals))
	}
	return lines
}

// forms all pay Ann 1000.5 and Bob 2.
var forms = map[string]string{
	"plain":                       "address,amount\nANN,1000.5\nBOB,2\n",
	"Safe":                        "token_type,token_address,receiver,amount,id\nerc20,TOKEN,ANN,1000.5,\nerc20,TOKEN,BOB,2,\n",
	"Safe, three columns":         "value,receiver,token_address\n1000.5,ANN,TOKEN\n2,BOB,TOKEN",
	"Disperse, comma and space":   "ANN,1000.5\nBOB 2",
	"Disperse, tab and equals":    "ANN\t\t1000.5\nBOB=2",
	"Disperse, colon, semicolon":  "ANN: 1000.5\n  BOB ; 2  \n",
	"Disperse, grouped":           "ANN 1,000.50\nBOB, 2",
	"list with the symbol":        "ANN,1000.5,USDC\n\"BOB\",\"2\"\n",
	"list below a title":          "March 2027\n# Exported: 2027-03-01\nANN,1000.5\nBOB,2\nTotal,1002.5",
	"decimal commas":              "Name;Wallet;Amount\nAnn;ANN;1000,5\nBob;BOB;2,000\n",
	"thousands points":            "wallet;amount\nANN;1.000,50\nBOB;2\n",
	"thousands spaces":            "wallet;amount\nANN;1\u202f000,50\nBOB;2\n",
	"thousands commas":            "to,amount\nANN,\"1,000.50\"\nBOB,2.000\n",
	"thousands apostrophes":       "to;amount\nANN;1'000.50\nBOB;2\n",
	"a finance export":            "Contractor,Invoice No,Cost Centre,Amount Due,Wallet Address\nAnn,INV-1,4100,\"$1,000.50\",ANN\nBob,INV-2,4200,2 US$,BOB\n",
	"the unit first":              "Payout Wallet,USDC amount\nANN,USDC 1000.5\nBOB,2USDC\n",
	"Safe's prefixes":             "token_address,receiver,amount\nbase:TOKEN,base:ANN,1000.5\nTOKEN,eip155:8453:BOB,2\n",
	"a list with prefixes":        "base:ANN,1000.5\nbase:BOB 2\n",
	"exponents":                   "to,amount\nANN,1.0005E+03\nBOB,2e0\n",
	"BOM and CRLF":                "\ufeffto,amount\r\nANN,1000.5\r\nBOB,2\r\n",
	"CR":                          "to,amount\rANN,1000.5\rBOB,2\r",
	"blank rows":                  "\nto,amount\n\n,\nANN,1000.5\n   \nBOB,2\n,,\n\"\",\"\"\n",
	"titles":                      "sep=,\nPayroll from BOB,,\nRecipient,,Values\nNAME,RECIPIENT,Amount (USDC)\nAnn,ANN,1000.5\nBob,BOB,2\n",
	"empty cells between tabs":    "name\tnote\tto\tamount\n\t\tANN\t1000.5\nBob\t\tBOB\t2\n",
	"extra columns":               "#,to,amount,desk,note\n1,ANN,1000.5,7,\"two\nlines\"\n2,BOB,2,101,5\" disk\n",
	"recipient holds a name":      "recipient,wallet,amount\nAnn,ANN,1000.5\nBob,BOB,2\n",
	"padding":                     "to , amount \n\u200bANN\u00a0, \"1000.5\"\n BOB , 2 \n",
	"the token's symbol":          "to,amount,currency\nANN,1000.5 USDC,usdc\nBOB,2,\n",
	"a total that adds up":        "name,to,amount\nAnn,ANN,1000.5\nTotal,BOB,2\nTotal:,,1002.50\n",
	"Markdown fence":              "```csv\nto,amount\nANN,1000.5\nBOB,2\n```\n",
	"lower-case address":          "to,amount\n" + strings.ToLower(ann) + ",1000.5\nBOB,2\n",
	"zeros past the last decimal": "to,amount\nANN,1000.500000000\nBOB,2.\n",
	"a name in Windows-1252":      "name,to,amount\nJos\xe9,ANN,1000.5\nBob,BOB,2\n",
}

func TestEveryFormGivesTheSamePayments(t *testing.T) {
	want := []string{ann + " 1000.5", bob + " 2"}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			s, err := sheet.Read(iotest.OneByteReader(strings.NewReader(expand(text))), usdc)
			require.NoError(t, err)
			assert.Equal(t, want, payments(s))
			assert.Equal(t, uint64(1002_500_000), s.Total.Uint64())
		})
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(expand("to\tamount\r\nANN\t1000.5\r\nBOB\t2\r\n"))
		require.NoError(t, err)
		s, err := read(text)
		require.NoError(t, err)
		assert.Equal(t, want, payments(s))
	}
}

func TestAmountsAreExact(t *testing.T) {
	s, err := sheet.Read(strings.NewReader(ann+",29.047068684226095637"), sheet.Options{Decimals: 18})
	require.NoError(t, err)
	assert.Equal(t, "29047068684226095637", s.Rows[0].Amount.Dec())
}

func TestOtherRowsShowWhatAMarkMeans(t *testing.T) {
	for text, want := range map[string]string{
		"ANN 1,000\nBOB 2.5":       "1000",
		"ANN 1,000\nBOB 2,5":       "1",
		"ANN 1,000\nBOB 1,000,000": "1000",
		"ANN;1.000\nBOB;0,125":     "1000",
		"ANN;1.000\nBOB;1234.567":  "1",
		"ANN,5e-05":                "0.00005",
		"ANN,2.5E-01":              "0.25",
		"ANN;2,5E-01":              "0.25",
		"ANN,1e+05":                "100000",
		"ANN,1.125":                "1.125",
		"ANN 1,23,456.5":           "123456.5",
	} {
		s, err := read(text)
		require.NoError(t, err, text)
		assert.Equal(t, ann+" "+want, payments(s)[0], text)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"ANN,1.0000001":                            "row 1: ",
		"ANN 1,000\nBOB 2":                         `row 1: amount "1,000" is ambiguous, and no other row shows the decimal mark: write 1000 or 1.0000`,
		"to;amount\nANN;1.500":                     `row 2: amount "1.500" is ambiguous`,
		"ANN 1.5\nANN 1,5\nBOB .5":                 `row 2: amount "1,5" does not use '.' as its decimal mark, as "1.5" in row 1 does`,
		"ANN,1.23457E+11":                          "row 1: amount \"1.23457E+11\" is in scientific notation",
		"to,amount\nANN,-5":                        `row 2: amount "-5" is negative`,
		"to,amount\nANN,(5.00)":                    "is negative",
		"ANN,0.00":                                 "row 1: the amount is zero",
		"ANN,£5":                                   `the amount is in "£", but the token is "USDC": say which token pays it with --token GBP=ADDRESS`,
		"ANN,1E+06":                                "is in scientific notation",
		"ANN,1.23457E-01":                          "is in scientific notation",
		"to,amount\neth:ANN,5":                     `row 2: the address has the prefix "eth", so it is for chain 1, not 8453`,
		"ann:ANN 5":                                `row 1: the address has the prefix "ann", which is no known chain`,
		"to,amount,currency\nANN,5,USD":            "with --token USD=" + usdc.Token.Hex(),
		"ANN 5 million":                            "is not a number of tokens",
		"ANN 5 DAI":                                `the amount is in "DAI"`,
		"ANN 1,0000.5":                             "is not a number of tokens",
		"to,amount\nANN":                           "row 2: the amount is missing",
		"to,amount\n,5":                            "row 2: the recipient is missing",
		"name,wallet,amount\nAnn,,10\nBob,BOB,5":   "row 2: the recipient is missing",
		"name,wallet,amount\nAnn,tbd,10":           `row 2: "tbd" is not an address`,
		"to,amount\nANN,5\n,5":                     "row 3: the recipient is missing. If the row is no payment",
		"to,amount\nANN,5\nSubtotal,5":             "such as a sum or a footer, delete it",
		"ANN\nBOB,5":                               "row 1: the amount is missing",
		"ann.eth 5\nBOB,5":                         `row 1: "ann.eth" is a name`,
		"Ann,5\nBOB,5":                             "row 1: ",
		"\"Lee, Ann\",5\nBOB,5":                    `row 1: "Lee, Ann" is not an address`,
		"0x7099,5\nBOB,5":                          "row 1: ",
		"TOKEN,5":                                  "row 1: the recipient is the token itself",
		"RELAY,5":                                  "row 1: the recipient is the relay",
		"ANN,1\nBOB,2\nTotal,4":                    "row 3: the total is given as \"4\", but the rows above it add up to 3",
		"ANN,1,000.50":                             `row 1: "1,000.50" could be one amount or two cells`,
		"to,amount\nANN,12,5":                      `row 2: "12,5" could be one amount or two cells`,
		"to,amount,note\nANN,1,000.50":             "could be one amount or two cells",
		"to,amount,desk\nANN,1,000\nBOB,2":         "row 2: \"1,000\" could be one amount or two cells",
		"name,to,amount\nLee, Ann,ANN,5":           "stands past the last of the header's 3 columns",
		"7,ANN,5":                                  `row 1: "7" could be the amount`,
		"5,ANN":                                    `row 1: "5" could be the amount`,
		"erc20,TOKEN,ANN,5":                        "add a header",
		"to,amount,note\nANN,1,\"a\nBOB,2,b\"":     "row 2: a quotation mark is left open",
		"to,address,amount\nANN,BOB,5":             `columns "to" and "address" both hold addresses`,
		"to,amount,value\nANN,5,6":                 `row 1: columns "amount" and "value" could each be the amount`,
		"to,amount (wei)\nANN,5":                   "row 1: the header has no amount column",
		"who,amount\nANN,5":                        "row 1: the header has no recipient column",
		"to,amount,token\nANN,5,DAI":               `row 2: the row is in "DAI", but the token is "USDC"`,
		"token_address,receiver,amount\n,ANN,5":    "row 2: a blank token address means ether",
		"token_address,receiver,amount\nBOB,ANN,5": "row 2: the row is in token " + bob,
		"token_type,token_address,to,amount\nnft,TOKEN,ANN,1":  "only erc20 can be paid",
		"token_address,receiver,amount,id\nTOKEN,ANN,1,000.50": "could be one amount or two cells",
		strings.Replace(ann, "C5", "c5", 1) + ",5":             "checksum",
		common.Address{}.Hex() + ",5":                          "row 1: the recipient is the zero address",
		strings.Repeat("ANN,"+strings.Repeat("9", 71)+"\n", 2): "row 2: the total up to this row is more than any token can hold",
		"":                "it is empty",
		"to,amount\n":     "no rows below its header",
		"PK\x03\x04\x14":  "the workbook is damaged",
		"Dear all,\nhi\n": "expected CSV in UTF-8",
	} {
		_, err := read(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAllBadRowsAreListedByTheirLine(t *testing.T) {
	_, err := read("Payroll\n\nto,amount,note\nANN,x\nBOB,1,\"two\nlines\"\n\nBOB,1,a,b\n0x12,-1\n")
	var problems sheet.Problems
	require.ErrorAs(t, err, &problems)
	var lines []int
	for _, p := range problems {
		lines = append(lines, p.Line)
	}
	assert.Equal(t, []int{4, 8, 9, 9}, lines)
}

func TestLinesThatAreNotPaidAreReported(t *testing.T) {
	s, err := read("March\nname,to,amount,memo\nAnn,ANN,1,rent\n,Total,1,\n")
	require.NoError(t, err)
	assert.Equal(t, []sheet.Skipped{{Line: 1, Text: "March"}, {Line: 4, Text: "total 1"}}, s.Skipped)
	assert.Equal(t, []any{3, "Ann", "rent"}, []any{s.Rows[0].Line, s.Rows[0].Name, s.Rows[0].Note})
}

// endless repeats its text for ever, so a test that reads it ends only if a limit does.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestLineLimit(t *testing.T) {
	_, err := sheet.Read(io.MultiReader(strings.NewReader("to,amount\n"), &endless{text: "aaaaaaaa"}), usdc)
	require.ErrorContains(t, err, "line 2 is longer than the limit of 64 KiB")

	longest := ann + ",1," + strings.Repeat("z", 64<<10-len(ann)-3)
	_, err = read("to,amount,note\n" + longest + "\r\n")
	require.NoError(t, err)
	_, err = read("to,amount,note\n" + longest + "a\n")
	require.ErrorContains(t, err, "line 2 is longer than the limit of 64 KiB")
}

func TestFileLimits(t *testing.T) {
	testenv.FullOnly(t, "reads a million rows")
	for _, header := range []string{"", "to,amount\n"} {
		_, err := sheet.Read(strings.NewReader(header+strings.Repeat(ann+",1\n", sheet.MaxRows+1)), usdc)
		require.ErrorContains(t, err, "the limit is 1000000 rows")
	}
	_, err := sheet.Read(&endless{text: ann + ",1," + strings.Repeat("z", 60<<10) + "\n"}, usdc)
	require.ErrorContains(t, err, "the limit is 256 MiB")
}

func TestAFailedReadIsNotAShortFile(t *testing.T) {
	broken := errors.New("disk failed")
	for _, start := range []string{"to,amount\nANN,1\nBOB,2", "ANN,1\nBOB,2"} {
		_, err := sheet.Read(io.MultiReader(strings.NewReader(expand(start)), iotest.ErrReader(broken)), usdc)
		assert.ErrorIs(t, err, broken)
	}
}

// FuzzRead checks that whatever is accepted pays every address that starts a line, and is written
// back as the same payments.
func FuzzRead(f *testing.F) {
	for _, text := range forms {
		f.Add([]byte(expand(text)))
	}
	f.Add([]byte(expand("to,amount,name\nANN,1.0,500\n")))
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := sheet.Read(bytes.NewReader(file), usdc)
		if err != nil {
			return
		}
		starts := bytes.Count(file, []byte("\n"+ann)) + bytes.Count(file, []byte("\n"+bob))
		require.GreaterOrEqual(t, len(s.Rows)+len(s.Skipped), starts)

		var written bytes.Buffer
		require.NoError(t, safecsv.Write(&written, []string{"amount", "recipient", "name", "note"}, func(yield func([]string) bool) {
			for _, row := range s.Rows {
				if !yield([]string{relay.FormatAmount(row.Amount, usdc.Decimals), row.To.Hex(), row.Name, row.Note}) {
					return
				}
			}
		}))
		options := usdc
		options.Columns.Token = sheet.NoToken // a note may look like a currency
		again, err := sheet.Read(&written, options)
		require.NoError(t, err)
		require.Equal(t, payments(s), payments(again))
	})
}

func BenchmarkRead(b *testing.B) {
	for _, header := range []string{"", "to,amount\n"} {
		for _, rows := range []int{10_000, 100_000} {
			file := header + strings.Repeat(ann+",1250.50\n", rows)
			b.Run(fmt.Sprintf("header=%t/rows=%d", header != "", rows), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, err := sheet.Read(strings.NewReader(file), usdc)
					require.NoError(b, err)
				}
			})
		}
	}
}
