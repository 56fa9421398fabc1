package relayer

import "github.com/transferrelay/transferrelay/internal/store"

// Journal lets tests read what the relayer has stored.
func (r *Relayer) Journal() *store.Journal { return r.journal }
