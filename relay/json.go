package relay

import (
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

type signedJSON struct {
	TypedData
	Signature hexutil.Bytes `json:"signature"`
	Permit    *permitJSON   `json:"permit,omitempty"`
}

type permitJSON struct {
	Value     string        `json:"value"`
	Deadline  string        `json:"deadline"`
	Signature hexutil.Bytes `json:"signature"`
}

// MarshalJSON writes the message's typed data without "types", followed by the signature and any permit.
func (s Signed) MarshalJSON() ([]byte, error) {
	object := signedJSON{TypedData: s.TypedData(), Signature: s.Signature}
	object.Types = nil
	if s.Permit != nil {
		object.Permit = &permitJSON{Value: s.Permit.Value.Dec(), Deadline: s.Permit.Deadline.Dec(), Signature: s.Permit.Signature}
	}
	return json.Marshal(object)
}

// MarshalJSON writes the cancellation's typed data without "types", followed by the signature.
func (s SignedCancellation) MarshalJSON() ([]byte, error) {
	object := signedJSON{TypedData: s.TypedData(), Signature: s.Signature}
	object.Types = nil
	return json.Marshal(object)
}

// UnmarshalJSON reads a signed message. It does not verify the signature.
func (s *Signed) UnmarshalJSON(data []byte) error {
	var document Document
	if err := document.UnmarshalJSON(data); err != nil {
		return err
	}
	message, err := document.signedMessage()
	if err == nil {
		*s = *message
	}
	return err
}

// UnmarshalJSON reads a signed cancellation. It does not verify the signature.
func (s *SignedCancellation) UnmarshalJSON(data []byte) error {
	var document Document
	err := document.UnmarshalJSON(data)
	switch {
	case err != nil:
		return err
	case document.Cancellation == nil:
		return errors.New("expected a cancellation, not a message")
	case document.Unsigned:
		return errUnsigned
	}
	*s = *document.Cancellation
	return nil
}

// UnmarshalJSON reads a message or a cancellation. An error names the member at fault.
func (d *Document) UnmarshalJSON(data []byte) error {
	root, err := parseJSON(data)
	if err != nil {
		return err
	}
	domain := readDomain(root.member("domain"))
	body := root.member("message")

	*d = Document{Unsigned: root.member("signature").missing()}
	var signature []byte
	if !d.Unsigned {
		signature = root.member("signature").signature()
	}
	switch primaryType := root.member("primaryType"); primaryType.text() {
	case transferType.name:
		d.Message = &Signed{Message: readMessage(domain, Transfer, body.only(transferType)), Signature: signature}
	case payoutType.name:
		d.Message = &Signed{Message: readMessage(domain, Payout, body.only(payoutType)), Signature: signature}
	case cancellationType.name:
		d.Cancellation = &SignedCancellation{readCancellation(domain, body.only(cancellationType), false), signature}
	case windowMoveType.name:
		d.Cancellation = &SignedCancellation{readCancellation(domain, body.only(windowMoveType), true), signature}
	default:
		primaryType.fail("is %.40q, not %s or %s", primaryType.literal, Transfer, Payout)
	}
	if permit := root.member("permit"); !permit.missing() && d.Message != nil {
		d.Message.Permit = readPermit(permit)
	}
	return root.err
}

func readDomain(node *jsonNode) Domain {
	node.only(domainType)
	node.member("name").expect(domainName)
	node.member("version").expect(domainVersion)
	chainID := node.member("chainId").number(64)
	return Domain{ChainID: chainID.Uint64(), Relay: node.member("verifyingContract").address()}
}

func readMessage(domain Domain, kind Kind, node *jsonNode) Message {
	message := Message{
		Domain:      domain,
		Kind:        kind,
		From:        node.member("from").address(),
		Token:       node.member("token").address(),
		ValidAfter:  node.member("validAfter").number(256),
		ValidBefore: node.member("validBefore").number(256),
		Nonce:       node.member("nonce").number(256),
	}
	if kind == Transfer {
		message.Payments = []Payment{readPayment(node)}
		return message
	}
	list := node.member("payments")
	items := list.elements()
	if len(items) == 0 || len(items) > MaxPayments {
		list.fail("must be an array of 1 to %d payments", MaxPayments)
		return message
	}
	for _, payment := range items {
		message.Payments = append(message.Payments, readPayment(payment.only(paymentType)))
	}
	return message
}

func readPayment(node *jsonNode) Payment {
	return Payment{To: node.member("to").address(), Amount: node.member("amount").number(256)}
}

func readCancellation(domain Domain, node *jsonNode, movesWindow bool) Cancellation {
	c := Cancellation{Domain: domain, From: node.member("from").address(), Deadline: node.member("deadline").number(256)}
	if movesWindow {
		c.MoveTo = new(node.member("nonce").number(256))
	} else {
		c.Word = node.member("word").number(248)
		c.Mask = node.member("mask").number(256)
	}
	return c
}

func readPermit(node *jsonNode) *Permit {
	signature := node.member("signature")
	permit := &Permit{
		Value: node.member("value").number(256), Deadline: node.member("deadline").number(256), Signature: signature.signature(),
	}
	if _, ok := compactECDSA(permit.Signature); !ok {
		signature.fail("is not an ECDSA signature")
	}
	return permit
}
