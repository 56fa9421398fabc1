package relay

import (
	"iter"
	"math/big"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/packed"
)

// maxEmbeddedCalls bounds the work that calldata full of selectors can cause.
const maxEmbeddedCalls = 2048

// DecodeCalls yields the messages in a transaction's calldata, without their signatures. It also finds relay calls
// that are wrapped in a wallet's or a multicall's data. Calldata shows only what was attempted: a message was
// executed only if its id is in the transaction's logs.
func DecodeCalls(domain Domain, calldata []byte) iter.Seq[*Message] {
	return func(yield func(*Message) bool) {
		// Real calls do not overlap, and a payment takes at least 21 bytes. The budget stops crafted
		// calldata from being decoded many times over.
		budget, calls := 4*len(calldata), 0
		for start := 0; start+4 <= len(calldata) && calls < maxEmbeddedCalls && budget > 0; start++ {
			decode, ok := callDecoders[[4]byte(calldata[start:])]
			if !ok {
				continue
			}
			calls++
			for _, message := range decode(calldata[start+4:]) {
				budget -= 21 * len(message.Payments)
				message.Domain = domain
				if !yield(message) {
					return
				}
			}
		}
	}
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
	r := packed.Reader{Data: arguments}
	message := Message{From: r.AddressWord()}
	to := r.AddressWord()
	message.Token = r.AddressWord()
	message.Payments = []Payment{{to, r.Word()}}
	message.ValidAfter = r.Word()
	message.ValidBefore = r.Word()
	message.Nonce = r.Word()
	return []*Message{&message}
}

func decodePayoutCall(arguments []byte) []*Message {
	r := packed.Reader{Data: arguments}
	r = r.Follow(0)
	start := r.Pos
	message := Message{Kind: Payout, From: r.AddressWord(), Token: r.AddressWord()}
	list := r.Follow(start)
	message.ValidAfter = r.Word()
	message.ValidBefore = r.Word()
	message.Nonce = r.Word()
	for count := list.Length(); count > 0 && !list.Done(); count-- {
		message.Payments = append(message.Payments, Payment{list.AddressWord(), list.Word()})
	}
	return []*Message{&message}
}

func decodeBatchCall(arguments []byte) (messages []*Message) {
	defaults, frames := packed.Split(arguments)
	for _, frame := range frames {
		messages = append(messages, decodeFrame(&packed.Reader{Data: frame.Data}, defaults)...)
	}
	return messages
}

func decodeFrameCall(arguments []byte) []*Message {
	defaults := decodeTransferCall(arguments)[0]
	r := packed.Reader{Data: arguments, Pos: 7 * 32}
	return decodeFrame(&r, packed.Fields{
		To: defaults.Payments[0].To, Token: defaults.Token,
		ValidAfter: defaults.ValidAfter, ValidBefore: defaults.ValidBefore, Nonce: defaults.Nonce,
	})
}

func decodeFrame(r *packed.Reader, f packed.Fields) (messages []*Message) {
	payer := r.Address()
	// runLeft counts the messages that remain in the current run of consecutive nonces.
	for runLeft := 0; !r.Done(); runLeft-- {
		head := r.Byte()
		if runLeft == 0 {
			r.Difference(&f.Nonce)
			runLeft = 1
			if len(messages) == 0 && head&headLone != 0 {
				head &^= headLone
			} else {
				runLeft += int(r.Byte())
			}
		}
		if head&(headSameRecipient|headJoins) == 0 {
			f.To = r.Address()
		}
		last := Payment{f.To, r.Shifted(head & headAmountShift)}
		message := &Message{From: payer}
		if head&headHasOptions == 0 {
			r.Take(64)
		} else {
			decodeOptions(r, &f, message)
		}
		message.Payments = append(message.Payments, last)
		message.Token = f.Token
		message.ValidAfter = f.ValidAfter
		message.ValidBefore = f.ValidBefore
		message.Nonce = f.Nonce
		messages = append(messages, message)
		f.Nonce.AddUint64(&f.Nonce, 1)
	}
	return messages
}

// decodeOptions reads the rest of a message, starting at its options byte.
func decodeOptions(r *packed.Reader, f *packed.Fields, message *Message) {
	options := r.Byte()
	if options&optionToken != 0 {
		f.Token = r.Address()
	}
	if options&optionValidAfter != 0 {
		r.Difference(&f.ValidAfter)
	}
	if options&optionValidBefore != 0 {
		r.Difference(&f.ValidBefore)
	}
	if options&optionPayout != 0 {
		message.Kind = Payout
		for count, shift := r.Uint16(), r.Byte(); count > 0 && !r.Done(); count-- {
			message.Payments = append(message.Payments, Payment{r.Address(), r.Shifted(shift)})
		}
	}
	signatureLength := 64
	if options&optionSizedSignature != 0 {
		signatureLength = r.Uint16()
	}
	r.Take(signatureLength)
	if options&optionPermit != 0 {
		r.Number()
		r.Number()
		r.Take(64)
	}
}
