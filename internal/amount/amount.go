// Package amount has a token amount that is passed by value, with saturating arithmetic, for accounting code.
package amount

import (
	"fmt"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/parse"
)

// Amount is a number of a token's smallest units. Its arithmetic never wraps: results are clamped to 0 and 2^256 - 1.
type Amount uint256.Int

// Zero is the amount 0.
var Zero Amount

// Parse reads an amount as [parse.Number] does.
func Parse(text string) (Amount, error) {
	number, err := parse.Number(text)
	return Amount(number), err
}

// Int returns the amount as a uint256.Int, the type that messages use.
func (a Amount) Int() uint256.Int { return uint256.Int(a) }

// Plus returns a + b.
func (a Amount) Plus(b Amount) Amount {
	var sum uint256.Int
	if _, overflow := sum.AddOverflow((*uint256.Int)(&a), (*uint256.Int)(&b)); overflow {
		sum.SetAllOne()
	}
	return Amount(sum)
}

// Minus returns a - b.
func (a Amount) Minus(b Amount) Amount {
	if b.Above(a) {
		return Zero
	}
	return Amount(*new(uint256.Int).Sub((*uint256.Int)(&a), (*uint256.Int)(&b)))
}

// Times returns a × n.
func (a Amount) Times(n uint64) Amount {
	var product uint256.Int
	if _, overflow := product.MulOverflow((*uint256.Int)(&a), uint256.NewInt(n)); overflow {
		product.SetAllOne()
	}
	return Amount(product)
}

// Above reports whether a > b.
func (a Amount) Above(b Amount) bool { return (*uint256.Int)(&a).Gt((*uint256.Int)(&b)) }

// Min returns the smaller of two amounts.
func Min(a, b Amount) Amount {
	if a.Above(b) {
		return b
	}
	return a
}

// Max returns the larger of two amounts.
func Max(a, b Amount) Amount {
	if a.Above(b) {
		return a
	}
	return b
}

// String returns the amount in decimal.
func (a Amount) String() string { return (*uint256.Int)(&a).Dec() }

// MarshalText writes the amount in decimal.
func (a Amount) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText is [Parse].
func (a *Amount) UnmarshalText(text []byte) (err error) {
	*a, err = Parse(string(text))
	return err
}

// Bytes returns 32 big-endian bytes, which sort as the numbers do.
func (a Amount) Bytes() []byte { return (*uint256.Int)(&a).PaddedBytes(32) }

// Scan reads what [Amount.Bytes] stored.
func (a *Amount) Scan(stored any) error {
	bytes, ok := stored.([]byte)
	if !ok {
		return fmt.Errorf("an amount is stored as %T", stored)
	}
	(*uint256.Int)(a).SetBytes(bytes)
	return nil
}

// Compare returns -1, 0 or 1 as a is below, equal to or above b.
func (a Amount) Compare(b Amount) int { return (*uint256.Int)(&a).Cmp((*uint256.Int)(&b)) }
