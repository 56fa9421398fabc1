// Package payrun pays the rows of a payout file exactly once.
//
// A run's nonces follow from its token and id, so the chain itself refuses a second payment, from
// any machine and with or without a journal. [Open] finds out what has been paid. [Run.Preview]
// simulates the rest, and [Run.Sign] and [Run.Execute] pay it. Where paying could repeat an earlier
// payment there is a [Run.Conflict], and the way on is [Run.Cancellations] and then [Run.Owed].
package payrun

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// UnsignedLifetime is how long messages last that wait for a Safe's owners or a hardware wallet.
const UnsignedLifetime = 7 * 24 * time.Hour

// Node is what a run asks of a node beside its relay client. *ethclient.Client has it.
type Node interface {
	HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error)
	SuggestGasPrice(ctx context.Context) (*big.Int, error)
	Client() *rpc.Client
}

// Config says who pays what token, and where.
type Config struct {
	Client  *relay.Client
	Node    Node
	Journal *journal.Journal
	Payer   common.Address
	Token   relay.Token
	// ID names the run: the same rows are paid once under each id. By default it is a hash of the rows.
	ID string
	// OwedAsOf is [Owed.AsOf], if the rows are what an earlier run left owing.
	OwedAsOf uint64
}

// Run is a payout file, and how much of it the chain has paid. It is not safe for concurrent use.
type Run struct {
	config Config
	rows   []sheet.Row
	*layout

	now   uint64        // as of Open
	final *types.Header // no newer than any evidence
	times map[uint64]time.Time

	own        *trace
	earlier    []*trace // recent runs that share recipients with this one
	successors []*trace // the runs that pay what this one left owing
	resumed    *trace   // the run whose remainder this is, if that has paid more since
	conflict   error
	paidFirst  []bool               // for each message, whether Open found it paid
	reports    map[int]relay.Report // what the submitter said of each message
}

// Open lays the rows out as messages, and looks up which of them are paid. It signs and sends nothing.
func Open(ctx context.Context, config Config, rows []sheet.Row) (*Run, error) {
	if len(rows) == 0 || len(rows) > sheet.MaxRows {
		return nil, fmt.Errorf("a run pays 1 to %d rows, not %d", sheet.MaxRows, len(rows))
	}
	r := &Run{config: config, rows: rows, layout: newLayout(rows), times: map[uint64]time.Time{}, reports: map[int]relay.Report{}}
	if _, ok := relay.Sum(r.payments); !ok {
		return nil, errors.New("the rows add up to more than any token can hold")
	}
	if err := r.lookUp(ctx); err != nil {
		return nil, fmt.Errorf("look up run %q: %w", r.ID(), err)
	}
	for i := range r.messages() {
		r.paidFirst = append(r.paidFirst, r.isPaid(i))
	}
	return r, nil
}

func (r *Run) lookUp(ctx context.Context) (err error) {
	if r.final, err = r.config.Client.FinalBlock(ctx); err != nil {
		return err
	}
	head, err := r.head(ctx)
	if err != nil {
		return err
	}
	r.now = uint64(relay.Now(head.Time).Unix())

	record, err := r.recordOf(ctx, r.key())
	if err != nil {
		return err
	}
	// A label may have been used for a longer file, of which any one message may have executed.
	reach := maxMessages
	if r.ID() == r.defaultID() {
		reach = r.messages()
	}
	if r.own, err = r.trace(ctx, r.key(), record, reach); err != nil {
		return err
	}
	if r.config.ID == "" && !r.own.begun() {
		if r.earlier, err = r.overlapping(ctx); err != nil {
			return err
		}
	}
	if r.successors, err = r.findSuccessors(ctx); err != nil {
		return err
	}
	if r.resumed, err = r.resumedOrigin(ctx); err != nil {
		return err
	}
	return r.findConflict(ctx)
}

// ID returns the run's id, be it the label that was given or the default.
func (r *Run) ID() string {
	if r.config.ID != "" {
		return r.config.ID
	}
	return r.defaultID()
}

func (r *Run) key() journal.RunKey {
	return journal.RunKey{Token: r.config.Token.Address, Payer: r.config.Payer, ID: r.ID()}
}

// isPaid reports whether the chain shows a message of this run executed, whatever its time window.
func (r *Run) isPaid(message int) bool {
	closure := r.own.closure(message)
	if closure == nil || closure.Cause != relay.ByMessage || message >= r.messages() {
		return false
	}
	executed := closure.Message
	if s, sealed := sealOf(executed); sealed && s != r.seal() {
		return false
	}
	return executed.From == r.config.Payer && executed.Token == r.config.Token.Address &&
		slices.Equal(executed.Payments, r.paymentsOf(message))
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
// journal. They last for lifetime, unless those of an earlier call have half of it left: then they
// are the same again, so that a relayer or a Safe that holds them just carries on.
func (r *Run) Prepare(ctx context.Context, lifetime time.Duration) ([]relay.Message, error) {
	due := r.due()
	if r.conflict != nil || len(due) == 0 {
		return nil, r.conflict
	}
	seconds := uint64(lifetime / time.Second)
	err := r.record(ctx, func(record *journal.Run) error {
		if record.Replaced {
			return r.closedError(replacedReason)
		}
		if record.ValidBefore <= r.now+seconds/2 {
			record.ValidBefore = r.now + seconds
		}
		record.Ended = 0
		return nil
	})
	if err != nil {
		return nil, err
	}
	claims := claimsOf(r.config.Client.Variant(), r.key(), r.messages())
	messages := make([]relay.Message, len(due))
	for i, message := range due {
		messages[i] = relay.Message{
			Domain: r.config.Client.Domain(), Kind: relay.Payout, From: r.config.Payer, Token: r.config.Token.Address,
			Payments: r.paymentsOf(message), Nonce: claims[message].Nonce,
			ValidAfter: *uint256.NewInt(uint64(r.seal())), ValidBefore: *uint256.NewInt(r.own.record.ValidBefore),
		}
	}
	return messages, nil
}

// record changes the run's entry in the journal, unless another process has given its id to other rows.
func (r *Run) record(ctx context.Context, change func(*journal.Run) error) error {
	return r.config.Journal.UpdateRun(ctx, r.key(), func(record *journal.Run, isNew bool) error {
		if isNew {
			record.Digest, record.Recipients = r.digest, r.recipients()
		} else if record.Digest != r.digest {
			return fmt.Errorf("%w: another process has just used the id %q", ErrRowsDiffer, r.ID())
		}
		r.own.record = record
		return change(record)
	})
}

func (r *Run) recipients() []common.Address {
	recipients := make([]common.Address, len(r.payments))
	for i, payment := range r.payments {
		recipients[i] = payment.To
	}
	return recipients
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
