package interop

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

// released holds the examples and the README's program as release 0.1.0 had them. Never edit them:
// they stand for users' programs.
const released = "./testdata/v0.1.0/"

func TestReleasedExamplesStillPass(t *testing.T) {
	parallelUnlessShort(t)
	output := run(t, ".", os.Environ(), "go", "test", "-v", "-vet=off", released+"...")
	for _, example := range []string{"Sign", "Client", "Plan", "Relayer_Submit", "Transact", "Read"} {
		assert.Contains(t, output, "--- PASS: Example"+example+" ")
	}
}

func TestReleasedReadmeProgramStillSigns(t *testing.T) {
	parallelUnlessShort(t)
	messages, err := relay.ReadMessages(strings.NewReader(run(t, ".", os.Environ(), "go", "run", released+"readme")))
	require.NoError(t, err)
	require.Len(t, messages, 1)
	assertSignedByPayer(t, messages[0])
}
