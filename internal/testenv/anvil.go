package testenv

import (
	"bufio"
	"bytes"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Anvil starts anvil on a free loopback port, with any further flags, and returns its URL. It is
// stopped when the test ends. Its funded, unlocked accounts are those of devnet.Accounts.
func Anvil(t testing.TB, flags ...string) string {
	t.Helper()
	anvil := exec.Command(Tool(t, "anvil"), append([]string{"--host", "127.0.0.1", "--port", "0"}, flags...)...)
	var stderr bytes.Buffer
	anvil.Stderr = &stderr
	stdout, err := anvil.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, anvil.Start())
	stop := func() {
		_ = anvil.Process.Kill()
		_ = anvil.Wait()
	}
	t.Cleanup(stop)

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "Listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, stdout) }() // anvil logs every request, and blocks on a full pipe
			return "http://" + address
		}
	}
	stop()
	t.Fatalf("anvil did not start: %s", &stderr)
	return ""
}
