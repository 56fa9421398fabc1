// Package gas measures what transfers cost through each relay variant, with real transactions on a
// local go-ethereum chain. The same options give the same figures, unless Options.Node is set.
//
// It is the library form of the gas command, and shares that command's types. To trace the storage gas of
// any other contract, see package storagegas.
package gas

import (
	"context"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Options chooses what to measure: the Sections, the Forks, the relay Variants, and the Size of a
// workload in transfers. By default it is 100 transfers on every fork and variant. Artifacts adds variants
// from forge's JSON files, and Token with Node measures a copy of a real token.
type Options = gasbench.Options

// Section names a part of a [Report].
type Section = gasbench.Section

// Workloads is the section that measures the common ways to pay: "single", "first", "crowd",
// "fanout", "stream" and "payout".
const Workloads = gasbench.Workloads

// Report holds the results. Its Workloads field has a [Figure] for each fork, workload and variant.
type Report = gasbench.Report

// Figure is the cost of one workload: its GasUsed, its number of Transfers, the gas PerTransfer, and
// the Parts that the gas divides into, such as Parts.Nonce and Parts.Token.
type Figure = gasbench.Figure

// Measure runs the chosen sections, each variant on a new chain.
func Measure(ctx context.Context, options Options) (*Report, error) {
	return gasbench.Measure(ctx, options)
}

// Find returns the figure for a fork, a workload and a variant's name, or a zero Figure if there is none.
func Find(figures []Figure, fork devnet.Fork, workload, variant string) Figure {
	return gasbench.Find(figures, fork, workload, variant)
}
