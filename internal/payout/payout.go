package payout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Payout is a payout file, with a run for each token that it pays. A conflict in one run stops them all. It is not
// safe for concurrent use.
type Payout struct {
	// Runs are in the order of the tokens that [OpenFile] was given.
	Runs []*Run

	config Config // its Token is not set
	file   *sheet.Sheet
	// idle holds the runs of tokens that were given but have no rows. An earlier version of the file may have paid in them.
	idle []*Run
	// moved is the conflict that findMoved found, or nil.
	moved error
}

// OpenFile is [Open] for each of the tokens. If [OwedFile.Write] wrote the file, the id comes from its header.
func OpenFile(ctx context.Context, config Config, tokens []relay.Token, file *sheet.Sheet) (*Payout, error) {
	p := &Payout{config: config, file: file}
	if config.Funding.SafeBatch {
		if err := p.checkSafe(ctx); err != nil {
			return nil, err
		}
	}
	for _, token := range lo.UniqBy(tokens, func(token relay.Token) common.Address { return token.Address }) {
		r, err := p.openRun(ctx, token)
		switch {
		case err != nil:
			return nil, err
		case len(r.rows) > 0:
			p.Runs = append(p.Runs, r)
		default:
			p.idle = append(p.idle, r)
		}
	}
	if rows := lo.SumBy(p.Runs, func(r *Run) int { return len(r.rows) }); rows == 0 || rows != len(file.Rows) {
		return nil, errors.New("the file has no rows, or some in a token that was not given")
	}
	return p, p.compareRuns(ctx)
}

func (p *Payout) openRun(ctx context.Context, token relay.Token) (*Run, error) {
	config, rows := p.config, p.file.Rows
	config.Token, config.Table = token, p.file.Table
	if err := config.ReadOwedHeader(p.file); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(rows, func(row sheet.Row) bool { return row.Token != token.Address }) {
		config.Table.Rows = lo.Filter(config.Table.Rows, func(_ string, i int) bool { return rows[i].Token == token.Address })
		rows = lo.Filter(rows, func(row sheet.Row, _ int) bool { return row.Token == token.Address })
	}
	return open(ctx, config, rows)
}

func (p *Payout) allRuns() []*Run { return slices.Concat(p.Runs, p.idle) }

// Refresh is [Run.Refresh] for each run.
func (p *Payout) Refresh(ctx context.Context) error {
	for _, r := range p.allRuns() {
		if err := r.Refresh(ctx); err != nil {
			return err
		}
	}
	return p.compareRuns(ctx)
}

// compareRuns makes the checks that involve more than one token: whether the id is known in any, and whether a
// payment has moved from one to another.
func (p *Payout) compareRuns(ctx context.Context) error {
	known := p.Known()
	for _, r := range p.allRuns() {
		r.payoutKnown = known
	}
	p.moved = nil
	if p.ID() == "" {
		return nil
	}
	conflict, err := p.findMoved(ctx)
	if err != nil {
		return fmt.Errorf("look up what the id has paid in other tokens: %w", err)
	}
	if conflict != nil {
		p.moved = conflict
	}
	return nil
}

// ID returns the payout's id. A remainder can have a different id in each token. ID then returns the longest, which
// is the latest, since each remainder adds an [OwedSuffix].
func (p *Payout) ID() string {
	return slices.MaxFunc(p.Runs, func(a, b *Run) int { return cmp.Compare(len(a.ID()), len(b.ID())) }).ID()
}

// IsRemainder reports whether the file lists what an earlier run left owing. Such a file names its own id.
func (p *Payout) IsRemainder() bool { return p.Runs[0].config.OwedHeader.ID != "" }

// Token returns the token that the run pays.
func (r *Run) Token() relay.Token { return r.config.Token }

// Done reports whether every row is paid.
func (p *Payout) Done() bool { return lo.EveryBy(p.Runs, (*Run).Done) }

// HasPaidRows reports whether any row is paid.
func (p *Payout) HasPaidRows() bool {
	return slices.ContainsFunc(p.Runs, func(r *Run) bool { return len(r.due()) < r.messages() })
}

// Known reports whether any of the runs is [Run.Known].
func (p *Payout) Known() bool { return slices.ContainsFunc(p.allRuns(), (*Run).Known) }

// Conflict returns the first [Run.Conflict], or one that is [ErrMoved].
func (p *Payout) Conflict() error {
	if p.moved != nil {
		return p.moved
	}
	for _, r := range p.Runs {
		if err := r.Conflict(); err != nil {
			return p.inToken(r, err)
		}
	}
	return nil
}

// inToken adds a run's token to an error, if the payout has several tokens.
func (p *Payout) inToken(r *Run, err error) error {
	if errors.Is(err, ErrNoID) || len(p.allRuns()) == 1 {
		return err
	}
	return fmt.Errorf("in %s, %w", TokenName(r.Token()), err)
}

// TokenName returns a token's symbol, or its address if it has none.
func TokenName(token relay.Token) string { return cmp.Or(token.Symbol, token.Address.Hex()) }

// Total describes the sum of the file, as in "12 USDC and 5 EURC".
func (p *Payout) Total() string {
	return joinAmounts(p.Runs, func(i int) uint256.Int { return p.file.Totals[p.Runs[i].own.Token] })
}

func joinAmounts(runs []*Run, amount func(i int) uint256.Int) string {
	return strings.Join(lo.FilterMap(runs, func(r *Run, i int) (string, bool) {
		sum := amount(i)
		return r.Token().Format(sum), !sum.IsZero()
	}), " and ")
}

// Due describes the sum that the previews leave to pay.
func (p *Payout) Due(previews Previews) string {
	return joinAmounts(p.Runs, func(i int) uint256.Int { return previews[i].Due })
}

// Previews has a preview for each of a payout's runs.
type Previews []*Preview

// DueRows returns how many rows are not yet paid.
func (ps Previews) DueRows() int { return lo.SumBy(ps, func(p *Preview) int { return p.DueRows }) }

// Gas returns the estimated gas of all the runs.
func (ps Previews) Gas() uint64 { return lo.SumBy(ps, func(p *Preview) uint64 { return p.Gas }) }

// Cost returns the estimated fee of all the runs, in wei.
func (ps Previews) Cost() *big.Int { return ps.sum((*Preview).Cost) }

// Surcharge returns the part of [Previews.Cost] that a rollup charges on top of gas.
func (ps Previews) Surcharge() *big.Int {
	return ps.sum(func(p *Preview) *big.Int { return p.Surcharge })
}

func (ps Previews) sum(wei func(*Preview) *big.Int) *big.Int {
	total := new(big.Int)
	for _, p := range ps {
		total.Add(total, wei(p))
	}
	return total
}

// Preview is [Run.Preview] for each run.
func (p *Payout) Preview(ctx context.Context) (previews Previews, _ error) {
	for _, r := range p.Runs {
		preview, err := r.preview(ctx, previews.Gas() > 0)
		if err != nil {
			return nil, p.inToken(r, err)
		}
		previews = append(previews, preview)
	}
	return previews, nil
}

// collect calls step for each run and concatenates the results. It returns the payout's conflict first, if there is
// one.
func collect[T any](p *Payout, step func(i int, r *Run) ([]T, error)) (all []T, _ error) {
	if err := p.Conflict(); err != nil {
		return nil, err
	}
	for i, r := range p.Runs {
		some, err := step(i, r)
		if err != nil {
			return nil, p.inToken(r, err)
		}
		all = append(all, some...)
	}
	return all, nil
}

// Prepare is [Run.Prepare] for each run.
func (p *Payout) Prepare(ctx context.Context, lifetime time.Duration) ([]relay.Message, error) {
	return collect(p, func(_ int, r *Run) ([]relay.Message, error) { return r.Prepare(ctx, lifetime) })
}

// Sign is [Run.Sign] and [Run.AddPermit] for each run.
func (p *Payout) Sign(ctx context.Context, signer relay.Signer, previews Previews) ([]*relay.Signed, error) {
	return collect(p, func(i int, r *Run) ([]*relay.Signed, error) {
		messages, err := r.Sign(ctx, signer)
		if err != nil {
			return nil, err
		}
		return messages, r.AddPermit(ctx, signer, previews[i], messages)
	})
}

// Execute is [Run.Execute] for the messages of all the runs.
func (p *Payout) Execute(ctx context.Context, submitter relay.Submitter, messages []*relay.Signed, options relay.SubmitOptions) error {
	return execute(ctx, p.Runs, submitter, messages, options)
}
