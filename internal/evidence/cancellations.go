package evidence

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// KeepCancellations stores in the journal which nonces a transaction has cancelled, so that reporting them
// later needs neither logs nor old state.
func (f *Finder) KeepCancellations(ctx context.Context, receipt *types.Receipt) error {
	closure := &relay.Closure{
		Cause: relay.ByCancellation, TxHash: receipt.TxHash, BlockNumber: receipt.BlockNumber.Uint64(), BlockHash: receipt.BlockHash,
	}
	closures := map[relay.Claim]*relay.Closure{}
	for _, claim := range f.client.Outcome(receipt).Cancelled {
		closures[claim] = closure
	}
	if err := f.journal.KeepClosures(ctx, store.Seen, closures); err != nil {
		return fmt.Errorf("record what transaction %s cancelled: %w", receipt.TxHash, err)
	}
	return nil
}
