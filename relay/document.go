package relay

import (
	"errors"
)

// Document is one JSON object of a file or a request: typed data, with or without its signature.
type Document struct {
	// Exactly one of these is set.
	Message      *Signed
	Cancellation *SignedCancellation

	// Unsigned says that the object has no signature member. An empty one is a signature, which some
	// smart accounts accept.
	Unsigned bool
	// Line is where the object starts, if it came from [ReadDocuments].
	Line int
}

// Domain returns the chain and the relay that the document is for.
func (d *Document) Domain() Domain {
	if d.Message != nil {
		return d.Message.Domain
	}
	return d.Cancellation.Domain
}

// VerifyKey is [Signed.VerifyKey] for either kind of document.
func (d *Document) VerifyKey() error {
	if d.Message != nil {
		return d.Message.VerifyKey()
	}
	if _, ok := canonicalECDSA(d.Cancellation.From, d.Cancellation.ID(), d.Cancellation.Signature); !ok {
		return ErrBadSignature
	}
	return nil
}

// Attach gives an unsigned document its signature. Nothing is verified.
func (d *Document) Attach(signature []byte) {
	if d.Unsigned = false; d.Message != nil {
		d.Message.Signature = signature
	} else {
		d.Cancellation.Signature = signature
	}
}

var errUnsigned = errors.New("signature is missing")

func (d *Document) signedMessage() (*Signed, error) {
	switch {
	case d.Message == nil:
		return nil, errors.New("expected a message, not a cancellation")
	case d.Unsigned:
		return nil, errUnsigned
	}
	return d.Message, nil
}
