// Package gasbench measures what the relays cost, with real transactions on a local go-ethereum chain.
//
// Keys, addresses and expiry times are fixed, so the same options always give the same figures.
package gasbench

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// The number of transfers in a workload.
const (
	DefaultSize = 100
	MaxSize     = 500
	// MaxRaceSize is about what EIP-3009 can fit in a transaction on Amsterdam.
	MaxRaceSize = 100
)

// Section names a part of a [Report].
type Section string

// The sections.
const (
	Nonces    Section = "nonces"    // the nonce's storage gas, case by case, and the textbook claim
	Slots     Section = "slots"     // storage slots created over 1,000 messages
	Workloads Section = "workloads" // what the contracts were tuned for
	Shapes    Section = "shapes"    // what they were not
	Race      Section = "race"      // the workloads against the peers; needs Options.NodeModules
)

// Sections lists every section.
func Sections() []Section { return []Section{Nonces, Slots, Workloads, Shapes, Race} }

// Options chooses what to measure. The zero value is the nonces, the slots and the workloads, for every
// fork and variant.
type Options struct {
	Sections []Section
	Forks    []devnet.Fork
	Variants []*relay.Variant
	// Size is the number of transfers in a workload. It does not change the other sections.
	Size int
	// NodeModules is the folder where `npm ci` has put the peers and the Solidity compiler.
	NodeModules string
	// Submit, if set, executes the measured messages of workloads in place of package batch. It is to
	// send them to the node at url, from the first of [devnet.Accounts], and wait for their blocks.
	Submit func(ctx context.Context, url string, messages []*relay.Signed) error
}

// Report is what [Measure] found.
type Report struct {
	Size       int         `json:"size"`
	Prices     []SlotPrice `json:"prices,omitempty"`
	Nonces     []NonceCost `json:"nonces,omitempty"`
	Savings    []Saving    `json:"savings,omitempty"`
	Slots      []SlotCount `json:"slots,omitempty"`
	Workloads  []Figure    `json:"workloads,omitempty"`
	Shapes     []Figure    `json:"shapes,omitempty"`
	Race       []Figure    `json:"race,omitempty"`
	BreakEvens []BreakEven `json:"breakEvens,omitempty"`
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
	if !slices.Contains(o.Sections, Race) {
		return nil
	}
	if o.Size > MaxRaceSize {
		return fmt.Errorf("a race has at most %d transfers, not %d", MaxRaceSize, o.Size)
	}
	return findPeers(o.NodeModules)
}

// Measure runs the chosen sections, each contender on a chain of its own.
func Measure(ctx context.Context, options Options) (*Report, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	options.Size = cmp.Or(options.Size, DefaultSize)
	options.Forks = chosen(options.Forks, devnet.Forks())
	options.Variants = chosen(options.Variants, relay.Variants())
	if len(options.Sections) == 0 {
		options.Sections = []Section{Nonces, Slots, Workloads}
	}

	report := &Report{Size: options.Size}
	for _, section := range chosen(options.Sections, Sections()) {
		if err := report.measure(ctx, section, options); err != nil {
			return nil, fmt.Errorf("measuring the %s: %w", section, err)
		}
	}
	return report, nil
}

func (r *Report) measure(ctx context.Context, section Section, o Options) (err error) {
	switch section {
	case Nonces:
		if r.Prices, err = forEach(ctx, o.Forks, []contender{slotWriter()}, measurePrices); err != nil {
			return err
		}
		r.Nonces, err = forEach(ctx, o.Forks, o.Variants, measureNonces)
		r.Savings = savings(r.Nonces)
	case Slots:
		// Every fork creates the same slots.
		r.Slots, err = forEach(ctx, o.Forks[:1], o.Variants, countSlots)
	case Workloads:
		r.Workloads, err = measureContenders(ctx, o.Forks, plainToken(), append(relays(o.Variants, o.Submit), bareCalls()), workloads(o.Size))
	case Shapes:
		r.Shapes, err = measureContenders(ctx, o.Forks, plainToken(), relays(o.Variants, nil), shapes())
	case Race:
		r.Race, r.BreakEvens, err = race(ctx, o)
	}
	return err
}

// chosen returns the choices once each and in their usual order, or all if there are none.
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

// share returns total / count, rounded up so that no figure looks better than it is.
func share(total uint64, count int) uint64 { return (total + uint64(count) - 1) / uint64(count) }
