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

// Chooser hands out the nonces of one relay. It is safe for concurrent use.
type Chooser struct{ chooser *nonces.Chooser }

// New returns a chooser that consults the chain.
func New(j *journal.Journal, client *relay.Client) *Chooser {
	return &Chooser{nonces.New((*store.Journal)(j), client)}
}

// Assign sets the Nonce of each message to one of its payer's own, which anyone may submit. The
// messages' payers and times must be set, and must not change afterwards.
func (c *Chooser) Assign(ctx context.Context, messages ...*relay.Message) error {
	return c.chooser.Assign(ctx, messages...)
}
