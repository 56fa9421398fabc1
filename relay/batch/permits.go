package batch

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/relay"
)

// permits treats a permit as belonging to its payer and token, and not to the message that came with
// it. That message may fail, wait or come late in the order. Once another is short of allowance, every
// frame of that payer and token presents the permit, so that none of them depends on another.
type permits struct {
	offered map[tokenAccount][]*relay.Permit // those that came with messages and are not yet checked
	asked   map[tokenAccount]bool            // whether [Options.Permit] was asked
	// shared takes the place of the messages' own permits. A nil one means that none is presented.
	shared map[tokenAccount]*relay.Permit
}

func newPermits() permits {
	return permits{
		offered: map[tokenAccount][]*relay.Permit{}, asked: map[tokenAccount]bool{}, shared: map[tokenAccount]*relay.Permit{},
	}
}

func (ps permits) offer(message *relay.Signed) {
	key := accountOf(message)
	same := func(p *relay.Permit) bool {
		own := message.Permit
		return p.Value == own.Value && p.Deadline == own.Deadline && bytes.Equal(p.Signature, own.Signature)
	}
	if message.Permit != nil && !slices.ContainsFunc(ps.offered[key], same) {
		ps.offered[key] = append(ps.offered[key], message.Permit)
	}
}

// messagesOf returns a frame's messages as they are sent. One whose permit is replaced is a copy.
func (ps permits) messagesOf(f *frame) []*relay.Signed {
	messages := signedOf(f.entries)
	for i, message := range messages {
		permit, replaced := ps.shared[accountOf(message)]
		sameToken := func(m *relay.Signed) bool { return m.Token == message.Token }
		if replaced && (permit == nil || !slices.ContainsFunc(messages[:i], sameToken)) {
			messages[i] = new(*message)
			messages[i].Permit = permit
		}
	}
	return messages
}

// withholdPermits keeps a limited permit from replacing an unlimited allowance that was given since.
func (p *planner) withholdPermits(ctx context.Context) error {
	isLimited := func(permit *relay.Permit) bool { return permit.Value.BitLen() < 256 }
	var accounts []tokenAccount
	for key, offered := range p.permits.offered {
		if slices.ContainsFunc(offered, isLimited) {
			accounts = append(accounts, key)
		}
	}
	if err := p.ledger.read(ctx, accounts); err != nil {
		return err
	}
	for _, key := range accounts {
		if funds := p.ledger.funds[key]; funds != nil && funds.Unlimited() {
			p.permits.shared[key] = nil
		}
	}
	return nil
}

// sharePermits looks for a permit for each single-message frame that failed for lack of allowance. It returns
// the accounts whose allowance it has raised, and whose messages must therefore be tried again.
func (p *planner) sharePermits(ctx context.Context, failed []*frame) (map[tokenAccount]bool, error) {
	raised := map[tokenAccount]bool{}
	for _, f := range failed {
		message := f.entries[0].Signed
		key := accountOf(message)
		if raised[key] || !errors.Is(f.Err, relay.ErrInsufficientAllowance) {
			continue
		}
		found, err := p.shareLargest(ctx, key, p.permits.offered[key]...)
		delete(p.permits.offered, key)
		if err == nil && !found && p.options.Permit != nil && !p.permits.asked[key] {
			p.permits.asked[key] = true
			if permit := p.options.Permit(message); permit != nil {
				found, err = p.shareLargest(ctx, key, permit)
			}
		}
		if err != nil {
			return nil, err
		}
		raised[key] = found
	}
	return raised, nil
}

// shareLargest shares the largest of the candidates that is valid and would raise the allowance.
func (p *planner) shareLargest(ctx context.Context, key tokenAccount, candidates ...*relay.Permit) (found bool, err error) {
	if len(candidates) == 0 {
		return false, nil
	}
	if err := p.ledger.read(ctx, []tokenAccount{key}); err != nil {
		return false, err
	}
	view, err := p.client.View(ctx)
	if err != nil {
		return false, err
	}
	funds := p.ledger.funds[key]
	slices.SortStableFunc(candidates, func(a, b *relay.Permit) int { return b.Value.Cmp(&a.Value) })
	for _, candidate := range candidates {
		if funds == nil || !candidate.Value.Gt(&funds.Allowance) {
			break
		}
		holds, err := permit.Holds(ctx, p.client, key.token, key.payer, candidate, view.Head.Time)
		if err != nil {
			return false, err
		}
		if holds {
			p.permits.shared[key] = candidate
			funds.Allowance = candidate.Value
			return true, nil
		}
	}
	return false, nil
}
