package keys

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/failover"
	"github.com/transferrelay/transferrelay/internal/redact"
	"github.com/transferrelay/transferrelay/relay"
)

var errWrongSignature = errors.New("the signature is not this account's, over what was asked")

// codeUserRejected is the EIP-1193 error code for a request that the user declined.
const codeUserRejected = 4001

// remote is a [relay.Signer] whose key is held by a JSON-RPC service.
type remote struct {
	client *rpc.Client
	// probe makes no retries. It finds the method for typed data, which a signer may refuse with any kind of error.
	probe           *rpc.Client
	typedDataMethod atomic.Pointer[string] // nil until one has worked
	name            string
	address         common.Address
}

// DialRemote connects to a JSON-RPC signer, such as Web3Signer in front of a KMS, and checks that it holds the
// account. The zero address stands for its only account. Every signature is checked against the request.
func DialRemote(ctx context.Context, url string, address common.Address) (relay.Signer, error) {
	client, err := failover.Dialer{}.DialService(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("remote signer: %w", err)
	}
	probe, err := failover.Dialer{Rounds: 1}.DialService(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("remote signer: %w", err)
	}
	r := &remote{client: client, probe: probe, name: "remote signer " + redact.URL(url), address: address}
	var accounts []common.Address
	err = r.call(ctx, client, &accounts, "eth_accounts")
	switch {
	case err != nil:
		return nil, err
	case address == common.Address{} && len(accounts) == 1:
		r.address = accounts[0]
	case address == common.Address{}:
		return nil, fmt.Errorf("%s holds %d accounts: say which to use", r.name, len(accounts))
	case !slices.Contains(accounts, address):
		return nil, fmt.Errorf("%s does not hold the key of %s", r.name, address)
	}
	return r, nil
}

// Address returns the account that it signs for.
func (r *remote) Address() common.Address { return r.address }

// SignTypedData returns the 65 bytes r, s and v, with a v of 27 or 28.
func (r *remote) SignTypedData(ctx context.Context, data relay.Typed) ([]byte, error) {
	signature, err := r.askTypedData(ctx, data.TypedData())
	if err != nil {
		return nil, err
	}
	if len(signature) == crypto.SignatureLength {
		signature[crypto.RecoveryIDOffset] %= 27
		public, err := crypto.SigToPub(data.ID().Bytes(), signature)
		if err == nil && crypto.PubkeyToAddress(*public) == r.address {
			signature[crypto.RecoveryIDOffset] += 27
			return signature, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", r.name, errWrongSignature)
}

// askTypedData calls eth_signTypedData_v4 or, failing that, the unversioned method, and remembers which worked.
// Web3Signer has only the second. It forwards the first to a node, and answers HTTP 504 if it has none.
func (r *remote) askTypedData(ctx context.Context, data relay.TypedData) (signature hexutil.Bytes, err error) {
	if method := r.typedDataMethod.Load(); method != nil {
		err = r.call(ctx, r.client, &signature, *method, r.address, data)
		return signature, err
	}
	for _, method := range []string{"eth_signTypedData_v4", "eth_signTypedData"} {
		failure := r.call(ctx, r.probe, &signature, method, r.address, data)
		if failure == nil {
			r.typedDataMethod.Store(&method)
			return signature, nil
		}
		err = errors.Join(err, failure)
		if ctx.Err() != nil || chain.HasCode(failure, codeUserRejected) {
			break
		}
	}
	return nil, err
}

// SignTx signs a legacy or EIP-1559 transaction.
func (r *remote) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	var answer signedTx
	if err := r.call(ctx, r.client, &answer, "eth_signTransaction", r.txArguments(tx, chainID)); err != nil {
		return nil, err
	}
	signed := new(types.Transaction)
	if err := signed.UnmarshalBinary(answer.Raw); err != nil {
		return nil, fmt.Errorf("%s: decode the signed transaction: %w", r.name, err)
	}
	// A legacy signature made without the chain id would be valid on every chain.
	scheme := types.LatestSignerForChainID(chainID)
	from, err := types.Sender(scheme, signed)
	if err != nil || from != r.address || !signed.Protected() || scheme.Hash(signed) != scheme.Hash(tx) {
		return nil, fmt.Errorf("%s: %w", r.name, errWrongSignature)
	}
	return signed, nil
}

func (r *remote) txArguments(tx *types.Transaction, chainID *big.Int) map[string]any {
	arguments := map[string]any{
		"from":    r.address,
		"chainId": (*hexutil.Big)(chainID),
		"nonce":   hexutil.Uint64(tx.Nonce()),
		"gas":     hexutil.Uint64(tx.Gas()),
		"value":   (*hexutil.Big)(tx.Value()),
		"data":    hexutil.Bytes(tx.Data()),
	}
	if tx.To() != nil {
		arguments["to"] = tx.To()
	}
	if tx.Type() == types.LegacyTxType {
		arguments["gasPrice"] = (*hexutil.Big)(tx.GasPrice())
	} else {
		arguments["maxFeePerGas"] = (*hexutil.Big)(tx.GasFeeCap())
		arguments["maxPriorityFeePerGas"] = (*hexutil.Big)(tx.GasTipCap())
	}
	return arguments
}

func (r *remote) call(ctx context.Context, client *rpc.Client, result any, method string, args ...any) error {
	if err := client.CallContext(ctx, result, method, args...); err != nil {
		return fmt.Errorf("%s: %s: %w", r.name, method, err)
	}
	return nil
}

// signedTx is eth_signTransaction's result: bare bytes from most signers, an object from go-ethereum.
type signedTx struct{ Raw hexutil.Bytes }

func (s *signedTx) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &s.Raw) == nil {
		return nil
	}
	type object signedTx
	return json.Unmarshal(data, (*object)(s))
}
