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

// Unwrap strips the deployment instructions that a smart account adds until it is deployed.
func Unwrap(raw []byte) (signature []byte, wrapped bool) {
	if body, ok := bytes.CutSuffix(raw, suffix); ok {
		if values, err := wrapper.Unpack(body); err == nil {
			return values[2].([]byte), true
		}
	}
	return raw, false
}
