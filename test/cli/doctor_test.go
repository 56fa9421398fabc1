package cli_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/doctor"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// examine runs doctor, and returns the text of each finding by its check, and the checks that are not ok.
func (d *desk) examine(exitCode int, flags ...string) (texts map[string]string, notOK []string) {
	d.t.Helper()
	stdout, _ := d.run(exitCode, d.command(append([]string{"doctor", "--json", "--token", d.Token.Hex()}, flags...)...))
	texts = map[string]string{}
	for line := range strings.Lines(stdout) {
		var f doctor.Finding
		require.NoError(d.t, json.Unmarshal([]byte(line), &f))
		if texts[f.Check] = string(f.Verdict) + ": " + f.Text; f.Verdict != doctor.OK {
			notOK = append(notOK, f.Check)
		}
	}
	return texts, notOK
}

func TestDoctorFindsEachProfilesLimits(t *testing.T) {
	t.Parallel()
	const prunedState = "limited: it serves state for the last 129 blocks, and not the last 130"
	want := map[string]map[string]string{
		"Alchemy":         {"logs": "limited: it serves logs in ranges of 10 blocks"},
		"Infura":          {"logs": "limited: it serves logs in ranges of 10000 blocks"},
		"QuickNode":       {"logs": "limited: it serves logs in ranges of 10000 blocks"},
		"Besu":            {"logs": "limited: it serves logs in ranges of 5000 blocks"},
		"proxyd":          {"logs": "limited: it serves logs in ranges of 1000 blocks"},
		"reth":            {"logs": "ok: it serves logs back to the first block, in ranges of 100000"},
		"hanging gateway": {"logs": "ok: it serves logs back to the first block, in ranges of 100000"},
		"PublicNode":      {"logs": "limited: it serves logs for the last 101 blocks", "old state": "limited: it serves state for the last 101 blocks"},
		"BNB":             {"logs": "limited: it serves no logs", "old state": prunedState},
		"bor":             {"calls": "limited: eth_call returns 100000 bytes", "old state": prunedState},
		"go-ethereum": {
			"logs": "limited: it serves logs for the last 2349", "old state": prunedState,
			"old blocks": "limited: it serves headers for the last 2349",
		},
		"Erigon": {
			"logs": "limited: it serves logs for the last 99", "old state": "limited: it serves state for the last 99",
			"old blocks": "limited: it serves headers for the last 99", "calls": "limited: eth_call returns 100000 bytes",
		},
		"small results":     {"calls": "limited: eth_call returns 4022 bytes, and not 4033"},
		"throttled":         {"load": "limited: it refused"},
		"Hedera":            {"overrides": "limited: eth_call refuses state overrides"},
		"overrides ignored": {"overrides": "limited: eth_call ignores state overrides"},
		"Nethermind":        {"calls": "ok"},
		"data only":         {"calls": "ok"},
		"arbitrum":          {"data cost": "more gas"},
		"op-stack":          {"data cost": "ETH in data and operator fees"},
		"scroll":            {"data cost": "ETH in data and operator fees"},
		"moonbeam":          {"gas price": "it suggests no tip"},
	}
	quick := []string{"Alchemy", "Erigon", "throttled", "Hedera", "arbitrum", "op-stack"}
	w := relaytest.New(t, relaytest.Config{Chain: devnet.Config{Listen: true}})
	for _, profile := range slices.Concat(faultproxy.Providers(), faultproxy.Chains()) {
		findings := want[profile.Name]
		delete(want, profile.Name)
		t.Run(profile.Name, func(t *testing.T) {
			if !slices.Contains(quick, profile.Name) {
				testenv.FullOnly(t, "other profiles have limits of the same kinds")
			}
			t.Parallel()
			var long faultproxy.LongChain
			long.Skip(0, 20_000_000)
			proxy := faultproxy.New(t, w.Chain.URL())
			proxy.Use(profile, long.Profile())
			texts, notOK := newDesk(t, w, proxy.URL, 0).examine(0)
			for check, text := range findings {
				assert.Contains(t, texts[check], text)
			}
			assert.Subset(t, slices.Collect(maps.Keys(findings)), notOK, "%q", texts)
			assert.Zero(t, proxy.Counts()["eth_sendRawTransaction"])
		})
	}
	assert.Empty(t, want, "profiles that do not exist")
}

func TestDoctorSaysWhatWouldStopAPayment(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 0)
	texts, notOK := d.examine(0)
	assert.Empty(t, notOK)
	assert.Equal(t, "ok: "+d.Payers[0].Address().Hex()+" holds 1000000 FAUCET, and the relay may move any amount", texts["funds"])

	texts, notOK = d.examine(1, "--max-fee", "0.000000001", "--relay", "naive")
	assert.Equal(t, []string{"gas price", "code", "ERC-20"}, notOK)
	assert.Contains(t, texts["gas price"], "above the fee ceiling")
	assert.Contains(t, texts["code"], "run 'transferrelay deploy'")

	d.useToken(fixtures.BareTokenMetaData.Bin)
	_, notOK = d.examine(0)
	assert.Equal(t, []string{"ERC-20", "permits", "funds"}, notOK)

	cmd := d.command("doctor", "--token", relaytest.Address("nothing").Hex())
	cmd.Env = append(cmd.Env, "TRANSFERRELAY_PRIVATE_KEY="+strings.Repeat("1", 64))
	stdout, _ := d.run(1, cmd)
	assert.Regexp(t, `limited +gas money +it holds 0 ETH, .*\n +Fund it`, stdout)
	assert.Regexp(t, `failed +ERC-20 +.*not an ERC-20 token\n +Check that`, stdout)
}
