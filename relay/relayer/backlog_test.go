package relayer_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// backlog is a workload, with enough messages for the blocks that are measured and those in flight.
type backlog struct {
	name                                   string
	payers, recipients, payments, messages int
}

const (
	measuredBlocks = 3
	inFlight       = 8
)

var backlogs = []backlog{
	{"payout", 1, 1000, 100, 450},
	{"crowd", 9000, 100, 1, 9000},
	{"fanout", 1, 100, 1, 30_000},
	{"stream", 1, 1, 1, 65_000},
}

// fill returns the share of each block's gas that one key uses. A block is made whenever the key
// has all its transactions in flight, so the machine's speed plays no part.
func (b backlog) fill(t testing.TB) (shares []float64) {
	f := newFixture(t, relaytest.Geth, relaytest.Config{Payers: max(b.payers, b.recipients+1)})
	messages := make([]*relay.Signed, b.messages)
	for i := range messages {
		payments := make([]relay.Payment, b.payments)
		for p := range payments {
			payments[p] = relaytest.Pay(f.Payers[1+(i*b.payments+p)%b.recipients].Address(), 1_300_000)
		}
		messages[i] = f.Signed(f.Payers[i%b.payers], uint64(i/b.payers), payments...)
	}
	r := f.relayer(func(c *relayer.Config) { c.Sender.MaxInFlight = inFlight })
	for part := range slices.Chunk(messages, 1000) {
		f.admit(r, store.Sponsored, part...)
	}
	defer f.serve(r).interrupt()
	for range measuredBlocks {
		f.untilPending(inFlight)
		f.Mine(1)
		head, err := f.Node.HeaderByNumber(t.Context(), nil)
		require.NoError(t, err)
		shares = append(shares, float64(head.GasUsed)/devnet.BlockGasLimit)
	}
	return shares
}

func TestABacklogFillsBlocks(t *testing.T) {
	testenv.FullOnly(t, "fills whole blocks")
	t.Parallel()
	assert.GreaterOrEqual(t, slices.Min(backlogs[0].fill(t)), 0.95)
}

func BenchmarkBlockFill(b *testing.B) {
	for _, backlog := range backlogs {
		b.Run(backlog.name, func(b *testing.B) {
			for b.Loop() {
				shares := backlog.fill(b)
				b.Log(shares)
				b.ReportMetric(100*slices.Min(shares), "%-of-emptiest-block")
			}
		})
	}
}
