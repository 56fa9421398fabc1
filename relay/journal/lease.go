package journal

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// LeaseRule says what right a payer must have to a nonce that someone else issues.
type LeaseRule int

// The rules, from lax to strict. Under each, the nonce is then not handed out while the message lives.
const (
	AnyNonce    LeaseRule = iota // none: the chain decides between rivals
	UnusedNonce                  // it is not held by another payer
	LeasedNonce                  // it was handed to this payer, and to nobody since
)

type issuedNonce struct {
	issuer common.Address
	nonce  uint256.Int
}

// leaseCheck turns the leases of one commit's entries into reservations for their messages' lives.
type leaseCheck struct {
	journal *Journal
	held    map[issuedNonce]*Reservation
	bound   []Reservation
}

func (j *Journal) loadLeases(s *session, entries []Entry) (*leaseCheck, error) {
	var keys []issuedNonce
	for _, e := range entries {
		if e.Submitter != (common.Address{}) {
			keys = append(keys, issuedNonce{e.Submitter, e.Signed.Nonce})
		}
	}
	found, err := j.reservations(s, keys)
	check := &leaseCheck{journal: j, held: map[issuedNonce]*Reservation{}}
	for i := range found {
		check.held[keys[i]] = found[i]
	}
	return check, err
}

func (c *leaseCheck) bind(e *Entry) bool {
	if e.Submitter == (common.Address{}) {
		return true
	}
	key := issuedNonce{e.Submitter, e.Signed.Nonce}
	held := c.held[key]
	own := held != nil && held.Payer == e.Signed.From
	unused := held == nil || held.FreeAt <= time.Now().Unix()
	if !own && (e.Lease == LeasedNonce || e.Lease == UnusedNonce && !unused) {
		return false
	}
	if held == nil {
		held = &Reservation{Issuer: key.issuer, Nonce: key.nonce, Lane: NoLane}
		c.held[key] = held
	}
	held.Keep(&e.Signed.Message)
	c.bound = append(c.bound, *held)
	return true
}

func (c *leaseCheck) store(s *session) error {
	return (&NonceBook{c.journal, s}).Put(c.bound...)
}
