package relay

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// ParseAmount turns token units, such as "1.5", into the token's smallest units. It never rounds.
func ParseAmount(text string, decimals uint8) (uint256.Int, error) {
	var amount uint256.Int
	whole, fraction, _ := strings.Cut(text, ".")
	switch digits := whole + fraction; {
	case strings.HasPrefix(text, "-"):
		return amount, fmt.Errorf("amount %.80q is negative", text)
	case digits == "" || strings.Trim(digits, "0123456789") != "":
		return amount, fmt.Errorf("amount %.80q is not a plain number such as 1500 or 1.5", text)
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > int(decimals) {
		return amount, fmt.Errorf("amount %.80q has %d decimals, and the token has only %d", text, len(fraction), decimals)
	}
	if amount.SetFromDecimal("0"+whole+fraction+strings.Repeat("0", int(decimals)-len(fraction))) != nil {
		return uint256.Int{}, fmt.Errorf("amount %.80q does not fit in 256 bits", text)
	}
	return amount, nil
}

// FormatAmount is the inverse of [ParseAmount].
func FormatAmount(amount uint256.Int, decimals uint8) string {
	digits := fmt.Sprintf("%0*s", int(decimals)+1, amount.Dec())
	point := len(digits) - int(decimals)
	return strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), ".")
}

// ParseAddress reads an address that a person typed or pasted. One in mixed case must pass its
// EIP-55 checksum.
func ParseAddress(text string) (common.Address, error) {
	var address common.Address
	if address.UnmarshalText([]byte(text)) != nil {
		return common.Address{}, fmt.Errorf("%.80q is not an address: expected 0x and 40 hex digits", text)
	}
	if digits := text[2:]; digits != strings.ToLower(digits) && digits != strings.ToUpper(digits) && digits != address.Hex()[2:] {
		return common.Address{}, fmt.Errorf("address %s fails its checksum, so it probably has a typo", text)
	}
	return address, nil
}

// ParseRecipient is [ParseAddress] for a payment's recipient. It refuses the addresses that people
// paste by mistake, and at which the money would be lost.
func ParseRecipient(text string, token, relay common.Address) (common.Address, error) {
	to, err := ParseAddress(text)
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

// ParseNumber reads a whole number of up to 256 bits, in decimal or, after 0x, in hex.
func ParseNumber(text string) (uint256.Int, error) {
	var number uint256.Int
	var err error
	if digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x"); !isHex {
		err = number.SetFromDecimal(text)
	} else if digits == "" || strings.Trim(digits, "0") != "" {
		err = number.SetFromHex("0x" + strings.TrimLeft(digits, "0"))
	}
	switch {
	case errors.Is(err, uint256.ErrBig256Range):
		return uint256.Int{}, fmt.Errorf("%.80q does not fit in 256 bits", text)
	case err != nil:
		return uint256.Int{}, fmt.Errorf("%.80q is not a whole number, zero or more, in decimal or 0x hex", text)
	}
	return number, nil
}

// FormatTime writes a message's time in RFC 3339, or in words if it lies past the year 9999.
func FormatTime(t uint256.Int) string {
	const year10000 = 253402300800
	if !t.LtUint64(year10000) {
		return "the end of time"
	}
	return time.Unix(Seconds(t), 0).UTC().Format(time.RFC3339)
}

// PlainText makes a token's or a user's text safe to show: whatever a terminal would act on rather
// than print becomes U+FFFD.
func PlainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// ParseSignature reads a signature of any form from hex, with or without 0x.
func ParseSignature(text string) ([]byte, error) {
	signature, err := hex.DecodeString(strings.TrimPrefix(text, "0x"))
	switch {
	case err != nil:
		return nil, errors.New("expected hex, two digits a byte")
	case len(signature) > MaxSignatureBytes:
		return nil, fmt.Errorf("it is longer than %d bytes", MaxSignatureBytes)
	}
	return signature, nil
}
