package relayer

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Request is a message that someone asks the relayer to send.
type Request struct {
	Message   *relay.Signed
	Origin    journal.Origin // Anonymous unless set
	Reference string

	// Refusal, if set, is the caller's reason for not relaying it, such as a missing fee. It counts
	// only for a well-signed message that the journal does not hold yet.
	Refusal error
}

// Admission is the answer to a [Request].
type Admission struct {
	relay.Report
	Err error // why the message was not stored
}

// Admit checks messages and stores those that pass, for [Relayer.Run] to send. It returns once they
// are on disk, with an answer for each. Admitting a message again changes nothing.
//
// It checks the signature, the time, the nonce, the payer's funds net of what the payer already has
// queued, and the relayer's limits. An error means that the node or the journal failed.
func (r *Relayer) Admit(ctx context.Context, requests []Request) ([]Admission, error) {
	candidates, err := r.verify(ctx, requests)
	if err != nil {
		return nil, err
	}
	admissions := make([]Admission, len(requests))
	var verified []*candidate
	var places []int
	for i, c := range candidates {
		if c.invalid != nil {
			admissions[i] = Admission{refusal(c.ID, c.invalid), c.invalid}
			continue
		}
		c.refusal = requests[i].Refusal
		verified, places = append(verified, c), append(places, i)
	}
	verdicts, err := r.screening.Do(ctx, verified, r.screen)
	if err == nil {
		err = r.store(ctx, verified, verdicts)
	}
	if err != nil {
		return nil, fmt.Errorf("admit messages: %w", err)
	}
	for i, v := range verdicts {
		if err := r.explain(ctx, &v.Report, verified[i].Submitter); err != nil {
			return nil, err
		}
		admissions[places[i]] = v.Admission
	}
	return admissions, nil
}

// store adds the candidates that screening has left undecided, and fills in their verdicts.
func (r *Relayer) store(ctx context.Context, candidates []*candidate, verdicts []verdict) error {
	var spent, passed []int
	for i, v := range verdicts {
		if v.spent {
			spent = append(spent, i)
		} else if v.Status == "" {
			passed = append(passed, i)
		}
	}
	if err := r.add(ctx, candidates, verdicts, passed); err != nil {
		return err
	}
	if len(passed) > 0 {
		r.news.fire()
	}
	if err := r.addOverdrawn(ctx, candidates, verdicts, passed); err != nil {
		return err
	}
	return r.addExecuted(ctx, candidates, verdicts, spent)
}

func (r *Relayer) add(ctx context.Context, candidates []*candidate, verdicts []verdict, which []int) error {
	entries := make([]journal.Entry, len(which))
	for n, i := range which {
		entries[n] = candidates[i].Entry
	}
	results, err := r.journal.Add(ctx, entries...)
	for n, added := range results {
		c, why := candidates[which[n]], added.Err
		if verdicts[which[n]] = (verdict{Admission: Admission{Report: added.Report}}); why != nil {
			verdicts[which[n]] = rejection(c, why)
		}
	}
	return err
}

// maxAhead bounds the submitted messages of one payer that addOverdrawn asks the chain about.
const maxAhead = 5000

// addOverdrawn gives a second chance to payers who seemed short only because a payment counted
// twice: the chain has executed it, and the journal has not heard yet.
func (r *Relayer) addOverdrawn(ctx context.Context, candidates []*candidate, verdicts []verdict, tried []int) error {
	paid := map[journal.Filter]*big.Int{}
	var again []int
	for _, i := range tried {
		c := candidates[i]
		if !errors.Is(verdicts[i].Err, journal.ErrOverdrawn) {
			continue
		}
		filter := journal.Filter{Payer: c.Signed.From, Token: c.Signed.Token, Status: relay.Submitted}
		if paid[filter] == nil {
			var err error
			if paid[filter], err = r.alreadyPaid(ctx, filter); err != nil {
				return err
			}
		}
		c.Funds = new(big.Int).Add(c.Funds, paid[filter])
		again = append(again, i)
	}
	return r.add(ctx, candidates, verdicts, again)
}

func (r *Relayer) alreadyPaid(ctx context.Context, submitted journal.Filter) (*big.Int, error) {
	records, err := r.journal.List(ctx, submitted, 0, maxAhead)
	if err != nil || len(records) == 0 {
		return new(big.Int), err
	}
	spent, err := r.client.Spent(ctx, claimsOf(messagesOf(records)), nil)
	if err != nil {
		return nil, err
	}
	sum := new(big.Int)
	for i, record := range records {
		if total, _ := record.Signed.Total(); spent[i] {
			sum.Add(sum, total.ToBig())
		}
	}
	return sum, nil
}

// addExecuted answers for messages whose nonces are spent with the chain's evidence. It keeps those
// that were executed, so that they can be looked up like any other.
func (r *Relayer) addExecuted(ctx context.Context, candidates []*candidate, verdicts []verdict, spent []int) error {
	messages := make([]*relay.Signed, len(spent))
	for n, i := range spent {
		messages[n] = candidates[i].Signed
	}
	reports, err := r.findings(ctx, messages)
	if err != nil {
		return err
	}
	var entries []journal.Entry
	for n, finding := range reports {
		c, report := candidates[spent[n]], finding.Report
		switch report.Status {
		case relay.Executed:
			verdicts[spent[n]] = verdict{Admission: Admission{Report: report}}
			entry := c.Entry
			entry.Funds, entry.MaxQueued, entry.Lease, entry.Outcome = nil, 0, journal.AnyNonce, &report
			entry.BlockHash = blockHashOf(finding)
			entries = append(entries, entry)
		case relay.Open:
			verdicts[spent[n]] = rejection(c, relay.ErrNonceSpent)
		default:
			verdicts[spent[n]] = verdict{Admission: Admission{report, relay.ErrNonceSpent}}
		}
	}
	_, err = r.journal.Add(ctx, entries...)
	return err
}
