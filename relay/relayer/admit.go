package relayer

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Request is a message that someone asks the relayer to send. Its fields are:
//
//	Message   *relay.Signed
//	Sponsored bool   // the operator vouches for it, so the limits on anonymous messages do not apply
//	Customer  string // the name of the customer who sponsors it, if the operator does not
//	Reference string
//	Refusal   error  // the caller's reason, if any, for not relaying it, such as a missing fee
//	Urgent    bool   // someone is waiting for it, so it does not wait for its batch to fill
//
// A Refusal counts only for a well-signed message that the journal does not hold yet.
type Request = policy.Request

// Admission is the answer to a [Request].
type Admission struct {
	relay.Report
	Err error // why the message was not stored
	New bool  // this request queued it
}

// Admit checks messages and stores those that pass, for [Relayer.Run] to send. It returns once they
// are on disk, with an answer for each. Admitting a message again changes nothing.
//
// It checks the signature, the time, the nonce, the payer's funds net of what the payer already has
// queued for now, and the relayer's limits. An error means that the node or the journal failed.
func (r *Relayer) Admit(ctx context.Context, requests []Request) ([]Admission, error) {
	candidates, err := r.verify(ctx, requests)
	if err != nil {
		return nil, err
	}
	// Concurrent callers are served together, so that requests to the node and commits grow with groups and not with callers.
	valid := lo.Filter(candidates, func(c *candidate, _ int) bool { return c.invalid == nil })
	if _, err := r.admitting.Do(ctx, valid, r.admit); err != nil {
		return nil, fmt.Errorf("admit messages: %w", err)
	}
	return lo.Map(candidates, func(c *candidate, _ int) Admission {
		if c.invalid != nil {
			return Admission{Report: refusal(c.ID, c.invalid), Err: c.invalid}
		}
		return c.answer
	}), nil
}

// admit gives each of a group of verified candidates its answer.
func (r *Relayer) admit(ctx context.Context, candidates []*candidate) ([]struct{}, error) {
	ctx, cancel := context.WithTimeout(ctx, admitTimeout)
	defer cancel()
	now := r.now()
	for _, c := range candidates {
		c.Admitted = now // the same for all, so that the journal can store their state once
	}
	for _, step := range []func(context.Context, []*candidate) error{
		r.screen, r.screenBudgets, r.add, r.addOverdrawn, r.answerRefused, r.answerSpent,
	} {
		if err := step(ctx, candidates); err != nil {
			return nil, err
		}
	}
	for _, c := range candidates {
		if err := r.AddStallReason(ctx, &c.answer.Report, c.Submitter); err != nil {
			return nil, err
		}
	}
	return make([]struct{}, len(candidates)), nil
}

func undecided(candidates []*candidate) []*candidate {
	return lo.Filter(candidates, func(c *candidate, _ int) bool { return c.undecided() })
}

func signedOf(candidates []*candidate) []*relay.Signed {
	return lo.Map(candidates, func(c *candidate, _ int) *relay.Signed { return c.Signed })
}

// add stores the candidates that have passed.
func (r *Relayer) add(ctx context.Context, candidates []*candidate) error {
	candidates = undecided(candidates)
	results, err := r.journal.Add(ctx, lo.Map(candidates, func(c *candidate, _ int) store.Entry { return c.Entry })...)
	for i, added := range results {
		candidates[i].answer = Admission{Report: added.Report, New: added.New}
		candidates[i].refusal = added.Err
	}
	if len(results) > 0 {
		r.news.fire()
	}
	return err
}

// maxSubmitted bounds the submitted messages of one payer that SpentButUnrecorded asks the chain about.
const maxSubmitted = 5000

// addOverdrawn tries again to store the candidates that were refused for lack of funds. This time it does not count two
// kinds of their payers' open messages: those scheduled for later, and those that have executed and are not settled yet.
func (r *Relayer) addOverdrawn(ctx context.Context, candidates []*candidate) error {
	overdrawn := lo.Filter(candidates, func(c *candidate, _ int) bool { return errors.Is(c.refusal, store.ErrOverdrawn) })
	paid := map[store.Holding]store.Funds{}
	for _, c := range overdrawn {
		h := store.HoldingOf(&c.Signed.Message)
		if !lo.HasKey(paid, h) {
			later, err := r.journal.OwedLater(ctx, h)
			if err != nil {
				return err
			}
			if paid[h], err = r.SpentButUnrecorded(ctx, h.Payer, h.Token); err != nil {
				return err
			}
			paid[h] = paid[h].Plus(later)
		}
		c.Funds = new(c.Funds.Plus(paid[h]))
		c.refusal = nil
	}
	return r.add(ctx, overdrawn)
}

// SpentButUnrecorded returns the sum of a payer's submitted messages whose nonces the chain shows as spent. It has left
// their balance, though the journal still counts it as owed.
func (r *Relayer) SpentButUnrecorded(ctx context.Context, payer, token common.Address) (store.Funds, error) {
	submitted, err := r.journal.List(ctx, store.Filter{Payer: payer, Token: token, Status: relay.Submitted}, 0, maxSubmitted)
	if err != nil {
		return store.Funds{}, err
	}
	spent, err := r.kind.spent(ctx, messagesOf(submitted))
	if err != nil {
		return store.Funds{}, err
	}
	return store.FundsOf(lo.Filter(messagesOf(submitted), func(_ *relay.Signed, i int) bool { return spent[i] })...), nil
}

// answerRefused rejects the candidates that did not pass, unless the journal holds them already.
func (r *Relayer) answerRefused(ctx context.Context, candidates []*candidate) error {
	refused := lo.Filter(candidates, func(c *candidate, _ int) bool { return c.refusal != nil })
	held, err := r.journal.Get(ctx, lo.Map(refused, func(c *candidate, _ int) common.Hash { return c.ID })...)
	if err != nil {
		return err
	}
	for i, c := range refused {
		if held[i] != nil && !held[i].Revivable() {
			c.answer = Admission{Report: held[i].Report}
		} else {
			c.answer = Admission{Report: reject(c.ID, c.refusal), Err: c.refusal}
		}
	}
	return nil
}

// answerSpent finds out what became of the messages whose nonces are spent, and answers with that. It stores
// those that were executed, so that they can be looked up like any other.
func (r *Relayer) answerSpent(ctx context.Context, candidates []*candidate) error {
	spent := lo.Filter(candidates, func(c *candidate, _ int) bool { return errors.Is(c.answer.Err, relay.ErrNonceSpent) })
	findings, err := r.findingsAtAdmission(ctx, spent)
	if err != nil {
		return err
	}
	var executed []store.Entry
	for i, finding := range findings {
		if finding.Status == relay.Executed {
			spent[i].answer.Err = nil
			executed = append(executed, spent[i].Executed(finding.Closure))
		}
		if finding.Status != relay.Open {
			spent[i].answer.Report = finding.Report
		}
	}
	_, err = r.journal.Add(ctx, executed...)
	return err
}
