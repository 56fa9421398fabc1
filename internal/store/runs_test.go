package store

import (
	"errors"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRuns(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){"are kept, changed and listed across relays": func(t *testing.T, location string) {
		ctx, first := t.Context(), openJournal(t, location)
		second, err := first.Chain().Relay(ctx, common.Address{2})
		require.NoError(t, err)
		march := Run{RunKey: RunKey{first.address, testToken, alice, "März\x00'"}, Digest: common.Hash{1}, Rows: 2, ValidBefore: tomorrow}
		april := Run{RunKey: RunKey{second.address, testToken, bob, "April"}, Digest: common.Hash{2}, Rows: 1, Again: true}
		store := func(j *Journal, run Run, wantStored []Run, outcome error) error {
			return j.UpdateRun(ctx, run.Token, run.Payer, run.ID, func(changed *Run, stored TokenRecords) error {
				assert.Equal(t, wantStored, stored.Runs)
				*changed = run
				return outcome
			})
		}
		refused := errors.New("refused")
		require.ErrorIs(t, store(first, march, nil, refused), refused)
		require.NoError(t, store(first, march, nil, nil))
		require.NoError(t, store(second, april, []Run{march}, nil))
		ended := march
		ended.Ended, ended.Replaced = 1000, true
		require.NoError(t, store(first, ended, []Run{april, march}, nil))

		for token, want := range map[common.Address][]Run{testToken: {april, ended}, {3}: nil} {
			runs, err := openJournal(t, location).Chain().Runs(ctx, token)
			require.NoError(t, err)
			assert.Equal(t, want, runs)
		}
	}})
}
