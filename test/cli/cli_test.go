// Package cli_test runs the built command as a user would, from the scripts in testdata.
package cli_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/holiman/uint256"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	binary, relayCode := testenv.Binary(t), hexutil.Encode(relaytest.DeployedCode(t, relay.Bitmap.CreationCode()))
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary))
			env.Setenv("RELAY_CODE", relayCode)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("GOGC", "400") // a short command costs less CPU if it collects garbage late
			for i, name := range []string{"PAYER", "SHOP", "RELAYER"} {
				env.Setenv(name, devnet.Accounts()[i].Address.Hex())
				env.Setenv(name+"_KEY", hexutil.Encode(crypto.FromECDSA(devnet.Accounts()[i].Key)))
			}
			env.Setenv("TRANSFERRELAY_PRIVATE_KEY", env.Getenv("PAYER_KEY"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"chain": startChain, "exits": exits, "balance": balance, "blocks": blocks, "capture": capture, "keep": keep, "edit": edit,
		},
	})
}

// chain [amsterdam] [bare] [nofactory] [amoy] starts a chain, with the contracts unless it is bare. It also
// has, at $LOOKALIKE, a relay with a byte added to its code.
func startChain(ts *testscript.TestScript, _ bool, args []string) {
	words := strings.Join(args, " ")
	lookalike := common.Address{0x10}
	config := devnet.Config{
		Listen: true, NoFactory: strings.Contains(words, "nofactory"),
		Alloc: types.GenesisAlloc{lookalike: {Code: common.FromHex(ts.Getenv("RELAY_CODE") + "00")}},
	}
	if strings.Contains(words, "amsterdam") {
		config.Fork = devnet.Amsterdam
	}
	if strings.Contains(words, "amoy") {
		config.ChainID = 80002
	}
	chain, err := devnet.New(config)
	ts.Check(err)
	ts.Defer(func() { ts.Check(chain.Close()) })
	ts.Setenv("ETH_RPC_URL", chain.URL())
	ts.Setenv("LOOKALIKE", lookalike.Hex())
	if !strings.Contains(words, "bare") {
		contracts, err := chain.Install(context.Background())
		ts.Check(err)
		ts.Setenv("TOKEN", contracts.Token.Hex())
	}
}

// exits CODE ARGS... runs the command, and checks its exit code and that it shows no key.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("transferrelay", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Check(err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	if key := ts.Getenv("TRANSFERRELAY_PRIVATE_KEY"); key != "" && strings.Contains(ts.ReadFile("stdout")+ts.ReadFile("stderr"), key[2:40]) {
		ts.Fatalf("the key is in the output")
	}
}

// balance ACCOUNT AMOUNT checks a balance of $TOKEN, in token units.
func balance(ts *testscript.TestScript, _ bool, args []string) {
	token, account := common.HexToAddress(ts.Getenv("TOKEN")), common.HexToAddress(args[0])
	answer, err := dial(ts).CallContract(context.Background(), ethereum.CallMsg{To: &token, Data: bindings.NewFaucetToken().PackBalanceOf(account)}, nil)
	ts.Check(err)
	if got := relay.FormatAmount(*new(uint256.Int).SetBytes(answer), 6); got != args[1] {
		ts.Fatalf("the balance is %s, want %s", got, args[1])
	}
}

// blocks [N] checks how many blocks, and so transactions, there have been since its last use.
func blocks(ts *testscript.TestScript, _ bool, args []string) {
	head, err := dial(ts).BlockNumber(context.Background())
	ts.Check(err)
	before, _ := strconv.ParseUint(ts.Getenv("HEAD"), 10, 64)
	ts.Setenv("HEAD", fmt.Sprint(head))
	if len(args) > 0 && fmt.Sprint(head-before) != args[0] {
		ts.Fatalf("%d new blocks, want %s", head-before, args[0])
	}
}

func dial(ts *testscript.TestScript) *ethclient.Client {
	node, err := ethclient.Dial(ts.Getenv("ETH_RPC_URL"))
	ts.Check(err)
	ts.Defer(node.Close)
	return node
}

// capture NAME PATTERN sets a variable to the pattern's first group in the last output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// keep FILE appends the last output to a file.
func keep(ts *testscript.TestScript, _ bool, args []string) {
	before, _ := os.ReadFile(ts.MkAbs(args[0]))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(before, ts.ReadFile("stdout")...), 0o600))
}

// edit FILE OLD NEW replaces the first match of a text in a file.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s is not in %s", args[1], args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o600))
}
