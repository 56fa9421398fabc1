package api_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// wallet deploys a smart account that has tokens and has approved the relay. It takes a signature of each owner.
func (f *fixture) wallet(owners ...common.Address) common.Address {
	abi := fixtures.NewOwnedWallet()
	wallet := f.deploy(fixtures.OwnedWalletMetaData.Bin, abi.PackConstructor(owners))
	f.fund(wallet)
	f.Send(f.Payers[0], relay.Call{To: &wallet, Data: abi.PackExecute(f.Token, faucet.PackApprove(f.Client.Domain().Relay, common.MaxHash.Big()))})
	return wallet
}

func (f *fixture) signAsOwner(owner *relay.Key, times int, prepared *wire.Prepared) *relay.Signed {
	m := f.messageOf(prepared)
	signature, err := owner.SignTypedData(f.t.Context(), &m)
	require.NoError(f.t, err)
	return &relay.Signed{Message: m, Signature: slices.Repeat(signature, times)}
}

// Each message is measured in a batch beside another, since a batch shares its own cost out.
func TestFeesCoverTheGas(t *testing.T) {
	t.Parallel()
	for _, fork := range []devnet.Fork{devnet.Osaka, devnet.Amsterdam} {
		t.Run(string(fork), func(t *testing.T) {
			f := newFixture(t, relaytest.Config{Payers: 60, Chain: devnet.Config{Fork: fork}})
			s := f.serve(withFee, holding)
			info, err := s.visitor.Info(t.Context())
			require.NoError(t, err)
			payer, newcomer, neighbour := f.Payers[0], relaytest.Key("newcomer"), f.Payers[1]
			f.fund(newcomer.Address(), treasury)
			wallet := f.wallet(payer.Address())
			var holders, strangers []common.Address
			for i, holder := range f.Payers[10:] {
				holders, strangers = append(holders, holder.Address()), append(strangers, relaytest.Address("stranger", i))
			}

			var seq uint64
			gasWith := func(messages ...*relay.Signed) uint64 {
				seq++
				company := f.Signed(neighbour, seq, relaytest.Pay(f.Payers[2].Address(), 1), relaytest.Pay(f.Payers[3].Address(), 1), relaytest.Pay(f.Payers[4].Address(), 1))
				_, receipts := f.Execute(batch.Options{}, append(messages, company)...)
				return receipts[0].GasUsed
			}
			gasWith()
			base := gasWith()
			for _, c := range []struct {
				name       string
				payer      *relay.Key
				recipients []common.Address
				tight      bool
			}{
				{"a new nonce slot", payer, holders[:1], true},
				{"ordinary", payer, holders[:1], true},
				{"a long payout", payer, holders, true},
				{"new recipients", payer, strangers, true},
				{"a permit", newcomer, holders[:1], true},
				{"a smart account", nil, holders[:1], false},
			} {
				var m *relay.Signed
				if c.payer != nil {
					m = f.signPrepared(c.payer, s.prepare(s.visitor, f.order(c.payer.Address(), "1300000", c.recipients...)))
				} else {
					m = f.signAsOwner(payer, 1, s.prepare(s.visitor, f.order(wallet, "1300000", c.recipients...)))
				}
				require.NoError(t, f.Client.Verify(t.Context(), m))
				bought := m.Payments[len(m.Payments)-1].Amount.Uint64() * info.Schedule.Ordinary / price
				used := gasWith(m) - base
				t.Logf("%s: paid for %d gas, and used %d", c.name, bought, used)
				assert.GreaterOrEqual(t, bought, used, c.name)
				if c.tight {
					assert.Less(t, bought, used+used/5, c.name)
				}
			}
		})
	}
}

func TestAnAnonymousMessageMustPayItsWay(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s, payer, newcomer := f.serve(withFee, holding), f.Payers[0], relaytest.Key("newcomer")
	f.fund(newcomer.Address())
	edited := func(edit func(*relay.Message)) *relay.Signed {
		m := f.messageOf(s.prepare(s.visitor, f.order(payer.Address(), "1", shop)))
		edit(&m)
		return f.Sign(payer, m)
	}
	falsePermit := f.signPrepared(newcomer, s.prepare(s.visitor, f.order(newcomer.Address(), "1", shop)))
	truePermit := *falsePermit
	falsePermit.Permit = &relay.Permit{Value: truePermit.Permit.Value, Deadline: truePermit.Permit.Deadline, Signature: truePermit.Signature}

	reports := s.post(s.visitor,
		f.Signed(payer, 0, relaytest.Pay(shop, 1)),
		edited(func(m *relay.Message) { m.Payments[1].Amount.SubUint64(&m.Payments[1].Amount, 1) }),
		edited(func(m *relay.Message) { m.Payments[1].To = shop }),
		edited(func(m *relay.Message) { m.Payments = append(m.Payments, m.Payments[0]) }),
		edited(func(m *relay.Message) { m.ValidAfter.SetUint64(uint64(time.Now().Add(2 * time.Hour).Unix())) }),
		edited(func(m *relay.Message) { m.ValidBefore.SetAllOne() }),
		falsePermit,
		edited(func(*relay.Message) {}),
	)
	assert.Equal(t, []string{"fee_too_low", "fee_too_low", "fee_too_low", "fee_too_low", "too_far_ahead", "too_far_ahead", "insufficient_allowance", "queued"}, outcomes(reports))
	assert.Equal(t, []string{"queued"}, outcomes(s.post(s.visitor, &truePermit)))
	assert.Contains(t, reports[0].Reason, "it pays 0 to "+treasury.Hex())
}

func TestASmartAccountGetsTheGasThatItPaidFor(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	const owners = 100 // signatures that take some 500,000 gas to check
	owner := f.Payers[0]
	wallet := f.wallet(slices.Repeat([]common.Address{owner.Address()}, owners)...)
	s, order := f.serve(withFee), f.order(wallet, "1", shop)

	quoted := f.signAsOwner(owner, owners, s.prepare(s.visitor, order))
	assert.Equal(t, []string{"fee_too_low"}, outcomes(s.post(s.visitor, quoted)), "its signature is longer than the quote allows for")

	order.Fee = wire.Number(fmt.Sprint(11 * price))
	stingy := f.signAsOwner(owner, owners, s.prepare(s.visitor, order))
	require.Equal(t, []string{"queued"}, outcomes(s.post(s.visitor, stingy)))
	s.await(stingy.ID(), relay.Rejected)

	order.Fee = wire.Number(fmt.Sprint(40 * price))
	generous := f.signAsOwner(owner, owners, s.prepare(s.visitor, order))
	s.post(s.visitor, generous)
	s.await(generous.ID(), relay.Executed)
	assert.EqualValues(t, 40*price, f.BalanceOf(treasury))
}

func TestGasLostToAnonymousCallersHasABudget(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	const yesInSimulations = 9
	abi := fixtures.NewScriptedWallet()
	wallet := f.deploy(fixtures.ScriptedWalletMetaData.Bin, abi.PackConstructor(yesInSimulations))
	f.fund(wallet)
	f.Send(f.Payers[0], relay.Call{To: &wallet, Data: abi.PackExecute(f.Token, faucet.PackApprove(f.Client.Domain().Relay, common.MaxHash.Big()))})
	s := f.serve(withFee)

	fickle := &relay.Signed{Message: f.messageOf(s.prepare(s.visitor, f.order(wallet, "1", shop))), Signature: []byte{1}}
	require.Equal(t, []string{"queued"}, outcomes(s.post(s.visitor, fickle)))
	require.Eventually(t, func() bool { return s.await(fickle.ID(), relay.Queued).ReasonCode == "backed_off" }, hang, poll)

	status, err := s.operator.Status(t.Context())
	require.NoError(t, err)
	lost := uint256.MustFromDecimal(string(status.Budgets[1].Used))
	require.False(t, lost.IsZero())

	s.stop()
	s = f.serve(withFee, func(c *api.Config) { c.Relayer.AnonymousLossCap = lost.ToBig() })
	m := f.signPrepared(f.Payers[1], s.prepare(s.visitor, f.order(f.Payers[1].Address(), "1", shop)))
	_, err = s.visitor.Post(t.Context(), "", m)
	requireRefusal(t, err, 503, "anonymous_budget")
	s.post(s.operator, m)
	s.await(m.ID(), relay.Executed)
}
