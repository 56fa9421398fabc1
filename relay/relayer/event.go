package relayer

import (
	"context"
	"log/slog"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// EventKind is what an [Event] is about.
type EventKind string

// The kinds of event.
const (
	Sent     EventKind = "sent"     // a transaction carrying Messages was saved and broadcast
	Included EventKind = "included" // one has its confirmations, and executed Messages with Payments
	Bumped   EventKind = "bumped"   // a stuck one was replaced with a higher bid
	Reorged  EventKind = "reorged"  // a reorg undid what a transaction had done to Messages
	Troubled EventKind = "troubled" // work is held up by Err, and will resume by itself
)

// Event is something that a Relayer did or met. Changes of messages' statuses are in the journal.
type Event struct {
	Kind               EventKind
	Key                common.Address // zero if it concerns no one key
	TxHash             common.Hash
	Messages, Payments int
	Failed             int      // Included: messages that it carried and neither executed nor cancelled
	GasUsed            uint64   // Included
	Fee                *big.Int // Included: in wei, with a rollup's data fee and operator fee
	Err                error    // Troubled
}

func (r *Relayer) emit(ctx context.Context, e Event) {
	if r.config.Observer != nil {
		r.config.Observer(e)
	}
	log := r.config.Logger
	if e.Key != (common.Address{}) {
		log = log.With(slog.String("key", e.Key.Hex()))
	}
	switch e.Kind {
	case Sent:
		log.InfoContext(ctx, "sent a batch", "txHash", e.TxHash, "messages", e.Messages)
	case Included:
		log.InfoContext(ctx, "settled a batch", "txHash", e.TxHash, "executed", e.Messages, "failed", e.Failed, "gasUsed", e.GasUsed)
	case Reorged:
		log.WarnContext(ctx, "a reorganisation undid a transaction", "txHash", e.TxHash, "messages", e.Messages)
	case Troubled:
		log.WarnContext(ctx, "held up", "cause", e.Err)
	case Bumped: // the sender logs it, with the fees
	}
}
