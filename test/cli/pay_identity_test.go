package cli_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// withSecondKey has a command signed by a world's second payer.
func withSecondKey(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "TRANSFERRELAY_PRIVATE_KEY="+hexutil.Encode(crypto.Keccak256([]byte("payer 1"))))
	return cmd
}

// payFile pays a file with no --id.
func (d *desk) payFile(name string, args ...string) *exec.Cmd {
	return d.command(append([]string{"pay", name, "--yes", "--token", d.Token.Hex()}, args...)...)
}

// stops runs a command that must stop with exit code 2, and say each of some texts.
func (d *desk) stops(cmd *exec.Cmd, texts ...string) {
	d.t.Helper()
	_, stderr := d.run(2, cmd)
	for _, text := range texts {
		assert.Contains(d.t, stderr, text)
	}
}

func (d *desk) addSlidingRelay() {
	deploy, _ := relay.Deploy(relay.Sliding.CreationCode())
	d.Send(d.Submitter, deploy)
	d.run(0, d.command("approve", "--token", d.Token.Hex(), "--amount", "max", "--relay", "sliding"))
}

// behindProxy puts a proxy between the command and the node.
func (d *desk) behindProxy() *faultproxy.Proxy {
	proxy := faultproxy.New(d.t, d.url)
	d.url = proxy.URL
	return proxy
}

func TestAnIDHoldsAcrossRelaysAndKeys(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.addSlidingRelay()
	firstKey := "the key of " + d.Payers[0].Address().Hex()

	// Only the journal knows of messages that are merely signed.
	signed, _ := d.run(0, d.payCommand("--sign-only"))
	d.stops(d.payCommand("--relay", "sliding", "--again"), "--relay bitmap")
	d.stops(d.payCommand("--relay", "sliding", "--cancel"), "--relay bitmap")
	d.stops(withSecondKey(d.payCommand("--again")), firstKey)

	d.write("signed.jsonl", signed)
	d.run(0, d.command("submit", "signed.jsonl", "--db", "submitter.db"))
	d.stops(d.payCommand("--relay", "sliding", "--again", "--db", "other.db"), "--relay bitmap")
	d.stops(d.payCommand("--relay", "sliding", "--owed", "rest.csv", "--db", "other.db"), "--relay bitmap")
	d.requirePaidOnce()

	// What is still owed stays with the payer and the relay, on any machine.
	d.recipients = append(d.recipients, relaytest.Address("recipient", 2))
	d.write("rows.csv", d.read("rows.csv")+fmt.Sprintf("Person 2,%s,0.000003\n", d.recipients[2]))
	d.run(0, d.payCommand("--owed", "rest.csv"))
	d.stops(withSecondKey(d.payFile("rest.csv", "--db", "third.db")), firstKey)
	d.stops(d.payFile("rest.csv", "--relay", "sliding", "--db", "third.db"), "--relay bitmap")
	d.run(0, d.payFile("rest.csv", "--db", "third.db"))
	d.requirePaidOnce()
}

// Two machines that have paid nothing yet cannot see each other.
func TestAnIDThatWasUsedOnTwoRelaysIsPaidOnce(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.addSlidingRelay()
	signed, _ := d.run(0, d.payCommand("--sign-only"))
	d.run(0, d.payCommand("--relay", "sliding", "--db", "other.db"))

	d.stops(d.payCommand(), "both here and with another relay", "with --cancel")
	d.run(0, d.payCommand("--cancel"))
	stdout, _ := d.run(0, d.payCommand("--owed", "rest.csv"))
	assert.Equal(t, "Nothing is owed.\n", stdout)
	d.write("signed.jsonl", signed)
	d.run(1, d.command("submit", "signed.jsonl"))
	d.requirePaidOnce()
}

func TestTheSameRowsUnderAnotherID(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.addSlidingRelay()
	d.run(0, d.payCommand("--id", "2027-01"))
	require.NoError(t, d.Chain.AdjustTime(71*time.Hour))
	d.stops(d.payCommand("--id", "2027-1"), `run "2027-01", which has paid 0.000003 FAUCET in 2 rows`, "--id 2027-01", "--again")
	d.stops(withSecondKey(d.payCommand("--id", "2027-1")), `run "2027-01" of payer`, "--again")
	d.stops(d.payCommand("--id", "2027-1", "--db", "other.db", "--relay", "sliding"), "a run under another id on relay", "--again")
	d.requirePaidOnce()

	require.NoError(t, d.Chain.AdjustTime(2*time.Hour))
	stdout, _ := d.run(0, d.payCommand("--id", "2027-02", "--dry-run"))
	assert.Equal(t, 1, strings.Count(stdout, "Same rows"))
	assert.Regexp(t, `Same rows as +run "2027-01", which has paid .* last on 20`, stdout)
	_, stderr := d.run(0, d.payCommand("--id", "2027-02", "--db", "other.db"))
	assert.Regexp(t, `Same rows as +a run under another id, which has paid .* last on 20`, stderr)
	d.requirePaid(2)

	// A run that was begun with --again is resumed without it.
	d.run(0, d.payCommand("--id", "bonus", "--again", "--sign-only"))
	d.run(0, d.payCommand("--id", "bonus"))
	d.requirePaid(3)
}

func TestSignedRowsCountForAsLongAsTheyCanExecute(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.run(0, d.payCommand("--from", d.Payers[0].Address().Hex(), "--unsigned"))
	require.NoError(t, d.Chain.AdjustTime(6*24*time.Hour))
	d.stops(d.payCommand("--id", "april"), `run "march", whose messages`, "--again")

	require.NoError(t, d.Chain.AdjustTime(2*24*time.Hour))
	d.run(0, d.payCommand("--id", "april"))
	d.stops(d.payCommand(), `run "april"`, "--again")
	d.requirePaidOnce()
}

func TestARunThatBeginsWhileTheQuestionStands(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	cmd := d.payCommand("--yes=false")
	cmd.Stdin = onceAsked(t, cmd, func() { assert.NoError(t, d.payCommand("--id", "mar", "--db", "other.db").Run()) })
	d.stops(cmd, "--again")
	d.requirePaidOnce()
}

func TestTheSearchForTheSameRowsIsBounded(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.run(0, d.payCommand())
	for range 50 {
		_, err := d.Chain.Commit()
		require.NoError(t, err)
	}
	proxy := d.behindProxy()
	proxy.Set(faultproxy.Faults{MaxLogRange: 10})
	d.stops(d.payCommand("--id", "mar", "--db", "other.db"), "--again")

	proxy.Set(faultproxy.Faults{MaxLogRange: 1})
	proxy.ResetCounts()
	stdout, _ := d.run(0, d.payCommand("--id", "mar", "--db", "third.db", "--dry-run"))
	assert.Contains(t, stdout, "Not checked")
	assert.Equal(t, 8+3+6, proxy.Counts()["eth_getLogs"], "served, refused, and repeated to see that the refusal lasts")
}

// releasedID returns the id that release 0.1.0 gave the desk's rows when it was given none.
func (d *desk) releasedID() string {
	var rows [][]byte
	for i, to := range d.recipients {
		rows = append(rows, slices.Concat(to[:], common.LeftPadBytes([]byte{byte(i + 1)}, 32)))
	}
	slices.SortFunc(rows, bytes.Compare)
	return fmt.Sprintf("rows-%x", crypto.Keccak256([]byte("TransferRelay payout rows 1"), slices.Concat(rows...))[:16])
}

func TestARunUnderTheReleasedDefaultIDIsRecognised(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 101)
	resume := "--id " + d.releasedID()
	signed, _ := d.run(0, d.payCommand("--id", d.releasedID(), "--sign-only"))
	d.stops(d.payFile("rows.csv"), "needs an id", resume)
	d.write("edited.csv", strings.Replace(d.read("rows.csv"), "0.000001", "0.000002", 1))
	d.stops(d.payFile("edited.csv"), "needs an id", resume)

	// Half paid, it stops its rows under another id however old it is.
	d.write("last.jsonl", strings.Split(signed, "\n")[1])
	d.run(0, d.command("submit", "last.jsonl", "--db", "submitter.db"))
	require.NoError(t, d.Chain.AdjustTime(30*24*time.Hour))
	d.stops(d.payFile("rows.csv", "--db", "other.db"), "needs an id", resume)
	d.stops(d.payCommand("--db", "other.db"), resume)
	d.run(0, d.payCommand("--id", d.releasedID(), "--db", "other.db"))
	d.requirePaidOnce()
}

func TestAnIDThatDiffersOnlyInCase(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 2)
	d.run(0, d.payCommand())
	d.write("rows.csv", d.read("rows.csv")+"New,"+relaytest.Address("new", 0).Hex()+",0.000001\n")

	d.stops(d.payCommand("--id", "March"), "letter case", "--id march", "--again")
	d.requirePaidOnce()
	d.run(0, d.payCommand("--id", "March", "--again"))
	d.requirePaid(2)
}
