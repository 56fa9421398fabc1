package relay

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/bindings"
)

// Call is the destination and data of a transaction that is not signed yet. A nil To creates a contract.
type Call struct {
	To   *common.Address
	Data []byte
}

// Deploy returns the call that deploys creation code, such as [Variant.CreationCode], through the
// standard CREATE2 factory, and the contract's address, which is the same on every chain.
func Deploy(code []byte) (Call, common.Address) {
	var salt [32]byte
	factory := params.DeterministicFactoryAddress
	return Call{&factory, append(salt[:], code...)}, crypto.CreateAddress2(factory, salt, crypto.Keccak256(code))
}

// Execute returns the plain ABI call that executes one message. The call reverts if the message cannot execute. It
// leaves out any permit, which only a [Batch] can carry.
func (c *Client) Execute(s *Signed) (Call, error) {
	if err := s.Validate(); err != nil {
		return Call{}, err
	}
	after := s.ValidAfter.ToBig()
	before := s.ValidBefore.ToBig()
	nonce := s.Nonce.ToBig()
	if s.Kind == Transfer {
		return c.call(relayABI.PackExecuteTransferMessage(bindings.TransferMessage{
			From: s.From, To: s.Payments[0].To, Token: s.Token, Amount: s.Payments[0].Amount.ToBig(),
			ValidAfter: after, ValidBefore: before, Nonce: nonce,
		}, s.shortestSignature())), nil
	}
	payments := make([]bindings.Payment, len(s.Payments))
	for i, payment := range s.Payments {
		payments[i] = bindings.Payment{To: payment.To, Amount: payment.Amount.ToBig()}
	}
	return c.call(relayABI.PackExecutePayoutMessage(bindings.PayoutMessage{
		From: s.From, Token: s.Token, Payments: payments, ValidAfter: after, ValidBefore: before, Nonce: nonce,
	}, s.shortestSignature())), nil
}

// ExecuteBatch returns the call that executes a batch. Package batch builds batches and estimates their gas.
func (c *Client) ExecuteBatch(batch Batch) (Call, error) {
	packed, err := batch.Pack()
	if err != nil {
		return Call{}, err
	}
	return c.call(relayABI.PackExecuteBatch(packed)), nil
}

// Cancel returns the call that applies a cancellation. The payer must send it, and it needs no signature.
func (c *Client) Cancel(cancellation *Cancellation) Call {
	if cancellation.MoveTo != nil {
		return c.call(relayABI.PackMoveWindow(cancellation.MoveTo.ToBig()))
	}
	return c.call(relayABI.PackCancelNonces(cancellation.Word.ToBig(), cancellation.Mask.ToBig()))
}

// ExecuteCancellation returns the call that applies a signed cancellation. Any account can send it.
func (c *Client) ExecuteCancellation(s *SignedCancellation) Call {
	if s.MoveTo != nil {
		return c.call(relayABI.PackExecuteWindowMove(
			bindings.WindowMove{From: s.From, Nonce: s.MoveTo.ToBig(), Deadline: s.Deadline.ToBig()}, s.Signature))
	}
	return c.call(relayABI.PackExecuteCancellation(bindings.Cancellation{
		From: s.From, Word: s.Word.ToBig(), Mask: s.Mask.ToBig(), Deadline: s.Deadline.ToBig(),
	}, s.Signature))
}

func (c *Client) call(data []byte) Call { return Call{new(c.domain.Relay), data} }

// Transactor is the part of a node that [Send] needs. *ethclient.Client and simulated.Client implement it.
type Transactor interface {
	bind.ContractBackend
	ethereum.ChainIDReader
}

// Send signs and broadcasts one call, unless it would revert, and does not wait for a block. For
// fee bumps, reorganisations and restarts, use package sender.
func Send(ctx context.Context, backend Transactor, signer Signer, call Call) (*types.Transaction, error) {
	chainID, err := backend.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the chain id: %w", err)
	}
	options := &bind.TransactOpts{
		Context: ctx,
		From:    signer.Address(),
		Signer: func(_ common.Address, tx *types.Transaction) (*types.Transaction, error) {
			return signer.SignTx(ctx, tx, chainID)
		},
	}
	if call.To == nil {
		_, tx, err := bind.DeployContract(options, call.Data, backend, nil)
		return tx, Explain(err)
	}
	tx, err := relayABI.Instance(backend, *call.To).RawTransact(options, call.Data)
	if errors.Is(err, bind.ErrNoCode) {
		return nil, fmt.Errorf("%s: %w", call.To, err)
	}
	return tx, Explain(err)
}
