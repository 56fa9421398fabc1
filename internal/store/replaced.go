package store

import (
	"context"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

func (j *Journal) replacedRunArgs(m *relay.Message) []any {
	return []any{j.id, m.From, unixtime.Seconds(m.ValidAfter), unixtime.Seconds(m.ValidBefore)}
}

// MarkReplaced records that the payout run which a message is part of has been replaced.
func (j *Journal) MarkReplaced(ctx context.Context, m *relay.Message) error {
	return j.db.exec(ctx, `INSERT INTO replaced_runs (relay, payer, seal, valid_before) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, j.replacedRunArgs(m)...)
}

// IsReplaced reports whether [Journal.MarkReplaced] was given a message of the same run.
func (j *Journal) IsReplaced(ctx context.Context, m *relay.Message) (bool, error) {
	return value[bool](j.db.reader(ctx), `SELECT TRUE AS value FROM replaced_runs
		WHERE relay = $1 AND payer = $2 AND seal = $3 AND valid_before = $4`, j.replacedRunArgs(m)...)
}
