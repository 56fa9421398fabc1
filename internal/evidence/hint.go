package evidence

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// CheckReceipt tests someone else's claim that a transaction executed a message, which needs no
// search of logs. It returns nil unless the transaction's receipt bears the claim out.
func (f *Finder) CheckReceipt(ctx context.Context, message *relay.Signed, txHash common.Hash, view relay.View) (*relay.Closure, error) {
	q := &inquiry{Finder: f, view: view, found: map[relay.Claim]*relay.Closure{}, hashes: map[uint64]common.Hash{}}
	record := new(store.Record)
	record.ID, record.Signed = message.ID(), message
	if err := q.askReceipt(ctx, txHash, []*store.Record{record}); err != nil {
		return nil, err
	}
	return q.found[message.Claim()], q.remember(ctx)
}
