package relay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/packed"
)

// The flags of the packed format, which contracts/internal/Packed.sol defines.
const (
	headSameRecipient = 0x01
	headJoins         = 0x02
	headLone          = 0x02 // in place of headJoins, on a frame's first message
	headHasOptions    = 0x04
	headAmountShift   = 0xf8

	optionToken          = 0x01
	optionValidAfter     = 0x02
	optionValidBefore    = 0x04
	optionPayout         = 0x08
	optionSizedSignature = 0x10
	optionPermit         = 0x20
)

// Frame is a group of one payer's messages that execute in order, all or nothing.
type Frame struct {
	Messages []*Signed
	GasCap   uint64 // the most gas that the frame may use; rounded up to a multiple of 256
}

// Batch is a list of frames that execute in order in one transaction. A frame that fails does not affect the
// others.
type Batch struct {
	Frames []Frame
	// NoMerge makes a separate token transfer for every payment. By default, when consecutive messages in a frame
	// end with a payment of the same token to the same recipient, one transfer pays their sum.
	NoMerge bool
}

// Pack encodes the batch as the argument of the relay's executeBatch.
func (b Batch) Pack() ([]byte, error) {
	for i, frame := range b.Frames {
		if err := frame.validate(); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i, err)
		}
	}
	defaults := b.defaults()
	var out packer
	out.number(new(uint256.Int).SetBytes(defaults.To[:]))
	out.number(new(uint256.Int).SetBytes(defaults.Token[:]))
	out.number(&defaults.ValidAfter)
	out.number(&defaults.ValidBefore)
	out.number(&defaults.Nonce)
	for i, frame := range b.Frames {
		out.uint16(int((frame.GasCap + packed.GasCapUnit - 1) / packed.GasCapUnit))
		out.uint16(0)
		start := len(out)
		out.frame(frame.Messages, defaults, !b.NoMerge)
		if len(out)-start > packed.MaxFrameBytes {
			return nil, fmt.Errorf("frame %d is longer than %d bytes", i, packed.MaxFrameBytes)
		}
		binary.BigEndian.PutUint16(out[start-2:], uint16(len(out)-start))
	}
	return out, nil
}

func (f Frame) validate() error {
	if len(f.Messages) == 0 || f.GasCap > packed.MaxFrameGas {
		return fmt.Errorf("a frame needs a message, and a gas cap of at most %d", packed.MaxFrameGas)
	}
	for _, s := range f.Messages {
		if err := s.Validate(); err != nil {
			return err
		}
		if s.From != f.Messages[0].From {
			return errors.New("a frame has one payer")
		}
	}
	return nil
}

// defaults chooses the batch's header: for each field, the value most common among the frames' first messages.
func (b Batch) defaults() packed.Fields {
	if len(b.Frames) == 0 {
		return packed.Fields{}
	}
	var d packed.Fields
	d.Token, _ = mostCommon(b.Frames, func(s *Signed) common.Address { return s.Token })
	d.ValidAfter, _ = mostCommon(b.Frames, func(s *Signed) uint256.Int { return s.ValidAfter })
	d.ValidBefore, _ = mostCommon(b.Frames, func(s *Signed) uint256.Int { return s.ValidBefore })
	if to, count := mostCommon(b.Frames, func(s *Signed) common.Address { return s.lastPayment().To }); count > 1 {
		d.To = to
	}
	// Small nonces, and those that an issuer shares, differ only in their last bytes.
	const lowBits = 16
	prefixOf := func(s *Signed) uint256.Int { return *new(uint256.Int).Rsh(&s.Nonce, lowBits) }
	if prefix, count := mostCommon(b.Frames, prefixOf); count > len(b.Frames)/2 {
		sharing := slices.DeleteFunc(slices.Clone(b.Frames), func(f Frame) bool { return prefixOf(f.Messages[0]) != prefix })
		d.Nonce, _ = mostCommon(sharing, func(s *Signed) uint256.Int { return s.Nonce })
	}
	return d
}

func mostCommon[T comparable](frames []Frame, field func(*Signed) T) (best T, count int) {
	counts := map[T]int{}
	for _, frame := range frames {
		value := field(frame.Messages[0])
		counts[value]++
		if counts[value] > count {
			best, count = value, counts[value]
		}
	}
	return best, count
}

func (m *Message) lastPayment() *Payment { return &m.Payments[len(m.Payments)-1] }

// canJoin reports whether the previous payment can be delayed and merged with this message's last one without
// changing the result. It cannot if this message has a permit, because the delayed payment would use up the new
// allowance. Nor can it if the payer pays themselves, because that payment's balance check would see funds that
// should already be gone.
func (s *Signed) canJoin() bool {
	return s.Permit == nil && !slices.ContainsFunc(s.Payments, func(p Payment) bool { return p.To == s.From })
}

// shortestSignature returns the 64-byte form of a verified ECDSA signature, and any other signature unchanged.
func (s *Signed) shortestSignature() []byte {
	if s.Proof == ByKey {
		if compact, ok := compactECDSA(s.Signature); ok {
			return compact
		}
	}
	return s.Signature
}

// isSimple reports whether the message, alone in a frame, can take the relay's fast path.
func (s *Signed) isSimple() bool {
	return s.Kind == Transfer && s.Permit == nil && len(s.shortestSignature()) == 64
}

// packer appends values in the packed format.
type packer []byte

func (p *packer) frame(messages []*Signed, previous packed.Fields, merge bool) {
	p.bytes(messages[0].From[:])
	lone := len(messages) == 1 && messages[0].isSimple()
	var merged uint256.Int
	runLeft := 0
	for i, s := range messages {
		last := s.lastPayment()
		head := len(*p)
		*p = append(*p, shiftOf(&last.Amount))
		if runLeft == 0 {
			runLeft = nonceRun(messages[i:])
			p.difference(&s.Nonce, &previous.Nonce)
			if lone {
				(*p)[head] |= headLone
			} else {
				*p = append(*p, byte(runLeft-1))
			}
		}

		_, overflow := merged.AddOverflow(&merged, &last.Amount)
		switch {
		case last.To != previous.To:
			p.bytes(last.To[:])
		case merge && i > 0 && s.Token == previous.Token && !overflow && s.canJoin():
			(*p)[head] |= headJoins
		default:
			(*p)[head] |= headSameRecipient
		}
		if (*p)[head]&headJoins == 0 {
			merged = last.Amount
		}
		p.value(&last.Amount, shiftOf(&last.Amount))
		if p.optionsAndSignature(s, &previous) {
			(*p)[head] |= headHasOptions
		}

		previous = packed.Fields{To: last.To, Token: s.Token, ValidAfter: s.ValidAfter, ValidBefore: s.ValidBefore}
		previous.Nonce.AddUint64(&s.Nonce, 1)
		runLeft--
	}
}

// nonceRun counts the leading messages whose nonces are consecutive within one word of 256. The relay spends such
// a run with one storage write.
func nonceRun(messages []*Signed) int {
	next := messages[0].Nonce
	for count := 1; ; count++ {
		next.AddUint64(&next, 1)
		if count == len(messages) || messages[count].Nonce != next || next.Uint64()%256 == 0 {
			return count
		}
	}
}

// optionsAndSignature writes everything after a message's amount, and reports whether it wrote an options byte.
func (p *packer) optionsAndSignature(s *Signed, previous *packed.Fields) (hasOptions bool) {
	var options byte
	var body packer
	if s.Token != previous.Token {
		options |= optionToken
		body.bytes(s.Token[:])
	}
	if s.ValidAfter != previous.ValidAfter {
		options |= optionValidAfter
		body.difference(&s.ValidAfter, &previous.ValidAfter)
	}
	if s.ValidBefore != previous.ValidBefore {
		options |= optionValidBefore
		body.difference(&s.ValidBefore, &previous.ValidBefore)
	}
	if s.Kind == Payout {
		options |= optionPayout
		body.payments(s.Payments[:len(s.Payments)-1])
	}
	signature := s.shortestSignature()
	if len(signature) != 64 {
		options |= optionSizedSignature
		body.uint16(len(signature))
	}
	body.bytes(signature)
	// Omit a permit whose signature is not ECDSA. The message then relies on the existing allowance.
	if s.Permit != nil {
		if signature, ok := compactECDSA(s.Permit.Signature); ok {
			options |= optionPermit
			body.number(&s.Permit.Value)
			body.number(&s.Permit.Deadline)
			body.bytes(signature)
		}
	}
	if options != 0 {
		*p = append(*p, options)
	}
	p.bytes(body)
	return options != 0
}

func (p *packer) payments(payments []Payment) {
	var widest uint256.Int
	for i := range payments {
		widest.Or(&widest, &payments[i].Amount)
	}
	p.uint16(len(payments))
	*p = append(*p, shiftOf(&widest))
	for i := range payments {
		p.bytes(payments[i].To[:])
		p.value(&payments[i].Amount, shiftOf(&widest))
	}
}

// shiftOf returns the size in bits of the value's leading zero bytes, which the format omits. One byte always
// remains.
func shiftOf(value *uint256.Int) byte { return byte(8 * (32 - max(1, value.ByteLen()))) }

func (p *packer) value(value *uint256.Int, shift byte) {
	word := value.Bytes32()
	p.bytes(word[shift/8:])
}

func (p *packer) number(value *uint256.Int) {
	*p = append(*p, shiftOf(value))
	p.value(value, shiftOf(value))
}

func (p *packer) difference(value, previous *uint256.Int) {
	p.number(new(uint256.Int).Xor(value, previous))
}
func (p *packer) uint16(value int)  { *p = binary.BigEndian.AppendUint16(*p, uint16(value)) }
func (p *packer) bytes(data []byte) { *p = append(*p, data...) }
