package keys_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/keys"
)

var (
	account = devnet.Accounts()[1]
	secret  = hexutil.Encode(crypto.FromECDSA(account.Key))[2:]
)

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func typed(password string) keys.Password { return func() (string, error) { return password, nil } }

func TestCastKeystoreOpensWithThePasswordFilesThatCastAccepts(t *testing.T) {
	cast, home := testenv.Tool(t, "cast"), t.TempDir()
	t.Setenv("HOME", home)
	output, err := exec.Command(cast, "wallet", "import", "payroll", "--private-key", secret, "--unsafe-password", "open sesame").CombinedOutput()
	require.NoError(t, err, "%s", output)

	for content, opens := range map[string]bool{"open sesame\n": true, "open sesame \r\n\n": true, " open sesame": false} {
		file := write(t, content)
		castErr := exec.Command(cast, "wallet", "address", "--account", "payroll", "--password-file", file).Run()
		require.Equal(t, opens, castErr == nil, "cast with %q", content)

		key, err := keys.Account("payroll", keys.PasswordFile(file))
		if !opens {
			require.ErrorContains(t, err, "wrong password")
			continue
		}
		require.NoError(t, err)
		require.Equal(t, account.Address, key.Address())
	}
	_, err = keys.Account("other", typed(""))
	require.ErrorContains(t, err, "cast wallet list")
}

func TestKeystore(t *testing.T) {
	content, err := keystore.EncryptKey(&keystore.Key{Address: account.Address, PrivateKey: account.Key}, "right", 2, 1)
	require.NoError(t, err)
	good := write(t, string(content))
	key, err := keys.Keystore(good, typed("right"))
	require.NoError(t, err)
	require.Equal(t, account.Address, key.Address())

	_, err = keys.Keystore(good, keys.PasswordFile("hunter2"))
	require.ErrorContains(t, err, "read the password file")
	require.NotContains(t, err.Error(), "hunter2")

	for path, cause := range map[string]string{
		write(t, secret): "not an encrypted JSON key file",
		write(t, strings.Replace(string(content), `"salt"`, `"pepper"`, 1)): "damaged",
		write(t, strings.Repeat(" ", 1<<20)):                                "larger than 64 KiB",
		t.TempDir():                                                         "is a directory",
		good + ".json":                                                      "no such file",
		"0x" + secret:                                                       "looks like a private key",
	} {
		_, err := keys.Keystore(path, typed("right"))
		require.ErrorContains(t, err, cause)
		require.NotContains(t, err.Error(), secret[:8])
	}
}

func TestHex(t *testing.T) {
	for _, text := range []string{secret, "0x" + secret, " 0X" + strings.ToUpper(secret) + "\n"} {
		key, err := keys.Hex(text)
		require.NoError(t, err)
		require.Equal(t, account.Address, key.Address())
	}
	for _, text := range []string{"", secret[:63], secret + "0", secret[:63] + "~", strings.Repeat("0", 64), strings.Repeat("f", 64)} {
		_, err := keys.Hex(text)
		require.Error(t, err)
		require.NotContains(t, err.Error(), secret[:8])
		require.NotContains(t, err.Error(), "~")
	}
}
