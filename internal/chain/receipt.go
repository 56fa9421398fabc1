package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"
)

// Receipt returns a transaction's receipt, or nil if the node shows it in no block. It decodes the logs
// itself: a batch has thousands, and ethclient scans the JSON of each several times.
func Receipt(ctx context.Context, client *rpc.Client, hash common.Hash) (*types.Receipt, error) {
	receipt, _, err := ReceiptAndFee(ctx, client, hash)
	return receipt, err
}

// ReceiptAndFee is [Receipt], with all that the transaction paid, in wei: for its gas, and a rollup's
// data fee and operator fee.
func ReceiptAndFee(ctx context.Context, client *rpc.Client, hash common.Hash) (*types.Receipt, *big.Int, error) {
	var r *receiptJSON
	if err := client.CallContext(ctx, &r, "eth_getTransactionReceipt", hash); err != nil {
		return nil, nil, fmt.Errorf("read the receipt of %s: %w", hash, err)
	}
	if r == nil || r.BlockNumber == nil || r.BlockHash == (common.Hash{}) { // a preconfirmation has no block hash
		return nil, nil, nil
	}
	fee := GasFee(&r.Receipt)
	return &r.Receipt, fee.Add(fee, r.surcharges.total(r.GasUsed)), nil
}

// GasFee is what a transaction paid for its gas alone, in wei.
func GasFee(receipt *types.Receipt) *big.Int {
	if receipt.EffectiveGasPrice == nil {
		return new(big.Int)
	}
	return new(big.Int).Mul(new(big.Int).SetUint64(receipt.GasUsed), receipt.EffectiveGasPrice)
}

type receiptJSON struct {
	types.Receipt
	surcharges surchargesJSON
}

// surchargesJSON is what the OP Stack and Scroll add to a receipt.
type surchargesJSON struct {
	L1Fee                *math.HexOrDecimal256 `json:"l1Fee"`
	OperatorFeeScalar    *math.HexOrDecimal256 `json:"operatorFeeScalar"`
	OperatorFeeConstant  *math.HexOrDecimal256 `json:"operatorFeeConstant"`
	DAFootprintGasScalar *math.HexOrDecimal256 `json:"daFootprintGasScalar"`
}

func (s surchargesJSON) total(gasUsed uint64) *big.Int {
	number := func(n *math.HexOrDecimal256) *big.Int { return cmp.Or((*big.Int)(n), new(big.Int)) }
	fee := new(big.Int).Mul(new(big.Int).SetUint64(gasUsed), number(s.OperatorFeeScalar))
	if s.DAFootprintGasScalar != nil { // it came with the Jovian upgrade, which changed the scalar's unit
		fee.Mul(fee, big.NewInt(100))
	} else {
		fee.Div(fee, big.NewInt(1e6))
	}
	return fee.Add(fee, number(s.OperatorFeeConstant)).Add(fee, number(s.L1Fee))
}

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
	if err := errors.Join(r.Receipt.UnmarshalJSON(withoutLogs), json.Unmarshal(withoutLogs, &r.surcharges, lenient)); err != nil {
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
