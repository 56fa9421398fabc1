package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/packed"
	"github.com/transferrelay/transferrelay/relay"
)

// relayABI encodes simulateBatch, which is the same in every variant.
var relayABI = bindings.NewSlidingTransferRelay()

// frameResult is the result of simulating one frame.
type frameResult struct {
	GasUsed uint64
	Err     error // why it failed, if it did
}

// simulateBatch runs a batch on a block (nil for the latest), in one request, as the largest transaction
// that the submitter could send. It returns results for as many of the first frames as fit in that.
func simulateBatch(
	ctx context.Context, c *relay.Client, submitter common.Address, batch relay.Batch, block *big.Int,
) ([]frameResult, error) {
	encoded, err := batch.Pack()
	if err != nil {
		return nil, err
	}
	call := ethereum.CallMsg{From: submitter, To: new(c.Domain().Relay), Gas: params.MaxTxGas, Data: relayABI.PackSimulateBatch(encoded)}
	data, err := ethcall.ForRevert(ctx, c.Backend(), call, block)
	if err != nil {
		return nil, fmt.Errorf("simulating a batch: %w", err)
	}
	simulated, err := relayABI.UnpackSimulatedError(data[4:])
	if err != nil || !bytes.HasPrefix(data, bindings.SlidingTransferRelaySimulatedErrorID().Bytes()[:4]) {
		return nil, fmt.Errorf("simulating a batch: the relay answered: %s", relay.DecodeRevert(data).Error())
	}

	var results []frameResult
	for report := (packed.Reader{Data: simulated.Report}); !report.Done(); {
		// A frame's word has a failure flag in its top bit, the gas used from bit 128, and the length of the
		// revert data that follows in its low 16 bits.
		word := report.Word()
		result := frameResult{GasUsed: word[2]}
		revert := report.Take(int(uint16(word[0])))
		if word.Sign() < 0 {
			result.Err = relay.DecodeRevert(revert)
		}
		results = append(results, result)
	}
	if len(results) > len(batch.Frames) || len(results) == 0 && len(batch.Frames) > 0 {
		return nil, errors.New("simulating a batch: the node allows a call too little gas")
	}
	return results, nil
}
