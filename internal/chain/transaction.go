package chain

import (
	"context"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Transaction returns a transaction's input and whether it waits for a block, or [ethereum.NotFound].
//
// It reads the node's JSON itself where it can, since ethclient refuses the types of transaction that
// only some chains have, such as the OP Stack's deposits and Celo's payments of fees in tokens.
func Transaction(ctx context.Context, node TransactionReader, hash common.Hash) (data []byte, pending bool, err error) {
	raw, ok := node.(rawClient)
	if !ok {
		tx, pending, err := node.TransactionByHash(ctx, hash)
		if err != nil {
			return nil, false, err
		}
		return tx.Data(), pending, nil
	}
	var tx *struct {
		Input       hexutil.Bytes
		BlockNumber *hexutil.Uint64
	}
	if err := raw.Client().CallContext(ctx, &tx, "eth_getTransactionByHash", hash); err != nil {
		return nil, false, err
	}
	if tx == nil {
		return nil, false, ethereum.NotFound
	}
	return tx.Input, tx.BlockNumber == nil, nil
}
