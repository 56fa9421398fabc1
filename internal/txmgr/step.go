package txmgr

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Progress is what a step did and found.
type Progress struct {
	Events   []Event // already recorded in the Store
	Bumps    int     // attempts replaced by higher bids
	InFlight int     // transactions that wait for a block or for confirmations
	Room     int     // how many more Send would take
	// Displaced lists the account nonces that another transaction has taken, in a block that is not
	// final yet. Ours are still watched, since a reorg could let them in after all.
	Displaced []uint64
	// Stalled says why a transaction in flight cannot go on. It wraps ErrInsufficientFunds,
	// ErrFeeCeiling, ErrOverBudget, ErrRefused or ErrBusy. Later steps resume once the cause is gone.
	Stalled error
}

// round is one step's view of the chain and of the Store.
type round struct {
	*Sender
	Progress
	now    time.Time
	open   []Tx
	head   *chain.Block
	blocks map[uint64]*chain.Block // canonical blocks read so far; nil where the node has none
}

// Step records what has become of the account's transactions, rebroadcasts or bumps those that need it, and fills gaps
// in the account nonces. Its requests do not grow with the number of transactions that only wait to become final, and
// it makes none if all are settled. An error loses nothing: Progress holds what was done until then.
func (s *Sender) Step(ctx context.Context) (Progress, error) {
	s.prices = nil
	state, err := s.load(ctx)
	if err != nil {
		return Progress{}, err
	}
	r := &round{Sender: s, now: s.config.Now(), open: state.Open}
	if len(r.open) > 0 {
		err = r.run(ctx)
	}
	for nonce, w := range s.watches {
		if i := indexOf(r.open, nonce); i < 0 || !r.open[i].InFlight() {
			delete(s.watches, nonce)
		} else if w.displaced {
			r.Displaced = append(r.Displaced, nonce)
		}
	}
	r.InFlight = len(s.awaitingBlock(r.open))
	if !errors.Is(r.Stalled, ErrRefused) { // more of the same would be refused too
		r.Room = max(s.config.MaxInFlight-r.InFlight, 0)
	}
	return r.Progress, err
}

func (r *round) run(ctx context.Context) (err error) {
	// The account nonce is read first, so that the head is no older than the receipts it leads to.
	mined, err := r.nonceAt(ctx, nil)
	if err != nil {
		return err
	}
	if mined > r.mined {
		r.minedAt = r.now
	}
	r.mined = mined
	if r.head, err = chain.Read(ctx, r.backend, rpc.LatestBlockNumber); err != nil {
		return err
	}
	r.blocks = map[uint64]*chain.Block{r.head.Number: r.head}

	// Trouble with following old transactions must not stop new ones from going out.
	return errors.Join(r.follow(ctx), r.push(ctx))
}

// record hands an event to the Store, and applies it to this round's view.
func (r *round) record(ctx context.Context, event Event) error {
	event.Account = r.account
	if err := r.store.Record(ctx, event); err != nil {
		return fmt.Errorf("record transaction %d of %s as %s: %w", event.Nonce, r.account, event.Kind, err)
	}
	r.open = apply(r.open, event)
	r.Events = append(r.Events, event)
	r.config.Logger.Debug("transaction "+string(event.Kind), "accountNonce", event.Nonce, "txHash", event.Inclusion.TxHash)
	return nil
}

// lasted reports whether a condition that holds now has held for the duration. It sets *since on the first call, and
// the caller zeroes it when the condition ends.
func (r *round) lasted(since *time.Time, duration time.Duration) bool {
	if since.IsZero() {
		*since = r.now
	}
	return r.now.Sub(*since) >= duration
}
