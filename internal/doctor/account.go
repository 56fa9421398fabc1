package doctor

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// Relay checks a relay that has been found.
func Relay(client *relay.Client) Finding {
	if address := client.Domain().Relay; !client.Known() {
		return Found("code", Limited, "%s says that it is a %s relay, and its code is not this release's", address, client.Variant()).
			Advise("It could do anything with an allowance. Approve it only if you have checked its source.")
	}
	return Found("code", OK, "%s is this release's %s relay", client.Domain().Relay, client.Variant())
}

// Key checks that a key signs, and that its account can send. What it signs for the check can never execute:
// a message that expired in 1970, and a transaction with too little gas.
func Key(ctx context.Context, node *ethclient.Client, signer relay.Signer) []Finding {
	id, err := node.ChainID(ctx)
	if err != nil {
		return []Finding{Failure("chain", err)}
	}
	return []Finding{checkSigning(ctx, signer, id), checkSending(ctx, node, signer, show.Chain(id.Uint64()))}
}

func checkSigning(ctx context.Context, signer relay.Signer, chainID *big.Int) Finding {
	const check = "signing"
	self := signer.Address()
	_, messageErr := relay.Sign(ctx, signer, relay.Message{
		Domain: relay.Domain{ChainID: chainID.Uint64(), Relay: nobody}, From: self, Token: nobody,
		Payments: []relay.Payment{{To: self}}, ValidBefore: *uint256.NewInt(1),
	})
	unsendable := &types.DynamicFeeTx{ChainID: chainID, To: &self, Gas: 1, GasFeeCap: common.Big1, GasTipCap: common.Big1}
	_, txErr := signer.SignTx(ctx, types.NewTx(unsendable), chainID)
	switch {
	case messageErr != nil && txErr != nil:
		return Failure(check, errors.Join(messageErr, txErr))
	case messageErr != nil:
		return Found(check, Limited, "it signs transactions, and not messages: %v", messageErr).Advise("It can relay, but not pay.")
	case txErr != nil:
		return Found(check, Limited, "it signs messages, and not transactions: %v", txErr).
			Advise("It can pay only through a --relayer.")
	}
	return Found(check, OK, "it signs messages and transactions")
}

func checkSending(ctx context.Context, node *ethclient.Client, signer relay.Signer, c show.Chain) Finding {
	const check = "gas money"
	// A transfer needs about five times the gas of a plain call, whose quote includes any data fee.
	quote, err := txmgr.Estimate(ctx, node, signer, relay.Call{To: &nobody}, txmgr.Config{})
	if err != nil {
		return Failure(check, err)
	}
	const transferInCalls = 5
	need := new(big.Int).Mul(quote.Max, big.NewInt(transferInCalls))
	balance := c.RoughCoins(quote.Balance)
	if quote.Balance.Cmp(need) < 0 {
		return Found(check, Limited, "it holds %s, and sending one transfer takes about %s", balance, c.RoughCoins(need)).
			Advise("Fund it if it is to send transactions. A payer who only signs needs nothing.")
	}
	mined, minedErr := node.NonceAt(ctx, signer.Address(), nil)
	next, nextErr := node.PendingNonceAt(ctx, signer.Address())
	if err := errors.Join(minedErr, nextErr); err != nil {
		return Failure(check, fmt.Errorf("reading the account nonce: %w", err))
	}
	if next > mined {
		return Found(check, Limited, "it holds %s, and has %s in the mempool", balance, show.Count(int(next-mined), "transaction")).
			Advise("New transactions wait behind those. Do not share the key with another program.")
	}
	return Found(check, OK, "it holds %s", balance)
}

// Token checks a token, and what each of some payers could pay in it.
func Token(ctx context.Context, client *relay.Client, address common.Address, payers []common.Address) []Finding {
	token, err := client.Token(ctx, address)
	if err != nil {
		return []Finding{Failure("ERC-20", err).Advise("Check that this is the token's address on this chain.")}
	}
	findings := []Finding{Found("ERC-20", OK, "its symbol is %q, and it has %d decimals", token.Symbol, token.Decimals)}
	if token.NoDecimals {
		findings[0] = Found("ERC-20", Limited, "its symbol is %q, and it has no decimals()", token.Symbol).
			Advise("Write amounts in its smallest units.")
	}
	howToAllow := "Run 'transferrelay approve', or pay with --permit."
	_, err = client.PreparePermit(ctx, address, nobody, uint256.Int{}, uint256.Int{})
	switch {
	case errors.Is(err, relay.ErrNoPermit):
		howToAllow = "Run 'transferrelay approve'."
		findings = append(findings, Found("permits", Limited, "it takes no EIP-2612 permit").
			Advise("Each payer must send one approval, and needs gas for that."))
	case err != nil:
		findings = append(findings, Failure("permits", err))
	default:
		findings = append(findings, Found("permits", OK, "it takes EIP-2612 permits"))
	}
	funds, err := client.Funds(ctx, address, payers)
	if err != nil {
		return append(findings, Failure("funds", err))
	}
	for i, f := range funds {
		findings = append(findings, checkFunds(token, payers[i], f, howToAllow))
	}
	return findings
}

func checkFunds(token relay.Token, payer common.Address, funds relay.Funds, howToAllow string) Finding {
	const check = "funds"
	holds := fmt.Sprintf("%s holds %s", payer, token.Format(funds.Balance))
	switch {
	case funds.Balance.IsZero():
		return Found(check, Limited, "%s", holds).Advise("It can relay for others, but not pay.")
	case funds.Allowance.IsZero():
		return Found(check, Limited, "%s, and the relay may move none", holds).Advise(howToAllow)
	case funds.Unlimited():
		return Found(check, OK, "%s, and the relay may move any amount", holds)
	}
	return Found(check, OK, "%s, and the relay may move %s", holds, token.Format(funds.Allowance))
}
