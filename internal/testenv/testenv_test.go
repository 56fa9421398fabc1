package testenv_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

func TestPostgresKeepsCommitsAndCutsConnectionsOnRestart(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a database server")
	}
	server := testenv.StartPostgres(t)
	url := server.NewDatabase(t)
	before, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	_, err = before.Exec(t.Context(), "CREATE TABLE kept AS SELECT 7 AS n")
	require.NoError(t, err)

	server.Restart()
	require.Error(t, before.Ping(t.Context()))
	after, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer after.Close(t.Context())
	var n int
	require.NoError(t, after.QueryRow(t.Context(), "SELECT n FROM kept").Scan(&n))
	require.Equal(t, 7, n)
}
