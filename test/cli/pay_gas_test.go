package cli_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// gasOf returns the gas that the transaction in a command's JSON used.
func (d *desk) gasOf(cmd *exec.Cmd) uint64 {
	stdout, _ := d.run(0, cmd)
	receipt, err := d.Chain.Client().TransactionReceipt(d.t.Context(), common.HexToHash(regexp.MustCompile(`"txHash":"(\w+)`).FindStringSubmatch(stdout)[1]))
	require.NoError(d.t, err)
	return receipt.GasUsed
}

func TestThePreviewsGasIsWithinTenPercent(t *testing.T) {
	for _, fork := range devnet.Forks() {
		t.Run(fmt.Sprint(fork), func(t *testing.T) {
			if fork != devnet.Osaka {
				testenv.FullOnly(t, "repeats the test on another fork")
			}
			t.Parallel()
			d := newSafeDesk(t, relaytest.Config{Chain: devnet.Config{Fork: fork}}, 2)
			check := func(name string, dryRun *exec.Cmd, pay func() uint64) {
				dryRun.Args = append(dryRun.Args, "--dry-run", "--json")
				stdout, _ := d.run(0, dryRun)
				var preview struct{ Gas uint64 }
				require.NoError(t, json.Unmarshal([]byte(stdout), &preview))
				used := pay()
				t.Logf("%s: %d for %d", name, preview.Gas, used)
				assert.InEpsilon(t, used, preview.Gas, 0.1, name)
			}
			byKey := func(name string, args ...string) {
				args = append(args, "--id", name, "--again")
				check(name, d.payCommand(args...), func() uint64 { return d.gasOf(d.payCommand(append(args, "--json")...)) })
			}
			check("a Safe's batch, to new holders", d.batchCommand(), func() uint64 { return d.execute(d.batch()).GasUsed })
			check("a Safe's batch", d.batchCommand("--id", "again", "--again"), func() uint64 { return d.execute(d.batch("--id", "again", "--again")).GasUsed })
			d.approveRelay()
			check("a Safe's message", d.asSafe("--id", "april", "--again"), func() uint64 {
				d.signMessages("--id", "april", "--again")
				return d.gasOf(d.submitSignedBy(owners[0], owners[1]))
			})
			byKey("two rows")
			d.write("rows.csv", d.recipients[0].Hex()+",1")
			byKey("one row")
			d.useToken(bindings.FaucetTokenMetaData.Bin)
			byKey("a first permit, to a new holder", "--permit")
			byKey("a second permit", "--permit")
		})
	}
}
