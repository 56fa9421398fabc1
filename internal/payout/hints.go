package payout

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// HintKind says what is unusual about a row.
type HintKind string

// The kinds of [Hint], the most serious first.
const (
	RecentlyPaid  HintKind = "recently_paid"  // another run has just paid this row, and maybe later ones
	LookAlike     HintKind = "look_alike"     // the address only looks like one that was paid before
	UnusualAmount HintKind = "unusual_amount" // it is at least twice the recipient's last, or at most half
	NewRecipient  HintKind = "new_recipient"  // the last run did not pay them
)

// Hint is something about a row that a careful person would check. It stops nothing.
type Hint struct {
	Kind HintKind
	Row  sheet.Row
	// Text continues a sentence that starts with the recipient's address. For [RecentlyPaid] it stands alone.
	Text string
	// Run and Rows are set for [RecentlyPaid]: the other run's id, and how many of the file's rows it has paid.
	Run  string
	Rows int
}

const (
	// maxHintMessages is how many of the journal's latest paid messages a file is compared with.
	maxHintMessages = 2000
	// maxHintLookups is how many unfinished runs are first looked up on chain, in case they have paid more.
	maxHintLookups = 8
)

// earlierPayout is what one id has paid, with its remainders.
type earlierPayout struct {
	id     string
	time   uint64
	amount map[recipientToken]uint256.Int
	recent map[tokenPayment]int // how many times it made each payment within [repeatPeriod]
}

type tokenPayment struct {
	relay.Payment
	token common.Address
}

type recipientToken struct{ to, token common.Address }

func (e *earlierPayout) String() string {
	if e.time == 0 {
		return fmt.Sprintf("run %q", e.id)
	}
	return fmt.Sprintf("run %q of %s", e.id, time.Unix(int64(e.time), 0).UTC().Format(time.DateOnly))
}

// Hints compares the file with what the journal has of this payer's earlier payouts. It returns them by kind and then by row.
func (p *Payout) Hints(ctx context.Context) (hints []Hint, _ error) {
	earlier, err := p.earlierPayouts(ctx)
	if err != nil || len(earlier) == 0 {
		return nil, err
	}
	total := map[recipientToken]uint256.Int{}
	for _, row := range p.file.Rows {
		addAmount(total, recipientToken{row.To, row.Token}, row.Amount)
	}
	// New recipients are judged against the latest payout with at least half as many recipients as this file.
	// Otherwise a one-off payment would make everyone look new.
	last := slices.IndexFunc(earlier, func(e *earlierPayout) bool { return 2*len(e.amount) >= len(total) })
	if last < 0 {
		last = len(earlier) - 1
	}
	// lastPaid holds, for each recipient, the index in earlier of the latest payout that paid them.
	lastPaid := lo.Associate(p.file.Rows, func(row sheet.Row) (common.Address, int) { return row.To, never })
	for i, e := range slices.Backward(earlier) {
		for h := range e.amount {
			if lo.HasKey(lastPaid, h.to) {
				lastPaid[h.to] = i
			}
		}
	}
	lookAlikes := findLookAlikes(lastPaid, earlier)
	tokens := lo.Associate(p.Runs, func(r *Run) (common.Address, relay.Token) { return r.own.Token, r.Token() })
	isRemainder := p.IsRemainder() // a remainder's amounts are differences, and cannot be compared
	if !isRemainder {
		hints = lo.FilterMap(earlier, func(e *earlierPayout, _ int) (Hint, bool) { return e.recentlyPaid(p.file.Rows, total) })
	}
	for _, row := range p.file.Rows {
		h := recipientToken{row.To, row.Token}
		amount, first := total[h]
		delete(total, h) // only a recipient's first row in each token gets hints
		if !first {
			continue
		}
		note := func(kind HintKind, format string, args ...any) {
			hints = append(hints, Hint{Kind: kind, Row: row, Text: fmt.Sprintf(format, args...)})
		}
		e, found := lo.Find(earlier, func(e *earlierPayout) bool { return lo.HasKey(e.amount, h) })
		if found && !isRemainder && differsTwofold(amount, e.amount[h]) {
			note(UnusualAmount, "gets %s, and got %s in %s", tokens[row.Token].Format(amount), tokens[row.Token].Format(e.amount[h]), e)
		}
		switch i, like := lastPaid[row.To], lookAlikes[row.To]; {
		case i > last:
			note(NewRecipient, "was not in %s, and was last paid in %s", earlier[last], earlier[i])
		case like.paidIn != nil:
			note(LookAlike, "is not %s, who was paid in %s", like.address, like.paidIn)
		case i == never:
			note(NewRecipient, "is new since %s", earlier[last])
		}
	}
	slices.SortStableFunc(hints, func(a, b Hint) int {
		order := []HintKind{RecentlyPaid, LookAlike, UnusualAmount, NewRecipient}
		return cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind))
	})
	return hints, nil
}

// recentlyPaid counts the rows that the payout has just paid, each in one transfer or as its recipient's total.
func (e *earlierPayout) recentlyPaid(rows []sheet.Row, total map[recipientToken]uint256.Int) (Hint, bool) {
	hint, left := Hint{Kind: RecentlyPaid, Run: e.id}, maps.Clone(e.recent)
	if len(left) == 0 {
		return hint, false
	}
	for _, row := range rows {
		payment, h := tokenPayment{row.Payment, row.Token}, recipientToken{row.To, row.Token}
		if left[payment] > 0 {
			left[payment]--
		} else if e.amount[h] != total[h] {
			continue
		}
		hint.Rows++
		if hint.Rows == 1 {
			hint.Row = row
		}
	}
	hint.Text = fmt.Sprintf("%d of %s, with the same recipient and amount, in %s", hint.Rows, show.Count(len(rows), "row"), e)
	return hint, hint.Rows > 0
}

func addAmount(sums map[recipientToken]uint256.Int, h recipientToken, amount uint256.Int) {
	sum := sums[h]
	sums[h] = *sum.Add(&sum, &amount)
}

// differsTwofold reports whether either amount is at least twice the other.
func differsTwofold(a, b uint256.Int) bool {
	var half uint256.Int
	return !half.Rsh(&a, 1).Lt(&b) || !half.Rsh(&b, 1).Lt(&a)
}

// earlierPayouts returns what the payer has paid under other ids, the latest first.
func (p *Payout) earlierPayouts(ctx context.Context) (earlier []*earlierPayout, _ error) {
	journal := p.config.Journal.Chain()
	concerns := func(run store.ListedRun) bool {
		return run.Payer == p.config.Payer && firstID(run.ID) != firstID(p.ID())
	}
	watched, err := journal.WatchedRuns(ctx)
	if err != nil {
		return nil, err
	}
	watched = lo.Filter(watched, func(run store.ListedRun, _ int) bool { return concerns(run) && (run.Ended == 0 || run.Decimals == nil) })
	// A failure to look up another run must not stop this one.
	_ = catchUp(ctx, p.config, watched[max(0, len(watched)-maxHintLookups):])
	runs := map[int64]store.ListedRun{}
	byID := map[string]*earlierPayout{}
	read := 0
	for message, err := range journal.PaidIn(ctx, store.Period{}, store.PaidIndex{}) {
		run, known := runs[message.Run]
		if !known && err == nil {
			run, err = journal.RunNumbered(ctx, message.Run)
			runs[message.Run] = run
		}
		read++
		if err != nil || read > maxHintMessages {
			return earlier, err
		}
		if !concerns(run) || len(message.Payments) == 0 {
			continue
		}
		e := byID[firstID(run.ID)]
		if e == nil {
			e = &earlierPayout{id: firstID(run.ID), time: message.Time, amount: map[recipientToken]uint256.Int{}, recent: map[tokenPayment]int{}}
			earlier = append(earlier, e)
			byID[e.id] = e
		}
		for _, payment := range message.Payments {
			addAmount(e.amount, recipientToken{payment.To, run.Token}, payment.Amount)
			if p.Runs[0].isRecent(message.Time) {
				e.recent[tokenPayment{payment, run.Token}]++
			}
		}
	}
	return earlier, nil
}
