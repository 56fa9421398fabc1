package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func (d *desk) signOne(exitCode int, amount string, flags ...string) (stdout, stderr string) {
	d.t.Helper()
	return d.run(exitCode, d.command(append([]string{"sign", "--token", d.Token.Hex(), "--to", d.recipients[0].Hex(), "--amount", amount}, flags...)...))
}

func (d *desk) submitText(exitCode int, messages string) (stdout, stderr string) {
	d.t.Helper()
	cmd := d.command("submit", "-")
	cmd.Stdin = strings.NewReader(messages)
	return d.run(exitCode, cmd)
}

func TestPermitsOfUnusualDomains(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	for members, code := range map[string]string{
		"[chainId name verifyingContract]":              fixtures.VersionlessTokenMetaData.Bin,
		"[name salt verifyingContract version]":         fixtures.SaltedTokenMetaData.Bin,
		"[chainId name salt verifyingContract version]": fixtures.DeclaringTokenMetaData.Bin,
	} {
		d.useToken(code)
		signed, _ := d.signOne(0, "0.000001", "--permit")
		d.submitText(0, signed)
		d.requirePaidOnce()

		// However the token has stored or lowered the unlimited allowance, it needs no other.
		_, stderr := d.signOne(0, "1", "--permit")
		assert.Contains(t, stderr, "may move any amount")
		_, stderr = d.run(0, d.command("approve", "--token", d.Token.Hex(), "--amount", "max"))
		assert.Contains(t, stderr, "nothing to send")

		// A wallet is shown the domain's members and no others, and a client of the API reads the same permit back.
		request, err := d.Client.PreparePermit(t.Context(), d.Token, d.Payers[0].Address(), *uint256.NewInt(1), *uint256.NewInt(2))
		require.NoError(t, err)
		written, err := json.Marshal(request.TypedData())
		require.NoError(t, err)
		var shown struct{ Domain map[string]any }
		var prepared wire.Prepared
		require.NoError(t, json.Unmarshal(written, &shown))
		require.NoError(t, json.Unmarshal(written, &prepared.Permit))
		assert.Equal(t, members, fmt.Sprint(slices.Sorted(maps.Keys(shown.Domain))))
		read, err := prepared.PermitRequest(new(d.Message(d.Payers[0], 0)))
		require.NoError(t, err)
		assert.Equal(t, request.ID(), read.ID())
	}

	d.useToken(fixtures.CountingIdleTokenMetaData.Bin)
	_, err := d.Client.PreparePermit(t.Context(), d.Token, d.Payers[0].Address(), *uint256.NewInt(1), *uint256.NewInt(2))
	require.ErrorIs(t, err, relay.ErrNoPermit)
}

func TestATokenWithNoDecimalsCountsInItsSmallestUnits(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	d.useToken(fixtures.BareTokenMetaData.Bin)
	d.approve("max")
	d.signOne(2, "0.5")
	signed, stderr := d.signOne(0, "1")
	assert.Contains(t, stderr, "has no decimals(), so its amounts are in its smallest units")
	d.submitText(0, signed)
	d.requirePaidOnce()
	stdout, _ := d.run(0, d.command("approve", "--token", d.Token.Hex(), "--amount", "0", "--json"))
	assert.Contains(t, stdout, `"allowance":"0","txHash"`)
}

func TestCollectiblesAreRefused(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	d.useToken(fixtures.EarlyCollectibleTokenMetaData.Bin)
	_, stderr := d.signOne(2, "3")
	assert.Contains(t, stderr, "does not answer balanceOf() and allowance()")

	d.useToken(fixtures.CollectibleTokenMetaData.Bin)
	_, stderr = d.signOne(2, "3")
	assert.Contains(t, stderr, "it is an ERC-721")
	signedElsewhere, err := json.Marshal(d.Signed(d.Payers[0], 0, relaytest.Pay(d.recipients[0], 3)))
	require.NoError(t, err)
	_, stderr = d.submitText(2, string(signedElsewhere))
	assert.Regexp(t, "line 1: .*it is an ERC-721", stderr)
}
