package batch

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// ledger tracks the nonces and funds that earlier transactions will use. They are in no block yet, so a
// simulation does not see them.
type ledger struct {
	client    *relay.Client
	claimed   map[relay.Claim]bool
	committed totals
	funds     map[tokenAccount]*relay.Funds   // nil for a token that does not answer
	waiting   map[common.Address]*uint256.Int // each payer's lowest deferred nonce
}

// tokenAccount is one payer's balance and allowance in one token.
type tokenAccount struct{ payer, token common.Address }

func accountOf(message *relay.Signed) tokenAccount { return tokenAccount{message.From, message.Token} }

type totals map[tokenAccount]uint256.Int

// plus returns an account's total plus a message's, or the largest number if that would overflow.
func (t totals) plus(message *relay.Signed) uint256.Int {
	amount, _ := relay.Sum(message.Payments)
	if _, overflow := amount.AddOverflow(&amount, new(t[accountOf(message)])); overflow {
		amount.SetAllOne()
	}
	return amount
}

func newLedger(client *relay.Client) *ledger {
	return &ledger{
		client: client, claimed: map[relay.Claim]bool{}, committed: totals{},
		funds: map[tokenAccount]*relay.Funds{}, waiting: map[common.Address]*uint256.Int{},
	}
}

func (l *ledger) claimOf(message *relay.Signed) relay.Claim {
	return l.client.Variant().ConflictKey(message.Claim())
}

func (l *ledger) commit(messages []*relay.Signed) {
	for _, message := range messages {
		l.claimed[l.claimOf(message)] = true
		l.committed[accountOf(message)] = l.committed.plus(message)
	}
}

// overdrawn returns the entries that might pass a simulation and yet fail after earlier transactions.
func (l *ledger) overdrawn(ctx context.Context, entries []*entry) (overdrawn []*entry, err error) {
	running := totals{}
	var accounts []tokenAccount
	for _, e := range entries {
		if total, ok := l.committed[accountOf(e.Signed)]; ok {
			running[accountOf(e.Signed)] = total
			accounts = append(accounts, accountOf(e.Signed))
		}
	}
	if err := l.read(ctx, accounts); err != nil {
		return nil, err
	}
	for _, e := range entries {
		key := accountOf(e.Signed)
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

// diagnoseFunds looks for a lack of funds behind each refusal by a token, since tokens have no
// standard error for it. Such a message is worth trying again. It also restates a shortfall for a whole payout, where the
// token has given the amounts of one transfer.
func (l *ledger) diagnoseFunds(ctx context.Context, frames, failed []*frame) error {
	var accounts []tokenAccount
	for _, f := range failed {
		if isAmbiguous(f.Err) || isPayoutShortfall(f) {
			accounts = append(accounts, accountOf(f.entries[0].Signed))
		}
	}
	if err := l.read(ctx, accounts); err != nil {
		return err
	}
	paid := totals{}
	for _, f := range frames {
		for _, e := range f.entries {
			funds := l.funds[accountOf(e.Signed)]
			switch {
			case f.Err == nil:
				paid[accountOf(e.Signed)] = paid.plus(e.Signed)
			case isPayoutShortfall(f) && funds != nil:
				if whole := funds.Cover(paid.plus(e.Signed)); whole != nil {
					f.Err = whole
				}
			case len(f.entries) > 1 || !isAmbiguous(f.Err):
			case funds == nil:
				f.Err = withCause(f.Err, relay.ErrNotToken)
			default:
				f.Err = withCause(f.Err, funds.Cover(paid.plus(e.Signed)))
			}
		}
	}
	return nil
}

// isAmbiguous reports whether a failure may hide a lack of funds or of gas. USDT refuses a transfer by
// using up all its gas.
func isAmbiguous(err error) bool {
	return errors.Is(err, relay.ErrTokenRefused) || errors.Is(err, relay.ErrOutOfGas)
}

// isPayoutShortfall reports whether a token has refused a frame's one message, of several payments, for lack of funds.
func isPayoutShortfall(f *frame) bool {
	return len(f.entries) == 1 && len(f.entries[0].Payments) > 1 &&
		(errors.Is(f.Err, relay.ErrInsufficientBalance) || errors.Is(f.Err, relay.ErrInsufficientAllowance))
}

func withCause(refusal, cause error) error {
	if cause == nil {
		return refusal
	}
	return fmt.Errorf("%w (%s)", cause, refusal.Error())
}

// read fetches the funds that are not cached yet, in two requests for each token.
func (l *ledger) read(ctx context.Context, accounts []tokenAccount) error {
	payers := map[common.Address][]common.Address{}
	for _, key := range accounts {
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
			l.funds[tokenAccount{payers[i], token}] = &funds[i]
		}
	}
	return nil
}
