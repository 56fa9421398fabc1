package gasbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay/storagegas"
)

// ErrUnusableToken means that the workloads cannot run on a copy of a token.
var ErrUnusableToken = errors.New("this token cannot be measured")

// enoughBalance is more than any payer pays in all the workloads. It is also the size of a finite allowance.
func (t token) enoughBalance() *big.Int { return new(t.scale(*uint256.NewInt(1 << 40))).ToBig() }

// maxDecimals caps how far amounts are scaled up, so that they fit in the balances that [sandbox.giveBalance] sets.
const maxDecimals = 36

// balanceBits are the bits that [sandbox.giveBalance] tries setting in a balance's slot. The first works for a plain
// number of 96 bits or more. The others are for a narrower number, a number packed above other fields, and a balance
// that is stored as shares of little value each.
var balanceBits = []uint{88, 56, 152, 184, 216, 248}

// TokenSource says where a real token was copied from.
type TokenSource struct {
	Address common.Address `json:"address"`
	Symbol  string         `json:"symbol,omitempty"`
	ChainID uint64         `json:"chainId"`
	Block   uint64         `json:"block"`
	EIP3009 bool           `json:"eip3009"`
}

// copyToken starts a copy of a token on another chain, and makes sure that payments work on it.
func copyToken(ctx context.Context, node *ethclient.Client, address common.Address, block uint64) (token, *TokenSource, error) {
	id, err := node.ChainID(ctx)
	if err != nil {
		return token{}, nil, fmt.Errorf("reading the chain id: %w", err)
	}
	t := token{contract: contract{address: address}, chainID: id.Uint64(), remote: newRemoteState(ctx, node, block)}
	if !t.remote.Has(address, common.Hash{}) {
		return t, nil, t.unusable(fmt.Errorf("it has no code on chain %d", id))
	}
	trial := fanout(newAccount("trial payer"), 1)
	spender := addressOf("trial spender")
	s, err := t.fundedSandbox(trial, spender)
	if err != nil {
		return t, nil, err
	}
	payment := transfersOf(trial)[0]
	if err := s.checkTransfers(payment, spender); err != nil {
		return t, nil, t.unusable(err)
	}
	t.authorizationDomain = s.authorizationDomain(payment)

	answer, _ := s.call(spender, tokenABI.PackDecimals()) // a token need not have decimals, or a symbol
	decimals, _ := tokenABI.UnpackDecimals(answer)
	t.extraDecimals = uint64(min(max(decimals, 6), maxDecimals) - 6)
	answer, _ = s.call(spender, tokenABI.PackSymbol())
	symbol, _ := tokenABI.UnpackSymbol(answer)
	source := &TokenSource{address, fmt.Sprintf("%.32s", printable.Text(symbol)), t.chainID, block, t.hasEIP3009()}
	return t, source, t.remote.failure()
}

// unusable wraps err in [ErrUnusableToken]. If a request to the node has failed, that is the likely cause, so it
// returns the node's error instead.
func (t token) unusable(err error) error {
	return cmp.Or(t.remote.failure(), fmt.Errorf("%s: %w: %w", t.address, ErrUnusableToken, err))
}

// copiedState returns a real token's contracts, with balances and allowances for the orders. The size is for
// [remoteState.grownSince].
func (t token) copiedState(orders []order, spender common.Address) (alloc types.GenesisAlloc, size int, err error) {
	s, err := t.fundedSandbox(orders, spender)
	if err != nil {
		return nil, 0, err
	}
	alloc, size = t.remote.snapshot()
	for written := range s.written {
		if account, copied := alloc[written.contract]; copied {
			account.Storage[written.key] = s.state.GetState(written.contract, written.key)
		}
	}
	return alloc, size, t.remote.failure()
}

// sandbox is an EVM on a real token's state. Its calls have no signature and cost no ether.
type sandbox struct {
	token   token
	state   *state.StateDB
	storage storagegas.Tracer
	touched []slot // by the last call
	written map[slot]bool
}

type slot struct {
	contract common.Address
	key      common.Hash
}

// fundedSandbox gives the orders' payers and recipients balances, and has the payers approve the spender, if any.
func (t token) fundedSandbox(orders []order, spender common.Address) (*sandbox, error) {
	db, err := state.NewWithReader(types.EmptyRootHash, state.NewDatabaseForTesting(), t.remote)
	if err != nil {
		return nil, err
	}
	s := &sandbox{token: t, state: db, written: map[slot]bool{}}
	allowances := map[common.Address]*big.Int{}
	holders := map[common.Address]bool{}
	for _, o := range orders {
		allowances[o.payer.address], holders[o.payer.address] = abi.MaxUint256, true
		if o.payer.finiteAllowance {
			allowances[o.payer.address] = t.enoughBalance()
		}
		for _, payment := range o.payments {
			holders[payment.To] = holders[payment.To] || !o.newRecipient
		}
	}
	t.remote.markLocal(submitter.address)
	for holder, funded := range holders {
		t.remote.markLocal(holder)
		if !funded {
			continue
		}
		if err := s.giveBalance(holder); err != nil {
			return nil, t.unusable(err)
		}
	}
	if spender == (common.Address{}) {
		return s, nil
	}
	t.remote.markLocal(spender)
	for payer, allowance := range allowances {
		if err := s.send(payer, tokenABI.PackApprove(spender, allowance)); err != nil {
			return nil, t.unusable(fmt.Errorf("approve fails for a new holder: %w", err))
		}
	}
	return s, nil
}

// giveBalance gives a holder a balance, finding its storage slot by trial and error. It sets each slot that balanceOf
// reads and that is derived from the holder's address, in any contract, until balanceOf returns enough.
func (s *sandbox) giveBalance(holder common.Address) error {
	balanceOf := func() (*big.Int, error) {
		answer, err := s.call(holder, tokenABI.PackBalanceOf(holder))
		if err != nil {
			return nil, err
		}
		return tokenABI.UnpackBalanceOf(answer)
	}
	if _, err := balanceOf(); err != nil {
		return fmt.Errorf("it does not answer balanceOf: %w", err)
	}
	candidates := slices.DeleteFunc(s.touched, func(read slot) bool { return !s.token.remote.isLocalSlot(read.key) })
	for _, candidate := range slices.Backward(candidates) {
		for _, bit := range balanceBits {
			s.state.SetState(candidate.contract, candidate.key, common.BigToHash(new(big.Int).Lsh(common.Big1, bit)))
			if balance, err := balanceOf(); err == nil && balance.Cmp(s.token.enoughBalance()) >= 0 {
				s.written[candidate] = true
				return nil
			}
		}
		s.state.SetState(candidate.contract, candidate.key, common.Hash{})
	}
	return errors.New("there is no way to give an account a balance: balanceOf does not follow any one storage slot of that account")
}

// checkTransfers checks that allowance, transferFrom and transfer work. Calling them also copies the state that the
// workloads will need.
func (s *sandbox) checkTransfers(t transfer, spender common.Address) error {
	from, amount := t.payer.address, t.Amount.ToBig()
	if _, err := s.call(spender, tokenABI.PackAllowance(from, spender)); err != nil {
		return fmt.Errorf("it does not answer allowance: %w", err)
	}
	if err := s.send(spender, tokenABI.PackTransferFrom(from, t.To, amount)); err != nil {
		return fmt.Errorf("transferFrom fails between new holders, as it would if the token were paused or had an allowlist: %w", err)
	}
	if !t.appearsIn(s.state.Logs()) {
		return errors.New("transferFrom logs no Transfer of the whole amount, as if the token took a fee, so a payment cannot be shown to be made")
	}
	if err := s.send(from, tokenABI.PackTransfer(t.To, amount)); err != nil {
		return fmt.Errorf("transfer fails between new holders: %w", err)
	}
	return nil
}

// authorizationDomain returns the token's EIP-712 domain separator if an EIP-3009 payment works, and zero otherwise.
func (s *sandbox) authorizationDomain(t transfer) common.Hash {
	answer, _ := s.call(submitter.address, encode("DOMAIN_SEPARATOR()")) // without one, the payment fails
	domain, logs := common.BytesToHash(answer), len(s.state.Logs())
	err := s.send(submitter.address, authorizationCall(newAuthorizer(s.token, domain).sign(t)))
	if err != nil || !t.appearsIn(s.state.Logs()[logs:]) { // some tokens, such as WETH, accept any call
		return common.Hash{}
	}
	return domain
}

func (t transfer) appearsIn(logs []*types.Log) bool {
	return slices.ContainsFunc(logs, func(log *types.Log) bool {
		event, err := tokenABI.UnpackTransferEvent(log)
		return err == nil && event.From == t.payer.address && event.To == t.To && event.Value.Cmp(t.Amount.ToBig()) == 0
	})
}

// send calls a function of the token that returns true or nothing, and fails if it returns false.
func (s *sandbox) send(from common.Address, data []byte) error {
	answer, err := s.call(from, data)
	if err == nil && len(answer) > 0 && common.BytesToHash(answer) == (common.Hash{}) {
		return errors.New("it returns false")
	}
	return err
}

func (s *sandbox) call(from common.Address, data []byte) ([]byte, error) {
	hooks := s.storage.Hooks()
	record := hooks.OnOpcodeV2
	hooks.OnOpcodeV2 = func(pc uint64, op byte, gas, cost tracing.Gas, scope tracing.OpContext, returned []byte, depth int, err error) {
		if err == nil {
			s.token.remote.observe(vm.OpCode(op), scope)
		}
		record(pc, op, gas, cost, scope, returned, depth, err)
	}
	answer, _, err := runtime.Call(s.token.address, data, &runtime.Config{
		ChainConfig: chainConfig(s.token.chainID), State: s.state, Origin: from, GasLimit: params.MaxTxGas,
		BlockNumber: common.Big1, Time: uint64(time.Now().Unix()), EVMConfig: vm.Config{Tracer: hooks},
	})
	s.touched = nil
	for _, access := range s.storage.Take() {
		s.touched = append(s.touched, slot{access.Contract, access.Slot})
		if access.Write {
			s.written[slot{access.Contract, access.Slot}] = true
		}
	}
	if reason, unpackErr := abi.UnpackRevert(answer); err != nil && unpackErr == nil {
		return nil, fmt.Errorf("%w: %.200q", err, reason)
	}
	return answer, err
}
