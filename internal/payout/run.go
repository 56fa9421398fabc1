// Package payout pays the rows of a payout file exactly once.
//
// A run's nonces follow from its token and id, so the chain itself refuses a second payment, from
// any machine and with or without a journal. [Open] finds out what has been paid. [Run.Preview]
// simulates the rest, and [Run.Sign] and [Run.Execute] pay it. Where paying could repeat an earlier
// payment there is a [Run.Conflict]. If the file is edited after its run has begun, cancel the rest
// with [Run.Cancellations], and pay what [Run.Owed] returns as a new run, called a remainder.
//
// A run pays one token. A [Payout] is a whole file: a run for each of its tokens, checked and paid together.
package payout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// UnsignedLifetime is how long messages last that wait for a Safe's owners or a hardware wallet.
const UnsignedLifetime = 7 * 24 * time.Hour

// Node is what a run asks of a node. *ethclient.Client has it.
type Node interface {
	relay.Backend
	BalanceAt(ctx context.Context, account common.Address, block *big.Int) (*big.Int, error)
	ethereum.GasEstimator
	SuggestGasPrice(ctx context.Context) (*big.Int, error)
	Client() *rpc.Client
}

// Config says who pays what token, and where.
type Config struct {
	Client  *relay.Client
	Node    Node
	Journal *store.Journal
	Payer   common.Address
	Token   relay.Token
	// ID is the run's idempotency key: a token is paid once under each id. A run without one can
	// only be previewed.
	ID string
	// Again pays the rows even if another run has recently paid them, or may be paying them. See
	// [ErrRepeat], [ErrMarkedPaid], [ErrUnfinished] and [ErrSimilarID].
	Again bool
	// SignedElsewhere allows [Run.Cancellations] for a run that is not [Run.Known].
	SignedElsewhere bool
	// OwedHeader is set if the rows are what an earlier run left owing. See [Config.ReadOwedHeader].
	OwedHeader OwedHeader
	Funding    Funding
	// Tip is the priority fee that the sender will offer, in wei, if it is not the node's suggestion.
	Tip *big.Int
	// Table holds the cells of the rows, for the journal. It may be empty.
	Table sheet.Table
}

// Run is a payout file, and how much of it the chain has paid. It is not safe for concurrent use.
type Run struct {
	config Config
	rows   []sheet.Row
	*layout

	// relays has a finder for each relay to search: first the run's own, then the standard ones that are deployed.
	relays []*evidence.Finder
	// payerHasCode is set if the payer is a contract or has an EIP-7702 delegation, and payerIsContract only for a contract.
	payerIsContract, payerHasCode bool
	// payoutKnown is set if any run of the payout is [Run.Known], which shows that the id and the payer are right.
	payoutKnown bool

	// What the last look-up found.
	now         uint64 // Unix time
	view        relay.View
	head        *chain.Block
	times       map[uint64]time.Time    // block times, by block number
	records     []store.Run             // the journal's runs in this token
	safes       map[common.Address]bool // whether each other payer that a conflict could name is a Safe
	own         *history
	related     []*history // the other runs of the same payout: see findRelated
	duplicates  []*history // runs of the same rows under other ids
	unsearched  bool       // the node refused some of the logs that could show a duplicate
	conflict    *Conflict
	alreadyPaid []bool // for each message, whether it was paid at the time of the look-up
	// untransferred holds the positions in payments of the transfers that a Safe batch should have made, and did not.
	untransferred map[int]bool

	reports map[int]relay.Report // what the submitter said of each message
}

// Open lays the rows out as messages, and looks up which of them are paid. It signs and sends nothing.
func Open(ctx context.Context, config Config, rows []sheet.Row) (*Run, error) {
	if len(rows) == 0 || len(rows) > sheet.MaxRows {
		return nil, fmt.Errorf("a run pays 1 to %d rows, not %d", sheet.MaxRows, len(rows))
	}
	return open(ctx, config, rows)
}

// open is [Open] without the check of the row count. A run has no rows if only an earlier version of the file may
// have paid in its token.
func open(ctx context.Context, config Config, rows []sheet.Row) (*Run, error) {
	r := &Run{config: config, rows: rows, layout: newLayout(rows)}
	if _, ok := relay.Sum(r.payments); !ok {
		return nil, errors.New("the rows add up to more than any token can hold")
	}
	own := evidence.New(config.Client, config.Journal)
	others, err := own.OtherRelays(ctx)
	if err != nil {
		return nil, err
	}
	r.relays = append([]*evidence.Finder{own}, others...)
	code, err := config.Node.CodeAt(ctx, config.Payer, nil)
	if err != nil {
		return nil, fmt.Errorf("read the payer's code: %w", err)
	}
	_, delegates := types.ParseDelegation(code)
	r.payerHasCode = len(code) > 0
	r.payerIsContract = len(code) > 0 && !delegates
	if err := r.Refresh(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

// Refresh repeats the look-up of [Open], for a caller who has waited since.
func (r *Run) Refresh(ctx context.Context) error {
	if err := r.lookUp(ctx); err != nil {
		return fmt.Errorf("look up what has been paid: %w", err)
	}
	return nil
}

// lookUp reads from the journal and the chain what has been paid, sets the run's conflict, and records its progress.
func (r *Run) lookUp(ctx context.Context) (err error) {
	r.times = map[uint64]time.Time{}
	r.reports = map[int]relay.Report{}
	r.duplicates = nil
	r.unsearched = false
	if err := r.readView(ctx); err != nil {
		return err
	}
	r.now = uint64(unixtime.Now(r.view.Head.Time).Unix())
	if r.records, err = r.config.Journal.Chain().Runs(ctx, r.config.Token.Address); err != nil {
		return err
	}
	if err := r.findSafes(ctx); err != nil {
		return err
	}
	if err := r.readAhead(ctx); err != nil {
		return err
	}
	r.own = &history{RunKey: r.key()}
	if r.ID() != "" {
		// The id may have been used for a longer file, of which any one message may have executed.
		if r.own, err = r.readHistory(ctx, r.key(), maxMessages); err != nil {
			return err
		}
		if r.related, err = r.findRelated(ctx); err != nil {
			return err
		}
	}
	if len(r.rows) == 0 {
		r.conflict = r.findElsewhere()
		return r.saveProgress(ctx, false)
	}
	r.matchBatches()
	r.alreadyPaid = make([]bool, r.messages())
	for i := range r.alreadyPaid {
		r.alreadyPaid[i] = r.isPaid(i)
	}
	r.conflict = r.findConflict()
	// A run that has paid something has passed the check for repeats, on whichever machine began it.
	if r.conflict == nil && !r.own.has(relay.ByMessage) {
		if r.duplicates, err = r.findDuplicates(ctx); err != nil {
			return err
		}
		r.conflict = cmp.Or(r.findRepeat(), r.findMarkedPaid())
		if r.conflict == nil && r.ID() != "" {
			if r.conflict, err = r.findUnfinished(ctx); err != nil {
				return err
			}
		}
	}
	if r.ID() == "" {
		r.conflict, err = r.missingID(ctx)
		return err
	}
	if r.conflict == nil {
		if r.conflict, err = r.findSimilarID(ctx); err != nil {
			return err
		}
	}
	return r.recordProgress(ctx)
}

// readView is [relay.Client.View], and keeps the whole head, whose base fee and fork the preview needs.
func (r *Run) readView(ctx context.Context) error {
	final, err := r.config.Client.FinalBlock(ctx)
	if err != nil {
		return err
	}
	if r.head, err = chain.Read(ctx, r.config.Node, rpc.LatestBlockNumber); err != nil {
		return err
	}
	head := relay.Block{Number: r.head.Number, Time: r.head.Time}
	r.view = relay.View{Head: head, Final: lo.Ternary(final.Number > head.Number, head, final)}
	return nil
}

// ID returns the run's id.
func (r *Run) ID() string { return r.config.ID }

func (r *Run) key() store.RunKey {
	return store.RunKey{Relay: r.config.Client.Domain().Relay, Token: r.config.Token.Address, Payer: r.config.Payer, ID: r.ID()}
}

// isPaid reports whether the chain shows a message of this run executed, whatever its time window.
func (r *Run) isPaid(message int) bool {
	closure := r.own.closure(message)
	if evidence.IsBatch(closure) {
		return r.batchPays(closure, message)
	}
	return closure != nil && closure.Cause == relay.ByMessage && r.pays(closure.Message, message)
}

// pays reports whether a message, whatever its nonce, pays this file's message of that index.
func (r *Run) pays(m *relay.Message, index int) bool {
	if s, sealed := lane.SealOf(m); sealed && s != r.seal() || index >= r.messages() {
		return false
	}
	return m.From == r.config.Payer && m.Token == r.config.Token.Address && slices.Equal(m.Payments, r.paymentsOf(index))
}

// due returns the indexes of the messages that are not paid.
func (r *Run) due() (messages []int) {
	for i := range r.messages() {
		if !r.isPaid(i) {
			messages = append(messages, i)
		}
	}
	return messages
}

// Done reports whether every row is paid.
func (r *Run) Done() bool { return len(r.due()) == 0 }

// Prepare returns the messages that are still to be paid, unsigned, and records the run in the
// journal. They are valid for lifetime. If the messages of an earlier call have more than half of that
// left, Prepare returns the same messages again, so that a relayer or a Safe that holds them can carry on.
//
// If another process has recorded a run that could conflict with this one, Prepare first calls [Run.Refresh].
// It may then return a [Run.Conflict], or no messages.
func (r *Run) Prepare(ctx context.Context, lifetime time.Duration) ([]relay.Message, error) {
	seconds := uint64(lifetime / time.Second)
	err := r.begin(ctx, func(record *store.Run) {
		if record.ValidBefore <= r.now+seconds/2 {
			record.ValidBefore = r.now + seconds
		}
	})
	if err != nil {
		return nil, err
	}
	return r.dueMessages(), nil
}

func (r *Run) dueMessages() []relay.Message {
	due := r.due()
	claims := r.claims()
	messages := make([]relay.Message, len(due))
	for i, message := range due {
		messages[i] = relay.Message{
			Domain: r.config.Client.Domain(), Kind: relay.Payout, From: r.config.Payer, Token: r.config.Token.Address,
			Payments: r.paymentsOf(message), Nonce: claims[message].Nonce,
			ValidAfter: *uint256.NewInt(uint64(r.seal())), ValidBefore: *uint256.NewInt(r.own.record.ValidBefore),
		}
	}
	return messages
}

// Sign is [Run.Prepare] for a payer whose key is at hand. The messages last [relay.DefaultLifetime].
func (r *Run) Sign(ctx context.Context, signer relay.Signer) ([]*relay.Signed, error) {
	messages, err := r.Prepare(ctx, relay.DefaultLifetime)
	if err != nil {
		return nil, err
	}
	signed := make([]*relay.Signed, len(messages))
	for i, message := range messages {
		if signed[i], err = relay.Sign(ctx, signer, message); err != nil {
			return nil, fmt.Errorf("sign message %d of %d: %w", i+1, len(messages), err)
		}
	}
	return signed, nil
}
