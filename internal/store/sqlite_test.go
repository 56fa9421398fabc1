package store

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSQLiteIsSetToSurviveAPowerCut(t *testing.T) {
	db := openDB(t, filepath.Join(t.TempDir(), "journal.db"))
	for pragma, want := range map[string]int{"synchronous": 2, "fullfsync": 1} { // 2 is FULL
		var got int
		require.NoError(t, db.pool.QueryRowContext(t.Context(), "PRAGMA "+pragma).Scan(&got))
		require.Equal(t, want, got, pragma)
	}
}
