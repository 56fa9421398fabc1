package sheet_test

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay/sheet"
)

var (
	dollar    = sheet.Token{Address: usdc.Token, Decimals: 6, Symbol: "USDC", Names: []string{"USD"}}
	euro      = sheet.Token{Address: common.HexToAddress("0xe0"), Decimals: 2, Symbol: "EURC"}
	twoTokens = sheet.Options{Tokens: []sheet.Token{dollar, euro}, ChainID: usdc.ChainID}
)

func readTwo(text string, columns sheet.Columns) (*sheet.Sheet, error) {
	options := twoTokens
	options.Columns = columns
	return sheet.Read(strings.NewReader(expand(strings.ReplaceAll(text, "EURO", euro.Address.Hex()))), options)
}

func TestEachRowSaysWhichTokenItPays(t *testing.T) {
	for text, columns := range map[string]sheet.Columns{
		"to,amount,currency\nANN,$10,usd\nBOB,2,EURC\nTotal,12,":               {},
		"to,amount\nANN,$10\nBOB,2 €\nTotal USD,10\nTotal EURC,2":              {},
		"token_address,receiver,amount\nTOKEN,ANN,10\nEURO,BOB,2":              {},
		"USDC and EURC payroll\nANN,10,USDC\nBOB 2 EURC":                       {},
		"to,amount,currency,token\nANN,10,USD,USDC\nBOB,$2,USD,EURC":           {Token: "token"},
		"to,amount,billed,token\nANN,10,JPY,USDC\nBOB,2,GBP,EURC\nTotal,2,,\n": {Ignore: []string{"Billed"}},
	} {
		s, err := readTwo(text, columns)
		require.NoError(t, err, text)
		assert.Equal(t, []common.Address{dollar.Address, euro.Address}, []common.Address{s.Rows[0].Token, s.Rows[1].Token}, text)
		assert.Equal(t, map[common.Address]uint256.Int{dollar.Address: {10_000_000}, euro.Address: {200}}, s.Totals, text)
		assert.Len(t, s.Table.Rows, 2, text)
	}
}

func TestARowInNoTokenOrInTwoIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"to,amount\nANN,10":                             "row 2: the row does not say which of the tokens it pays",
		"to,amount,ccy\nANN,1,USD\nBOB,2,":              "row 3: the row does not say which",
		"to,amount,ccy\nANN,1,EUR":                      "with --token EUR=" + euro.Address.Hex(),
		"to,amount,ccy\nANN,1,JPY":                      "with --token JPY=ADDRESS",
		"to,amount,ccy\nANN,$1,EURC":                    `but in "$" going by its amount`,
		"to,Amount (USD),ccy\nANN,1,EURC":               "going by the title or the amount's header",
		"to,amount,ccy,Pay token\nANN,1,USD,EURC":       "--column token=ccy or --column token='Pay token'",
		"ANN,1,USD,EURC":                                `"EURC" is an extra cell`,
		"to,amount\nANN,€1.000":                         "is ambiguous",
		"to,amount,ccy\nANN,1.001,EURC":                 "row 2: ",
		"to,amount,ccy\nEURO,1,USD":                     "the recipient is the token itself",
		"to,amount\nANN,$1\nBOB,€2\nTotal,4":            "add up to 1 and 2",
		"token_address,receiver,amount\nBOB,ANN,1":      "to pay it too, add --token " + bob,
		"token_address,receiver,amount\neth:EURO,ANN,1": "it is for chain 1",
	} {
		_, err := readTwo(text, sheet.Columns{})
		assert.ErrorContains(t, err, want, text)
	}
	_, err := readTwo("ANN,1", sheet.Columns{Token: sheet.NoToken})
	require.ErrorContains(t, err, "but 2 are given")

	other := euro
	other.Names = []string{"usd"}
	_, err = sheet.Read(strings.NewReader(ann+",1"), sheet.Options{Tokens: []sheet.Token{dollar, other}})
	require.ErrorContains(t, err, `the name "usd" is given to two tokens`)
}

func TestASignNeedsATokenOfThatCurrency(t *testing.T) {
	token := sheet.Token{Decimals: 6, Symbol: "sUSDe"}
	_, err := sheet.Read(strings.NewReader(ann+",$5"), sheet.Options{Tokens: []sheet.Token{token}})
	require.ErrorContains(t, err, "--token USD=ADDRESS")

	named := token
	named.Names = []string{"USD"}
	s, err := sheet.Read(strings.NewReader(ann+",$5"), sheet.Options{Tokens: []sheet.Token{token, named}})
	require.NoError(t, err)
	assert.Equal(t, []string{ann + " 5"}, payments(s))
}
