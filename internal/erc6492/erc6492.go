// Package erc6492 reads the signatures of smart accounts that may not be deployed yet.
package erc6492

import (
	"bytes"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
)

var (
	suffix  = bytes.Repeat([]byte{0x64, 0x92}, 16)
	wrapper = abi.Arguments{
		{Type: abi.Type{T: abi.AddressTy, Size: common.AddressLength}},
		{Type: abi.Type{T: abi.BytesTy}},
		{Type: abi.Type{T: abi.BytesTy}},
	}
)

// Unwrap returns the inner signature of an ERC-6492 signature, without the factory address and calldata that would
// deploy the account. Any other input is returned unchanged.
func Unwrap(raw []byte) (signature []byte, wrapped bool) {
	if body, ok := bytes.CutSuffix(raw, suffix); ok {
		if values, err := wrapper.Unpack(body); err == nil {
			return values[2].([]byte), true
		}
	}
	return raw, false
}
