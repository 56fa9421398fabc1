package upgrade

import (
	"bytes"
	"compress/gzip"
	"crypto/ecdsa"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const (
	sqlite   = "sqlite"
	postgres = "postgres"

	// amount is what every message pays its recipient: one token.
	amount = 1_000_000
	// payrollRows make a run of two messages.
	payrollRows = 101
)

var (
	senderKey  = devnet.Accounts()[0].Key // the relayer's
	payerKey   = devnet.Accounts()[1].Key
	poorKey    = devnet.Accounts()[2].Key // has approved the relay, and has no tokens
	newKey     = devnet.Accounts()[3].Key // has tokens, and has not approved the relay
	outsideKey = devnet.Accounts()[4].Key

	token        = relaytest.Address("token")
	guardedToken = relaytest.Address("guarded token")
	treasury     = relaytest.Address("treasury")
)

// recipient returns the account that the message of this name pays, and no other does.
func recipient(name string) common.Address { return relaytest.Address("recipient of ", name) }

func employee(row int) common.Address { return common.BigToAddress(big.NewInt(1<<40 + int64(row))) }

// site is an installation: a chain, and a journal that every command and relayer shares.
type site struct {
	*chain
	t        *testing.T
	database string
	db       string // the journal's path or URL
}

func newSite(t *testing.T, database string, saved savedChain) *site {
	t.Helper()
	s := &site{chain: startChain(t, saved), t: t, database: database, db: filepath.Join(t.TempDir(), "journal.db")}
	if database == postgres {
		s.db = testenv.StartPostgres(t).NewDatabase(t)
	}
	return s
}

func (s *site) client(variant *relay.Variant) *relay.Client {
	s.t.Helper()
	_, address := relay.Deploy(variant.CreationCode())
	c, err := relay.NewClient(s.t.Context(), s.Client, address)
	require.NoError(s.t, err)
	return c
}

// machine runs commands on the journal.
func (s *site) machine(variant *relay.Variant, key *ecdsa.PrivateKey) *servetest.Machine {
	m := servetest.NewMachine(s.t, &relaytest.World{Client: s.client(variant)}, s.proxy.URL, key)
	m.DB = s.db
	return m
}

// service returns a relayer on the journal, which is not running yet.
func (s *site) service(variant *relay.Variant) *servetest.Relayer {
	return servetest.New(s.t, &relaytest.World{Client: s.client(variant), Token: token}, s.proxy.URL, s.db,
		"--token", guardedToken.Hex(), "--fee", token.Hex()+"=0.02", "--fee-recipient", treasury.Hex(), "--poll", "50ms", "--max-wait", "10ms")
}

// pay returns the arguments that pay one token to each of so many employees.
func pay(m *servetest.Machine, id string, rows int, more ...string) []string {
	var text strings.Builder
	text.WriteString("address,amount\n")
	for row := range rows {
		fmt.Fprintf(&text, "%s,1\n", employee(row))
	}
	return append([]string{"pay", m.Write("payroll.csv", text.String()), "--token", token.Hex(), "--id", id, "--yes"}, more...)
}

// order asks for the message of a name.
func order(name, reference string) wire.Order {
	return wire.Order{
		Payer: relay.NewKey(payerKey).Address().Hex(), Token: token.Hex(), Reference: reference,
		Payments: []wire.Payment{{To: recipient(name).Hex(), Amount: wire.Number(fmt.Sprint(amount))}},
	}
}

// prepare orders the message of a name, and signs it.
func (s *site) prepare(api *client.Client, name, reference string) *relay.Signed {
	s.t.Helper()
	prepared, err := api.Prepare(s.t.Context(), order(name, reference))
	require.NoError(s.t, err)
	message, err := prepared.Message()
	require.NoError(s.t, err)
	signed, err := relay.Sign(s.t.Context(), relay.NewKey(payerKey), message)
	require.NoError(s.t, err)
	return signed
}

// anonymous returns a client that has no API key.
func (s *site) anonymous(service *servetest.Relayer) *client.Client {
	s.t.Helper()
	api, err := client.New(service.URL, "")
	require.NoError(s.t, err)
	return api
}

// read reads the messages that a command printed.
func (s *site) read(p *servetest.Process) []*relay.Signed {
	s.t.Helper()
	messages, err := relay.ReadMessages(strings.NewReader(p.Stdout()))
	require.NoError(s.t, err)
	return messages
}

// send mines a call.
func (s *site) send(from *ecdsa.PrivateKey, call relay.Call) {
	s.t.Helper()
	tx, err := relay.Send(s.t.Context(), s.Client, relay.NewKey(from), call)
	require.NoError(s.t, err)
	s.mine()
	receipt, err := s.TransactionReceipt(s.t.Context(), tx.Hash())
	require.NoError(s.t, err)
	require.EqualValues(s.t, 1, receipt.Status)
}

// tool runs a database's own program, and returns its output.
func (s *site) tool(input []byte, name string, args ...string) []byte {
	s.t.Helper()
	command := exec.Command(testenv.Tool(s.t, name), args...)
	var stderr bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	require.NoError(s.t, err, "%s: %s", name, &stderr)
	return output
}

// The files in a database's folder of testdata, each compressed with gzip.
const (
	chainFile   = "chain.json"
	fixtureFile = "fixture.json"
)

// journalFile is SQLite's own file, or the output of pg_dump.
var journalFile = map[string]string{sqlite: "journal.db", postgres: "journal.sql"}

func dataPath(database, name string) string { return filepath.Join("testdata", database, name+".gz") }

func readData(t *testing.T, database, name string) []byte {
	t.Helper()
	compressed, err := os.ReadFile(dataPath(database, name))
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	require.NoError(t, err)
	data, err := io.ReadAll(reader)
	require.NoError(t, err)
	return data
}
