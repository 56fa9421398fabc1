package x402

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// The protocol's headers. Each holds JSON in base64.
const (
	HeaderRequired  = "Payment-Required"  // a [Required]
	HeaderSignature = "Payment-Signature" // a [Payment]
	HeaderResponse  = "Payment-Response"  // a [Settlement]
)

// MaxHeaderSize is the longest header that is read or written, in bytes. It leaves room for a passkey's signature.
const MaxHeaderSize = 32 << 10

// Header is a message that travels in a header.
type Header interface {
	Required | Payment | Settlement
	validate() error
}

// Encode returns the header's value for a message.
func Encode[H Header](message H) (string, error) {
	data, err := json.Marshal(message)
	if err != nil {
		return "", fmt.Errorf("encode the header: %w", err)
	}
	value := base64.StdEncoding.EncodeToString(data)
	return value, checkSize(value)
}

// Decode reads a header's value. Numbers in Extra become [json.Number], so that they are echoed exactly.
func Decode[H Header](value string) (message H, err error) {
	if err := checkSize(value); err != nil {
		return message, err
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	if err != nil {
		return message, fmt.Errorf("the header is not base64: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&message); err != nil {
		return message, fmt.Errorf("the header is not the JSON of an x402 message: %w", err)
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return message, errors.New("the header has more after its JSON")
	}
	return message, message.validate()
}

func checkSize(value string) error {
	if len(value) > MaxHeaderSize {
		return fmt.Errorf("the header has %d bytes, and the limit is %d", len(value), MaxHeaderSize)
	}
	return nil
}

func checkVersion(version int) error {
	if version != Version {
		return fmt.Errorf("x402Version is %d, and only %d is supported", version, Version)
	}
	return nil
}

func (r Required) validate() error {
	if err := checkVersion(r.Version); err != nil || len(r.Accepts) > 0 {
		return err
	}
	return errors.New("accepts lists no way to pay")
}

func (p Payment) validate() error {
	switch err := checkVersion(p.Version); {
	case err != nil:
		return err
	case p.Accepted.Scheme == "" || p.Accepted.Network == "":
		return errors.New("accepted must name a scheme and a network")
	case !bytes.HasPrefix(p.Payload, []byte("{")):
		return errors.New("payload must be an object")
	}
	return nil
}

func (s Settlement) validate() error {
	if !s.Success && s.Reason == "" && s.Network == "" {
		return errors.New("the header has neither success, errorReason nor network")
	}
	return nil
}
