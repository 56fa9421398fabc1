package service_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// crowdSize is more payers than a relayer has in hand at once, so that no two messages share a frame.
const crowdSize = 4000

// workload makes transfers between accounts that hold the token and have used the relay before.
type workload struct {
	*testing.B
	world          *relaytest.World
	payers, signed int
}

// newWorkload has a crowd of payers, or one who streams to one recipient.
func newWorkload(b *testing.B, variant *relay.Variant, payers int) *workload {
	w := &workload{B: b, payers: payers}
	w.world = relaytest.New(b, relaytest.Config{Variant: variant, Payers: 2 * payers, Chain: devnet.Config{Manual: true, Listen: true}})
	w.world.Execute(batch.Options{}, w.next(payers)...)
	return w
}

func (w *workload) next(count int) []*relay.Signed {
	messages := make([]*relay.Signed, count)
	for i := range messages {
		payer := w.signed % w.payers
		m := w.world.Message(w.world.Payers[payer], uint64(w.signed/w.payers), relaytest.Pay(w.world.Payers[w.payers+payer].Address(), 1_300_000))
		if variant := w.world.Client.Variant(); variant.Issued() {
			m.Nonce = variant.Nonce(w.world.Submitter.Address(), uint256.Int{}, uint64(w.signed))
		}
		messages[i] = w.world.Sign(w.world.Payers[payer], m)
		w.signed++
	}
	return messages
}

func (w *workload) serve(db string, args ...string) *servetest.Relayer {
	return servetest.New(w, w.world, w.world.Chain.URL(), db, args...).Start("--spending-cap", "1000") // full blocks raise the base fee
}

// bodies encodes messages ahead of time: that is the payers' work, and not the relayer's.
func (w *workload) bodies(messages []*relay.Signed, each int) (bodies [][]byte) {
	for part := range slices.Chunk(messages, each) {
		body, err := json.Marshal(part)
		require.NoError(w, err)
		bodies = append(bodies, body)
	}
	return bodies
}

// post sends bodies from some clients at once, and checks that all their messages are queued.
func (w *workload) post(r *servetest.Relayer, bodies [][]byte, clients int) {
	transport := &http.Transport{MaxIdleConnsPerHost: clients}
	defer transport.CloseIdleConnections()
	var posting errgroup.Group
	posting.SetLimit(clients)
	for _, body := range bodies {
		posting.Go(func() error {
			request, _ := http.NewRequest(http.MethodPost, r.URL+"/v1/messages", bytes.NewReader(body))
			request.Header.Set("Authorization", "Bearer "+servetest.APIKey)
			response, err := transport.RoundTrip(request)
			if err != nil {
				return err
			}
			defer response.Body.Close()
			reply, err := io.ReadAll(response.Body)
			if bytes.Count(reply, []byte(`"queued"`)) != bytes.Count(body, []byte(`"signature"`)) {
				w.Errorf("not all were queued: %.300s", reply)
			}
			return err
		})
	}
	require.NoError(w, posting.Wait())
}

func (w *workload) head() *types.Header {
	head, err := w.world.Chain.Client().HeaderByNumber(w.Context(), nil)
	require.NoError(w, err)
	return head
}

func (w *workload) pending() int {
	var status struct{ Pending hexutil.Uint }
	_ = w.world.Chain.Client().Client().Call(&status, "txpool_status") // a chain that has stopped has none
	return int(status.Pending)
}

// mine makes a block at each interval in which a transaction is pending, until stop is called.
func (w *workload) mine(interval time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(w.Context())
	var mining sync.WaitGroup
	mining.Go(func() {
		for ticks := time.Tick(interval); ctx.Err() == nil; <-ticks {
			if w.pending() > 0 {
				_, _ = w.world.Chain.Commit() // a missed block shows in the figures
			}
		}
	})
	return func() { cancel(); mining.Wait() }
}

// perSecond times some work on a number of items.
func perSecond(items int, work func()) float64 {
	runtime.GC()
	started := time.Now()
	work()
	return float64(items) / time.Since(started).Seconds()
}
