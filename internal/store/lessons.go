package store

import (
	"context"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// Lessons implements [txmgr.Store].
func (c *Chain) Lessons(ctx context.Context, now time.Time) (map[txmgr.Lesson]uint64, error) {
	type row struct {
		Name  string
		Value uint64
	}
	found, err := list[row](c.db.reader(ctx), `SELECT name, value FROM lessons WHERE chain = $1 AND expires > $2`, c.id, now.Unix())
	return lo.Associate(found, func(r row) (txmgr.Lesson, uint64) { return txmgr.Lesson(r.Name), r.Value }), err
}

// Learn implements [txmgr.Store].
func (c *Chain) Learn(ctx context.Context, lesson txmgr.Lesson, value uint64, until time.Time) error {
	return c.db.exec(ctx, `INSERT INTO lessons (chain, name, value, expires) VALUES ($1, $2, $3, $4)
		ON CONFLICT (chain, name) DO UPDATE SET value = $3, expires = $4`, c.id, string(lesson), int64(value), until.Unix())
}
