package store

import (
	"context"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

// MaxLabelled is how many of the messages that were posted with one reference are read.
const MaxLabelled = 32

// onChain is the condition for the rows of every relay of chain $1.
const onChain = `relay IN (SELECT id FROM relays WHERE chain = $1)`

// ReferenceHistory holds the messages that may have paid for a reference, on any relay of a chain.
type ReferenceHistory struct {
	// Messages has each relay's latest order, and then the other messages that have or had the reference.
	Messages  []*relay.Message
	Truncated bool // more have it than were read
}

// History returns the history of a customer's reference, which is empty for the empty reference.
func (j *Journal) History(ctx context.Context, customer Customer, reference string) (ReferenceHistory, error) {
	return j.history(j.db.reader(ctx), customer.qualify(reference))
}

func (j *Journal) history(s *session, reference string) (h ReferenceHistory, err error) {
	if reference == "" {
		return h, nil
	}
	if h.Messages, err = j.latestOrders(s, reference); err != nil {
		return h, err
	}
	// An order's earlier attempts had ended when the next was prepared, so they count only if executed.
	// Pruning moves a message from this table to the next, so the two are read in that order.
	held, err := values[body](s, `SELECT body AS value FROM messages m WHERE reference = $2 AND `+onChain+`
		AND (NOT EXISTS (SELECT 1 FROM preparations p
				WHERE p.payer = m.payer AND p.nonce = m.nonce AND p.relay = m.relay AND p.attempt > 0 AND p.reference = $2)
			OR 'executed' = (SELECT status FROM progress g
				WHERE g.relay = m.relay AND g.last_seq >= m.seq ORDER BY g.last_seq LIMIT 1))
		ORDER BY relay, seq LIMIT $3`,
		[]any{j.chain.id, storable(reference), MaxLabelled + 1})
	if err != nil {
		return h, err
	}
	pruned, err := values[body](s, `SELECT body AS value FROM paid_references WHERE reference = $2 AND `+onChain+` ORDER BY relay`,
		[]any{j.chain.id, storable(reference)})
	h.Messages = lo.UniqBy(append(h.Messages, mapped(append(pruned, held...), body.message)...), (*relay.Message).ID)
	h.Truncated = len(held) > MaxLabelled
	return h, err
}

// latestOrders returns the last message that each relay of the chain prepared for a reference.
func (j *Journal) latestOrders(s *session, reference string) ([]*relay.Message, error) {
	found, err := values[body](s, `SELECT body AS value FROM preparations p WHERE reference = $2 AND attempt > 0 AND `+onChain+`
		AND attempt = (SELECT MAX(attempt) FROM preparations l WHERE l.reference = $2 AND l.relay = p.relay AND l.attempt > 0)
		ORDER BY attempt DESC, relay`, []any{j.chain.id, storable(reference)})
	return mapped(found, body.message), err
}
