// Package chain reads blocks, receipts, transactions and logs from a node. It also decides which blocks are final, how
// far a node may lag, and what its errors mean.
package chain

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
)

// HeaderReader is the least that a node's client must offer.
type HeaderReader interface {
	HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error)
}

// Block is a block as the node describes it.
type Block struct {
	Number, Time, GasLimit uint64
	Hash, ParentHash       common.Hash
	BaseFee                *big.Int // nil before EIP-1559
	Transactions           []common.Hash
	Fork                   Fork

	stateRoot, txRoot, mixHash common.Hash
}

// Fork is the last change to the price of calldata or storage that a block's header shows.
type Fork int

// The forks, oldest first.
const (
	BeforePrague Fork = iota
	Prague            // and Osaka: calldata has a floor price (EIP-7623)
	Amsterdam         // that floor is higher (EIP-7976), and so is new storage (EIP-8037)
)

func forkOf(requestsHash, accessListHash *common.Hash) Fork {
	switch {
	case accessListHash != nil:
		return Amsterdam
	case requestsHash != nil:
		return Prague
	}
	return BeforePrague
}

// Read returns a block, or an error that wraps [ethereum.NotFound].
//
// It reads the node's JSON itself where it can. ethclient computes a header's hash, which is wrong on
// chains whose headers have further fields, and it cannot decode rollups' system transactions.
func Read(ctx context.Context, node HeaderReader, number rpc.BlockNumber) (b *Block, err error) {
	if raw, ok := node.(rawClient); ok {
		b, err = readJSON(ctx, raw.Client(), number)
	} else {
		b, err = readHeader(ctx, node, number)
	}
	if err != nil {
		return nil, fmt.Errorf("read block %s: %w", name(number), err)
	}
	return b, nil
}

func name(number rpc.BlockNumber) string {
	if number < 0 {
		return number.String()
	}
	return fmt.Sprint(number.Int64())
}

func readJSON(ctx context.Context, client *rpc.Client, number rpc.BlockNumber) (*Block, error) {
	var b *struct {
		Number, Timestamp, GasLimit                            hexutil.Uint64
		Hash, ParentHash, StateRoot, TransactionsRoot, MixHash common.Hash
		BaseFeePerGas                                          *hexutil.Big
		Transactions                                           []common.Hash
		RequestsHash, BlockAccessListHash                      *common.Hash
	}
	if err := client.CallContext(ctx, &b, "eth_getBlockByNumber", number, false); err != nil {
		return nil, err
	}
	if b == nil {
		return nil, ethereum.NotFound
	}
	return &Block{
		Number: uint64(b.Number), Time: uint64(b.Timestamp), GasLimit: uint64(b.GasLimit),
		Hash: b.Hash, ParentHash: b.ParentHash,
		BaseFee:      b.BaseFeePerGas.ToInt(),
		Transactions: b.Transactions,
		Fork:         forkOf(b.RequestsHash, b.BlockAccessListHash),
		stateRoot:    b.StateRoot, txRoot: b.TransactionsRoot, mixHash: b.MixHash,
	}, nil
}

func readHeader(ctx context.Context, node HeaderReader, number rpc.BlockNumber) (*Block, error) {
	h, err := node.HeaderByNumber(ctx, big.NewInt(number.Int64()))
	if err != nil {
		return nil, err
	}
	return &Block{
		Number: h.Number.Uint64(), Time: h.Time, GasLimit: h.GasLimit,
		Hash: h.Hash(), ParentHash: h.ParentHash,
		BaseFee:   h.BaseFee,
		Fork:      forkOf(h.RequestsHash, h.BlockAccessListHash),
		stateRoot: h.Root, txRoot: h.TxHash, mixHash: h.MixDigest,
	}, nil
}

// At returns the node's block with this number, or nil if it has not reached it or has pruned it.
func At(ctx context.Context, node HeaderReader, number uint64) (*Block, error) {
	b, err := Read(ctx, node, rpc.BlockNumber(number))
	if errors.Is(err, ethereum.NotFound) || Refused(err) {
		return nil, nil
	}
	return b, err
}

// HashAt returns the hash of the block that [At] gives, or zero.
func HashAt(ctx context.Context, node HeaderReader, number uint64) (common.Hash, error) {
	b, err := At(ctx, node, number)
	if b == nil {
		return common.Hash{}, err
	}
	return b.Hash, nil
}

// Fingerprint identifies a block in a journal. It is a stored format.
func (b *Block) Fingerprint() common.Hash {
	return crypto.Keccak256Hash(b.ParentHash[:], b.stateRoot[:], b.txRoot[:], b.mixHash[:], binary.BigEndian.AppendUint64(nil, b.Time))
}

// FingerprintAt returns the fingerprint of the block that [At] gives, or zero.
func FingerprintAt(ctx context.Context, node HeaderReader, number uint64) (common.Hash, error) {
	b, err := At(ctx, node, number)
	if b == nil {
		return common.Hash{}, err
	}
	return b.Fingerprint(), nil
}
