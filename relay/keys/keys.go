// Package keys makes a [relay.Signer] from a keystore, a hexadecimal key or a remote signer.
// No error message contains any part of a key or a password.
package keys

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/crypto"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/transferrelay/transferrelay/relay"
)

// maxFile is far more than a keystore or a password needs.
const maxFile = 64 << 10

var hexKey = regexp.MustCompile(`^(0[xX])?([0-9a-fA-F]{64})$`)

// Password supplies a keystore's password, from a file or a prompt. It is called only once the
// keystore has been read.
type Password func() (string, error)

// byteOrderMark is what Windows editors put at the start of a file.
const byteOrderMark = "\uFEFF"

// PasswordFile reads the password from a file, dropping white space at its end as Foundry does. It reads the
// file only once, so that a pipe can serve several keystores. The file may be UTF-16 with a byte order mark.
func PasswordFile(path string) Password {
	return sync.OnceValues(func() (string, error) {
		content, err := readFile(path)
		if err == nil && !bytes.HasPrefix(content, []byte(byteOrderMark)) {
			content, _, err = transform.Bytes(encoding.BOMOverride(transform.Nop), content)
		}
		if err != nil {
			// The path stays out of the error: people pass the password itself by mistake.
			return "", fmt.Errorf("read the password file: %w", err)
		}
		return strings.TrimRightFunc(string(content), unicode.IsSpace), nil
	})
}

// Hex reads a private key of 64 hexadecimal digits, with or without 0x.
func Hex(text string) (*relay.Key, error) {
	match := hexKey.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return nil, errors.New("a private key is 64 hexadecimal digits, with or without 0x, and this is not")
	}
	private, err := crypto.HexToECDSA(match[2])
	if err != nil {
		return nil, errors.New("the private key is zero, or too large for the curve")
	}
	return relay.NewKey(private), nil
}

// Account opens a keystore by the name that `cast wallet import` gave it, in ~/.foundry/keystores.
func Account(name string, password Password) (*relay.Key, error) {
	if name != filepath.Base(name) || hexKey.MatchString(name) {
		return nil, errors.New("an account is a name from `cast wallet list`, not a path or a private key")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, fmt.Errorf("find Foundry's keystores: %w", err)
	}
	key, err := Keystore(filepath.Join(home, ".foundry", "keystores", name), password)
	if errors.Is(err, errNoKeystore) {
		return nil, fmt.Errorf("%w; `cast wallet list` shows the accounts that there are", err)
	}
	return key, err
}

var errNoKeystore = errors.New("no such file")

// Keystore opens an encrypted JSON key file, as go-ethereum and Foundry write them.
func Keystore(path string, password Password) (*relay.Key, error) {
	if hexKey.MatchString(path) {
		return nil, errors.New("a keystore is a file, and this looks like a private key")
	}
	key, err := open(path, password)
	if err != nil {
		return nil, fmt.Errorf("keystore %s: %w", path, err)
	}
	return key, nil
}

func open(path string, password Password) (*relay.Key, error) {
	content, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errNoKeystore
	}
	if err != nil {
		return nil, err
	}
	var file struct{ Crypto keystore.CryptoJSON }
	if json.Unmarshal(content, &file) != nil || file.Crypto.CipherText == "" {
		return nil, errors.New("it is not an encrypted JSON key file")
	}
	phrase, err := password()
	if err != nil {
		return nil, err
	}
	// A byte order mark is part of the password only if the keystore was made from the same file.
	if bare, marked := strings.CutPrefix(phrase, byteOrderMark); marked {
		if key, err := decrypt(content, bare); err == nil {
			return key, nil
		}
	}
	return decrypt(content, phrase)
}

func decrypt(content []byte, password string) (_ *relay.Key, err error) {
	// go-ethereum panics on missing or mistyped parameters.
	defer func() {
		if recover() != nil {
			err = errors.New("its encryption parameters are damaged")
		}
	}()
	key, err := keystore.DecryptKey(content, password)
	if errors.Is(err, keystore.ErrDecrypt) {
		return nil, errors.New("wrong password")
	}
	if err != nil {
		return nil, err
	}
	return relay.NewKey(key.PrivateKey), nil
}

// readFile reads a small file or pipe. Its errors leave out the path.
func readFile(path string) (content []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, maxFile+1))
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, withPath.Err
	}
	if len(content) > maxFile {
		return nil, fmt.Errorf("it is larger than %d KiB", maxFile>>10)
	}
	return content, err
}
