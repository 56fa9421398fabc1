// Package txmgr gets one key's transactions into the chain and follows them until they are final.
//
// A [Sender] has no goroutines: its owner calls [Sender.Send] to add a transaction and
// [Sender.Step] at intervals. Every attempt is saved in a [Store] before it is broadcast, so the
// process may die at any point. What became of a transaction is read from the chain's state, never
// from the wording of a node's errors. [Transact] wraps all this for a single blocking call.
package txmgr

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// Reasons to wait. Send returns them with nothing saved; Step reports them in [Progress.Stalled].
var (
	ErrBusy              = errors.New("waiting for transactions in flight")
	ErrInsufficientFunds = errors.New("not enough ether for gas")
	ErrFeeCeiling        = errors.New("gas is too dear")
	ErrSigner            = errors.New("the signer did not sign")
	ErrRefused           = errors.New("the node refuses the transaction")
)

// ErrTooLarge means that no node would accept the request, however long one waited.
var ErrTooLarge = errors.New("transaction too large")

// ErrOverNodeLimit means that a request cannot be split, and the node has recently refused one of its size or smaller.
var ErrOverNodeLimit = reasoncode.Temporary("over_node_limit", "the message alone is too large for the node")

// ErrDeclined means that the node refuses a transaction, and [Config.AllowHigherTip] said no.
var ErrDeclined = errors.New("the node refuses the transaction, and a higher tip was declined")

// Backend is the part of *ethclient.Client that a Sender uses.
type Backend interface {
	chain.HeaderReader
	ethereum.ChainIDReader
	ethereum.ContractCaller
	ethereum.GasEstimator
	ethereum.GasPricer
	ethereum.GasPricer1559
	ethereum.TransactionReader
	ethereum.TransactionSender
	BalanceAt(ctx context.Context, account common.Address, block *big.Int) (*big.Int, error)
	NonceAt(ctx context.Context, account common.Address, block *big.Int) (uint64, error)
	PendingNonceAt(ctx context.Context, account common.Address) (uint64, error)
	Client() *rpc.Client
}

// Signer is the part of a [relay.Signer] that a Sender uses.
type Signer interface {
	Address() common.Address
	SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error)
}

// Addresses returns the signers' accounts.
func Addresses(signers []Signer) []common.Address {
	return lo.Map(signers, func(signer Signer, _ int) common.Address { return signer.Address() })
}

// Request is a transaction to be sent.
type Request struct {
	Call relay.Call
	Gas  uint64 // the gas limit that the EVM needs; Send adds what the chain takes besides
	// Alone says that it carries one message, and so cannot be made smaller.
	Alone bool
	// Budgeted says that it counts against a budget, so its surcharge is read even if the chain has not charged one
	// yet.
	Budgeted bool
	// Save, if set, takes the place of [Store.Create], so that the caller can store records of its own
	// in the same commit. The surcharge is the data fee and the operator fee, in wei.
	Save func(ctx context.Context, tx *types.Transaction, surcharge *big.Int) error

	single     bool   // it is one call, whose Gas is the node's own estimate
	leastNonce uint64 // lower account nonces are known to be used
}

func requestOf(tx *types.Transaction) Request {
	return Request{Call: relay.Call{To: tx.To(), Data: tx.Data()}, Gas: tx.Gas()}
}

// Sender sends the transactions of one key. It is for one goroutine at a time.
type Sender struct {
	backend  Backend
	signer   Signer
	account  common.Address
	chainID  *big.Int
	store    Store
	config   Config
	finality chain.Finality
	meter    *cost.Meter
	lessons  map[Lesson]uint64 // as last read from the Store

	nodeMayHold bool // a broadcast that got an error may have been accepted all the same

	// The fields below only time requests and retries. A restart loses them, which may delay a
	// transaction but cannot lose one.
	watches           map[uint64]*watch    // by account nonce, for the transactions in flight
	prices            *prices              // cached, so that several Sends in a row read them once
	mined             uint64               // the account nonce at the last step
	minedAt           time.Time            // when mined last rose
	gapSince          time.Time            // since when an account nonce below ours has been missing
	blockedSince      time.Time            // since when a transaction sent by other means has blocked ours
	blockMissingSince map[uint64]time.Time // by account nonce, since when the node has lacked the transaction's block
}

// New returns a Sender for the signer's account. It makes no request.
func New(backend Backend, signer Signer, chainID uint64, store Store, config Config) *Sender {
	config = config.withDefaults()
	config.Logger = config.Logger.With("account", signer.Address())
	return &Sender{
		backend: backend,
		signer:  signer,
		account: signer.Address(),
		chainID: new(big.Int).SetUint64(chainID),
		store:   store,
		config:  config,
		meter:   cost.NewMeter(backend, config.Now),
		watches: map[uint64]*watch{},
	}
}

// Send signs the request under the next account nonce, saves it and broadcasts it. A nil error
// means that it is saved: from then on it is Step's job, even if this broadcast failed.
func (s *Sender) Send(ctx context.Context, request Request) (*types.Transaction, error) {
	tx, surcharge, err := s.prepare(ctx, request)
	if err != nil {
		s.prices = nil
		return nil, err
	}
	if request.Save != nil {
		err = request.Save(ctx, tx, surcharge)
	} else {
		err = s.store.Create(ctx, s.account, tx)
	}
	if err != nil {
		return nil, fmt.Errorf("save transaction %d of %s: %w", tx.Nonce(), s.account, err)
	}
	now := s.config.Now()
	// A request that already exceeds the learned limits is one that the caller could not split, so it is not divisible.
	divisible := !request.single && !s.exceedsLearnedLimits(tx)
	w := &watch{
		tx: tx, since: now, sinceBlock: s.prices.head.Number,
		divisible: divisible, alone: request.Alone, surcharge: surcharge,
	}
	s.watches[tx.Nonce()] = w
	if err := s.backend.SendTransaction(ctx, tx); err != nil {
		s.config.Logger.Debug("broadcast failed and will be repeated", "accountNonce", tx.Nonce(), "error", err)
		return tx, nil
	}
	w.noteTaken(now, s.prices.head)
	return tx, nil
}

// prepare signs the request if it can go out now. An account nonce counts as used only once it is
// saved, so a failure here leaves no gap.
func (s *Sender) prepare(ctx context.Context, request Request) (tx *types.Transaction, surcharge *big.Int, err error) {
	state, err := s.load(ctx)
	if err != nil {
		return nil, nil, err
	}
	inFlight := s.awaitingBlock(state.Open)
	if len(inFlight) >= s.config.MaxInFlight {
		return nil, nil, fmt.Errorf("%w: %s has %d", ErrBusy, s.account, len(inFlight))
	}
	prices, err := s.currentPrices(ctx)
	if err == nil && !request.single {
		request.Gas, err = s.gasLimit(ctx, request.Call, request.Gas)
	}
	if err != nil {
		return nil, nil, err
	}
	bid, err := s.firstBid(prices, request)
	if err != nil {
		return nil, nil, err
	}
	if surcharge, err = s.surcharge(ctx, request, request.Budgeted); err != nil {
		return nil, nil, err
	}
	if err := s.checkBalance(ctx, prices.balance, bid.cost(request.Gas), surcharge, inFlight); err != nil {
		return nil, nil, err
	}
	// The node knows of transactions that the key has sent by other means; the store knows of those
	// that the node has dropped, or has not seen yet.
	pooled, err := s.pendingNonce(ctx)
	if err != nil {
		return nil, nil, err
	}
	tx, err = s.sign(ctx, max(state.Next, pooled, request.leastNonce), request, bid)
	return tx, surcharge, err
}

// firstBid prices a request, unless no block could take it now.
func (s *Sender) firstBid(prices *prices, request Request) (fees, error) {
	if size := len(request.Call.Data); size > maxData {
		return fees{}, fmt.Errorf("%w: %d bytes of data, and nodes accept %d", ErrTooLarge, size, maxData)
	}
	if limit := prices.head.GasLimit; request.Gas > limit {
		return fees{}, fmt.Errorf("%w: %d gas, and a block holds %d", ErrTooLarge, request.Gas, limit)
	}
	if err := s.checkNodeLimit(request); err != nil {
		return fees{}, err
	}
	// A bid below the going price could only sit in the mempool, where its messages might expire and it
	// would hold up all that follows.
	if prices.current.cap.Cmp(s.limit(request.Gas)) > 0 {
		return fees{}, s.ceilingError(prices, request.Gas)
	}
	return prices.wanted.within(s.limit(request.Gas)), nil
}

// awaitingBlock returns the transactions that are in flight, and whose account nonce nothing else has taken.
func (s *Sender) awaitingBlock(open []Tx) []Tx {
	return lo.Filter(open, func(tx Tx, _ int) bool {
		return tx.InFlight() && (s.watches[tx.Nonce] == nil || !s.watches[tx.Nonce].displaced)
	})
}

func (s *Sender) sign(ctx context.Context, nonce uint64, request Request, bid fees) (*types.Transaction, error) {
	to, data := request.Call.To, request.Call.Data
	var fields types.TxData = &types.DynamicFeeTx{
		ChainID: s.chainID, Nonce: nonce, To: to, Data: data, Gas: request.Gas, GasFeeCap: bid.cap, GasTipCap: bid.tip,
	}
	if bid.legacy {
		fields = &types.LegacyTx{Nonce: nonce, To: to, Data: data, Gas: request.Gas, GasPrice: bid.cap}
	}
	tx, err := s.signer.SignTx(ctx, types.NewTx(fields), s.chainID)
	if err != nil {
		return nil, fmt.Errorf("%w transaction %d of %s: %w", ErrSigner, nonce, s.account, err)
	}
	return tx, nil
}

func (s *Sender) load(ctx context.Context) (State, error) {
	state, err := s.store.Load(ctx, s.account)
	if err != nil {
		return State{}, fmt.Errorf("load the transactions of %s: %w", s.account, err)
	}
	return state, nil
}
