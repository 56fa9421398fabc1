package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/sender"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func TestAPayerWithNoEtherPays(t *testing.T) {
	t.Parallel()
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			f := newFixture(t, relaytest.Config{Variant: variant})
			s, payer := f.serve(withFee), relaytest.Key("newcomer")
			f.fund(payer.Address())

			var fees uint64
			for _, approval := range []wire.Approval{wire.ByPermit, wire.Approved} {
				prepared := s.prepare(s.visitor, f.order(payer.Address(), "1500000", shop))
				require.Equal(t, approval, prepared.Approval)
				require.Equal(t, []string{"queued"}, outcomes(s.post(s.visitor, f.signPrepared(payer, prepared))))
				s.await(prepared.ID, relay.Executed)
				fees += uint256.MustFromDecimal(string(prepared.Fee.Amount)).Uint64()
				if approval == wire.Approved && variant != relay.Naive {
					assert.EqualValues(t, fmt.Sprint(price), prepared.Fee.Amount, "the second is an ordinary transfer")
				}
			}
			assert.EqualValues(t, 3_000_000, f.BalanceOf(shop))
			assert.Equal(t, fees, f.BalanceOf(treasury))
			ether, err := f.Chain.Client().BalanceAt(t.Context(), payer.Address(), nil)
			require.NoError(t, err)
			assert.Zero(t, ether.Sign())
		})
	}
}

func TestATokenWithNoPermitNeedsAnApproval(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	f.Token = f.deploy(fixtures.GuardedTokenMetaData.Bin, nil)
	payer := f.Payers[0].Address()
	f.Send(f.Payers[0], relay.Call{To: &f.Token, Data: faucet.PackMint(payer, common.Big256)})
	s := f.serve()
	prepared := s.prepare(s.operator, f.order(payer, "1", shop))
	assert.Equal(t, wire.ByTransaction, prepared.Approval)
	assert.Nil(t, prepared.Permit)
}

func TestAReferenceChargesOnce(t *testing.T) {
	onBothDatabases(t, relaytest.Config{Chain: devnet.Config{FinalityDepth: 2}}, func(t *testing.T, f *fixture) {
		servers, payer, ctx := []*service{f.serve(), f.serve()}, f.Payers[0], t.Context()
		s, order := servers[0], f.order(payer.Address(), "5", shop)
		order.Reference = "order 1"

		clicks := make([]*wire.Prepared, 8)
		var clicking errgroup.Group
		for i := range clicks {
			clicking.Go(func() (err error) {
				clicks[i], err = servers[i%2].operator.Prepare(ctx, order)
				return err
			})
		}
		require.NoError(t, clicking.Wait())
		for _, click := range clicks {
			require.Equal(t, clicks[0], click)
		}
		require.Nil(t, clicks[0].Fee)
		dearer := f.order(payer.Address(), "6", shop)
		dearer.Reference = order.Reference
		_, err := s.operator.Prepare(ctx, dearer)
		requireRefusal(t, err, http.StatusConflict, "reference_conflict")
		_, err = s.visitor.Prepare(ctx, order)
		requireRefusal(t, err, http.StatusUnauthorized, "unauthorized")

		// The browser posts it, with no key and no fee, and cannot slip another in beside it.
		reports := s.post(s.visitor, f.signPrepared(payer, clicks[0]), f.Signed(payer, 0, relaytest.Pay(shop, 1)))
		require.Equal(t, []string{"queued", "key_required"}, outcomes(reports))
		assert.Equal(t, order.Reference, s.await(clicks[0].ID, relay.Executed).Reference)

		lapsing := order
		lapsing.Reference = "order 2"
		unpaid := s.prepare(s.operator, lapsing)
		require.NoError(t, f.Chain.AdjustTime(relay.DefaultLifetime+time.Hour))
		notFinal := s.prepare(s.operator, lapsing)
		assert.Equal(t, []any{unpaid.ID, relay.Expired}, []any{notFinal.ID, notFinal.Status}, "a reorganisation could still execute it")
		for range 2 {
			require.NoError(t, f.Chain.AdjustTime(time.Second))
		}
		renewed := s.prepare(s.operator, lapsing)
		assert.NotEqual(t, unpaid.ID, renewed.ID)
		assert.Equal(t, renewed, s.prepare(s.operator, lapsing))

		paid := s.prepare(s.operator, order)
		assert.Equal(t, []any{clicks[0].ID, relay.Executed}, []any{paid.ID, paid.Status})
		assert.EqualValues(t, 5, f.BalanceOf(shop))

		pruned, err := s.journal.Prune(ctx, time.Now().Add(relay.DefaultLifetime+time.Hour), time.Time{})
		require.NoError(t, err)
		assert.Zero(t, pruned.Preparations, "a reference is kept for good")
	})
}

func TestAStrangerCannotHurtAPayerByPreparing(t *testing.T) {
	t.Parallel()
	for _, variant := range []*relay.Variant{relay.Bitmap, relay.Sliding, relay.Shared} {
		t.Run(variant.String(), func(t *testing.T) {
			f := newFixture(t, relaytest.Config{Variant: variant})
			s, payer := f.serve(withFee, func(c *api.Config) { c.ClientIPHeader = "X-Real-Ip" }), f.Payers[0]
			order := f.order(payer.Address(), "1", f.Payers[1].Address())
			pay := func() *wire.Prepared {
				prepared := s.prepare(s.visitor, order)
				s.post(s.visitor, f.signPrepared(payer, prepared))
				s.await(prepared.ID, relay.Executed)
				return prepared
			}
			slot, _ := variant.Position(f.messageOf(pay()).Nonce)

			taken, dense := map[uint256.Int]bool{}, 0
			for range 20 {
				var prepared wire.Prepared
				_, body := s.request(http.MethodPost, "/v1/prepare", toJSON(t, order), "X-Real-Ip", "192.0.2.1")
				require.NoError(t, json.Unmarshal([]byte(body), &prepared))
				nonce := f.messageOf(&prepared).Nonce
				taken[nonce] = true
				if itsSlot, _ := variant.Position(nonce); itsSlot == slot {
					dense++
				} else if len(taken) == 20 { // it is dearer, and as good
					assert.NotEqualValues(t, fmt.Sprint(price), prepared.Fee.Amount)
					s.post(s.visitor, f.signPrepared(payer, &prepared))
					s.await(prepared.ID, relay.Executed)
				}
			}
			assert.Equal(t, []int{20, 4}, []int{len(taken), dense})

			for range 6 { // more than a client may hold unposted
				prepared := pay()
				itsSlot, _ := variant.Position(f.messageOf(prepared).Nonce)
				assert.Equal(t, slot, itsSlot)
				assert.EqualValues(t, fmt.Sprint(price), prepared.Fee.Amount)
			}
		})
	}
}

func TestSharedNumbersAreDenseAndSentByTheirIssuer(t *testing.T) {
	onBothDatabases(t, relaytest.Config{Variant: relay.Shared, Payers: 24}, func(t *testing.T, f *fixture) {
		second := relay.NewKey(devnet.Accounts()[1].Key)
		twoKeys := func(c *api.Config) { c.Relayer.Keys = []sender.Signer{f.Submitter, second} }
		servers := []*service{f.serve(withFee, twoKeys), f.serve(withFee, twoKeys)}
		s := servers[0]

		prepared := make([]*wire.Prepared, len(f.Payers))
		var preparing errgroup.Group
		for i, payer := range f.Payers {
			preparing.Go(func() (err error) {
				prepared[i], err = servers[i%2].visitor.Prepare(t.Context(), f.order(payer.Address(), "1", f.Payers[0].Address()))
				return err
			})
		}
		require.NoError(t, preparing.Wait())

		squatter := f.messageOf(prepared[0])
		squatter.From = f.Payers[1].Address()
		assert.Equal(t, []string{"nonce_not_leased"}, outcomes(s.post(s.visitor, f.Sign(f.Payers[1], squatter))))

		issued := map[common.Address][]uint64{}
		for i, p := range prepared {
			assert.EqualValues(t, fmt.Sprint(price), p.Fee.Amount, "a newcomer opens no slot")
			servers[1-i%2].post(servers[1-i%2].visitor, f.signPrepared(f.Payers[i], p))
		}
		for _, p := range prepared {
			m := f.messageOf(p)
			issuer := relay.Shared.Issuer(m.From, m.Nonce)
			issued[issuer] = append(issued[issuer], m.Nonce.Uint64())
			s.await(p.ID, relay.Executed) // which the relay allows only the issuer
		}
		require.Len(t, issued, 2)
		for _, key := range []*relay.Key{f.Submitter, second} {
			numbers := issued[key.Address()]
			assert.EqualValues(t, len(numbers)-1, slices.Max(numbers)-slices.Min(numbers))
		}
	})
}

func TestABadOrderIsRefusedWithItsPlace(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s := f.serve(withFee)
	inAnHour := wire.Number(fmt.Sprint(time.Now().Add(time.Hour).Unix()))
	for want, edit := range map[string]func(*wire.Order){
		"body.payer: address":                   func(o *wire.Order) { o.Payer = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92267" },
		"body.payments[0].to: the recipient":    func(o *wire.Order) { o.Payments[0].To = o.Token },
		`smallest units): "1.5"`:                func(o *wire.Order) { o.Payments[0].Amount = "1.5" },
		"body.payments: expected array length":  func(o *wire.Order) { o.Payments = []wire.Payment{} },
		"with the fee line":                     func(o *wire.Order) { o.Payments = slices.Repeat(o.Payments, relay.MaxPayments) },
		"add up to more than 256 bits":          func(o *wire.Order) { o.Payments[0].Amount = wire.Number(common.MaxHash.Hex()) },
		"body.validBefore: it looks like milli": func(o *wire.Order) { o.ValidBefore = inAnHour + "000" },
		"body.validBefore: without the API key": func(o *wire.Order) { o.ValidBefore = inAnHour },
		"body.validBefore: the message has exp": func(o *wire.Order) { o.ValidBefore = "1000" },
		"body.validAfter: no time is left":      func(o *wire.Order) { o.ValidAfter = inAnHour },
		"does not relay the token":              func(o *wire.Order) { o.Token = treasury.Hex() },
		"the payer's balance is too low":        func(o *wire.Order) { o.Payer = treasury.Hex() },
	} {
		order := f.order(f.Payers[0].Address(), "1", shop)
		edit(&order)
		_, err := s.visitor.Prepare(t.Context(), order)
		assert.ErrorContains(t, err, "answered 422")
		assert.ErrorContains(t, err, want)
	}

	// A JSON number keeps digits that a float would lose.
	const exact = "9007199254740993"
	f.Send(f.Payers[0], relay.Call{To: &f.Token, Data: faucet.PackMint(f.Payers[0].Address(), uint256.MustFromDecimal(exact).ToBig())})
	_, body := s.request(http.MethodPost, "/v1/prepare",
		fmt.Sprintf(`{"payer":"%s","token":"%s","payments":[{"to":"%s","amount":%s}]}`, f.Payers[0].Address(), f.Token, shop, exact))
	assert.Contains(t, body, `"amount":"`+exact+`"`)
}
