package service_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

func TestSlowBodiesFromManyAddressesKeepNobodyOut(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), "--client-ip-header", "X-Real-Ip", "--fee", "0.02", "--fee-recipient", shop.Hex()).Start()
	// It takes 512 to fill the memory. Addresses that share a bucket get fewer in, so there are some to spare.
	for i, open := 0, 0; open < 520; i++ {
		conn, err := net.Dial("tcp", strings.TrimPrefix(r.URL, "http://"))
		require.NoError(t, err)
		defer conn.Close()
		_, err = fmt.Fprintf(conn, "POST /v1/messages HTTP/1.1\r\nHost: relayer\r\nX-Real-Ip: 192.0.2.%d\r\nExpect: 100-continue\r\nContent-Length: 262144\r\n\r\n", i/8)
		require.NoError(t, err)
		line, err := bufio.NewReader(conn).ReadString('\n')
		require.NoError(t, err)
		require.NotContains(t, line, "503")
		open += lo.Ternary(strings.Contains(line, "100 Continue"), 1, 0)
	}
	message, answers := rig.Signed(rig.Payers[0], 0, relaytest.Pay(shop, 1e6)), ""
	for _, address := range []string{"198.51.100.1", "198.51.100.2"} { // either may share a slow one's bucket
		_, body := request(t, http.MethodPost, r.URL+"/v1/messages", []any{message}, "X-Real-Ip", address)
		answers += body
	}
	assert.Contains(t, answers, `"status":"queued"`)
}

// endless repeats a line for ever.
type endless struct {
	line []byte
	rest bytes.Reader
}

func (e *endless) Read(p []byte) (int, error) {
	if e.rest.Len() == 0 {
		e.rest.Reset(e.line)
	}
	return e.rest.Read(p)
}

func TestAnEndlessStreamIsRefused(t *testing.T) {
	testenv.FullOnly(t, "it reads two million payments")
	rig := newRig(t, relaytest.Config{})
	payout := rig.Signed(rig.Payers[0], 0, lo.Times(relay.MaxPayments, func(i int) relay.Payment { return relaytest.Pay(relaytest.Address(i), 1) })...)
	command := exec.CommandContext(t.Context(), testenv.Binary(t), "status", "-", "--rpc-url", rig.Proxy.URL, "--db", sqlite(t))
	command.Stdin = &endless{line: append(lo.Must(json.Marshal(payout)), '\n')}
	output, _ := command.CombinedOutput() // the exit code tells
	assert.Equal(t, 2, command.ProcessState.ExitCode())
	assert.Contains(t, string(output), "standard input: line 2001: a file holds at most 2000000 payments")
	t.Log("CPU:", command.ProcessState.UserTime()+command.ProcessState.SystemTime())
}
