package devnet

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
)

// accountTokens is what [Chain.Install] gives each account: a million tokens of 6 decimals.
const accountTokens = 1_000_000 * 1e6

// Contracts are what [Chain.Install] deploys.
type Contracts struct {
	Relays map[*relay.Variant]*relay.Client
	Token  common.Address // the faucet token
	// Eip3009Token is a faucet token that also has EIP-3009, which x402's scheme exact needs.
	Eip3009Token common.Address
}

// Install deploys every variant and the two faucet tokens, at their standard CREATE2 addresses,
// and mints a million of each token for each of the [Accounts]. It approves nothing.
func (c *Chain) Install(ctx context.Context) (*Contracts, error) {
	deployToken, token := relay.Deploy(common.FromHex(bindings.FaucetTokenMetaData.Bin))
	deployEip3009, eip3009Token := relay.Deploy(common.FromHex(bindings.Eip3009FaucetTokenMetaData.Bin))
	calls := []relay.Call{deployToken, deployEip3009}
	addresses := map[*relay.Variant]common.Address{}
	for _, variant := range relay.Variants() {
		call, address := relay.Deploy(variant.CreationCode())
		calls, addresses[variant] = append(calls, call), address
	}
	// The last account pays, so that the first starts with no history.
	accounts := Accounts()
	deployer := relay.NewKey(accounts[len(accounts)-1].Key)
	if _, err := c.Send(ctx, deployer, calls...); err != nil {
		return nil, fmt.Errorf("deploy the contracts: %w", err)
	}
	calls = nil
	for _, account := range accounts {
		mint := bindings.NewFaucetToken().PackMint(account.Address, big.NewInt(accountTokens))
		calls = append(calls, relay.Call{To: &token, Data: mint}, relay.Call{To: &eip3009Token, Data: mint})
	}
	if _, err := c.Send(ctx, deployer, calls...); err != nil {
		return nil, fmt.Errorf("mint tokens: %w", err)
	}

	contracts := &Contracts{Relays: map[*relay.Variant]*relay.Client{}, Token: token, Eip3009Token: eip3009Token}
	for variant, address := range addresses {
		client, err := relay.NewClient(ctx, c.client, address)
		if err != nil {
			return nil, err
		}
		contracts.Relays[variant] = client
	}
	return contracts, nil
}

// Send sends calls that do not depend on each other, mines them whatever the mining mode, and returns
// their receipts. It fails if one would revert, or did.
func (c *Chain) Send(ctx context.Context, signer relay.Signer, calls ...relay.Call) ([]*types.Receipt, error) {
	receipts := make([]*types.Receipt, len(calls))
	hashes := make([]common.Hash, len(calls))
	pool := &poolOnly{Client: c.client, chain: c}
	for i, call := range calls {
		tx, err := relay.Send(ctx, pool, signer, call)
		if err != nil {
			return nil, fmt.Errorf("call %d: %w", i, err)
		}
		hashes[i] = tx.Hash()
	}
	err := c.drain()
	for i := 0; i < len(hashes) && err == nil; i++ {
		receipts[i], err = c.client.TransactionReceipt(ctx, hashes[i])
		if err == nil && receipts[i].Status != types.ReceiptStatusSuccessful {
			err = fmt.Errorf("transaction %s reverted", hashes[i])
		}
	}
	return receipts, err
}

// poolOnly is a client that adds transactions to the pool without mining them. They can then share a block, which
// matters because each block advances the chain's clock by at least a second.
type poolOnly struct {
	*ethclient.Client
	chain *Chain
	next  uint64 // the account nonce after the last one sent
}

// PendingNonceAt does not rely on the pool alone, whose count can fall back while it takes in a block.
func (p *poolOnly) PendingNonceAt(ctx context.Context, account common.Address) (uint64, error) {
	nonce, err := p.Client.PendingNonceAt(ctx, account)
	return max(nonce, p.next), err
}

func (p *poolOnly) SendTransaction(ctx context.Context, tx *types.Transaction) error {
	if err := p.chain.eth.APIBackend.SendTx(ctx, tx); err != nil {
		return err
	}
	p.next = tx.Nonce() + 1
	return p.chain.syncPool()
}
