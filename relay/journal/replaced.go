package journal

import (
	"context"

	"github.com/transferrelay/transferrelay/relay"
)

const replacedRun = `relay = $1 AND payer = $2 AND seal = $3 AND valid_before = $4`

func (j *Journal) replacedRunArgs(m *relay.Message) []any {
	return []any{j.id, m.From, relay.Seconds(m.ValidAfter), relay.Seconds(m.ValidBefore)}
}

// MarkReplaced records that the payout run which a message is part of has been replaced.
func (j *Journal) MarkReplaced(ctx context.Context, m *relay.Message) error {
	return j.db.write(ctx, func(s *session) error {
		return s.exec(`INSERT INTO replaced_runs VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, j.replacedRunArgs(m)...)
	})
}

// IsReplaced reports whether [Journal.MarkReplaced] was given a message of the same run.
func (j *Journal) IsReplaced(ctx context.Context, m *relay.Message) (replaced bool, err error) {
	err = j.db.read(ctx, func(s *session) error {
		return s.row(`SELECT EXISTS (SELECT 1 FROM replaced_runs WHERE `+replacedRun+`)`, j.replacedRunArgs(m)...).Scan(&replaced)
	})
	return replaced, err
}
