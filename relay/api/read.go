package api

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

type messageInput struct {
	ID string `path:"id" pattern:"^0x[0-9a-fA-F]{64}$" patternDescription:"0x and 64 hex digits"`
}

func (s *Server) message(ctx context.Context, in *messageInput) (*wire.Message, error) {
	records, err := s.journal.Get(ctx, common.HexToHash(in.ID))
	if err != nil {
		return nil, err
	}
	if records[0] == nil {
		return nil, store.ErrNotHeld
	}
	return s.describeOne(ctx, records[0])
}

func (s *Server) describeOne(ctx context.Context, record *store.Record) (*wire.Message, error) {
	messages, err := s.describe(ctx, []*store.Record{record})
	if err != nil {
		return nil, err
	}
	return &messages[0], nil
}

// describe returns messages as the caller may see them. Ids are public once they are on chain, so only a
// message's own customer sees its reference, and only they and admins see who paid what for its gas.
func (s *Server) describe(ctx context.Context, records []*store.Record) ([]wire.Message, error) {
	shares, err := s.journal.GasShares(ctx, records)
	if err != nil {
		return nil, err
	}
	c := callerOf(ctx)
	messages := make([]wire.Message, len(records))
	for i, record := range records {
		if err := s.relayer.AddStallReason(ctx, &record.Report, record.AwaitedKey()); err != nil {
			return nil, err
		}
		m := messageOf(record.Report, record.Signed)
		sent, closed := record.Times()
		m.AdmittedAt, m.SentAt, m.SettledAt = record.Admitted.UTC(), sent.UTC(), closed.UTC()
		own := c.Sponsored() && c.Customer == record.Customer
		if own {
			m.Reference = record.Reference
		}
		if own || c.Scope.Allows(store.ScopeAdmin) {
			m.Customer = string(record.Customer)
			if shares[i] != nil {
				m.Gas = &wire.GasShare{Used: shares[i].Gas, Cost: numberOf(shares[i].Wei)}
			}
		}
		messages[i] = m
	}
	return messages, nil
}

func (s *Server) lookUp(ctx context.Context, in *struct{ Body []common.Hash }) ([]wire.Report, error) {
	c := callerOf(ctx)
	if err := c.CheckLength(len(in.Body)); err != nil {
		return nil, err
	}
	if err := c.Spend(len(in.Body)); err != nil {
		return nil, err
	}
	records, err := s.relayer.Get(ctx, in.Body...)
	return lo.FilterMap(records, func(e relayer.Entry, _ int) (wire.Report, bool) {
		return wire.Report(e.Report), e.Message != nil
	}), err
}

func (s *Server) list(ctx context.Context, in *wire.Query) (*wire.Page[wire.Message], error) {
	filter, err := filterOf(callerOf(ctx), in)
	if err != nil {
		return nil, err
	}
	records, err := s.journal.List(ctx, filter, in.After, in.Limit)
	if err != nil {
		return nil, err
	}
	page := &wire.Page[wire.Message]{Next: in.After}
	if len(records) > 0 {
		page.Next = records[len(records)-1].Seq
	}
	page.Items, err = s.describe(ctx, records)
	return page, err
}

func (s *Server) changes(ctx context.Context, in *wire.Query) (*wire.Page[wire.Change], error) {
	filter, err := filterOf(callerOf(ctx), in)
	if err != nil {
		return nil, err
	}
	changes, next, err := s.journal.Changes(ctx, filter, in.After, in.Limit)
	items := lo.Map(changes, func(change store.Change, _ int) wire.Change { return changeOf(change) })
	return &wire.Page[wire.Change]{Items: items, Next: next}, err
}

func filterOf(c policy.Caller, q *wire.Query) (store.Filter, error) {
	var f fields
	optional := func(name, text string) (address common.Address) {
		if text != "" {
			address = f.address("query."+name, text)
		}
		return address
	}
	filter := store.Filter{
		Payer: optional("payer", q.Payer), Recipient: optional("recipient", q.Recipient), Token: optional("token", q.Token),
		Status: relay.Status(q.Status), Customer: &c.Customer, Reference: q.Reference, Since: q.Since, Until: q.Until,
	}
	return filter, f.err
}

func (s *Server) info(ctx context.Context, _ *struct{}) (*wire.Info, error) {
	info := &wire.Info{
		ChainID: s.client.Domain().ChainID, Relay: s.client.Domain().Relay.Hex(), Variant: s.client.Variant().String(),
		Keys: s.keys(), Schedule: wire.FeeSchedule(s.terms.Schedule().Weights),
		Limits: callerOf(ctx).Limits, Scope: string(callerOf(ctx).Scope),
	}
	for _, token := range s.config.Tokens {
		listed := wire.Token{Address: token.Address.Hex(), Symbol: token.Symbol, Decimals: token.Decimals}
		if token.Fee != nil {
			s.quote(ctx, token.Address, &listed)
		}
		info.Tokens = append(info.Tokens, listed)
	}
	return info, nil
}

// quote adds a token's fee, or why there is none. The rest of the answer needs no node, and is given without one.
func (s *Server) quote(ctx context.Context, token common.Address, listed *wire.Token) {
	ctx, cancel := context.WithTimeout(ctx, nodeTimeout)
	defer cancel()
	quote, err := s.terms.Quote(ctx, token)
	switch {
	case err == nil:
		listed.Fee = &wire.Payment{To: s.config.FeeRecipient.Hex(), Amount: numberOf(quote.Fee)}
		listed.FeeValidUntil = quote.Until
	case relay.ReasonCode(err) != "":
		listed.NoFee = &wire.Cause{ReasonCode: relay.ReasonCode(err), Reason: err.Error()}
	default:
		listed.NoFee = &wire.Cause{ReasonCode: "unavailable", Reason: "the relayer's node or database does not answer"}
	}
}

func paymentOf(p relay.Payment) wire.Payment {
	return wire.Payment{To: p.To.Hex(), Amount: wire.Number(p.Amount.Dec())}
}

func messageOf(report relay.Report, m *relay.Signed) wire.Message {
	payments := lo.Map(m.Payments, func(p relay.Payment, _ int) wire.Payment { return paymentOf(p) })
	return wire.Message{
		Report: wire.Report(report), Payer: m.From.Hex(), Token: m.Token.Hex(), Payments: payments,
		Nonce: wire.Number(m.Nonce.Dec()), ValidAfter: wire.Number(m.ValidAfter.Dec()), ValidBefore: wire.Number(m.ValidBefore.Dec()),
	}
}

func changeOf(change store.Change) wire.Change {
	m := messageOf(change.Report, change.Signed)
	m.Customer, m.Reference = string(change.Customer), change.Reference
	return wire.Change{Cursor: change.Cursor, Time: change.Time.UTC(), Message: m}
}
