package chain

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Behind a load balancer, a first answer may come from a replica that lags, and nothing in it shows that.
// Only another replica's answer can. Package failover keeps later reads at the newest head that it has seen.

// recheckSamples is how many requests look for a newer replica before something is reported as lacking.
const recheckSamples = 6

// SeekNewest asks for the head several times, and returns the highest answer. It returns 0 for a node
// that is not reached by JSON-RPC.
func SeekNewest(ctx context.Context, node HeaderReader, samples int) (newest uint64, _ error) {
	raw, ok := node.(rawClient)
	if !ok {
		return 0, nil
	}
	for range samples {
		var head hexutil.Uint64
		if err := raw.Client().CallContext(ctx, &head, "eth_blockNumber"); err != nil {
			return 0, fmt.Errorf("read the latest block's number: %w", err)
		}
		newest = max(newest, uint64(head))
	}
	return newest, nil
}

// Doubt looks for a replica with a newer head, and reports whether a read is worth repeating. Call it before reporting
// that something is missing which a recent block may have brought: a contract, a balance or an allowance.
func Doubt(ctx context.Context, node HeaderReader) bool {
	newest, _ := SeekNewest(ctx, node, recheckSamples) // after a failure, the first finding stands
	return newest > 0
}
