package relayer

import (
	"context"
	"fmt"
	"time"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/evidence"
	"github.com/transferrelay/transferrelay/relay/internal/lane"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// The relay keeps two messages with one nonce from both executing. It does not know that an id can
// be signed for two versions of a file, or on two relays. This file keeps us from sending the
// leftovers of one version once another has been paid.

// idLane is the messages of one payer in one lane that follows from an id, all with one seal.
type idLane struct {
	first relay.Claim
	seal  lane.Seal
}

// siftReplaced deals with the messages whose id has paid something else, and returns the rest.
func (w *worker) siftReplaced(ctx context.Context, records []*journal.Record) ([]*journal.Record, error) {
	variant := w.client.Variant()
	groups := map[idLane][]*journal.Record{}
	var order []idLane
	for _, record := range records {
		m := &record.Signed.Message
		if !lane.IsDerived(variant, m.Nonce) || variant.Issuer(m.From, m.Nonce) != m.From {
			continue
		}
		number, _ := variant.Position(m.Nonce)
		key := idLane{first: relay.Claim{Payer: m.From, Nonce: variant.Nonce(m.From, number, 0)}}
		if seal, sealed := lane.SealOf(m); lane.IsRun(number) && sealed {
			key.seal = seal
		} else if lane.IsRun(number) {
			continue // `pay` did not make it
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], record)
	}
	if len(order) == 0 {
		return records, nil
	}
	others, err := w.otherRelays(ctx)
	if err != nil {
		return nil, err
	}
	going := map[relay.Claim]*journal.Record{} // by lane, a message of the one version that goes now
	stopped := map[*journal.Record]bool{}
	for _, key := range order {
		group := groups[key]
		why, err := w.whyReplaced(ctx, key, &group[0].Signed.Message, others)
		if err == nil && why == nil {
			why, err = w.rivalVersion(ctx, key, going[key.first])
		}
		if err == nil && why != nil {
			err = w.turnAway(ctx, group, func(*journal.Record) error { return why })
		}
		if err != nil {
			return nil, err
		}
		for _, record := range group {
			if stopped[record] = why != nil; why == nil {
				going[key.first] = record
			}
		}
	}
	_, rest := split(records, func(record *journal.Record) bool { return stopped[record] })
	return rest, nil
}

// otherRelays is read again now and then, since one may have been deployed meanwhile.
func (w *worker) otherRelays(ctx context.Context) (_ []*evidence.Finder, err error) {
	if time.Since(w.othersAt) > time.Minute {
		if w.others, err = w.evidence.OtherRelays(ctx); err != nil {
			return nil, err
		}
		w.othersAt = time.Now()
	}
	return w.others, nil
}

// claims returns the nonces that the lane's id can have used on a relay of any variant.
func (l idLane) claims(own, on *relay.Variant) []relay.Claim {
	number, _ := own.Position(l.first.Nonce)
	claims := make([]relay.Claim, 1, lane.RunWidth)
	if lane.IsRun(number) {
		claims = claims[:lane.RunWidth]
	}
	for i := range claims {
		claims[i] = relay.Claim{Payer: l.first.Payer, Nonce: on.Nonce(l.first.Payer, number, uint64(i))}
	}
	return claims
}

// whyReplaced returns the reason, if there is one, not to send a lane's messages, of which m is one.
func (w *worker) whyReplaced(ctx context.Context, l idLane, m *relay.Message, others []*evidence.Finder) (why, err error) {
	// The lanes of a long run cannot be found from each other, so the journal links them.
	long := l.seal != 0 && l.seal.MaxMessages() > lane.RunWidth
	if long {
		if replaced, err := w.journal.IsReplaced(ctx, m); replaced || err != nil {
			return ErrRunReplaced, err
		}
	}
	for _, finder := range append([]*evidence.Finder{w.evidence}, others...) {
		if finder == w.evidence && l.seal == 0 {
			continue // a single payment has one nonce, which the relay guards
		}
		closures, err := finder.Closures(ctx, l.claims(w.client.Variant(), finder.Client().Variant()))
		if err != nil {
			return nil, err
		}
		for _, closure := range closures {
			switch {
			case closure == nil:
			case closure.Cause == relay.Untraced:
				why = ErrRunUntraced
			case closure.Cause != relay.ByMessage:
			case finder != w.evidence || closure.Message.ValidAfter != *uint256.NewInt(uint64(l.seal)) && isSealed(closure.Message):
				if long {
					err = w.journal.MarkReplaced(ctx, m)
				}
				return fmt.Errorf("%w, in transaction %s on relay %s", ErrRunReplaced, closure.TxHash, finder.Client().Domain().Relay), err
			}
		}
	}
	return why, nil
}

func isSealed(m *relay.Message) bool {
	_, sealed := lane.SealOf(m)
	return sealed
}

// rivalVersion returns the reason to wait, if another version of a run is on its way into a block.
func (w *worker) rivalVersion(ctx context.Context, l idLane, going *journal.Record) (why, err error) {
	if l.seal == 0 {
		return nil, nil
	}
	if going != nil {
		return journal.Conflict(going.ID), nil
	}
	claimants, err := w.journal.Claimants(ctx, l.claims(w.client.Variant(), w.client.Variant()))
	for _, records := range claimants {
		for _, rival := range records {
			key, held := rival.Holder()
			if seal, sealed := lane.SealOf(&rival.Signed.Message); sealed && seal != l.seal && held && (key != w.key || rival.Stage() == journal.Sent) {
				return journal.Conflict(rival.ID), nil
			}
		}
	}
	return nil, err
}
