package relay

import (
	"errors"
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

// ErrNothingToCancel means that every nonce of a cancellation is already closed.
var ErrNothingToCancel = reasoncode.New("nothing_to_cancel", "the nonces are already spent or cancelled")

// Reverts that concern a whole batch.
var (
	errBatchOutOfGas  = errors.New("the transaction has too little gas for its batch")
	errMalformedBatch = errors.New("the batch is malformed")
)

var revertCauses = map[string]error{
	"BadSignature":    ErrBadSignature,
	"BatchOutOfGas":   errBatchOutOfGas,
	"EmptyPayout":     ErrMalformed,
	"Expired":         ErrExpired,
	"MalformedBatch":  errMalformedBatch,
	"NonceSpent":      ErrNonceSpent,
	"NonceTooNew":     ErrNonceTooNew,
	"NonceTooOld":     fmt.Errorf("%w: its lane's window has moved past it", ErrNonceSpent),
	"NotYetValid":     ErrNotYetValid,
	"NothingToCancel": ErrNothingToCancel,
	"RunLeavesWord":   errMalformedBatch,
}

// knownErrors holds the custom errors of every variant, and those of ERC-6093 for tokens.
var knownErrors = sync.OnceValue(func() map[[4]byte]abi.Error {
	known := map[[4]byte]abi.Error{}
	add := func(contract *abi.ABI, err error) {
		if err != nil {
			panic(err) // the ABIs are generated
		}
		for _, custom := range contract.Errors {
			known[[4]byte(custom.ID[:4])] = custom
		}
	}
	add(bindings.FaucetTokenMetaData.ParseABI())
	for _, variant := range Variants() {
		add(variant.contract.ParseABI())
	}
	return known
})

// Explain converts a node's error for a reverted call into a sentinel error, such as [ErrNonceSpent]. It returns
// any other error unchanged.
func Explain(err error) error {
	if data, ok := ethcall.RevertData(err); ok && len(data) > 0 {
		return DecodeRevert(data)
	}
	return err
}

// DecodeRevert converts a relay's revert data into an error that wraps a sentinel, such as [ErrNonceSpent].
func DecodeRevert(data []byte) error {
	if len(data) == 0 {
		return ErrOutOfGas // every other failure of a relay has revert data
	}
	name, arguments := decodeCustom(data)
	switch name {
	case "TransferFailed":
		return decodeTokenRevert(arguments[0].(common.Address), arguments[1].([]byte))
	case "NotIssuer":
		return fmt.Errorf("%w: that is %s", ErrNotIssuer, arguments[0])
	}
	if cause, ok := revertCauses[name]; ok {
		return cause
	}
	return fmt.Errorf("%w: %s", ErrReverted, describeRevert(data))
}

// decodeTokenRevert converts the data from a token's failed transfer into an error.
func decodeTokenRevert(recipient common.Address, data []byte) error {
	switch name, arguments := decodeCustom(data); name {
	case "ERC20InsufficientBalance":
		return shortfall(ErrInsufficientBalance, arguments[1].(*big.Int), arguments[2].(*big.Int))
	case "ERC20InsufficientAllowance":
		return shortfall(ErrInsufficientAllowance, arguments[1].(*big.Int), arguments[2].(*big.Int))
	}
	return fmt.Errorf("%w to %s: %s", ErrTokenRefused, recipient, describeRevert(data))
}

func decodeCustom(data []byte) (name string, arguments []any) {
	if len(data) < 4 {
		return "", nil
	}
	custom := knownErrors()[[4]byte(data)]
	arguments, err := custom.Inputs.Unpack(data[4:])
	if err != nil {
		return "", nil
	}
	return custom.Name, arguments
}

func describeRevert(data []byte) string {
	if text, err := abi.UnpackRevert(data); err == nil {
		return printable.Text(text)
	}
	// The relay truncates long revert data, which then does not decode as a string.
	const textStart = 4 + 2*32
	if len(data) > textStart && [4]byte(data) == [4]byte(selector("Error(string)")) {
		return printable.Text(string(data[textStart:])) + "…"
	}
	switch name, _ := decodeCustom(data); {
	case name != "":
		return name
	case len(data) == 0:
		return "it gave no reason"
	case len(data) == 32 && common.Hash(data) == (common.Hash{}):
		return "it returned false"
	}
	return fmt.Sprintf("error data %#.68x", data)
}

func selector(signature string) []byte { return crypto.Keccak256([]byte(signature))[:4] }
