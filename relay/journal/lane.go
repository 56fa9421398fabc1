package journal

import (
	"bytes"
	"context"
	"slices"

	"github.com/holiman/uint256"
)

// laneShare is one lane's part of the candidates.
type laneShare struct {
	candidates []candidate
	floor      []byte  // any ready message with a nonce up to this one comes before them
	chosen     []int64 // seqs, by ascending nonce
}

// inLaneOrder gives each place that a lane has among the candidates to its lowest ready nonce, and
// returns the messages' seqs.
func (j *Journal) inLaneOrder(s *session, selection Selection, candidates []candidate) (seqs []int64, err error) {
	var lanes []*laneShare
	byName := map[string]*laneShare{}
	for _, c := range candidates {
		if c.lane == nil {
			continue
		}
		lane := byName[string(c.lane)]
		if lane == nil {
			lane = new(laneShare)
			byName[string(c.lane)], lanes = lane, append(lanes, lane)
		}
		lane.candidates = append(lane.candidates, c)
	}
	if err := j.fillLanes(s, selection, lanes); err != nil {
		return nil, err
	}
	for _, c := range candidates {
		if lane := byName[string(c.lane)]; lane == nil {
			seqs = append(seqs, c.seq)
		} else if len(lane.chosen) > 0 {
			seqs, lane.chosen = append(seqs, lane.chosen[0]), lane.chosen[1:]
		}
	}
	return seqs, nil
}

func (j *Journal) fillLanes(s *session, selection Selection, lanes []*laneShare) error {
	for _, lane := range lanes {
		slices.SortStableFunc(lane.candidates, func(a, b candidate) int { return bytes.Compare(a.nonce, b.nonce) })
		if lane.floor = lane.candidates[len(lane.candidates)-1].nonce; selection.Only != nil {
			lane.floor = below(lane.floor, selection.Window)
		}
	}
	const inLane = ` FROM messages WHERE relay = $1 AND lane = $2 AND stage + 0 `
	err := s.each(`SELECT seq`+inLane+`= $3 AND nonce <= $4 ORDER BY nonce LIMIT $5`,
		argsFor(lanes, func(lane *laneShare) []any {
			return []any{j.id, lane.candidates[0].lane, int64(Ready), lane.floor, len(lane.candidates)}
		}),
		func(i int, row scanner) error {
			var seq int64
			err := row.Scan(&seq)
			lanes[i].chosen = append(lanes[i].chosen, seq)
			return err
		})
	if err != nil {
		return err
	}
	for _, lane := range lanes {
		for _, c := range lane.candidates {
			if bytes.Compare(c.nonce, lane.floor) > 0 {
				lane.chosen = append(lane.chosen, c.seq)
			}
		}
	}
	// A lane that another key has in hand is left to that key.
	return s.each(`SELECT 1`+inLane+`IN ($3, $4) AND substr(bucket, 1, 20) <> $5 LIMIT 1`,
		argsFor(lanes, func(lane *laneShare) []any {
			return []any{j.id, lane.candidates[0].lane, int64(Taken), int64(Sent), selection.Key[:]}
		}),
		func(i int, _ scanner) error {
			lanes[i].chosen = nil
			return nil
		})
}

// below subtracts from a stored nonce. Under zero it gives what sorts before every nonce.
func below(nonce []byte, distance uint64) []byte {
	n, negative := new(uint256.Int).SubOverflow(new(uint256.Int).SetBytes(nonce), uint256.NewInt(distance))
	if negative {
		return []byte{}
	}
	return n.PaddedBytes(len(nonce))
}

// OldestWaiting returns the message with the lowest nonce among those of a lane that wait for their
// time or for another try, or nil.
func (j *Journal) OldestWaiting(ctx context.Context, lanes [][]byte) (oldest []*Record, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		oldest, err = s.recordEach(`relay = $1 AND lane = $2 AND stage + 0 IN ($3, $4) ORDER BY nonce LIMIT 1`,
			argsFor(lanes, func(lane []byte) []any { return []any{j.id, lane, int64(Scheduled), int64(Postponed)} }))
		return err
	})
	return oldest, err
}
