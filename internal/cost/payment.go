// Package cost holds every price of gas and every estimate of it.
package cost

// Rough figures for one payment, for use where nothing has been simulated.
const (
	LeastPaymentGas     = 4_000  // in a long stream to one recipient
	TypicalPaymentGas   = 15_000 // in a payout
	NewHolderPaymentGas = 30_000 // to a recipient who holds none of the token
)

// MaxCancellationGas bounds what a smart account's check of a cancellation may cost the relayer.
const MaxCancellationGas = 2_000_000

// WithMargin returns the gas limit for a node's estimate. The margin covers state that changes
// before the transaction is included.
func WithMargin(estimate uint64) uint64 { return estimate + estimate/5 }
