package chain

import (
	"context"
	"iter"
	"math"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/core/types"
)

const (
	// widestGuess is the first range tried on a node that refuses a wider one.
	widestGuess = 100_000
	// widenAfter is how many queries must succeed after a range was refused before a wider one is tried again. The
	// refusal may have been due to a few busy blocks.
	widenAfter = 32
	// firstDeployedCheck is the number of queries after which a walk first asks whether it has passed the
	// contract's deployment. It asks again each time that their number has doubled.
	firstDeployedCheck = 4
)

// LogRange remembers how many blocks a node takes in one query for logs. The zero value assumes no limit.
// It is safe for concurrent use.
type LogRange struct{ blocks atomic.Uint64 }

// Blocks returns the range that is expected to work.
func (r *LogRange) Blocks() uint64 {
	if blocks := r.blocks.Load(); blocks != 0 {
		return blocks
	}
	return math.MaxUint64
}

// LogWalk reads the logs of the blocks from Last back to First, in ranges as wide as the node takes.
type LogWalk struct {
	First, Last uint64
	Query       func(ctx context.Context, first, last uint64) ([]types.Log, error)
	// Deployed, if set, reports whether the contract had code at a block. The walk ends where it had none.
	Deployed func(ctx context.Context, block uint64) (bool, error)
	Range    *LogRange
	Meter    *Meter

	read    uint64 // how many blocks have been read
	refused bool
}

// Done reports whether every block has been read.
func (w *LogWalk) Done() bool { return w.left() == 0 }

// Refused reports whether the walk ended at a block whose logs the node does not serve.
func (w *LogWalk) Refused() bool { return w.refused }

// Next returns the newest block that has not been read, unless the walk is done.
func (w *LogWalk) Next() uint64 { return w.Last - w.read }

// QueriesLeft returns about how many queries the rest of the walk takes.
func (w *LogWalk) QueriesLeft() uint64 { return w.left() / w.Range.Blocks() }

func (w *LogWalk) left() uint64 { return w.Last + 1 - min(w.First+w.read, w.Last+1) }

// Logs yields the logs of each range, the newest range first and the logs within it in order. It ends
// with no error if the node refuses even one block, and with [ErrBudget] if the meter runs out.
func (w *LogWalk) Logs(ctx context.Context) iter.Seq2[[]types.Log, error] {
	return func(yield func([]types.Log, error) bool) {
		var worked uint64                         // the last range that was served
		span := w.Range.Blocks()                  // the range to try next
		served := 0                               // how many queries have succeeded
		widenAt, checkAt := 1, firstDeployedCheck // the values of served at which to widen, and to check the deployment
		for !w.Done() {
			blocks := min(span, w.left())
			logs, err := w.query(ctx, blocks)
			if RefusedQuery(err) {
				w.refused = blocks == 1
				if w.refused {
					return
				}
				span = narrower(blocks, worked)
				if served > 0 {
					widenAt = served + widenAfter
				}
				w.Range.blocks.Store(span)
				continue
			}
			if err == nil {
				w.read += blocks
				worked = blocks
				served++
				if blocks > w.Range.Blocks() {
					w.Range.blocks.Store(blocks)
				}
			}
			if !yield(logs, err) || err != nil {
				return
			}
			if served >= widenAt {
				span = 2 * blocks
			}
			if served == checkAt {
				checkAt *= 2
				w.stopAtDeployment(ctx)
			}
		}
	}
}

func (w *LogWalk) query(ctx context.Context, blocks uint64) ([]types.Log, error) {
	if err := w.Meter.Query(w.Next()); err != nil {
		return nil, err
	}
	return w.Query(ctx, w.Next()+1-blocks, w.Next())
}

// stopAtDeployment ends the walk if the contract is younger than the blocks that are left. A node that cannot
// say is not asked again.
func (w *LogWalk) stopAtDeployment(ctx context.Context) {
	if w.Deployed == nil || w.QueriesLeft() < firstDeployedCheck || w.Meter.Query(w.Next()) != nil {
		return
	}
	if deployed, err := w.Deployed(ctx, w.Next()); err != nil {
		w.Deployed = nil
	} else if !deployed {
		w.First = w.Next() + 1
	}
}

// narrower returns the range to try after a refusal: the last that worked, or else the next power of ten
// down, since providers' limits are round numbers.
func narrower(refused, worked uint64) uint64 {
	if 0 < worked && worked < refused {
		return worked
	}
	span := uint64(widestGuess)
	for span >= refused {
		span /= 10
	}
	return span
}
