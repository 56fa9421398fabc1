package x402_test

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const closed, duplicate = x402.ReasonTabClosed, x402.ReasonUsed

func TestATabTakesTotalsInAnyOrderAndEachOnce(t *testing.T) {
	for name, location := range journals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := runShop(t, relaytest.New(t, relaytest.Config{Chain: devnet.Config{Listen: true}}), location(t))
			b := s.tab(0, 0, 10)
			for range 2 {
				require.True(t, lo.Must(s.Verify(t.Context(), b.total(3))).Valid)
			}
			require.Equal(t, []string{onCredit}, s.settle(b.total(3)))

			s.node.Set(faultproxy.Faults{Down: true})
			require.Equal(t, []string{onCredit, duplicate, onCredit, onCredit}, s.settle(b.total(1), b.total(3), b.total(2), b.total(4)))
			s.node.Set(faultproxy.Faults{})
			require.Equal(t, duplicate, lo.Must(s.Verify(t.Context(), b.total(1))).Reason)
			require.Zero(t, s.BalanceOf(seller))

			s.pass(tabTime)
			require.Equal(t, []string{closed}, s.settle(b.total(5)))
			s.awaitEarned(4)
			require.EqualValues(t, 1, lo.Must(s.Chain.Client().NonceAt(t.Context(), s.Submitter.Address(), nil)))
			require.Equal(t, []string{duplicate, inBlock}, s.settle(b.total(4), s.tab(1, 0, 0).total(1)))
		})
	}
}

func TestOnlyTotalsThatFitTheirTabCount(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 10)
	require.Equal(t, []string{onCredit}, s.settle(b.total(1)))
	edited := func(b *tab, edit func(*tab)) *x402.Request {
		b = new(*b)
		edit(b)
		return b.total(2)
	}
	cheap := b.total(2)
	cheap.Requirements.Amount = strconv.Itoa(2 * price)
	diverted := edited(b, func(b *tab) {
		b.message.Payments = []relay.Payment{relaytest.Pay(relaytest.Address("other seller"), 0)}
	})
	diverted.Requirements.PayTo = relaytest.Address("other seller").Hex()
	require.Equal(t, []string{"nonce_spent"}, s.settle(diverted), "a nonce is one seller's")
	executed, expiring := s.tab(1, 0, 10), s.tab(1, 1, 10)
	s.Execute(batch.Options{}, executed.signed(1))
	expiring.message.ValidBefore.SetUint64(uint64(time.Now().Add(x402.TabMargin).Unix()))

	require.Equal(t, []string{"nonce_spent", "bad_signature", closed, "nonce_spent", closed, onCredit}, s.settle(
		edited(b, func(b *tab) { b.message.ValidBefore.AddUint64(&b.message.ValidBefore, 1) }),
		edited(b, func(b *tab) { b.message.Payments = []relay.Payment{relaytest.Pay(b.payer.Address(), 0)} }),
		cheap,             // the highest total does not cover it
		executed.total(1), // copied from the chain
		expiring.total(1),
		b.total(2),
	))
}

func TestASellerNeverTakesMoreThanItServed(t *testing.T) {
	s := newShop(t, automatic)
	first := s.tab(0, 0, 3)
	require.Equal(t, []string{onCredit, onCredit}, s.settle(first.total(1), first.total(3)))
	s.pass(tabTime)
	s.awaitEarned(1)

	// The debt of one request is within the credit, and the next tab collects it.
	next := s.tab(0, 1, 3)
	s.awaitCredit(s.tab(0, 9, 2))
	require.Equal(t, []string{onCredit, onCredit, inBlock}, s.settle(next.total(2), next.total(3), next.total(4)))
	s.awaitEarned(5)
	require.Equal(t, []string{closed}, s.settle(s.tab(0, 2, 0).total(2)), "there is no debt left to pay")
}

func TestAClosingTabWaitsForATotalThatIsStillOnItsWay(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 1)
	require.Equal(t, []string{onCredit}, s.settle(b.total(3)))
	pastCredit := all(t, []*x402.Request{b.total(4)}, s.Settle)
	servetest.Eventually(t, func(t *assert.CollectT) { require.Equal(t, closed, lo.Must(s.Verify(s.Context(), b.total(1))).Reason) })
	require.Equal(t, []string{closed}, s.settle(b.total(1)))
	require.Equal(t, closed, pastCredit()[0].Reason)
	s.awaitEarned(1)
}

// awaitCredit waits until a tab's payer could be served on credit. Without it, a first total must be the price.
func (s *shop) awaitCredit(b *tab) {
	s.Helper()
	servetest.Eventually(s.T, func(t *assert.CollectT) { require.Empty(t, lo.Must(s.Verify(s.Context(), b.total(1000))).Reason) })
}

func TestCreditIsBoundedForEachPayerAndEachDay(t *testing.T) {
	s := newShop(t, automatic)
	tabOf := func(payer int, seq uint64) *tab {
		b := s.tab(payer, seq, 2)
		b.credit.PerDay = amount.Amount(prices(3))
		return b
	}
	cheat, other := tabOf(0, 0), tabOf(1, 0)
	require.Equal(t, []string{onCredit, onCredit}, s.settle(cheat.total(1), cheat.total(2)))
	require.Equal(t, []string{inBlock}, s.settle(tabOf(0, 1).total(1)), "past the payer's credit")
	require.Equal(t, []string{onCredit, inBlock}, s.settle(other.total(1), other.total(2)), "past the day's")
	s.awaitEarned(3)

	// The payer executes the smallest total, and has had one request for nothing.
	s.Send(cheat.payer, lo.Must(s.Client.Execute(cheat.signed(1))))
	s.pass(tabTime)
	s.awaitCredit(tabOf(0, 9))
	again, third := tabOf(0, 2), tabOf(2, 0)
	require.Equal(t, []string{onCredit, inBlock}, s.settle(again.total(1), again.total(2)), "the loss counts against the payer")
	third.credit.PerPayer = amount.Amount(prices(5))
	require.Equal(t, []string{onCredit, onCredit, inBlock}, s.settle(third.total(1), third.total(2), third.total(3)), "and against the day")

	s.pass(25 * time.Hour)
	third = tabOf(2, 1)
	third.credit.PerDay = amount.Amount(prices(1))
	s.awaitCredit(third)
	require.Equal(t, amount.Amount(prices(40)), x402.Credit{PerPayer: amount.Amount(prices(2))}.WithDefaults().PerDay)
}

func TestACancelledTabCountsAgainstItsPayersCredit(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 2)
	require.Equal(t, []string{onCredit, onCredit}, s.settle(b.total(1), b.total(2)))
	cancellations := relay.NewCancellations(s.Client.Domain(), b.payer.Address(), []uint256.Int{b.message.Nonce}, b.message.ValidBefore)
	s.Send(b.payer, s.Client.Cancel(cancellations[0]))
	s.pass(tabTime)

	// Without credit a first total may be above the price only by the debt, so this waits until the loss is recorded.
	repayment := s.tab(0, 2, 0).total(3)
	servetest.Eventually(t, func(t *assert.CollectT) { require.Empty(t, lo.Must(s.Verify(s.Context(), repayment)).Reason) })
	require.Equal(t, []string{inBlock}, s.settle(s.tab(0, 1, 2).total(1)))
	s.awaitEarned(1)
}

func TestATabIsCollectedOnceItsPayerCanPay(t *testing.T) {
	s := newShop(t, automatic)
	b, other := s.tab(0, 0, 10), s.tab(1, 0, 10)
	require.Equal(t, []string{onCredit, onCredit, onCredit}, s.settle(b.total(1), b.total(2), other.total(1)))
	s.allow(0, 0)
	s.pass(tabTime)
	s.awaitEarned(1)
	s.allow(0, 2*price)
	s.awaitEarned(3)
}

func TestAHandlerThatOutlastsItsTabBecomesDebt(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 2)
	b.credit.SettleAfter = time.Minute
	require.Equal(t, []string{onCredit}, s.settle(b.total(1)))
	require.Empty(t, s.reserve("slow", b.total(2)))
	s.pass(time.Minute)
	servetest.Eventually(t, func(t *assert.CollectT) {
		s.pass(time.Second)
		require.EqualValues(t, price, s.BalanceOf(seller))
	})
	require.Equal(t, []string{onCredit}, s.settle(reservedAs("slow", b.total(2))))
	servetest.Eventually(t, func(t *assert.CollectT) { require.Equal(t, []string{inBlock}, s.settle(s.tab(0, 1, 0).total(2))) })
	s.awaitEarned(3)
}

func TestPastTheCreditAnUnpaidResponseIsNotReleased(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 1)
	require.Equal(t, []string{onCredit}, s.settle(b.total(1)))
	s.allow(0, price)
	require.Equal(t, []string{"insufficient_allowance"}, s.settle(b.total(2)))
	s.awaitEarned(1)

	gap := s.tab(1, 0, 1)
	require.Equal(t, []string{onCredit, closed}, s.settle(gap.total(1), gap.total(3)))
	s.awaitEarned(2)
}

func TestAReservedTotalIsOneRequests(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 10)
	require.Equal(t, []string{"", x402.ReasonReserved}, []string{s.reserve("a", b.total(1)), s.reserve("b", b.total(1))})
	require.Equal(t, []string{x402.ReasonReserved}, s.settle(b.total(1)))
	require.NoError(t, s.Release(t.Context(), reservedAs("a", b.total(1))))
	require.Empty(t, s.reserve("b", b.total(1)))

	gone, leave := context.WithCancel(t.Context())
	leave()
	_, err := s.Settle(gone, reservedAs("b", b.total(1)))
	require.ErrorIs(t, err, context.Canceled)
	s.pass(x402.ReservationLife)
	require.Equal(t, []string{onCredit}, s.settle(b.total(1)))

	// A handler that fails is not charged for, though its total is the highest.
	require.Empty(t, s.reserve("c", b.total(2)))
	require.NoError(t, s.Release(t.Context(), reservedAs("c", b.total(2))))
	s.pass(tabTime)
	s.awaitEarned(1)

	s.allow(1, price)
	require.Equal(t, map[string]int{"": 1, "insufficient_allowance": 19}, inParallel(20, func(i int) string {
		return s.reserve(strconv.Itoa(i), s.tab(1, uint64(i), 0).total(1))
	}))
}

func TestATabClosesAMarginBeforeItExpires(t *testing.T) {
	s := newShop(t, automatic)
	b := s.tab(0, 0, 10)
	require.Equal(t, []string{onCredit}, s.settle(b.total(1)))
	require.NoError(t, s.Chain.AdjustTime(time.Until(time.Unix(s.expiry, 0))-x402.TabMargin/2))
	s.awaitEarned(1)
	require.Equal(t, []string{closed}, s.settle(b.total(2)))
}

func TestASlowBlockLeavesATabsSuccessForTheNextCaller(t *testing.T) {
	s := newShop(t, manual)
	request := s.tab(0, 0, 0).total(1)
	pending := lo.Must(s.Settle(t.Context(), impatient(request)))
	require.Equal(t, x402.ReasonPending, pending.Reason)
	require.NotEmpty(t, pending.Transaction)
	lo.Must(s.Chain.Commit())
	s.awaitEarned(1)

	require.True(t, lo.Must(s.Verify(t.Context(), request)).Valid)
	outcomes := inParallel(5, func(int) string { return s.settle(request)[0] })
	require.Equal(t, 1, outcomes[inBlock])
	require.Equal(t, 4, outcomes[duplicate]+outcomes[x402.ReasonReserved])
}

func TestATabThatIsNeverSentIsWithdrawn(t *testing.T) {
	testenv.FullOnly(t, "waits for a node that is down")
	s := newShop(t, automatic)
	b := s.tab(0, 0, 0)
	require.Empty(t, s.reserve("a", b.total(1)))
	s.node.Set(faultproxy.Faults{Down: true})
	require.Equal(t, []string{"settlement_timeout"}, s.settle(impatient(reservedAs("a", b.total(1)))))
	s.node.Set(faultproxy.Faults{})
	require.Equal(t, slices.Repeat([]string{inBlock}, 2), s.settle(s.tab(1, 0, 0).total(1), b.total(1)))
	s.awaitEarned(2)
}

func TestASharedNonceMustBeOnOfferToItsPayer(t *testing.T) {
	s := newShop(t, relaytest.Config{Variant: relay.Shared})
	mine, theirs := s.tab(0, 0, 10), s.tab(1, 0, 10)
	ask := reservedAs("a", mine.total(1))
	ask.Payment.Payload = []byte(`{"from":"` + mine.payer.Address().Hex() + `"}`)
	offer := lo.Must(s.Reserve(t.Context(), ask))
	require.Equal(t, x402.ReasonTabOffer, offer.Reason)
	require.NoError(t, mine.message.Nonce.SetFromDecimal(offer.Extra["nonce"].(string)))
	require.Equal(t, s.Submitter.Address(), relay.Shared.Issuer(mine.payer.Address(), mine.message.Nonce))

	theirs.message.Nonce = mine.message.Nonce
	require.Equal(t, []string{closed, onCredit, onCredit}, s.settle(theirs.total(1), mine.total(1), s.tab(1, 0, 10).total(1)))
	s.pass(tabTime)
	s.awaitEarned(2)
}
