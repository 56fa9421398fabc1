package service_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/decred/dcrd/dcrec/secp256k1/v4/ecdsa"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

// BenchmarkCPU compares the relayer's own CPU time for a message, from intake to executed, with that
// of one Ecrecover. The release archives are built without cgo, so it measures such a build too.
func BenchmarkCPU(b *testing.B) {
	b.Run("cgo", func(b *testing.B) {
		measureCPU(b, map[string]recovery{"x-ecrecover": ecrecover})
	})
	b.Run("pure-go", func(b *testing.B) {
		b.Setenv("TRANSFERRELAY_TEST_BINARY", buildWithoutCgo(b))
		measureCPU(b, map[string]recovery{"x-ecrecover": ecrecover, "x-own-ecrecover": pureGoEcrecover})
	})
}

// measureCPU reports the time for a message, and under each unit its ratio to that of a recovery.
func measureCPU(b *testing.B, units map[string]recovery) {
	const messages, payers, each = 20_000, 200, 500
	for b.Loop() {
		w := newWorkload(b, relay.Bitmap, payers)
		signed := w.next(messages)
		r, bodies := w.serve(sqlite(b)), w.bodies(signed, each)
		stop, process := w.mine(100*time.Millisecond), strconv.Itoa(r.Pid())

		before := testenv.CPUTime(b, process)
		w.post(r, bodies, 1)
		// Reading the metrics costs the relayer CPU time, so wait for the chain first.
		require.Eventually(b, func() bool { return w.spent(signed[messages-1]) }, 5*hang, 5*poll)
		require.Eventually(b, func() bool { return w.gauge(r, "messages_executed_total") == messages }, hang, time.Second/2)
		used := (testenv.CPUTime(b, process) - before) / messages
		stop()
		r.Terminate()
		require.NoError(b, r.Wait())

		b.ReportMetric(float64(used.Microseconds()), "µs/message")
		for unit, recoverKey := range units {
			b.ReportMetric(float64(used)/float64(recoveryCPU(b, recoverKey, signed[0])), unit)
		}
	}
}

func (w *workload) spent(m *relay.Signed) bool {
	spent, err := w.world.Client.Spent(w.Context(), []relay.Claim{m.Claim()}, nil)
	return err == nil && spent[0]
}

func buildWithoutCgo(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "transferrelay")
	build := exec.CommandContext(b.Context(), "go", "build", "-buildvcs=false", "-o", path, "./cmd/transferrelay")
	build.Dir, build.Env = testenv.Root(), append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(b, err, "%s", output)
	return path
}

// recovery recovers the public key that signed a digest. The signature's v is 27 or 28.
type recovery func(digest, signature []byte) error

func ecrecover(digest, signature []byte) error {
	_, err := crypto.Ecrecover(digest, slices.Concat(signature[:64], []byte{signature[64] - 27}))
	return err
}

// pureGoEcrecover is what go-ethereum's Ecrecover calls in a build without cgo.
func pureGoEcrecover(digest, signature []byte) error {
	_, _, err := ecdsa.RecoverCompact(slices.Concat(signature[64:], signature[:64]), digest)
	return err
}

// recoveryCPU is the CPU time of one call. It counts one thread, since the chain runs in this process too.
func recoveryCPU(b *testing.B, recoverKey recovery, m *relay.Signed) time.Duration {
	const calls = 20_000
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	digest, before := m.ID(), testenv.CPUTime(b, "thread-self")
	for range calls {
		if err := recoverKey(digest[:], m.Signature); err != nil {
			b.Fatal(err)
		}
	}
	return (testenv.CPUTime(b, "thread-self") - before) / calls
}
