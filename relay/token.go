package relay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/printable"
)

// erc20 packs calls for any token.
var erc20 = bindings.NewFaucetToken()

// Token holds what is needed to display amounts of a token.
type Token struct {
	Address  common.Address
	Symbol   string // safe to print; empty if the token has none
	Decimals uint8
	// NoDecimals says that the token has no decimals(). Decimals is then 0, so amounts are in its smallest units.
	NoDecimals bool
}

// Format writes an amount in token units, with the symbol.
func (t Token) Format(amount uint256.Int) string {
	if t.Symbol == "" {
		return FormatAmount(amount, t.Decimals)
	}
	return FormatAmount(amount, t.Decimals) + " " + t.Symbol
}

// ErrNonFungible means that a contract is an ERC-721. Its transferFrom has ERC-20's selector, but takes an id
// where that takes an amount, and a batch may add amounts up. The error wraps [ErrNotToken].
var ErrNonFungible = fmt.Errorf("%w: it is an ERC-721, whose ids would be added up like amounts", ErrNotToken)

// Token reads a token's symbol and decimals. It returns [ErrNotToken] unless the contract has balances and allowances.
func (c *Client) Token(ctx context.Context, address common.Address) (Token, error) {
	answers, err := ethcall.Probe(ctx, c.backend, address, erc20.PackDecimals(), erc20.PackSymbol(),
		erc20.PackBalanceOf(unusedAccount), erc20.PackAllowance(unusedAccount, c.domain.Relay),
		supportsInterface(erc721Interface), supportsInterface(invalidInterface))
	if err != nil {
		return Token{}, fmt.Errorf("reading token %s: %w", address, err)
	}
	decimals, symbol := answers[0], answers[1]
	balance, allowance := answers[2], answers[3]
	isERC721, claimsAnything := answers[4], answers[5]
	isTrue := func(answer []byte) bool { return bytes.Equal(answer, common.LeftPadBytes([]byte{1}, 32)) }
	switch {
	case isTrue(isERC721) && !isTrue(claimsAnything):
		return Token{}, fmt.Errorf("%s: %w", address, ErrNonFungible)
	case len(balance) < 32 || len(allowance) < 32:
		return Token{}, fmt.Errorf("%s does not answer balanceOf() and allowance() on chain %d: %w",
			address, c.domain.ChainID, ErrNotToken)
	}
	token := Token{Address: address, Symbol: fmt.Sprintf("%.32s", printable.Text(readText(symbol))), NoDecimals: len(decimals) == 0}
	token.Decimals, err = erc20.UnpackDecimals(decimals)
	if err != nil && !token.NoDecimals {
		return Token{}, fmt.Errorf("%s answers decimals() with no number from 0 to 255: %w", address, ErrNotToken)
	}
	return token, nil
}

// ERC-165 interface ids. A contract that claims the invalid one answers yes to anything.
const erc721Interface, invalidInterface = "0x80ac58cd", "0xffffffff"

func supportsInterface(id string) []byte {
	return append(selector("supportsInterface(bytes4)"), common.RightPadBytes(common.FromHex(id), 32)...)
}

// readText decodes an ABI string, or the bytes32 that some old tokens return in its place.
func readText(answer []byte) string {
	if len(answer) == 32 {
		return string(bytes.TrimRight(answer, "\x00"))
	}
	text, _ := erc20.UnpackSymbol(answer) // a missing text is an empty one
	return text
}

// Funds is a payer's balance of a token, and their allowance for the relay.
type Funds struct {
	Balance, Allowance uint256.Int
}

var (
	maxAllowance   = *new(uint256.Int).SetAllOne()
	maxAllowance96 = *new(uint256.Int).Rsh(&maxAllowance, 256-96)
)

// Unlimited reports whether the allowance is what an approval of the largest number leaves. Some tokens, such as
// UNI, store that as 2^96 - 1. Others, such as PYUSD, lower it with each payment, so 2^255 or more counts too.
func (f Funds) Unlimited() bool { return f.Allowance.BitLen() == 256 || f.Allowance == maxAllowance96 }

// Cover returns [ErrInsufficientBalance] or [ErrInsufficientAllowance] if either is less than the amount.
func (f Funds) Cover(amount uint256.Int) error {
	switch {
	case f.Balance.Lt(&amount):
		return shortfall(ErrInsufficientBalance, f.Balance.ToBig(), amount.ToBig())
	case f.Allowance.Lt(&amount):
		return shortfall(ErrInsufficientAllowance, f.Allowance.ToBig(), amount.ToBig())
	}
	return nil
}

func shortfall(cause error, has, needs *big.Int) error {
	return fmt.Errorf("%w: it is %s and must be %s, in the token's smallest units", cause, has, needs)
}

// Funds reads the payers' funds, several hundred to a request. It returns [ErrNotToken] if the
// token does not answer.
func (c *Client) Funds(ctx context.Context, token common.Address, payers []common.Address) ([]Funds, error) {
	words, err := ethcall.BulkRead(ctx, c.backend, token, nil, payers, erc20.PackBalanceOf, func(payer common.Address) []byte {
		return erc20.PackAllowance(payer, c.domain.Relay)
	})
	if errors.Is(err, ethcall.ErrNoAnswer) {
		err = ErrNotToken
	}
	if err != nil {
		return nil, fmt.Errorf("reading balances and allowances of %s: %w", token, err)
	}
	funds := make([]Funds, len(payers))
	for i := range funds {
		funds[i] = Funds{Balance: words[2*i], Allowance: words[2*i+1]}
	}
	return funds, nil
}

// unusedAccount stands in for an owner or a spender that has no allowance. Nobody has its key.
var unusedAccount = common.BytesToAddress(crypto.Keccak256([]byte("TransferRelay unused account")))

// Approve returns the calls that the owner must send, in order, to set the relay's allowance. There are none if it
// already has that value, and two for a token such as USDT that requires a reset to zero first. Approve simulates
// them, and returns an error if the token would refuse.
func (c *Client) Approve(ctx context.Context, token, owner common.Address, amount uint256.Int) ([]Call, error) {
	funds, err := c.Funds(ctx, token, []common.Address{owner})
	if err != nil || funds[0].Allowance == amount || amount == maxAllowance && funds[0].Unlimited() {
		return nil, err
	}
	approve := func(amount uint256.Int) Call { return Call{&token, erc20.PackApprove(c.domain.Relay, amount.ToBig())} }
	calls := []Call{approve(amount)}
	err = c.tryApproval(ctx, token, owner, c.domain.Relay, amount)
	if err != nil && !funds[0].Allowance.IsZero() && !amount.IsZero() {
		calls = []Call{approve(uint256.Int{}), approve(amount)}
		err = c.tryApprovalFromZero(ctx, token, owner, amount)
	}
	if err != nil {
		return nil, fmt.Errorf("trying the approval, which leaves the allowance unchanged: %w", err)
	}
	return calls, nil
}

// tryApprovalFromZero finds out whether a token would take an approval once the allowance is zeroed.
// One eth_call cannot make both calls as the owner, so it tries accounts whose allowance is zero already.
func (c *Client) tryApprovalFromZero(ctx context.Context, token, owner common.Address, amount uint256.Int) error {
	if err := c.tryApproval(ctx, token, owner, c.domain.Relay, uint256.Int{}); err != nil {
		return err
	}
	if err := c.tryApproval(ctx, token, owner, unusedAccount, amount); err != nil {
		return err
	}
	// The token may still block the relay as a spender. It does if another owner can approve a third party but not the relay.
	err := c.tryApproval(ctx, token, unusedAccount, c.domain.Relay, amount)
	if err != nil && c.tryApproval(ctx, token, unusedAccount, owner, amount) == nil {
		return err
	}
	return nil
}

// tryApproval returns why an approval would fail, or the node's error.
func (c *Client) tryApproval(ctx context.Context, token, owner, spender common.Address, amount uint256.Int) error {
	call := ethereum.CallMsg{From: owner, To: &token, Data: erc20.PackApprove(spender, amount.ToBig())}
	answer, err := c.backend.CallContract(ctx, call, nil)
	if data, reverted := ethcall.RevertData(err); reverted {
		return fmt.Errorf("the token refuses it: %s", describeRevert(data))
	}
	if err == nil && len(answer) > 0 && common.BytesToHash(answer) == (common.Hash{}) {
		return errors.New("the token refuses it: it returned false")
	}
	return err
}
