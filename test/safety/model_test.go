package safety

import (
	"maps"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

const (
	windowSize = 128
	jumpLimit  = 10_000
)

// model is the rules of a relay and a plain token in the simplest terms. It uses none of the library's logic.
type model struct {
	sliding, shared bool

	// The block at hand.
	time uint64
	tx   common.Hash

	balances  map[common.Address]uint64
	spent     map[relay.Claim]evidence // by the account whose record holds the nonce
	closed    map[relay.Claim]evidence // by payer: cancelled, or left behind by a window
	floors    map[relay.Claim]uint64   // by the first nonce of a lane
	forgeries map[*relay.Signed]bool
}

type evidence struct {
	status relay.Status
	id, tx common.Hash
	time   uint64
}

func newModel(variant *relay.Variant) *model {
	return &model{
		sliding: variant == relay.Sliding, shared: variant == relay.Shared,
		balances: map[common.Address]uint64{}, spent: map[relay.Claim]evidence{}, closed: map[relay.Claim]evidence{},
		floors: map[relay.Claim]uint64{}, forgeries: map[*relay.Signed]bool{},
	}
}

// atomically undoes a change that reports failure.
func (m *model) atomically(change func() bool) bool {
	before := *m
	m.balances, m.spent, m.closed, m.floors = maps.Clone(m.balances), maps.Clone(m.spent), maps.Clone(m.closed), maps.Clone(m.floors)
	ok := change()
	if !ok {
		*m = before
	}
	return ok
}

// execute runs a frame, all or nothing.
func (m *model) execute(submitter common.Address, frame ...*relay.Signed) bool {
	return m.atomically(func() bool {
		for _, message := range frame {
			if !m.authorize(submitter, message) || !m.pay(message) {
				return false
			}
		}
		return true
	})
}

// executeNested runs a message whose token submits another before it makes the first payment.
func (m *model) executeNested(submitter common.Address, outer, inner *relay.Signed) (executed []*relay.Signed) {
	ok := m.atomically(func() bool {
		if !m.authorize(submitter, outer) {
			return false
		}
		if m.execute(outer.Token, inner) {
			executed = append(executed, inner)
		}
		return m.pay(outer)
	})
	if !ok {
		return nil
	}
	return append(executed, outer)
}

func (m *model) authorize(submitter common.Address, message *relay.Signed) bool {
	claim, record := message.Claim(), m.record(message.Claim())
	inTime := message.ValidAfter.Uint64() < m.time && m.time < message.ValidBefore.Uint64()
	mayBeSubmitted := record.Payer == message.From || record.Payer == submitter
	if m.forgeries[message] || !inTime || !mayBeSubmitted || m.isClosed(claim) || !m.slide(claim) {
		return false
	}
	m.spent[record] = evidence{relay.Executed, message.ID(), m.tx, m.time}
	return true
}

func (m *model) pay(message *relay.Signed) bool {
	for _, payment := range message.Payments {
		amount := payment.Amount.Uint64()
		if m.balances[message.From] < amount {
			return false
		}
		m.balances[message.From] -= amount
		m.balances[payment.To] += amount
	}
	return true
}

// cancel takes nonces in rising order.
func (m *model) cancel(payer common.Address, nonces []uint256.Int) bool {
	return m.atomically(func() (closedAny bool) {
		for _, nonce := range nonces {
			if claim := (relay.Claim{Payer: payer, Nonce: nonce}); !m.isClosed(claim) {
				if !m.slide(claim) {
					return false
				}
				m.closed[claim], closedAny = evidence{status: relay.Cancelled, tx: m.tx, time: m.time}, true
			}
		}
		return closedAny
	})
}

func (m *model) moveWindow(to relay.Claim) bool {
	lane, seq := laneOf(to)
	if seq <= m.floors[lane] || seq >= m.floors[lane]+jumpLimit {
		return false
	}
	m.raiseFloor(lane, seq, relay.Cancelled)
	return true
}

func (m *model) slide(claim relay.Claim) bool {
	lane, seq := laneOf(claim)
	if m.sliding && seq >= m.floors[lane]+jumpLimit {
		return false
	}
	if m.sliding && seq >= m.floors[lane]+windowSize {
		m.raiseFloor(lane, seq-windowSize+1, relay.Superseded)
	}
	return true
}

func (m *model) raiseFloor(lane relay.Claim, floor uint64, status relay.Status) {
	for claim := lane; m.floors[lane] < floor; m.floors[lane]++ {
		if claim.Nonce[0] = m.floors[lane]; !m.isClosed(claim) {
			m.closed[claim] = evidence{status: status, tx: m.tx, time: m.time}
		}
	}
}

func (m *model) isClosed(claim relay.Claim) bool {
	return m.closed[claim].status != "" || m.spent[m.record(claim)].status != ""
}

// status returns what must be reported of a message, and the transaction that shows it.
func (m *model) status(message *relay.Signed) (relay.Status, common.Hash) {
	closed, spent := m.closed[message.Claim()], m.spent[m.record(message.Claim())]
	// What becomes of its nonce after a message has expired does not change its status.
	inTime := func(e evidence) bool { return e.status != "" && e.time < message.ValidBefore.Uint64() }
	switch {
	case inTime(closed):
		return closed.status, closed.tx
	case spent.id == message.ID():
		return relay.Executed, spent.tx
	case closed.status == "" && inTime(spent):
		return relay.Superseded, spent.tx
	case message.ValidBefore.Uint64() <= m.time:
		return relay.Expired, common.Hash{}
	}
	return relay.Open, common.Hash{}
}

func (m *model) record(claim relay.Claim) relay.Claim {
	if m.shared {
		claim.Payer = common.Address(new(claim.Nonce.Bytes32())[:common.AddressLength])
	}
	return claim
}

func laneOf(claim relay.Claim) (first relay.Claim, seq uint64) {
	seq, claim.Nonce[0] = claim.Nonce[0], 0
	return claim, seq
}
