package relay

import (
	"errors"
)

// Document is one JSON object from a file or a request: a message or a cancellation, signed or not.
type Document struct {
	// Exactly one of these is set.
	Message      *Signed
	Cancellation *SignedCancellation

	// Unsigned is true if the object has no "signature" member. An empty signature counts as signed, because some
	// smart accounts accept one.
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

// Attach sets the document's signature, without verifying it.
func (d *Document) Attach(signature []byte) {
	d.Unsigned = false
	if d.Message != nil {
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
