package rollup

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

// The OP Stack's fee oracle uses Solady's FastLZ. Nitro links Google's brotli, and so does Node.js.
const referenceScript = `const zlib = require("zlib"), { LibZip } = require(process.argv[1]);
const brotli = (hex, level) => zlib.brotliCompressSync(Buffer.from(hex.slice(2), "hex"), {
  params: { [zlib.constants.BROTLI_PARAM_QUALITY]: level, [zlib.constants.BROTLI_PARAM_LGWIN]: 22 },
}).length;
const inputs = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(inputs.map((hex) => [LibZip.flzCompress(hex).length / 2 - 1, brotli(hex, 0), brotli(hex, 1)])));`

// likeCalldata mixes random bytes, as in signatures, with padding and repeats.
func likeCalldata(random *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		switch length := 1 + random.IntN(64); random.IntN(4) {
		case 0:
			data = append(data, make([]byte, length*(1+random.IntN(6)))...)
		case 1:
			earlier := data[random.IntN(len(data)+1):]
			data = append(data, earlier[:min(length, len(earlier))]...)
		default:
			for range length {
				data = append(data, byte(random.Uint32()))
			}
		}
	}
	return data[:size]
}

func TestSizesAreThoseOfTheReferenceEncoders(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	inputs := []hexutil.Bytes{contractCall}
	for size := 1; size < 50_000; size += 1 + size/10 {
		inputs = append(inputs, likeCalldata(random, size))
	}
	text, err := json.Marshal(inputs)
	require.NoError(t, err)
	node := exec.CommandContext(t.Context(), testenv.Tool(t, "node"),
		"--input-type=commonjs", "--eval", referenceScript, filepath.Join(testenv.NodeModule(t, "solady"), "js", "solady.js"))
	node.Stdin = bytes.NewReader(text)
	output, err := node.CombinedOutput()
	require.NoError(t, err, "%s", output)

	var want [][3]int
	require.NoError(t, json.Unmarshal(output, &want))
	require.Len(t, want, len(inputs))
	for i, input := range inputs {
		assert.Equal(t, want[i], [3]int{FastLZSize(input), BrotliSize(input, 0), BrotliSize(input, 1)}, "%d bytes", len(input))
	}
}
