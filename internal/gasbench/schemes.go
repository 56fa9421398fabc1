package gasbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// scheme is a relay to measure: a released variant, or a user's own.
type scheme struct {
	name string
	contract
	layout *relay.Variant // the released variant whose nonce format its messages use
}

func (s scheme) String() string { return s.name }

func releasedScheme(variant *relay.Variant) scheme {
	return scheme{variant.String(), mustConstruct(variant.String(), variant.CreationCode()), variant}
}

// schemes returns the chosen variants, and then those of the artifacts.
func (o Options) schemes() (schemes []scheme, err error) {
	for _, variant := range chosen(o.Variants, relay.Variants()) {
		schemes = append(schemes, releasedScheme(variant))
	}
	taken := func(name string) bool {
		_, err := relay.ParseVariant(name)
		return err == nil || slices.Contains(otherContenders, name) || slices.ContainsFunc(schemes, func(s scheme) bool { return s.name == name })
	}
	for _, path := range o.Artifacts {
		s, err := loadArtifact(path)
		if err != nil {
			return nil, fmt.Errorf("artifact %s: %w", path, err)
		}
		if taken(s.name) || !plainName.MatchString(s.name) {
			s.name = strings.TrimSuffix(filepath.Base(path), ".json")
		}
		if taken(s.name) || !plainName.MatchString(s.name) {
			return nil, fmt.Errorf("artifact %s needs a name of its own: have its nonceScheme() return one, of up to 40 letters and digits", path)
		}
		schemes = append(schemes, s)
	}
	return schemes, nil
}

// plainName matches names that need no escaping in a table or in SVG.
var plainName = regexp.MustCompile(`^\w[\w .-]{0,39}$`)

// loadArtifact deploys the contract in a forge artifact. If its nonceScheme() names a released variant, its messages
// use that variant's nonce format. Otherwise their nonces count up from 0.
func loadArtifact(path string) (scheme, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return scheme{}, err
	}
	var artifact struct{ Bytecode struct{ Object string } }
	if err := json.Unmarshal(text, &artifact); err != nil {
		return scheme{}, fmt.Errorf("it is not a forge artifact, such as out/Mine.sol/Mine.json: %w", err)
	}
	creation, err := hexutil.Decode(artifact.Bytecode.Object)
	switch {
	case strings.Contains(artifact.Bytecode.Object, "__$"):
		return scheme{}, errors.New("it needs a library to be linked: make the library's functions internal")
	case err != nil || len(creation) == 0:
		return scheme{}, errors.New("it has no bytecode.object: name the forge artifact of a contract that is not abstract")
	}
	deployed, config, err := deploy("artifact", creation)
	if err != nil {
		return scheme{}, fmt.Errorf("%w (its constructor is given no arguments)", err)
	}
	relayABI := bindings.NewBitmapTransferRelay()
	answer, _, _ := runtime.Call(deployed.address, relayABI.PackNonceScheme(), config) // a failure does not decode
	name, err := relayABI.UnpackNonceScheme(answer)
	if err != nil {
		return scheme{}, errors.New("it is not a relay: it does not answer nonceScheme()")
	}
	layout, err := relay.ParseVariant(name)
	if err != nil {
		layout = relay.Bitmap
	}
	return scheme{name, deployed, layout}, nil
}

// ErrReplays means that a scheme lets a message execute twice. Such a scheme is refused, since skipping the nonce write
// would make it look the cheapest.
var ErrReplays = errors.New("it executes a message a second time")

// checkSingleUse executes one message alone and three in a batch, and checks that a replay of each reverts.
func (s scheme) checkSingleUse(ctx context.Context, fork devnet.Fork) error {
	orders := fanout(newAccount("repeating payer"), 4)
	_, err := withRelay(ctx, fork, plainToken(), s, orders, func(r *relayDriver) (none struct{}, _ error) {
		messages := r.signSequentially(orders)
		if err := errors.Join(r.execute(ctx, messages[:1], batch.Options{}, false), r.execute(ctx, messages[1:], batch.Options{}, false)); err != nil {
			return none, err
		}
		for _, m := range messages {
			call, err := r.client.Execute(m)
			if err != nil {
				return none, err
			}
			if _, err := r.Client().CallContract(ctx, ethereum.CallMsg{From: submitter.address, To: call.To, Data: call.Data}, nil); err == nil {
				return none, fmt.Errorf("%w, with nonce %s: _spend must record every nonce that it is given", ErrReplays, m.Nonce.Dec())
			}
		}
		return none, nil
	})
	return err
}

// client returns a client that treats the scheme's contract as the variant s.layout.
func (s scheme) client(ctx context.Context, node *ethclient.Client) (*relay.Client, error) {
	return relay.NewClient(ctx, substituteCode{node, s.address, releasedScheme(s.layout).code}, s.address)
}

// substituteCode reports other code for one address. [relay.NewClient] tells variants apart by their code, and
// refuses to pay through one that it does not know.
type substituteCode struct {
	*ethclient.Client
	address common.Address
	code    []byte
}

func (s substituteCode) CodeAt(ctx context.Context, address common.Address, block *big.Int) ([]byte, error) {
	if address == s.address {
		return s.code, nil
	}
	return s.Client.CodeAt(ctx, address, block)
}
