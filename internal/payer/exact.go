package payer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// An authorization lasts for the seller's maxTimeoutSeconds and authorizationSlack, up to longestAuthorization.
// Requests take it over from one that failed while it has that slack left. All are in seconds.
const authorizationSlack, longestAuthorization = 60, 3600

// authorization is a payment in the scheme exact that is not known to have bought anything.
type authorization struct {
	message relay.Message
	token   eip3009.Token
	payload x402.ExactPayload
	share   share
	reuseAt time.Time // zero while a request has it
}

func (e *exchange) signAuthorization(ctx context.Context, o *option) (*slip, error) {
	token := eip3009.Token{Address: e.config.Token.Address, ChainID: e.chainID}
	token.Name, _ = o.Extra["name"].(string)
	token.Version, _ = o.Extra["version"].(string)
	if token.Name == "" || token.Version == "" {
		return nil, errors.New("the seller's requirements lack the token's EIP-712 name and version")
	}
	head, err := chain.Read(ctx, e.config.Node, rpc.LatestBlockNumber)
	if err != nil {
		return nil, fmt.Errorf("read the latest block: %w", err)
	}
	now := unixtime.Now(head.Time).Unix()
	a, resent := lo.Find(e.authorizations, func(a *authorization) bool {
		return a.token == token && a.message.Payments[0] == relay.Payment{To: o.payTo, Amount: o.price.Int()} &&
			!a.reuseAt.IsZero() && !a.reuseAt.After(time.Now()) && unixtime.Seconds(a.message.ValidBefore) > now+authorizationSlack
	})
	if resent = resent && e.resends < maxResends; !resent {
		a = &authorization{token: token}
		if err := e.afford(&a.share, share{signed: o.price}); err != nil {
			return nil, err
		}
		if err := a.sign(ctx, e.config.Signer, o, now+min(max(o.MaxTimeoutSeconds, 0), longestAuthorization-authorizationSlack)+authorizationSlack); err != nil {
			return nil, err
		}
		e.resize(&a.share, share{signed: o.price})
		e.authorizations = append(e.authorizations, a)
	}
	a.reuseAt = time.Time{}
	return &slip{a.payload, resent, func(_ context.Context, result answer) error {
		if a.reuseAt = result.reuseAt(); result.outcome == served || result.outcome == used {
			e.authorizations = lo.Without(e.authorizations, a)
		}
		return nil
	}}, nil
}

func (a *authorization) sign(ctx context.Context, signer relay.Signer, o *option, validBefore int64) error {
	var nonce common.Hash
	rand.Read(nonce[:]) //nolint:errcheck // it never fails
	a.message = a.token.Message(signer.Address(), o.payTo, o.price.Int(), uint256.Int{}, *uint256.NewInt(uint64(validBefore)), *new(uint256.Int).SetBytes(nonce[:]))
	signature, err := signer.SignTypedData(ctx, a.token.Typed(&a.message))
	if err != nil {
		return fmt.Errorf("sign the payment: %w", err)
	}
	a.payload.Signature = hexutil.Encode(a.token.Signed(a.message, signature).Signature)
	fields := &a.payload.Authorization
	fields.From, fields.To, fields.Value = signer.Address().Hex(), o.payTo.Hex(), o.price.String()
	fields.ValidAfter, fields.ValidBefore, fields.Nonce = "0", a.message.ValidBefore.Dec(), nonce.Hex()
	return nil
}

// reclaimAuthorizations forgets those that have expired by the final block, and frees the budget of those that were not used.
func (t *Transport) reclaimAuthorizations(ctx context.Context) error {
	if len(t.authorizations) == 0 {
		return nil
	}
	final, err := new(chain.Finality).Final(ctx, t.config.Node)
	if err != nil {
		return err
	}
	expired := lo.Filter(t.authorizations, func(a *authorization, _ int) bool { return !a.message.ValidBefore.GtUint64(final.Time) })
	messages := lo.Map(expired, func(a *authorization, _ int) *relay.Message { return &a.message })
	taken, err := eip3009.Used(ctx, t.config.Node, messages, new(big.Int).SetUint64(final.Number))
	if err != nil {
		return err
	}
	for i, a := range expired {
		if !taken[i] {
			t.resize(&a.share, share{})
		}
	}
	t.authorizations = slices.DeleteFunc(t.authorizations, func(a *authorization) bool { return slices.Contains(expired, a) })
	return nil
}
