// Package servetest runs the built command, and its relayer, as processes for tests and benchmarks.
package servetest

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// APIKey is the operator's API key of every relayer that this package starts.
const APIKey = "the-operators-api-key"

// Relayer is `transferrelay serve` for a world's relay and token, sending with its Submitter. Its
// methods are for one goroutine at a time.
type Relayer struct {
	URL    string // it stays the same across restarts
	Client *client.Client
	Env    []string

	t       testing.TB
	args    []string
	log     string
	command *exec.Cmd
}

// New returns a relayer that is not running yet, and that is killed when the test ends.
func New(t testing.TB, w *relaytest.World, rpcURL, db string, args ...string) *Relayer {
	t.Helper()
	address := "127.0.0.1:" + strconv.Itoa(testenv.FreePort(t))
	r := &Relayer{
		URL: "http://" + address, t: t, log: filepath.Join(t.TempDir(), "log"),
		args: append([]string{binary(t), "serve", "--json", "--listen", address, "--token", w.Token.Hex()}, args...),
		Env: []string{
			"ETH_RPC_URL=" + rpcURL, "TRANSFERRELAY_RELAY=" + w.Client.Domain().Relay.Hex(), "TRANSFERRELAY_DB=" + db,
			KeyEnv(devnet.Accounts()[0].Key), "TRANSFERRELAY_API_KEY=" + APIKey,
		},
	}
	var err error
	r.Client, err = client.New(r.URL, APIKey)
	require.NoError(t, err)
	r.Client.Poll = 20 * time.Millisecond
	t.Cleanup(func() {
		r.Kill()
		if t.Failed() {
			log := r.Log()
			t.Logf("the end of the log of %s:\n%s", r.URL, log[max(0, len(log)-4000):])
		}
	})
	return r
}

// Start starts the relayer, and returns once it listens. Its arguments come after those given to [New].
func (r *Relayer) Start(args ...string) *Relayer {
	r.t.Helper()
	require.NoError(r.t, r.TryStart(args...))
	return r
}

// TryStart is like [Relayer.Start], but returns an error instead of failing the test.
func (r *Relayer) TryStart(args ...string) error {
	log, err := os.OpenFile(r.log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.Command(r.args[0], slices.Concat(r.args[1:], args)...)
	command.Env, command.Stderr = r.Env, log
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	var listening struct{ URL string }
	if json.NewDecoder(bufio.NewReader(stdout)).Decode(&listening) != nil {
		return command.Wait()
	}
	r.command = command
	return nil
}

// Pid returns the id of the running process.
func (r *Relayer) Pid() int { return r.command.Process.Pid }

// Kill sends SIGKILL, if the relayer is running, and waits for it to die.
func (r *Relayer) Kill() {
	if r.command != nil {
		_ = r.command.Process.Kill() // it may have ended by itself
		_ = r.Wait()
	}
}

// Terminate sends SIGTERM.
func (r *Relayer) Terminate() {
	require.NoError(r.t, r.command.Process.Signal(syscall.SIGTERM))
}

// Wait waits for the process to end, and returns nil if its exit code is 0.
func (r *Relayer) Wait() error {
	defer func() { r.command = nil }()
	return r.command.Wait()
}

// Log returns all that the relayer has written to standard error.
func (r *Relayer) Log() string {
	log, _ := os.ReadFile(r.log) // there is none before the first start
	return string(log)
}

// Get returns the status and the body of the answer to a request with the API key.
func (r *Relayer) Get(path string) (status int, body string) {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, r.URL+path, http.NoBody)
	require.NoError(r.t, err)
	request.Header.Set("Authorization", "Bearer "+APIKey)
	response, err := http.DefaultClient.Do(request)
	require.NoError(r.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	return response.StatusCode, string(text)
}

// Await returns a message once it has a status and, if one is given, a reason code.
func (r *Relayer) Await(id common.Hash, status relay.Status, reasonCode ...string) (message *wire.Message) {
	r.t.Helper()
	Eventually(r.t, func(t *assert.CollectT) {
		var err error
		message, err = r.Client.Message(r.t.Context(), id)
		require.NoError(t, err)
		require.Equal(t, status, message.Status, "%+v", message.Report)
		for _, code := range reasonCode {
			require.Equal(t, code, message.ReasonCode, "%+v", message.Report)
		}
	})
	return message
}
