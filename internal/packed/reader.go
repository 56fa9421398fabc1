package packed

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// Reader reads calldata as the EVM does, with zeros past its end. It must agree with the contract
// on all input that the contract accepts. Other input may give any result, but never a panic.
type Reader struct {
	Data []byte
	Pos  int
}

// Done reports whether all the data has been read.
func (r *Reader) Done() bool { return r.Pos >= len(r.Data) }

// Take returns the next n bytes, or as many as there are.
func (r *Reader) Take(n int) []byte {
	rest := r.Data[min(r.Pos, len(r.Data)):]
	r.Pos += n
	return rest[:min(n, len(rest))]
}

// Shifted reads a big-endian number of 256 - shift bits, as the contract does: it loads a word and shifts it right.
func (r *Reader) Shifted(shift byte) (value uint256.Int) {
	var word [32]byte
	copy(word[:], r.Take(32))
	r.Pos -= int(shift / 8)
	return *value.SetBytes32(word[:]).Rsh(&value, uint(shift))
}

// Word reads 32 bytes.
func (r *Reader) Word() uint256.Int { return r.Shifted(0) }

// Byte reads one byte.
func (r *Reader) Byte() byte { return byte(r.Shifted(248)[0]) }

// Uint16 reads two bytes.
func (r *Reader) Uint16() int { return int(r.Shifted(240)[0]) }

// Number reads a shift byte, and then a number with that shift.
func (r *Reader) Number() uint256.Int { return r.Shifted(r.Byte()) }

// Address reads 20 bytes.
func (r *Reader) Address() common.Address { return new(r.Shifted(96)).Bytes20() }

// AddressWord reads an address that the ABI has padded to 32 bytes.
func (r *Reader) AddressWord() common.Address { return new(r.Word()).Bytes20() }

// Difference reads a [Reader.Number] and XORs it into v.
func (r *Reader) Difference(v *uint256.Int) { v.Xor(v, new(r.Number())) }

// Length reads an ABI length.
func (r *Reader) Length() int { return r.bounded(r.Word()) }

// Follow reads an ABI offset that is relative to base, and returns a Reader at that position. The addition wraps,
// because Solidity accepts a negative offset inside a struct.
func (r *Reader) Follow(base int) Reader {
	offset := r.Word()
	return Reader{r.Data, r.bounded(*offset.AddUint64(&offset, uint64(base)))}
}

// bounded limits a length or a position to the length of the data.
func (r *Reader) bounded(value uint256.Int) int {
	if value.LtUint64(uint64(len(r.Data))) {
		return int(value.Uint64())
	}
	return len(r.Data)
}
