package service_test

import (
	"encoding/json"
	"math/big"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func (p *public) listed() wire.Token {
	info, err := p.visitor.Info(p.t.Context())
	require.NoError(p.t, err)
	return info.Tokens[0]
}

// awaitFee returns the fee for an ordinary transfer once it is at least some amount.
func (p *public) awaitFee(least int64) (fee int64) {
	servetest.Eventually(p.t, func(c *assert.CollectT) {
		fee = wei(c, p.listed().Fee.Amount)
		require.GreaterOrEqual(c, fee, least)
	})
	return fee
}

// prepared signs what the service prepares for a payment of 1 to the shop, and returns its fee too.
func (p *public) prepared(payer int) (*relay.Signed, int64) {
	prepared, err := p.visitor.Prepare(p.t.Context(), p.order(payer))
	require.NoError(p.t, err)
	assert.WithinRange(p.t, prepared.FeeValidUntil, time.Now(), time.Now().Add(70*time.Second))
	m, err := prepared.Message()
	require.NoError(p.t, err)
	return p.Sign(p.Payers[payer], m), wei(p.t, prepared.Fee.Amount)
}

func (p *public) order(payer int) wire.Order {
	return wire.Order{Payer: p.Payers[payer].Address().Hex(), Token: p.Token.Hex(), Payments: []wire.Payment{{To: shop.Hex(), Amount: "1"}}}
}

func (p *public) gasPrice(tipGwei int64) int64 {
	head, err := p.Node.HeaderByNumber(p.t.Context(), nil)
	require.NoError(p.t, err)
	return head.BaseFee.Int64() + tipGwei*params.GWei
}

func TestAFixedFeeRisesOnceGasHasDoubled(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		p := newPublic(t, rig, db)
		first := p.gasPrice(1)
		p.Start()
		p.Kill()
		p.market.SetGwei(2)
		p.Start()
		early, _ := p.prepared(0)
		assert.Equal(t, wire.Number("20000"), p.listed().Fee.Amount)

		// The journal remembers the first price, and the quote, for a process that never saw either.
		p.Kill()
		p.market.SetGwei(100)
		p.Start()
		assert.Equal(t, (20_000*p.gasPrice(100)+first-1)/first, p.awaitFee(0))
		assert.Equal(t, "queued", p.offer(early))
		assert.Equal(t, "rejected fee_too_low", p.offer(p.paying(1, 19_999, relaytest.Pay(treasury, 0))))
		p.Await(early.ID(), relay.Queued, "fee_overtaken")
		assert.Zero(t, p.Pending())

		p.AutoMine(poll)
		today, _ := p.prepared(1)
		assert.Equal(t, "queued", p.offer(today))
		p.Await(today.ID(), relay.Executed)
		p.requireSponsoredWork()
		p.market.SetGwei(1)
		p.Await(early.ID(), relay.Executed)
	})
}

func TestAFeeIsCheckedAtThePriceThatIsBid(t *testing.T) {
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.Start("--coin-price", "3000", "--poll", "10s") // so quotes use the old price for 10 seconds
	m, _ := p.prepared(0)
	p.market.SetGwei(30)
	require.Equal(t, "queued", p.offer(m))
	p.Await(m.ID(), relay.Queued, "fee_overtaken")
	assert.Zero(t, p.Pending())
}

func TestABumpPaysNoMoreThanTheFeeCovers(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		p := newPublic(t, rig, db)
		p.market.SetGwei(20)
		p.Start("--coin-price", "3000", "--fee-margin", "50", "--bump-after", "300ms")
		// Each message is in flight, and in no mempool, when gas rises.
		caught := func(payer int, gwei int64) *relay.Signed {
			m, _ := p.prepared(payer)
			rig.Proxy.Set(faultproxy.Faults{Swallow: true})
			require.Equal(t, "queued", p.offer(m))
			p.Await(m.ID(), relay.Submitted)
			p.market.SetGwei(gwei)
			rig.Proxy.Set(faultproxy.Faults{})
			return m
		}
		before := rig.Transactions(rig.Submitter.Address())
		covered := caught(0, 23)
		require.Eventually(t, func() bool { return p.Pending() > 0 }, hang, poll)
		p.AutoMine(poll)
		p.Await(covered.ID(), relay.Executed)
		assert.Equal(t, before+1, rig.Transactions(rig.Submitter.Address()), "a rise within the margin is followed")

		overtaken := caught(1, 100)
		p.requireSponsoredWork()
		p.Await(overtaken.ID(), relay.Queued, "fee_overtaken")
		p.market.SetGwei(20)
		p.Await(overtaken.ID(), relay.Executed)
	})
}

func TestPrepareRefusesWhatAPostWould(t *testing.T) {
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.AutoMine(poll)
	p.Start("--anonymous-budget", "0.01")
	prepare := func(caller *client.Client, recipients int) (*wire.Prepared, error) {
		order := p.order(0)
		order.Payments = lo.Map(relaytest.Strangers(0, recipients), func(to relay.Payment, _ int) wire.Payment { return wire.Payment{To: to.To.Hex(), Amount: "1"} })
		return caller.Prepare(t.Context(), order)
	}
	for _, c := range []struct {
		caller     *client.Client
		recipients int
		why        string
	}{{p.Client, 680, "Split it"}, {p.visitor, 680, "Split it"}, {p.visitor, 200, "(--anonymous-budget) allows it. Split it"}} {
		_, err := prepare(c.caller, c.recipients)
		requireRefusal(t, err, http.StatusUnprocessableEntity)
		assert.ErrorContains(t, err, c.why)
	}
	assert.Equal(t, "rejected too_costly", p.offer(p.paying(0, 10e6, relaytest.Strangers(0, 200)...)))
	_, err := prepare(p.visitor, 40)
	require.NoError(t, err)

	// What lies at prepare's limit can still be sent.
	_, err = prepare(p.Client, 570)
	require.ErrorContains(t, err, "fewer than 5")
	_, err = prepare(p.Client, 560)
	require.NoError(t, err)
	largest := p.Signed(p.Payers[1], 0, relaytest.Strangers(0, 560)...)
	post(t, p.Relayer, []*relay.Signed{largest})
	p.Await(largest.ID(), relay.Executed)
}

// feed is an account that answers as a Chainlink feed of 8 decimals does.
func feed(answer int64, updated time.Time) types.Account {
	word := func(n int64) []byte { return common.BigToHash(big.NewInt(n)).Bytes() }
	// decimals() reads the first word, and latestRoundData() takes that for the round's id.
	data := slices.Concat(word(8), word(answer), word(updated.Unix()), word(updated.Unix()), word(8))
	return types.Account{Code: program.New().ReturnData(data).Bytes()}
}

func TestAFeeFromACoinPriceCoversTheGas(t *testing.T) {
	address := relaytest.Address("feed")
	t.Parallel()
	for name, price := range map[string]string{"number": "3000.5", "feed": address.Hex()} {
		t.Run(name, func(t *testing.T) {
			alloc := types.GenesisAlloc{address: feed(3000_50000000, time.Now())}
			p := newPublic(t, newRig(t, relaytest.Config{Chain: devnet.Config{Alloc: alloc}}), sqlite(t))
			p.market.SetGwei(20)
			p.Start("--coin-price", price)
			inUnits := func(wei int64) float64 { return float64(wei) * 3000.5e6 / params.Ether }
			assert.InDelta(t, inUnits(63_000*p.gasPrice(20))*1.25, p.awaitFee(0), 1)

			p.AutoMine(poll)
			m, fee := p.prepared(0)
			require.Equal(t, "queued", p.offer(m))
			p.Await(m.ID(), relay.Executed)
			assert.Greater(t, float64(fee), inUnits(int64(p.spent())))
			if name != "feed" {
				return
			}

			next, _ := p.prepared(1)
			p.AdjustTime(2 * time.Hour)
			require.Eventually(t, func() bool { return p.listed().Fee == nil }, hang, poll)
			assert.Equal(t, "price_stale", p.listed().NoFee.ReasonCode)
			_, err := p.visitor.Prepare(t.Context(), p.order(0))
			requireRefusal(t, err, http.StatusServiceUnavailable)
			_, err = p.visitor.Post(t.Context(), "", next)
			requireRefusal(t, err, http.StatusServiceUnavailable)
			assert.ErrorContains(t, err, "last updated")
			p.requireSponsoredWork()

			status, _, stderr := run(t, p.Relayer, nil, "serve", "--token", p.Token.Hex(), "--coin-price", shop.Hex(), "--fee-recipient", treasury.Hex())
			assert.NotZero(t, status)
			assert.Contains(t, stderr, "does not answer as a price feed")
		})
	}
}

func TestAPersonWithNoKeyPaysFromTheCommandLine(t *testing.T) {
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.AutoMine(poll)
	p.Start()
	machine := servetest.NewMachine(t, p.World, p.Proxy.URL, relaytest.PrivateKey("payer 0"))
	machine.Env = append(machine.Env, "TRANSFERRELAY_API_KEY=")
	sign := func(exitCode int, flags string) *servetest.Process {
		return machine.Run(exitCode, strings.Fields("sign --token "+p.Token.Hex()+" --to "+shop.Hex()+" --relayer "+p.URL+" "+flags)...)
	}
	submit := func(signed *servetest.Process) {
		machine.Run(0, "submit", machine.Write("message.json", signed.Stdout()), "--relayer", p.URL)
	}
	messageOf := func(signed *servetest.Process) (m relay.Signed) {
		require.NoError(t, json.Unmarshal([]byte(signed.Stdout()), &m))
		return m
	}

	unasked := sign(2, "--amount 1.5")
	assert.Empty(t, unasked.Stdout())
	assert.Contains(t, unasked.Stderr(), "fee is 0.037143 FAUCET") // a new nonce slot, and a new recipient
	assert.Empty(t, sign(1, "--amount 1.5 --fee-limit 0.03").Stdout())
	submit(sign(0, "--amount 1.5 --fee-limit 0.04"))
	assert.EqualValues(t, 37_143, p.BalanceOf(treasury))

	reader := "TRANSFERRELAY_API_KEY=" + createKey(t, p.Relayer, "reader", "--scope", "read").secret
	status, stdout, stderr := run(t, p.Relayer, []string{reader, servetest.KeyEnv(relaytest.PrivateKey("payer 0"))},
		"sign", "--token", p.Token.Hex(), "--to", shop.Hex(), "--amount", "9", "--id", "z", "--relayer", p.URL)
	assert.Equal(t, []any{1, ""}, []any{status, stdout})
	assert.Contains(t, stderr, "has the scope read")

	// An id keeps its nonce whatever the fee is, and is paid once.
	cheap := sign(0, "--amount 2 --id invoice-7 --yes")
	p.market.SetGwei(10)
	p.awaitFee(20_001)
	dear := sign(0, "--amount 2 --id invoice-7 --yes")
	plain := machine.Run(0, "sign", "--token", p.Token.Hex(), "--to", shop.Hex(), "--amount", "2", "--id", "invoice-7")
	assert.Equal(t, []any{messageOf(plain).Nonce, messageOf(plain).Nonce}, []any{messageOf(cheap).Nonce, messageOf(dear).Nonce})
	submit(dear)
	again := sign(0, "--amount 2 --id invoice-7")
	assert.Contains(t, again.Stderr(), "Already paid")
	submit(again)
	assert.EqualValues(t, 3_500_000, p.BalanceOf(shop))
}
