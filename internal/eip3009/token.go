// Package eip3009 handles payments that a token executes by itself, through EIP-3009's
// transferWithAuthorization. It simulates them, packs them into transactions, and finds what became of them.
//
// Such a payment is a [relay.Signed] of the kind [relay.Authorization].
package eip3009

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/relay"
)

var (
	erc20 = bindings.NewFaucetToken()

	domainTypeHash = crypto.Keccak256([]byte("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"))
	typeHash       = crypto.Keccak256([]byte(
		"TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)"))

	stateSelector = selector("authorizationState(address,bytes32)")
)

// Token is a token that has EIP-3009, with its EIP-712 domain.
type Token struct {
	Address       common.Address
	ChainID       uint64
	Name, Version string
}

// Detect returns nil for a token that has no EIP-3009, or whose EIP-712 domain is not the usual name,
// version, chain and address: x402's clients can sign for no other.
func Detect(ctx context.Context, client *relay.Client, address common.Address) (*Token, error) {
	answers, err := ethcall.Probe(ctx, client.Backend(), address,
		packState(&relay.Message{}), erc20.PackDOMAINSEPARATOR(), erc20.PackName(), selector("version()"), erc20.PackEip712Domain())
	if err != nil {
		return nil, fmt.Errorf("ask token %s about EIP-3009: %w", address, err)
	}
	if len(answers[0]) != common.HashLength {
		return nil, nil
	}
	chainID := client.Domain().ChainID
	const usualFields = 0x0f // EIP-5267's bits for name, version, chainId and verifyingContract
	declared, err := erc20.UnpackEip712Domain(answers[4])
	if err == nil && declared.Fields[0] == usualFields {
		return &Token{Address: address, ChainID: chainID, Name: declared.Name, Version: declared.Version}, nil
	}
	name, _ := erc20.UnpackName(answers[2]) // a wrong guess does not match the separator
	version, _ := erc20.UnpackName(answers[3])
	for _, version := range []string{version, "1", "2"} {
		token := &Token{Address: address, ChainID: chainID, Name: name, Version: version}
		if slices.Equal(token.separator(), answers[1]) {
			return token, nil
		}
	}
	return nil, nil
}

// Message returns an authorization with the fields that EIP-3009 gives it.
func (t *Token) Message(from, to common.Address, value, validAfter, validBefore, nonce uint256.Int) relay.Message {
	return relay.Message{
		Domain: relay.Domain{ChainID: t.ChainID, Relay: t.Address}, Kind: relay.Authorization, From: from, Token: t.Address,
		Payments: []relay.Payment{{To: to, Amount: value}}, ValidAfter: validAfter, ValidBefore: validBefore, Nonce: nonce,
	}
}

// Digest returns what the payer of an authorization signs.
func (t *Token) Digest(m *relay.Message) common.Hash {
	return crypto.Keccak256Hash([]byte{0x19, 0x01}, t.separator(), crypto.Keccak256(typeHash, fields(m)))
}

func (t *Token) separator() []byte {
	return crypto.Keccak256(domainTypeHash, crypto.Keccak256([]byte(t.Name)), crypto.Keccak256([]byte(t.Version)),
		common.BigToHash(new(big.Int).SetUint64(t.ChainID)).Bytes(), addressWord(t.Address))
}

// Used reports which of the authorizations' nonces are used or cancelled, at a block or with nil at the latest.
func Used(ctx context.Context, backend relay.Backend, messages []*relay.Message, block *big.Int) ([]bool, error) {
	words, err := readEach(ctx, backend, messages, block, packState)
	if err != nil {
		return nil, fmt.Errorf("read the nonces of authorizations: %w", err)
	}
	used := make([]bool, len(words))
	for i := range words {
		used[i] = !words[i].IsZero()
	}
	return used, nil
}

// Balances returns what the payer of each authorization holds of its token.
func Balances(ctx context.Context, backend relay.Backend, messages []*relay.Message) ([]uint256.Int, error) {
	balances, err := readEach(ctx, backend, messages, nil, func(m *relay.Message) []byte { return erc20.PackBalanceOf(m.From) })
	if err != nil {
		return nil, fmt.Errorf("read payers' balances: %w", err)
	}
	return balances, nil
}

// readEach makes a one-word read of each message's token, several hundred to a request.
func readEach(ctx context.Context, backend relay.Backend, messages []*relay.Message, block *big.Int, pack func(*relay.Message) []byte) ([]uint256.Int, error) {
	byToken := map[common.Address][]int{}
	for i, m := range messages {
		byToken[m.Token] = append(byToken[m.Token], i)
	}
	all := make([]uint256.Int, len(messages))
	for token, places := range byToken {
		words, err := ethcall.BulkRead(ctx, backend, token, block, places, func(i int) []byte { return pack(messages[i]) })
		if err != nil {
			return nil, err
		}
		for n, i := range places {
			all[i] = words[n]
		}
	}
	return all, nil
}

func packState(m *relay.Message) []byte {
	return slices.Concat(stateSelector, addressWord(m.From), m.Nonce.PaddedBytes(32))
}

// fields returns an authorization's six fields as ABI words, in the order in which they are signed and passed.
func fields(m *relay.Message) []byte {
	p := &m.Payments[0]
	return slices.Concat(addressWord(m.From), addressWord(p.To), p.Amount.PaddedBytes(32),
		m.ValidAfter.PaddedBytes(32), m.ValidBefore.PaddedBytes(32), m.Nonce.PaddedBytes(32))
}

func addressWord(address common.Address) []byte { return common.LeftPadBytes(address[:], 32) }

func selector(signature string) []byte { return crypto.Keccak256([]byte(signature))[:4] }
