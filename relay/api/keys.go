package api

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	// nodeTimeout leaves time to report on the journal when the node hangs.
	nodeTimeout  = 3 * time.Second
	readyTimeout = nodeTimeout + time.Second
	// A key counts as stalled once a transaction has been pending for stuckBumps times BumpAfter.
	stuckBumps = 5
)

// keyStates is the state of the sender keys at one moment.
type keyStates struct {
	at      time.Time
	keys    []keyState
	paused  bool
	nodeErr error // if set, the balances are unknown
}

type keyState struct {
	wire.Key
	balance, lowThreshold *big.Int
}

// readKeys returns the keys' state, as read less than maxAge ago. Only a failure of the journal is an error.
func (s *Server) readKeys(ctx context.Context, maxAge time.Duration) (*keyStates, error) {
	if last := s.lastKeys.Load(); last != nil && time.Since(last.at) < maxAge {
		return last, nil
	}
	stalls, err := s.journal.Stalls(ctx)
	if err != nil {
		return nil, err
	}
	states := &keyStates{at: time.Now(), paused: lo.HasKey(stalls, common.Address{})}
	for _, key := range s.terms.Keys {
		unmined, err := s.journal.Unmined(ctx, key)
		if err != nil {
			return nil, err
		}
		state := keyState{Key: wire.Key{Address: key.Hex(), InFlight: lo.Map(unmined, transactionOf)}}
		if stall, stalled := stalls[key]; stalled {
			state.Stall = new(wire.Cause(stall))
		}
		states.keys = append(states.keys, state)
	}
	states.nodeErr = s.addNodeState(ctx, states.keys)
	if ctx.Err() == nil {
		s.lastKeys.Store(states)
	}
	return states, nil
}

// addNodeState adds the keys' balances, and the stalls that no attempt to send has found.
func (s *Server) addNodeState(ctx context.Context, keys []keyState) error {
	ctx, cancel := context.WithTimeout(ctx, nodeTimeout)
	defer cancel()
	price, err := s.backend.SuggestGasPrice(ctx)
	if err != nil {
		return fmt.Errorf("read the gas price: %w", err)
	}
	costOf := func(gas uint64) *big.Int { return new(big.Int).Mul(price, new(big.Int).SetUint64(gas)) }
	for i, address := range s.terms.Keys {
		key := &keys[i]
		balance, err := s.backend.BalanceAt(ctx, address, nil)
		if err == nil && len(key.InFlight) > 0 {
			var next uint64
			next, err = s.backend.NonceAt(ctx, address, nil)
			key.InFlight = slices.DeleteFunc(key.InFlight, func(tx wire.Transaction) bool { return tx.AccountNonce < next })
		}
		if err != nil {
			return fmt.Errorf("read the account %s: %w", address, err)
		}
		key.balance, key.Balance = balance, numberOf(balance)
		key.lowThreshold = cmp.Or(s.config.LowBalance, costOf(params.MaxTxGas))
		key.LowBalance = balance.Cmp(key.lowThreshold) < 0

		patience := stuckBumps * cmp.Or(s.config.Relayer.Sender.BumpAfter, txmgr.DefaultBumpAfter)
		stuck := len(key.InFlight) > 0 && time.Since(key.InFlight[0].SentAt) > patience
		switch {
		case key.Stall != nil:
		case balance.Cmp(costOf(params.TxGas)) < 0:
			held := show.Chain(s.client.Domain().ChainID).Coins(balance)
			reason := fmt.Sprintf("%s holds %s, which pays for no transaction", address, held)
			key.Stall = &wire.Cause{ReasonCode: "key_unfunded", Reason: reason}
		case stuck && !tooLittleReservedToReplace(key.InFlight[0], costOf(2*params.TxGas)):
			reason := fmt.Sprintf("transaction %s is in no block after %s", key.InFlight[0].TxHash, patience)
			key.Stall = &wire.Cause{ReasonCode: "not_included", Reason: reason}
		}
	}
	return nil
}

// tooLittleReservedToReplace reports whether a transaction's reservation is less than a no-op would cost. If its key
// has reported no stall, it is then an anonymous transaction that waits for its budget. That stalls nothing, since it
// is replaced as soon as a sponsored one is behind it.
func tooLittleReservedToReplace(tx wire.Transaction, noopCost *big.Int) bool {
	setAside, _ := new(big.Int).SetString(string(tx.MaxCost), 10)
	return setAside.Cmp(noopCost) < 0
}

func transactionOf(tx store.Unmined, _ int) wire.Transaction {
	return wire.Transaction{
		AccountNonce: tx.Nonce, TxHash: tx.TxHash, Attempts: tx.Attempts, Messages: tx.Messages, SentAt: time.Unix(tx.Created, 0).UTC(),
		MaxCost: numberOf(new(big.Int).Mul(big.NewInt(tx.CostGwei), big.NewInt(params.GWei))),
	}
}

// notReady returns why this instance cannot send, or nil if it can.
func (s *Server) notReady(ctx context.Context) *wire.Cause {
	if s.draining.Load() {
		return &wire.Cause{ReasonCode: "draining", Reason: "the relayer is stopping"}
	}
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	var states *keyStates
	err := s.relayer.Ready(ctx)
	if err == nil {
		states, err = s.readKeys(ctx, s.config.Relayer.Poll)
	}
	switch code := relay.ReasonCode(err); {
	case code != "":
		return &wire.Cause{ReasonCode: code, Reason: err.Error()}
	case err != nil || states.nodeErr != nil: // the error's text can name hosts and users, so it is not shown
		return &wire.Cause{ReasonCode: "unavailable", Reason: "the relayer's node or database does not answer"}
	case slices.ContainsFunc(states.keys, func(key keyState) bool { return key.Stall == nil }):
		return nil
	}
	return states.keys[0].Stall
}
