package cli_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

func TestSignNeverReusesAnExpiredNonce(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	expired := d.sign("--valid-before", "1m")
	require.NoError(t, d.Chain.AdjustTime(time.Hour))
	next := d.sign("--amount", "2")
	d.run(0, "cancel", d.file(expired))
	d.submit(0, next)
	d.shopHas(2)
}

func TestSignRefusesANonceThatEvicts(t *testing.T) {
	d := newSignDesk(t, relay.Sliding)
	first := d.sign("--nonce", "1")
	assert.Regexp(t, "--nonce: nonce 200: .*earlier message.*: nonce 1,", d.refused("--nonce", "200"))
	d.refused(d.offline("--nonce", "129")...)
	d.sign("--nonce", "128")
	d.submit(0, first)
	d.sign(d.offline("--nonce", "129")...)
	d.submit(0, d.sign("--nonce", "200"))

	inLane := func(seq uint64) string {
		nonce := relay.Sliding.Nonce(signShop, *new(uint256.Int).Lsh(uint256.NewInt(1), 150), seq)
		return nonce.Dec()
	}
	d.sign("--nonce", inLane(0))
	d.refused("--nonce", inLane(128))
	require.NoError(t, d.Chain.AdjustTime(48*time.Hour))
	d.sign("--nonce", inLane(128))
}

func TestBackupStartsOnFreshNonces(t *testing.T) {
	d := newSignDesk(t, relay.Shared)
	fee := []string{"--fee", "0.02", "--fee-recipient", d.Submitter.Address().Hex()}
	service := servetest.New(t, d.World, d.Chain.URL(), d.machine.DB, fee...).Start()
	anonymous, err := client.New(service.URL, "")
	require.NoError(t, err)
	handedOut := map[uint256.Int]bool{}
	handOut := func() {
		nonces := []uint256.Int{d.parse(d.sign("--valid-after", "7d", "--again")).Nonce}
		for _, caller := range []*client.Client{service.Client, anonymous} {
			prepared, err := caller.Prepare(t.Context(), wire.Order{
				Payer: d.Payers[1].Address().Hex(), Token: d.Token.Hex(), Payments: []wire.Payment{{To: signShop.Hex(), Amount: "1"}},
			})
			require.NoError(t, err)
			m, err := prepared.Message()
			require.NoError(t, err)
			nonces = append(nonces, m.Nonce)
		}
		for _, nonce := range nonces {
			require.False(t, handedOut[nonce], "nonce %s is handed out twice", nonce.Dec())
			handedOut[nonce] = true
		}
	}
	handOut()
	scheduled := d.submit(1, d.sign("--id", "rent", "--valid-after", "7d"))

	backup := filepath.Join(t.TempDir(), "backup.db")
	d.run(0, "backup", backup, "--rpc-url", "no node")
	saved, err := os.ReadFile(backup)
	require.NoError(t, err)
	info, err := os.Stat(backup)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	_, why := d.run(2, "backup", backup)
	assert.Contains(t, why, "already exists")
	_, why = d.elsewhere().run(2, "backup", backup+"2")
	assert.Contains(t, why, "find the journal")
	_, why = d.run(2, "backup", backup+"2", "--db", "postgres://")
	assert.Contains(t, why, "pg_dump")
	files, err := filepath.Glob(filepath.Join(filepath.Dir(backup), "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{backup}, files)

	for range 2 {
		handOut()
		service.Kill()
		for _, suffix := range []string{"", "-wal", "-shm"} {
			require.NoError(t, os.RemoveAll(d.machine.DB+suffix))
		}
		require.NoError(t, os.WriteFile(d.machine.DB, saved, 0o600))
		service.Start()
	}
	handOut()
	status, _ := d.run(0, "status", scheduled.ID.Hex())
	assert.Contains(t, status, "queued")
	assert.Contains(t, d.refused("--id", "rent", "--amount", "2"), "other details")
}
