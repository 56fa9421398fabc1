package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// withColumn returns a file that pays Ann 10 and Bob 2, with a third column given as "name|cell|cell".
func withColumn(column string) string {
	cells := strings.Split(column, "|")
	return fmt.Sprintf("to,amount,%q\nANN,10.0,%q\nBOB,2.0,%q\n", cells[0], cells[1], cells[2])
}

func readWith(text string, columns sheet.Columns) (*sheet.Sheet, error) {
	options := usdc
	options.Columns = columns
	return sheet.Read(strings.NewReader(expand(text)), options)
}

func requirePays(t *testing.T, text string, columns sheet.Columns, toAnn, toBob string) {
	t.Helper()
	s, err := readWith(text, columns)
	require.NoError(t, err, text)
	require.Equal(t, []string{ann + " " + toAnn, bob + " " + toBob}, payments(s), text)
}

func TestAColumnOfCurrenciesIsKnownByItsCells(t *testing.T) {
	for _, column := range []string{
		"Ccy|USDC|JPY", "Stablecoin|FOO|FOO", "coin|usdc|foo", "Token Name|Wrapped Ether|Wrapped Ether", "Currency Code|TRY|TRY",
		"x|JPY|JPY", "x|pln|pln", "x|PHP|PHP", "x|Euro|Euro", "x|€|£", "x|R$|", "x|WETH|FOO", "x|USDC.e|USDC.e", "x|wstETH|wstETH",
		"x|PYUSD|PYUSD", "x|USDC|Foo Coin", "x||EUR", "|DAI|DAI", "note|EUR|SEK", "Country|USDC|FOO",
		"x|US Dollar|USD Coin", "x|USDT (ERC-20)|", "Billed|EUR - Euro|GBP - Pound", "x|Swiss francs|pesos",
		"contract|RELAY|RELAY", "Contract Address|RELAY|RELAY", "x|TOKEN|RELAY", "from|TOKEN|RELAY",
	} {
		name, _, _ := strings.Cut(column, "|")
		if name == "" {
			name = "column 3"
		}
		_, err := read(withColumn(column))
		require.ErrorContains(t, err, fmt.Sprintf("going by column %q", name), column)
		require.ErrorContains(t, err, "--column token=none", column)
		requirePays(t, withColumn(column), sheet.Columns{Token: sheet.NoToken}, "10", "2")
	}
}

func TestASecondAmountNeedsAChoice(t *testing.T) {
	for _, column := range []string{
		"Net Amount|8|1", "Auszahlung|8,50|1,25", "Amount (EUR)|9.1|1.8", "Invoice Total|12|3", "Pay per month|8|1", "Override||1",
		"x|$1,200.50|€ 3", "x|8 USDC|1 USDC", "Deduction|-1.50|(2)", "x|1.5E+3|n/a", "value|8|1", "Share|15%|85%",
		"Net for period|1000.50|1", "Net pay this period|8|1", "Paid to date|8|1", "Due to date|8|1", "Owed by client|8|1",
		"Invoice|8.50|1.25", "Pay period|1200|950", "Invoice ($)|8|1", "Payment details|8|1", "Tax employee|150|30",
	} {
		name, _, _ := strings.Cut(column, "|")
		_, err := read(withColumn(column))
		require.EqualError(t, err, fmt.Sprintf(`row 1: columns "amount" and %q could each be the amount: choose one with --column amount=amount or --column amount=%s`, name, printable.ShellWord(name)))
		requirePays(t, withColumn(column), sheet.Columns{Amount: "Amount"}, "10", "2")
	}
	requirePays(t, withColumn("Net Amount|8|1"), sheet.Columns{Amount: "net amount"}, "8", "1")
}

func TestHarmlessColumnsNeedNoChoice(t *testing.T) {
	for _, column := range []string{
		"Email|ann@example.com|bob@example.com", "E-mail address|ann@example.com|", "First name|Ann|Bob", "Surname|Lee|Franco", "Contractor|Ron|Seth",
		"Invoice|1001|1002", "Invoice No.|1001|1002", "Invoice #|7|8", "invoiceno|7|8", "Invoice number|INV-1|2027/14",
		"EmployeeID|17|23", "employee_id|17|23", "Payment ID|17|23", "Personalnummer|17|23", "reference|17|23", "Cost Centre|4100|4200",
		"Date|20270131|46418", "Due date|2027-01-31|31.01.2027", "Invoice Date|1/31/2027|31 Jan 2027", "Pay period|March|Q1",
		"Phone|+4915112345678|", "Hours|37.5|40", "Department|ENG|OPS", "Department|ALL|OP", "Dept|CAD|HR",
		"Country|ESP|CHE", "Country|ETH|KEN", "Country|POL|POL", "name|Ron|Dai", "Paid From|RELAY|RELAY",
		"note|paid in USDC|", "Comments|thanks|", "Ccy|USDC|", "contract|TOKEN|TOKEN", "chain id|8453|", "status||",
		"Network|Base|8453", "Status|Approved|unpaid", "GL Account|6100|6200", "Hourly rate|90.50|80", "Payment terms|Net 30|Net 15",
	} {
		requirePays(t, withColumn(column), sheet.Columns{}, "10", "2")
	}
	requirePays(t, ",to,amount\n0,ANN,10\n1,BOB,2\n", sheet.Columns{}, "10", "2")
}

// everyChoice shows that a flag which was given for one column does not excuse another.
var everyChoice = sheet.Columns{To: "to", Amount: "amount", Token: sheet.NoToken}

func TestAnUnknownColumnStopsUntilItIsIgnored(t *testing.T) {
	for _, column := range []string{
		"status|paid|on hold", "status|paid|paid", "type|debit|credit", "Approved|yes|", "hold|1|0", "Paid on|2027-01-31|",
		"Unit|wei|wei", "Zahlstatus|offen|bezahlt", "Invoice status|void|open", "Pay date|on hold|2027-01-31", "L2|Base|Base",
	} {
		cells := strings.Split(column, "|")
		for _, columns := range []sheet.Columns{{}, everyChoice} {
			_, err := readWith(withColumn(column), columns)
			require.EqualError(t, err, fmt.Sprintf(`row 1: column %q holds %q, and could change who gets what: `+
				`if every row is to be paid as it stands, give --column ignore=%s`, cells[0], cells[1], printable.ShellWord(cells[0])))
		}
		requirePays(t, withColumn(column), sheet.Columns{Ignore: cells[:1]}, "10", "2")
		requirePays(t, withColumn("Note: "+column), sheet.Columns{}, "10", "2")
	}
}

func TestEachRowMustBeForThisChain(t *testing.T) {
	for _, column := range []string{"chain id|8453|137", "chainId||137", "network|8453|Polygon", "Destination Chain|Base|Arbitrum One"} {
		cells := strings.Split(column, "|")
		for _, columns := range []sheet.Columns{{}, everyChoice} {
			_, err := readWith(withColumn(column), columns)
			require.ErrorContains(t, err, fmt.Sprintf(`row 3: the row is for chain %q, not 8453, going by column %q`, cells[2], cells[0]))
		}
	}
}

func TestAReceiptIsReadIfItsRowsHaveOneStatus(t *testing.T) {
	const outcome = "row,recipient,amount,status,transaction,block,time,message,reason,"
	for _, form := range [][2]string{{"name,note", "Ann,"}, {"final,run,payer,token,relay,chain,name,note", "true,7,BOB,TOKEN,RELAY,8453,Ann,"}} {
		receipt := fmt.Sprintf("%s%s\n2,ANN,10,executed,0x02,31,2027-01-31T10:00:00Z,0x04,,%s\n3,BOB,2,executed,0x03,32,,0x05,,%[3]s\n", outcome, form[0], form[1])
		requirePays(t, receipt, sheet.Columns{}, "10", "2")
		_, err := read(strings.Replace(receipt, "executed", "open", 1))
		require.ErrorContains(t, err, `row 1: column "status" of this receipt holds both "open" and "executed"`)
	}
}

func TestWhatIsNotUnderstoodIsRefused(t *testing.T) {
	const rows = "\nANN,10\nBOB,2\n"
	for text, want := range map[string]string{
		"account,wei" + rows:                       `row 1: the header "account,wei" has no column that is known`,
		"March\nwho;percent" + rows:                `row 2: the header "who;percent"`,
		"who,team,sum\nANN,Ops,10":                 `row 1: the header "who,team,sum"`,
		",shares" + rows:                           `row 1: the header ",shares"`,
		"holder shares\nANN 10":                    `row 1: "holder shares" could be a header with no amount column`,
		"wallet,Due" + rows:                        `choose one with --column amount=Due`,
		"wallet,Ann's $HOME" + rows:                `--column amount='Ann'\''s $HOME'`,
		"account,sum" + rows:                       `choose them with --column to=account --column amount=sum`,
		"to,amount,status\nANN,1,approved\nBOB,2,": `column "status" is empty in some rows`,
		"to,Amount (EUR)" + rows:                   `"Amount (EUR)" gives the amounts in "EUR"`,
		"to,Amount (%)" + rows:                     `gives the amounts in "%"`,
		"Payroll in EUR\nto,amount" + rows:         `row 1: "Payroll in EUR" gives the amounts in "EUR", but the token is "USDC"`,
		"Currency:,PHP\nto,amount" + rows:          `gives the amounts in "PHP"`,
		"Payroll in Swiss francs" + rows:           `gives the amounts in "francs"`,
		"Pagos en pesos" + rows:                    `gives the amounts in "pesos"`,
		"Rupee salaries" + rows:                    `gives the amounts in "Rupee"`,
		"Valores em meticais" + rows:               `gives the amounts in "meticais"`,
		"March (€)" + rows:                         `gives the amounts in "€"`,
		"USDC in thousands" + rows:                 `gives the amounts in "thousands"`,
		"ANN,10,USDC\nBOB,2,WETH":                  `row 2: "WETH" is an extra cell in a file with no header: say which token pays it with --token WETH=ADDRESS`,
		"Ann,ANN,10":                               `row 1: "Ann" is an extra cell`,
		"to\tamount\nANN\t3.000\nBOB\t250":         `row 2: amount "3.000" is ambiguous`,
		"ANN\t3.000":                               `row 1: amount "3.000" is ambiguous`,
		"to,amount,New Wallet\nANN,10,BOB":         `row 1: column "New Wallet" holds addresses too`,
		"to,amount,token,x\nANN,10,USDC,EUR":       `going by column "x"`,
		"to,amount,,\nANN,10.0,,8\nBOB,2.0,,1\n":   `columns "amount" and "column 4" could each be the amount`,
	} {
		_, err := read(text)
		assert.ErrorContains(t, err, want, text)
	}
	for _, title := range []string{"ALL STAFF", "Payroll in USDC", "10% bonus for Bob", "Pay as run EUR-1+owed as of block 7", "March payroll", "Acme Ltd", "Work done in March", "Paid in 2027", "March,,"} {
		requirePays(t, title+rows, sheet.Columns{}, "10", "2")
	}
	requirePays(t, "address amount\nANN 10\nBOB 2", sheet.Columns{}, "10", "2")
}

func TestChosenColumns(t *testing.T) {
	const rows = "\nANN,10\nBOB,2\n"
	requirePays(t, "account,sum"+rows, sheet.Columns{To: "Account", Amount: "sum"}, "10", "2")
	requirePays(t, "to,Net (USD)"+rows, sheet.Columns{Amount: "Net (USD)", Token: sheet.NoToken}, "10", "2")
	requirePays(t, "to,amount,New Wallet\nBOB,10,ANN\nANN,2,BOB", sheet.Columns{To: "New Wallet"}, "10", "2")
	requirePays(t, "to,amount,currency,token\nANN,10,EUR,USDC\nBOB,2,JPY,USDC", sheet.Columns{Token: "token"}, "10", "2")

	for _, c := range []struct {
		text    string
		columns sheet.Columns
		want    string
	}{
		{"account,wei" + rows, sheet.Columns{To: "account", Amount: "wei"}, `"wei" gives the amounts in "wei": write them in whole tokens`},
		{"to,net_eur" + rows, sheet.Columns{Amount: "net_eur"}, `gives the amounts in "eur"`},
		{"to,amount" + rows, sheet.Columns{Amount: "net"}, `--column amount: the header has no column "net", only "to", "amount"`},
		{"to,amount" + rows, sheet.Columns{Token: "coin"}, `--column token: the header has no column "coin"`},
		{"to,net,Net\nANN,1,2", sheet.Columns{Amount: "net"}, `the header has 2 columns named "net"`},
		{"to,net" + rows, sheet.Columns{Amount: "net", Token: "net"}, `column "net" is chosen twice`},
		{rows, sheet.Columns{Amount: "net"}, `the file has no header, and so no column "net"`},
		{"to,amount,token\nANN,1,DAI", sheet.Columns{Token: "token"}, `the row is in "DAI"`},
		{"token_address,to,amount\n,ANN,1", sheet.Columns{Token: sheet.NoToken}, "means ether"},
	} {
		_, err := readWith(c.text, c.columns)
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

func TestEveryColumnIsListed(t *testing.T) {
	s, err := readWith("Payee,Email,Wallet,Amount,Net,Ccy,Memo,\nAnn,a@example.com,ANN,10,8,USDC,rent,\n", sheet.Columns{Amount: "Net"})
	require.NoError(t, err)
	assert.Equal(t, []sheet.Column{
		{Name: "Payee", Role: "name"}, {Name: "Wallet", Role: "to"}, {Name: "Net", Role: "amount"}, {Name: "Ccy", Role: "token"}, {Name: "Memo", Role: "note"},
	}, s.Used)
	assert.Equal(t, []string{"Email", "Amount"}, s.Unused)
}
