package devnet

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/rpc"
)

// apis returns the JSON-RPC methods that the chain adds to go-ethereum's, or overrides.
func (c *Chain) apis() []rpc.API {
	apis := []rpc.API{{Namespace: "evm", Service: evmAPI{c}}, {Namespace: "anvil", Service: anvilAPI{c}}}
	if c.config.Manual || c.config.BlockTime > 0 {
		return apis
	}
	for _, api := range c.eth.APIs() {
		if pool, ok := api.Service.(rawSender); ok && api.Namespace == "eth" {
			apis = append(apis, rpc.API{Namespace: "eth", Service: instantAPI{c, pool}})
		}
	}
	return apis
}

type rawSender interface {
	SendRawTransaction(ctx context.Context, raw hexutil.Bytes) (common.Hash, error)
}

// instantAPI mines a transaction before answering, so that its receipt is there at the first poll.
type instantAPI struct {
	chain *Chain
	pool  rawSender
}

func (a instantAPI) SendRawTransaction(ctx context.Context, raw hexutil.Bytes) (common.Hash, error) {
	hash, err := a.pool.SendRawTransaction(ctx, raw)
	// Even a refused transaction may be waiting in the pool, where a reorg has put it back.
	if mineErr := a.chain.drain(); mineErr != nil {
		return hash, errors.Join(err, mineErr)
	}
	return hash, err
}

// evmAPI serves evm_mine and evm_increaseTime, which scripts know from anvil and Hardhat.
type evmAPI struct{ chain *Chain }

func (a evmAPI) Mine() (common.Hash, error) { return a.chain.Commit() }

func (a evmAPI) IncreaseTime(seconds math.HexOrDecimal64) error {
	const century = 100 * 365 * 24 * 60 * 60
	if seconds > century {
		return fmt.Errorf("cannot move time by %d seconds: the most is %d", seconds, century)
	}
	return a.chain.AdjustTime(time.Duration(seconds) * time.Second)
}

// anvilAPI serves anvil_dropAllTransactions.
type anvilAPI struct{ chain *Chain }

func (a anvilAPI) DropAllTransactions() { a.chain.DropPending() }
