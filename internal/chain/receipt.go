package chain

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"
)

// Receipt returns a transaction's receipt, or nil if the node shows it in no block. It decodes the logs
// itself: a batch has thousands, and ethclient scans the JSON of each several times.
func Receipt(ctx context.Context, client *rpc.Client, hash common.Hash) (*types.Receipt, error) {
	var receipt *receiptJSON
	if err := client.CallContext(ctx, &receipt, "eth_getTransactionReceipt", hash); err != nil {
		return nil, fmt.Errorf("read the receipt of %s: %w", hash, err)
	}
	if receipt == nil || receipt.BlockNumber == nil {
		return nil, nil
	}
	return (*types.Receipt)(receipt), nil
}

type receiptJSON types.Receipt

// logJSON has pointers where a node may write null, as it does for a pending transaction.
type logJSON struct {
	Address        *common.Address `json:"address"`
	Topics         []common.Hash   `json:"topics"`
	Data           hexutil.Bytes   `json:"data"`
	BlockNumber    *hexutil.Uint64 `json:"blockNumber"`
	TxHash         *common.Hash    `json:"transactionHash"`
	TxIndex        *hexutil.Uint   `json:"transactionIndex"`
	BlockHash      *common.Hash    `json:"blockHash"`
	BlockTimestamp *hexutil.Uint64 `json:"blockTimestamp"`
	Index          *hexutil.Uint   `json:"logIndex"`
	Removed        bool            `json:"removed"`
}

// UnmarshalJSON decodes the logs, and leaves the other members to go-ethereum.
func (r *receiptJSON) UnmarshalJSON(data []byte) error {
	var members struct {
		Logs  *[]logJSON     `json:"logs"`
		Other jsontext.Value `json:",embed"`
	}
	lenient := json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) // as encoding/json is
	if err := json.Unmarshal(data, &members, lenient); err != nil {
		return err
	}
	if members.Logs == nil {
		return errors.New("the receipt has no list of logs")
	}
	logs := *members.Logs
	*members.Logs = nil
	withoutLogs, err := json.Marshal(members, lenient)
	if err != nil {
		return err
	}
	if err := (*types.Receipt)(r).UnmarshalJSON(withoutLogs); err != nil {
		return err
	}
	for _, l := range logs {
		if l.Address == nil || l.Topics == nil || l.Data == nil {
			return errors.New("the receipt has an incomplete log")
		}
		r.Logs = append(r.Logs, &types.Log{
			Address: *l.Address, Topics: l.Topics, Data: l.Data, Removed: l.Removed,
			BlockNumber: uint64(lo.FromPtr(l.BlockNumber)), TxHash: lo.FromPtr(l.TxHash), TxIndex: uint(lo.FromPtr(l.TxIndex)),
			BlockHash: lo.FromPtr(l.BlockHash), BlockTimestamp: uint64(lo.FromPtr(l.BlockTimestamp)), Index: uint(lo.FromPtr(l.Index)),
		})
	}
	return nil
}
