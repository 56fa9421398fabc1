package store

import (
	"context"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Stall is why a key cannot send at present. It is stored once for the key, and not with each of the
// messages that wait for it.
type Stall struct {
	Reason     string
	ReasonCode string `db:"reason_code"`
}

// Stalls returns the keys that could not send when they last tried. While sending is paused, it has
// that under the zero address.
func (j *Journal) Stalls(ctx context.Context) (map[common.Address]Stall, error) {
	type row struct {
		Account common.Address
		Stall
	}
	found, err := list[row](j.db.reader(ctx), `SELECT account, reason, reason_code FROM stalls WHERE relay = $1`, j.id)
	if err != nil {
		return nil, err
	}
	paused, err := j.paused(j.db.reader(ctx))
	if paused {
		found = append(found, row{Stall: Stall{ErrPaused.Error(), relay.ReasonCode(ErrPaused)}})
	}
	return lo.Associate(found, func(r row) (common.Address, Stall) { return r.Account, r.Stall }), err
}

// SetStall records why a key cannot send or, given the zero Stall, that it can.
func (j *Journal) SetStall(ctx context.Context, key common.Address, stall Stall) error {
	if stall == (Stall{}) {
		return j.db.exec(ctx, `DELETE FROM stalls WHERE relay = $1 AND account = $2`, j.id, key)
	}
	return j.db.exec(ctx, `INSERT INTO stalls (relay, account, reason, reason_code) VALUES ($1, $2, $3, $4)
		ON CONFLICT (relay, account) DO UPDATE SET reason = $3, reason_code = $4`, j.id, key, storable(stall.Reason), stall.ReasonCode)
}

// AwaitedKey returns the key on which a message's progress depends, or zero if any will do.
func (r *Record) AwaitedKey() common.Address {
	if r.State == Submitted {
		return r.Carrier.Key
	}
	return r.Submitter
}
