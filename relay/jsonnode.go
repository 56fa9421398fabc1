package relay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// jsonNode is a decoded JSON value that knows its path. Its methods keep the first fault in err and
// return zero values from then on, so that a reader needs one check, at its end.
type jsonNode struct {
	value any
	path  string
	err   *error
}

func (n jsonNode) fail(format string, args ...any) {
	if *n.err != nil {
		return
	}
	if n.value == nil {
		format, args = "is missing", nil
	}
	*n.err = fmt.Errorf("%s %s", cmp.Or(n.path, "the message"), fmt.Sprintf(format, args...))
}

func (n jsonNode) member(name string) jsonNode {
	object, ok := n.value.(map[string]any)
	if !ok {
		n.fail("must be a JSON object")
	}
	return jsonNode{object[name], strings.TrimPrefix(n.path+"."+name, "."), n.err}
}

// only refuses members that the type lacks: they would look as if they were signed.
func (n jsonNode) only(t *structType) jsonNode {
	object, _ := n.value.(map[string]any)
	for name := range object {
		if !slices.ContainsFunc(t.fields, func(field TypedField) bool { return field.Name == name }) {
			n.fail("has a member %.40q, which %s lacks", name, t.name)
		}
	}
	return n
}

func (n jsonNode) text() string {
	text, ok := n.value.(string)
	if !ok {
		n.fail("must be a string")
	}
	return text
}

func (n jsonNode) expect(want string) {
	if got := n.text(); got != want {
		n.fail("is %.40q, not %q", got, want)
	}
}

// address ignores the checksum, since a signature catches more than it does.
func (n jsonNode) address() common.Address {
	address, err := ParseAddress(strings.ToLower(n.text()))
	if err != nil {
		n.fail("is wrong: %v", err)
	}
	return address
}

// scaledNumber matches a JSON number with a fraction or an exponent that is cheap to work out.
var scaledNumber = regexp.MustCompile(`^\d{1,80}(\.\d{1,80}|(\.\d{1,80})?[eE]\+?\d{1,2})$`)

func (n jsonNode) number(bits int) uint256.Int {
	var text string
	switch value := n.value.(type) {
	case string:
		text = value
	case json.Number:
		if text = value.String(); scaledNumber.MatchString(text) {
			if exact, ok := new(big.Rat).SetString(text); ok && exact.IsInt() {
				text = exact.Num().String()
			}
		}
	default:
		n.fail("must be a whole number, or a string that holds one")
	}
	number, err := ParseNumber(text)
	if err != nil {
		n.fail("is wrong: %v", err)
	} else if number.BitLen() > bits {
		n.fail("does not fit in %d bits", bits)
	}
	return number
}

// signature reads hex, or the object of r, s and v or yParity that wallet libraries write.
func (n jsonNode) signature() []byte {
	if _, isObject := n.value.(map[string]any); isObject {
		parity := n.member("yParity")
		if parity.value == nil {
			parity = n.member("v")
		}
		r, s, v := n.member("r").number(256), n.member("s").number(256), parity.number(64)
		return slices.Concat(r.PaddedBytes(32), s.PaddedBytes(32), v.PaddedBytes(max(1, v.ByteLen())))
	}
	signature, err := ParseSignature(n.text())
	if err != nil {
		n.fail("is wrong: %v", err)
	}
	return signature
}
