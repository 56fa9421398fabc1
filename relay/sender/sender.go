// Package sender sends an account's transactions: it prices them, replaces the ones that are stuck
// with higher bids, and waits for their confirmations.
//
// [Signer] and [Config] say which keys a relayer sends with and what it may pay for gas.
// [Transact] sends one call, such as an approval or a deployment.
package sender

import (
	"context"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// Backend is the part of *ethclient.Client that sending needs.
type Backend = txmgr.Backend

// Signer signs transactions, with the methods Address and SignTx. Every [relay.Signer] is one.
type Signer = txmgr.Signer

// Config tunes fees and retries. The zero value suits public chains. Its fields are:
//
//	MaxFeePerGas  *big.Int         // the fee ceiling, in wei; 500 gwei by default
//	Tip           *big.Int         // the priority fee to offer, in wei; the node's suggestion by default
//	NodeFeeCap    *big.Int         // the node's cap on one transaction's fee, in wei; 1 ether by default, 0 for none
//	MaxInFlight   int              // how many transactions may wait for a block at once; 16 by default
//	Confirmations uint64           // blocks to wait for, counting the transaction's own; 1 by default
//	BumpAfter     time.Duration    // how long a transaction waits before a higher bid replaces it; 36 s by default
//	Now           func() time.Time // the system's clock by default
//	Logger        *slog.Logger     // silent by default
//
// Two more, both optional, concern a node that wants a higher tip than it suggests:
//
//	AllowHigherTip func(refusal error) bool         // asked before higher tips are tried
//	TipRaised      func(price *big.Int, gas uint64) // told the gas price that the node took, and the gas limit
type Config = txmgr.Config

// Errors of [Transact]. A relayer's errors wrap the first two as well.
var (
	ErrInsufficientFunds = txmgr.ErrInsufficientFunds // the account has too little ether for gas
	ErrFeeCeiling        = txmgr.ErrFeeCeiling        // gas costs more than MaxFeePerGas
	ErrReverted          = txmgr.ErrReverted          // the transaction was mined and reverted
)

// Transact sends one call, or creates a contract if call.To is nil, and waits for its confirmations,
// bumping and rebroadcasting as needed. Nothing is saved, so use it for calls that are harmless to
// repeat. If the transaction reverts it returns the receipt with [ErrReverted].
func Transact(ctx context.Context, backend Backend, signer Signer, call relay.Call, config Config) (*types.Receipt, error) {
	return txmgr.Transact(ctx, backend, signer, call, config)
}
