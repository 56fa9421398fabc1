package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/tablefile"
)

const receiptName = "rows.march.receipt.csv"

func (d *desk) read(name string) string {
	text, err := os.ReadFile(filepath.Join(d.dir, name))
	require.NoError(d.t, err)
	return string(text)
}

// column returns a column of a receipt.
func (d *desk) column(name, column string) (cells []string) {
	table, err := tablefile.Read(strings.NewReader(d.read(name)))
	require.NoError(d.t, err)
	for row := range table.Rows {
		cells = append(cells, table.Cells(row)[slices.Index(table.Header, column)])
	}
	return cells
}

// cells returns some cells of a receipt's first row.
func (d *desk) cells(name string, columns ...string) (cells []string) {
	for _, column := range columns {
		cells = append(cells, d.column(name, column)[0])
	}
	return cells
}

func TestAReceiptIsTheInputWithColumnsAdded(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	rows := fmt.Sprintf("name;Invoice No;wallet;amount\n=cmd|'/c calc'!A1;007;%s;1.250,50\nBob;008;%s;2\n", d.recipients[0], d.recipients[1])
	d.write("rows.csv", rows)
	d.run(0, d.payCommand())
	first := d.read(receiptName)
	header, _, _ := strings.Cut(first, "\n")
	assert.Equal(t, "name,Invoice No,wallet,amount (input),run,chain,payer,token,status,final,time,transaction,block,message,reason,relay,row,recipient,amount,symbol,note", header)
	assert.Equal(t, []string{"'=cmd|'/c calc'!A1", "007", "1.250,50", "1250.5", "march"}, d.cells(receiptName, "name", "Invoice No", "amount (input)", "amount", "run"))

	// The same payments with another invoice number get a receipt of their own.
	d.editRows("008", "009")
	for range 2 {
		stdout, _ := d.run(0, d.payCommand())
		assert.Contains(t, stdout, "Receipt: rows.march.receipt.2.csv")
	}
	assert.Equal(t, first, d.read(receiptName))

	for range 2 {
		_, stderr := d.run(0, d.payCommand("--receipt", "receipt.xlsx"))
		assert.Empty(t, stderr)
	}
	assert.True(t, strings.HasPrefix(d.read("receipt.xlsx"), "PK"))
	assert.Equal(t, []string{"=cmd|'/c calc'!A1", "007", "1250.5"}, d.cells("receipt.xlsx", "name", "Invoice No", "amount"))
}

func TestAReceiptFollowsFinalityAndReorgs(t *testing.T) {
	t.Parallel()
	rig := relaytest.NewRig(t, relaytest.Geth, relaytest.Config{})
	d := newDesk(t, rig.World, rig.Proxy.URL, 2)
	stopMining := rig.AutoMine(20 * time.Millisecond)
	d.run(0, d.payCommand())
	stopMining()
	assert.Equal(t, []string{"executed", "false"}, d.cells(receiptName, "status", "final"))

	rig.Reorg(1)
	d.run(2, d.payCommand("--yes=false")) // which gets no answer
	assert.Equal(t, []string{"open", "false", ""}, d.cells(receiptName, "status", "final", "transaction"))

	stopMining = rig.AutoMine(20 * time.Millisecond)
	d.run(0, d.payCommand())
	stopMining()
	rig.Mine(relaytest.FinalityDepth)
	d.run(0, d.payCommand())
	assert.Equal(t, []string{"executed", "true"}, d.cells(receiptName, "status", "final"))
	d.requirePaidOnce()
}

func TestAPaidRunStaysPaidWhenTheNodeForgets(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	proxy := d.behindProxy()
	d.run(0, d.payCommand())
	receipt := d.read(receiptName)
	proxy.Set(faultproxy.Faults{ForgetBefore: 1000})
	time.Sleep(time.Second) // the journal counts whole seconds
	stdout, _ := d.run(0, d.command("prune", "--older-than", "0s", "--json"))
	require.Contains(t, stdout, `"messages":1`)

	stdout, _ = d.run(0, d.payCommand())
	assert.Contains(t, stdout, "2 rows: already paid")
	d.stops(d.payCommand("--id", "mar"), `run "march"`, "--again")

	stdout, stderr := d.run(1, d.payCommand("--db", "other.db"))
	assert.Contains(t, stderr, "cannot tell whether these rows are paid")
	assert.Contains(t, stderr, "Do not pay them again")
	assert.NotContains(t, stdout+stderr, "not paid")
	assert.Equal(t, receipt, d.read(receiptName))
	d.requirePaidOnce()
}

func TestRowsInFlightAreNotCalledUnpaid(t *testing.T) {
	t.Parallel()
	rig := relaytest.NewRig(t, relaytest.Geth, relaytest.Config{})
	cmd := newDesk(t, rig.World, rig.Proxy.URL, 2).payCommand()
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool { return rig.Pending() > 0 }, time.Minute, 10*time.Millisecond)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())

	output := fmt.Sprint(cmd.Stdout, cmd.Stderr)
	assert.Contains(t, output, "2 rows: no outcome yet")
	assert.Contains(t, output, "Do not pay these rows again")
	assert.NotContains(t, output, "not paid")
}

func TestNoReceiptReplacesThatOfAnotherRun(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.run(0, d.payCommand())
	first := d.read(receiptName)

	d.run(0, withSecondKey(d.payCommand("--db", "other.db")))
	assert.Equal(t, []string{d.Payers[1].Address().Hex()}, d.cells("rows.march.receipt.2.csv", "payer"))
	d.useToken(bindings.FaucetTokenMetaData.Bin)
	for range 2 {
		stdout, _ := d.run(0, d.payCommand("--permit", "--again"))
		assert.Contains(t, stdout, "Receipt: rows.march.receipt.3.csv")
	}
	assert.Equal(t, first, d.read(receiptName))

	// A receipt of release 0.1.0 names no run, and one that --receipt names is moved aside.
	old := "row,recipient,amount,status,transaction,block,time,message,reason,name,note\n2,0x01,1,executed,0x02,3,,0x04,,,\n"
	d.write("receipt.csv", old)
	d.run(0, d.payCommand("--receipt", "receipt.csv"))
	assert.Equal(t, old, d.read("receipt.2.csv"))
	assert.Equal(t, []string{d.Token.Hex()}, d.cells("receipt.csv", "token"))
}

func TestAdviceOnTheAllowanceWorksForAContract(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	wallet := d.Token // any contract will do, since a dry run asks it for nothing
	d.useToken(bindings.FaucetTokenMetaData.Bin)
	advice := fmt.Sprintf("'transferrelay approve --token %s --amount 0.000003 --relay %s --from %s --unsigned'",
		d.Token, d.Client.Domain().Relay, wallet)

	_, stderr := d.run(2, d.payCommand("--from", wallet.Hex(), "--dry-run"))
	assert.Contains(t, stderr, advice)
	assert.NotContains(t, stderr, "permit")
	d.stops(d.payCommand("--from", wallet.Hex(), "--dry-run", "--permit"), "cannot sign a permit", advice)
}

func TestPayReplacesNoOtherFile(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	other := d.read("rows.csv")
	d.write("april.csv", other)

	d.stops(d.payCommand("--receipt", "april.csv"), "april.csv exists and is not a receipt")
	d.requirePaid(0)
	d.run(0, d.payCommand())
	d.stops(d.payCommand("--owed", "april.csv"), "april.csv exists")
	d.stops(d.payCommand("--owed", receiptName), receiptName+" exists")
	assert.Equal(t, other, d.read("april.csv"))
	for range 2 {
		d.run(0, d.payCommand("--owed", "rest.csv"))
	}
}

func TestAnEditAfterACancellationThatCameTooLate(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	signed, _ := d.run(0, d.payCommand("--sign-only"))
	d.write("signed.jsonl", signed)
	d.run(0, d.command("history", "--run", "march", "--receipt", receiptName))
	d.run(2, d.payCommand("--yes=false")) // which updates the receipt, and gets no answer
	require.Equal(t, []string{"open"}, d.cells(receiptName, "status"))
	d.write("rows.csv", strings.Replace(d.read("rows.csv"), "0.000001", "0.000005", 1))

	cancel := d.payCommand("--cancel", "--yes=false")
	cancel.Stdin = onceAsked(t, cancel, func() { d.run(0, d.command("submit", "signed.jsonl", "--db", "other.db")) })
	_, stderr := d.run(1, cancel)
	cells := d.cells(receiptName, "status", "amount", "name", "transaction")
	assert.Equal(t, []string{"executed", "0.000001", "Person 0"}, cells[:3])
	assert.Regexp(t, "nothing was cancelled.* in 2 rows, .*"+cells[3]+".\nNext, .*--owed", stderr)

	d.run(0, d.payCommand("--owed", "rest.csv"))
	d.run(0, d.command("pay", "rest.csv", "--yes", "--token", d.Token.Hex()))
	stdout, _ := d.run(0, d.payCommand())
	assert.Contains(t, stdout, "0.000007 FAUCET in 2 rows: already paid")
	d.stops(d.payCommand("--id", "april"), `run "march" with its remainders`)
}
