package relayer

import (
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

func mapped[In, Out any](items []In, convert func(In) Out) []Out {
	all := make([]Out, len(items))
	for i := range items {
		all[i] = convert(items[i])
	}
	return all
}

// split returns the items that match and those that do not, in their order.
func split[T any](items []T, match func(T) bool) (matching, rest []T) {
	for _, item := range items {
		if match(item) {
			matching = append(matching, item)
		} else {
			rest = append(rest, item)
		}
	}
	return matching, rest
}

func filter[T any](items []T, keep func(T) bool) []T {
	kept, _ := split(items, keep)
	return kept
}

func without[T comparable](items, unwanted []T) []T {
	drop := make(map[T]bool, len(unwanted))
	for _, item := range unwanted {
		drop[item] = true
	}
	return filter(items, func(item T) bool { return !drop[item] })
}

func messagesOf(records []*store.Record) []*relay.Signed {
	return mapped(records, func(record *store.Record) *relay.Signed { return record.Signed })
}

func seqsOf(records []*store.Record) []int64 {
	return mapped(records, func(record *store.Record) int64 { return record.Seq })
}

func claimsOf(messages []*relay.Signed) []relay.Claim { return mapped(messages, (*relay.Signed).Claim) }

func holdingsOf(messages []*relay.Signed) (holdings []store.Holding) {
	seen := map[store.Holding]bool{}
	for _, m := range messages {
		if h := store.HoldingOf(&m.Message); !seen[h] {
			seen[h], holdings = true, append(holdings, h)
		}
	}
	return holdings
}

func countPayments(records []*store.Record) (payments int) {
	for _, record := range records {
		payments += len(record.Signed.Payments)
	}
	return payments
}
