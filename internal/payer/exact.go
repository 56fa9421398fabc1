package payer

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// An authorization is valid for the seller's maxTimeoutSeconds plus authorizationSlack, up to longestAuthorization.
// If its request fails, another may reuse it while it has that slack left. All are in seconds.
const authorizationSlack, longestAuthorization = 60, 3600

// authorization is a payment in the scheme exact that is not known to have bought anything.
type authorization = store.SignedAuthorization

// signAuthorization pays in the scheme exact. The authorization is on disk before it is sent.
func (e *exchange) signAuthorization(ctx context.Context, o *option) (*signedPayment, error) {
	wanted := &authorization{To: o.payTo, Price: o.price}
	wanted.Name, _ = o.Extra["name"].(string)
	wanted.Version, _ = o.Extra["version"].(string)
	wanted.Ticket, _ = o.Extra[x402.ExtraTicket].(string)
	if wanted.Name == "" || wanted.Version == "" {
		return nil, errors.New("the seller's requirements lack the token's EIP-712 name and version")
	}
	head, err := chain.Read(ctx, e.config.Node, rpc.LatestBlockNumber)
	if err != nil {
		return nil, fmt.Errorf("read the latest block: %w", err)
	}
	now := unixtime.Now(head.Time).Unix()
	a, err := e.findAuthorization(ctx, wanted, now)
	if err != nil {
		return nil, err
	}
	resent, s := a != nil, new(budgetShare)
	if resent {
		s = lo.CoalesceOrEmpty(e.authorizationShares[a.Nonce], s)
	}
	grown := budgetShare{bought: o.price, signed: lo.Ternary(resent, s.signed, o.price)}
	if err := e.checkBudget(s, grown); err != nil {
		return nil, err
	}
	if !resent {
		a = wanted
		a.ValidBefore = now + min(max(o.MaxTimeoutSeconds, 0), longestAuthorization-authorizationSlack) + authorizationSlack
		if err := e.authorize(ctx, a); err != nil {
			return nil, err
		}
		e.authorizations = append(e.authorizations, a)
	}
	a.Ticket = cmp.Or(a.Ticket, wanted.Ticket)
	a.ReuseMs = inFlight
	if err := e.saveAuthorizations(ctx); err != nil {
		return nil, err
	}
	e.authorizationShares[a.Nonce] = s
	e.setShare(s, grown)
	// A seller that gives out tickets knows a payment by the ticket that it first came with.
	accepted := o.Requirements
	if wanted.Ticket != "" {
		accepted.Extra = lo.Assign(accepted.Extra, map[string]any{x402.ExtraTicket: a.Ticket})
	}
	return &signedPayment{
		accepted: accepted,
		payload:  e.payloadOf(a),
		resent:   resent,
		taken:    func(ctx context.Context) bool { return e.isUsed(ctx, a) },
		record: func(ctx context.Context, result answer) error {
			e.setShare(s, s.after(result, o.price))
			a.ReuseMs = result.reuseAt().UnixMilli()
			if result.outcome == served || result.outcome == used {
				e.forgetAuthorization(a)
			}
			return e.saveAuthorizations(ctx)
		},
	}, nil
}

// isUsed reports whether the newest block shows an authorization as used. It reads the head first, since the block that
// was last seen can stand in for "latest" for a moment.
func (t *Transport) isUsed(ctx context.Context, a *authorization) bool {
	head, err := chain.Read(ctx, t.config.Node, rpc.LatestBlockNumber)
	if err != nil {
		return false
	}
	used, err := eip3009.Used(ctx, t.config.Node, t.messagesOf(a), new(big.Int).SetUint64(head.Number))
	return err == nil && used[0]
}

// findAuthorization returns a matching authorization whose request failed, or nil. One that is about to expire, or has, is
// of use only if the seller has been paid with it, and so still owes a response.
func (e *exchange) findAuthorization(ctx context.Context, wanted *authorization, now int64) (*authorization, error) {
	if err := e.loadAuthorizations(ctx); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(e.authorizations, func(a *authorization) bool { return a.ValidBefore <= now }) {
		_ = e.reclaimAuthorizations(ctx) // a node that lacks the final block's state only keeps them for longer
	}
	fitting := lo.Filter(e.authorizations, func(a *authorization, _ int) bool {
		return a.Name == wanted.Name && a.Version == wanted.Version && a.To == wanted.To && a.Price == wanted.Price && a.ReuseMs <= time.Now().UnixMilli()
	})
	if len(fitting) == 0 || e.resends >= maxResends {
		return nil, nil
	}
	taken, err := eip3009.Used(ctx, e.config.Node, e.messagesOf(fitting...), nil)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(taken, true); i >= 0 {
		return fitting[i], nil
	}
	return lo.FindOrElse(fitting, nil, func(a *authorization) bool { return a.ValidBefore > now+authorizationSlack }), nil
}

func (t *Transport) tokenOf(a *authorization) *eip3009.Token {
	return &eip3009.Token{Address: t.holding.Token, ChainID: t.chainID, Name: a.Name, Version: a.Version}
}

func (t *Transport) messagesOf(all ...*authorization) []*relay.Message {
	return lo.Map(all, func(a *authorization, _ int) *relay.Message {
		var validAfter, validBefore, nonce uint256.Int
		validBefore.SetUint64(uint64(a.ValidBefore))
		nonce.SetBytes(a.Nonce[:])
		return new(t.tokenOf(a).Message(t.holding.Payer, a.To, a.Price.Int(), validAfter, validBefore, nonce))
	})
}

// authorize gives an authorization its nonce and its signature.
func (t *Transport) authorize(ctx context.Context, a *authorization) error {
	rand.Read(a.Nonce[:]) //nolint:errcheck // it never fails
	token, message := t.tokenOf(a), t.messagesOf(a)[0]
	signature, err := t.config.Signer.SignTypedData(ctx, token.Typed(message))
	if err != nil {
		return fmt.Errorf("sign the payment: %w", err)
	}
	a.Signature = hexutil.Encode(token.Signed(*message, signature).Signature)
	return nil
}

func (t *Transport) payloadOf(a *authorization) x402.ExactPayload {
	payload := x402.ExactPayload{Signature: a.Signature}
	fields := &payload.Authorization
	fields.From = t.holding.Payer.Hex()
	fields.To = a.To.Hex()
	fields.Value = a.Price.String()
	fields.ValidAfter = "0"
	fields.ValidBefore = strconv.FormatInt(a.ValidBefore, 10)
	fields.Nonce = a.Nonce.Hex()
	return payload
}

func (t *Transport) forgetAuthorization(a *authorization) {
	t.authorizations = lo.Without(t.authorizations, a)
	delete(t.authorizationShares, a.Nonce)
}

func (t *Transport) saveAuthorizations(ctx context.Context) error {
	return t.config.DB.SetSignedAuthorizations(ctx, t.chainID, t.holding, t.authorizations)
}

// reclaimAuthorizations forgets those that have expired unused by the final block, and frees their budget. One that
// was used may still be served, and is kept for noCreditLifetime.
func (t *Transport) reclaimAuthorizations(ctx context.Context) error {
	if err := t.loadAuthorizations(ctx); err != nil || len(t.authorizations) == 0 {
		return err
	}
	final, err := new(chain.Finality).Final(ctx, t.config.Node)
	if err != nil {
		return err
	}
	expired := lo.Filter(t.authorizations, func(a *authorization, _ int) bool {
		return a.ValidBefore <= int64(final.Time) && a.ReuseMs != inFlight
	})
	taken, err := eip3009.Used(ctx, t.config.Node, t.messagesOf(expired...), new(big.Int).SetUint64(final.Number))
	if err != nil {
		return err
	}
	for i, a := range expired {
		if s := t.authorizationShares[a.Nonce]; s != nil && !taken[i] {
			t.setShare(s, budgetShare{})
		}
		if !taken[i] || a.ValidBefore+int64(noCreditLifetime.Seconds()) <= int64(final.Time) {
			t.forgetAuthorization(a)
		}
	}
	return t.saveAuthorizations(ctx)
}
