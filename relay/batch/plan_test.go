package batch_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var (
	shop = relaytest.Address("shop")
	pay  = relaytest.Pay
)

// stream signs n messages of the first payer, the ith of them for recipient(i).
func stream(w *relaytest.World, n int, amount uint64, recipient func(i int) common.Address) []*relay.Signed {
	messages := make([]*relay.Signed, n)
	for i := range messages {
		messages[i] = w.Signed(w.Payers[0], uint64(i), pay(recipient(i), amount))
	}
	return messages
}

func toShop(int) common.Address { return shop }

func tokenTransfers(w *relaytest.World, receipts []*types.Receipt) (count int) {
	for _, receipt := range receipts {
		for _, log := range receipt.Logs {
			if log.Address == w.Token {
				count++
			}
		}
	}
	return count
}

func TestFailuresAreSetAsideAndTheRestShareAFrame(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	payer := w.Payers[0]
	messages := stream(w, 12, 1, toShop)
	w.Execute(batch.Options{}, messages[1])

	expired := w.Message(payer, 3, pay(shop, 1))
	expired.ValidBefore.SetUint64(1)
	messages[3] = w.Sign(payer, expired)
	messages[5] = w.Signed(payer, 5, pay(shop, relaytest.Balance))
	messages[7].Payments[0].Amount.SetUint64(2)
	rival := w.Signed(payer, 9, pay(shop, 100))

	plan, receipts := w.Execute(batch.Options{}, append(messages, rival, messages[0])...)
	want := map[*relay.Signed]error{
		messages[1]: relay.ErrNonceSpent, messages[3]: relay.ErrExpired, messages[5]: relay.ErrInsufficientBalance,
		messages[7]: relay.ErrBadSignature, rival: relay.ErrNonceSpent,
	}
	require.Len(t, plan.Refused, len(want))
	for message, reason := range want {
		require.ErrorIs(t, plan.Refused[message.ID()], reason)
	}
	require.EqualValues(t, 9, w.BalanceOf(shop))
	require.Equal(t, 1, tokenTransfers(w, receipts))
}

func TestAShortfallIsThatOfTheWholePayout(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	payout := w.Signed(w.Payers[0], 0, pay(shop, relaytest.Balance), pay(relaytest.Address("other"), 7))
	plan, _ := w.Execute(batch.Options{}, payout)
	require.ErrorContains(t, plan.Refused[payout.ID()], fmt.Sprintf("it is %d and must be %d", int64(relaytest.Balance), int64(relaytest.Balance+7)))
}

func TestShuffledStreamsMergeByRecipient(t *testing.T) {
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			w := relaytest.New(t, relaytest.Config{Variant: variant})
			messages := stream(w, 300, 1, func(i int) common.Address { return relaytest.Address(i % 3) })
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
			plan, receipts := w.Execute(batch.Options{}, messages...)
			require.Empty(t, plan.Refused)
			require.LessOrEqual(t, tokenTransfers(w, receipts), 9)
			require.EqualValues(t, 100, w.BalanceOf(relaytest.Address(2)))
		})
	}
}

func TestNoMergeMakesEveryTransfer(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	_, receipts := w.Execute(batch.Options{NoMerge: true}, stream(w, 20, 1, toShop)...)
	require.Equal(t, 20, tokenTransfers(w, receipts))
}

func TestSplitsAtTheChainsLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("executes thousands of messages")
	}
	for _, fork := range testenv.Size([]devnet.Fork{devnet.Amsterdam}, devnet.Forks()) {
		for name, recipient := range map[string]func(int) common.Address{
			"size": toShop,
			"gas":  func(i int) common.Address { return relaytest.Address(i % 500) },
		} {
			t.Run(string(fork)+"/"+name, func(t *testing.T) {
				w := relaytest.New(t, relaytest.Config{Chain: devnet.Config{Fork: fork}})
				plan, _ := w.Execute(batch.Options{}, stream(w, 2000, 1, recipient)...)
				require.Greater(t, len(plan.Transactions), 1)
				for _, tx := range plan.Transactions {
					require.LessOrEqual(t, tx.Gas, params.MaxTxGas)
				}
				require.EqualValues(t, relaytest.Balance-2000, w.BalanceOf(w.Payers[0].Address()))
			})
		}
	}
}

// On Amsterdam a transaction can pay about 140 new recipients.
func TestPayoutsNearTheGasLimit(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{Chain: devnet.Config{Fork: devnet.Amsterdam}})
	payout := func(seq uint64, size int) *relay.Signed {
		payments := make([]relay.Payment, size)
		for i := range payments {
			payments[i] = pay(relaytest.Address(seq, i), 1)
		}
		return w.Signed(w.Payers[0], seq, payments...)
	}
	tooLong := payout(1, 200)
	plan, _ := w.Execute(batch.Options{}, payout(0, 135), tooLong, payout(2, 100))
	require.Len(t, plan.Transactions, 2)
	require.ErrorIs(t, plan.Refused[tooLong.ID()], relay.ErrOutOfGas)
}

func TestWhatEarlierTransactionsWouldStarveIsDeferred(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	messages := stream(w, 6, relaytest.Balance/4, toShop)
	other := w.Signed(w.Payers[1], 0, pay(shop, 1))
	rival := w.Signed(w.Payers[1], 0, pay(shop, 2))

	plan, _ := w.Execute(batch.Options{MaxMessages: 2, InFlight: []*relay.Signed{messages[0], other}}, append(messages[1:], rival)...)
	require.Empty(t, plan.Refused)
	require.ElementsMatch(t, []*relay.Signed{messages[4], messages[5], rival}, plan.Deferred)
}

func TestALoneMessageTakesThePlainPath(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	lone := w.Signed(w.Payers[0], 0, pay(shop, 1))
	plan, _ := w.Execute(batch.Options{}, lone)
	plain, err := w.Client.Execute(lone)
	require.NoError(t, err)
	require.Equal(t, plain, plan.Transactions[0].Call)
}

func TestAStaleHeadDoesNotHoldAMessageBack(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	head, err := w.Chain.Client().HeaderByNumber(t.Context(), nil)
	require.NoError(t, err)
	message := w.Message(w.Payers[0], 0, pay(shop, 1))
	message.ValidAfter = *uint256.NewInt(head.Time)
	time.Sleep(time.Until(time.Unix(int64(head.Time)+1, 0)))
	w.Execute(batch.Options{}, w.Sign(w.Payers[0], message))
	require.EqualValues(t, 1, w.BalanceOf(shop))
}

type countingNode struct {
	relay.Backend
	calls int
}

func (n *countingNode) CallContract(ctx context.Context, call ethereum.CallMsg, block *big.Int) ([]byte, error) {
	n.calls++
	return n.Backend.CallContract(ctx, call, block)
}

func TestOneRequestForEachTransaction(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{Payers: 1000})
	var messages []*relay.Signed
	for _, payer := range w.Payers {
		messages = append(messages, w.Signed(payer, 0, pay(shop, 1)))
	}
	node := &countingNode{Backend: w.Chain.Client()}
	client, err := relay.NewClient(t.Context(), node, w.Client.Domain().Relay)
	require.NoError(t, err)
	plan, err := batch.Plan(t.Context(), client, messages, batch.Options{})
	require.NoError(t, err)
	require.Len(t, plan.Transactions, 3)
	require.Equal(t, 3, node.calls)
}
