package gas_test

import (
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func writeFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func artifact(t *testing.T, name, creationCode string) string {
	return writeFile(t, name+".json", fmt.Sprintf(`{"abi": [], "bytecode": {"object": %q}}`, creationCode))
}

func TestAnArtifactCostsWhatTheSameCodeDoesWhenReleased(t *testing.T) {
	renamed := strings.Replace(bindings.NaiveTransferRelayMetaData.Bin, hex.EncodeToString([]byte("naive")), hex.EncodeToString([]byte("fifth")), 1)
	figures := gasJSON(t, "--fork", "osaka", "--show", "workloads", "--variant", "naive,shared",
		"--artifact", artifact(t, "Fifth", renamed), "--artifact", artifact(t, "MyShared", bindings.SharedTransferRelayMetaData.Bin)).Workloads
	for own, released := range map[string]string{"fifth": "naive", "MyShared": "shared"} {
		for _, workload := range []string{"single", "first", "crowd", "fanout", "stream", "payout"} {
			want, got := gasbench.Find(figures, devnet.Osaka, workload, released), gasbench.Find(figures, devnet.Osaka, workload, own)
			assert.Equal(t, beyondCalldata(want), beyondCalldata(got), "%s, %s", own, workload)
			assert.NotZero(t, got.Parts.Nonce)
		}
	}
}

func TestBadArtifactsAreRefused(t *testing.T) {
	for want, path := range map[string]string{
		"no such file":                  filepath.Join(t.TempDir(), "Missing.json"),
		"is not a forge artifact":       writeFile(t, "Mine.sol", "contract Mine {}"),
		"that is not abstract":          artifact(t, "Abstract", "0x"),
		"needs a library to be linked":  artifact(t, "Linked", "0x73__$0123$__"),
		"is given no arguments":         artifact(t, "Reverts", "0x5f5ffd"),
		"does not answer nonceScheme()": artifact(t, "Token", bindings.PlainTokenMetaData.Bin),
		"needs a name of its own":       artifact(t, "bitmap", bindings.BitmapTransferRelayMetaData.Bin),
	} {
		requireRefused(t, want, "--artifact", path)
	}
}

func TestTheManualsExampleAppearsInTheTables(t *testing.T) {
	testenv.FullOnly(t, "compiles Solidity")
	testenv.Tool(t, "forge")
	out := t.TempDir()
	forge := exec.CommandContext(t.Context(), filepath.Join(testenv.Root(), "scripts", "forge"),
		"build", "contracts/examples/HashedTransferRelay.sol", "--out", out, "--cache-path", t.TempDir())
	output, err := forge.CombinedOutput()
	require.NoError(t, err, "%s", output)

	report := gasJSON(t, "--artifact", filepath.Join(out, "HashedTransferRelay.sol", "HashedTransferRelay.json"), "--fork", "osaka")
	assert.Equal(t, 3*prices[devnet.Osaka].empty, gasbench.Find(report.Workloads, devnet.Osaka, "crowd", "hashed").Parts.Nonce)
	assert.Contains(t, report.Slots, gasbench.SlotCount{Variant: "hashed", Pattern: "one payer, sequential nonces", Messages: 1000, Slots: 1000})
}

func TestASchemeThatForgetsItsNoncesIsRefused(t *testing.T) {
	code := common.FromHex(bindings.NaiveTransferRelayMetaData.Bin)
	for i := 0; i < len(code); i++ {
		if op := vm.OpCode(code[i]); op == vm.SSTORE {
			code[i] = byte(vm.TSTORE)
		} else if op.IsPush() {
			i += int(op - vm.PUSH0)
		}
	}
	requireRefused(t, "executes a message a second time", "--artifact", artifact(t, "Forgetful", hexutil.Encode(code)))
}
