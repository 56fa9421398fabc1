package relayer

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Reasons of the relayer's own for not sending a message. Others are in packages relay and journal.
var (
	ErrBackedOff    = relay.NewReason("backed_off", "this payer's messages failed on chain after passing simulation")
	ErrLossBudget   = relay.NewReason("anonymous_budget", "the budget for gas lost to anonymous callers is used up")
	ErrKeepsFailing = relay.NewReason("keeps_failing", "the message passes simulation and keeps failing on chain")
	ErrWithdrawn    = relay.NewReason("withdrawn", "the payer has withdrawn the message, and the cancellation could not be executed")
)

// Reject returns the report of a well-signed message that a relayer will not send.
func Reject(id common.Hash, why error) relay.Report {
	return refusal(id, stillLive(why))
}

func refusal(id common.Hash, why error) relay.Report {
	report := relay.Report{ID: id, Status: relay.Rejected, Reason: why.Error(), ReasonCode: relay.ReasonCode(why)}
	if errors.Is(why, relay.ErrExpired) {
		report.Status = relay.Expired
	}
	return report
}

// stillLive adds the warning that a failure is no reason to pay by other means.
func stillLive(why error) error {
	switch {
	case errors.Is(why, relay.ErrNonceSpent), errors.Is(why, relay.ErrExpired):
		return why
	case errors.Is(why, relay.ErrNotIssuer):
		return fmt.Errorf("%w; it can still be executed until its expiry or cancellation is final", why)
	}
	return fmt.Errorf("%w; anyone can still execute it until its expiry or cancellation is final", why)
}

func notIssuer(issuer common.Address) error {
	return fmt.Errorf("%w, and that is %s", relay.ErrNotIssuer, issuer)
}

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
