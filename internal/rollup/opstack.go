package rollup

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/show"
)

// Fjord estimates the bytes that a transaction adds to a batch on L1 from its FastLZ size. These are in millionths.
const (
	million          = 1_000_000
	sizeIntercept    = -42_585_600
	sizePerByte      = 836_500
	minEstimatedSize = 100 * million
)

var gasPriceOracle = common.HexToAddress("0x420000000000000000000000000000000000000F")

// OPStack is the L1 fee since the Fjord upgrade, and the operator fee since Isthmus.
type OPStack struct {
	BaseFee, BlobBaseFee             *big.Int // L1's, in wei
	BaseFeeScalar, BlobBaseFeeScalar *big.Int // the chain's own, in millionths
	// The operator fee, in wei. Both are nil on a chain that has none.
	OperatorFeePerTx, OperatorFeePerMillionGas *big.Int
}

// NewOPStack returns the formula with the scalars that OP Mainnet had at block 124,665,056.
func NewOPStack(baseFee, blobBaseFee *big.Int) OPStack {
	return OPStack{BaseFee: baseFee, BlobBaseFee: blobBaseFee, BaseFeeScalar: big.NewInt(5227), BlobBaseFeeScalar: big.NewInt(1_014_213)}
}

func readOPStack(ctx context.Context, node bind.ContractCaller) (Rollup, error) {
	n, err := readNumbers(ctx, node, gasPriceOracle,
		calldata("isFjord()"), calldata("l1BaseFee()"), calldata("blobBaseFee()"), calldata("baseFeeScalar()"), calldata("blobBaseFeeScalar()"),
		calldata("getOperatorFee(uint256)", 0), calldata("getOperatorFee(uint256)", million))
	if err != nil || slices.Contains(n[:5], nil) || n[0].Sign() == 0 {
		return nil, err // with no error, this is not an OP Stack chain, or one from before Fjord
	}
	o := OPStack{BaseFee: n[1], BlobBaseFee: n[2], BaseFeeScalar: n[3], BlobBaseFeeScalar: n[4]}
	// The operator fee is linear in gas, so two samples give both its terms.
	if atZero, atMillion := n[5], n[6]; atZero != nil && atMillion != nil && atMillion.Sign() != 0 {
		o.OperatorFeePerTx = atZero
		o.OperatorFeePerMillionGas = atMillion.Sub(atMillion, atZero)
	}
	return o, nil
}

// Name implements [Rollup].
func (OPStack) Name() string { return "OP Stack" }

// Parameters implements [Rollup].
func (o OPStack) Parameters() string {
	text := fmt.Sprintf("an L1 base fee of %s gwei, a blob base fee of %s gwei, and scalars of %s and %s",
		show.Gwei(o.BaseFee), show.Gwei(o.BlobBaseFee), o.BaseFeeScalar, o.BlobBaseFeeScalar)
	if o.OperatorFeePerTx != nil {
		text += ", with the chain's operator fee added"
	}
	return text
}

// Fee implements [Rollup].
func (o OPStack) Fee(tx []byte, gasUsed uint64, _ *big.Int) *big.Int {
	size := max(minEstimatedSize, sizeIntercept+sizePerByte*int64(FastLZSize(tx)))
	perByte := product(o.BaseFee, o.BaseFeeScalar, big.NewInt(int64(params.TxDataNonZeroGasEIP2028)))
	perByte.Add(perByte, product(o.BlobBaseFee, o.BlobBaseFeeScalar))
	fee := product(perByte, big.NewInt(size))
	fee.Div(fee, big.NewInt(million*million))
	if o.OperatorFeePerTx != nil {
		forGas := product(o.OperatorFeePerMillionGas, new(big.Int).SetUint64(gasUsed))
		fee.Add(fee, forGas.Div(forGas, big.NewInt(million))).Add(fee, o.OperatorFeePerTx)
	}
	return fee
}
