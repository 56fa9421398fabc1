package cli_test

import (
	"crypto/ecdsa"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/json"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
)

func serveHTTP(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answerJSON(w http.ResponseWriter, status int, value any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the command reports an answer that is cut short
}

// emulateKMS serves GetPublicKey and Sign as the AWS KMS API reference describes them. The key is alias/payer, and
// alias/nist is of another curve. Like KMS, it gives a high s in half of its signatures.
func emulateKMS(t *testing.T, key *ecdsa.PrivateKey) string {
	const arn = "arn:aws:kms:eu-west-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
	der := func(value any) []byte {
		encoded, err := asn1.Marshal(value)
		assert.NoError(t, err)
		return encoded
	}
	ecPublicKey, secp256k1 := asn1.ObjectIdentifier{1, 2, 840, 10045, 2, 1}, asn1.ObjectIdentifier{1, 3, 132, 0, 10}
	public := der(struct {
		pkix.AlgorithmIdentifier
		asn1.BitString
	}{
		pkix.AlgorithmIdentifier{Algorithm: ecPublicKey, Parameters: asn1.RawValue{FullBytes: der(secp256k1)}},
		asn1.BitString{Bytes: crypto.FromECDSAPub(&key.PublicKey), BitLength: 65 * 8},
	})
	var signatures atomic.Int64
	return serveHTTP(t, func(w http.ResponseWriter, r *http.Request) {
		var in struct {
			KeyID                         string
			Message                       []byte
			MessageType, SigningAlgorithm string
		}
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&in))
		assert.Regexp(t, `^AWS4-HMAC-SHA256 Credential=test/\d+/eu-west-1/kms/`, r.Header.Get("Authorization"))
		switch r.Header.Get("X-Amz-Target") + " " + in.KeyID {
		case "TrentService.GetPublicKey alias/payer":
			answerJSON(w, http.StatusOK, map[string]any{"KeyId": arn, "KeySpec": "ECC_SECG_P256K1", "KeyUsage": "SIGN_VERIFY", "PublicKey": public})
		case "TrentService.GetPublicKey alias/nist":
			answerJSON(w, http.StatusOK, map[string]any{"KeyId": arn, "KeySpec": "ECC_NIST_P256", "KeyUsage": "SIGN_VERIFY"})
		case "TrentService.Sign " + arn:
			assert.Equal(t, "DIGEST ECDSA_SHA_256", in.MessageType+" "+in.SigningAlgorithm)
			signature, err := crypto.Sign(in.Message, key)
			assert.NoError(t, err)
			pair := struct{ R, S *big.Int }{new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:64])}
			if signatures.Add(1)%2 == 0 {
				pair.S.Sub(crypto.S256().Params().N, pair.S)
			}
			answerJSON(w, http.StatusOK, map[string]any{"KeyId": arn, "Signature": der(pair), "SigningAlgorithm": in.SigningAlgorithm})
		default:
			answerJSON(w, http.StatusBadRequest, map[string]any{"__type": "NotFoundException", "message": "Alias " + in.KeyID + " is not found."})
		}
	})
}

func TestAKeyInKMSSignsMessagesAndTransactions(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 3)
	endpoint := emulateKMS(t, relaytest.PrivateKey("payer 0"))
	run := func(exitCode int, key string, args ...string) (stderr string) {
		cmd := d.command(append(args, "--token", d.Token.Hex(), "--kms-key", key)...)
		// With all of these set, the SDK looks nowhere else.
		cmd.Env = append(cmd.Env, "TRANSFERRELAY_PRIVATE_KEY=", "AWS_ENDPOINT_URL="+endpoint, "AWS_REGION=eu-west-1",
			"AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_EC2_METADATA_DISABLED=true",
			"AWS_CONFIG_FILE="+os.DevNull, "AWS_SHARED_CREDENTIALS_FILE="+os.DevNull)
		_, stderr = d.run(exitCode, cmd)
		return stderr
	}
	run(0, "alias/payer", "mint") // one signature, so that what follows has a high s in a message
	run(0, "alias/payer", "pay", "rows.csv", "--id", "march", "--yes")
	d.requirePaidOnce()
	run(0, "alias/payer", "mint") // and this in a transaction

	assert.Contains(t, run(2, "alias/nist", "mint"), "alias/nist: its key spec is ECC_NIST_P256, and Ethereum needs ECC_SECG_P256K1")
	assert.Contains(t, run(2, "alias/other", "mint"), "Alias alias/other is not found")
}

// Web3Signer forwards the methods that it lacks to a node, and answers HTTP 504 if it has none.
func TestWeb3SignerWithNoNodeBehindIt(t *testing.T) {
	t.Parallel()
	d, key := newLocalDesk(t, relaytest.Config{}, 1), relaytest.PrivateKey("payer 0")
	d.approve("0")
	var forwarded atomic.Int64
	url := serveHTTP(t, func(w http.ResponseWriter, r *http.Request) {
		var call struct {
			ID     json.RawMessage
			Method string
			Params []json.RawMessage
		}
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&call))
		status, answer := http.StatusOK, map[string]any{"jsonrpc": "2.0", "id": call.ID}
		switch call.Method {
		case "eth_accounts":
			answer["result"] = []any{crypto.PubkeyToAddress(key.PublicKey)}
		case "eth_signTypedData":
			var data apitypes.TypedData
			assert.NoError(t, json.Unmarshal(call.Params[1], &data))
			digest, _, err := apitypes.TypedDataAndHash(data)
			assert.NoError(t, err)
			signature, err := crypto.Sign(digest, key)
			assert.NoError(t, err)
			answer["result"] = hexutil.Bytes(signature)
		default:
			forwarded.Add(1)
			status, answer["error"] = http.StatusGatewayTimeout, map[string]any{"code": -32000, "message": "Failed to connect to downstream node"}
		}
		answerJSON(w, status, answer)
	})
	signed, _ := d.signOne(0, "0.000001", "--permit", "--signer-url", url)
	assert.EqualValues(t, 1, forwarded.Load(), "for the permit and the message together")
	d.submitText(0, signed)
	d.requirePaidOnce()
}

func TestOnePasswordFileOpensSeveralKeystores(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	for name, password := range map[string]string{"typed.json": "sésame", "marked.json": "\uFEFFsésame"} {
		private := relaytest.PrivateKey(name)
		content, err := keystore.EncryptKey(&keystore.Key{Address: crypto.PubkeyToAddress(private.PublicKey), PrivateKey: private}, password, 2, 1)
		require.NoError(t, err)
		d.write(name, string(content))
	}
	// mint opens every key before it says that it takes only one.
	cmd := d.command("mint", "--token", d.Token.Hex(), "--keystore", "typed.json", "--keystore", "marked.json", "--password-file", "/dev/stdin")
	cmd.Stdin = strings.NewReader("\uFEFFsésame\r\n") // through a pipe, which can be read only once
	_, stderr := d.run(2, cmd)
	assert.Contains(t, stderr, "takes one key, and the flags name 2")

	d.write("utf16.txt", "\xff\xfes\x00\xe9\x00s\x00a\x00m\x00e\x00\r\x00\n\x00")
	d.signOne(0, "1", "--keystore", "typed.json", "--password-file", "utf16.txt")
}
