package payout

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// Funding says what the payer provides for a run besides tokens.
type Funding struct {
	// Permit says that the payer will sign a permit if the allowance is short.
	Permit bool
	// Gas says that the payer's own account sends the transactions.
	Gas bool
	// SafeBatch says that the payer is a Safe that makes the transfers itself, and so needs no allowance.
	SafeBatch bool
}

// Obstacles is what would keep a previewed run from being paid. Each field is nil if all is well.
type Obstacles struct {
	// Rows is [Preview.Refused].
	Rows error
	// Balance and Allowance wrap [relay.ErrInsufficientBalance] and [relay.ErrInsufficientAllowance].
	Balance, Allowance error
}

// Obstacles checks a preview against the payer's tokens and allowance.
func (r *Run) Obstacles(p *Preview) (o Obstacles) {
	short := func(kind error, has uint256.Int) error {
		return fmt.Errorf("%w: it is %s, and %s is due", kind, r.config.Token.Format(has), r.config.Token.Format(p.Due))
	}
	if len(p.Refused) > 0 {
		o.Rows = p.Refused
	}
	if p.Funds.Balance.Lt(&p.Due) {
		o.Balance = short(relay.ErrInsufficientBalance, p.Funds.Balance)
	}
	permitted := r.config.Funding.Permit && p.WantsPermit()
	if p.NeedsAllowance() && !permitted && !r.config.Funding.SafeBatch {
		o.Allowance = short(relay.ErrInsufficientAllowance, p.Funds.Allowance)
	}
	return o
}

// readFunds fills in the payer's balance and allowance.
func (r *Run) readFunds(ctx context.Context, p *Preview) error {
	read := func() error {
		funds, err := r.config.Client.Funds(ctx, r.config.Token.Address, []common.Address{r.config.Payer})
		if err == nil {
			p.Funds = funds[0]
		}
		return err
	}
	if err := read(); err != nil {
		return err
	}
	// A shortfall may come from a node that lags.
	if o := r.Obstacles(p); (o.Balance != nil || o.Allowance != nil) && chain.Doubt(ctx, r.config.Node) {
		return read()
	}
	return nil
}

// ErrNoEther means that the payer cannot pay for the gas.
var ErrNoEther = errors.New("the gas cannot be paid")

// CheckEther returns [ErrNoEther] if the payer is to send the transactions, and cannot afford all the previews' gas.
func (p *Payout) CheckEther(ctx context.Context, previews Previews) error {
	if !p.config.Funding.Gas {
		return nil
	}
	ether, err := p.config.Node.BalanceAt(ctx, p.config.Payer, nil)
	if err == nil && ether.Cmp(previews.Cost()) < 0 && chain.Doubt(ctx, p.config.Node) {
		ether, err = p.config.Node.BalanceAt(ctx, p.config.Payer, nil)
	}
	if err != nil {
		return fmt.Errorf("reading the payer's ether: %w", err)
	}
	if cost := previews.Cost(); ether.Cmp(cost) < 0 {
		where := show.Chain(p.config.Client.Domain().ChainID)
		return fmt.Errorf("%w: the payer has %s, and the gas costs about %s", ErrNoEther, where.Coins(ether), where.RoughCoins(cost))
	}
	return nil
}

// NeedsAllowance reports whether the relay may move less than is due.
func (p *Preview) NeedsAllowance() bool { return p.Funds.Allowance.Lt(&p.Due) }

// WantsPermit reports whether a permit is needed and can be had.
func (p *Preview) WantsPermit() bool {
	return p.Funds.Allowance.Lt(&p.PermitValue) && !p.NoPermit && !p.PayerIsContract
}

// checkPermit notes whether the run's token has an EIP-2612 permit, and whether the payer has used one.
func (r *Run) checkPermit(ctx context.Context, p *Preview) error {
	request, err := r.config.Client.PreparePermit(ctx, r.config.Token.Address, r.config.Payer, uint256.Int{}, uint256.Int{})
	p.NoPermit = errors.Is(err, relay.ErrNoPermit)
	if p.NoPermit {
		return nil
	}
	p.firstPermit = err == nil && request.Nonce.IsZero()
	return err
}

// AddPermit signs a permit if the preview found the allowance short, and puts it on
// the first of the run's signed messages.
func (r *Run) AddPermit(ctx context.Context, signer relay.Signer, p *Preview, messages []*relay.Signed) error {
	if len(messages) == 0 || !r.config.Funding.Permit || !p.WantsPermit() {
		return nil
	}
	request, err := r.config.Client.PreparePermit(ctx, r.config.Token.Address, r.config.Payer, p.PermitValue, messages[0].ValidBefore)
	if err != nil {
		return err
	}
	messages[0].Permit, err = request.Sign(ctx, signer)
	return err
}
