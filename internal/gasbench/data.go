package gasbench

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/rollup"
)

// DataFigure is the total size in bytes of a workload's transactions, which a rollup must publish on L1.
type DataFigure struct {
	Workload  string `json:"workload"`
	Contender string `json:"contender"`
	Transfers int    `json:"transfers"`
	// Raw is the size of the signed transactions. Rollups compress each by itself to price it: the OP Stack
	// with FastLZ, and Arbitrum with brotli.
	Raw    int `json:"raw"`
	FastLZ int `json:"fastLZ"`
	Brotli int `json:"brotli"`
	// Calldata is the part of Raw that the contender chooses.
	Calldata int `json:"calldata"`
	// Incompressible is the number of bytes that any encoding of these messages needs. It is 0 for a contender that is
	// not a relay.
	Incompressible int `json:"incompressible,omitempty"`
}

// measureData returns the sizes of the transactions on the first fork only. Those on other forks differ only in their
// gas limits and signatures.
func measureData(runs []run) (figures []DataFigure) {
	for _, r := range runs {
		if r.Fork != runs[0].Fork {
			break
		}
		f := DataFigure{Workload: r.Workload, Contender: r.Contender, Transfers: r.Transfers}
		for _, tx := range r.transactions {
			signed := must(tx.MarshalBinary())
			f.Raw += len(signed)
			f.FastLZ += rollup.FastLZSize(signed)
			f.Brotli += rollup.BrotliSize(signed, rollup.BrotliLevel)
			f.Calldata += len(tx.Data())
		}
		if isRelay(r.Contender) {
			f.Incompressible = incompressible(r.orders)
		}
		figures = append(figures, f)
	}
	return figures
}

// incompressible counts a compact signature for each order, each amount without its leading zeros, and each
// address once: the token, the payers and the recipients. It allows nothing for nonces or expiry times.
func incompressible(orders []order) int {
	size, addresses := 0, map[common.Address]bool{}
	for _, o := range orders {
		size += crypto.SignatureLength - 1
		addresses[o.payer.address] = true
		for _, payment := range o.payments {
			size += payment.Amount.ByteLen()
			addresses[payment.To] = true
		}
	}
	return size + (1+len(addresses))*common.AddressLength
}
