package chain

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

type rawClient interface{ Client() *rpc.Client }

// TransactionReader is the part of a node's client that [Calldata] needs.
type TransactionReader interface {
	TransactionByHash(ctx context.Context, hash common.Hash) (tx *types.Transaction, pending bool, err error)
}

// Calldata returns the input of a log's transaction, or nil if the node no longer has it.
// A node that has dropped a transaction from its index may still have it in its block.
func Calldata(ctx context.Context, node TransactionReader, log *types.Log) (calldata []byte, err error) {
	calldata, _, err = Transaction(ctx, node, log.TxHash)
	if raw, ok := node.(rawClient); ok && (errors.Is(err, ethereum.NotFound) || Refused(err)) {
		var tx struct{ Input hexutil.Bytes }
		err = raw.Client().CallContext(ctx, &tx, "eth_getTransactionByBlockHashAndIndex", log.BlockHash, hexutil.Uint(log.TxIndex))
		calldata = tx.Input
	}
	if err != nil && !Refused(err) && !errors.Is(err, ethereum.NotFound) && !errors.Is(err, types.ErrTxTypeNotSupported) {
		return nil, fmt.Errorf("read transaction %s: %w", log.TxHash, err)
	}
	return calldata, nil
}

// LogsInReceipts returns a contract's logs in one block from the block's receipts, which nodes serve
// without an index of logs. It returns none if the node does not have them.
func LogsInReceipts(ctx context.Context, node HeaderReader, contract common.Address, block uint64) (logs []types.Log, err error) {
	raw, ok := node.(rawClient)
	if !ok {
		return nil, nil
	}
	var receipts []struct{ Logs []types.Log }
	if err := raw.Client().CallContext(ctx, &receipts, "eth_getBlockReceipts", hexutil.Uint64(block)); err != nil && !RefusedQuery(err) {
		return nil, fmt.Errorf("read the receipts of block %d: %w", block, err)
	}
	for _, receipt := range receipts {
		for _, log := range receipt.Logs {
			if log.Address == contract {
				logs = append(logs, log)
			}
		}
	}
	return logs, nil
}

// BlocksAround returns a block no later than a Unix time and one after it, or block 0 and the head where there is none.
// It guesses from the average block time, and stops after a few queries or once they are at most slack blocks apart.
func BlocksAround(
	ctx context.Context, node HeaderReader, meter *Meter, head, headTime, unix, slack uint64,
) (before, after uint64, err error) {
	const maxQueries, sample = 8, 1000
	switch {
	case unix >= headTime:
		return head, head, nil
	case unix == 0:
		return 0, 0, nil
	}
	after = head
	guess := head - min(head, sample)
	for i := 0; i < maxQueries && after-before > max(slack, 1); i++ {
		if guess <= before || guess >= after {
			guess = before + (after-before)/2
		}
		if err := meter.Query(guess); err != nil {
			return 0, 0, err
		}
		b, err := At(ctx, node, guess)
		if b == nil {
			return before, after, err
		}
		// back is how many blocks before the head the time lies, at the average block time since b. The next guess
		// overshoots it a little, so that it lands on the other side of the time.
		back := float64(headTime-unix) * float64(head-guess) / max(float64(headTime)-float64(b.Time), 1)
		if b.Time <= unix {
			before, back = guess, back-float64(slack)/2
		} else {
			after, back = guess, back+float64(slack)/2
		}
		if back >= float64(head) && before == 0 && after < head/2 {
			break // the time is before the chain began, or near enough
		}
		guess = head - uint64(min(max(back, 0), float64(head)))
	}
	return before, after, nil
}
