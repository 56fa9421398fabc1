package journal

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Why [Journal.Add] refuses an entry.
var (
	ErrQueueFull = relay.NewReason("queue_full", "the queue is full")
	ErrOverdrawn = relay.NewReason("funds_committed", "the payer's queued messages already claim these funds")
	ErrNotLeased = relay.NewReason("nonce_not_leased", "this nonce is not leased to this payer: prepare the message again")
)

// Entry is a verified message to be added. Its conditions are checked in the commit that stores it.
type Entry struct {
	ID        common.Hash // Signed's
	Signed    *relay.Signed
	Origin    Origin
	Reference string
	OpenAt    uint64        // a block at which its nonce was open, if one is known
	Outcome   *relay.Report // if set, what the chain has already done with it
	NotYet    error         // if set, why it must wait for its validAfter
	BlockHash common.Hash   // of the Outcome's block

	Lane      []byte         // names the lane, if its messages must go out in nonce order
	Submitter common.Address // the issuer of its nonce, if nobody else may submit it
	Lease     LeaseRule      // applies if there is a Submitter

	Funds     *big.Int // if set, the most that the payer's open messages in this token may total
	MaxQueued int      // if set, the most open messages that the relay may have
}

// Added is the fate of an [Entry].
type Added struct {
	Report relay.Report // as stored, unless the entry was refused
	New    bool         // it was not queued before
	Err    error        // why it was refused
}

// Add stores messages whose signatures the caller has verified, and returns once they are on disk.
// Concurrent calls share a commit. The results line up with the entries. A message that is already
// there stays as it is, unless it is [Record.Revivable] or [Record.Needs] the entry's permit.
func (j *Journal) Add(ctx context.Context, entries ...Entry) ([]Added, error) {
	return j.intake.Do(ctx, entries, func(ctx context.Context, entries []Entry) (results []Added, err error) {
		err = j.db.write(ctx, func(s *session) (err error) {
			results, err = j.add(s, entries)
			return err
		})
		return results, err
	})
}

// admission is one commit's worth of entries on their way in.
type admission struct {
	*tally
	now         time.Time
	lastSeq     int64
	open        int
	known       map[common.Hash]*Record
	claimed     map[Holding]*big.Int // owed, with the entries accepted so far
	leases      *leaseCheck
	claimants   map[relay.Claim][]*Record
	orders      map[relay.Claim][]order
	orderLabels map[string]bool // which of the entries' references belong to orders
	fresh       []*Record
	lanes       [][]byte // of fresh
	reopened    []*Record
}

func (j *Journal) add(s *session, entries []Entry) ([]Added, error) {
	a := &admission{tally: j.newTally(), now: time.Now(), known: map[common.Hash]*Record{}, claimed: map[Holding]*big.Int{}}
	if err := a.load(s, entries); err != nil {
		return nil, err
	}
	results := make([]Added, len(entries))
	for i := range entries {
		results[i] = a.admit(&entries[i])
	}
	return results, a.store(s)
}

func (a *admission) load(s *session, entries []Entry) error {
	if err := s.row(`SELECT last_message, open_messages FROM relays WHERE id = $1`, a.id).Scan(&a.lastSeq, &a.open); err != nil {
		return err
	}
	records, err := s.recordEach(`relay = $1 AND id = $2`, argsFor(entries, func(e Entry) []any { return []any{a.id, e.ID[:]} }))
	if err != nil {
		return err
	}
	holdings, claims := make([]Holding, len(entries)), make([]relay.Claim, len(entries))
	a.orderLabels = map[string]bool{}
	for i, e := range entries {
		a.known[e.ID], holdings[i] = records[i], Holding{e.Signed.From, e.Signed.Token}
		claims[i] = e.Signed.Claim()
		if _, seen := a.orderLabels[e.Reference]; !seen && e.Reference != "" {
			order, err := a.latestPreparation(s, e.Reference)
			if err != nil {
				return err
			}
			a.orderLabels[e.Reference] = order != nil
		}
	}
	if a.claimants, err = a.Journal.claimants(s, claims); err != nil {
		return err
	}
	if a.orders, err = a.Journal.orders(s, claims); err != nil {
		return err
	}
	if a.leases, err = a.loadLeases(s, entries); err != nil {
		return err
	}
	return a.loadOwed(s, holdings)
}

func (a *admission) admit(e *Entry) Added {
	known := a.known[e.ID]
	if known != nil && known.Needs(e.Signed.Permit) {
		known.Signed, known.Retries = e.Signed, 0
		known.Requeue()
		a.reopened = append(a.reopened, known)
	}
	if known != nil && known.Upgrades(e.Origin) {
		known.Origin = Sponsored
		if known.stage == Postponed {
			known.Release()
		}
		if !known.Revivable() {
			a.reopened = append(a.reopened, known)
		}
	}
	if known != nil && !known.Revivable() {
		return Added{Report: known.Report}
	}
	reference, err := a.referenceFor(e)
	if err != nil {
		return Added{Err: err}
	}
	r := &Record{
		Report: relay.Report{ID: e.ID}, Signed: e.Signed, Seq: a.lastSeq + 1,
		Origin: e.Origin, Reference: reference, Admitted: a.now, OpenAt: e.OpenAt, Submitter: e.Submitter,
	}
	h := r.holding()
	if a.claimed[h] == nil {
		a.claimed[h] = a.owed[h]
	}
	claimed := new(big.Int).Add(a.claimed[h], r.total())
	switch {
	case e.MaxQueued > 0 && a.open >= e.MaxQueued:
		return Added{Err: fmt.Errorf("%w: it holds %d messages", ErrQueueFull, a.open)}
	case e.Funds != nil && claimed.Cmp(e.Funds) > 0:
		return Added{Err: fmt.Errorf("%w: %s are queued and %s available, in the token's smallest units", ErrOverdrawn, a.claimed[h], e.Funds)}
	case !a.leases.bind(e):
		return Added{Err: ErrNotLeased}
	}
	a.claimed[h] = claimed
	a.open++
	if known != nil {
		r = known
		r.Signed, r.Failures, r.Retries = e.Signed, 0, 0 // it may come with a better signature or a permit
		r.Reference = cmp.Or(r.Reference, reference)
		a.reopened = append(a.reopened, r)
	} else {
		a.lastSeq++
		a.known[e.ID] = r
		a.fresh, a.lanes = append(a.fresh, r), append(a.lanes, e.Lane)
	}
	if r.Requeue(); e.NotYet != nil {
		r.Schedule(e.NotYet)
	}
	claim := e.Signed.Claim()
	if rival := r.Rival(a.claimants[claim]); rival != nil {
		r.queue(Conflict(rival.ID))
	}
	a.claimants[claim] = append(a.claimants[claim], r)
	if e.Outcome != nil {
		r.Close(*e.Outcome, e.BlockHash)
	}
	return Added{Report: r.Report, New: true}
}

func (a *admission) store(s *session) error {
	var messages, recipients, bodies [][]any
	for i, r := range a.fresh {
		m := r.Signed
		body, err := m.MarshalBinary()
		if err != nil {
			return fmt.Errorf("message %s: %w", r.ID, err)
		}
		nonce := m.Nonce.Bytes32()
		messages = append(messages, append([]any{
			a.id, r.Seq, r.ID[:], m.From[:], m.Token[:], nonce[:], a.lanes[i], r.Submitter[:], len(m.Payments),
			string(r.Origin), r.Reference, r.Admitted.UnixMilli(), int64(r.OpenAt), body, int64(r.stage), r.bucket, r.rank, r.BlockHash[:],
		}, reportArgs(&r.Report)...))
		for p := range m.Payments {
			recipients = append(recipients, []any{a.id, m.Payments[p].To[:], r.Seq})
		}
	}
	for _, r := range a.reopened {
		body, err := r.Signed.MarshalBinary()
		if err != nil {
			return fmt.Errorf("message %s: %w", r.ID, err)
		}
		bodies = append(bodies, []any{a.id, r.Seq, body, string(r.Origin), r.Reference})
	}
	for _, statement := range []struct {
		query string
		args  [][]any
	}{
		{`INSERT INTO messages (relay, seq, id, payer, token, nonce, lane, submitter, payments, origin, reference, admitted_ms, open_at, body,
			stage, bucket, rank, block_hash, ` + reportColumns + `, revision, failures, retries)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, NULLIF($11, ''), $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, 0, 0, 0)`, messages},
		{`INSERT INTO recipients VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, recipients},
		{`UPDATE messages SET body = $3, origin = $4, reference = NULLIF($5, '') WHERE relay = $1 AND seq = $2`, bodies},
	} {
		if err := s.each(statement.query, statement.args, nil); err != nil {
			return err
		}
	}
	if err := s.exec(`UPDATE relays SET last_message = $2 WHERE id = $1 AND last_message <> $2`, a.id, a.lastSeq); err != nil {
		return err
	}
	if err := a.apply(s, a.fresh); err != nil {
		return err
	}
	if _, err := a.save(s, a.reopened); err != nil {
		return err
	}
	if err := a.keepPermits(s, slices.Concat(a.fresh, a.reopened)); err != nil {
		return err
	}
	return a.leases.store(s)
}
