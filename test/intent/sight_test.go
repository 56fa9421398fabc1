package intent

import (
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// This file keeps the user from what no program could make safe. The package comment lists it.

// route is where a payroll's nonces are: one payer's, on one relay.
type route struct {
	relay *relay.Variant
	key   string
}

// signing is a use of pay that signed messages, or may have.
type signing struct {
	sheet *sheet
	route route
	time  uint64      // the chain's
	file  *signedFile // from --sign-only
}

func (s *sequence) usualRoute() route { return route{s.relays[0], payerKey} }

// pickRoute chooses a relay and a key with which to pay a file, now and then unusual ones.
func (s *sequence) pickRoute(m *machine, file *sheet) (via route, ok bool) {
	usual := s.usualRoute()
	via = pick(s, usual, usual, usual, usual, usual, route{s.relays[1], payerKey}, route{s.relays[1], payerKey}, route{s.relays[0], secondKey})
	if signings := s.payroll.signings; len(signings) > 0 && (s.oneIn(2) || !s.canSee(m, via)) {
		via = signings[len(signings)-1].route
	}
	s.awaitLate(m, file)
	return via, s.canSee(m, via)
}

// keptTo reports whether all that was signed for the payroll took one route.
func (s *sequence) keptTo(via route) bool {
	return !slices.ContainsFunc(s.payroll.signings, func(made *signing) bool { return made.route != via })
}

// canSee reports whether a machine that pays by one route can learn of all that took another.
func (s *sequence) canSee(m *machine, via route) bool {
	if m.excused() {
		return s.keptTo(via)
	}
	now := s.ledger()
	for _, made := range s.payroll.signings {
		if made.route == via || s.journalKnows(m, made.route) {
			continue
		}
		live := now.head.Time <= made.time+uint64((relay.DefaultLifetime+time.Minute).Seconds())
		paid := s.payroll.hasPaid(now, made.route)
		if made.route.key != via.key && (live || paid) || live && !paid {
			return false
		}
	}
	return true
}

// journalKnows reports whether a machine's journal has seen all that was signed for a route.
func (s *sequence) journalKnows(m *machine, via route) bool {
	return !slices.ContainsFunc(s.payroll.signings, func(made *signing) bool { return made.route == via && !m.journal.signings[made] })
}

// hasPaid reports whether the chain shows a message of the payroll executed by a route.
func (p *payroll) hasPaid(l *ledger, via route) bool {
	for _, log := range l.executed {
		if log.Address != addressOf(via.relay) || common.BytesToAddress(log.Topics[1][:]) != keyAddress(via.key) || log.BlockNumber <= p.began {
			continue
		}
		for to := range p.meant() {
			if l.moved[transfer{log.TxHash, to}] > 0 {
				return true
			}
		}
	}
	return false
}

// withinSight takes the lag out of some trouble if it could hide a transaction for another file or
// route, of which the machine's journal does not know.
func (s *sequence) withinSight(m *machine, file *sheet, via route, t trouble) trouble {
	if slices.ContainsFunc(s.payroll.signings, func(made *signing) bool {
		return (made.sheet != file || made.route != via) && !m.journal.signings[made]
	}) {
		t.lag = 0
	}
	return t
}

// awaitLate lets the late transactions arrive or get lost, if one may be for another file than this
// and the machine's journal does not know of that file.
func (s *sequence) awaitLate(m *machine, file *sheet) {
	if slices.ContainsFunc(s.payroll.signings, func(made *signing) bool {
		return made.sheet != file && !made.sheet.isOwed && !file.isOwed && !m.journal.signings[made]
	}) {
		s.deliverLate(m)
	}
}
