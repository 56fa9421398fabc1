package store

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/holiman/uint256"
)

// inLane selects one lane, and must be followed by a comparison for the state. The concatenation matches
// the lane index's expression, and keeps the planner from choosing the index of a state instead.
const inLane = `lane = $2 AND (state || '') `

func (c candidate) lane() string { return string(c.Lane) }

// inLaneOrder returns the numbers of the messages to send. They are the candidates, except that each one
// in a sliding lane is replaced by that lane's next ready message in nonce order.
func (j *Journal) inLaneOrder(s *session, selection Selection, candidates []candidate) (seqs []int64, err error) {
	byLane := lo.GroupBy(candidates, candidate.lane)
	delete(byLane, "")
	chosen, err := j.lowestOfLanes(s, selection, byLane)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		lane := c.lane()
		if c.Lane == nil {
			seqs = append(seqs, c.Last)
		} else if len(chosen[lane]) > 0 {
			seqs = append(seqs, chosen[lane][0].Last)
			chosen[lane] = chosen[lane][1:]
		}
	}
	return seqs, nil
}

// lowestOfLanes returns, in nonce order, each lane's candidates and the ready messages that must go
// before them. A lane that another key has in flight gets none.
func (j *Journal) lowestOfLanes(s *session, selection Selection, byLane map[string][]candidate) (map[string][]candidate, error) {
	lanes := slices.Collect(maps.Keys(byLane))
	floors := map[string][]byte{} // any ready message with a nonce up to this one comes first
	for lane, own := range byLane {
		slices.SortStableFunc(own, func(a, b candidate) int { return bytes.Compare(a.Nonce, b.Nonce) })
		floors[lane] = own[len(own)-1].Nonce
		if selection.Only != nil {
			floors[lane] = below(floors[lane], selection.Window)
		}
	}
	lowest, err := listEach[candidate](s, selectCandidates+inLane+`= 'ready' AND lane_nonce <= $3 ORDER BY lane_nonce LIMIT $4`,
		mapped(lanes, func(lane string) []any { return []any{j.id, []byte(lane), floors[lane], len(byLane[lane])} }))
	if err != nil {
		return nil, err
	}
	chosen := lo.GroupBy(lowest, candidate.lane)
	for lane, own := range byLane {
		aboveFloor := slices.DeleteFunc(own, func(c candidate) bool { return bytes.Compare(c.Nonce, floors[lane]) <= 0 })
		chosen[lane] = append(chosen[lane], aboveFloor...)
	}
	busy, err := values[[]byte](s, `SELECT lane AS value FROM progress
		WHERE relay = $1 AND `+inLane+`= 'submitted' AND account <> $3 LIMIT 1`,
		mapped(lanes, func(lane string) []any { return []any{j.id, []byte(lane), selection.Key[:]} })...)
	for _, lane := range busy {
		delete(chosen, string(lane))
	}
	return chosen, err
}

// below subtracts from a stored nonce. A negative result is given as an empty slice, which sorts before every nonce.
func below(nonce []byte, distance uint64) []byte {
	n, negative := new(uint256.Int).SubOverflow(new(uint256.Int).SetBytes(nonce), uint256.NewInt(distance))
	if negative {
		return []byte{}
	}
	return n.PaddedBytes(len(nonce))
}

// LowestWaiting returns the scheduled or postponed message with the lowest nonce, for each lane that has one.
func (j *Journal) LowestWaiting(ctx context.Context, lanes []string) ([]*Record, error) {
	return j.recordsWhere(j.db.reader(ctx), withBodies, len(lanes),
		inLane+`IN ('scheduled', 'postponed') ORDER BY lane_nonce LIMIT 1`,
		mapped(lanes, func(lane string) []any { return []any{j.id, []byte(lane)} })...)
}
