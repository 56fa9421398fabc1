package service_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// The sample config runs with only its node, its token and its ports changed, and serves every metric that the rules name.
func TestTheShippedConfigAndAlertRules(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	t.Parallel()
	shipped := func(name string) string {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), "deploy", name))
		require.NoError(t, err)
		return string(text)
	}
	w, dir, account := relaytest.New(t, relaytest.Config{Chain: devnet.Config{Listen: true}}), t.TempDir(), devnet.Accounts()[0]
	key, err := keystore.EncryptKey(&keystore.Key{Address: account.Address, PrivateKey: account.Key}, "secret", 2, 1)
	require.NoError(t, err)
	config := regexp.MustCompile(`https://\S+`).ReplaceAllString(shipped("config.yaml"), w.Chain.URL())
	config = regexp.MustCompile(`0x\w{40}`).ReplaceAllString(config, w.Token.Hex())
	for name, text := range map[string]string{"config.yaml": config, "relayer.json": string(key), "password": "secret"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	r := servetest.New(t, w, "", filepath.Join(dir, "journal.db"), "--config", filepath.Join(dir, "config.yaml"),
		"--token", "USDC", "--metrics-listen", "127.0.0.1:0", "--max-wait", "1ms")
	r.Env = append(r.Env, "TRANSFERRELAY_PRIVATE_KEY=")
	servetest.NewReceiver(t, r)
	r.Start()
	reports, err := r.Client.Submit(t.Context(), []*relay.Signed{w.Signed(w.Payers[0], 0, relaytest.Pay(account.Address, 1))}, relay.SubmitOptions{})
	require.NoError(t, err)
	require.Equal(t, relay.Executed, reports[0].Status)

	named := regexp.MustCompile(`transferrelay_\w+(\{[^}]*\})?`).FindAllString(shipped("alerts.yaml"), -1)
	require.NotEmpty(t, named)
	servetest.Eventually(t, func(t *assert.CollectT) {
		_, metrics := r.Get("/metrics")
		for _, series := range named {
			assert.Regexp(t, `(?m)^`+regexp.QuoteMeta(strings.TrimSpace(series))+`[ {]`, metrics)
		}
	})
}
