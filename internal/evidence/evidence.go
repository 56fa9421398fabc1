// Package evidence finds out what closed a nonce, and so what became of a message, for every command
// and for the API alike.
//
// It trusts what the journal has seen in a block, then the receipts of our own transactions, and
// then the relay's logs and old state. A missing log proves nothing, since nodes drop old ones without saying so.
package evidence

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Finder finds the evidence for one relay. It is safe for concurrent use.
type Finder struct {
	client  *relay.Client
	journal *store.Journal
	ahead   map[relay.Claim]bool // whether each is spent at block aheadAt: see ReadAhead
	aheadAt uint64
}

// New returns a Finder. With a nil journal it has only the chain.
func New(client *relay.Client, j *store.Journal) *Finder { return &Finder{client: client, journal: j} }

// Client returns the client of the Finder's relay.
func (f *Finder) Client() *relay.Client { return f.client }

// Journal returns the journal of the Finder's relay, or nil.
func (f *Finder) Journal() *store.Journal { return f.journal }

// ForRelay returns the Finder of a relay on the same chain, which may be f itself.
func (f *Finder) ForRelay(ctx context.Context, address common.Address) (_ *Finder, err error) {
	if address == f.client.Domain().Relay {
		return f, nil
	}
	other := new(Finder)
	other.client, err = relay.NewClient(ctx, f.client.Backend(), address)
	if err == nil && f.journal != nil {
		other.journal, err = f.journal.Chain().Relay(ctx, address)
	}
	return other, err
}

// OtherRelays returns a Finder for each standard relay that is deployed on the chain, but this one.
func (f *Finder) OtherRelays(ctx context.Context) (others []*Finder, err error) {
	for _, variant := range relay.Variants() {
		_, address := relay.Deploy(variant.CreationCode())
		if address == f.client.Domain().Relay {
			continue
		}
		if other, err := f.ForRelay(ctx, address); err == nil {
			others = append(others, other)
		} else if !errors.Is(err, relay.ErrNotRelay) {
			return nil, fmt.Errorf("look at the %s relay: %w", variant, err)
		}
	}
	return others, nil
}

// Finding is a message's status, and what closed its nonce, if anything has.
type Finding struct {
	relay.Report
	Closure *relay.Closure
}

// BlockHash returns the hash of the report's block, or zero if it has none.
func (f Finding) BlockHash() common.Hash {
	if f.BlockNumber == 0 {
		return common.Hash{}
	}
	return f.Closure.BlockHash
}

// Closures finds what closed each claim, and gives nil for one that is open.
func (f *Finder) Closures(ctx context.Context, claims []relay.Claim) ([]*relay.Closure, error) {
	view, err := f.client.View(ctx)
	if err != nil {
		return nil, err
	}
	return f.ClosuresIn(ctx, claims, view)
}

// ClosuresIn is [Finder.Closures] as of a given view. A nonce for which it returns nil was open at the view's head.
func (f *Finder) ClosuresIn(ctx context.Context, claims []relay.Claim, view relay.View) ([]*relay.Closure, error) {
	return f.closures(ctx, claims, nil, view)
}

// Reports returns what the evidence says of each message. It does not know of a relayer's work, so
// one that is queued or submitted is [relay.Open] here.
func (f *Finder) Reports(ctx context.Context, messages []*relay.Message) ([]relay.Report, error) {
	findings, err := f.Findings(ctx, messages)
	return lo.Map(findings, func(finding Finding, _ int) relay.Report { return finding.Report }), err
}

// Findings is [Finder.Reports] with the closures.
func (f *Finder) Findings(ctx context.Context, messages []*relay.Message) ([]Finding, error) {
	if len(messages) == 0 {
		return nil, nil
	}
	claims := make([]relay.Claim, len(messages))
	for i, message := range messages {
		if err := f.client.CheckDomain(message.Domain); err != nil {
			return nil, err
		}
		claims[i] = message.Claim()
	}
	view, err := f.client.View(ctx)
	if err != nil {
		return nil, err
	}
	closures, err := f.closures(ctx, claims, messages, view)
	if err != nil {
		return nil, err
	}
	reports, err := f.client.Judge(ctx, messages, closures, view)
	if err == nil {
		err = f.explainBatches(ctx, claims, reports, view)
	}
	return lo.Map(reports, func(report relay.Report, i int) Finding { return Finding{report, closures[i]} }), err
}

// CheckReceipt verifies someone else's report that a transaction executed a message, without searching
// logs. It returns nil unless the transaction's receipt shows the execution.
func (f *Finder) CheckReceipt(ctx context.Context, message *relay.Signed, txHash common.Hash, view relay.View) (*relay.Closure, error) {
	q := f.inquire(view)
	if err := q.askReceipt(ctx, txHash, []*store.Record{{Report: relay.Report{ID: message.ID()}, Signed: message}}); err != nil {
		return nil, err
	}
	return q.found[message.Claim()], q.remember(ctx)
}

// inquiry is one search for the closures of a list of claims.
type inquiry struct {
	*Finder
	view      relay.View
	claimants map[relay.Claim][]*store.Record
	kept      map[relay.Claim]*relay.Closure
	found     map[relay.Claim]*relay.Closure
	hashes    map[uint64]common.Hash // of the node's blocks
}

func (f *Finder) inquire(view relay.View) *inquiry {
	return &inquiry{Finder: f, view: view, found: map[relay.Claim]*relay.Closure{}, hashes: map[uint64]common.Hash{}}
}

func (f *Finder) closures(
	ctx context.Context, claims []relay.Claim, known []*relay.Message, view relay.View,
) ([]*relay.Closure, error) {
	q := f.inquire(view)
	if err := q.askJournal(ctx, claims); err != nil {
		return nil, err
	}
	spent, err := q.Spent(ctx, q.unexplained(claims), view)
	if err != nil {
		return nil, err
	}
	if err := q.askReceipts(ctx, spent); err != nil {
		return nil, err
	}
	if err := q.askLogs(ctx, q.unexplained(spent), known); err != nil {
		return nil, err
	}
	return lo.Map(claims, func(claim relay.Claim, _ int) *relay.Closure { return q.found[claim] }), q.remember(ctx)
}

func (q *inquiry) unexplained(claims []relay.Claim) []relay.Claim {
	return lo.Filter(claims, func(claim relay.Claim, _ int) bool { return q.found[claim] == nil })
}

// askLogs searches no further back than the block at which the journal saw all of the nonces open.
func (q *inquiry) askLogs(ctx context.Context, claims []relay.Claim, known []*relay.Message) error {
	search := relay.Search{View: q.view, Since: math.MaxUint64, Known: known[:len(known):len(known)]}
	for _, claim := range claims {
		var openAt uint64
		for _, record := range q.claimants[claim] {
			openAt = max(openAt, record.OpenAt)
			search.Known = append(search.Known, &record.Signed.Message)
		}
		search.Since = min(search.Since, openAt)
	}
	closures, err := q.client.Trace(ctx, claims, search)
	for i, closure := range closures {
		q.found[claims[i]] = closure
	}
	return err
}
