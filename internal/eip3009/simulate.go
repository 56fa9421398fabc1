package eip3009

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay"
)

// MaxGas is the most that one authorization may use. It is enough for a passkey wallet.
const MaxGas = 800_000

// The flags of an outcome, as contracts/offchain/AuthorizationSimulator.sol has them.
const succeeded, nonceUsed, payerHasCode = 1, 2, 4

var (
	simulatorABI  = bindings.NewAuthorizationSimulator()
	simulatorCode = common.FromHex(bindings.AuthorizationSimulatorMetaData.Bin)
	pendingBlock  = big.NewInt(rpc.PendingBlockNumber.Int64())
)

// Outcome is what a simulation shows of one authorization.
type Outcome struct {
	Err          error // why it would fail, with a reason code
	GasUsed      uint64
	PayerHasCode bool
	Balance      *big.Int // the payer's, before the payment; set only by [Check]
	Time         uint64   // of the block that it ran on

	hasBatcher bool
}

// Check simulates each authorization by itself, a hundred or more to a request. It sets the Proof of those that pass.
func Check(ctx context.Context, backend relay.Backend, messages []*relay.Signed) ([]Outcome, error) {
	outcomes, err := simulate(ctx, backend, messages, true)
	if err != nil {
		return nil, err
	}
	// A smart account's signature may look like a key's, and has then been tried as v, r and s.
	again := lo.Filter(lo.Range(len(messages)), func(i, _ int) bool { return outcomes[i].PayerHasCode && usesVRS(messages[i]) })
	retried, err := simulate(ctx, backend, lo.Map(again, func(i, _ int) *relay.Signed {
		return &relay.Signed{Message: messages[i].Message, Signature: messages[i].Signature, Proof: relay.ByContract}
	}), true)
	if err != nil {
		return nil, err
	}
	for n, i := range again {
		if retried[n].Err == nil {
			outcomes[i] = retried[n]
			messages[i].Proof = relay.ByContract
		}
	}
	for i, m := range messages {
		if outcomes[i].Err == nil {
			m.Proof = lo.Ternary(usesVRS(m), relay.ByKey, relay.ByContract)
		}
	}
	return outcomes, nil
}

// simulate tries authorizations separately, or else in order as a batch would.
func simulate(ctx context.Context, backend relay.Backend, messages []*relay.Signed, separately bool) ([]Outcome, error) {
	outcomes := make([]Outcome, 0, len(messages))
	err := chain.InParts(messages, len(messages), func(part []*relay.Signed) (int, error) {
		some, err := simulateOnce(ctx, backend, part, separately, nil)
		// The latest block of a chain that mines on demand can be hours old. Its pending block has the present time.
		for i := range some {
			if errors.Is(some[i].Err, relay.ErrNotYetValid) && part[i].CheckTime(uint64(time.Now().Unix())) == nil {
				if pending, err := simulateOnce(ctx, backend, part, separately, pendingBlock); err == nil {
					some = pending
				}
				break
			}
		}
		outcomes = append(outcomes, some...)
		return len(some), err
	})
	if err != nil {
		return nil, fmt.Errorf("simulate authorizations: %w", err)
	}
	return outcomes, nil
}

// simulateOnce returns the outcomes of as many of the first messages as fit in one request, which is at least one.
func simulateOnce(ctx context.Context, backend relay.Backend, messages []*relay.Signed, separately bool, block *big.Int) ([]Outcome, error) {
	const argumentBytes = 7 * 32 // beside the tries
	var tries []byte
	count := int64(0)
	for _, m := range messages {
		try := appendPacked(slices.Concat(m.Token[:], m.Payments[0].To[:]), m, nil)
		if len(simulatorCode)+argumentBytes+len(tries)+2+len(try) > params.MaxInitCodeSize {
			break
		}
		tries = binary.BigEndian.AppendUint16(tries, uint16(len(try)))
		tries = append(tries, try...)
		count++
	}
	creation := slices.Concat(simulatorCode, simulatorABI.PackConstructor(batcherAddress, big.NewInt(MaxGas), separately, big.NewInt(count), tries))
	data, err := ethcall.ForRevert(ctx, backend, ethereum.CallMsg{Data: creation, Gas: params.MaxTxGas}, block)
	if err != nil {
		return nil, err
	}
	result, err := simulatorABI.UnpackSimulatedError(data[4:])
	if err != nil || len(result.Outcomes) != int(count) {
		return nil, errors.New("the node's answer is garbled")
	}
	outcomes := make([]Outcome, 0, count)
	reasons := result.Reasons
	for i, word := range result.Outcomes {
		if word.Sign() == 0 {
			break
		}
		// A word has the payer's balance above bit 32, the gas in bits 8 to 31, and the flags below.
		low := uint32(uint256.MustFromBig(word).Uint64())
		o := Outcome{
			GasUsed:      uint64(low >> 8),
			PayerHasCode: low&payerHasCode != 0,
			Balance:      word.Rsh(word, 32),
			Time:         result.Time.Uint64(),
			hasBatcher:   result.HasBatcher,
		}
		if low&succeeded == 0 {
			o.Err = o.explain(&messages[i].Message, lo.FirstOrEmpty(reasons))
			reasons = lo.Drop(reasons, 1)
		}
		if low&nonceUsed != 0 { // some tokens pass over a used nonce without reverting
			o.Err = relay.ErrNonceSpent
		}
		outcomes = append(outcomes, o)
	}
	if len(outcomes) == 0 {
		return nil, errors.New("the node allows a call too little gas")
	}
	return outcomes, nil
}

// explain names the cause of a failure from the chain's state, since tokens word their errors differently.
func (o *Outcome) explain(m *relay.Message, revert []byte) error {
	if err := m.CheckTime(o.Time); err != nil {
		return err
	}
	if amount := m.Payments[0].Amount.ToBig(); o.Balance.Cmp(amount) < 0 {
		return fmt.Errorf("%w: it is %s and must be %s, in the token's smallest units", relay.ErrInsufficientBalance, o.Balance, amount)
	}
	if o.GasUsed > MaxGas-MaxGas/8 {
		return fmt.Errorf("%w: it may use %d", relay.ErrOutOfGas, MaxGas)
	}
	if text, err := abi.UnpackRevert(revert); err == nil {
		return fmt.Errorf("%w: %s", relay.ErrTokenRefused, printable.Text(text))
	}
	return fmt.Errorf("%w, with the error data 0x%.68x", relay.ErrTokenRefused, revert)
}
