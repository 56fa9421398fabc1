package safe

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/outfile"
	"github.com/transferrelay/transferrelay/relay"
)

// description marks the files that we have written.
const description = "Written by transferrelay. The calls to the relay let this execute only once: do not remove them."

// Batch is the calls of one Safe transaction, which succeed or revert together.
type Batch struct {
	Name    string
	Safe    common.Address
	ChainID uint64
	Created time.Time
	Calls   []relay.Call
}

type object = map[string]any

// Write writes a file that the Transaction Builder imports. Each call has raw data, since the Builder
// turns a call that it fails to encode into an empty one.
func (b *Batch) Write(w io.Writer) error {
	calls := make([]any, len(b.Calls))
	for i, call := range b.Calls {
		calls[i] = object{"to": call.To.Hex(), "value": "0", "data": hexutil.Encode(call.Data)}
	}
	meta := object{"name": nil, "description": description, "createdFromSafeAddress": b.Safe.Hex()}
	file := object{
		"version": "1.0", "chainId": strconv.FormatUint(b.ChainID, 10), "createdAt": b.Created.UnixMilli(), "meta": meta, "transactions": calls,
	}
	// The Builder computes the checksum with the name set to null.
	meta["checksum"] = crypto.Keccak256Hash(appendCanonical(nil, file)).Hex()
	meta["name"] = b.Name
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(file); err != nil {
		return fmt.Errorf("write the batch: %w", err)
	}
	return nil
}

// appendCanonical appends the form of a value that the Builder's checksum covers. No text in it needs escaping.
func appendCanonical(out []byte, value any) []byte {
	switch value := value.(type) {
	case object:
		keys := slices.Sorted(maps.Keys(value))
		out = appendCanonical(append(out, '{'), keys)
		for _, key := range keys {
			out = append(appendCanonical(out, value[key]), ',')
		}
		return append(out, '}')
	case []any:
		out = append(out, '[')
		for i, item := range value {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendCanonical(out, item)
		}
		return append(out, ']')
	}
	text, _ := json.Marshal(value) // text, a list of text, a number or nil
	return append(out, text...)
}

// Save writes batches at a path and at its numbered names, as in batch.2.json, and returns the paths.
func Save(path string, batches []*Batch) (paths []string, _ error) {
	if err := CheckPaths(path, len(batches)); err != nil {
		return nil, err
	}
	for i, batch := range batches {
		paths = append(paths, outfile.Numbered(path, i+1))
		if err := outfile.Write(paths[i], batch.Write); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// CheckPaths returns an error if saving so many batches would replace a file that [Batch.Write] did not write.
func CheckPaths(path string, count int) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return err
	}
	for n := 1; n <= count; n++ {
		if path := outfile.Numbered(path, n); outfile.HoldsData(path) && !isOurs(path) {
			return fmt.Errorf("%s exists and is not a Safe batch of ours; name another file", path)
		}
	}
	return nil
}

func isOurs(path string) bool {
	var file struct{ Meta struct{ Description string } }
	text, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(text, &file) == nil && file.Meta.Description == description
}
