package relay

import (
	"bytes"
	"iter"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
)

// maxEmbeddedCalls bounds the work that calldata full of selectors can cause.
const maxEmbeddedCalls = 2048

// DecodeCalls yields the messages that calldata offers to a relay, without their signatures. It
// finds calls that a wallet or a multicall has wrapped, too. Calldata shows only what was tried: a
// message was executed if its id is in the transaction's logs.
func DecodeCalls(domain Domain, calldata []byte) iter.Seq[*Message] {
	return func(yield func(*Message) bool) {
		// Honest calls do not overlap, so together they are no longer than the calldata.
		budget, calls := 4*len(calldata), 0
		for start := 0; start+4 <= len(calldata) && calls < maxEmbeddedCalls && budget > 0; start++ {
			decode, ok := callDecoders[[4]byte(calldata[start:])]
			if !ok {
				continue
			}
			calls++
			for _, message := range decode(calldata[start+4:]) {
				budget -= 21 * len(message.Payments)
				if message.Domain = domain; !yield(message) {
					return
				}
			}
		}
	}
}

// FrameGasBounds returns the most gas that each frame can cost a transaction with this calldata: its
// cap and its bytes. It returns nil unless that is a call of executeBatch.
func FrameGasBounds(calldata []byte) (bounds []uint64) {
	arguments, isBatch := bytes.CutPrefix(calldata, relayABI.PackExecuteBatch(nil)[:4])
	if !isBatch {
		return nil
	}
	_, frames := splitBatch(arguments)
	for _, frame := range frames {
		bounds = append(bounds, frame.gasCap+uint64(len(frame.data))*params.TxDataNonZeroGasEIP2028)
	}
	return bounds
}

var callDecoders = func() map[[4]byte]func(arguments []byte) []*Message {
	zero := new(big.Int)
	transfer := bindings.TransferMessage{Amount: zero, ValidAfter: zero, ValidBefore: zero, Nonce: zero}
	payout := bindings.PayoutMessage{ValidAfter: zero, ValidBefore: zero, Nonce: zero}
	return map[[4]byte]func([]byte) []*Message{
		[4]byte(relayABI.PackExecuteTransferMessage(transfer, nil)): decodeTransferCall,
		[4]byte(relayABI.PackExecutePayoutMessage(payout, nil)):     decodePayoutCall,
		[4]byte(relayABI.PackExecuteBatch(nil)):                     decodeBatchCall,
		[4]byte(relayABI.PackRelayFrameAtomically(transfer)):        decodeFrameCall,
	}
}()

func decodeTransferCall(arguments []byte) []*Message {
	u := unpacker{data: arguments}
	message := Message{From: u.addressWord()}
	to := u.addressWord()
	message.Token = u.addressWord()
	message.Payments = []Payment{{to, u.shifted(0)}}
	message.ValidAfter, message.ValidBefore, message.Nonce = u.shifted(0), u.shifted(0), u.shifted(0)
	return []*Message{&message}
}

func decodePayoutCall(arguments []byte) []*Message {
	u := unpacker{data: arguments}
	u = u.follow(0)
	start := u.pos
	message := Message{Kind: Payout, From: u.addressWord(), Token: u.addressWord()}
	list := u.follow(start)
	message.ValidAfter, message.ValidBefore, message.Nonce = u.shifted(0), u.shifted(0), u.shifted(0)
	for count := list.length(); count > 0 && !list.done(); count-- {
		message.Payments = append(message.Payments, Payment{list.addressWord(), list.shifted(0)})
	}
	return []*Message{&message}
}

func decodeBatchCall(arguments []byte) (messages []*Message) {
	defaults, frames := splitBatch(arguments)
	for _, frame := range frames {
		messages = append(messages, (&unpacker{data: frame.data}).frame(defaults)...)
	}
	return messages
}

// packedFrame is a frame of a batch, still packed.
type packedFrame struct {
	gasCap uint64
	data   []byte
}

// splitBatch reads the arguments of executeBatch as far as its frames.
func splitBatch(arguments []byte) (defaults fields, frames []packedFrame) {
	u := unpacker{data: arguments}
	u = u.follow(0)
	u = unpacker{data: u.take(u.length())}
	to, token := u.number(), u.number()
	defaults = fields{to.Bytes20(), token.Bytes20(), u.number(), u.number(), u.number()}
	for !u.done() {
		frames = append(frames, packedFrame{uint64(u.uint16()) * gasCapUnit, u.take(u.uint16())})
	}
	return defaults, frames
}

func decodeFrameCall(arguments []byte) []*Message {
	defaults := decodeTransferCall(arguments)[0]
	u := unpacker{data: arguments, pos: 7 * 32}
	return u.frame(fields{defaults.Payments[0].To, defaults.Token, defaults.ValidAfter, defaults.ValidBefore, defaults.Nonce})
}

// unpacker reads calldata as the EVM does, with zeros past its end. It must agree with the contract
// on all that the contract accepts, and need not on the rest.
type unpacker struct {
	data []byte
	pos  int
}

func (u *unpacker) frame(f fields) (messages []*Message) {
	payer := u.address()
	for unclaimed := 0; !u.done(); unclaimed-- {
		head := u.octet()
		if unclaimed == 0 {
			u.difference(&f.nonce)
			unclaimed = 1
			if len(messages) == 0 && head&headLone != 0 {
				head &^= headLone
			} else {
				unclaimed += int(u.octet())
			}
		}
		if head&(headSameRecipient|headJoins) == 0 {
			f.to = u.address()
		}
		last := Payment{f.to, u.shifted(head & headAmountShift)}
		message := &Message{From: payer}
		if head&headHasOptions == 0 {
			u.take(64)
		} else {
			u.options(&f, message)
		}
		message.Payments = append(message.Payments, last)
		message.Token, message.ValidAfter, message.ValidBefore, message.Nonce = f.token, f.validAfter, f.validBefore, f.nonce
		messages = append(messages, message)
		f.nonce.AddUint64(&f.nonce, 1)
	}
	return messages
}

// options reads from a message's options to its end.
func (u *unpacker) options(f *fields, message *Message) {
	options := u.octet()
	if options&optionToken != 0 {
		f.token = u.address()
	}
	if options&optionValidAfter != 0 {
		u.difference(&f.validAfter)
	}
	if options&optionValidBefore != 0 {
		u.difference(&f.validBefore)
	}
	if options&optionPayout != 0 {
		message.Kind = Payout
		for count, shift := u.uint16(), u.octet(); count > 0 && !u.done(); count-- {
			message.Payments = append(message.Payments, Payment{u.address(), u.shifted(shift)})
		}
	}
	signatureLength := 64
	if options&optionSizedSignature != 0 {
		signatureLength = u.uint16()
	}
	u.take(signatureLength)
	if options&optionPermit != 0 {
		u.number()
		u.number()
		u.take(64)
	}
}

func (u *unpacker) done() bool { return u.pos >= len(u.data) }

// take returns the next n bytes, or as many as there are.
func (u *unpacker) take(n int) []byte {
	rest := u.data[min(u.pos, len(u.data)):]
	u.pos += n
	return rest[:min(n, len(rest))]
}

func (u *unpacker) shifted(shift byte) (value uint256.Int) {
	var word [32]byte
	copy(word[:], u.take(32))
	u.pos -= int(shift / 8)
	return *value.SetBytes32(word[:]).Rsh(&value, uint(shift))
}

func (u *unpacker) octet() byte                 { return byte(u.shifted(248)[0]) }
func (u *unpacker) uint16() int                 { return int(u.shifted(240)[0]) }
func (u *unpacker) number() uint256.Int         { return u.shifted(u.octet()) }
func (u *unpacker) address() common.Address     { return new(u.shifted(96)).Bytes20() }
func (u *unpacker) addressWord() common.Address { return new(u.shifted(0)).Bytes20() }
func (u *unpacker) difference(v *uint256.Int)   { v.Xor(v, new(u.number())) }

// length reads an ABI length.
func (u *unpacker) length() int { return u.bounded(u.shifted(0)) }

// follow reads an ABI offset from base, and returns an unpacker for what it points to. Inside a
// struct, Solidity takes a negative one too.
func (u *unpacker) follow(base int) unpacker {
	offset := u.shifted(0)
	return unpacker{u.data, u.bounded(*offset.AddUint64(&offset, uint64(base)))}
}

// bounded gives a length or position that is too large as the data's length.
func (u *unpacker) bounded(value uint256.Int) int {
	if value.LtUint64(uint64(len(u.data))) {
		return int(value.Uint64())
	}
	return len(u.data)
}
