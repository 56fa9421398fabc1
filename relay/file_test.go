package relay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay"
)

// line returns a vector as one line of JSON.
func line(t testing.TB, index int) string {
	var compact bytes.Buffer
	require.NoError(t, json.Compact(&compact, vectors(t)[index].Signed))
	return compact.String()
}

func TestFileFormsGiveTheSameMessages(t *testing.T) {
	a, b := line(t, 0), line(t, 4)
	want := []*relay.Signed{vectors(t)[0].message(t), vectors(t)[4].message(t)}
	signature := fmt.Sprintf(`"0x%x"`, want[0].Signature)
	r, s, v := want[0].Signature[:32], want[0].Signature[32:64], want[0].Signature[64]
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b)
	require.NoError(t, err)
	edit := func(old, replacement string) string {
		require.Contains(t, a, old)
		return strings.Replace(a, old, replacement, 1) + "\n" + b
	}
	for name, file := range map[string]string{
		"lines":               a + "\n" + b + "\n",
		"BOM, CRLF and gaps":  "\uFEFF\r\n" + a + "\r\n\r\n" + b,
		"UTF-16":              utf16,
		"array":               "[\n" + a + ",\n" + b + "\n]\n",
		"arrays joined":       "[" + a + "]\n[]\n[" + b + "]",
		"indented":            string(vectors(t)[0].Signed) + string(vectors(t)[4].Signed),
		"JSON number":         edit(`"1500000"`, `1500000`),
		"exponent":            edit(`"1500000"`, `1.5e6`),
		"hex number":          edit(`"1500000"`, `"0x016e360"`),
		"chain id as hex":     edit(`1337`, `"0x539"`),
		"types":               edit(`"primaryType"`, `"types":{},"primaryType"`),
		"signature, no 0x":    edit(signature, strings.Replace(signature, "0x", "", 1)),
		"signature as object": edit(signature, fmt.Sprintf(`{"r":"0x%x","s":"0x%x","v":%d}`, r, s, v)),
	} {
		got, err := relay.ReadMessages(strings.NewReader(file))
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestFaultsNameTheLineAndTheCause(t *testing.T) {
	good, payout := line(t, 0), line(t, 4)
	edit := func(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }
	for bad, cause := range map[string]string{
		`{"domain":{"name":"TransferRelay"},"domain":{"name":"Other"}}`: `domain.name is "Other"`,
		"not json":                                  "invalid JSON",
		good[:100]:                                  "invalid JSON",
		"17":                                        "the message must be a JSON object",
		edit(`"1500000"`, `1.5`):                    `message.amount is wrong: "1.5" is not a whole number`,
		edit(`"1500000"`, `"-1"`):                   "message.amount is wrong",
		edit(`"1500000"`, `1e99`):                   "does not fit in 256 bits",
		edit(`"1500000"`, `1e999999999`):            "message.amount is wrong",
		edit(`"1500000"`, `true`):                   "message.amount must be a whole number",
		edit(`,"nonce":"0"`, ``):                    "message.nonce is missing",
		edit(`"nonce"`, `"memo":"","nonce"`):        `message has a member "memo"`,
		edit(`"to":"0xFD`, `"to":"0x`):              "message.to is wrong",
		edit(`"TransferRelay"`, `"Other"`):          `domain.name is "Other"`,
		edit(`"TransferMessage"`, `"Mail"`):         `primaryType is "Mail"`,
		edit(`"signature":"0x`, `"signature":"0xz`): "signature is wrong",
		edit(`"signature"`, `"sig"`):                "signature is missing",
		strings.Replace(payout, `"7"`, `"x"`, 1):    "message.payments[2].amount is wrong",
		edit(`"signature"`, `"permit":{"value":1,"deadline":1,"signature":"0x00"},"signature"`): "permit.signature is not an ECDSA",
	} {
		for _, file := range []string{good + "\n\n" + bad + "\n" + good, "[\n" + good + ",\n" + bad + ",\n" + good + "]"} {
			_, err := relay.ReadMessages(strings.NewReader(file))
			require.ErrorContains(t, err, "line 3: ", bad)
			require.ErrorContains(t, err, cause)
		}
	}
	for _, cut := range []string{good + "\n" + good[:100], "[" + good + ",\n" + good} {
		_, err := relay.ReadMessages(strings.NewReader(cut))
		require.ErrorContains(t, err, "line 2: the file ends in the middle")
	}
	_, err := relay.ReadMessages(strings.NewReader(good + "\n]"))
	require.ErrorContains(t, err, "line 2: invalid JSON")
}

func TestLinesAreCountedAcrossReads(t *testing.T) {
	file := "[\n" + strings.Repeat(line(t, 0)+",\n", 49) + line(t, 0) + "]"
	documents, err := relay.ReadDocuments(iotest.OneByteReader(strings.NewReader(file)))
	require.NoError(t, err)
	require.Len(t, documents, 50)
	for i, document := range documents {
		require.Equal(t, i+2, document.Line)
	}
}

type endless struct{ served int }

func (e *endless) Read(p []byte) (int, error) {
	e.served += copy(p, bytes.Repeat([]byte("a"), len(p)))
	return len(p), nil
}

func TestAnEndlessMessageIsRefusedAtTheLimit(t *testing.T) {
	var source endless
	_, err := relay.ReadMessages(io.MultiReader(strings.NewReader(line(t, 0)+"\n{\""), &source))
	require.ErrorContains(t, err, "line 2: a message is longer than 1048576 bytes")
	require.Less(t, source.served, 1<<20+64<<10)
}

func FuzzReadDocuments(f *testing.F) {
	for i := range vectors(f) {
		f.Add(line(f, i))
		f.Add("[" + line(f, i) + "]")
	}
	for _, cancellation := range []relay.Cancellation{{Mask: number(5)}, {MoveTo: new(number(9))}} {
		written, err := json.Marshal(relay.SignedCancellation{Cancellation: cancellation, Signature: []byte{1}})
		require.NoError(f, err)
		f.Add(string(written))
	}
	f.Fuzz(func(t *testing.T, file string) {
		documents, err := relay.ReadDocuments(strings.NewReader(file))
		if err != nil {
			require.Regexp(t, `^line \d+: `, err.Error())
			require.Equal(t, printable.Text(err.Error()), err.Error())
		}
		for _, document := range documents {
			var typed, again relay.Typed = document.Message, new(relay.Signed)
			if document.Message == nil {
				typed, again = document.Cancellation, new(relay.SignedCancellation)
			}
			written, err := json.Marshal(typed)
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(written, again))
			require.Equal(t, typed.ID(), again.ID())
		}
	})
}
