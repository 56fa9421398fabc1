package cli_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
)

// history returns a column of what the command lists as CSV.
func (d *desk) history(column string, args ...string) []string {
	d.t.Helper()
	stdout, _ := d.run(0, d.command(append([]string{"history", "--csv"}, args...)...))
	d.write("history.csv", stdout)
	return d.column("history.csv", column)
}

func TestHistoryAnswersAnAuditor(t *testing.T) {
	t.Parallel()
	d := newInvoices(newLocalDesk(t, relaytest.Config{}, 3))
	d.owe("10 USD", "20 EUR", "30 USD")
	d.run(0, d.pay())
	march := d.cells(receiptName, "transaction", "time")
	day := march[1][:len(time.DateOnly)]
	require.NoError(t, d.Chain.AdjustTime(30*24*time.Hour))
	// Another journal pays April, and this one finds out.
	d.owe("11 USD", "21 EUR")
	signed, _ := d.run(0, d.pay("--id", "april", "--sign-only"))
	assert.ElementsMatch(t, []string{"open", "open", "paid", "paid"}, d.history("status"))
	d.write("signed.jsonl", signed)
	d.run(0, d.command("submit", "signed.jsonl", "--db", "other.db"))

	assert.Equal(t, []string{"21", "11", "20", "40"}, d.history("amount"))
	assert.Equal(t, []string{"20", "10", "30"}, d.history("amount", "--payments", "--since", day, "--until", day))
	assert.Equal(t, []string{"11", "10"}, d.history("amount", "--recipient", d.recipients[0].Hex()))
	assert.Empty(t, d.history("amount", "--recipient", d.recipients[0].Hex(), "--token", d.eur.Hex()))
	assert.Equal(t, []string{"april", "march"}, d.history("run", "--token", d.eur.Hex()))
	assert.Equal(t, []string{"21", "11"}, d.history("amount", "--run", "april"))
	assert.Equal(t, []string{"21"}, d.history("amount", "--payments", "--limit", "1"))
	assert.Contains(t, d.history("input", "--tx", march[0])[0], "Invoice No: INV-1")

	stdout, _ := d.run(0, d.command("history", "--json", "--until", day))
	total := new(big.Int)
	for line := range strings.Lines(stdout) {
		var run struct{ GasCostWei string }
		require.NoError(t, json.Unmarshal([]byte(line), &run))
		fee, _ := new(big.Int).SetString(run.GasCostWei, 10)
		total.Add(total, fee)
	}
	receipt, err := d.Chain.Client().TransactionReceipt(t.Context(), common.HexToHash(march[0]))
	require.NoError(t, err)
	assert.Equal(t, receipt.EffectiveGasPrice.Uint64()*receipt.GasUsed/3*3, total.Uint64())

	d.url = "" // the journal alone is enough
	d.run(0, d.command("history", "--run", "march", "--receipt", "again.csv"))
	assert.Equal(t, d.read(receiptName), d.read("again.csv"))
	stdout, _ = d.run(0, d.command("history"))
	assert.Regexp(t, day+` +march +\d+ +paid +2 of 2 +40 FAUCET +0\.\d+ ETH`, stdout)
	d.stops(d.command("history", "--run", "may", "--receipt", "again.csv"), "no such run")
	d.stops(d.command("history", "--since", "March"), "--since")
	d.stops(d.command("history", "--tx", "0x12"), "--tx")
}

func TestThePreviewPointsOutWhatToCheck(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 4)
	ann, bob, cy, dee := d.recipients[0], d.recipients[1], d.recipients[2], d.recipients[3]
	d.write("rows.csv", fmt.Sprintf("%s,100\n%s,100\n%s,100\n", ann, bob, cy))
	_, stderr := d.run(0, d.payCommand())
	assert.NotContains(t, stderr, "New ")
	d.write("bonus.csv", ann.Hex()+",120")
	d.run(0, d.payFile("bonus.csv", "--id", "bonus"))

	fake := cy
	copy(fake[2:18], dee[:])
	d.write("rows.csv", fmt.Sprintf("%s,110\n%s,1000\n%s,100\n%s,100\n", ann, bob, fake, dee))
	stdout, _ := d.run(0, d.payCommand("--id", "april", "--dry-run"))
	assert.Regexp(t, fmt.Sprintf(`Look-alike +row 3: %s is not %s, who was paid in run "march" of .*
Unusual +row 2: %s gets 1000 FAUCET, and got 100 FAUCET in run "march" of .*
New +row 4: %s is new since run "march" of .*
Signatures`, fake, cy, bob, dee), stdout)
}

func TestHistoryMatchesAnEditedBatchAsPayDoes(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 2)
	calls := d.batch()
	d.execute(append(calls[:guards+1], calls[guards])) // one transfer twice, and the other not at all
	stdout, _ := d.run(0, d.command("history"))
	assert.Regexp(t, `incomplete +1 of 2, and 1 transfer of no row`, stdout)
	assert.ElementsMatch(t, []string{"true", "false"}, d.history("unmatched", "--payments"))

	d.run(1, d.batchCommand())
	d.run(0, d.command("history", "--run", "march", "--receipt", "again.csv"))
	assert.Equal(t, "this transfer matches no row of the file", d.column("again.csv", "reason")[0])
	for _, column := range []string{"status", "final", "time", "transaction", "reason"} {
		assert.Equal(t, d.column(receiptName, column), d.column("again.csv", column)[1:], column)
	}
}

func TestHistoryKeepsACancellation(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	d.run(0, d.payCommand("--sign-only"))
	d.run(0, d.payCommand("--cancel"))
	assert.Equal(t, []string{"incomplete"}, d.history("status"))
	d.run(0, d.command("history", "--run", "march", "--receipt", "again.csv"))
	assert.Equal(t, []string{"cancelled", "true"}, d.cells("again.csv", "status", "final"))
}

func TestACorrectionThatAnotherMachinePaid(t *testing.T) {
	t.Parallel()
	d := newInvoices(newLocalDesk(t, relaytest.Config{}, 3))
	d.owe("110 USD", "210 USD", "5 EUR")
	d.run(0, d.pay())
	d.owe("120 USD", "210 USD", "5 EUR")
	stdout, _ := d.run(0, d.pay("--id", "march-v2", "--dry-run", "--again"))
	assert.Regexp(t, `Just paid +2 of 3 rows, with the same recipient and amount, in run "march" of .* --id march --owed FILE`, stdout)

	d.run(0, d.pay("--owed", "rest.csv"))
	d.run(0, d.payBoth("rest.csv", "--db", "other.db"))
	stdout, _ = d.run(0, d.pay())
	assert.Contains(t, stdout, `already paid, by run "march"`)
	assert.ElementsMatch(t, []string{"10", "110", "210", "5"}, d.history("amount", "--run", "march", "--token", "USD="+d.usd.Hex(), "--token", "EUR="+d.eur.Hex()))
	assert.Equal(t, []string{"5"}, d.history("amount", "--token", "EUR="+d.eur.Hex()))
	d.stops(d.pay("--id", "march-v2"), "the same rows have another id", "with its remainders")

	// These rows add up to what one recipient has had, and are another file.
	other := fmt.Sprintf("to,amount,currency\n%s,50,USD\n%[1]s,70,USD\n", d.recipients[0])
	d.write("rows.csv", other)
	d.run(0, d.pay("--id", "bonus"))
	d.write("rows.csv", other+d.recipients[0].Hex()+",10,USD\n")
	d.run(0, d.pay("--id", "bonus", "--owed", "more.csv"))
	_, stderr := d.run(2, d.payBoth("more.csv"))
	assert.NotContains(t, stderr, "--id")
	d.run(0, d.payBoth("more.csv", "--again"))
	d.requireHeld([]uint64{250, 210, 0}, []uint64{0, 0, 5})
}
