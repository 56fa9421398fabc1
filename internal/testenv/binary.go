package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Binary returns the path of the transferrelay command, built from the work tree once per process.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := buildBinary()
	require.NoError(t, err)
	return path
}

// buildBinary builds into a fixed, ignored folder: no process has to clean up after the others, and
// go skips the link when the binary there is current. Without debug information, the link is quicker.
var buildBinary = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(Root(), ".tools", "testbin")
	build := exec.Command("go", "install", "-buildvcs=false", "-ldflags=-s -w", "./cmd/transferrelay")
	build.Dir, build.Env = Root(), append(os.Environ(), "GOBIN="+dir)
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build transferrelay: %w\n%s", err, output)
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "transferrelay.exe"), nil
	}
	return filepath.Join(dir, "transferrelay"), nil
})
