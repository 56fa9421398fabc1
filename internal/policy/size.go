package policy

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// CheckSize refuses a payout that no transaction can hold, even at the least that it can cost. One that
// passes may still prove too large when it is simulated, which takes its signature.
func (s *Service) CheckSize(ctx context.Context, m *relay.Message) error {
	each := cost.LeastNewHolderGas(s.head.Load())
	most := int(params.MaxTxGas / each)
	recipients := lo.Uniq(lo.FilterMap(m.Payments, func(p relay.Payment, _ int) (common.Address, bool) { return p.To, !p.Amount.IsZero() }))
	if len(recipients) <= most {
		return nil
	}
	funds, err := s.Client.Funds(ctx, m.Token, recipients)
	if err != nil {
		return err
	}
	newHolders := lo.CountBy(funds, func(f relay.Funds) bool { return f.Balance.IsZero() })
	if newHolders <= most {
		return nil
	}
	return reasoncode.New(relay.ReasonCode(relay.ErrOutOfGas), fmt.Sprintf(
		"the payout cannot fit in a transaction: %d recipients hold none of the token, which takes at least %d gas, and the limit is %d. Split it into payouts of about %d",
		newHolders, uint64(newHolders)*each, params.MaxTxGas, most/2))
}
