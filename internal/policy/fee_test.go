package policy

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/relay"
)

func TestOnlyWhatCanRunAnAnonymousPayersCodeHasAGasAllowance(t *testing.T) {
	token, treasury := common.Address{1}, common.Address{2}
	s := &Service{FeeRecipient: treasury, Tokens: map[common.Address]*uint256.Int{token: uint256.NewInt(100)}}
	s.head.Store(new(types.Header))
	allowance := func(proof relay.Proof, permit *relay.Permit) uint64 {
		m := relay.Message{Token: token, Payments: []relay.Payment{{}, {To: treasury, Amount: *uint256.NewInt(500)}}}
		return s.GasAllowance(&relay.Signed{Message: m, Proof: proof, Permit: permit})
	}
	assert.Zero(t, allowance(relay.ByKey, nil))
	assert.EqualValues(t, 210_000, allowance(relay.ByContract, nil))
	assert.EqualValues(t, 380_000, allowance(relay.ByKey, new(relay.Permit)))
}
