package facilitator

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/internal/x402"
)

// x402's server gives up after 90 seconds and does not ask again.
func TestASettlementWaitsLessThanAMinuteWhateverTheSellerAsks(t *testing.T) {
	for seconds, want := range map[int64]time.Duration{
		-1: 50 * time.Second, 0: 50 * time.Second, 1: 2 * time.Second, 30: 30 * time.Second, 300: 50 * time.Second, math.MaxInt64: 50 * time.Second,
	} {
		assert.Equal(t, want, settleTimeoutOf(&x402.Requirements{MaxTimeoutSeconds: seconds}), seconds)
	}
}
