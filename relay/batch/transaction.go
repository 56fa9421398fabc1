package batch

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/relay"
)

// maxPlainPayments is the longest lone payout for which the plain ABI is cheaper than packing.
const maxPlainPayments = 2

// Transaction executes messages that passed their simulation together.
type Transaction struct {
	Call relay.Call
	// Gas is its gas limit, and GasUsed about what it will use.
	Gas, GasUsed uint64
	// Messages are in the order of their execution.
	Messages []*relay.Signed
	// Frames are the same messages, by frame and as they are sent: one that presents a shared permit is a copy.
	Frames []relay.Frame
}

// Failures gives, by id, the reason of each message whose frame failed. For a transaction that
// reverted as a whole, there are no reasons.
func (t *Transaction) Failures(client *relay.Client, receipt *types.Receipt) map[common.Hash]error {
	outcome, failures := client.Outcome(receipt), map[common.Hash]error{}
	for index, reason := range outcome.Failed {
		if index < len(t.Frames) {
			for _, message := range t.Frames[index].Messages {
				failures[message.ID()] = reason
			}
		}
	}
	// A token that calls back with a batch of its own can log a failure under any index.
	for _, id := range outcome.Executed {
		delete(failures, id)
	}
	return failures
}

// transaction takes as many of the first frames as fit in MaxGas, and at least one.
func (p *planner) transaction(frames []*frame) (Transaction, error) {
	for {
		tx, err := p.build(frames)
		if err != nil {
			return Transaction{}, err
		}
		if len(frames) == 1 || tx.Gas <= p.options.MaxGas && len(tx.Call.Data) <= p.options.MaxBytes {
			for _, f := range frames {
				tx.Messages = append(tx.Messages, markDecided(f.entries)...)
			}
			return tx, nil
		}
		fitting := int(uint64(len(frames)) * p.options.MaxGas / tx.Gas)
		frames = frames[:min(len(frames)-1, max(1, fitting))]
	}
}

func (p *planner) build(frames []*frame) (tx Transaction, err error) {
	batch := p.batchOf(frames)
	var budget gasBudget
	for i, f := range frames {
		batch.Frames[i].GasCap = min(batch.Frames[i].GasCap, p.options.gasCap(f, len(frames)))
		budget = budget.with(f, batch.Frames[i].GasCap, p.client.Variant())
		tx.GasUsed += f.GasUsed
	}
	tx.Frames = batch.Frames

	lone := batch.Frames[0].Messages[0]
	direct := len(frames) == 1 && len(frames[0].entries) == 1 && lone.Permit == nil && len(lone.Payments) <= maxPlainPayments
	if direct {
		tx.Call, err = p.client.Execute(lone)
	} else {
		tx.Call, err = p.client.ExecuteBatch(batch)
	}
	tx.Gas = budget.limit(tx.Call.Data)
	if direct && !frames[0].runsPayerCode() {
		tx.Gas = p.options.directLimit(frames[0], batch.Frames[0].GasCap, tx.Call.Data) + frames[0].contestedGas(p.client.Variant())
	}
	tx.GasUsed += params.TxGas + uint64(len(tx.Call.Data))*params.TxDataNonZeroGasEIP2028

	// A frame that nearly fills a transaction gets what there is, in place of its usual margin.
	if excess := tx.Gas - min(tx.Gas, params.MaxTxGas); excess > 0 && len(frames) == 1 && err == nil {
		batch.Frames[0].GasCap -= excess
		tx.Gas = params.MaxTxGas
		tx.Call, err = p.client.ExecuteBatch(batch)
	}
	return tx, err
}
