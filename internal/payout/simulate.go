package payout

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// simulationGas stays below 2^24, above which Amsterdam takes state gas from a reserve that a
	// contract cannot measure.
	simulationGas  = 16_700_000
	maxRowsPerCall = 1000
)

var simulatorABI = bindings.NewPayoutSimulator()

// simulator tries unsigned payments, with the PayoutSimulator contract's code in the relay's place.
type simulator struct {
	Config
	// allowance, unless it is zero, is approved before the payments. For that, the same code also replaces the payer's.
	allowance *big.Int
	overrides map[common.Address]map[string]hexutil.Bytes
}

// ErrNoOverrides means that the node refuses or ignores state overrides in eth_call.
var ErrNoOverrides = errors.New("the node takes no state overrides")

// simulate passes each payment's index and outcome to visit. One eth_call tries about as many payments as fit in a
// transaction, or fewer if the node limits the size of a request.
func simulate(
	ctx context.Context, config Config, allowance *big.Int, payments []relay.Payment, visit func(int, bindings.PayoutSimulatorOutcome),
) error {
	s := simulator{Config: config, allowance: allowance}
	code, err := s.call(ctx, nil, common.FromHex(bindings.PayoutSimulatorMetaData.Bin)) // creation returns the deployed code
	if chain.RefusedQuery(err) || err == nil && len(code) == 0 {
		return ErrNoOverrides
	} else if err != nil {
		return err
	}
	s.overrides = map[common.Address]map[string]hexutil.Bytes{s.Client.Domain().Relay: {"code": code}}
	if allowance.Sign() > 0 {
		s.overrides[s.Payer] = map[string]hexutil.Bytes{"code": code}
	}
	done, fits := 0, maxRowsPerCall/2
	err = chain.InParts(payments, maxRowsPerCall, func(part []relay.Payment) (int, error) {
		outcomes, err := s.try(ctx, part[:min(len(part), fits)])
		for i, outcome := range outcomes {
			visit(done+i, outcome)
		}
		// The simulator stops when its gas runs low, and calldata costs gas too. So the next call gets only
		// a quarter more payments than this call had gas for.
		done += len(outcomes)
		if len(outcomes) > 1 {
			fits = len(outcomes) + len(outcomes)/4 + 1
		}
		return len(outcomes), err
	})
	// If the override is ignored, the relay itself gets the call, and reverts with no data.
	if data, _ := chain.Reverted(err); len(data) > 0 {
		return fmt.Errorf("the token must let the payer approve the relay: %w", err)
	} else if done == 0 && chain.RefusedQuery(err) {
		return ErrNoOverrides
	}
	return err
}

// MessageGas returns the gas that the payments of an unsigned message take, as if its payer had approved the relay.
func MessageGas(ctx context.Context, node Node, client *relay.Client, m *relay.Message) (gas uint64, err error) {
	funds, err := client.Funds(ctx, m.Token, []common.Address{m.From})
	if err != nil {
		return 0, err
	}
	allowance := new(big.Int)
	if total, _ := relay.Sum(m.Payments); funds[0].Allowance.Lt(&total) {
		allowance.Add(total.ToBig(), common.Big1)
	}
	config := Config{Node: node, Client: client, Payer: m.From, Token: relay.Token{Address: m.Token}}
	err = simulate(ctx, config, allowance, m.Payments, func(_ int, outcome bindings.PayoutSimulatorOutcome) {
		gas += cost.RunRowGas + outcome.GasUsed.Uint64()
	})
	return gas, err
}

func (s *simulator) try(ctx context.Context, payments []relay.Payment) ([]bindings.PayoutSimulatorOutcome, error) {
	arguments := make([]bindings.Payment, len(payments))
	for i, payment := range payments {
		arguments[i] = bindings.Payment{To: payment.To, Amount: payment.Amount.ToBig()}
	}
	answer, err := s.call(ctx, new(s.Client.Domain().Relay), simulatorABI.PackTryPayments(s.Token.Address, s.Payer, s.allowance, arguments))
	if err != nil {
		return nil, err
	}
	outcomes, err := simulatorABI.UnpackTryPayments(answer)
	if err != nil || len(outcomes) == 0 || len(outcomes) > len(payments) {
		return nil, chain.Limited(errors.New("the node's answer is garbled, or it gives eth_call too little gas"))
	}
	return outcomes, nil
}

func (s *simulator) call(ctx context.Context, to *common.Address, data hexutil.Bytes) (answer hexutil.Bytes, err error) {
	arguments := []any{map[string]any{"to": to, "data": data, "gas": hexutil.Uint64(simulationGas)}, "latest"}
	if s.overrides != nil {
		arguments = append(arguments, s.overrides)
	}
	err = s.Node.Client().CallContext(ctx, &answer, "eth_call", arguments...)
	return answer, err
}
