package gasbench

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// authorizer signs EIP-3009 authorizations with sequential nonces. EIP-3009 has no equivalent of a payout, so every
// payment gets its own signature.
type authorizer struct {
	token  eip3009.Token
	domain common.Hash
	next   map[common.Address]uint64
}

func newAuthorizer(t token, domain common.Hash) *authorizer {
	return &authorizer{eip3009.Token{Address: t.address, ChainID: t.chainID}, domain, map[common.Address]uint64{}}
}

func (a *authorizer) sign(t transfer) *relay.Signed {
	from := t.payer.address
	m := a.token.Message(from, t.To, t.Amount, uint256.Int{}, *uint256.NewInt(expiry), *uint256.NewInt(a.next[from]))
	a.next[from]++
	return &relay.Signed{Message: m, Proof: relay.ByKey, Signature: t.payer.sign(digest(a.domain, hashStruct(
		"TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)",
		from[:], t.To[:], t.Amount.Bytes(), nil, m.ValidBefore.Bytes(), m.Nonce.Bytes())))}
}

func authorizationCall(s *relay.Signed) []byte {
	return encode("transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,uint8,bytes32,bytes32)",
		s.From, s.Payments[0].To, s.Payments[0].Amount.ToBig(), new(big.Int), s.ValidBefore.ToBig(), s.Nonce.Bytes32(),
		s.Signature[crypto.RecoveryIDOffset], [32]byte(s.Signature), [32]byte(s.Signature[32:]))
}

// eip3009Multicall submits authorizations through Multicall3, or straight to the token if there is only one.
func (p peers) eip3009Multicall() contender {
	return contender{
		name: EIP3009, contracts: []contract{p.multicall},
		start: func(_ context.Context, tc *tracedChain) (payFunc, error) {
			signer := newAuthorizer(tc.token, tc.token.authorizationDomain)
			call := func(t transfer) []byte { return authorizationCall(signer.sign(t)) }
			return func(ctx context.Context, w workload) error {
				transfers := transfersOf(w.orders)
				if len(transfers) == 1 {
					return tc.mine(ctx, fromSubmitter(tc.token.address, call(transfers[0])))
				}
				return tc.mine(ctx, fromSubmitter(p.multicall.address, aggregate(tc.token.address, transfers, call)))
			}, nil
		},
	}
}

// eip3009Batcher sends the transactions that the x402 facilitator would.
func eip3009Batcher() contender {
	batcher := mustConstruct(EIP3009Batcher, common.FromHex(bindings.AuthorizationBatcherMetaData.Bin))
	batcher.address = deployment.Batcher().Address()
	return contender{
		name: EIP3009Batcher, contracts: []contract{batcher},
		start: func(_ context.Context, tc *tracedChain) (payFunc, error) {
			signer := newAuthorizer(tc.token, tc.token.authorizationDomain)
			return func(ctx context.Context, w workload) error {
				transfers := transfersOf(w.orders)
				messages := repeat(len(transfers), func(i int) *relay.Signed { return signer.sign(transfers[i]) })
				plan, err := eip3009.Plan(ctx, tc.Client(), messages, batch.Options{Submitter: submitter.address})
				if err != nil {
					return err
				}
				return tc.minePlan(ctx, plan, false)
			}, nil
		},
	}
}
