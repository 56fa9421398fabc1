package relayer

import (
	"bytes"
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// ErrNotHeld says that a cancellation names no message that the relayer holds and that can still execute.
var ErrNotHeld = relay.NewReason("not_held", "the cancellation covers no pending message that this relayer holds")

// maxCancellationGas bounds what a smart account's check of a cancellation may cost the relayer.
const maxCancellationGas = 2_000_000

// Cancel stores a payer's signed cancellation with the messages that it covers, and returns their
// reports. From then on they are not sent, and [Relayer.Run] sends the cancellation in their place.
// One that is already submitted may still execute. If the error has a [relay.ReasonCode], the
// cancellation is at fault.
func (r *Relayer) Cancel(ctx context.Context, cancellation *relay.SignedCancellation) ([]relay.Report, error) {
	cancellation = new(*cancellation)
	if err := r.client.VerifyCancellation(ctx, cancellation); err != nil {
		return nil, err
	}
	call := r.client.ExecuteCancellation(cancellation)
	for checked := false; ; checked = true {
		records, err := r.journal.Executable(ctx, cancellation.From, cancellation.Covers)
		if err != nil {
			return nil, err
		}
		if len(records) == 0 {
			return nil, ErrNotHeld
		}
		if !checked {
			if _, err := r.cancellationGas(ctx, call); err != nil {
				return nil, err
			}
		}
		var reports []relay.Report
		var changed []*journal.Record
		for _, record := range records {
			if _, inHand := record.Holder(); !bytes.Equal(record.Cancellation, call.Data) {
				if record.Cancellation = call.Data; !inHand {
					record.Requeue()
				}
				changed = append(changed, record)
			}
			reports = append(reports, record.Report)
		}
		// A message that a key has just moved is not saved, and is read again.
		if saved, err := r.journal.Save(ctx, changed...); err != nil {
			return nil, err
		} else if len(saved) == len(changed) {
			r.news.fire()
			return reports, nil
		}
	}
}

func (r *Relayer) cancellationGas(ctx context.Context, call relay.Call) (uint64, error) {
	gas, err := r.backend.EstimateGas(ctx, ethereum.CallMsg{To: call.To, Data: call.Data})
	if err = relay.Explain(err); err != nil {
		return 0, fmt.Errorf("try the cancellation: %w", err)
	}
	if gas > maxCancellationGas {
		return 0, fmt.Errorf("%w: the cancellation needs %d", relay.ErrOutOfGas, gas)
	}
	return gas + gas/5, nil
}

// sendCancellations sends the cancellations that stand in for some of the messages, and returns the others.
func (w *worker) sendCancellations(ctx context.Context, records []*journal.Record) ([]*journal.Record, error) {
	withdrawn, rest := split(records, func(record *journal.Record) bool { return record.Cancellation != nil })
	for len(withdrawn) > 0 {
		call := relay.Call{To: new(w.client.Domain().Relay), Data: withdrawn[0].Cancellation}
		var covered []*journal.Record
		covered, withdrawn = split(withdrawn, func(record *journal.Record) bool { return bytes.Equal(record.Cancellation, call.Data) })

		gas, err := w.cancellationGas(ctx, call)
		switch why := err; {
		case err == nil:
			err = unlessPassing(w.send(ctx, call, gas, covered))
		case relay.ReasonCode(err) != "":
			err = w.turnAway(ctx, covered, func(*journal.Record) error { return fmt.Errorf("%w (%s)", ErrWithdrawn, why.Error()) })
		}
		if err != nil {
			return nil, err
		}
	}
	return rest, nil
}
