package interop

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

// displayField is an ERC-7730 field, or a group of them.
type displayField struct {
	Path, Label, Format string
	Params              struct{ TokenPath, Encoding string }
	Fields              []displayField
}

// A wallet picks a format by the domain and the encoded type, and shows only the fields that it lists.
func TestDescriptorShowsAllThatIsSigned(t *testing.T) {
	var descriptor struct {
		Context struct {
			EIP712 struct{ Domain relay.TypedDomain }
		}
		Display struct {
			Formats map[string]struct{ Fields []displayField }
		}
	}
	data, err := os.ReadFile(filepath.Join(testenv.Root(), "abi", "erc7730.json"))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &descriptor))

	for _, kind := range []relay.Kind{relay.Transfer, relay.Payout} {
		ours := (&relay.Message{Kind: kind, Payments: make([]relay.Payment, 1)}).TypedData()
		assert.Equal(t, relay.TypedDomain{Name: ours.Domain.Name, Version: ours.Domain.Version}, descriptor.Context.EIP712.Domain)

		var typed apitypes.TypedData
		data, err := json.Marshal(ours)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &typed))
		encodedType := string(typed.EncodeType(typed.PrimaryType))
		require.Contains(t, descriptor.Display.Formats, encodedType)
		assertShown(t, typed.Types, typed.PrimaryType, descriptor.Display.Formats[encodedType].Fields)
	}
}

func assertShown(t *testing.T, types apitypes.Types, name string, fields []displayField) {
	shown := map[string]displayField{}
	for _, field := range fields {
		shown[field.Path] = field
	}
	assert.Len(t, fields, len(types[name]), name)
	for _, member := range types[name] {
		field, where := shown[member.Name], name+"."+member.Name
		switch {
		case member.Type == "Payment[]":
			assertShown(t, types, "Payment", shown[member.Name+".[]"].Fields)
			continue
		case member.Type == "address":
			assert.Equal(t, "addressName", field.Format, where)
		case member.Name == "amount":
			assert.Equal(t, "tokenAmount #.token", field.Format+" "+field.Params.TokenPath, where)
		case member.Name == "validAfter", member.Name == "validBefore":
			assert.Equal(t, "date timestamp", field.Format+" "+field.Params.Encoding, where)
		}
		assert.NotEmpty(t, field.Label, where)
	}
}
