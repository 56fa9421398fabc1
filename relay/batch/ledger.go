package batch

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// ledger knows what a simulation cannot: the nonces and funds that earlier transactions will take.
type ledger struct {
	client    *relay.Client
	claimed   map[relay.Claim]bool
	committed totals
	funds     map[purse]*relay.Funds          // nil for a token that does not answer
	waiting   map[common.Address]*uint256.Int // each payer's lowest deferred nonce
}

// purse is one payer's holding of one token.
type purse struct{ payer, token common.Address }

func purseOf(message *relay.Signed) purse { return purse{message.From, message.Token} }

type totals map[purse]uint256.Int

// plus returns a purse's total with a message's, or the largest number if that would overflow.
func (t totals) plus(message *relay.Signed) uint256.Int {
	amount, _ := message.Total()
	if _, overflow := amount.AddOverflow(&amount, new(t[purseOf(message)])); overflow {
		amount.SetAllOne()
	}
	return amount
}

func newLedger(client *relay.Client) *ledger {
	return &ledger{client, map[relay.Claim]bool{}, totals{}, map[purse]*relay.Funds{}, map[common.Address]*uint256.Int{}}
}

func (l *ledger) claimOf(message *relay.Signed) relay.Claim {
	return l.client.Variant().Record(message.Claim())
}

func (l *ledger) commit(messages []*relay.Signed) {
	for _, message := range messages {
		l.claimed[l.claimOf(message)] = true
		l.committed[purseOf(message)] = l.committed.plus(message)
	}
}

// overdrawn returns the entries that might pass a simulation and yet fail after earlier transactions.
func (l *ledger) overdrawn(ctx context.Context, entries []*entry) (overdrawn []*entry, err error) {
	running := totals{}
	var purses []purse
	for _, e := range entries {
		if total, ok := l.committed[purseOf(e.Signed)]; ok {
			running[purseOf(e.Signed)], purses = total, append(purses, purseOf(e.Signed))
		}
	}
	if err := l.read(ctx, purses); err != nil {
		return nil, err
	}
	for _, e := range entries {
		key := purseOf(e.Signed)
		short := false
		if _, shared := running[key]; shared {
			running[key] = running.plus(e.Signed)
			short = l.funds[key] != nil && l.funds[key].Cover(running[key]) != nil
		}
		// A payer's later messages wait as well, since on some variants they would close this one's nonce.
		if lowest := l.waiting[e.From]; lowest != nil && !e.Nonce.Lt(lowest) {
			overdrawn = append(overdrawn, e)
		} else if short || l.claimed[l.claimOf(e.Signed)] {
			l.waiting[e.From] = &e.Nonce
			overdrawn = append(overdrawn, e)
		}
	}
	return overdrawn, nil
}

// nameShortfalls looks for a lack of funds behind each refusal by a token, since tokens report it in
// words of their own, or in none. Such a message is worth trying again.
func (l *ledger) nameShortfalls(ctx context.Context, frames, failed []*frame) error {
	var purses []purse
	for _, f := range failed {
		if isVague(f.Err) {
			purses = append(purses, purseOf(f.entries[0].Signed))
		}
	}
	if err := l.read(ctx, purses); err != nil {
		return err
	}
	paid := totals{}
	for _, f := range frames {
		for _, e := range f.entries {
			switch funds := l.funds[purseOf(e.Signed)]; {
			case f.Err == nil:
				paid[purseOf(e.Signed)] = paid.plus(e.Signed)
			case len(f.entries) > 1 || !isVague(f.Err):
			case funds == nil:
				f.Err = withCause(f.Err, relay.ErrNotToken)
			default:
				f.Err = withCause(f.Err, funds.Cover(paid.plus(e.Signed)))
			}
		}
	}
	return nil
}

// isVague includes running out of gas, which is how USDT refuses.
func isVague(err error) bool {
	return errors.Is(err, relay.ErrTokenRefused) || errors.Is(err, relay.ErrOutOfGas)
}

func withCause(refusal, cause error) error {
	if cause == nil {
		return refusal
	}
	return fmt.Errorf("%w (%s)", cause, refusal.Error())
}

// read fetches the funds that it has not yet, two requests a token.
func (l *ledger) read(ctx context.Context, purses []purse) error {
	payers := map[common.Address][]common.Address{}
	for _, key := range purses {
		if _, ok := l.funds[key]; !ok {
			l.funds[key] = nil
			payers[key.token] = append(payers[key.token], key.payer)
		}
	}
	for token, payers := range payers {
		funds, err := l.client.Funds(ctx, token, payers)
		if err != nil && !errors.Is(err, relay.ErrNotToken) {
			return err
		}
		for i := range funds {
			l.funds[purse{payers[i], token}] = &funds[i]
		}
	}
	return nil
}
