package payout

import (
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

// begunRuns returns the runs to cancel, or to work out a remainder for. It leaves out runs that are not [Run.Known],
// such as one in a token that an edit has added. If no run is known it returns them all, so that each reports
// [ErrUnknownRun].
func (p *Payout) begunRuns() []*Run {
	if !p.Known() {
		return p.Runs
	}
	return lo.Filter(p.allRuns(), func(r *Run, _ int) bool { return r.Known() })
}

// Unseen returns the file's tokens in which neither the journal nor the chain shows a message. [Payout.Cancellations]
// closes no nonce in those tokens.
func (p *Payout) Unseen() []relay.Token {
	return lo.FilterMap(p.Runs, func(r *Run, _ int) (relay.Token, bool) { return r.Token(), !r.Known() && !p.config.SignedElsewhere })
}

// Predecessors is [Run.Predecessors] for each run that has begun.
func (p *Payout) Predecessors() string {
	var texts []string
	for _, r := range p.begunRuns() {
		text := r.Predecessors()
		if len(p.allRuns()) > 1 {
			text += " (in " + TokenName(r.Token()) + ")"
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; and ")
}

// Cancellations is [Run.Cancellations] for each run that has begun, or for all with [Config.SignedElsewhere].
func (p *Payout) Cancellations(lifetime time.Duration) (all []*relay.Cancellation, _ error) {
	runs := p.begunRuns()
	if p.config.SignedElsewhere {
		runs = p.allRuns()
	}
	for _, r := range runs {
		cancellations, err := r.Cancellations(lifetime)
		if err != nil {
			return nil, p.inToken(r, err)
		}
		all = append(all, cancellations...)
	}
	return all, nil
}

// CheckClosed is [Run.CheckClosed] for each run that has begun.
func (p *Payout) CheckClosed() error {
	for _, r := range p.begunRuns() {
		if err := r.CheckClosed(); err != nil {
			return p.inToken(r, err)
		}
	}
	return nil
}

// Owed is [Run.Owed] for each token, unless the file has a conflict that is [ErrMoved]. A token in which
// nothing has begun owes all of its rows, under the id that it has.
func (p *Payout) Owed() (*OwedFile, error) {
	if err := p.CheckClosed(); err != nil {
		return nil, err
	}
	if p.moved != nil {
		return nil, p.moved
	}
	file, asOf := &OwedFile{source: p.file}, uint64(0)
	for _, r := range p.allRuns() {
		owed := subtract(r.rows, nil)
		owed.Token = r.Token()
		owed.OwedHeader = OwedHeader{ID: r.ID(), Payer: r.own.Payer, Relay: r.own.Relay}
		if slices.Contains(p.begunRuns(), r) {
			var err error
			if owed, err = r.Owed(); err != nil {
				return nil, p.inToken(r, err)
			}
		}
		file.Tokens = append(file.Tokens, owed)
		asOf = max(asOf, owed.AsOf)
	}
	for _, owed := range file.Tokens {
		owed.AsOf = asOf // so that findMoved ignores the payments that this file has already subtracted
	}
	return file, nil
}
