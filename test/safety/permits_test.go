package safety

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// newPermitToken deploys a token in which the first payer has funds and no allowance, and the cafe is blocked.
func (w world) newPermitToken() common.Address {
	token := w.deploy(creation(&fixtures.GuardedPermitTokenMetaData))
	w.call(token, erc20.PackMint(w.Payers[0].Address(), big.NewInt(funds)))
	w.call(token, guarded.PackSetBlocked(cafe, true))
	return token
}

func (w world) permit(token common.Address, value uint64, deadline uint256.Int) *relay.Permit {
	request, err := w.Client.PreparePermit(w.t.Context(), token, w.Payers[0].Address(), *uint256.NewInt(value), deadline)
	require.NoError(w.t, err)
	permit, err := request.Sign(w.t.Context(), w.Payers[0])
	require.NoError(w.t, err)
	return permit
}

func TestAPermitServesEveryMessageOfItsPayerAndToken(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	payer, seq := w.Payers[0], uint64(0)
	blocked := func(m *relay.Message) { m.Payments[0].To = cafe }
	for name, c := range map[string]struct {
		permits [4]uint64 // the value of each message's permit, if it has one
		first   func(*relay.Message)
		refusal error // of the first message
		options batch.Options
	}{
		"its message is blocked":       {permits: [4]uint64{20}, first: blocked, refusal: relay.ErrTokenRefused},
		"its message is not valid yet": {permits: [4]uint64{20}, first: func(m *relay.Message) { m.ValidAfter.SubUint64(&m.ValidBefore, 9) }, refusal: relay.ErrNotYetValid},
		"its message comes last":       {permits: [4]uint64{3: 20}},
		"each has a transaction":       {permits: [4]uint64{3: 20}, options: batch.Options{MaxMessages: 1}},
		"a smaller one comes first":    {permits: [4]uint64{5, 10, 15, 20}},
	} {
		token := w.newPermitToken()
		var messages []*relay.Signed
		var before []relay.Signed
		for i, value := range c.permits {
			seq++
			message := w.Message(payer, seq, pay(shop, 5))
			if message.Token = token; i == 0 && c.first != nil {
				c.first(&message)
			}
			signed := w.Sign(payer, message)
			if value > 0 {
				signed.Permit = w.permit(token, value, unlimited)
			}
			messages, before = append(messages, signed), append(before, *signed)
		}
		c.options.Permit = func(*relay.Signed) *relay.Permit {
			t.Error(name, ": asked for a permit, though the plan has one")
			return nil
		}
		plan, _ := w.Execute(c.options, messages...)

		for i, message := range messages {
			require.Equal(t, before[i], *message, name)
		}
		require.ErrorIs(t, plan.Refused[messages[0].ID()], c.refusal, name)
		if c.refusal != nil {
			messages = messages[1:]
		}
		require.EqualValues(t, 5*len(messages), w.balance(token, shop), name)
		for _, tx := range plan.Transactions {
			for _, message := range tx.Messages {
				require.Same(t, messages[0], message, name)
				messages = messages[1:]
			}
		}
		require.Empty(t, messages, name)
	}
}

func TestACallerSuppliesAPermit(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	token, payer := w.newPermitToken(), w.Payers[0]
	first, second := w.in(token, payer, 0, pay(shop, 5)), w.in(token, payer, 1, pay(shop, 5))
	var asked []*relay.Signed
	supplying := func(permit *relay.Permit) batch.Options {
		asked = nil
		return batch.Options{Permit: func(m *relay.Signed) *relay.Permit { asked = append(asked, m); return permit }}
	}

	for _, useless := range []*relay.Permit{nil, w.permit(token, 10, *uint256.NewInt(1)), w.permit(w.Token, 10, unlimited), w.permit(token, 4, unlimited)} {
		plan, _ := w.Execute(supplying(useless), first, second)
		require.ErrorIs(t, plan.Refused[first.ID()], relay.ErrInsufficientAllowance)
		require.ErrorIs(t, plan.Refused[second.ID()], relay.ErrInsufficientAllowance)
		require.Equal(t, []*relay.Signed{first}, asked)
	}

	options := supplying(w.permit(token, 10, unlimited))
	options.PermitGasAllowance = func(*relay.Signed) uint64 { return 60_000 }
	plan, _ := w.Execute(options, first)
	require.ErrorIs(t, plan.Refused[first.ID()], relay.ErrOutOfGas)

	options.PermitGasAllowance = nil
	w.Execute(options, first)
	w.Execute(supplying(nil), second)
	require.Empty(t, asked)
	require.EqualValues(t, 10, w.balance(token, shop))
}

// Such a token, like UNI, stores an unlimited allowance as 2^96 - 1.
func TestAPermitDoesNotLowerAnUnlimitedAllowanceOf96Bits(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	token, payer := w.deploy(creation(&fixtures.VersionlessTokenMetaData)), w.Payers[0]
	message := w.in(token, payer, 0, pay(shop, 5))
	message.Permit = w.permit(token, 5, unlimited)
	w.fund(token, payer)

	w.Execute(batch.Options{}, message)
	require.EqualValues(t, 5, w.balance(token, shop))
	require.Equal(t, 96, new(w.fundsOf(token, payer.Address()).Allowance).BitLen())
}
