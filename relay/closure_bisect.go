package relay

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/ethcall"
)

// lookbackFactor is how many times further back each state read goes than the previous one, until a read shows the
// nonces open.
const lookbackFactor = 16

// interval is the blocks after low, up to and including high, in which some nonces were closed.
type interval struct {
	low, high uint64
	// pruned says that the node has no state for block low, so the nonces may have been closed earlier.
	pruned bool
	// scanned says that the logs of these blocks have been asked for.
	scanned bool
}

// bisect finds the blocks that closed the wanted nonces, by reading the nonces in old state, and takes the evidence
// from those blocks. It steps back from the head in growing intervals, and searches each interval in which a nonce
// was closed. It returns the claims that were closed before the oldest state that the node has.
func (s *closureSearch) bisect(ctx context.Context) (unlocated []Claim, err error) {
	floor := max(s.since, 1) - 1 // the search looks only at later blocks
	claims := s.claims()
	for high, back := s.head.Number, uint64(lookbackFactor); len(claims) > 0 && high > floor; back *= lookbackFactor {
		in := interval{low: s.head.Number - min(back, s.head.Number-floor), high: high}
		inside, earlier := claims, []Claim(nil)
		if in.low > floor {
			if inside, earlier, in.pruned, err = s.stateAt(ctx, claims, in.low); err != nil {
				return nil, err
			}
		}
		if in.pruned {
			inside = claims
		}
		notFound, err := s.narrow(ctx, inside, in)
		if err != nil {
			return nil, err
		}
		unlocated = append(unlocated, notFound...)
		claims = s.stillWanted(earlier)
		high = in.low
	}
	return unlocated, nil
}

// narrow does a binary search of an interval for the blocks that closed the claims, which works because a nonce
// never opens again. It returns the claims whose blocks it cannot find because the node has pruned the state.
func (s *closureSearch) narrow(ctx context.Context, claims []Claim, in interval) (unlocated []Claim, err error) {
	if claims = s.stillWanted(claims); len(claims) == 0 {
		return nil, nil
	}
	blocks := in.high - in.low
	switch limit := s.client.logRange.Blocks(); {
	case blocks == 1 && in.pruned:
		return claims, nil
	case blocks == 1:
		return nil, s.readBlock(ctx, in.high, claims)
	case blocks <= limit && limit != math.MaxUint64 && !in.scanned && !in.pruned:
		// The interval fits in one log query, which saves the remaining steps. If the node has no limit on a query's
		// range, the search has read these logs already.
		if err := s.scan(ctx, s.walk(in.low+1, in.high, s.spenders()), 0); err != nil {
			return nil, err
		}
		in.scanned = true
		return s.narrow(ctx, claims, in)
	}
	older, newer := in, in
	older.high, newer.low = in.low+blocks/2, in.low+blocks/2
	open, closed, pruned, err := s.stateAt(ctx, claims, newer.low)
	if err != nil {
		return nil, err
	}
	newer.pruned = pruned
	if pruned {
		return s.narrow(ctx, claims, newer)
	}
	if unlocated, err = s.narrow(ctx, closed, older); err != nil {
		return nil, err
	}
	notFound, err := s.narrow(ctx, open, newer)
	return append(unlocated, notFound...), err
}

// stateAt divides claims by their state at a block. It returns none of either if the node has pruned that state.
func (s *closureSearch) stateAt(ctx context.Context, claims []Claim, block uint64) (open, closed []Claim, pruned bool, err error) {
	if err := s.meter.Query(block); err != nil {
		return nil, nil, false, err
	}
	spent, err := s.client.Spent(ctx, claims, new(big.Int).SetUint64(block))
	// The relay gives no answer before it was deployed. For the search that is as if the state were pruned.
	if chain.RefusedQuery(err) || errors.Is(err, ethcall.ErrNoAnswer) {
		return nil, nil, true, nil
	} else if err != nil {
		return nil, nil, false, err
	}
	closed, open = lo.FilterReject(claims, func(_ Claim, i int) bool { return spent[i] })
	return open, closed, false, nil
}

// readBlock takes the evidence for claims from the block that closed them: from its logs, or else from its receipts.
func (s *closureSearch) readBlock(ctx context.Context, block uint64, claims []Claim) error {
	s.meter.AllowTransactions()
	if err := s.scan(ctx, s.walk(block, block, s.spenders()), 0); err != nil || len(s.stillWanted(claims)) == 0 {
		return err
	}
	if err := s.meter.Query(block); err != nil {
		return err
	}
	logs, err := chain.LogsInReceipts(ctx, s.client.backend, s.client.domain.Relay, block)
	if err != nil {
		return err
	}
	return s.read(ctx, logs)
}

func (s *closureSearch) stillWanted(claims []Claim) []Claim {
	return lo.Filter(claims, func(claim Claim, _ int) bool { return s.wants(claim) })
}
