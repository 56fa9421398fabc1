package api

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

type messageInput struct {
	ID string `path:"id" pattern:"^0x[0-9a-fA-F]{64}$" patternDescription:"0x and 64 hex digits"`
}

func (s *Server) message(ctx context.Context, in *messageInput) (*wire.Message, error) {
	records, err := s.relayer.Get(ctx, common.HexToHash(in.ID))
	if err != nil {
		return nil, err
	}
	record := records[0]
	if record.Message == nil {
		return nil, reasoncode.New("not_held",
			"this relayer does not hold the message: it was not posted, was refused, or has been pruned. It may be executed all the same")
	}
	if !callerOf(ctx).Sponsored() { // ids are public once they are on chain
		record.Reference = ""
	}
	return new(messageOf(record.Report, record.Message, record.Reference)), nil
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
	return lo.FilterMap(records, func(e relayer.Entry, _ int) (wire.Report, bool) { return wire.Report(e.Report), e.Message != nil }), err
}

func (s *Server) list(ctx context.Context, in *wire.Query) (*wire.Page[wire.Message], error) {
	filter, err := filterOf(in)
	if err != nil {
		return nil, err
	}
	records, err := s.journal.List(ctx, filter, in.After, in.Limit)
	if err != nil {
		return nil, err
	}
	page := &wire.Page[wire.Message]{Items: make([]wire.Message, len(records)), Next: in.After}
	for i, record := range records {
		if err := s.relayer.Explain(ctx, &record.Report, record.AwaitedKey()); err != nil {
			return nil, err
		}
		page.Items[i], page.Next = messageOf(record.Report, record.Signed, record.Reference), record.Seq
	}
	return page, nil
}

func (s *Server) changes(ctx context.Context, in *wire.Query) (*wire.Page[wire.Change], error) {
	filter, err := filterOf(in)
	if err != nil {
		return nil, err
	}
	changes, next, err := s.journal.Changes(ctx, filter, in.After, in.Limit)
	items := lo.Map(changes, func(change store.Change, _ int) wire.Change { return changeOf(change) })
	return &wire.Page[wire.Change]{Items: items, Next: next}, err
}

func filterOf(q *wire.Query) (store.Filter, error) {
	var f fields
	optional := func(name, text string) (address common.Address) {
		if text != "" {
			address = f.address("query."+name, text)
		}
		return address
	}
	filter := store.Filter{
		Payer: optional("payer", q.Payer), Recipient: optional("recipient", q.Recipient), Token: optional("token", q.Token),
		Status: relay.Status(q.Status), Reference: q.Reference,
	}
	return filter, f.err
}

func (s *Server) info(ctx context.Context, _ *struct{}) (*wire.Info, error) {
	info := &wire.Info{
		ChainID: s.client.Domain().ChainID, Relay: s.client.Domain().Relay.Hex(), Variant: s.client.Variant().String(),
		Keys: s.keys(), Schedule: wire.FeeSchedule(*s.terms.Weights()), Limits: callerOf(ctx).Limits,
	}
	for _, token := range s.config.Tokens {
		listed := wire.Token{Address: token.Address.Hex(), Symbol: token.Symbol, Decimals: token.Decimals}
		if token.Fee != nil {
			listed.Fee = new(paymentOf(relay.Payment{To: s.config.FeeRecipient, Amount: *token.Fee}))
		}
		info.Tokens = append(info.Tokens, listed)
	}
	return info, nil
}

func paymentOf(p relay.Payment) wire.Payment {
	return wire.Payment{To: p.To.Hex(), Amount: wire.Number(p.Amount.Dec())}
}

func messageOf(report relay.Report, m *relay.Signed, reference string) wire.Message {
	payments := lo.Map(m.Payments, func(p relay.Payment, _ int) wire.Payment { return paymentOf(p) })
	return wire.Message{
		Report: wire.Report(report), Payer: m.From.Hex(), Token: m.Token.Hex(), Payments: payments, Reference: reference,
		Nonce: wire.Number(m.Nonce.Dec()), ValidAfter: wire.Number(m.ValidAfter.Dec()), ValidBefore: wire.Number(m.ValidBefore.Dec()),
	}
}

func changeOf(change store.Change) wire.Change {
	return wire.Change{Cursor: change.Cursor, Time: change.Time.UTC(), Message: messageOf(change.Report, change.Signed, change.Reference)}
}
