// Package parse reads addresses, numbers and signatures from text, with errors that a user can act on.
package parse

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// MaxSignatureBytes limits a signature, so that any message fits in one frame of a batch.
const MaxSignatureBytes = 8192

// Address reads an address that a person typed or pasted. One in mixed case must pass its
// EIP-55 checksum.
func Address(text string) (common.Address, error) {
	var address common.Address
	if address.UnmarshalText([]byte(text)) != nil {
		return common.Address{}, fmt.Errorf("%.80q is not an address: expected 0x and 40 hex digits", text)
	}
	digits := text[2:]
	mixedCase := digits != strings.ToLower(digits) && digits != strings.ToUpper(digits)
	if mixedCase && digits != address.Hex()[2:] {
		return common.Address{}, fmt.Errorf("address %s fails its checksum, so it probably has a typo", text)
	}
	return address, nil
}

// Recipient is [Address] for a payment's recipient. It refuses the addresses that people
// paste by mistake, and at which the money would be lost.
func Recipient(text string, token, relay common.Address) (common.Address, error) {
	to, err := Address(text)
	switch {
	case err != nil:
		return to, err
	case to == common.Address{}:
		return to, errors.New("the recipient is the zero address, where the money would be lost")
	case to == token:
		return to, errors.New("the recipient is the token itself, where the money would be lost")
	case to == relay:
		return to, errors.New("the recipient is the relay, where the money would be lost")
	}
	return to, nil
}

// Number reads a whole number of up to 256 bits, in decimal or, after 0x, in hex.
func Number(text string) (uint256.Int, error) {
	var number uint256.Int
	var err error
	digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x")
	significant := strings.TrimLeft(digits, "0") // SetFromHex refuses leading zeros
	switch {
	case !isHex:
		err = number.SetFromDecimal(text)
	case digits != "" && significant == "": // all zeros
	default:
		err = number.SetFromHex("0x" + significant)
	}
	switch {
	case errors.Is(err, uint256.ErrBig256Range):
		return uint256.Int{}, fmt.Errorf("%.80q does not fit in 256 bits", text)
	case err != nil:
		return uint256.Int{}, fmt.Errorf("%.80q is not a whole number, zero or more, in decimal or 0x hex", text)
	}
	return number, nil
}

// Signature reads a signature of any form from hex, with or without 0x.
func Signature(text string) ([]byte, error) {
	signature, err := hex.DecodeString(strings.TrimPrefix(text, "0x"))
	switch {
	case err != nil:
		return nil, errors.New("expected hex, two digits a byte")
	case len(signature) > MaxSignatureBytes:
		return nil, fmt.Errorf("it is longer than %d bytes", MaxSignatureBytes)
	}
	return signature, nil
}
