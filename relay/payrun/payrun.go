// Package payrun pays the rows of a payout file exactly once, as `transferrelay pay` does.
//
// A run's nonces follow from its token and id, so the chain itself refuses to let a payer pay it twice, from any
// machine and with or without a journal. To cancel a run, or to pay a file that was edited after its run began,
// use the command with the same id.
package payrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// ErrConflict means that paying a file could pay someone twice: for example, its id was used for other rows, or
// its rows were recently paid under another id. The error that wraps it says which.
var ErrConflict = errors.New("the file conflicts with an earlier run")

// Config says who pays what token, and where.
type Config struct {
	Client  *relay.Client
	Node    *ethclient.Client
	Journal *journal.Journal
	Payer   common.Address
	Token   relay.Token
	// ID is the run's idempotency key, such as "2027-01". A file from `pay --owed` names its own.
	ID string
	// Again pays the rows even if another id has recently paid them, or may be paying them.
	Again bool
}

// Run is a payout file, and how much of it the chain has paid. It is not safe for concurrent use.
type Run struct{ payout *payout.Payout }

// Open looks up which rows of a file are paid. It signs and sends nothing. It returns [ErrConflict] if the file
// cannot be paid as it stands. The file must pay one token: for several, use the command.
func Open(ctx context.Context, config Config, file *sheet.Sheet) (*Run, error) {
	c := payout.Config{
		Client: config.Client, Node: config.Node, Journal: (*store.Journal)(config.Journal),
		Payer: config.Payer, ID: config.ID, Again: config.Again, Funding: payout.Funding{Permit: true},
	}
	inToken := *file
	inToken.Rows = slices.Clone(file.Rows)
	for i := range inToken.Rows { // a file that was read with no token's address has none in its rows
		inToken.Rows[i].Token = cmp.Or(inToken.Rows[i].Token, config.Token.Address)
	}
	p, err := payout.OpenFile(ctx, c, []relay.Token{config.Token}, &inToken)
	if err != nil {
		return nil, err
	}
	if p.ID() == "" {
		return nil, payout.ErrNoID
	}
	if err := p.Conflict(); err != nil {
		return nil, markConflict(err)
	}
	return &Run{p}, nil
}

func markConflict(err error) error {
	if _, ok := errors.AsType[*payout.Conflict](err); ok {
		return fmt.Errorf("%w: %w", ErrConflict, err)
	}
	return err
}

// Preview is what [Run.Pay] would do.
type Preview struct {
	Rows   int         // how many rows are not yet paid
	Amount uint256.Int // their sum
	Fee    *big.Int    // an estimate of the gas's cost, in wei
	// Err is why Pay would refuse to start, or nil. It wraps [relay.ErrInsufficientBalance],
	// [relay.ErrInsufficientAllowance], or the [sheet.Problems] of rows that the token would not pay.
	Err error
}

// Preview reads the payer's funds, and simulates every row that is not yet paid.
func (r *Run) Preview(ctx context.Context) (Preview, error) {
	previews, err := r.payout.Preview(ctx)
	if err != nil {
		return Preview{}, err
	}
	return r.check(previews[0]), nil
}

func (r *Run) check(p *payout.Preview) Preview {
	o := r.payout.Runs[0].Obstacles(p)
	return Preview{Rows: p.DueRows, Amount: p.Due, Fee: p.Cost(), Err: errors.Join(o.Rows, o.Balance, o.Allowance)}
}

// Pay signs the rows that are not yet paid, adds a permit for their sum if the allowance is short, and hands them
// to the submitter. It signs nothing if the [Preview] has an Err. Its error is nil only if the chain shows every
// row paid. After an error, [Run.Receipt] shows how far it got, and calling Pay again resumes the run.
func (r *Run) Pay(ctx context.Context, payer relay.Signer, submitter relay.Submitter, options relay.SubmitOptions) error {
	messages, err := r.sign(ctx, payer)
	if err != nil || len(messages) == 0 {
		return markConflict(err)
	}
	if err := r.payout.Execute(ctx, submitter, messages, options); err != nil {
		return err
	}
	for row, report := range r.Receipt() {
		if report.Status != relay.Executed {
			return fmt.Errorf("row %d is %s: %s", row.Line, report.Status, printable.Text(report.Reason))
		}
	}
	return nil
}

// sign returns the messages that are still to be paid.
func (r *Run) sign(ctx context.Context, payer relay.Signer) ([]*relay.Signed, error) {
	// Another machine, or an earlier call, may have paid since the run was opened.
	if err := r.payout.Refresh(ctx); err != nil {
		return nil, err
	}
	if err := r.payout.Conflict(); err != nil || r.payout.Done() {
		return nil, err
	}
	previews, err := r.payout.Preview(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.check(previews[0]).Err; err != nil {
		return nil, err
	}
	return r.payout.Sign(ctx, payer, previews)
}

// Receipt yields each row, in the file's order, with the report of the message that pays it. A row is
// [relay.Executed] only if the chain shows it.
func (r *Run) Receipt() iter.Seq2[sheet.Row, relay.Report] {
	return func(yield func(sheet.Row, relay.Report) bool) {
		for row, result := range r.payout.Runs[0].Receipt() {
			if !yield(row, result.Report) {
				return
			}
		}
	}
}
