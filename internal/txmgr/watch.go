package txmgr

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// watch is what a Sender keeps in memory about a transaction in flight, to time its retries.
type watch struct {
	tx             *types.Transaction // its latest attempt
	since          time.Time          // when that was made, or first seen by this process
	sinceBlock     uint64
	sentAt         time.Time // when that was last broadcast; zero if never
	sentBlock      uint64
	takenAt        time.Time     // when the node last accepted it, or was found to hold it
	refusal        error         // why the node refused that broadcast
	refusedSince   time.Time     // since when it has refused every attempt, for no reason that shows in the chain's state
	searchedAfter  time.Duration // how long the refusals had lasted at the last failed search
	divisible      bool          // what it carries can be sent again in smaller transactions
	alone          bool          // it carries one message, which can wait by itself if it is too large
	surcharge      *big.Int      // the surcharge that its budgets last reserved for; nil if unknown
	usedBy         uint64        // the head at which we first saw the account nonce used, with no receipt
	displaced      bool          // another transaction has its account nonce, as far as the node shows
	searchedAt     time.Time     // when the block that used the account nonce was last looked for
	noReceiptSince time.Time     // since when the account nonce has been final with no receipt
}

// noteTaken records that the node has accepted the latest attempt.
func (w *watch) noteTaken(now time.Time, head *chain.Block) {
	w.sentAt, w.sentBlock = now, head.Number
	w.takenAt = now
	w.refusal = nil
	w.refusedSince, w.searchedAfter = time.Time{}, 0
}

// watch returns a transaction's timers, restarting them if another process has made an attempt.
func (s *Sender) watch(ctx context.Context, tx Tx, head *chain.Block) (*watch, error) {
	latest := tx.Attempts[len(tx.Attempts)-1]
	if w := s.watches[tx.Nonce]; w != nil && w.tx.Hash() == latest {
		return w, nil
	}
	attempt, err := s.attempt(ctx, tx.Nonce, latest)
	if err != nil {
		return nil, err
	}
	w := &watch{tx: attempt, since: s.config.Now(), sinceBlock: head.Number, divisible: true}
	s.watches[tx.Nonce] = w
	return w, nil
}

func (s *Sender) attempt(ctx context.Context, nonce uint64, hash common.Hash) (*types.Transaction, error) {
	if w := s.watches[nonce]; w != nil && w.tx.Hash() == hash {
		return w.tx, nil
	}
	attempt, err := s.store.Attempt(ctx, hash)
	if err != nil {
		return nil, fmt.Errorf("load transaction %s: %w", hash, err)
	}
	return attempt, nil
}
