package journal

import (
	"errors"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRuns(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){"are kept, changed and listed": func(t *testing.T, location string) {
		ctx, j := t.Context(), openJournal(t, location)
		march := &Run{RunKey: RunKey{testToken, alice, "März\x00'"}, Digest: common.Hash{1}, Recipients: []common.Address{bob, carol}, ValidBefore: tomorrow}
		april := &Run{RunKey: RunKey{testToken, bob, "April"}, Digest: common.Hash{2}, Recipients: []common.Address{carol}}
		store := func(run *Run, wantNew bool, outcome error) error {
			return j.UpdateRun(ctx, run.RunKey, func(stored *Run, isNew bool) error {
				assert.Equal(t, wantNew, isNew)
				*stored = *run
				return outcome
			})
		}
		refused := errors.New("refused")
		require.ErrorIs(t, store(march, true, refused), refused)
		_, err := j.Run(ctx, march.RunKey)
		require.ErrorIs(t, err, ErrNotFound)

		require.NoError(t, store(march, true, nil))
		require.NoError(t, store(april, true, nil))
		march.Ended, march.Replaced = 1000, true
		require.NoError(t, store(march, false, nil))

		other := openJournal(t, location)
		found, err := other.Run(ctx, march.RunKey)
		require.NoError(t, err)
		assert.Equal(t, march, found)
		for endedAfter, want := range map[uint64][]*Run{999: {march, april}, 1000: {april}} {
			runs, err := other.RecentRuns(ctx, testToken, endedAfter)
			require.NoError(t, err)
			assert.Equal(t, want, runs)
		}
	}})
}
