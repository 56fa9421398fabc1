//go:build unix

package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

// docs/new-variant.md promises that the compiler never moves a variant's variables into the tuned core's memory.
func TestVariantThatNeedsReservedMemory(t *testing.T) {
	testenv.FullOnly(t, "compiles Solidity")
	t.Parallel()

	output, err := compileCrowded(t, "TransferRelay", "TransferRelay.sol")
	require.Error(t, err)
	assert.Contains(t, output, "too deep")

	// The code's first instruction pushes the start of free memory: PUSH1 0x80, unless the compiler has reserved some.
	output, err = compileCrowded(t, "ReferenceRelay", "reference/ReferenceRelay.sol")
	require.NoError(t, err, output)
	assert.Regexp(t, `(?m)^0x(60[a-e]0|61)`, output)
}

// compileCrowded compiles testdata/Crowded.sol on a base contract, and returns its code or the compiler's errors.
func compileCrowded(t *testing.T, base, path string) (string, error) {
	t.Helper()
	source, err := os.ReadFile("testdata/Crowded.sol")
	require.NoError(t, err)
	project, root := t.TempDir(), testenv.Root()
	variant := strings.NewReplacer("BASE", base, "PATH", path).Replace(string(source))
	require.NoError(t, os.Mkdir(filepath.Join(project, "src"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(project, "src", "Crowded.sol"), []byte(variant), 0o600))

	forge := exec.CommandContext(t.Context(), testenv.Tool(t, "forge"), "inspect", "Crowded", "deployedBytecode",
		"--via-ir", "--optimize", "--use", filepath.Join(root, "scripts", "solc"),
		"--remappings", "transferrelay/="+root+"/", "--remappings", "solady/="+root+"/node_modules/solady/")
	forge.Dir = project
	output, err := forge.CombinedOutput()
	return string(output), err
}
