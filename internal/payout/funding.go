package payout

import (
	"context"
	"errors"
	"fmt"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// Funding says what the payer provides for a run besides tokens.
type Funding struct {
	// Permit says that the payer will sign a permit if the allowance is short.
	Permit bool
	// Gas says that the payer's own account sends the transactions.
	Gas bool
}

// Obstacles is what would keep a previewed run from being paid. Each field is nil if all is well.
type Obstacles struct {
	// Rows is [Preview.Refused].
	Rows error
	// Balance and Allowance wrap [relay.ErrInsufficientBalance] and [relay.ErrInsufficientAllowance].
	Balance, Allowance error
	// Gas says that the payer has too little ether.
	Gas error
}

// Obstacles checks a preview against the payer's tokens, allowance and ether.
func (r *Run) Obstacles(ctx context.Context, p *Preview, funding Funding) (o Obstacles, _ error) {
	short := func(kind error, has uint256.Int) error {
		return fmt.Errorf("%w: it is %s, and %s is due", kind, r.config.Token.Format(has), r.config.Token.Format(p.Due))
	}
	if len(p.Refused) > 0 {
		o.Rows = p.Refused
	}
	if p.Funds.Balance.Lt(&p.Due) {
		o.Balance = short(relay.ErrInsufficientBalance, p.Funds.Balance)
	}
	if permitted := funding.Permit && p.WantsPermit(); p.NeedsAllowance() && !permitted {
		o.Allowance = short(relay.ErrInsufficientAllowance, p.Funds.Allowance)
	}
	if !funding.Gas {
		return o, nil
	}
	ether, err := r.config.Node.BalanceAt(ctx, r.config.Payer, nil)
	if err != nil {
		return o, fmt.Errorf("reading the payer's ether: %w", err)
	}
	if ether.Cmp(p.Cost()) < 0 {
		where := show.Chain(r.config.Client.Domain().ChainID)
		o.Gas = fmt.Errorf("the payer has %s, and the gas costs about %s", where.Coins(ether), where.RoughCoins(p.Cost()))
	}
	return o, nil
}

// NeedsAllowance reports whether the relay may move less than is due.
func (p *Preview) NeedsAllowance() bool { return p.Funds.Allowance.Lt(&p.Due) }

// WantsPermit reports whether a permit is needed and can be had.
func (p *Preview) WantsPermit() bool {
	return p.Funds.Allowance.Lt(&p.PermitValue) && !p.NoPermit && !p.PayerIsContract
}

// lacksPermit reports whether the run's token has no EIP-2612 permit.
func (r *Run) lacksPermit(ctx context.Context) (bool, error) {
	_, err := r.config.Client.PreparePermit(ctx, r.config.Token.Address, r.config.Payer, uint256.Int{}, uint256.Int{})
	if errors.Is(err, relay.ErrNoPermit) {
		return true, nil
	}
	return false, err
}

// AddPermit signs a permit if the preview found the allowance short, and puts it on
// the first of the run's signed messages.
func (r *Run) AddPermit(ctx context.Context, signer relay.Signer, p *Preview, messages []*relay.Signed) error {
	if len(messages) == 0 || !p.WantsPermit() {
		return nil
	}
	request, err := r.config.Client.PreparePermit(ctx, r.config.Token.Address, r.config.Payer, p.PermitValue, messages[0].ValidBefore)
	if err != nil {
		return err
	}
	messages[0].Permit, err = request.Sign(ctx, signer)
	return err
}
