// Package quote asks a relayer for what a payer's message needs: a nonce, and a fee line. It takes nothing
// else from the relayer, so that the relayer cannot change what is signed.
package quote

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// Nonce gives a transfer the nonce that the relayer has chosen. Unless keepExpiry is set, the message also
// expires as soon as the relayer asks, since an anonymous caller's nonce is only leased.
func Nonce(ctx context.Context, service *client.Client, c *relay.Client, m *relay.Message, keepExpiry bool) error {
	order := wire.Order{
		Payer: m.From.Hex(), Token: m.Token.Hex(), ValidAfter: wire.Number(m.ValidAfter.Dec()),
		Payments: []wire.Payment{{To: m.Payments[0].To.Hex(), Amount: wire.Number(m.Payments[0].Amount.Dec())}},
	}
	if keepExpiry {
		order.ValidBefore = wire.Number(m.ValidBefore.Dec())
	}
	prepared, err := service.Prepare(ctx, order)
	if err != nil {
		return fmt.Errorf("ask the relayer for a nonce: %w", err)
	}
	offered, err := prepared.Message()
	switch {
	case err != nil:
		return err
	case offered.Domain != m.Domain:
		return otherDomain(offered.Domain)
	case lane.IsDerived(c.Variant(), offered.Nonce):
		return errors.New("the relayer offers a nonce of the kind that is kept for payments with an id")
	}
	m.Nonce = offered.Nonce
	if !keepExpiry && offered.ValidBefore.Lt(&m.ValidBefore) {
		m.ValidBefore = offered.ValidBefore
	}
	return nil
}

// AddFee appends the relayer's fee to a message that has its nonce, and returns until when the relayer accepts it.
// It works the fee out from the published schedule, which holds for any nonce, and with or without a permit.
func AddFee(ctx context.Context, service *client.Client, c *relay.Client, m *relay.Message, withPermit bool) (fee relay.Payment, until time.Time, err error) {
	info, token, err := termsFor(ctx, service, m)
	switch {
	case err != nil:
		return fee, until, err
	case token.NoFee != nil:
		return fee, until, errors.New(printable.Text(token.NoFee.Reason))
	case token.Fee == nil || info.Schedule.Ordinary == 0:
		return fee, until, errors.New("the relayer has no fee for the token, and relays it only for callers with an API key")
	}
	if fee.To, err = parse.Recipient(token.Fee.To, m.Token, m.Domain.Relay); err != nil {
		return fee, until, fmt.Errorf("the relayer's fee recipient: %w", err)
	}
	ordinary, err := parse.Number(string(token.Fee.Amount))
	if err != nil {
		return fee, until, fmt.Errorf("the relayer's fee: %w", err)
	}
	// The fee depends on the message's shape, so the fee line is added first, and gets its amount below.
	m.Kind = relay.Payout
	m.Payments = append(m.Payments, fee)
	item := policy.FeeItem{Message: m, Permit: withPermit}
	code, err := c.Backend().CodeAt(ctx, m.From, nil)
	if err != nil {
		return fee, until, fmt.Errorf("read the code of %s: %w", m.From, err)
	}
	// A smart account's signature costs more than a key's. An EIP-7702 account has code, but signs with its key.
	if _, delegates := types.ParseDelegation(code); len(code) > 0 && !delegates {
		item.SignatureBytes = cost.IncludedSignatureBytes
	}
	amount, err := policy.Schedule{Weights: cost.Weights(info.Schedule), Recipient: fee.To}.Fee(ctx, c, item, ordinary.ToBig())
	if err != nil {
		return fee, until, err
	}
	if overflow := fee.Amount.SetFromBig(amount); overflow {
		return fee, until, errors.New("the relayer's fee does not fit in 256 bits")
	}
	m.Payments[len(m.Payments)-1] = fee
	return fee, token.FeeValidUntil, nil
}

// CheckSponsored returns an error unless the relayer would take the message from this API key, with no fee.
func CheckSponsored(ctx context.Context, service *client.Client, m *relay.Message) error {
	info, _, err := termsFor(ctx, service, m)
	if err == nil && info.Scope == string(store.ScopeRead) {
		return errors.New("the API key has the scope read, and cannot post a message. Use one with the scope sponsor, or none, and pay the relayer's fee")
	}
	return err
}

// termsFor reads the relayer's terms, and checks that it serves the message's relay and token.
func termsFor(ctx context.Context, service *client.Client, m *relay.Message) (*wire.Info, wire.Token, error) {
	info, err := service.Info(ctx)
	if err != nil {
		return nil, wire.Token{}, fmt.Errorf("ask the relayer for its terms: %w", err)
	}
	token, listed := lo.Find(info.Tokens, func(t wire.Token) bool { return common.HexToAddress(t.Address) == m.Token })
	switch {
	case info.Domain() != m.Domain:
		return nil, token, otherDomain(info.Domain())
	case !listed:
		return nil, token, fmt.Errorf("the relayer does not relay the token %s", m.Token)
	}
	return info, token, nil
}

func otherDomain(d relay.Domain) error {
	return fmt.Errorf("%w: the relayer serves relay %s on chain %d. Check --rpc-url and --relay", relay.ErrWrongDomain, d.Relay, d.ChainID)
}
