package payout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
)

// maxSuggested bounds the runs that are named to a payer whose own cannot be found.
const maxSuggested = 5

// Known reports whether the journal or the chain shows that messages were made under the run's id.
// If not, the id or the key may be the wrong one, and the payout that is meant may be half paid.
//
// A cancellation of just the nonces of the file's messages also counts, since it is made only for a known run.
// A cancellation of a whole lane does not: [Config.SignedElsewhere] makes one without any evidence of a run.
func (r *Run) Known() bool {
	own := r.own
	if own.record != nil || len(r.related) > 0 || own.hasPaid() {
		return true
	}
	return own.begun() && (r.payoutKnown || own.closure(lane.RunWidth-1) == nil)
}

// unknownRun returns the conflict of a run that is not [Run.Known].
func (r *Run) unknownRun() *Conflict {
	conflict := &Conflict{
		reason:     fmt.Errorf("%w under id %q by payer %s", ErrUnknownRun, r.ID(), r.own.Payer),
		suggestion: r.suggestRuns(),
	}
	if r.own.begun() {
		conflict.With = &Summary{RunKey: r.key(), text: "only that its nonces are cancelled"}
	}
	return conflict
}

// suggestRuns lists the journal's runs that the payer may mean: the unfinished, and then the newest.
func (r *Run) suggestRuns() string {
	if len(r.records) == 0 {
		return ""
	}
	records := slices.SortedStableFunc(slices.Values(r.records), func(a, b store.Run) int {
		return cmp.Compare(min(a.Ended, 1), min(b.Ended, 1))
	})
	lines := []string{".\nThe journal has these runs in this token:"}
	for _, record := range records[:min(len(records), maxSuggested)] {
		event, at := "ended", record.Ended
		if at == 0 {
			event, at = "signed to expire", record.ValidBefore
		}
		event += time.Unix(int64(at), 0).UTC().Format(" on " + time.DateOnly)
		if record.Ended == 0 && record.Batched {
			event = "written as a Safe batch"
		}
		lines = append(lines, fmt.Sprintf("%s: %s, %s", r.name("run", record.RunKey), show.Count(record.Rows, "row"), event))
	}
	if more := len(records) - maxSuggested; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n  ")
}
