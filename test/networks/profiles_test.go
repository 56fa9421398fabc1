package networks

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

var all = flag.Bool("all", false, "run every profile, at full size")

// TestProfiles pays a file, submits messages and runs the service through each profile, and compares what
// it showed with the table in docs/networks.md.
func TestProfiles(t *testing.T) {
	stacks, rows, messages, waves := faultproxy.Worst()[:testenv.Size(1, len(faultproxy.Worst()))], 120, 40, 2
	if *all {
		stacks, rows, messages, waves = faultproxy.Stacks(), 1500, 2000, 6
	}
	for _, stack := range stacks {
		t.Run(stack, func(t *testing.T) {
			const age = 2 * month // more than go-ethereum indexes
			s := newSite(t, relay.Bitmap, age, faultproxy.Stack(stack)...)
			s.machine().Run(0, "doctor", "--token", s.Token.Hex())
			s.submit(messages)
			s.serve(waves)
			payer, payroll := s.machine(), s.payroll(rows)
			preview := payroll.pay(payer)
			require.True(t, payroll.rerun(payer))
			s.audit()
			s.age(age)
			require.True(t, payroll.rerun(payer), "the journal shows it paid")

			showed := []string{
				lo.Ternary(strings.Contains(preview, "no state overrides"), "first 20", "all"),
				lo.Ternary(strings.Contains(preview, "limits its logs"), "in part", "yes"),
				lo.Ternary(payroll.rerun(s.machine()), "paid", "unknown"),
			}
			assert.Equal(t, documented(t, stack), showed)
		})
	}
}

func TestLargeReadsShrinkToFit(t *testing.T) {
	s := newSite(t, relay.Naive, 0, faultproxy.Stack("small results")...)
	require.NotContains(t, s.payroll(60).pay(s.machine()), "Not checked")
	s.audit()
}

// A replica that never catches up is no reason for a command to fail.
func TestEveryPayWorksBehindALoadBalancer(t *testing.T) {
	testenv.FullOnly(t, "waits for polls")
	s := newSite(t, relay.Bitmap, 0)
	s.age(blockTime)
	s.use(faultproxy.LoadBalancer(time.Hour))
	payer, payroll := s.machine(), s.payroll(2)
	payroll.pay(payer)
	for range 4 {
		require.True(t, payroll.rerun(payer))
	}
	s.audit()
}

// documented returns the last three cells of a profile's row.
func documented(t *testing.T, name string) []string {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "networks.md"))
	require.NoError(t, err)
	for line := range strings.Lines(string(page)) {
		if cells := strings.Split(strings.Trim(line, "| \n"), " | "); cells[0] == name {
			return cells[len(cells)-3:]
		}
	}
	return nil
}

// transfers returns messages from each payer but the first, which each pay 1 to a recipient of their own.
func (s *site) transfers(count int, firstSeq uint64) (messages []*relay.Signed, recipients []common.Address) {
	payers := s.Payers[1:]
	for i := range count {
		seq, to := firstSeq+uint64(i/len(payers)), relaytest.Address(fmt.Sprint("recipient ", firstSeq, " ", i))
		messages, recipients = append(messages, s.Signed(payers[i%len(payers)], seq, relaytest.Pay(to, 1))), append(recipients, to)
	}
	return messages, recipients
}

func (s *site) submit(count int) {
	m := s.machine()
	messages, recipients := s.transfers(count, 0)
	reports := m.Run(0, "submit", s.file(m, messages...), "--json").Reports()
	require.Len(s.t, reports, count)
	s.requireTrue(reports...)
	s.requireEachHolds(recipients, 1)
}

// serve posts messages in waves, and kills the service after every second one.
func (s *site) serve(waves int) {
	const perWave = 18
	service := servetest.New(s.t, s.World, s.proxy.URL, s.machine().DB, "--poll", "200ms", "--max-wait", "20ms").Start()
	messages, recipients := s.transfers(waves*perWave, 1024)
	for i, wave := range lo.Chunk(messages, perWave) {
		reports, err := service.Client.Post(s.t.Context(), "", wave...)
		require.NoError(s.t, err)
		require.False(s.t, slices.ContainsFunc(reports, func(r relay.Report) bool { return r.Status != relay.Queued }), "%+v", reports)
		service.Await(wave[0].ID(), relay.Executed)
		if i%2 == 0 {
			service.Kill()
			service.Start()
		}
	}
	s.requireTrue(lo.Map(messages, func(m *relay.Signed, _ int) relay.Report {
		return relay.Report(service.Await(m.ID(), relay.Executed).Report)
	})...)
	s.requireEachHolds(recipients, 1)
	service.Kill()
}
