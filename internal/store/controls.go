package store

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// The errors of an admin's controls: pause, stop and retry.
var (
	ErrPaused  = reasoncode.New("paused", "an admin has paused sending")
	ErrStopped = reasoncode.New("stopped", "an admin has stopped the relayer from sending it")
	ErrNotHeld = reasoncode.New("not_held",
		"this relayer does not hold the message: it was not posted, was refused, or has been pruned. It may be executed all the same")
	errTooLate = reasoncode.New("too_late", "the message is not waiting to be sent")
)

// SetPaused stops or restarts the sending of new transactions for the relay, by every process.
func (j *Journal) SetPaused(ctx context.Context, paused bool) error {
	return j.db.exec(ctx, `UPDATE relays SET paused = $2 WHERE id = $1`, j.id, paused)
}

func (j *Journal) paused(s *session) (bool, error) {
	return value[bool](s, `SELECT paused AS value FROM relays WHERE id = $1`, j.id)
}

// Stop rejects a message that is not in a transaction, so that only [Journal.Retry] queues it again.
func (j *Journal) Stop(ctx context.Context, id common.Hash) (*Record, error) {
	return j.changeUnsent(ctx, id, func(r *Record) {
		why := fmt.Errorf("%w; anyone can still execute it until its expiry or cancellation is final", ErrStopped)
		r.Close(relay.Rejection(id, why), common.Hash{})
	})
}

// Retry makes a message that waits, or is rejected, ready to be sent.
func (j *Journal) Retry(ctx context.Context, id common.Hash) (*Record, error) {
	return j.changeUnsent(ctx, id, func(r *Record) {
		r.Failures = 0
		r.Requeue()
	})
}

func (j *Journal) changeUnsent(ctx context.Context, id common.Hash, change func(*Record)) (r *Record, err error) {
	err = j.db.write(ctx, func(s *session) error {
		records, err := j.get(s, id)
		if err != nil {
			return err
		}
		r = records[0]
		if r == nil {
			return ErrNotHeld
		}
		if r.Status != relay.Queued && r.Status != relay.Rejected {
			return fmt.Errorf("%w: it is %s", errTooLate, r.Status)
		}
		change(r)
		_, err = j.save(s, records)
		return err
	})
	return r, err
}
