package safety

import (
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

const (
	frameGas = 1_000_000
	txGas    = 8 * frameGas
	// Every time in a message lies half a tick from any block's, so a slow machine sees the same history.
	tick = 3600
)

func TestRandomHistoriesMatchTheModel(t *testing.T) {
	eachVariant(t, func(t *testing.T, variant *relay.Variant) {
		rapid.Check(t, func(rt *rapid.T) {
			h := newHistory(t, variant)
			defer h.Chain.Close()
			h.sign(rt)
			actions := []func(*rapid.T){h.sign, h.batch, h.sign, h.plain, h.batch, h.cancel, h.planned, h.reenter, h.wait}
			for range 40 {
				pick(rt, "action", actions...)(rt)
				h.checkBalances(rt)
			}
			h.checkStatuses(rt)
		})
	})
}

// history does the same things to a chain and to a model.
type history struct {
	world
	model  *model
	token  common.Address
	now    uint64 // in whole ticks from the start
	signed []*relay.Signed
	// hidden is set once a token has submitted a message, which no transaction's calldata then shows.
	hidden bool
}

func newHistory(t *testing.T, variant *relay.Variant) *history {
	h := &history{world: newWorld(t, relaytest.Config{Variant: variant, Payers: 2}), model: newModel(variant)}
	h.token, h.now = h.deploy(creation(&fixtures.ReentrantTokenMetaData)), uint64(time.Now().Unix())
	for _, payer := range h.Payers {
		h.fund(h.token, payer)
		h.model.balances[payer.Address()] = funds
	}
	h.model.time = h.now
	return h
}

func pick[T any](t *rapid.T, label string, values ...T) T {
	return values[uniform(t, label, len(values))]
}

// uniform draws a number below n without rapid's leaning to small ones, which would make histories dull.
func uniform(t *rapid.T, label string, n int) (value int) {
	for _, bit := range rapid.SliceOfN(rapid.Bool(), 16, 16).Draw(t, label) {
		if value *= 2; bit {
			value++
		}
	}
	return value * n >> 16
}

func oneIn(t *rapid.T, label string, n int) bool { return uniform(t, label, n) == n-1 }

// sign makes a few messages with consecutive nonces, around the edges of windows and words.
func (h *history) sign(t *rapid.T) {
	i := uniform(t, "payer", 2)
	payer, other := h.Payers[i], h.Payers[1-i].Address()
	issuer := pick(t, "issuer", payer.Address(), payer.Address(), h.Submitter.Address(), h.Submitter.Address(), other)
	lane := uint256.NewInt(pick[uint64](t, "lane", 0, 0, 1<<32))
	seq := pick[uint64](t, "edge", 0, 0, 4, 126, 254, 9998) + uint64(uniform(t, "offset", 4))
	for n := range uint64(1 + uniform(t, "messages", 4)) {
		var payments []relay.Payment
		for range pick(t, "payments", 1, 1, 1, 2, 3) {
			payments = append(payments, pay(pick(t, "to", shop, shop, cafe, other), pick[uint64](t, "amount", 1, 0, 255, 256, 70_000, 400_000)))
		}
		message := h.Message(payer, 0, payments...)
		message.Token, message.Nonce = h.token, h.Client.Variant().Nonce(issuer, *lane, seq+n)
		message.ValidBefore.SetUint64(h.now + tick/2 + tick*pick[uint64](t, "lifetime", 99, 99, 1, 0))
		if oneIn(t, "scheduled", 8) {
			message.ValidAfter.SetUint64(h.now + tick/2)
		}
		signed := h.Sign(payer, message)
		if oneIn(t, "forged", 12) {
			signed.Payments[0].Amount.SetUint64(2)
			h.model.forgeries[signed] = true
		}
		h.signed = append(h.signed, signed)
	}
}

// frame picks messages of one payer: mostly recent and in order, sometimes old, reversed or repeated.
func (h *history) frame(t *rapid.T) (frame []*relay.Signed) {
	n := len(h.signed)
	index := n - 1 - uniform(t, "age", pick(t, "reach", min(n, 6), min(n, 6), n))
	for range 1 + uniform(t, "length", 3) {
		if len(frame) == 0 || h.signed[index].From == frame[0].From {
			frame = append(frame, h.signed[index])
		}
		index = (index + n + pick(t, "step", 1, 1, 1, 1, -1, 0)) % n
	}
	return frame
}

// mine sends a call whatever becomes of it, and moves the model to its block.
func (h *history) mine(call relay.Call, gas uint64) *types.Receipt {
	receipt := h.SendWithGas(call, gas)
	h.model.tx = receipt.TxHash
	return receipt
}

func (h *history) requireExecuted(t *rapid.T, receipt *types.Receipt, messages []*relay.Signed) {
	var ids []common.Hash
	for _, message := range messages {
		ids = append(ids, message.ID())
	}
	require.Equal(t, ids, h.Client.Outcome(receipt).Executed)
}

func (h *history) runFrames(t *rapid.T, call relay.Call, gas uint64, frames []relay.Frame) (executed []*relay.Signed) {
	receipt := h.mine(call, gas)
	for _, frame := range frames {
		if h.model.execute(h.Submitter.Address(), frame.Messages...) {
			executed = append(executed, frame.Messages...)
		}
	}
	h.requireExecuted(t, receipt, executed)
	return executed
}

func (h *history) plainCall(t *rapid.T, message *relay.Signed) relay.Call {
	call, err := h.Client.Execute(message)
	require.NoError(t, err)
	return call
}

func (h *history) batchCall(t *rapid.T, frames ...relay.Frame) relay.Call {
	call, err := h.Client.ExecuteBatch(relay.Batch{Frames: frames, NoMerge: oneIn(t, "no merge", 4)})
	require.NoError(t, err)
	return call
}

func (h *history) plain(t *rapid.T) {
	one := h.frame(t)[:1]
	h.runFrames(t, h.plainCall(t, one[0]), txGas, []relay.Frame{{Messages: one}})
}

func (h *history) batch(t *rapid.T) {
	frames := make([]relay.Frame, 1+uniform(t, "frames", 4))
	for i := range frames {
		frames[i] = relay.Frame{Messages: h.frame(t), GasCap: frameGas}
	}
	h.runFrames(t, h.batchCall(t, frames...), txGas, frames)
}

// planned also checks that a plan sends only what executes.
func (h *history) planned(t *rapid.T) {
	options := batch.Options{Submitter: h.Submitter.Address()}
	plan, err := batch.Plan(t.Context(), h.Client, slices.Concat(h.frame(t), h.frame(t), h.frame(t)), options)
	require.NoError(t, err)
	for _, tx := range plan.Transactions {
		require.Equal(t, tx.Messages, h.runFrames(t, tx.Call, tx.Gas, tx.Frames))
	}
}

func (h *history) reenter(t *rapid.T) {
	arm := fixtures.NewReentrantToken().PackArm
	inner := h.frame(t)[0]
	outer := pick(t, "outer", h.frame(t)[0], h.frame(t)[0], inner)
	h.call(h.token, arm(h.plainCall(t, inner).Data))
	call := pick(t, "path", h.plainCall(t, outer), h.batchCall(t, relay.Frame{Messages: []*relay.Signed{outer}, GasCap: 2 * frameGas}))
	receipt := h.mine(call, txGas)
	executed := h.model.executeNested(h.Submitter.Address(), outer, inner)
	h.requireExecuted(t, receipt, executed)
	h.hidden = h.hidden || len(executed) == 2
	h.call(h.token, arm(nil))
}

func (h *history) cancel(t *rapid.T) {
	first := h.frame(t)[0].Nonce
	payer := pick(t, "payer", h.Payers...)
	nonces := []uint256.Int{first}
	if last := *new(uint256.Int).Or(&first, uint256.NewInt(pick[uint64](t, "also", 0, 1, 128))); last != first {
		nonces = append(nonces, last)
	}
	order := relay.NewCancellations(h.Client.Domain(), payer.Address(), nonces, unlimited)[0]
	apply := func() bool { return h.model.cancel(payer.Address(), nonces) }
	if h.model.sliding && oneIn(t, "move", 2) {
		order = &relay.Cancellation{Domain: order.Domain, From: order.From, MoveTo: &nonces[len(nonces)-1], Deadline: unlimited}
		apply = func() bool { return h.model.moveWindow(relay.Claim{Payer: order.From, Nonce: *order.MoveTo}) }
	}

	var cancelled bool
	if oneIn(t, "signed", 2) {
		signed, err := relay.SignCancellation(t.Context(), payer, order)
		require.NoError(t, err)
		cancelled = h.mine(h.Client.ExecuteCancellation(signed), txGas).Status == types.ReceiptStatusSuccessful
	} else if receipts, err := h.Chain.Send(t.Context(), payer, h.Client.Cancel(order)); err == nil {
		cancelled, h.model.tx = true, receipts[0].TxHash
	} else {
		require.NotEmpty(t, relay.ReasonCode(err), "%v", err)
	}
	require.Equal(t, apply(), cancelled)
}

func (h *history) wait(t *rapid.T) {
	require.NoError(t, h.Chain.AdjustTime(tick*time.Second))
	h.now += tick
	h.model.time = h.now
}

func (h *history) checkBalances(t *rapid.T) {
	accounts := []common.Address{h.Payers[0].Address(), h.Payers[1].Address(), shop, cafe}
	all, err := h.Client.Funds(t.Context(), h.token, accounts)
	require.NoError(t, err)
	var total uint64
	for i, account := range accounts {
		require.Equal(t, h.model.balances[account], all[i].Balance.Uint64(), "balance of %s", account)
		total += all[i].Balance.Uint64()
	}
	require.EqualValues(t, 2*funds, total)
}

// checkStatuses asks about all messages at once, and then about each alone, which leaves the client
// to find the others in the transactions' calldata.
func (h *history) checkStatuses(t *rapid.T) {
	var messages []*relay.Message
	for _, signed := range h.signed {
		messages = append(messages, &signed.Message)
	}
	together, err := h.Client.Status(t.Context(), messages, 0)
	require.NoError(t, err)
	for i, signed := range h.signed {
		status, tx := h.model.status(signed)
		require.Equal(t, []any{status, tx}, []any{together[i].Status, together[i].TxHash}, "message %d", i)

		alone, err := h.Client.Status(t.Context(), messages[i:i+1], 0)
		require.NoError(t, err)
		if !h.hidden || status != relay.Superseded && status != relay.Expired || alone[0].Status != relay.Unknown {
			require.Equal(t, together[i], alone[0], "message %d alone", i)
		}
	}
}
