package policy

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/relay"
)

func TestOnlyWhatCanRunAnAnonymousPayersCodeHasAGasAllowance(t *testing.T) {
	token, treasury := common.Address{1}, common.Address{2}
	s := &Service{FeeRecipient: treasury, Tokens: map[common.Address]*Pricing{token: {Least: big.NewInt(100)}}}
	s.head.Store(new(types.Header))
	allowance := func(proof relay.Proof, permit *relay.Permit) uint64 {
		m := relay.Message{Token: token, Payments: []relay.Payment{{}, {To: treasury, Amount: *uint256.NewInt(500)}}}
		return s.GasAllowance(&relay.Signed{Message: m, Proof: proof, Permit: permit})
	}
	assert.Zero(t, allowance(relay.ByKey, nil))
	assert.EqualValues(t, 210_000, allowance(relay.ByContract, nil))
	assert.EqualValues(t, 380_000, allowance(relay.ByKey, new(relay.Permit)))
}

func TestRatesAreExactAndRoundedUp(t *testing.T) {
	amounts := func(r *feeRate) []string { return []string{r.asked.String(), r.breakEven.String()} }
	wei := big.NewInt(63_000 * 20e9)

	usdc, dai := &Pricing{Least: big.NewInt(20_000), Decimals: 6, CoinPrice: big.NewRat(1, 1)}, &Pricing{Least: big.NewInt(1), Decimals: 18, CoinPrice: big.NewRat(1, 1)}
	assert.Equal(t, []string{"4725001", "3780001"}, amounts(usdc.rateByCoin(wei, big.NewRat(3000_00000001, 1e8), 25)))
	assert.Equal(t, []string{"4725000000015750000", "3780000000012600000"}, amounts(dai.rateByCoin(wei, big.NewRat(3000_00000001, 1e8), 25)))
	assert.Equal(t, []string{"20000", "630"}, amounts(usdc.rateByCoin(wei, big.NewRat(1, 2), 25)))

	usdc.CoinPrice, usdc.anchor = nil, big.NewInt(1000)
	assert.Equal(t, []string{"20000", "0"}, amounts(usdc.rateByAnchor(big.NewInt(2000))))
	assert.Equal(t, []string{"2000000", "1000000"}, amounts(usdc.rateByAnchor(big.NewInt(100_000))))
}
