package store

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

// State is where a message stands in the relayer's work. It is finer than the status that users see.
type State string

// The states of a message. Their names are stored.
const (
	Ready      State = "ready"
	Scheduled  State = "scheduled"
	Postponed  State = "postponed"
	Submitted  State = "submitted"
	Confirming State = "confirming"
	Stopped    State = "stopped"
	Abandoned  State = "abandoned"
	Finished   State = "finished"
)

// StateRule is one row of [States].
type StateRule struct {
	State    State
	Means    string
	Statuses []relay.Status // those that a message in this state can show
	Next     []State        // the states that it can move to
}

var (
	queued  = []relay.Status{relay.Queued}
	inBlock = []relay.Status{relay.Executed, relay.Cancelled, relay.Superseded}
)

// States is the life of a message. The database refuses any change that is not listed here, and
// docs/journal.md shows the same table. A state that lists itself can change its status or its reason.
var States = []StateRule{
	{
		Ready, "it goes in the next batch", queued,
		[]State{Ready, Scheduled, Postponed, Submitted, Confirming, Stopped, Finished},
	},
	{
		Scheduled, "it is not valid yet", queued,
		[]State{Ready, Scheduled, Confirming, Stopped, Finished},
	},
	{
		Postponed, "it could not be sent, and will be tried again", queued,
		[]State{Ready, Postponed, Confirming, Stopped, Finished},
	},
	{
		Submitted, "it is in a transaction that waits for a block", []relay.Status{relay.Submitted},
		[]State{Ready, Postponed, Submitted, Confirming, Stopped, Finished},
	},
	{
		Confirming, "its nonce was closed in a block that a reorg could still remove", inBlock,
		[]State{Postponed, Submitted, Confirming, Stopped, Finished},
	},
	{
		Stopped, "it will not be sent, and is watched until its expiry is final",
		[]relay.Status{relay.Rejected, relay.Expired, relay.Unknown},
		[]State{Ready, Scheduled, Confirming, Stopped, Abandoned, Finished},
	},
	{
		Abandoned, "its expiry is final, and no node has shown what spent its nonce", []relay.Status{relay.Unknown},
		[]State{Finished},
	},
	{
		Finished, "its status is final", append([]relay.Status{relay.Expired}, inBlock...),
		nil,
	},
}

// Open reports whether the relayer still means to execute a message in this state.
func (s State) Open() bool { return s == Ready || s == Scheduled || s == Postponed || s == Submitted }

// stateFor returns the state of a message that has an outcome.
func stateFor(outcome relay.Report) State {
	switch {
	case outcome.Final:
		return Finished
	case slices.Contains(inBlock, outcome.Status):
		return Confirming
	}
	return Stopped
}

// legalMove is a row of the table that the database's trigger consults.
type legalMove struct {
	From   State        `db:"from_state"`
	To     State        `db:"to_state"`
	Status relay.Status `db:"to_status"`
}

// storeLegalMoves copies [States] into the database, unless it is there already.
func (db *DB) storeLegalMoves(ctx context.Context) error {
	var moves []legalMove
	for _, from := range States {
		for _, to := range States {
			for _, status := range to.Statuses {
				if slices.Contains(from.Next, to.State) {
					moves = append(moves, legalMove{from.State, to.State, status})
				}
			}
		}
	}
	stored, err := list[legalMove](db.reader(ctx), `SELECT from_state, to_state, to_status FROM legal_moves`)
	if err != nil || lo.ElementsMatch(stored, moves) {
		return err
	}
	return db.write(ctx, func(s *session) error {
		if err := s.exec(`DELETE FROM legal_moves`); err != nil {
			return err
		}
		return s.execEach(`INSERT INTO legal_moves (from_state, to_state, to_status) VALUES ($1, $2, $3)`,
			mapped(moves, func(m legalMove) []any { return []any{string(m.From), string(m.To), string(m.Status)} }))
	})
}
