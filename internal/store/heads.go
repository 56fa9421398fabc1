package store

import (
	"context"
	"time"
)

// ShareHead notes the head of one instance's node, and returns the highest that any instance of the relay's
// service has seen. A head that nobody has seen for maxAge is forgotten, since its instance may have stopped.
func (j *Journal) ShareHead(ctx context.Context, number uint64, now time.Time, maxAge time.Duration) (highest uint64, err error) {
	err = j.db.write(ctx, func(s *session) (err error) {
		if err := s.exec(`UPDATE relays SET head_number = $2, head_seen_ms = $3
			WHERE id = $1 AND (head_number <= $2 OR head_seen_ms < $4)`,
			j.id, int64(number), now.UnixMilli(), now.Add(-maxAge).UnixMilli()); err != nil {
			return err
		}
		highest, err = value[uint64](s, `SELECT head_number AS value FROM relays WHERE id = $1`, j.id)
		return err
	})
	return highest, err
}
