package relayer

import (
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Journal lets tests read what the relayer has stored.
func (r *Relayer) Journal() *store.Journal { return r.journal }

// Client lets tests use the relayer's own connection.
func (r *Relayer) Client() *relay.Client { return r.client }
