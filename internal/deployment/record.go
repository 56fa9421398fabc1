package deployment

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/ethereum/go-ethereum/common"
)

const recordFormat = 1

// Record says where a contract was deployed, and how to verify it.
type Record struct {
	Format   int            `json:"format"`
	Address  common.Address `json:"address"`
	ChainID  uint64         `json:"chainId"`
	Contract string         `json:"contract"` // its file and name, as verifiers ask for them
	Variant  string         `json:"variant,omitempty"`
	Create2  bool           `json:"create2"`
	// The transaction is not known if someone else sent it.
	TxHash      common.Hash `json:"txHash,omitzero"`
	BlockNumber uint64      `json:"blockNumber,omitempty"`

	CodeHash         common.Hash `json:"codeHash"`
	CreationCodeHash common.Hash `json:"creationCodeHash"`
	Compiler         string      `json:"compiler"`
}

// Files are the paths of one contract's record and of its compiler input.
type Files struct {
	Record        string `json:"record"`
	StandardInput string `json:"standardInput"`
}

// FilesIn returns the paths that belong to a contract on a chain. They name the build, so that a
// later release never overwrites the record of an earlier one.
func FilesIn(folder string, chainID uint64, contract Contract) Files {
	stem := filepath.Join(folder, fmt.Sprintf("%d-%s-%.4x", chainID, contract, contract.Address().Bytes()))
	return Files{Record: stem + ".json", StandardInput: stem + ".input.json"}
}

// Load returns the record, or nil if there is none.
func (f Files) Load() (*Record, error) {
	data, err := os.ReadFile(f.Record)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var record Record
	if err == nil {
		err = json.Unmarshal(data, &record)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the deployment record %s: %w", f.Record, err)
	}
	return &record, nil
}

// Save writes the record and the [StandardInput].
func (f Files) Save(record Record) error {
	data, err := json.MarshalIndent(record, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(f.Record), 0o755)
	}
	if err == nil {
		err = errors.Join(os.WriteFile(f.Record, append(data, '\n'), 0o644), os.WriteFile(f.StandardInput, StandardInput(), 0o644))
	}
	if err != nil {
		return fmt.Errorf("saving the record of %s: %w", record.Address, err)
	}
	return nil
}

// StandardInput returns solc's standard-JSON input for all of the contracts, from which Etherscan
// and Sourcify verify them.
func StandardInput() []byte { return source().Input }

//go:embed source.json
var sourceJSON []byte // written by scripts/generate

type compilation struct {
	Compiler string
	Input    json.RawMessage
}

var source = sync.OnceValue(func() (c compilation) {
	if err := json.Unmarshal(sourceJSON, &c); err != nil {
		panic(err) // the file is generated
	}
	return c
})
