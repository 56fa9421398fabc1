package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// Why [Journal.Add] refuses an entry.
var (
	ErrQueueFull = reasoncode.New("queue_full", "the queue is full")
	ErrOverdrawn = reasoncode.New("funds_committed", "the payer's queued messages already claim these funds")
	ErrNotLeased = reasoncode.New("nonce_not_leased", "this nonce is not leased to this payer: prepare the message again")
)

// Entry is a verified message to be added. Its conditions are checked in the commit that stores it.
type Entry struct {
	ID        common.Hash // the id of Signed
	Signed    *relay.Signed
	Origin    Origin
	Customer  Customer // who sponsors it, unless it pays an order, which has a customer of its own
	Reference string
	Admitted  time.Time
	Urgent    bool   // it is to be sent at once
	OpenAt    uint64 // a block at which its nonce was open, if one is known

	NotYet    error         // if set, why it must wait for its validAfter
	Outcome   *relay.Report // if set, what the chain has already done with it
	BlockHash common.Hash   // of the Outcome's block
	NeverHeld bool          // the caller knows that the journal has not pruned it

	Lane      []byte         // names the lane, if its messages must go out in nonce order
	Submitter common.Address // the issuer of its nonce, if nobody else may submit it
	Lease     LeaseRule      // applies if there is a Submitter

	Funds     *Funds // if set, the most that the payer's open messages in this token may take
	MaxQueued int    // if set, the most open messages that the relay may have
}

// Added says what [Journal.Add] did with an [Entry].
type Added struct {
	Report relay.Report // as stored, unless the entry was refused
	Seq    int64
	New    bool  // it was not queued before
	Err    error // why it was refused
}

// Add stores messages whose signatures the caller has verified, and returns once they are on disk.
// Concurrent calls share a commit. The results line up with the entries. A message that is already
// there stays as it is, unless it is [Record.Revivable], or the entry has a permit that it takes
// ([Record.TakesPermit]) or an origin that [Record.Upgrades] it.
func (j *Journal) Add(ctx context.Context, entries ...Entry) ([]Added, error) {
	return j.intake.Do(ctx, entries, func(ctx context.Context, entries []Entry) ([]Added, error) {
		results := make([]Added, len(entries))
		return results, j.db.write(ctx, func(s *session) error {
			a := &addition{j: j, owed: owedAmounts{}, claimed: owedAmounts{}, lanes: map[*Record][]byte{}}
			if err := a.load(s, entries); err != nil {
				return err
			}
			for i := range entries {
				results[i] = a.add(&entries[i])
				if err := results[i].Err; err != nil && relay.ReasonCode(err) == "" {
					return err // a failure of the database, and no refusal
				}
			}
			return a.store(s)
		})
	})
}

// addition holds what one commit of [Journal.Add] has read, and what it is going to write.
type addition struct {
	j *Journal

	// As read, and then as changed by the entries accepted so far.
	counters  *relayCounters
	claimants map[relay.Claim][]*Record
	claimed   owedAmounts

	owed       owedAmounts
	references *referenceCheck
	leases     *leaseCheck
	missed     *missedCheck

	fresh   []*Record
	lanes   map[*Record][]byte // of fresh
	updated []*Record
}

type relayCounters struct {
	LastSeq     int64  `db:"last_message"`
	Open        int    `db:"open_messages"`
	PrunedBlock uint64 `db:"pruned_block"`
	Restore
}

func (a *addition) load(s *session, entries []Entry) (err error) {
	a.counters, err = first[relayCounters](s, `SELECT last_message, open_messages, pruned_block, unread_since, lost_until
		FROM relays WHERE id = $1`, a.j.id)
	if err != nil {
		return err
	}
	claims := make([]relay.Claim, len(entries))
	holdings := make([]Holding, len(entries))
	for i := range entries {
		claims[i] = entries[i].Signed.Claim()
		holdings[i] = HoldingOf(&entries[i].Signed.Message)
	}
	ranges := a.j.claimRanges(claims)
	if a.claimants, err = a.j.claimants(s, ranges); err != nil {
		return err
	}
	if a.references, err = a.j.loadReferences(s, entries, ranges); err != nil {
		return err
	}
	if a.leases, err = a.j.loadLeases(s, entries); err != nil {
		return err
	}
	a.missed = &missedCheck{j: a.j, s: s, restore: &a.counters.Restore}
	return a.j.loadOwed(s, a.owed, holdings)
}

func (a *addition) add(e *Entry) Added {
	claim := e.Signed.Claim()
	var r *Record
	if i := slices.IndexFunc(a.claimants[claim], func(r *Record) bool { return r.ID == e.ID }); i >= 0 {
		r = a.claimants[claim][i]
		if !r.Revivable() {
			a.improve(r, e)
			return Added{Report: r.Report, Seq: r.Seq}
		}
	}
	customer, reference, err := a.references.ownerOf(e)
	if err == nil {
		err = a.missed.admit(e, reference, a.references.orders.paidBy(&e.Signed.Message))
	}
	if err == nil {
		err = a.reserveRoom(e)
	}
	if err != nil {
		return Added{Err: err}
	}
	if r == nil {
		a.counters.LastSeq++
		r = &Record{
			Seq: a.counters.LastSeq, Origin: e.Origin, Customer: customer,
			Admitted: e.Admitted, OpenAt: e.OpenAt, Submitter: e.Submitter,
		}
		a.fresh = append(a.fresh, r)
		a.claimants[claim] = append(a.claimants[claim], r)
		if e.Lane != nil {
			a.lanes[r] = e.Lane
		}
	} else {
		a.improve(r, e)
		a.updated = append(a.updated, r)
	}
	// A message that is queued again takes the new request's signature and permit.
	r.ID, r.Signed, r.Failures = e.ID, e.Signed, 0
	if r.Customer == customer {
		r.Reference = cmp.Or(r.Reference, reference)
	}
	r.Requeue()
	if e.NotYet != nil {
		r.Schedule(e.NotYet)
	} else if e.Urgent {
		r.sendBy = r.Admitted.UnixMilli()
	}
	if conflict := r.Conflict(a.claimants[claim]); conflict != nil {
		r.SetReason(conflict)
	}
	if e.Outcome != nil {
		r.Close(*e.Outcome, e.BlockHash)
		r.stamp(e.Admitted.UnixMilli())
		if r.storedState == "" && r.BlockNumber <= a.counters.PrunedBlock && !e.NeverHeld {
			r.markStored() // it may have been pruned, and the change log must not show its payment twice
		}
	}
	return Added{Report: r.Report, Seq: r.Seq, New: true}
}

// improve gives a stored message what a repeated request brings: a permit, or a sponsor.
func (a *addition) improve(r *Record, e *Entry) {
	permit := r.TakesPermit(e.Signed.Permit, e.Origin)
	upgrades := r.Upgrades(e.Origin)
	if permit {
		r.Signed = e.Signed
	}
	if upgrades {
		r.Origin = Sponsored
		if r.Reference == "" {
			r.Customer = e.Customer
		}
	}
	if (permit || upgrades) && r.State == Postponed || upgrades && r.State == Ready {
		r.Requeue()
	}
	if permit || upgrades {
		a.updated = append(a.updated, r)
	}
}

// reserveRoom checks an entry's conditions, and counts it against those of the entries after it.
func (a *addition) reserveRoom(e *Entry) error {
	h := HoldingOf(&e.Signed.Message)
	claimed := cmp.Or(a.claimed[h], a.owed[h]).Plus(FundsOf(e.Signed))
	switch {
	case e.MaxQueued > 0 && a.counters.Open >= e.MaxQueued:
		return fmt.Errorf("%w: it holds %d messages", ErrQueueFull, a.counters.Open)
	case e.Funds != nil && e.Funds.cover(claimed) != nil:
		return e.Funds.cover(claimed)
	case !a.leases.bind(e):
		return ErrNotLeased
	}
	a.claimed[h] = claimed
	a.counters.Open++
	return nil
}

func (a *addition) store(s *session) error {
	j, now := a.j, time.Now().UnixMilli()
	if err := a.insert(s, now); err != nil {
		return err
	}
	if err := j.updateDerived(s, a.fresh, a.owed, now); err != nil {
		return err
	}
	if err := s.execEach(`UPDATE messages SET body = $3, reference = $4 WHERE relay = $1 AND seq = $2`,
		mapped(a.updated, func(r *Record) []any {
			return []any{j.id, r.Seq, encode(r.Signed), orNull(r.Customer.qualify(r.Reference))}
		})); err != nil {
		return err
	}
	if _, err := j.save(s, a.updated); err != nil {
		return err
	}
	if err := j.keepPermits(s, slices.Concat(a.fresh, a.updated)); err != nil {
		return err
	}
	if err := a.missed.store(); err != nil {
		return err
	}
	return a.leases.store(s)
}

func (a *addition) insert(s *session, now int64) error {
	if len(a.fresh) == 0 {
		return nil
	}
	var messages, recipients, spans [][]any
	for _, r := range a.fresh {
		m := r.Signed
		nonce := m.Claim().Nonce
		reference := orNull(r.Customer.qualify(r.Reference))
		messages = append(messages, []any{a.j.id, r.Seq, r.ID[:], m.From[:], m.Token[:], nonce.PaddedBytes(32), reference, encode(m)})
		for p := range m.Payments {
			recipients = append(recipients, []any{a.j.id, r.Seq / sectionSize, m.Payments[p].To[:], r.Seq})
		}
	}
	for _, run := range runsOf(a.fresh, a.shareSpan) {
		for span := range slices.Chunk(run, maxSpan) {
			r := span[0]
			var laneNonce []byte
			if a.lanes[r] != nil {
				laneNonce = r.Signed.Nonce.PaddedBytes(32)
			}
			spans = append(spans, append(a.j.spanArgs(span, now), orNull(r.Submitter), r.Signed.Token[:], int64(len(r.Signed.Payments)),
				r.Admitted.UnixMilli(), int64(r.OpenAt), orNull(r.anonymousPayer()), a.lanes[r], laneNonce))
		}
	}
	if err := s.insert(`INSERT INTO messages (relay, seq, id, payer, token, nonce, reference, body) VALUES %s`, messages); err != nil {
		return err
	}
	if err := s.insert(`INSERT INTO recipients (relay, section, recipient, message) VALUES %s ON CONFLICT DO NOTHING`, recipients); err != nil {
		return err
	}
	if err := s.insert(`INSERT INTO progress (relay, first_seq, last_seq, `+stateColumns+`,
		submitter, token, payments, admitted_ms, open_at, anonymous_payer, lane, lane_nonce) VALUES %s`, spans); err != nil {
		return err
	}
	return s.exec(`UPDATE relays SET last_message = $2 WHERE id = $1`, a.j.id, a.counters.LastSeq)
}

// shareSpan reports whether two new messages can share a row of progress. One in a lane has its own.
func (a *addition) shareSpan(r, next *Record) bool {
	return sameState(r, next) && r.Submitter == next.Submitter && r.Admitted.Equal(next.Admitted) && r.OpenAt == next.OpenAt &&
		r.Signed.Token == next.Signed.Token && len(r.Signed.Payments) == len(next.Signed.Payments) &&
		r.anonymousPayer() == next.anonymousPayer() && a.lanes[r] == nil && a.lanes[next] == nil
}

func (r *Record) anonymousPayer() (payer common.Address) {
	if r.Origin == Anonymous {
		payer = r.Signed.From
	}
	return payer
}
