package relay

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
)

// FrameResult is how a frame fared in a simulation.
type FrameResult struct {
	GasUsed uint64
	Err     error // why it failed, if it did
}

// Simulate runs a batch on a block (nil for the latest), in one request, as the largest transaction
// that the submitter could send. It returns results for as many of the first frames as fit in that.
func (c *Client) Simulate(ctx context.Context, submitter common.Address, batch Batch, block *big.Int) ([]FrameResult, error) {
	packed, err := batch.Pack()
	if err != nil {
		return nil, err
	}
	data, err := callForRevert(ctx, c.backend,
		ethereum.CallMsg{From: submitter, To: &c.domain.Relay, Gas: params.MaxTxGas, Data: relayABI.PackSimulateBatch(packed)}, block)
	if err != nil {
		return nil, fmt.Errorf("simulating a batch: %w", err)
	}
	simulated, err := relayABI.UnpackSimulatedError(data[4:])
	if err != nil || !bytes.HasPrefix(data, bindings.SlidingTransferRelaySimulatedErrorID().Bytes()[:4]) {
		return nil, fmt.Errorf("simulating a batch: the relay answered with %s", describeRevert(data))
	}

	var results []FrameResult
	for report := (unpacker{data: simulated.Report}); !report.done(); {
		word := report.shifted(0)
		result := FrameResult{GasUsed: word[2]}
		if revert := report.take(int(uint16(word[0]))); word.Sign() < 0 {
			result.Err = DecodeRevert(revert)
		}
		results = append(results, result)
	}
	if len(results) > len(batch.Frames) || len(results) == 0 && len(batch.Frames) > 0 {
		return nil, errors.New("simulating a batch: the node allows a call too little gas")
	}
	return results, nil
}
