package eip3009

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

var (
	usedTopic      = crypto.Keccak256Hash([]byte("AuthorizationUsed(address,bytes32)"))
	cancelledTopic = crypto.Keccak256Hash([]byte("AuthorizationCanceled(address,bytes32)"))
	transferTopic  = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
)

// Executed returns the authorizations that a transaction executed, without their times, which logs do not show. The
// evidence of each is its token's AuthorizationUsed, together with the Transfer from the same payer beside it.
func Executed(chainID uint64, receipt *types.Receipt) (executed []*relay.Message) {
	relevant := lo.Filter(receipt.Logs, func(log *types.Log, _ int) bool { return isEvent(log, usedTopic) || isEvent(log, transferTopic) })
	for address, logs := range lo.GroupBy(relevant, func(log *types.Log) common.Address { return log.Address }) {
		// transferOf returns the payer's Transfer just after (side 1) or before (side -1) an AuthorizationUsed, or nil.
		transferOf := func(used, side int) *types.Log {
			log, _ := lo.Nth(logs, used+side)
			if used+side >= 0 && isEvent(log, transferTopic) && log.Topics[1] == logs[used].Topics[1] {
				return log
			}
			return nil
		}
		// Most tokens log the Transfer second. One that logs it first has none after its last AuthorizationUsed.
		_, last, found := lo.FindLastIndexOf(logs, func(log *types.Log) bool { return isEvent(log, usedTopic) })
		side := lo.Ternary(found && transferOf(last, 1) == nil, -1, 1)
		for i, log := range logs {
			if !isEvent(log, usedTopic) {
				continue
			}
			if transfer := transferOf(i, side); transfer != nil {
				executed = append(executed, authorizationOf(Token{Address: address, ChainID: chainID}, log, transfer))
			}
		}
	}
	return executed
}

// isEvent reports whether a log is a well-formed event with that topic. The log may be nil.
func isEvent(log *types.Log, topic common.Hash) bool {
	return log != nil && len(log.Topics) == 3 && log.Topics[0] == topic && (topic != transferTopic || len(log.Data) == 32)
}

func authorizationOf(token Token, used, transfer *types.Log) *relay.Message {
	var value, nonce, unknown uint256.Int
	from := common.BytesToAddress(transfer.Topics[1][:])
	to := common.BytesToAddress(transfer.Topics[2][:])
	return new(token.Message(from, to, *value.SetBytes(transfer.Data), unknown, unknown, *nonce.SetBytes(used.Topics[2][:])))
}

// claimOf returns the nonce that an AuthorizationUsed or an AuthorizationCanceled closes.
func claimOf(log *types.Log) relay.Claim {
	m := relay.Message{Kind: relay.Authorization, From: common.BytesToAddress(log.Topics[1][:]), Token: log.Address}
	m.Nonce.SetBytes(log.Topics[2][:])
	return m.Claim()
}
