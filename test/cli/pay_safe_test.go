package cli_test

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// guards is how many calls to the relay stand before each message's transfers.
const guards = 3

func (d *desk) editRows(old, changed string) {
	require.Contains(d.t, d.read("rows.csv"), old)
	d.write("rows.csv", strings.Replace(d.read("rows.csv"), old, changed, 1))
}

func TestASafeBatchPaysOnceAndIsFoundAnywhere(t *testing.T) {
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			if variant != relay.Bitmap {
				testenv.FullOnly(t, "repeats the test on another variant")
			}
			t.Parallel()
			d := newSafeDesk(t, relaytest.Config{Variant: variant}, 103)
			calls := d.batch()
			require.Len(t, calls, 103+2*guards)
			tx := d.execute(calls).TxHash.Hex()
			d.requireReverts(calls)

			for _, journal := range []string{"journal.db", "other.db"} {
				_, stderr := d.run(0, d.batchCommand("--db", journal))
				assert.Regexp(t, "103 rows: already paid on .* in transaction "+tx, stderr)
				assert.Equal(t, []string{"executed", tx, ""}, d.cells(receiptName, "status", "transaction", "message"))
			}
			stdout, _ := d.run(0, d.asSafe("--unsigned", "--json", "--db", "third.db"))
			assert.Equal(t, 103, strings.Count(stdout, `"status":"executed","txHash":"`+tx))
			stdout, _ = d.run(0, d.asSafe("--owed", "rest.csv", "--db", "fourth.db"))
			assert.Equal(t, "Nothing is owed.\n", stdout)
			d.stops(d.batchCommand("--id", "mar", "--db", "fifth.db"), "the same rows have another id", tx)
			d.requirePaidOnce()
		})
	}
}

func TestASafePaysByBatchOrByMessagesAndNeverBoth(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 101)
	d.approveRelay()
	calls := d.batch()
	d.signMessages()

	first, third := relaytest.Key(owners[0]).Address(), relaytest.Key(owners[2]).Address()
	d.stops(d.submitSignedBy(owners[1], owners[1]), "for 2 messages", fmt.Sprintf("line 2: 1 signature missing: the Safe needs 2, and has 1. Yet to sign: %s, %s", first, third))
	d.stops(d.submitSignedBy(owners[1], "stranger"), "no owner of "+safeAddress.Hex()+" made signature 3")
	d.run(0, d.submitSignedBy(owners[2], owners[0], owners[1]))
	d.requireReverts(calls)
	d.requirePaidOnce()

	d.signMessages("--id", "april", "--again")
	d.execute(d.batch("--id", "april"))
	stdout, _ := d.run(1, d.submitSignedBy(owners[0], owners[1]))
	assert.Equal(t, 2, strings.Count(stdout, "a Safe batch was executed in its place"), stdout)
	d.requirePaid(2)
}

func TestABatchIsNeverTakenForACancellation(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 2)
	proxy := d.behindProxy()
	d.approveRelay()
	d.signMessages()
	d.execute(d.batch())
	d.run(0, d.batchCommand())
	stdout, _ := d.run(0, d.command("status", "unsigned.jsonl", "--db", "status.db"))
	require.Contains(t, stdout, "cancelled") // which that journal now has for good
	assert.Contains(t, stdout, "a Safe batch was executed in its place")

	proxy.Set(faultproxy.Faults{ForgetBefore: 1000})
	_, stderr := d.run(0, d.batchCommand())
	assert.Contains(t, stderr, "2 rows: already paid")
	for _, journal := range []string{"status.db", "other.db"} {
		_, stderr = d.run(1, d.batchCommand("--db", journal))
		assert.Contains(t, stderr, "cannot tell whether these rows are paid")
		d.run(1, d.asSafe("--owed", "rest.csv", "--db", journal))
		assert.NoFileExists(t, filepath.Join(d.dir, "rest.csv"))
	}
}

func TestOwnersEditABatch(t *testing.T) {
	transfer := func(d *safeDesk, row int, amount int64) relay.Call {
		return relay.Call{To: &d.Token, Data: bindings.NewFaucetToken().PackTransfer(d.recipients[row], big.NewInt(amount))}
	}
	for name, c := range map[string]struct {
		edit     func(*safeDesk, []relay.Call) []relay.Call
		statuses []string
		owed     string
	}{
		"a row is dropped and another lowered": {
			func(d *safeDesk, calls []relay.Call) []relay.Call {
				return append(calls[:guards], transfer(d, 0, 1), transfer(d, 2, 1))
			},
			[]string{"executed", "cancelled", "superseded"}, "0.000004 FAUCET in 2 rows",
		},
		"the calls are reversed":  {edit: func(_ *safeDesk, calls []relay.Call) []relay.Call { slices.Reverse(calls); return calls }},
		"the guard is removed":    {edit: func(_ *safeDesk, calls []relay.Call) []relay.Call { return calls[1:] }},
		"the markers are removed": {edit: func(_ *safeDesk, calls []relay.Call) []relay.Call { return slices.Delete(calls, 1, guards) }},
	} {
		t.Run(name, func(t *testing.T) {
			if c.owed == "" {
				testenv.FullOnly(t, "is one of several edits")
			}
			t.Parallel()
			d := newSafeDesk(t, relaytest.Config{}, 3)
			d.execute(c.edit(d, d.batch()))
			if c.owed == "" {
				_, stderr := d.run(0, d.batchCommand("--db", "other.db"))
				assert.Contains(t, stderr, "3 rows: already paid")
			} else {
				_, stderr := d.run(1, d.batchCommand("--db", "other.db"))
				assert.Contains(t, stderr, "executed without all of its transfers")
				assert.Equal(t, c.statuses, d.column(receiptName, "status"))
				stdout, _ := d.run(0, d.asSafe("--owed", "rest.csv"))
				assert.Contains(t, stdout, "Still owed: "+c.owed)
				d.run(0, d.payFile("rest.csv", "--from", safeAddress.Hex(), "--safe-batch", "batch.json"))
				d.execute(d.imported("batch.json"))
				d.run(0, d.batchCommand())
			}
			d.requirePaidOnce()
		})
	}
}

func TestTwoRunsInOneSafeTransactionKeepTheirOwnTransfers(t *testing.T) {
	testenv.FullOnly(t, "is a rare use of a Safe")
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 2)
	d.execute(append(d.batch(), d.batch("--id", "april", "--again")...))
	d.editRows("0.000001", "0.000002")
	stdout, stderr := d.run(0, d.asSafe("--owed", "rest.csv"))
	assert.Contains(t, stdout, "Still owed: 0.000001 FAUCET in 1 row")
	assert.NotContains(t, stderr, "more than")
}

func TestATransferThatReturnsFalseIsNotPaid(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 2)
	d.useToken(fixtures.FalseOnFailureTokenMetaData.Bin)
	d.fund(d.Token)
	calls := d.batch()
	d.execute([]relay.Call{{To: &d.Token, Data: bindings.NewFaucetToken().PackTransfer(common.Address{1}, big.NewInt(relaytest.Balance-1))}})
	d.execute(calls)

	d.run(1, d.batchCommand())
	assert.Equal(t, []string{"executed", "cancelled"}, d.column(receiptName, "status"))
	stdout, _ := d.run(0, d.asSafe("--owed", "rest.csv"))
	assert.Contains(t, stdout, "Still owed: 0.000002 in 1 row")
}

func TestAWrittenBatchStopsEditsUntilItIsCancelledForGood(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{Others: []*relay.Variant{relay.Sliding}, Chain: devnet.Config{FinalityDepth: 2}}, 2)
	old := d.batch()
	require.NoError(t, d.Chain.AdjustTime(400*24*time.Hour))
	d.stops(d.batchCommand("--relay", "sliding"), "--relay bitmap")
	d.stops(d.batchCommand("--id", "april"), "whose Safe batch is written and can still execute")
	d.editRows("0.000002", "0.000005")
	d.stops(d.batchCommand(), "different rows", "--cancel")
	d.run(1, d.asSafe("--owed", "rest.csv"))

	d.execute(d.batch("--cancel"))
	d.requireReverts(old)
	_, stderr := d.run(1, d.asSafe("--owed", "rest.csv"))
	assert.Contains(t, stderr, "not final yet")
	d.fund(d.Token)
	d.fund(d.Token)
	stdout, _ := d.run(0, d.asSafe("--owed", "rest.csv"))
	assert.Contains(t, stdout, "Still owed: 0.000006 FAUCET in 2 rows")
}

func TestALargeRunIsSplit(t *testing.T) {
	testenv.FullOnly(t, "pays 450 rows")
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 450)
	stdout, _ := d.run(0, d.batchCommand())
	require.Equal(t, "Safe batch: batch.json\nSafe batch: batch.2.json\n", stdout)
	first, second := d.imported("batch.json"), d.imported("batch.2.json")
	d.execute(second)

	// One part shows any machine that a file is another, although its own rows are the same.
	whole := d.read("rows.csv")
	lowest := slices.Index(d.recipients, slices.MinFunc(d.recipients, common.Address.Cmp))
	d.editRows(fmt.Sprintf("0.%06d", lowest+1), "7")
	d.stops(d.batchCommand("--db", "other.db"), "different rows", "--cancel")
	d.write("rows.csv", whole)

	// Another split of what is left conflicts with the first where they overlap.
	again := d.batch("--db", "third.db")
	d.execute(again[:100+guards])
	d.requireReverts(first)
	d.execute(d.batch())
	_, stderr := d.run(0, d.batchCommand())
	assert.Contains(t, stderr, "450 rows: already paid in 3 transactions")
	d.requirePaidOnce()
}

func TestMessagesLeftFromALongerFileAreNotSentAfterABatch(t *testing.T) {
	testenv.FullOnly(t, "pays 100 rows")
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 101)
	d.approveRelay()
	d.signMessages()
	d.editRows(fmt.Sprintf("Person 100,%s,0.000101\n", d.recipients[100]), "")
	d.execute(d.batch("--db", "other.db"))
	d.run(1, d.submitSignedBy(owners[0], owners[1]))
	d.recipients = d.recipients[:100]
	d.requirePaidOnce()
}

func TestNoBatchIsWrittenThatCouldPayTwice(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 2)
	// The code of a relay with one byte added.
	code := append(relaytest.DeployedCode(t, relay.Bitmap.CreationCode()), 0)
	deploy, lookalike := relay.Deploy(append(common.FromHex(fmt.Sprintf("61%04x80600a5f395ff3", len(code))), code...))
	d.Send(d.Submitter, deploy)

	d.stops(d.batchCommand("--relay", "sliding"), "transferrelay deploy")
	d.stops(d.batchCommand("--relay", lookalike.Hex(), "--trust-relay"), "is not this release's")
	d.stops(d.batchCommand("--from", d.Payers[0].Address().Hex()), "is not a Safe")
	d.stops(d.payCommand("--safe-batch", "batch.json"), "--from")
	d.stops(d.batchCommand("--safe-batch", "rows.csv"), "rows.csv exists and is not a Safe batch")
	assert.NoFileExists(t, filepath.Join(d.dir, "batch.json"))
	d.editRows("0.000002", "0.000005") // which the journal allows, since nothing was written
	d.batch()
}

func TestRowsOfAReceiptAreNotPaidAgain(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 3)
	d.run(0, d.payCommand())
	tx, whole := d.cells(receiptName, "transaction")[0], d.read(receiptName)
	d.write("rows.csv", whole)
	d.run(0, d.payCommand("--db", "other.db"))

	d.write("rows.csv", strings.Join(strings.SplitAfter(whole, "\n")[:3], ""))
	d.stops(d.payCommand("--id", "april"), "2 rows, of which row 2 was paid in transaction "+tx+` by run "march"`, "--again")
	d.stops(d.batchCommand("--db", "third.db"), `by run "march" of payer`, "--again") // the id is the same, and not the payer
	d.requirePaidOnce()
	d.run(0, d.payCommand("--id", "april", "--again"))
	d.recipients = d.recipients[:2]
	d.requirePaid(2)
}

func TestAdviceBetweenASafeAndAKeyCanBePasted(t *testing.T) {
	t.Parallel()
	d := newSafeDesk(t, relaytest.Config{}, 2)
	asSafe := "--from " + safeAddress.Hex() + " --safe-batch FILE."
	d.execute(d.batch())
	d.stops(d.payCommand(), asSafe)
	d.editRows("0.000002", "0.000005")
	d.run(0, d.asSafe("--owed", "rest.csv"))
	d.stops(d.payFile("rest.csv", "--db", "other.db"), asSafe)
	d.run(0, d.payFile("rest.csv", "--db", "other.db", "--from", safeAddress.Hex(), "--safe-batch", "rest.json"))

	d.run(0, d.payCommand("--id", "april", "--again"))
	d.stops(d.batchCommand("--id", "april"), "the key of "+d.Payers[0].Address().Hex()+" in place of --from and --safe-batch.")
}
