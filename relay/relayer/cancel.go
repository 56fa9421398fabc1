package relayer

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

var errNotHeld = reasoncode.New("not_held", "the cancellation covers no pending message that this relayer holds")

// Cancel stores a payer's signed cancellation with the messages that it covers, and returns their
// reports. From then on they are not sent, and [Relayer.Run] sends the cancellation in their place.
// One that is already submitted may still execute. If the error has a [relay.ReasonCode], the
// cancellation is at fault: not_held says that it covers no message here that can still execute.
func (r *Relayer) Cancel(ctx context.Context, cancellation *relay.SignedCancellation) ([]relay.Report, error) {
	cancellation = new(*cancellation)
	if err := r.client.VerifyCancellation(ctx, cancellation); err != nil {
		return nil, err
	}
	call := r.client.ExecuteCancellation(cancellation)
	first, last := nonceRange(&cancellation.Cancellation)
	for checked := false; ; checked = true {
		records, err := r.journal.Executable(ctx, cancellation.From, first, last)
		if err != nil {
			return nil, err
		}
		records = lo.Filter(records, func(record *store.Record, _ int) bool { return cancellation.Covers(record.Signed.Nonce) })
		if len(records) == 0 {
			return nil, errNotHeld
		}
		if !checked {
			if _, err := r.cancellationGas(ctx, call); err != nil {
				return nil, err
			}
		}
		var reports []relay.Report
		var changed []*store.Record
		for _, record := range records {
			if record.Cancellation != string(call.Data) {
				record.Cancellation = string(call.Data)
				if record.State != store.Submitted {
					record.Requeue()
				}
				changed = append(changed, record)
			}
			reports = append(reports, record.Report)
		}
		// A message that a key has just moved is not saved, and is read again.
		saved, err := r.journal.Save(ctx, changed...)
		if err != nil {
			return nil, err
		}
		if len(saved) == len(changed) {
			r.news.fire()
			return reports, nil
		}
	}
}

// nonceRange returns the lowest and the highest nonce that a cancellation can cover.
func nonceRange(c *relay.Cancellation) (first, last uint256.Int) {
	if c.MoveTo != nil {
		lane, _ := relay.Sliding.Position(*c.MoveTo)
		return relay.Sliding.Nonce(c.From, lane, 0), *c.MoveTo
	}
	first.Lsh(&c.Word, 8)
	return first, *last.AddUint64(&first, 255)
}

func (r *Relayer) cancellationGas(ctx context.Context, call relay.Call) (uint64, error) {
	gas, err := r.backend.EstimateGas(ctx, ethereum.CallMsg{To: call.To, Data: call.Data})
	if err != nil {
		return 0, fmt.Errorf("try the cancellation: %w", relay.Explain(err))
	}
	if gas > cost.MaxCancellationGas {
		return 0, fmt.Errorf("%w: the cancellation needs %d", relay.ErrOutOfGas, gas)
	}
	return cost.WithMargin(gas), nil
}

// sendCancellations sends the cancellations that stand in for some of the messages, and returns the others.
func (s *classRound) sendCancellations(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	withdrawn, rest := lo.FilterReject(records, func(record *store.Record, _ int) bool { return record.Cancellation != "" })
	for _, covered := range lo.PartitionBy(withdrawn, func(record *store.Record) string { return record.Cancellation }) {
		if err := s.sendCancellation(ctx, covered); err != nil {
			return nil, err
		}
	}
	return rest, nil
}

// sendCancellation sends the one cancellation that covers some messages, or else rejects them as withdrawn.
func (s *classRound) sendCancellation(ctx context.Context, covered []*store.Record) error {
	withdraw := func(cause error) error {
		return s.refuse(ctx, covered, func(*store.Record) error { return fmt.Errorf("%w (%s)", errWithdrawn, cause.Error()) })
	}
	if s.funds.NoCancellations != nil {
		return withdraw(s.funds.NoCancellations)
	}
	// Anonymous ones go one at a time, so that the budget has counted each before the next is sent.
	if isAnonymousCancellation(covered[0]) && slices.ContainsFunc(s.inFlightMessages(), isAnonymousCancellation) {
		return s.postponeBehindOthers(ctx, covered)
	}
	call := relay.Call{To: new(s.client.Domain().Relay), Data: []byte(covered[0].Cancellation)}
	gas, err := s.cancellationGas(ctx, call)
	switch {
	case err == nil:
		return ignoreTransient(s.send(ctx, batch.Transaction{Call: call, Gas: gas}, covered))
	case relay.ReasonCode(err) != "":
		return withdraw(err)
	}
	return err
}

func isAnonymousCancellation(record *store.Record) bool {
	return record.Origin == store.Anonymous && record.Cancellation != ""
}
