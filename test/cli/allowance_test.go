package cli_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func TestARefusedApprovalLeavesTheAllowance(t *testing.T) {
	t.Parallel()
	// The values of PickyApprovalToken.Quirk.
	const none, returnsFalse, refusesContracts, locksOnRevoke = 0, 1, 2, 3
	d := newLocalDesk(t, relaytest.Config{}, 0)
	d.useToken(fixtures.PickyApprovalTokenMetaData.Bin)
	payer := d.Payers[0].Address()
	allowance := func() *big.Int {
		funds, err := d.Client.Funds(t.Context(), d.Token, []common.Address{payer})
		require.NoError(t, err)
		return funds[0].Allowance.ToBig()
	}
	refused := func(quirk uint8, amount string, flags ...string) (stderr string) {
		d.callToken(fixtures.NewPickyApprovalToken().PackSetQuirk(quirk))
		stdout, stderr := d.run(1, d.command(append([]string{"approve", "--token", d.Token.Hex(), "--amount", amount}, flags...)...))
		assert.Empty(t, stdout)
		return stderr
	}

	assert.Contains(t, refused(returnsFalse, "max"), "the token refuses it: it returned false")
	d.approve("1")
	d.approve("5000")
	assert.Contains(t, refused(none, "max"), "the token refuses it: amount exceeds 96 bits")
	assert.Contains(t, refused(none, "max", "--from", payer.Hex(), "--unsigned"), "amount exceeds 96 bits")
	assert.Contains(t, refused(returnsFalse, "max"), "it returned false")
	assert.Contains(t, refused(refusesContracts, "7"), "spender is a contract")
	require.Equal(t, big.NewInt(5000e6), allowance())

	assert.Regexp(t, `transaction 0x[0-9a-f]{64} set it to 0; the approval of up to 7 .*approvals are locked`, refused(locksOnRevoke, "7"))
	require.Zero(t, allowance().Sign())
}
