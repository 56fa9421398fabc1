package relayer

import (
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

func messagesOf(records []*store.Record) []*relay.Signed {
	return lo.Map(records, func(record *store.Record, _ int) *relay.Signed { return record.Signed })
}

func seqsOf(records []*store.Record) []int64 {
	return lo.Map(records, func(record *store.Record, _ int) int64 { return record.Seq })
}

func claimsOf(messages []*relay.Signed) []relay.Claim {
	return lo.Map(messages, func(m *relay.Signed, _ int) relay.Claim { return m.Claim() })
}

func countPayments(records []*store.Record) int {
	return lo.SumBy(records, func(record *store.Record) int { return len(record.Signed.Payments) })
}
