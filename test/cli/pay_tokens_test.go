package cli_test

import (
	"fmt"
	"math/big"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// invoices is a desk with a second token, whose files name them USD and EUR.
type invoices struct {
	*desk
	usd, eur common.Address
}

func newInvoices(d *desk) *invoices {
	usd := d.Token
	d.useToken(bindings.FaucetTokenMetaData.Bin)
	d.approve("max")
	return &invoices{d, usd, d.Token}
}

// owe writes rows.csv, with a row such as "10 USD" for each recipient.
func (d *invoices) owe(amounts ...string) {
	text := "Contractor,Invoice No,Amount Due,Currency,Wallet Address\n"
	for i, amount := range amounts {
		text += fmt.Sprintf("Person %d,INV-%d,%s,%s\n", i, i, strings.Replace(amount, " ", ",", 1), d.recipients[i])
	}
	d.write("rows.csv", text)
}

func (d *invoices) payBoth(file string, args ...string) *exec.Cmd {
	return d.command(append([]string{"pay", file, "--yes", "--token", "USD=" + d.usd.Hex(), "--token", "EUR=" + d.eur.Hex()}, args...)...)
}

func (d *invoices) pay(args ...string) *exec.Cmd {
	return d.payBoth("rows.csv", append([]string{"--id", "march"}, args...)...)
}

// payUSD names only the first token.
func (d *invoices) payUSD(args ...string) *exec.Cmd {
	return d.command(append([]string{"pay", "rows.csv", "--yes", "--token", "USD=" + d.usd.Hex(), "--id", "march"}, args...)...)
}

// requireHeld checks each recipient's whole tokens.
func (d *invoices) requireHeld(usd, eur []uint64) {
	d.t.Helper()
	for token, want := range map[common.Address][]uint64{d.usd: usd, d.eur: eur} {
		funds, err := d.Client.Funds(d.t.Context(), token, d.recipients)
		require.NoError(d.t, err)
		for i := range funds {
			require.Equal(d.t, want[i]*1e6, funds[i].Balance.Uint64(), "recipient %d, token %s", i, token)
		}
	}
}

func TestTwoTokensAreCheckedTogetherAndPaidOnce(t *testing.T) {
	t.Parallel()
	d := newInvoices(newLocalDesk(t, relaytest.Config{}, 3))
	d.owe("10 USD", "2000000 EUR", "30 USD")
	d.stops(d.pay(), "balance is too low")
	d.requireHeld([]uint64{0, 0, 0}, []uint64{0, 0, 0})

	d.owe("10 USD", "20 EUR", "30 USD")
	cmd := d.pay("--yes=false")
	cmd.Stdin = strings.NewReader("y\n")
	_, stderr := d.run(0, cmd)
	assert.Contains(t, stderr, "Pay 40 FAUCET and 20 FAUCET in 3 rows?")
	assert.Equal(t, []string{d.usd.Hex(), d.eur.Hex(), d.usd.Hex()}, d.column(receiptName, "token"))
	assert.Equal(t, []string{"INV-0", "INV-1", "INV-2"}, d.column(receiptName, "Invoice No"))
	d.run(0, d.pay("--db", "other.db"))

	// Each token has the nonces that a file of its own would have.
	d.write("eur.csv", d.recipients[1].Hex()+",20")
	stdout, _ := d.run(0, d.payFile("eur.csv", "--id", "march", "--db", "third.db"))
	assert.Contains(t, stdout, "already paid")

	d.owe("10 USD", "25 EUR", "30 USD")
	d.stops(d.pay(), "different rows", "--owed")
	d.run(0, d.pay("--owed", "rest.csv"))
	d.run(0, d.payBoth("rest.csv"))
	assert.Equal(t, []string{"INV-1", "5"}, d.cells("rest.march+owed.receipt.csv", "Invoice No", "amount"))
	// The tokens' remainders now have different ids.
	d.owe("11 USD", "26 EUR", "30 USD")
	d.run(0, d.pay("--owed", "rest.csv", "--db", "fourth.db"))
	for _, journal := range []string{"fourth.db", "fifth.db"} {
		d.run(0, d.payBoth("rest.csv", "--db", journal))
	}
	stdout, _ = d.run(0, d.pay())
	assert.Contains(t, stdout, "41 FAUCET and 26 FAUCET in 3 rows: already paid")
	d.requireHeld([]uint64{11, 0, 30}, []uint64{0, 26, 0})
}

func TestAnEditThatMovesAPaidRecipientToAnotherTokenStops(t *testing.T) {
	t.Parallel()
	d := newInvoices(newLocalDesk(t, relaytest.Config{}, 2))
	d.owe("10 EUR", "20 EUR")
	d.run(0, d.pay())
	moved := "it pays " + d.recipients[1].Hex()

	d.owe("10 EUR", "20 USD")
	d.stops(d.pay(), moved, "has had 20 FAUCET")
	d.stops(d.pay("--owed", "rest.csv", "--db", "other.db"), moved)

	// The edit drops the token, and so does the command.
	d.owe("10 USD", "20 USD")
	for _, journal := range []string{"journal.db", "third.db"} {
		d.stops(d.payUSD("--db", journal), "move a payment to another token", "--again")
	}
	d.requireHeld([]uint64{0, 0}, []uint64{10, 20})

	d.owe("10 EUR", "20 USD")
	d.run(0, d.pay("--owed", "rest.csv", "--again"))
	d.run(0, d.payBoth("rest.csv"))
	d.requireHeld([]uint64{0, 20}, []uint64{10, 20})
}

func TestSignedMessagesOfADroppedTokenMustBeCancelled(t *testing.T) {
	t.Parallel()
	d := newInvoices(newLocalDesk(t, relaytest.Config{}, 2))
	d.owe("10 EUR", "20 EUR")
	old, _ := d.run(0, d.pay("--sign-only"))
	d.write("old.jsonl", old)
	d.owe("10 USD", "20 USD")
	d.stops(d.payUSD(), "may get", "--cancel and --token "+d.eur.Hex())

	d.run(0, d.pay("--cancel"))
	signed, _ := d.run(0, d.pay("--sign-only"))
	d.write("new.jsonl", signed)
	d.run(1, d.command("submit", "old.jsonl"))
	d.run(0, d.command("submit", "new.jsonl"))
	d.requireHeld([]uint64{10, 20}, []uint64{0, 0})
}

func TestASafePaysTwoTokens(t *testing.T) {
	t.Parallel()
	safe := newSafeDesk(t, relaytest.Config{}, 2)
	d := newInvoices(safe.desk)
	safe.fund(d.eur)
	for _, token := range []common.Address{d.usd, d.eur} {
		safe.execute([]relay.Call{{To: &token, Data: bindings.NewFaucetToken().PackApprove(d.Client.Domain().Relay, big.NewInt(100e6))}})
	}
	d.owe("10 USD", "20 EUR")
	unsigned, _ := d.run(0, d.pay("--from", safeAddress.Hex(), "--unsigned"))
	assert.Equal(t, 2, strings.Count(unsigned, "\n"))
	batch := func(args ...string) *exec.Cmd {
		return d.pay(append(args, "--from", safeAddress.Hex(), "--safe-batch", "batch.json")...)
	}
	d.run(0, batch("--cancel"))
	assert.Len(t, safe.imported("batch.json"), 2)

	// An owner drags the first token's transfer to the end.
	d.run(0, batch())
	calls := safe.imported("batch.json")
	safe.execute(append(slices.Delete(slices.Clone(calls), guards, guards+1), calls[guards]))
	d.run(0, batch("--db", "other.db"))
	assert.Equal(t, []string{"executed", "executed"}, d.column(receiptName, "status"))
	d.requireHeld([]uint64{10, 0}, []uint64{0, 20})
}
