package permit_test

import (
	"errors"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

func TestARevocationGoesAheadWhenItsPermitFails(t *testing.T) {
	errRefused := errors.New("refused")
	for name, overtaken := range map[string]bool{"refused": false, "overtaken by the outstanding permit": true} {
		t.Run(name, func(t *testing.T) {
			w := relaytest.New(t, relaytest.Config{})
			ctx, owner := t.Context(), w.Payers[0]
			revocation := permit.Allowance{Client: w.Client, Token: w.Token, Owner: owner.Address()}

			request, err := w.Client.PreparePermit(ctx, w.Token, owner.Address(), *uint256.NewInt(7), *new(uint256.Int).SetAllOne())
			require.NoError(t, err)
			signed, err := request.Sign(ctx, owner)
			require.NoError(t, err)
			outstanding, err := permit.Call(request, signed.Signature)
			require.NoError(t, err)

			sent := 0
			err = revocation.Set(ctx, owner, func(call relay.Call) error {
				sent++
				if sent > 1 {
					w.Send(owner, call)
					return nil
				}
				if overtaken {
					w.Send(owner, outstanding)
				}
				return errRefused
			})
			if overtaken {
				require.NoError(t, err)
			} else {
				require.ErrorIs(t, err, errRefused)
				require.ErrorContains(t, err, "can still raise it")
			}
			funds, err := w.Client.Funds(ctx, w.Token, []common.Address{owner.Address()})
			require.NoError(t, err)
			require.Zero(t, funds[0].Allowance)
		})
	}
}
