package policy

import (
	"context"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// LeaseTime is how long a nonce is held for the anonymous caller who prepared a message with it.
const LeaseTime = 15 * time.Minute

// How many of one issuer's shared nonces may be leased at once: in all, and to one payer.
const (
	MaxLeases         = 1024
	MaxLeasesPerPayer = 16
)

// How many leased nonces one anonymous client may hold without posting their messages.
const (
	maxClientLeases         = 64
	maxClientLeasesPerPayer = 4
)

// LeaseQuota counts the nonces that are leased to each anonymous client. Anyone can prepare a message in any payer's
// name, so a quota for each payer could be used up by a stranger.
type LeaseQuota struct {
	journal  *store.Journal
	mu       sync.Mutex
	byClient map[netip.Prefix][]*Lease
	swept    time.Time
}

// Lease counts against a client's quota until it ends or its message is posted.
type Lease struct {
	quota   *LeaseQuota
	payer   common.Address
	message common.Hash // zero until it is known
	until   time.Time
}

// NewLeaseQuota returns a quota that looks for posted messages in j.
func NewLeaseQuota(j *store.Journal) *LeaseQuota {
	return &LeaseQuota{journal: j, byClient: map[netip.Prefix][]*Lease{}}
}

// Take counts one more lease against the caller. It returns nil if the caller is at a limit.
func (q *LeaseQuota) Take(ctx context.Context, c Caller, payer common.Address) (*Lease, error) {
	if l := q.take(c.Network, payer); l != nil {
		return l, nil
	}
	if err := q.forgetPosted(ctx, c.Network); err != nil {
		return nil, err
	}
	return q.take(c.Network, payer), nil
}

// SetMessage names the message whose posting frees the lease. The message must be complete.
func (l *Lease) SetMessage(m *relay.Message) {
	l.quota.mu.Lock()
	defer l.quota.mu.Unlock()
	l.message = m.ID()
}

// take returns nil if the client is at a limit.
func (q *LeaseQuota) take(client netip.Prefix, payer common.Address) *Lease {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	ended := func(l *Lease) bool { return l.until.Before(now) }
	if now.Sub(q.swept) > time.Minute {
		q.swept = now
		maps.DeleteFunc(q.byClient, func(_ netip.Prefix, held []*Lease) bool { return len(held) == 0 || ended(held[len(held)-1]) })
	}
	held := slices.DeleteFunc(q.byClient[client], ended)
	forPayer := lo.CountBy(held, func(l *Lease) bool { return l.payer == payer })
	q.byClient[client] = held
	if len(held) >= maxClientLeases || forPayer >= maxClientLeasesPerPayer {
		return nil
	}
	l := &Lease{quota: q, payer: payer, until: now.Add(LeaseTime)}
	q.byClient[client] = append(held, l)
	return l
}

// forgetPosted drops the leases whose messages are posted. It asks the journal, since they may have
// gone to another server.
func (q *LeaseQuota) forgetPosted(ctx context.Context, client netip.Prefix) error {
	q.mu.Lock()
	ids := lo.Map(q.byClient[client], func(l *Lease, _ int) common.Hash { return l.message })
	q.mu.Unlock()

	records, err := q.journal.Get(ctx, ids...)

	q.mu.Lock()
	defer q.mu.Unlock()
	q.byClient[client] = slices.DeleteFunc(q.byClient[client], func(l *Lease) bool {
		return slices.ContainsFunc(records, func(r *store.Record) bool { return r != nil && r.ID == l.message })
	})
	return err
}
