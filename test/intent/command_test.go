package intent

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/cli"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
)

// The user's keys. The courier only submits what the others have signed.
const (
	payerKey   = "payer"
	secondKey  = "second"
	courierKey = "courier"
)

const (
	// hangsAfter is far longer than any command needs, since the chain mines each transaction at once.
	hangsAfter = time.Minute
	// releasePatience is when the user kills release 0.1.0, which can wait for ever on an idle chain.
	releasePatience = 5 * time.Second
	// catchUpAtCall ends a lag for which a command may be waiting.
	catchUpAtCall = 60
)

var privateKeys = map[string]*ecdsa.PrivateKey{
	payerKey: relaytest.PrivateKey("payer 0"), secondKey: relaytest.PrivateKey("payer 1"), courierKey: relaytest.PrivateKey("payer 2"),
}

func keyAddress(name string) common.Address {
	return crypto.PubkeyToAddress(privateKeys[name].PublicKey)
}

func (s *sequence) writeKeystores() {
	s.must(os.WriteFile(filepath.Join(s.dir, "password"), []byte("password"), 0o600))
	for name, key := range privateKeys {
		encrypted, err := keystore.EncryptKey(&keystore.Key{Address: keyAddress(name), PrivateKey: key}, "password", 2, 1)
		s.must(err)
		s.must(os.WriteFile(filepath.Join(s.dir, name), encrypted, 0o600))
	}
}

// command is a use of transferrelay, less the flags that all have in common.
type command struct {
	args []string
	key  string // payerKey by default
	trouble
}

// trouble is what befalls a command as it runs. The zero value is none.
type trouble struct {
	killAtCall      int    // kill -9 once the node has handled this many calls
	killAtBroadcast bool   // kill -9 at the first broadcast, which the node takes unless delayed is set
	delayed         bool   // that transaction is late
	lateAtCall      int    // the late transactions arrive after this many calls
	lag             uint64 // how many blocks the node is behind, until the first broadcast or catchUpAtCall
}

func (s *sequence) pickTrouble() trouble {
	return pick(s,
		trouble{}, trouble{}, trouble{}, trouble{},
		trouble{lateAtCall: 1 + s.rand.IntN(30)},
		trouble{lag: 1 + s.rand.Uint64N(finalityDepth)},
		trouble{killAtCall: 1 + s.rand.IntN(50)},
		trouble{killAtBroadcast: true},
		trouble{killAtBroadcast: true, delayed: true},
	)
}

// result is what a command did.
type result struct {
	machine        *machine
	lag            uint64
	stdout, stderr string
	exit           int
	killed         bool
	sent           bool // it broadcast a transaction
	before, after  *ledger
}

func (r *result) says(text string) bool { return strings.Contains(r.stdout+r.stderr, text) }

// run runs a command: as a process if it may be killed or is the released one, and otherwise in this one.
func (s *sequence) run(m *machine, c command) *result {
	if m.excused() {
		c.lag = 0
	}
	r := &result{machine: m, lag: c.lag, before: s.ledger()}
	line := m.name + "$ " + strings.Join(c.args, " ")
	if c.key = cmp.Or(c.key, payerKey); c.key != payerKey {
		line += " --keystore " + c.key
	}
	if m.released {
		line = "(0.1.0) " + line
	}
	node, direct := s.proxy.URL, c.trouble == trouble{} && m.forgetBefore == 0
	if direct {
		node = s.chain.URL() // which is quicker
	}
	args := slices.Concat(c.args, []string{
		"--rpc-url", node, "--db", m.journal.path, "--json", "--yes",
		"--keystore", filepath.Join(s.dir, c.key), "--password-file", filepath.Join(s.dir, "password"),
	})
	patience, program := hangsAfter, s.programs.present
	if m.released {
		program = s.programs.released
	}
	if m.excused() {
		patience = releasePatience
	}
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()

	var stdout, stderr bytes.Buffer
	w := &watcher{sequence: s, trouble: c.trouble, kill: cancel}
	w.faults = faultproxy.Faults{ForgetBefore: m.forgetBefore, Lag: c.lag, Refuse: w.delay, DropReply: w.afterCall}
	s.proxy.Set(w.faults)
	if m.released || c.killAtCall > 0 || c.killAtBroadcast {
		process := exec.CommandContext(ctx, program, args...)
		process.Stdout, process.Stderr = &stdout, &stderr
		w.exited = make(chan struct{})
		if err := process.Run(); process.ProcessState == nil {
			s.must(err)
		}
		close(w.exited)
		r.exit, r.killed = process.ProcessState.ExitCode(), ctx.Err() != nil && !process.ProcessState.Success()
	} else {
		r.exit = cli.Run(ctx, args, strings.NewReader(""), &stdout, &stderr)
	}
	events := w.stop()
	r.stdout, r.stderr, r.after = stdout.String(), stderr.String(), s.ledger()
	r.sent = w.broadcasts > 0 || direct && r.after != r.before

	if c.lag > 0 {
		events = append(events, fmt.Sprintf("the node lags by %d", c.lag))
	}
	s.logResult(strings.Replace(line, s.token.Hex(), "$TOKEN", 1), events, r)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && !m.excused() {
		s.fail(stuck, "the command did not end")
	}
	if r.exit == 2 && r.sent && !m.excused() {
		s.fail(misreported, "exit code 2 says that nothing was sent, and a transaction was")
	}
	s.checkBalances()
	return r
}

func (s *sequence) logResult(line string, events []string, r *result) {
	if !r.killed {
		events = append(events, fmt.Sprint("exit ", r.exit))
	}
	if head := r.after.head.Number; head.Cmp(r.before.head.Number) != 0 {
		events = append(events, fmt.Sprint("mined up to block ", head))
	}
	s.logf("%s  # %s", line, strings.Join(events, "; "))
	if r.exit != 0 && r.stderr != "" {
		lines := strings.Split(strings.TrimSpace(r.stderr), "\n")
		for _, text := range lines[max(0, len(lines)-4):] {
			s.logf("    | %.400s", text)
		}
	}
}

// watcher brings about a command's trouble, from inside the proxy.
type watcher struct {
	*sequence
	trouble
	faults faultproxy.Faults
	kill   func()
	exited chan struct{}

	mu                sync.Mutex
	calls, broadcasts int
	events            []string
	stopped           bool
}

// delay keeps a transaction from the node, if it is to be late.
func (w *watcher) delay(tx *types.Transaction) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.delayed && !w.stopped {
		w.late = append(w.late, tx)
		w.events = append(w.events, "its transaction is late")
	}
	return w.delayed || w.stopped
}

// afterCall reports whether the command is dead, and so gets no reply.
func (w *watcher) afterCall(method string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped {
		return true
	}
	w.calls++
	if method == "eth_sendRawTransaction" {
		w.broadcasts++
	}
	if w.faults.Lag > 0 && (w.broadcasts > 0 || w.calls == catchUpAtCall) {
		w.faults.Lag = 0
		w.proxy.Set(w.faults)
	}
	if w.calls == w.lateAtCall && len(w.late) > 0 {
		w.sendLate()
		w.events = append(w.events, fmt.Sprintf("the late transactions arrive after call %d, %s", w.calls, method))
	}
	if w.calls == w.killAtCall || w.killAtBroadcast && w.broadcasts > 0 {
		w.kill()
		<-w.exited
		w.stopped = true
		w.events = append(w.events, fmt.Sprintf("killed after call %d, %s", w.calls, method))
	}
	return w.stopped
}

// stop returns what befell the command.
func (w *watcher) stop() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	return w.events
}

// decodeLines reads a command's standard output, which has a JSON value on each line.
func decodeLines[T any](s *sequence, r *result) (values []T) {
	if r.killed {
		return nil
	}
	for line := range strings.Lines(r.stdout) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			s.fail(misreported, "cannot read the output %.300q: %v", line, err)
		}
		values = append(values, value)
	}
	return values
}
