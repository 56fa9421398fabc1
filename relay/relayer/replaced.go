package relayer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// The relay keeps two messages with one nonce from both executing. It does not know that an id can
// be signed for two versions of a file, or on two relays. This file keeps us from sending the
// leftovers of one version once another has been paid.

// idLane identifies one version of what an id pays: the lane that is derived from the id, by its first nonce, and for a
// run the seal of its rows.
type idLane struct {
	first relay.Claim
	seal  lane.Seal
}

// idLaneOf returns the zero idLane for a message whose nonce does not follow from an id.
func (w *worker) idLaneOf(record *store.Record) idLane {
	variant, m := w.client.Variant(), &record.Signed.Message
	if m.Kind == relay.Authorization || !lane.IsDerived(variant, m.Nonce) || variant.Issuer(m.From, m.Nonce) != m.From {
		return idLane{}
	}
	number, _ := variant.Position(m.Nonce)
	first := relay.Claim{Payer: m.From, Nonce: variant.Nonce(m.From, number, 0)}
	if !lane.IsRun(number) {
		return idLane{first: first}
	}
	if seal, sealed := lane.SealOf(m); sealed {
		return idLane{first: first, seal: seal}
	}
	return idLane{} // `pay` did not make it
}

// checkReplaced refuses the messages whose id has paid something else.
func (w *worker) checkReplaced(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	withID := lo.Filter(records, func(record *store.Record, _ int) bool { return w.idLaneOf(record) != idLane{} })
	if len(withID) == 0 {
		return records, nil
	}
	others, err := w.otherRelays(ctx)
	if err != nil {
		return nil, err
	}
	head, err := w.node.Head(ctx, 0)
	if err != nil {
		return nil, err
	}
	view := relay.View{Head: relay.Block{Number: head.Number, Time: head.Time}} // a payment counts, final or not
	going := map[relay.Claim]*store.Record{}                                    // by lane, a message of the one version that goes now
	var stopped []*store.Record
	for _, group := range lo.PartitionBy(withID, w.idLaneOf) {
		key := w.idLaneOf(group[0])
		why, err := w.checkLaneReplaced(searchingFor(ctx, group[0].Origin), key, &group[0].Signed.Message, others, view)
		if err == nil && why == nil {
			why, err = w.otherVersionInFlight(ctx, key, going[key.first], records)
		}
		if err != nil {
			return nil, err
		}
		if why == nil {
			going[key.first] = group[len(group)-1]
			continue
		}
		if err := w.refuse(ctx, group, func(*store.Record) error { return why }); err != nil {
			return nil, err
		}
		stopped = append(stopped, group...)
	}
	return lo.Without(records, stopped...), nil
}

// otherRelays returns finders for the chain's other standard relays. It looks again each minute, in case one was
// deployed.
func (w *worker) otherRelays(ctx context.Context) (_ []*evidence.Finder, err error) {
	if w.now().Sub(w.othersAt) > time.Minute {
		if w.others, err = w.evidence.OtherRelays(ctx); err != nil {
			return nil, err
		}
		w.othersAt = w.now()
	}
	return w.others, nil
}

// claims returns the nonces that the lane's id can have used on a relay of any variant.
func (l idLane) claims(own, on *relay.Variant) []relay.Claim {
	number, _ := own.Position(l.first.Nonce)
	return lo.Times(lo.Ternary(lane.IsRun(number), lane.RunWidth, 1), func(i int) relay.Claim {
		return relay.Claim{Payer: l.first.Payer, Nonce: on.Nonce(l.first.Payer, number, uint64(i))}
	})
}

// checkLaneReplaced returns the reason, if there is one, not to send a lane's messages, of which m is one.
func (w *worker) checkLaneReplaced(
	ctx context.Context, l idLane, m *relay.Message, others []*evidence.Finder, view relay.View,
) (why, err error) {
	// The lanes of a long run cannot be found from each other, so the journal links them.
	long := l.seal != 0 && l.seal.MaxMessages() > lane.RunWidth
	if long {
		if replaced, err := w.journal.IsReplaced(ctx, m); replaced || err != nil {
			return errRunReplaced, err
		}
	}
	for _, finder := range append([]*evidence.Finder{w.evidence}, others...) {
		if finder == w.evidence && l.seal == 0 {
			continue // a single payment has one nonce, which the relay guards
		}
		closures, err := finder.RunClosures(ctx, m.Token, l.claims(w.client.Variant(), finder.Client().Variant()), view)
		if err != nil {
			return nil, err
		}
		for _, closure := range closures {
			switch {
			case closure == nil:
			case closure.Cause == relay.Untraced:
				why = errRunUntraced
			case closure.Cause != relay.ByMessage:
			case finder != w.evidence || l.isOtherVersion(closure.Message):
				if long {
					err = w.journal.MarkReplaced(ctx, m)
				}
				where := finder.Client().Domain().Relay
				return fmt.Errorf("%w, in transaction %s on relay %s", errRunReplaced, closure.TxHash, where), err
			}
		}
	}
	return why, nil
}

// isOtherVersion reports whether a message of this lane belongs to a run with another seal.
func (l idLane) isOtherVersion(m *relay.Message) bool {
	_, sealed := lane.SealOf(m)
	return sealed && m.ValidAfter != *uint256.NewInt(uint64(l.seal))
}

// otherVersionInFlight returns the reason to wait, if another version of a run is on its way into a block.
func (w *worker) otherVersionInFlight(ctx context.Context, l idLane, going *store.Record, picked []*store.Record) (why, err error) {
	if l.seal == 0 {
		return nil, nil
	}
	if going != nil {
		return store.ConflictWith(going.ID), nil
	}
	claimants, err := w.journal.Claimants(ctx, l.claims(w.client.Variant(), w.client.Variant()))
	for _, rival := range lo.Flatten(lo.Values(claimants)) {
		if seal, sealed := lane.SealOf(&rival.Signed.Message); sealed && seal != l.seal && w.isUnderWay(rival, picked) {
			return store.ConflictWith(rival.ID), nil
		}
	}
	return nil, err
}

// isUnderWay reports whether a message is in flight, or another key of this loop is planning it.
func (w *worker) isUnderWay(record *store.Record, picked []*store.Record) bool {
	w.planning.mu.Lock()
	defer w.planning.mu.Unlock()
	return record.State == store.Submitted ||
		record.State == store.Ready && w.planning.seqs[record.Seq] && !slices.Contains(seqsOf(picked), record.Seq)
}
