package gas_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// targets are the most that a transfer may cost. The sliding variant may exceed the bitmap's by 3%.
var targets = map[devnet.Fork]map[string]map[string]uint64{
	devnet.Osaka: {
		"bitmap": {"single": 53_500, "crowd": 28_000, "fanout": 15_000, "stream": 6_000, "payout": 9_300},
		"shared": {"crowd": 25_600, "first": 26_000},
	},
	devnet.Amsterdam: {
		"bitmap": {"single": 69_500, "crowd": 49_500, "fanout": 22_500, "stream": 6_150, "payout": 16_600},
		"shared": {"crowd": 40_000, "first": 41_200},
	},
}

func TestTargets(t *testing.T) {
	figures := standard(t).Workloads
	check := func(fork devnet.Fork, variant, workload string, target uint64) {
		figure := gasbench.Find(figures, fork, workload, variant)
		assert.Equal(t, 1, figure.Transactions, "%s, %s, %s", fork, variant, workload)
		assert.LessOrEqual(t, figure.PerTransfer, target, "%s, %s, %s", fork, variant, workload)
	}
	for fork, byVariant := range targets {
		for workload, target := range byVariant["bitmap"] {
			check(fork, "bitmap", workload, target)
			check(fork, "sliding", workload, target*103/100)
		}
		for workload, target := range byVariant["shared"] {
			check(fork, "shared", workload, target)
		}
	}
}

func TestTargetsThroughTheCommand(t *testing.T) {
	direct, binary, journals := standard(t).Workloads, testenv.Binary(t), t.TempDir()
	submit := func(ctx context.Context, url string, messages []*relay.Signed) error {
		file, err := json.Marshal(messages)
		if err != nil {
			return err
		}
		// Both forks have one chain id, so no two runs may share a journal.
		journal, err := os.MkdirTemp(journals, "")
		if err != nil {
			return err
		}
		command := exec.CommandContext(ctx, binary, "submit", "-",
			"--rpc-url", url, "--relay", messages[0].Domain.Relay.Hex(), "--db", filepath.Join(journal, "journal.db"))
		command.Env = []string{"HOME=" + journal, "TRANSFERRELAY_PRIVATE_KEY=" + hexutil.Encode(crypto.FromECDSA(devnet.Accounts()[0].Key))}
		command.Stdin = bytes.NewReader(file)
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
		return nil
	}
	report, err := gasbench.Measure(t.Context(), gasbench.Options{
		Sections: []gasbench.Section{gasbench.Workloads}, Submit: submit,
		Forks:    testenv.Size([]devnet.Fork{devnet.Osaka}, devnet.Forks()),
		Variants: testenv.Size([]*relay.Variant{relay.Bitmap}, []*relay.Variant{relay.Bitmap, relay.Sliding, relay.Shared}),
	})
	require.NoError(t, err)
	require.NotEmpty(t, report.Workloads)
	for _, f := range report.Workloads {
		assert.Equal(t, gasbench.Find(direct, f.Fork, f.Workload, f.Contender), f, "the command costs what the library does")
	}
}

func TestBitmapBeatsEverySignedPeer(t *testing.T) {
	figures := race(t).Race
	for fork, byVariant := range targets {
		for workload := range byVariant["bitmap"] {
			for _, peer := range []string{gasbench.Permit2Multicall, gasbench.Permit2Packed, gasbench.EIP3009, gasbench.EIP3009Batcher} {
				assert.Less(t, gasbench.Find(figures, fork, workload, "bitmap").PerTransfer, gasbench.Find(figures, fork, workload, peer).PerTransfer,
					"%s, %s, %s", fork, workload, peer)
			}
		}
	}
}

func TestBreakEvenIsTheFirstPaymentThatIsAhead(t *testing.T) {
	report := race(t)
	require.Len(t, report.BreakEvens, 2*2*2)
	for _, b := range report.BreakEvens {
		cost := func(workload, contender string) uint64 {
			return gasbench.Find(report.Race, b.Fork, workload, contender).PerTransfer
		}
		first := map[string]string{"single": "single, first", "crowd": "first"}[b.Workload]
		ours, theirs, payments := b.Approval+cost(first, b.Variant), cost(b.Workload, gasbench.EIP3009), uint64(1)
		for ; ours > theirs && payments < 1000; payments++ {
			ours, theirs = ours+cost(b.Workload, b.Variant), theirs+cost(b.Workload, gasbench.EIP3009)
		}
		assert.Equal(t, payments, b.Payments, "%+v", b)
	}
}
