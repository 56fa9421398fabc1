// Package sender sends an account's transactions: it prices them, replaces the ones that are stuck
// with higher bids, and waits for their confirmations.
//
// [Signer] and [Config] say which keys a relayer sends with and what it may pay for gas.
// [Transact] sends one call, such as an approval or a deployment, and [Estimate] prices one.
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
//	MaxFeePerGas  *big.Int         // the fee ceiling, in wei
//	MaxInFlight   int              // how many transactions may wait for a block at once
//	Confirmations uint64           // blocks to wait for, counting the transaction's own; 1 by default
//	BumpAfter     time.Duration    // how long a transaction waits before a higher bid replaces it
//	Now           func() time.Time // the system's clock by default
//	Logger        *slog.Logger     // silent by default
type Config = txmgr.Config

// Defaults for the zero fields of a [Config].
const (
	DefaultMaxFeePerGas = txmgr.DefaultMaxFeePerGas // 500 gwei
	DefaultMaxInFlight  = txmgr.DefaultMaxInFlight  // 16
	DefaultBumpAfter    = txmgr.DefaultBumpAfter    // 36 seconds
)

// Reasons why an account cannot send now. Errors of [Transact] and of a relayer wrap them.
var (
	ErrBusy              = txmgr.ErrBusy              // its earlier transactions must be mined first
	ErrInsufficientFunds = txmgr.ErrInsufficientFunds // it has too little ether for gas
	ErrFeeCeiling        = txmgr.ErrFeeCeiling        // gas costs more than MaxFeePerGas
	ErrSigner            = txmgr.ErrSigner            // the signer failed
	ErrRefused           = txmgr.ErrRefused           // the node rejects the transaction
)

// Other errors that [Transact] wraps.
var (
	ErrTooLarge = txmgr.ErrTooLarge // the call has more data or needs more gas than nodes accept
	ErrReverted = txmgr.ErrReverted // the transaction was mined and reverted
	ErrReplaced = txmgr.ErrReplaced // another transaction took its account nonce
)

// Quote is the price of a transaction. Its fields are:
//
//	Gas     uint64   // the gas limit
//	Likely  *big.Int // the cost in wei at the current price, if all the gas is used
//	Max     *big.Int // what the account must hold for a node to accept the transaction
//	Balance *big.Int // what it holds
type Quote = txmgr.Quote

// Estimate finds a gas limit for the call and prices it, as [Transact] would. If the call reverts,
// the error wraps the node's, which carries the revert data.
func Estimate(ctx context.Context, backend Backend, signer Signer, call relay.Call) (Quote, error) {
	return txmgr.Estimate(ctx, backend, signer, call)
}

// Transact sends one call, or creates a contract if call.To is nil, and waits for its confirmations,
// bumping and rebroadcasting as needed. Nothing is saved, so use it for calls that are harmless to
// repeat. If the transaction reverts it returns the receipt with [ErrReverted].
func Transact(ctx context.Context, backend Backend, signer Signer, call relay.Call, config Config) (*types.Receipt, error) {
	return txmgr.Transact(ctx, backend, signer, call, config)
}
