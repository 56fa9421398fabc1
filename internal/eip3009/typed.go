package eip3009

import (
	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Typed returns an authorization as its payer signs it.
func (t *Token) Typed(m *relay.Message) relay.Typed { return typed{t, m} }

type typed struct {
	token *Token
	m     *relay.Message
}

func (t typed) ID() common.Hash { return t.token.Digest(t.m) }

func (t typed) TypedData() relay.TypedData {
	name := relay.Authorization.String()
	pays := &t.m.Payments[0]
	return relay.TypedData{
		PrimaryType: name,
		Types: map[string][]relay.TypedField{
			"EIP712Domain": {
				{Name: "name", Type: "string"}, {Name: "version", Type: "string"}, {Name: "chainId", Type: "uint256"}, {Name: "verifyingContract", Type: "address"},
			},
			name: {
				{Name: "from", Type: "address"}, {Name: "to", Type: "address"}, {Name: "value", Type: "uint256"},
				{Name: "validAfter", Type: "uint256"}, {Name: "validBefore", Type: "uint256"}, {Name: "nonce", Type: "bytes32"},
			},
		},
		Domain: relay.TypedDomain{Name: t.token.Name, Version: t.token.Version, ChainID: t.token.ChainID, VerifyingContract: t.token.Address.Hex()},
		Message: map[string]any{
			"from": t.m.From.Hex(), "to": pays.To.Hex(), "value": pays.Amount.Dec(),
			"validAfter": t.m.ValidAfter.Dec(), "validBefore": t.m.ValidBefore.Dec(), "nonce": common.Hash(t.m.Nonce.Bytes32()).Hex(),
		},
	}
}
