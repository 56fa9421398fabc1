package interop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

var slowFiles = map[string]string{
	"crowd.test.ts":        "signs 1,200 messages in JavaScript",
	"safe.test.ts":         "deploys and drives a Safe",
	"verification.test.ts": "compiles every contract",
}

func TestTypeScript(t *testing.T) {
	parallelUnlessShort(t)
	files, err := filepath.Glob("*.test.ts")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(file, ".test.ts"), func(t *testing.T) {
			if reason, slow := slowFiles[file]; slow {
				testenv.FullOnly(t, reason)
			}
			t.Parallel()
			testenv.NodeModule(t, "tsx")
			env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TRANSFERRELAY=" + testenv.Binary(t), "ETH_RPC_URL=" + testenv.Anvil(t)}
			t.Log(run(t, ".", env, testenv.Tool(t, "node"), "--import", "tsx", "--test-reporter", "spec", file))
		})
	}
}

// run returns the standard output of a program that must succeed.
func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", cmd, stdout, &stderr)
	return string(stdout)
}

func parallelUnlessShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs other programs")
	}
	t.Parallel()
}
