package x402

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	requirements = `{"scheme":"exact","network":"eip155:1","amount":"10","asset":"0x01","payTo":"0x02","maxTimeoutSeconds":60,"extra":{"n":12345678901234567890123}}`
	payment      = `{"x402Version":2,"accepted":` + requirements + `,"payload":{"signature":"0x"}}`
	required     = `{"x402Version":2,"resource":{"url":"/"},"accepts":[` + requirements + `]}`
	settlement   = `{"success":true,"transaction":"0x03","network":"eip155:1"}`
)

func header(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestAHeaderIsEchoedExactly(t *testing.T) {
	decoded, err := Decode[Payment](header(payment))
	require.NoError(t, err)
	require.Equal(t, json.Number("12345678901234567890123"), decoded.Accepted.Extra["n"])
	encoded, err := Encode(decoded)
	require.NoError(t, err)
	require.Equal(t, header(payment), encoded)
}

func TestABadHeaderIsRefusedWithItsCause(t *testing.T) {
	for value, want := range map[string]string{
		strings.Repeat("A", MaxHeaderSize+1): "the header has 32769 bytes, and the limit is 32768",
		"{}":                                 "not base64",
		"":                                   "not the JSON",
		header(`[]`):                         "not the JSON",
		header(payment + "}"):                "more after its JSON",
		header(`{"x402Version":1}`):          "x402Version is 1",
		header(`{"x402Version":2}`):          "accepted must name a scheme",
		header(`{"x402Version":2,"accepted":` + requirements + `,"payload":null}`): "payload must be an object",
	} {
		_, err := Decode[Payment](value)
		require.ErrorContains(t, err, want)
	}
	_, err := Encode(Required{Error: strings.Repeat("x", MaxHeaderSize)})
	require.ErrorContains(t, err, "the limit is 32768")
}

// FuzzDecode checks that no header panics, and that what is accepted keeps its meaning when passed on.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{payment, required, settlement, "null"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, value := range []string{text, header(text)} {
			checkRoundTrip[Required](t, value)
			checkRoundTrip[Payment](t, value)
			checkRoundTrip[Settlement](t, value)
		}
	})
}

func checkRoundTrip[H Header](t *testing.T, value string) {
	message, err := Decode[H](value)
	if err != nil {
		return
	}
	first, err := Encode(message)
	if len(first) > MaxHeaderSize { // escaping can make it longer
		return
	}
	require.NoError(t, err)
	message, err = Decode[H](first)
	require.NoError(t, err)
	second, err := Encode(message)
	require.NoError(t, err)
	require.Equal(t, first, second)
}
