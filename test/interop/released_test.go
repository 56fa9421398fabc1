package interop

// testdata/v0.1.0 holds the examples and the README's program of release 0.1.0. Never edit them: they
// stand for users' programs. The examples are in ordinary Go files, so that one test binary can run them all.

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/sender"
	releasedbatch "github.com/transferrelay/transferrelay/test/interop/testdata/v0.1.0/batch"
	releasedgas "github.com/transferrelay/transferrelay/test/interop/testdata/v0.1.0/gas"
	releasedrelay "github.com/transferrelay/transferrelay/test/interop/testdata/v0.1.0/relay"
	releasedrelayer "github.com/transferrelay/transferrelay/test/interop/testdata/v0.1.0/relayer"
	releasedsender "github.com/transferrelay/transferrelay/test/interop/testdata/v0.1.0/sender"
	releasedsheet "github.com/transferrelay/transferrelay/test/interop/testdata/v0.1.0/sheet"
)

// The names that the docs of 0.1.0 mention and its examples do not use.
var _ = []any{
	relay.Batch.Pack, relay.DecodeCalls, relay.Retryable, relay.Variants, relay.Signer.SignTypedData,
	(*relay.Client).Known, client.New, (*client.Client).Submit, sender.Config{}.BumpAfter,
}

func TestReleasedReadmeProgramStillSigns(t *testing.T) {
	parallelUnlessShort(t)
	messages, err := relay.ReadMessages(strings.NewReader(run(t, ".", os.Environ(), "go", "run", "./testdata/v0.1.0/readme")))
	require.NoError(t, err)
	require.Len(t, messages, 1)
	assertSignedByPayer(t, messages[0])
}

func Example_releasedPlan() {
	releasedbatch.ExamplePlan()
	// Output:
	// executed: 3
	// refused: insufficient_allowance
}

func Example_releasedMeasure() {
	releasedgas.ExampleMeasure()
	// Output: 10 payers spend 50000 gas on nonces
}

func Example_releasedSign() {
	releasedrelay.ExampleSign()
	// Output:
	// <nil>
	// the signature is not the payer's
}

func Example_releasedClient() {
	releasedrelay.ExampleClient()
	// Output:
	// replay refused: true
	// executed
	// cancelled
}

func Example_releasedRelayerSubmit() {
	releasedrelayer.ExampleRelayer_Submit()
	// Output: executed true
}

func Example_releasedTransact() {
	releasedsender.ExampleTransact()
	// Output: 0x5FbDB2315678afecb367f032d93F642f64180aa3 <nil>
}

func Example_releasedRead() {
	releasedsheet.ExampleRead()
	// Output:
	// Ann 1250500000 <nil>
	// row 1: amount "1,000" is ambiguous, and no other row shows the decimal mark: write 1000 or 1.0000
	// row 2: "bob.eth" is a name, and names are not looked up: write its address
}
