package relay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/parse"
)

// jsonNode is a parsed JSON value that knows its place in the document. Its methods record the first
// error in the root and then return zero values, so that a reader needs one check, at its end.
type jsonNode struct {
	kind     jsontext.Kind
	name     string      // of an object's member
	literal  string      // of a string or a number
	children []*jsonNode // of an object or an array
	parent   *jsonNode
	err      error // of the root
}

var jsonDecoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// parseJSON reads the first JSON value of data. It accepts what encoding/json does.
func parseJSON(data []byte) (*jsonNode, error) {
	decoder := jsonDecoders.Get().(*jsontext.Decoder)
	defer jsonDecoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	root := new(jsonNode)
	if err := root.parse(decoder); err != nil {
		// Report a syntax error in encoding/json's words, so that it reads the same by every route.
		return nil, cmp.Or(json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)), err)
	}
	return root, nil
}

func (n *jsonNode) parse(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	n.kind = token.Kind()
	if n.kind != jsontext.KindBeginObject && n.kind != jsontext.KindBeginArray {
		n.literal = token.String()
		return nil
	}
	n.children = make([]*jsonNode, 0, 8)
	for decoder.PeekKind() != jsontext.KindEndObject && decoder.PeekKind() != jsontext.KindEndArray {
		child := &jsonNode{parent: n}
		if n.kind == jsontext.KindBeginObject {
			name, err := decoder.ReadToken()
			if err != nil {
				return err
			}
			child.name = name.String()
		}
		if err := child.parse(decoder); err != nil {
			return err
		}
		n.children = append(n.children, child)
	}
	_, err = decoder.ReadToken()
	return err
}

// missing reports whether the value is absent or null.
func (n *jsonNode) missing() bool { return n.kind == jsontext.KindNull }

// path returns the value's place, such as message.payments[2].to.
func (n *jsonNode) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.name == "":
		return fmt.Sprintf("%s[%d]", n.parent.path(), slices.Index(n.parent.children, n))
	}
	return strings.TrimPrefix(n.parent.path()+"."+n.name, ".")
}

func (n *jsonNode) fail(format string, args ...any) {
	root := n
	for root.parent != nil {
		root = root.parent
	}
	if root.err != nil {
		return
	}
	if n.missing() {
		format, args = "is missing", nil
	}
	root.err = fmt.Errorf("%s %s", cmp.Or(n.path(), "the message"), fmt.Sprintf(format, args...))
}

// member returns an object's member. If the name is repeated the last one wins, as in JavaScript.
func (n *jsonNode) member(name string) *jsonNode {
	if n.kind != jsontext.KindBeginObject {
		n.fail("must be a JSON object")
	}
	for _, child := range slices.Backward(n.children) {
		if child.name == name {
			return child
		}
	}
	return &jsonNode{kind: jsontext.KindNull, name: name, parent: n}
}

// elements returns an array's elements, and none for any other value.
func (n *jsonNode) elements() []*jsonNode {
	if n.kind != jsontext.KindBeginArray {
		return nil
	}
	return n.children
}

// only fails if the object has a member that t lacks, because a reader might think that it was signed.
func (n *jsonNode) only(t *structType) *jsonNode {
	if n.kind != jsontext.KindBeginObject {
		return n
	}
	for _, child := range n.children {
		if !slices.ContainsFunc(t.fields, func(field TypedField) bool { return field.Name == child.name }) {
			n.fail("has a member %.40q, which %s lacks", child.name, t.name)
		}
	}
	return n
}

func (n *jsonNode) text() string {
	if n.kind != jsontext.KindString {
		n.fail("must be a string")
		return ""
	}
	return n.literal
}

func (n *jsonNode) expect(want string) {
	if got := n.text(); got != want {
		n.fail("is %.40q, not %q", got, want)
	}
}

// address ignores the EIP-55 checksum: a mistyped address fails the signature check anyway.
func (n *jsonNode) address() common.Address {
	address, err := parse.Address(strings.ToLower(n.text()))
	if err != nil {
		n.fail("is wrong: %v", err)
	}
	return address
}

// scaledNumber matches a JSON number with a fraction or an exponent, such as 1e18. The digit limits keep a hostile
// number from being expensive to evaluate.
var scaledNumber = regexp.MustCompile(`^\d{1,80}(\.\d{1,80}|(\.\d{1,80})?[eE]\+?\d{1,2})$`)

func (n *jsonNode) number(bits int) uint256.Int {
	text := n.literal
	switch {
	case n.kind != jsontext.KindString && n.kind != jsontext.KindNumber:
		n.fail("must be a whole number, or a string that holds one")
	case n.kind == jsontext.KindNumber && strings.ContainsAny(text, ".eE") && scaledNumber.MatchString(text):
		if exact, ok := new(big.Rat).SetString(text); ok && exact.IsInt() {
			text = exact.Num().String()
		}
	}
	number, err := parse.Number(text)
	if err != nil {
		n.fail("is wrong: %v", err)
	} else if number.BitLen() > bits {
		n.fail("does not fit in %d bits", bits)
	}
	return number
}

// signature reads hex, or the object of r, s and v or yParity that wallet libraries write.
func (n *jsonNode) signature() []byte {
	if n.kind == jsontext.KindBeginObject {
		parity := n.member("yParity")
		if parity.missing() {
			parity = n.member("v")
		}
		r := n.member("r").number(256)
		s := n.member("s").number(256)
		v := parity.number(64)
		return slices.Concat(r.PaddedBytes(32), s.PaddedBytes(32), v.PaddedBytes(max(1, v.ByteLen())))
	}
	signature, err := parse.Signature(n.text())
	if err != nil {
		n.fail("is wrong: %v", err)
	}
	return signature
}
