package faults

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
)

// releasedID has the form of the id that release 0.1.0 gave a run if the payer gave none.
const releasedID = "rows-000102030405060708090a0b0c0d0e0f"

// pay returns the arguments that pay a file's text under an id.
func (w *world) pay(m *servetest.Machine, text, id string, flags ...string) []string {
	return append([]string{"pay", m.Write("payroll.csv", text), "--token", w.Token.Hex(), "--id", id, "--yes"}, flags...)
}

// stops runs a command that must exit with code 2, print no result, and say each of some texts.
func (w *world) stops(m *servetest.Machine, args []string, texts ...string) {
	w.t.Helper()
	p := m.Run(2, args...)
	require.Empty(w.t, p.Stdout())
	for _, text := range texts {
		require.Contains(w.t, p.Stderr(), text)
	}
}

func TestCancelAndOwedStopAtARunThatNothingShows(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, rest := w.machine(), filepath.Join(t.TempDir(), "rest.csv")
	signed := w.read(m.Run(0, w.pay(m, payroll(0, 101), "2027-01", "--sign-only")...))
	w.execute(signed[0])
	head, stranger := w.head(), w.machineWith(minterKey)
	expiry := time.Unix(int64(signed[0].ValidBefore.Uint64()), 0).UTC().Format(time.DateOnly)

	for _, flags := range [][]string{{"--cancel"}, {"--owed", rest}} {
		w.stops(m, w.pay(m, payroll(0, 102), "2027-1", flags...), `run "2027-01": 101 rows, signed to expire on `+expiry)
		w.stops(stranger, w.pay(stranger, payroll(0, 102), "2027-01", flags...), "neither the journal nor the chain shows")
	}
	require.Equal(t, head, w.head())
	require.NoFileExists(t, rest)
}

// A cancellation is no evidence that its id was the right one, so it does not make any row owed.
func TestARunFromALostMachineCanBeCancelled(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	lost, m, rest := w.machine(), w.machine(), filepath.Join(t.TempDir(), "rest.csv")
	signed := w.read(lost.Run(0, w.pay(lost, payroll(0, 101), "2027-01", "--sign-only")...))

	w.stops(m, w.pay(m, payroll(0, 2), "2027-01", "--cancel"), "--signed-elsewhere")
	for _, id := range []string{"2027-1", "2027-01"} {
		p := m.Run(0, w.pay(m, payroll(0, 2), id, "--cancel", "--signed-elsewhere")...)
		require.Contains(t, p.Stdout(), "in transaction 0x")
		require.Contains(t, p.Stderr(), "are not affected")
		w.stops(m, w.pay(m, payroll(0, 2), id, "--owed", rest), "a new --id")
		w.stops(m, w.pay(m, payroll(0, 2), id), "a new --id")
	}
	require.NoFileExists(t, rest)

	for _, report := range m.Run(1, "submit", w.file(signed...), "--json").Reports() {
		require.Equal(t, relay.Cancelled, report.Status)
	}
	m.Run(0, w.pay(m, payroll(0, 2), "2027-01b")...)
	w.requirePaid(0, 2, token)
	w.requirePaid(2, 101, 0)
}

func TestAnEditOfAnUnfinishedRunWithNoChosenIDIsNotPaidUnderANewOne(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, edited, rest := w.machine(), payroll(0, 102), filepath.Join(t.TempDir(), "rest.csv")
	requireStopped := func() { w.stops(m, w.pay(m, edited, "jan"), "--id "+releasedID, "--again") }

	signed := w.read(m.Run(0, w.pay(m, payroll(0, 101), releasedID, "--sign-only")...))
	requireStopped()
	m.Run(0, w.pay(m, payroll(200, 201), "bonus", "--again")...)

	w.execute(signed[0])
	w.advance(30 * 24 * time.Hour)
	requireStopped()
	m.Run(0, w.pay(m, edited, releasedID, "--cancel")...)
	requireStopped()

	require.Contains(t, m.Run(0, w.pay(m, edited, releasedID, "--owed", rest)...).Stdout(), "Still owed: 2 FAUCET in 2 rows.")
	m.Run(0, "pay", rest, "--token", w.Token.Hex(), "--yes")
	w.requirePaid(0, 102, token)
	m.Run(0, w.pay(m, payroll(201, 202), "feb")...)
	w.requirePaid(200, 202, token)
}

func TestSignAndPayShareTheirIDs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	_, sliding := relay.Deploy(relay.Sliding.CreationCode())
	w.approve(sliding)
	sign := func(row int, id string, flags ...string) []string {
		return append([]string{"sign", "--token", w.Token.Hex(), "--to", employee(row).Hex(), "--amount", "1", "--id", id}, flags...)
	}
	m, other, otherKey := w.machine(), w.machine(), w.machineWith(minterKey)
	otherKey.DB = m.DB

	single := w.read(m.Run(0, sign(0, "inv14")...))
	w.stops(m, w.pay(m, payroll(0, 1), "inv14"), `single payment "inv14"`)
	w.stops(otherKey, w.pay(otherKey, payroll(0, 1), "inv14"), `single payment "inv14"`)
	tx := w.execute(single[0])
	w.stops(other, w.pay(other, payroll(0, 1), "inv14", "--again"), `single payment "inv14"`, tx.Hex())
	w.stops(other, w.pay(other, payroll(0, 1), "inv14", "--relay", "sliding"), `single payment "inv14"`)

	run := w.read(m.Run(0, w.pay(m, payroll(1, 2), "inv15", "--sign-only")...))
	w.stops(m, sign(1, "inv15"), "payout run")
	w.execute(run[0])
	w.stops(other, sign(1, "inv15"), "payout run")
	w.stops(other, sign(1, "inv15", "--relay", "sliding"), "payout run")
	w.requirePaid(0, 2, token)

	// Two machines cannot see what the other has only signed. What is owed then counts both.
	single = w.read(other.Run(0, sign(2, "inv16")...))
	m.Run(0, w.pay(m, payroll(2, 4), "inv16", "--sign-only")...)
	w.execute(single[0])
	w.stops(m, w.pay(m, payroll(2, 4), "inv16"), `single payment "inv16"`, "--cancel")
	m.Run(0, w.pay(m, payroll(2, 4), "inv16", "--cancel")...)
	rest := filepath.Join(t.TempDir(), "rest.csv")
	m.Run(0, w.pay(m, payroll(2, 4), "inv16", "--owed", rest)...)
	m.Run(0, "pay", rest, "--token", w.Token.Hex(), "--yes")
	w.requirePaid(0, 4, token)
}

func TestSignAndPayCannotTakeOneIDAtOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	m.Run(0, w.signArgs()...) // which creates the journal
	for _, id := range []string{"a", "b", "c"} {
		sign, pay := m.Start(w.signArgs("--id", id)...), m.Start(w.pay(m, payroll(0, 1), id, "--sign-only", "--again")...)
		require.ElementsMatch(t, []int{0, 2}, []int{sign.Wait(), pay.Wait()})
	}
}

func TestAnIDIsKnownFromAMessageThatWasOnlySubmittedHere(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).withBlocklist().funded()
	signer, m := w.machine(), w.machine()
	single := w.read(signer.Run(0, w.signArgs("--id", "single")...))
	run := w.read(signer.Run(0, w.pay(signer, payroll(0, 1), "run", "--sign-only")...))
	w.setBlocked(shop, true)
	w.setBlocked(employee(0), true)
	m.Run(1, "submit", w.file(append(single, run...)...))

	w.stops(m, w.pay(m, payroll(1, 2), "single"), `single payment "single"`)
	w.stops(m, w.signArgs("--id", "run"), "payout run")
}
