package gasbench

import (
	"context"
	"fmt"
	"slices"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// slotMessages is how many messages are executed for each [SlotCount].
const slotMessages = 1000

// SlotCount is how much a relay's storage grew.
type SlotCount struct {
	Variant  string `json:"variant"`
	Pattern  string `json:"pattern"`
	Messages int    `json:"messages"`
	Slots    int    `json:"slots"`
}

func countSlots(ctx context.Context, fork devnet.Fork, variant scheme) (counts []SlotCount, err error) {
	atRandom := func(r *relayDriver, orders []order) []*relay.Signed {
		random := seededRandom()
		return repeat(len(orders), func(i int) *relay.Signed { return r.sign(orders[i], r.nonce(random.Uint64(), random.Uint64N(128))) })
	}
	onePayer := stream(newAccount("meter"), slotMessages)
	for _, pattern := range []struct {
		name     string
		orders   []order
		messages func(*relayDriver, []order) []*relay.Signed
	}{
		{"one payer, sequential nonces", onePayer, (*relayDriver).signSequentially},
		{"one payer, random nonces", onePayer, atRandom},
		{"100 payers, sequential nonces", slices.Repeat(crowd(accounts("payer", 100)), slotMessages/100), (*relayDriver).signSequentially},
	} {
		t, err := withRelay(ctx, fork, plainToken(), variant, pattern.orders, func(r *relayDriver) (*trace, error) {
			if err := r.execute(ctx, pattern.messages(r, pattern.orders), batch.Options{}, false); err != nil {
				return nil, err
			}
			return r.verifyPaid(pattern.orders)
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern.name, err)
		}
		count := SlotCount{Variant: variant.String(), Pattern: pattern.name, Messages: len(pattern.orders)}
		for _, access := range t.accesses {
			if access.Owner == NonceStorage && access.writes() && access.Empty {
				count.Slots++
			}
		}
		counts = append(counts, count)
	}
	return counts, nil
}
