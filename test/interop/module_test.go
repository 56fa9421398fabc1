package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

const module = "github.com/transferrelay/transferrelay"

func TestAnotherModuleRunsTheReadmeExample(t *testing.T) {
	testenv.FullOnly(t, "compiles a copy of the module")
	parallelUnlessShort(t)
	git, repository, consumer := testenv.Tool(t, "git"), t.TempDir(), t.TempDir()
	env := append(os.Environ(),
		"GOPRIVATE="+module, "GOWORK=off", "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)

	// A commit of the work tree, so that the test sees what is not committed yet.
	run(t, repository, env, git, "init", "--quiet")
	run(t, repository, env, git, "--work-tree", testenv.Root(), "add", "--all")
	run(t, repository, env, git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Snapshot")
	commit := strings.TrimSpace(run(t, repository, env, git, "rev-parse", "HEAD"))

	readme, err := os.ReadFile(filepath.Join(testenv.Root(), "README.md"))
	require.NoError(t, err)
	_, example, found := strings.Cut(string(readme), "```go\n")
	require.True(t, found, "the README has no Go example")
	example, _, _ = strings.Cut(example, "```")
	require.NoError(t, os.WriteFile(filepath.Join(consumer, "main.go"), []byte(example), 0o600))
	// With our checksums, go needs nothing that it has not fetched for this module already.
	sums, err := os.ReadFile(filepath.Join(testenv.Root(), "go.sum"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(consumer, "go.sum"), sums, 0o600))

	run(t, consumer, env, "go", "mod", "init", "example.com/shop")
	run(t, consumer, env, "go", "mod", "edit", "-require", module+"@"+commit)
	messages, err := relay.ReadMessages(strings.NewReader(run(t, consumer, env, "go", "run", "-mod=mod", ".")))
	require.NoError(t, err)
	require.Len(t, messages, 1)
	assertSignedByPayer(t, messages[0])
}

func assertSignedByPayer(t *testing.T, message *relay.Signed) {
	t.Helper()
	signature := message.Signature
	signature[crypto.RecoveryIDOffset] -= 27
	signer, err := crypto.SigToPub(message.ID().Bytes(), signature)
	require.NoError(t, err)
	assert.Equal(t, message.From, crypto.PubkeyToAddress(*signer))
}
