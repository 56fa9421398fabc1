// Package nonce chooses messages' nonces: consecutive ones, so that they share storage, and never one
// that was signed before. It keeps its state in the journal, so any number of goroutines and processes
// can choose at once.
package nonce

import (
	"context"

	"github.com/transferrelay/transferrelay/internal/nonces"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// ErrEvicts says that a nonce is a window or more ahead of a message of its lane that is still live.
var ErrEvicts = nonces.ErrEvicts

// Chooser hands out the nonces of one relay. It is safe for concurrent use.
type Chooser struct{ chooser *nonces.Chooser }

// New returns a chooser that consults the chain.
func New(j *journal.Journal, client *relay.Client) *Chooser {
	return &Chooser{nonces.New((*store.Journal)(j), client)}
}

// Offline returns a chooser that has only the journal. It is as safe, but may open more storage
// slots, since it cannot see which nonces of a sliding window are spent.
func Offline(j *journal.Journal, variant *relay.Variant) *Chooser {
	return &Chooser{nonces.Offline((*store.Journal)(j), variant)}
}

// Assign sets the Nonce of each message to one of its payer's own, which anyone may submit. The
// messages' payers and times must be set, and must not change afterwards.
func (c *Chooser) Assign(ctx context.Context, messages ...*relay.Message) error {
	return c.chooser.Assign(ctx, messages...)
}

// Record notes a message whose nonce was picked by hand, so that the nonce is not handed out. Using a
// nonce twice on purpose is allowed: it is how a payer replaces a message. On a sliding relay it returns
// [ErrEvicts] if the message would evict a live one that this journal knows of, in any lane.
func (c *Chooser) Record(ctx context.Context, m *relay.Message) error {
	return c.chooser.Record(ctx, m)
}
