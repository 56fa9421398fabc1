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
