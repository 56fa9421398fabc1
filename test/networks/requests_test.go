package networks

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// The limits are what release 0.1.0 takes, with which TRANSFERRELAY_TEST_BINARY can run this test.
// Each command runs just after the last, on a chain with every standard relay, which is when it reads most.
func TestNoCommandMakesMoreRequestsOfAPlainNode(t *testing.T) {
	s := newSite(t, relay.Bitmap, 0)
	m := s.machine()
	run := func(limit int, args ...string) (stdout string) {
		t.Helper()
		assert.LessOrEqual(t, s.requests(func() { stdout = m.Run(0, args...).Stdout() }), limit, "%v", args)
		return stdout
	}
	for _, variant := range []string{"naive", "sliding", "shared"} {
		run(25, "deploy", "--variant", variant, "--yes")
	}
	run(5, "deploy", "--yes")
	token := "--token=" + strings.TrimSpace(run(25, "deploy", "--faucet-token", "--yes"))
	run(16, "mint", token)
	run(18, "approve", token, "--amount", "5")
	run(19, "approve", token, "--amount", "max")
	run(6, "approve", token, "--amount", "max")

	sign := func(amount string) string {
		return m.Write(amount+".json", run(8, "sign", token, "--to", shop.Hex(), "--amount", amount))
	}
	message := sign("1")
	run(7, "status", message)
	run(15, "submit", message)
	run(4, "submit", message)
	run(4, "status", message)
	run(27, "cancel", sign("2"))
	run(19, "cancel", "--nonce", "77")

	pay := []string{"pay", m.Write("payroll.csv", "to,amount\n"+relaytest.Address("employee").Hex()+",5"), token, "--id", "march", "--yes"}
	run(30, append(pay, "--dry-run")...)
	run(47, pay...)
	run(27, pay...)
}

// The limits are what these commands took before searches had a budget.
func TestNoSearchMakesMoreRequestsOfAPlainNode(t *testing.T) {
	s := newSite(t, relay.Bitmap, month)
	payer, payroll := s.machine(), s.payroll(150)
	message := s.Signed(s.Payers[1], 0, relaytest.Pay(shop, 1))
	s.execute(message)
	payroll.pay(payer)
	s.age(month)

	assert.LessOrEqual(t, s.requests(func() { require.True(t, payroll.rerun(payer)) }), 17)
	assert.LessOrEqual(t, s.requests(func() { require.True(t, payroll.rerun(s.machine())) }), 19)
	assert.LessOrEqual(t, s.requests(func() { payer.Run(0, "status", s.file(payer, message)) }), 8)
	assert.LessOrEqual(t, s.requests(func() { payer.Run(1, "status", unknownID) }), 7)
}
