package rollup

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	brotli "github.com/molecule-man/go-brrr"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/show"
)

// BrotliLevel is Arbitrum's level of compression since ArbOS 20. A chain's owner can change it.
const BrotliLevel = 1

var arbOwnerPublic, arbGasInfo = common.Address{19: 0x6b}, common.Address{19: 0x6c}

// Arbitrum is the L1 data fee of an Arbitrum Nitro chain, which repays its batch poster.
type Arbitrum struct {
	PricePerUnit *big.Int // ArbOS's estimate of the L1 base fee, in wei. A compressed byte is 16 units
	BrotliLevel  int
}

func readArbitrum(ctx context.Context, node bind.ContractCaller) (Rollup, error) {
	price, err := readNumbers(ctx, node, arbGasInfo, calldata("getL1BaseFeeEstimate()"))
	if err != nil || price[0] == nil {
		return nil, err
	}
	level, err := readNumbers(ctx, node, arbOwnerPublic, calldata("getBrotliCompressionLevel()"))
	if err != nil {
		return nil, err
	}
	a := Arbitrum{PricePerUnit: price[0]} // before ArbOS 20 there is no getter, and the level is 0
	if level[0] != nil {
		a.BrotliLevel = int(min(level[0].Uint64(), brotli.BestCompression))
	}
	return a, nil
}

// Name implements [Rollup].
func (Arbitrum) Name() string { return "Arbitrum" }

// Parameters implements [Rollup].
func (a Arbitrum) Parameters() string {
	return fmt.Sprintf("an L1 base fee estimate of %s gwei, and brotli at level %d", show.Gwei(a.PricePerUnit), a.BrotliLevel)
}

// Fee implements [Rollup]. Arbitrum collects it as gas, so it is rounded down to a multiple of the gas price.
func (a Arbitrum) Fee(tx []byte, _ uint64, gasPrice *big.Int) *big.Int {
	if gasPrice.Sign() == 0 {
		return new(big.Int)
	}
	units := int64(BrotliSize(tx, a.BrotliLevel)) * int64(params.TxDataNonZeroGasEIP2028)
	fee := product(a.PricePerUnit, big.NewInt(units))
	return fee.Sub(fee, new(big.Int).Mod(fee, gasPrice))
}

// BrotliSize returns the length of data after brotli compression, at a level from 0 to 11 and with the default
// window, as in Nitro. The library gives the same bytes as the C encoder that Nitro links, which not every port does.
func BrotliSize(data []byte, level int) int {
	return len(lo.Must(brotli.Compress(data, level))) // only a level out of range fails
}
