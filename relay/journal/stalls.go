package journal

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
)

// Stall is why a key cannot send at present. It is stored once for the key, and not with each of the
// messages that wait for it.
type Stall struct{ Reason, ReasonCode string }

// Stalls returns the keys that could not send when they last tried.
func (j *Journal) Stalls(ctx context.Context) (map[common.Address]Stall, error) {
	stalls := map[common.Address]Stall{}
	return stalls, j.db.read(ctx, func(s *session) error {
		return s.query(`SELECT account, reason, reason_code FROM stalls WHERE relay = $1`, []any{j.id}, func(row scanner) error {
			var key common.Address
			var stall Stall
			err := row.Scan(&key, &stall.Reason, &stall.ReasonCode)
			stalls[key] = stall
			return err
		})
	})
}

// SetStall records why a key cannot send or, given the zero Stall, that it can.
func (j *Journal) SetStall(ctx context.Context, key common.Address, stall Stall) error {
	return j.db.write(ctx, func(s *session) error {
		if stall == (Stall{}) {
			return s.exec(`DELETE FROM stalls WHERE relay = $1 AND account = $2`, j.id, key)
		}
		return s.exec(`INSERT INTO stalls VALUES ($1, $2, $3, $4) ON CONFLICT (relay, account) DO UPDATE SET reason = $3, reason_code = $4`,
			j.id, key, storable(stall.Reason), stall.ReasonCode)
	})
}
