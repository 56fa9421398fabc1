package gasbench

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
)

// The contenders other than the relay's variants.
const (
	BareCalls        = "bare calls" // transferFrom in a loop, with no signature and no nonce
	OneByOne         = "one by one" // a transaction from the payer for each transfer
	Permit2Multicall = "Permit2"    // through Multicall3
	Permit2Packed    = "Permit2 packed"
	EIP3009          = "EIP-3009"         // through Multicall3
	EIP3009Batcher   = "EIP-3009 batcher" // through the x402 facilitator's contract
	Tab              = "tab"              // one message for the total of many payments
)

var otherContenders = []string{BareCalls, OneByOne, Permit2Multicall, Permit2Packed, EIP3009, EIP3009Batcher, Tab}

func isRelay(contender string) bool { return !slices.Contains(otherContenders, contender) }

// tokenCallGas is enough for a heavy token's transfer or approval on any fork.
const tokenCallGas = 1_000_000

var tokenABI = bindings.NewPlainToken()

// stateless returns the start function of a contender that keeps no state between workloads. It mines the transactions
// that the given function builds for each.
func stateless(transactions func(*tracedChain, workload) []transaction) func(context.Context, *tracedChain) (payFunc, error) {
	return func(_ context.Context, tc *tracedChain) (payFunc, error) {
		return func(ctx context.Context, w workload) error { return tc.mine(ctx, transactions(tc, w)...) }, nil
	}
}

// transfer is one payment of an order.
type transfer struct {
	payer account
	relay.Payment
}

func transfersOf(orders []order) (transfers []transfer) {
	for _, o := range orders {
		for _, payment := range o.payments {
			transfers = append(transfers, transfer{o.payer, payment})
		}
	}
	return transfers
}

// appendPacked appends the payer, the recipient and three bytes of amount.
func (t transfer) appendPacked(data []byte) []byte {
	return append(append(append(data, t.payer.address[:]...), t.To[:]...), t.Amount.PaddedBytes(3)...)
}

func bareCalls() contender {
	caller := mustConstruct(BareCalls, common.FromHex(bindings.BareTransfersMetaData.Bin))
	return contender{
		name: BareCalls, contracts: []contract{caller}, spender: caller.address,
		start: stateless(func(tc *tracedChain, w workload) []transaction {
			data := tc.token.address.Bytes()
			for _, t := range transfersOf(w.orders) {
				data = t.appendPacked(data)
			}
			return []transaction{fromSubmitter(caller.address, data)}
		}),
	}
}

func oneByOne() contender {
	return contender{name: OneByOne, start: stateless(func(tc *tracedChain, w workload) (transactions []transaction) {
		for _, t := range transfersOf(w.orders) {
			call := relay.Call{To: &tc.token.address, Data: tokenABI.PackTransfer(t.To, t.Amount.ToBig())}
			transactions = append(transactions, transaction{from: t.payer, call: call, gas: tokenCallGas})
		}
		return transactions
	})}
}
