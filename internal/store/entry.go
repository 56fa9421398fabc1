package store

import (
	"time"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/relay"
)

// NewEntry returns the entry of a message, with no conditions for its admission.
func NewEntry(variant *relay.Variant, m *relay.Signed, origin Origin, admitted time.Time) Entry {
	e := Entry{ID: m.ID(), Signed: m, Origin: origin, Admitted: admitted, Lane: lane.Name(variant, &m.Message)}
	if issuer := variant.Issuer(m.From, m.Nonce); issuer != m.From && m.Kind != relay.Authorization {
		e.Submitter = issuer
	}
	return e
}

// Executed returns the entry for a message that the chain has executed. It is stored whatever the funds, queue or lease.
func (e Entry) Executed(by *relay.Closure) Entry {
	e.Funds = nil
	e.MaxQueued = 0
	e.Lease = AnyNonce
	e.BlockHash = by.BlockHash
	e.Outcome = &relay.Report{ID: e.ID, Status: relay.Executed, TxHash: by.TxHash, BlockNumber: by.BlockNumber, Final: by.Final}
	return e
}
