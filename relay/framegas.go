package relay

import (
	"bytes"

	"github.com/ethereum/go-ethereum/params"
)

// FrameGasBounds returns the most gas that each frame can cost a transaction with this calldata: its
// cap and its bytes. It returns nil unless that is a call of executeBatch.
func FrameGasBounds(calldata []byte) (bounds []uint64) {
	arguments, isBatch := bytes.CutPrefix(calldata, relayABI.PackExecuteBatch(nil)[:4])
	if !isBatch {
		return nil
	}
	u := unpacker{data: arguments}
	u = u.follow(0)
	u = unpacker{data: u.take(u.length())}
	for range 5 { // the defaults
		u.number()
	}
	for !u.done() {
		gasCap, size := u.uint16(), u.uint16()
		u.take(size)
		bounds = append(bounds, uint64(gasCap)*gasCapUnit+uint64(size)*params.TxDataNonZeroGasEIP2028)
	}
	return bounds
}
