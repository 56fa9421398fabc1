package api

import (
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/lane"
	"github.com/transferrelay/transferrelay/relay/internal/store"
	"github.com/transferrelay/transferrelay/relay/nonce"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// The reserved nonces that one client address may hold, unposted, without the API key.
const maxLoans, maxLoansPerPayer = 64, 4

// loans remembers who holds the nonces of anonymous preparations. Anyone can prepare in any payer's
// name, so the limits are on the client: a limit on the payer would be a stranger's to use up.
type loans struct {
	mu       sync.Mutex
	byClient map[netip.Prefix][]*loan
	swept    time.Time
}

type loan struct {
	payer   common.Address
	message common.Hash // zero until it is known
	until   time.Time
}

// lendNonce gives an anonymous caller's message a nonce, and returns a function to call once the
// message is complete.
//
// A client that is over its limits gets a nonce in a random slot, which needs no reservation and
// takes nothing from anyone. The new slot is in the fee, so only that client is worse off.
func (s *Server) lendNonce(ctx context.Context, m *relay.Message) (complete func(), err error) {
	client := callerOf(ctx).network
	lent := s.loans.take(client, m.From)
	if lent == nil {
		if err := s.loans.forgetPosted(ctx, s.journal, client); err != nil {
			return nil, err
		}
		lent = s.loans.take(client, m.From)
	}
	if lent == nil {
		m.Nonce = s.client.Variant().Nonce(m.From, lane.Unreserved(), 0)
		return func() {}, nil
	}
	return func() {
		s.loans.mu.Lock()
		defer s.loans.mu.Unlock()
		lent.message = m.ID()
	}, s.nonces.Issue(ctx, s.issuerFor(m.From), m, store.Anonymous)
}

// keepRefusedNonces keeps the nonces of well-signed messages that were refused from being lent again.
// Their payers may post them again, or cancel them.
func (s *Server) keepRefusedNonces(ctx context.Context, requests []relayer.Request, admissions []relayer.Admission) error {
	var refused []*relay.Message
	for i, a := range admissions {
		unsigned := errors.Is(a.Err, relay.ErrBadSignature) || errors.Is(a.Err, relay.ErrWrongDomain) || errors.Is(a.Err, relay.ErrMalformed)
		if a.Err != nil && !unsigned {
			refused = append(refused, &requests[i].Message.Message)
		}
	}
	if len(refused) == 0 {
		return nil
	}
	return s.nonces.Refused(ctx, refused...)
}

// take returns nil if the client is at a limit.
func (l *loans) take(client netip.Prefix, payer common.Address) *loan {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	over := func(lent *loan) bool { return lent.until.Before(now) }
	if now.Sub(l.swept) > time.Minute {
		l.swept = now
		maps.DeleteFunc(l.byClient, func(_ netip.Prefix, held []*loan) bool { return len(held) == 0 || over(held[len(held)-1]) })
	}
	held, forPayer := slices.DeleteFunc(l.byClient[client], over), 0
	for _, lent := range held {
		if lent.payer == payer {
			forPayer++
		}
	}
	if l.byClient[client] = held; len(held) >= maxLoans || forPayer >= maxLoansPerPayer {
		return nil
	}
	lent := &loan{payer: payer, until: now.Add(nonce.LeaseTime)}
	l.byClient[client] = append(held, lent)
	return lent
}

// forgetPosted asks the journal, since a message may have been posted to another server.
func (l *loans) forgetPosted(ctx context.Context, j *store.Journal, client netip.Prefix) error {
	var ids []common.Hash
	l.mu.Lock()
	for _, lent := range l.byClient[client] {
		ids = append(ids, lent.message)
	}
	l.mu.Unlock()

	records, err := j.Get(ctx, ids...)

	l.mu.Lock()
	defer l.mu.Unlock()
	l.byClient[client] = slices.DeleteFunc(l.byClient[client], func(lent *loan) bool {
		return slices.ContainsFunc(records, func(r *store.Record) bool { return r != nil && r.ID == lent.message })
	})
	return err
}
