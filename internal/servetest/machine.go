package servetest

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

// patience is how long a command may run, and how long a test waits for a condition.
const patience = 40 * time.Second

// binary returns the command to test: the one that TRANSFERRELAY_TEST_BINARY names, such as an
// earlier release, or else the work tree's.
func binary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("TRANSFERRELAY_TEST_BINARY"); path != "" {
		return path
	}
	return testenv.Binary(t)
}

// KeyEnv returns the environment variable that gives the command a key.
func KeyEnv(key *ecdsa.PrivateKey) string {
	return "TRANSFERRELAY_PRIVATE_KEY=" + hexutil.Encode(crypto.FromECDSA(key))
}

// Eventually repeats a check until it passes, and fails the test if it never does.
func Eventually(t testing.TB, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, patience, 50*time.Millisecond)
}

// Machine is one user's computer, with a folder and a journal of its own.
type Machine struct {
	Dir string
	DB  string   // the journal
	Env []string // if a variable is set twice, the last value wins
	// Patience, if set, is how long a command may run.
	Patience time.Duration

	t testing.TB
}

// NewMachine returns a machine that uses a world's relay, and has a key and the [APIKey].
func NewMachine(t testing.TB, w *relaytest.World, rpcURL string, key *ecdsa.PrivateKey) *Machine {
	dir := t.TempDir()
	return &Machine{t: t, Dir: dir, DB: filepath.Join(dir, "journal.db"), Env: []string{
		"HOME=" + dir, "ETH_RPC_URL=" + rpcURL, "TRANSFERRELAY_RELAY=" + w.Client.Domain().Relay.Hex(),
		KeyEnv(key), "TRANSFERRELAY_API_KEY=" + APIKey,
	}}
}

// Write puts a file in the machine's folder, and returns its path.
func (m *Machine) Write(name, text string) string {
	m.t.Helper()
	path := filepath.Join(m.Dir, name)
	require.NoError(m.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Start starts the command with pipes for its output. It is killed when the test ends.
func (m *Machine) Start(args ...string) *Process {
	m.t.Helper()
	path := binary(m.t)
	ctx, cancel := context.WithTimeout(context.Background(), cmp.Or(m.Patience, patience))
	p := &Process{t: m.t, command: exec.CommandContext(ctx, path, args...), cancel: cancel}
	p.command.Dir = m.Dir
	// A short command uses less CPU if it collects garbage less often.
	p.command.Env = append([]string{"TRANSFERRELAY_DB=" + m.DB, "GOGC=400"}, m.Env...)
	p.command.Stdout, p.command.Stderr = &p.stdout, &p.stderr
	require.NoError(m.t, p.command.Start())
	m.t.Cleanup(func() {
		p.Kill()
		if m.t.Failed() {
			m.t.Logf("transferrelay %s\n%.1500s%.1500s", strings.Join(args, " "), p.Stdout(), p.Stderr())
		}
	})
	return p
}

// Run runs the command to its end, and checks its exit code.
func (m *Machine) Run(exitCode int, args ...string) *Process {
	m.t.Helper()
	p := m.Start(args...)
	require.Equal(m.t, exitCode, p.Wait(), "the exit code of %v", args)
	return p
}

// Process is one run of the command. Its output can be read while it runs.
type Process struct {
	t              testing.TB
	command        *exec.Cmd
	cancel         context.CancelFunc
	waited         sync.Once
	stdout, stderr output
}

// Wait returns the exit code, which is -1 if the process was killed or ran out of time.
func (p *Process) Wait() int {
	p.waited.Do(func() { _ = p.command.Wait() }) // the exit code says what went wrong
	return p.command.ProcessState.ExitCode()
}

// Pid returns the process's id.
func (p *Process) Pid() int { return p.command.Process.Pid }

// Kill sends SIGKILL, if the process is running, and waits for it to die.
func (p *Process) Kill() {
	p.cancel()
	p.Wait()
}

// Stdout returns what the process has written to standard output so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr returns what the process has written to standard error so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// Reports reads the output of a command that was given --json.
func (p *Process) Reports() (reports []relay.Report) {
	p.t.Helper()
	for line := range strings.Lines(p.Stdout()) {
		var report relay.Report
		require.NoError(p.t, json.Unmarshal([]byte(line), &report), line)
		reports = append(reports, report)
	}
	return reports
}

// Report reads the output of a command that was given --json and one message.
func (p *Process) Report() relay.Report {
	p.t.Helper()
	reports := p.Reports()
	require.Len(p.t, reports, 1)
	return reports[0]
}

// output is a buffer that can be read while it is written.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
