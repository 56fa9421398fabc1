package soak_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/soak"
)

var (
	full    = flag.Bool("full", false, "soak 10,000 messages under 200 faults")
	seed    = flag.Uint64("seed", 1, "the seed of the messages and the faults")
	node    = flag.String("node", string(relaytest.Geth), "geth or anvil")
	variant = flag.String("variant", relay.Bitmap.String(), "the relay's variant")
)

func configFromFlags(t *testing.T) soak.Config {
	if testing.Short() {
		t.Skip("short run")
	}
	config := soak.Config{Seed: *seed, Messages: testenv.Size(140, 400), Faults: testenv.Size(8, 16), Node: relaytest.NodeKind(*node)}
	if *full {
		config.Messages, config.Faults = 10_000, 200
	}
	var err error
	config.Variant, err = relay.ParseVariant(*variant)
	require.NoError(t, err)
	return config
}

func TestSubmit(t *testing.T) {
	soak.Run(t, configFromFlags(t), func(rig *relaytest.Rig) soak.Subject {
		s := &submitter{t: t, rig: rig, binary: testenv.Binary(t), dir: t.TempDir()}
		s.life, s.kill = context.WithCancel(t.Context())
		t.Cleanup(s.supervisors.Wait)
		return s
	})
}

// submitter runs `transferrelay submit` on each offer, and again until it has run to its end. The
// processes overlap, and share one key and one journal.
type submitter struct {
	t           *testing.T
	rig         *relaytest.Rig
	binary, dir string
	offered     []*relay.Signed
	files       int
	supervisors sync.WaitGroup

	mu         sync.Mutex
	life       context.Context // of the processes now running
	kill       context.CancelFunc
	unfinished int
	reports    []relay.Report
}

func (s *submitter) Offer(messages []*relay.Signed) {
	s.offered = append(s.offered, messages...)
	s.submit(messages)
}

func (s *submitter) Review() { s.submit(s.offered) }

func (s *submitter) submit(messages []*relay.Signed) {
	s.files++
	path := filepath.Join(s.dir, fmt.Sprint(s.files, ".json"))
	data, err := json.Marshal(messages)
	require.NoError(s.t, err)
	require.NoError(s.t, os.WriteFile(path, data, 0o600))

	s.locked(func() { s.unfinished++ })
	s.supervisors.Go(func() {
		for s.t.Context().Err() == nil && !s.runOnce(path, len(messages)) {
			continue
		}
		s.locked(func() { s.unfinished-- })
	})
}

// runOnce reports whether the process answered for every message, and left none in flight.
func (s *submitter) runOnce(path string, messages int) (finished bool) {
	var life context.Context
	s.locked(func() { life = s.life })
	command := exec.CommandContext(life, s.binary, "submit", path, "--json", "--rpc-url", s.rig.Proxy.URL,
		"--relay", s.rig.Client.Domain().Relay.Hex(), "--db", filepath.Join(s.dir, "journal.db"))
	command.Env = append(os.Environ(), "TRANSFERRELAY_PRIVATE_KEY="+hex.EncodeToString(crypto.FromECDSA(devnet.Accounts()[0].Key)))
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && life.Err() == nil && command.ProcessState.ExitCode() != 1 {
		assert.Fail(s.t, "submit broke down", "%v: %s", err, &stderr)
		return true
	}
	if s.t.Failed() {
		s.t.Logf("%s was still running, and had said: %s", filepath.Base(path), &stderr)
	}
	var reports []relay.Report
	finished = true
	for lines := json.NewDecoder(&stdout); ; {
		var report relay.Report
		if lines.Decode(&report) != nil { // the end, or where it was killed
			break
		}
		reports = append(reports, report)
		finished = finished && report.Status != relay.Submitted && (report.Status != relay.Queued || report.ReasonCode != "")
	}
	s.locked(func() { s.reports = append(s.reports, reports...) })
	return finished && len(reports) == messages
}

// Kill cancels the processes' context, upon which package exec sends them SIGKILL.
func (s *submitter) Kill() {
	s.locked(func() {
		s.kill()
		s.life, s.kill = context.WithCancel(s.t.Context())
	})
}

func (s *submitter) Unfinished() (count int) {
	s.locked(func() { count = s.unfinished })
	return count
}

func (s *submitter) Reports() (reports []relay.Report) {
	s.locked(func() { reports = s.reports })
	return reports
}

func (s *submitter) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}
