package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/failover"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// resources are opened on first use, and closed when the command ends.
type resources struct {
	floors      string // the folder for [failover.Dialer.Floors]
	openNode    *ethclient.Client
	chain       show.Chain // the chain of the relay, or the one being deployed to
	openClient  *relay.Client
	openDB      *store.DB
	openJournal *store.Journal
}

func (r *resources) close() {
	if r.openNode != nil {
		r.openNode.Close()
	}
	if r.openDB != nil {
		_ = r.openDB.Close() // all that matters was committed when it was written
	}
}

var errNoNode = errors.New("no node to talk to: give --rpc-url or set ETH_RPC_URL ('transferrelay devnet' runs a local one)")

// node connects to the chain.
func (a *app) node(ctx context.Context) (node *ethclient.Client, err error) {
	if len(a.rpcURLs) == 0 {
		return nil, usage(errNoNode)
	}
	if a.openNode == nil {
		a.openNode, err = failover.Dialer{Floors: a.floors}.Dial(ctx, a.rpcURLs...)
	}
	if errors.Is(err, failover.ErrBadURL) || errors.Is(err, failover.ErrWrongChain) {
		err = usage(err)
	}
	return a.openNode, err
}

// seekNewest connects, asks for the head several times, and returns the highest block number. Behind a load balancer,
// one lagging replica then cannot make a command report stale state.
func (a *app) seekNewest(ctx context.Context, samples int) (uint64, error) {
	node, err := a.node(ctx)
	if err != nil {
		return 0, err
	}
	return chain.SeekNewest(ctx, node, samples)
}

// relayChoice parses --relay. For an address it returns a nil variant, and for a variant's name it returns that variant
// with its standard address.
func (a *app) relayChoice() (common.Address, *relay.Variant, error) {
	if strings.HasPrefix(strings.ToLower(a.relay), "0x") {
		address, err := parse.Address(a.relay)
		return address, nil, inFlag("relay", err)
	}
	variant, err := relay.ParseVariant(cmp.Or(a.relay, relay.Bitmap.String()))
	if err != nil {
		return common.Address{}, nil, usagef("--relay takes an address or a variant: %w", err)
	}
	return deployment.Relay(variant).Address(), variant, nil
}

// relayAddress returns the address that --relay stands for when there is no node to ask.
func (a *app) relayAddress() (common.Address, error) {
	address, _, err := a.relayChoice()
	return address, err
}

// client connects to the relay, and refuses one with unknown code.
func (a *app) client(ctx context.Context) (*relay.Client, error) {
	if a.openClient != nil {
		return a.openClient, nil
	}
	address, variant, err := a.relayChoice()
	if err != nil {
		return nil, err
	}
	node, err := a.node(ctx)
	if err != nil {
		return nil, err
	}
	find := func() (*relay.Client, error) {
		if variant != nil {
			return deployment.Find(ctx, node, variant, a.records)
		}
		return relay.NewClient(ctx, node, address)
	}
	client, err := find()
	if errors.Is(err, relay.ErrNotRelay) && chain.Doubt(ctx, node) {
		client, err = find()
	}
	switch {
	case errors.Is(err, deployment.ErrNoFactory):
		return nil, usagef("%w. If one was deployed from another machine, give its address with --relay: "+
			"a second relay would not know what the first has paid. Otherwise run 'transferrelay deploy'", err)
	case errors.Is(err, relay.ErrNotRelay):
		return nil, usagef("%w. Name a relay with --relay, or run 'transferrelay deploy'", err)
	case err != nil:
		return nil, err
	case !client.Known() && !a.trustRelay:
		return nil, usagef("the code at %s is not that of a relay that this release knows, and could do anything "+
			"with an allowance. If you trust it, add --trust-relay", address)
	}
	a.openClient, a.chain = client, show.Chain(client.Domain().ChainID)
	return client, nil
}

// namedToken reads the token that a flag's text names.
func (a *app) namedToken(ctx context.Context, text string) (relay.Token, error) {
	address, err := a.tokenAddress(text)
	if err != nil {
		return relay.Token{}, err
	}
	return a.token(ctx, address)
}

// token reads the token at an address that a flag gave.
func (a *app) token(ctx context.Context, address common.Address) (relay.Token, error) {
	client, err := a.client(ctx)
	if err != nil {
		return relay.Token{}, err
	}
	token, err := client.Token(ctx, address)
	if errors.Is(err, relay.ErrNotToken) && chain.Doubt(ctx, a.openNode) {
		token, err = client.Token(ctx, address)
	}
	if errors.Is(err, relay.ErrNotToken) {
		err = inFlag("token", err)
	}
	if token.NoDecimals {
		a.notef("Note: token %s has no decimals(), so its amounts are in its smallest units.", address)
	}
	return token, err
}

// refuseCollectibles returns an error if any of the messages is for an ERC-721.
func (a *app) refuseCollectibles(ctx context.Context, documents []relay.Document) error {
	seen := map[common.Address]bool{}
	for _, document := range documents {
		if document.Message == nil || seen[document.Message.Token] {
			continue
		}
		seen[document.Message.Token] = true
		if held, err := a.openJournal.Get(ctx, document.Message.ID()); err == nil && held[0] != nil && held[0].Status == relay.Executed {
			continue // it was checked before it was paid
		}
		switch _, err := a.openClient.Token(ctx, document.Message.Token); {
		case errors.Is(err, relay.ErrNonFungible):
			return usagef("line %d: %w", document.Line, err)
		case err != nil && !errors.Is(err, relay.ErrNotToken): // ErrNotToken is reported later, for that message alone
			return err
		}
	}
	return nil
}

// now is [unixtime.Now] at the latest block.
func (a *app) now(ctx context.Context) (time.Time, error) {
	node, err := a.node(ctx)
	if err != nil {
		return time.Time{}, err
	}
	head, err := node.HeaderByNumber(ctx, nil)
	if err != nil {
		return time.Time{}, fmt.Errorf("reading the latest block: %w", err)
	}
	return unixtime.Now(head.Time), nil
}

// database opens the journal's database.
func (a *app) database(ctx context.Context) (db *store.DB, err error) {
	if a.openDB == nil {
		a.openDB, err = store.Open(ctx, a.db)
	}
	return a.openDB, usage(err)
}

// journal opens the relay's journal.
func (a *app) journal(ctx context.Context) (*store.Journal, error) {
	if a.openJournal != nil {
		return a.openJournal, nil
	}
	client, err := a.client(ctx)
	if err != nil {
		return nil, err
	}
	db, err := a.database(ctx)
	if err != nil {
		return nil, err
	}
	j, err := db.Journal(ctx, client.Domain(), a.openNode)
	if err != nil {
		return nil, err
	}
	a.openJournal = j
	return j, j.RememberVariant(ctx, client.Variant().String())
}

// relayer returns a relayer on the journal. Without signers it can only report.
func (a *app) relayer(ctx context.Context, config relayer.Config, signers ...relay.Signer) (*relayer.Relayer, error) {
	j, err := a.journal(ctx)
	if err != nil {
		return nil, err
	}
	return relayer.New(a.openNode, a.openClient, (*journal.Journal)(j), a.relayerConfig(config, signers)), nil
}

// relayerConfig adds the keys and the common flags to a configuration.
func (a *app) relayerConfig(config relayer.Config, signers []relay.Signer) relayer.Config {
	for _, signer := range signers {
		config.Keys = append(config.Keys, signer)
	}
	config.Confirmations, config.Sender = a.confirmations, a.withFees(config.Sender)
	return config
}

// transact sends one call that is harmless to repeat, and waits for it.
func (a *app) transact(ctx context.Context, signer relay.Signer, call relay.Call) (*types.Receipt, error) {
	node, err := a.node(ctx)
	if err != nil {
		return nil, err
	}
	receipt, err := sender.Transact(ctx, node, signer, call, a.senderConfig(ctx))
	return receipt, relay.Explain(err)
}

// transactCancellation is transact for a call that cancels nonces. The journal stores its receipt as proof of the cancellation.
func (a *app) transactCancellation(ctx context.Context, signer relay.Signer, call relay.Call) (*types.Receipt, error) {
	j, err := a.journal(ctx)
	if err != nil {
		return nil, err
	}
	receipt, err := a.transact(ctx, signer, call)
	if err != nil {
		return nil, err
	}
	return receipt, evidence.New(a.openClient, j).KeepCancellations(ctx, receipt)
}
