// Package testenv finds and starts the outside programs that tests use. A test whose program is
// missing is skipped with the reason, except under CI=true, where it fails.
package testenv

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/cenkalti/backoff/v5"
	"github.com/stretchr/testify/require"
)

// Root returns the repository's root folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Missing ends a test that lacks something: it skips it, or fails it under CI=true.
func Missing(t testing.TB, what, remedy string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing: %s", what, remedy)
	}
	t.Skipf("%s is missing: %s", what, remedy)
}

// Tool returns the path of a program such as forge, anvil, cast or node, preferring the version
// that package.json pins to one on PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	modules := filepath.Join(Root(), "node_modules")
	for _, candidate := range []string{
		// Foundry's native binary, since killing its Node wrapper would leave it running.
		filepath.Join(modules, "@foundry-rs", name+"-"+runtime.GOOS+"-"+runtime.GOARCH, "bin", name),
		filepath.Join(modules, ".bin", name),
		name,
	} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(t, name, "install Node.js and run `npm ci`")
	return ""
}

// NodeModule returns the folder of an npm package, such as "viem" or "@openzeppelin/contracts".
func NodeModule(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(Root(), "node_modules", filepath.FromSlash(name))
	if _, err := os.Stat(dir); err != nil {
		Missing(t, "the npm package "+name, "run `npm ci`")
	}
	return dir
}

// FreePort returns a loopback port that was free a moment ago. It is below the ephemeral port range, so the system does
// not give it to another test's listener or connection in the meantime.
func FreePort(t testing.TB) int {
	t.Helper()
	listener, err := backoff.Retry(t.Context(), func() (*net.TCPListener, error) {
		return net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 10_000 + rand.IntN(22_000)})
	}, backoff.WithBackOff(&backoff.ZeroBackOff{}), backoff.WithMaxTries(100))
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
