package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func TestPayChecksWhatItCanWithoutStateOverrides(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 3)
	d.useToken(fixtures.GuardedTokenMetaData.Bin)
	d.approve("max")
	d.behindProxy().Use(faultproxy.Stack("overrides ignored")...)
	block := func(blocked bool) { d.callToken(fixtures.NewGuardedToken().PackSetBlocked(d.recipients[1], blocked)) }

	block(true)
	_, stderr := d.run(2, d.payCommand())
	assert.Contains(t, stderr, "row 3: the token refused the transfer to "+d.recipients[1].Hex())
	assert.Equal(t, 1, strings.Count(stderr, "\nrow "))
	assert.Contains(t, stderr, "the node takes no state overrides")

	block(false)
	d.run(0, d.payCommand())
	d.requirePaidOnce()
}
