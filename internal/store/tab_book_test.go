package store

import (
	"errors"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/amount"
)

func testTabBook(t *testing.T, location string) {
	one, other := openJournal(t, location), openJournal(t, location)
	key := TabKey{Account: common.Hash{1}}
	errGaveUp := errors.New("gave up")
	charge := func(j *Journal, outcome error) (charged amount.Amount) {
		require.ErrorIs(t, j.EditTabs(t.Context(), []TabKey{key}, nil, func(book *TabBook) error {
			_, account, _ := book.Of(key)
			account.Charged = account.Charged.Plus(amount.Amount{1})
			charged = account.Charged
			return outcome
		}), outcome)
		return charged
	}
	for i, j := range []*Journal{one, one, other, one, other, other} {
		assert.Equal(t, amount.Amount{uint64(i + 1)}, charge(j, nil))
	}
	charge(other, errGaveUp)
	assert.Equal(t, amount.Amount{7}, charge(other, nil))
}
