package gas_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/testenv"
)

// output is the command's JSON.
type output struct {
	gasbench.Report
	Pricing map[string]string `json:"pricing"`
}

// gas runs the command on a small batch of one variant, and returns what it prints and its exit code.
func gas(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the built command")
	}
	var out, errOut bytes.Buffer
	command := exec.CommandContext(t.Context(), testenv.Binary(t), slices.Concat([]string{"gas", "--variant", "bitmap", "--batch-size", "3"}, args)...)
	command.Env, command.Stdout, command.Stderr = []string{"HOME=" + t.TempDir()}, &out, &errOut
	if err := command.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return out.String(), errOut.String(), command.ProcessState.ExitCode()
}

func gasJSON(t *testing.T, args ...string) (o output) {
	t.Helper()
	stdout, stderr, code := gas(t, append(args, "--json")...)
	require.Zero(t, code, stderr)
	require.NoError(t, json.Unmarshal([]byte(stdout), &o))
	return o
}

func requireRefused(t *testing.T, want string, args ...string) {
	t.Helper()
	stdout, stderr, code := gas(t, args...)
	require.Contains(t, stderr, want)
	require.Equal(t, 2, code)
	require.Empty(t, stdout)
}
