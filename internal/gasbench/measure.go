// Package gasbench measures what the relays cost, with real transactions on a local go-ethereum chain.
//
// A contender is one way to make payments: a relay, a baseline such as plain transfers, or a peer, which is a
// third-party protocol such as Permit2. A workload is a set of orders that are submitted together, and an order is
// the payments that a payer signs for at once. Each contender pays each workload, and a tracer records where the gas
// goes.
//
// Keys, addresses and expiry times are fixed, so the same options give the same figures, unless Options.Node is set.
package gasbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// The number of transfers in a workload.
const (
	DefaultSize = 100
	MaxSize     = 500
	// MaxRaceSize is about as many EIP-3009 transfers as fit in one transaction on Amsterdam.
	MaxRaceSize = 100
)

// Section names a part of a [Report].
type Section string

// The sections.
const (
	Nonces    Section = "nonces"    // the nonce's storage gas, case by case, and what a bitmap saves
	Slots     Section = "slots"     // storage slots created over 1,000 messages
	Workloads Section = "workloads" // the common ways to pay, which the contracts were tuned for
	Shapes    Section = "shapes"    // less common batches, which they were not tuned for
	Race      Section = "race"      // the workloads again, compared with Permit2 and EIP-3009; needs Options.NodeModules
	Data      Section = "data"      // the size of the transactions, raw and compressed
)

// Sections lists every section.
func Sections() []Section { return []Section{Nonces, Slots, Workloads, Shapes, Race, Data} }

// Options chooses what to measure. The zero value is the nonces, the slots and the workloads, for every
// fork and variant.
type Options struct {
	Sections []Section
	Forks    []devnet.Fork
	Variants []*relay.Variant
	// Artifacts are forge's JSON files of further variants, such as out/Mine.sol/Mine.json.
	Artifacts []string
	// Size is the number of transfers in a workload. It does not change the other sections.
	Size int
	// NodeModules is the folder where `npm ci` has put the peers and the Solidity compiler.
	NodeModules string
	// Node is a chain to read Token and prices from. No transaction is sent to it. If Forks is empty, only the fork
	// that it runs is measured.
	Node *ethclient.Client
	// Token, if set, is copied from Node, and takes the place of the built-in token.
	Token *common.Address
	// Pricing, if set, adds costs to the report. Node is asked for the prices that it leaves out.
	Pricing *Pricing
	// Submit, if set, replaces package batch in executing the workloads' measured messages. It must send them to the
	// node at url, from the first of [devnet.Accounts], and wait until they are mined.
	Submit func(ctx context.Context, url string, messages []*relay.Signed) error
}

// Report is what [Measure] found.
type Report struct {
	Size       int           `json:"size"`
	Token      *TokenSource  `json:"token,omitempty"`
	Prices     []SlotPrice   `json:"prices,omitempty"`
	Nonces     []NonceCost   `json:"nonces,omitempty"`
	Savings    []Saving      `json:"savings,omitempty"`
	Slots      []SlotCount   `json:"slots,omitempty"`
	Workloads  []Figure      `json:"workloads,omitempty"`
	Shapes     []Figure      `json:"shapes,omitempty"`
	Race       []Figure      `json:"race,omitempty"`
	BreakEvens []BreakEven   `json:"breakEvens,omitempty"`
	Series     []SeriesPoint `json:"series,omitempty"`
	Data       []DataFigure  `json:"data,omitempty"`
	Pricing    *Pricing      `json:"pricing,omitempty"`
	Costs      []Cost        `json:"costs,omitempty"`
	Reversals  []Reversal    `json:"reversals,omitempty"`

	workloadRuns []run // of the Race section if it was measured, and otherwise of the Workloads section
	shapeRuns    []run
}

// Validate reports what is wrong with the options, if anything.
func (o Options) Validate() error {
	for _, section := range o.Sections {
		if !slices.Contains(Sections(), section) {
			return fmt.Errorf("unknown section %.40q: expected one of %v", section, Sections())
		}
	}
	for _, fork := range o.Forks {
		if !slices.Contains(devnet.Forks(), fork) {
			return fmt.Errorf("unknown fork %.40q: expected %s or %s", fork, devnet.Osaka, devnet.Amsterdam)
		}
	}
	if o.Size < 0 || o.Size > MaxSize {
		return fmt.Errorf("a workload has 1 to %d transfers, not %d", MaxSize, o.Size)
	}
	if o.Token != nil && o.Node == nil {
		return errors.New("a real token needs a node to be read from")
	}
	if _, err := o.schemes(); err != nil {
		return err
	}
	if !slices.Contains(o.Sections, Race) {
		return nil
	}
	if o.Size > MaxRaceSize {
		return fmt.Errorf("a race has at most %d transfers, not %d", MaxRaceSize, o.Size)
	}
	return findPeers(o.NodeModules)
}

// Measure runs the chosen sections, each contender on a chain of its own.
func Measure(ctx context.Context, o Options) (*Report, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	schemes, err := o.schemes()
	if err != nil {
		return nil, err
	}
	o.Size = cmp.Or(o.Size, DefaultSize)
	report, payToken := &Report{Size: o.Size}, plainToken()
	if o.Node != nil {
		head, err := chain.Read(ctx, o.Node, rpc.LatestBlockNumber)
		if err != nil {
			return nil, err
		}
		if len(o.Forks) == 0 {
			o.Forks = []devnet.Fork{lo.Ternary(head.Fork == chain.Amsterdam, devnet.Amsterdam, devnet.Osaka)}
		}
		if o.Token != nil {
			if payToken, report.Token, err = copyToken(ctx, o.Node, *o.Token, head.Number); err != nil {
				return nil, err
			}
		}
	}
	var pricing Pricing
	if o.Pricing != nil {
		if pricing, err = o.Pricing.completeFrom(ctx, o.Node); err != nil {
			return nil, err
		}
	}

	o.Forks = chosen(o.Forks, devnet.Forks())
	for _, own := range schemes[len(schemes)-len(o.Artifacts):] {
		if err := own.checkSingleUse(ctx, o.Forks[0]); err != nil {
			return nil, fmt.Errorf("scheme %s: %w", own, err)
		}
	}
	for _, section := range o.sections() {
		if err := report.measure(ctx, section, o, payToken, schemes); err != nil {
			return nil, fmt.Errorf("measuring the %s: %w", section, err)
		}
	}
	if o.Pricing != nil {
		report = report.Priced(pricing)
	}
	return report, nil
}

// sections returns the sections to run, in order. With a token or prices, the default is Workloads alone. Data needs
// transactions to measure, so it adds Workloads unless Race is chosen.
func (o Options) sections() []Section {
	sections := slices.Clone(o.Sections)
	switch {
	case len(sections) == 0 && o.Token == nil && o.Pricing == nil:
		sections = []Section{Nonces, Slots, Workloads}
	case len(sections) == 0, slices.Contains(sections, Data) && !slices.Contains(sections, Race):
		sections = append(sections, Workloads)
	}
	return chosen(sections, Sections())
}

func (r *Report) measure(ctx context.Context, section Section, o Options, t token, schemes []scheme) (err error) {
	switch section {
	case Nonces:
		if r.Prices, err = forEach(ctx, o.Forks, []contender{slotWriter()}, measurePrices); err != nil {
			return err
		}
		r.Nonces, err = forEach(ctx, o.Forks, schemes, t.measureNonces)
		r.Savings = savings(r.Nonces)
	case Slots:
		// A relay creates the same slots on every fork and for every token.
		r.Slots, err = forEach(ctx, o.Forks[:1], schemes, countSlots)
	case Workloads:
		r.workloadRuns, err = measureContenders(ctx, o.Forks, t, append(relays(schemes, o.Submit), bareCalls()), workloads(o.Size))
		r.Workloads = figuresOf(r.workloadRuns)
	case Shapes:
		r.shapeRuns, err = measureContenders(ctx, o.Forks, t, relays(schemes, nil), shapes())
		r.Shapes = figuresOf(r.shapeRuns)
	case Race:
		err = r.race(ctx, o, t, schemes)
	case Data:
		r.Data = measureData(r.workloadRuns)
	}
	return err
}

// chosen returns the items of all that are among the choices, or every item if there are no choices. It modifies all.
func chosen[T comparable](choices, all []T) []T {
	return slices.DeleteFunc(all, func(item T) bool { return len(choices) > 0 && !slices.Contains(choices, item) })
}

// forEach measures every subject on every fork, in parallel, and returns the results in order.
func forEach[Subject fmt.Stringer, Result any](
	ctx context.Context, forks []devnet.Fork, subjects []Subject,
	measure func(context.Context, devnet.Fork, Subject) ([]Result, error),
) ([]Result, error) {
	results := make([][]Result, len(forks)*len(subjects))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range results {
		fork, subject := forks[i/len(subjects)], subjects[i%len(subjects)]
		group.Go(func() (err error) {
			if results[i], err = measure(ctx, fork, subject); err != nil {
				return fmt.Errorf("%s on %s: %w", subject, fork, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(results...), nil
}

// divideUp returns total / count, rounded up so that no figure looks better than it is.
func divideUp(total uint64, count int) uint64 { return (total + uint64(count) - 1) / uint64(count) }
