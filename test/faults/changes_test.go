package faults

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/journal"
)

func (w *world) changesAfter(service *servetest.Relayer, cursor int64) *wire.Page[wire.Change] {
	w.t.Helper()
	page, err := service.Client.Changes(w.t.Context(), wire.Query{After: cursor})
	require.NoError(w.t, err)
	return page
}

// postUntilFinal posts a message, and waits until nothing about it can change.
func (w *world) postUntilFinal(service *servetest.Relayer, message *relay.Signed) {
	w.t.Helper()
	w.post(service, message)
	service.Await(message.ID(), relay.Executed)
	w.advance(time.Hour)
	servetest.Eventually(w.t, func(c *assert.CollectT) {
		held, err := service.Client.Message(w.t.Context(), message.ID())
		require.NoError(c, err)
		require.True(c, held.Final)
	})
}

func TestPruningNeitherHidesNorRepeatsAChange(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, message := w.machine(), w.transfer(0, 5)
	service := w.service(m).Start()
	ofEmptyLog := w.changesAfter(service, 0).Next
	w.postUntilFinal(service, message)
	upToDate := w.changesAfter(service, ofEmptyLog).Next

	db, err := journal.Open(t.Context(), m.DB)
	require.NoError(t, err)
	defer db.Close()
	j, err := db.Journal(t.Context(), message.Domain, w.Chain.Client())
	require.NoError(t, err)
	pruned, _, err := j.Prune(t.Context(), time.Now().Add(time.Minute))
	require.NoError(t, err)
	require.Equal(t, 1, pruned)

	status, _ := service.Get(fmt.Sprint("/v1/changes?after=", ofEmptyLog))
	assert.Equal(t, http.StatusGone, status)
	assert.Equal(t, relay.Executed, w.post(service, message).Status)
	assert.Empty(t, w.changesAfter(service, upToDate).Items)
}

func TestAPollerMissesNoPaymentAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, backup := w.machine(), filepath.Join(t.TempDir(), "backup.db")
	service := w.service(m).Start()
	m.Run(0, "backup", backup)
	w.postUntilFinal(service, w.transfer(0, 5))
	cursor := w.changesAfter(service, 0).Next
	service.Kill()

	service, next := servetest.New(t, w.World, w.proxy.URL, backup).Start(), w.transfer(1, 6)
	w.post(service, next)
	changes := w.changesAfter(service, cursor).Items
	require.NotEmpty(t, changes)
	assert.Equal(t, next.ID(), changes[0].ID)
}
