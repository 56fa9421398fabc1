package relayer

import (
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

func messagesOf(records []*journal.Record) []*relay.Signed {
	messages := make([]*relay.Signed, len(records))
	for i, record := range records {
		messages[i] = record.Signed
	}
	return messages
}

func countPayments(records []*journal.Record) (payments int) {
	for _, record := range records {
		payments += len(record.Signed.Payments)
	}
	return payments
}

func claimsOf(messages []*relay.Signed) []relay.Claim {
	claims := make([]relay.Claim, len(messages))
	for i, m := range messages {
		claims[i] = m.Claim()
	}
	return claims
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
