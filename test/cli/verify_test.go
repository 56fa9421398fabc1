package cli_test

import (
	"encoding/json"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	etherscanKey = "ETHERSCANKEY1234"
	contractName = "contracts/NaiveTransferRelay.sol:NaiveTransferRelay"
)

type reply struct {
	status int
	body   string
}

// scripted is a service that gives its replies in turn, and expects to be asked for all of them.
func scripted(t *testing.T, check func(*http.Request), replies ...reply) string {
	var mu sync.Mutex
	t.Cleanup(func() { assert.Empty(t, replies, "replies that were never asked for") })
	return serveHTTP(t, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if check(r); assert.NotEmpty(t, replies, "one request too many") {
			answerJSON(w, replies[0].status, json.RawMessage(replies[0].body))
			replies = replies[1:]
		}
	})
}

// sourcify checks requests against version 2 of Sourcify's API.
func sourcify(t *testing.T, replies ...reply) string {
	return scripted(t, func(r *http.Request) {
		if r.Method == http.MethodGet {
			assert.Equal(t, "/server/v2/verify/job-1", r.URL.Path)
			return
		}
		var body struct {
			Input                                                        json.RawMessage `json:"stdJsonInput"`
			CompilerVersion, ContractIdentifier, CreationTransactionHash string
		}
		assert.Equal(t, "/server/v2/verify/1337/"+deployment.Relay(relay.Naive).Address().Hex(), r.URL.Path)
		assert.Equal(t, "application/json", r.Header.Get("Content-Type"))
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&body))
		assert.JSONEq(t, string(deployment.StandardInput()), string(body.Input))
		assert.Regexp(t, `^0\.8\.\d+\+commit\.\w{8}$`, body.CompilerVersion)
		assert.Equal(t, contractName, body.ContractIdentifier)
		assert.Len(t, body.CreationTransactionHash, 66)
	}, replies...) + "/server"
}

// etherscan checks requests against version 2 of Etherscan's API.
func etherscan(t *testing.T, replies ...reply) string {
	return scripted(t, func(r *http.Request) {
		assert.Equal(t, "1337", r.URL.Query().Get("chainid"))
		want := map[string]string{"action": "checkverifystatus", "guid": "guid-1"}
		if r.Method == http.MethodPost {
			want = map[string]string{
				"action": "verifysourcecode", "codeformat": "solidity-standard-json-input", "sourceCode": string(deployment.StandardInput()),
				"contractaddress": deployment.Relay(relay.Naive).Address().Hex(), "contractname": contractName,
			}
			assert.Regexp(t, `^v0\.8\.\d+\+commit\.\w{8}$`, r.FormValue("compilerversion"))
		}
		want["module"], want["apikey"] = "contract", etherscanKey
		for name, value := range want {
			assert.Equal(t, value, r.FormValue(name), name)
		}
	}, replies...) + "/v2/api"
}

func TestDeployVerifies(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 0)
	deploy := func(exitCode int, sourcifyURL, etherscanURL, key string) (stdout, stderr string) {
		cmd := d.command("deploy", "--variant", "naive", "--yes", "--json", "--records", "records",
			"--verify", "--sourcify-url", sourcifyURL, "--etherscan-url", etherscanURL)
		cmd.Env = append(cmd.Env, "ETHERSCAN_API_KEY="+key)
		return d.run(exitCode, cmd)
	}
	accepted, queued := reply{202, `{"verificationId":"job-1"}`}, reply{200, `{"status":"1","message":"OK","result":"guid-1"}`}
	notOK := func(result string) reply {
		return reply{200, `{"status":"0","message":"NOTOK","result":"` + result + `"}`}
	}

	// Both refuse. The address is printed all the same.
	stdout, stderr := deploy(1,
		sourcify(t, accepted, reply{200, `{"isJobCompleted":true,"contract":{"match":null},"error":{"customCode":"no_match","message":"The bytecodes don't match."}}`}),
		etherscan(t, queued, notOK("Fail - Unable to verify")), etherscanKey)
	assert.Contains(t, stdout, `"create2":true`)
	assert.NotContains(t, stdout, "verifiedBy")
	assert.Contains(t, stderr, "Sourcify: The bytecodes don't match.\nEtherscan: Fail - Unable to verify")

	// Both are behind our node, and take their time.
	stdout, _ = deploy(0,
		sourcify(t, accepted, reply{200, `{"isJobCompleted":true,"error":{"customCode":"contract_not_deployed"}}`},
			accepted, reply{200, `{"isJobCompleted":false}`}, reply{200, `{"isJobCompleted":true,"contract":{"match":"match"}}`}),
		etherscan(t, notOK("Unable to locate ContractCode at 0x"), queued, notOK("Pending in queue"),
			reply{200, `{"status":"1","message":"OK","result":"Pass - Verified"}`}), etherscanKey)
	assert.Contains(t, stdout, `"verifiedBy":["Sourcify","Etherscan"]`)

	verified := reply{409, `{"customCode":"already_verified","message":"Contract is already verified."}`}
	_, stderr = deploy(0, sourcify(t, reply{429, `{"customCode":"duplicate_verification_request"}`}, verified),
		etherscan(t, notOK("Contract source code already verified")), etherscanKey)
	assert.Contains(t, stderr, "Sourcify had already verified the source.\nEtherscan had already verified the source.")

	stdout, stderr = deploy(1, sourcify(t, verified), etherscan(t, notOK("Invalid API Key "+etherscanKey)), etherscanKey)
	assert.Contains(t, stdout, `"verifiedBy":["Sourcify"]`)
	assert.Contains(t, stderr, "Etherscan: Invalid API Key [redacted]")

	_, stderr = deploy(1, sourcify(t, verified), etherscan(t, queued, reply{200, `{"status":"1","result":"Unknown UID"}`}), etherscanKey)
	assert.Contains(t, stderr, "Etherscan: Unknown UID")

	_, stderr = deploy(0, sourcify(t, verified), etherscan(t), "")
	assert.Contains(t, stderr, "Etherscan is left out")
}
