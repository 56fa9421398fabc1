package gasbench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// Where the peers and the compiler lie in node_modules. None of their code is part of this project.
const (
	permit2File   = "@uniswap/v4-periphery/lib/permit2/test/utils/DeployPermit2.sol"
	multicallFile = "viem/_esm/constants/contracts.js"
	eip3009File   = "@openzeppelin/contracts/token/ERC20/extensions/draft-ERC3009.sol"
	compilerFile  = "solc/package.json"
)

// The race's token is the built-in token with EIP-3009 added, compiled with the settings in foundry.toml.
const (
	raceTokenName   = "Race Token"
	raceTokenSource = `pragma solidity ^0.8.28;
import "` + eip3009File + `";
contract RaceToken is ERC20("` + raceTokenName + `", "RACE"), EIP712("` + raceTokenName + `", "1"), ERC3009 {
    function decimals() public pure override returns (uint8) { return 6; }
}`
	compileScript = `const fs = require("fs");
const input = {
  language: "Solidity",
  sources: { token: { content: fs.readFileSync(0, "utf8") } },
  settings: {
    evmVersion: "cancun", viaIR: true, optimizer: { enabled: true, runs: 1000000 },
    outputSelection: { token: { RaceToken: ["evm.bytecode.object"] } },
  },
};
const read = (path) => ({ contents: fs.readFileSync(path, "utf8") });
const output = JSON.parse(require("./solc").compile(JSON.stringify(input), { import: read }));
if (!output.contracts) throw output.errors.map((error) => error.formattedMessage).join("");
process.stdout.write(output.contracts.token.RaceToken.evm.bytecode.object);`
)

var (
	permit2Pattern   = regexp.MustCompile(`hex"([0-9a-f]+)"`)
	multicallPattern = regexp.MustCompile(`multicall3Bytecode = '0x([0-9a-f]+)'`)
	permit2Address   = common.HexToAddress("0x000000000022D473030F116dDEE9F6B43aC78BA3")
)

// peers are the third-party contracts that the relays are compared with.
type peers struct{ permit2, multicall contract }

// findPeers checks that Node.js and the files that the race needs are installed.
func findPeers(nodeModules string) error {
	const remedy = "the race needs Node.js, and the node_modules folder that `npm ci` makes in a clone of TransferRelay"
	for _, file := range []string{permit2File, multicallFile, eip3009File, compilerFile} {
		if _, err := os.Stat(filepath.Join(nodeModules, file)); err != nil {
			return fmt.Errorf("%s: %w", remedy, err)
		}
	}
	if _, err := exec.LookPath("node"); err != nil {
		return fmt.Errorf("%s: %w", remedy, err)
	}
	return nil
}

func loadPeers(nodeModules string) (p peers, err error) {
	p.permit2.address = permit2Address
	if p.permit2.code, err = extract(filepath.Join(nodeModules, permit2File), permit2Pattern); err != nil {
		return p, err
	}
	creation, err := extract(filepath.Join(nodeModules, multicallFile), multicallPattern)
	if err != nil {
		return p, err
	}
	p.multicall, err = construct("Multicall3", creation)
	return p, err
}

// raceToken returns the built-in token with EIP-3009 added.
func raceToken(ctx context.Context, nodeModules string) (token, error) {
	creation, err := compileRaceToken(ctx, nodeModules)
	if err != nil {
		return token{}, fmt.Errorf("compiling an EIP-3009 token: %w", err)
	}
	deployed, err := construct("token", creation)
	domain := hashStruct("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)",
		crypto.Keccak256([]byte(raceTokenName)), crypto.Keccak256([]byte("1")), big.NewInt(defaultChainID).Bytes(), deployed.address[:])
	return token{contract: deployed, chainID: defaultChainID, authorizationDomain: domain}, err
}

func extract(path string, pattern *regexp.Regexp) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	match := pattern.FindSubmatch(text)
	if match == nil {
		return nil, fmt.Errorf("%s holds no bytecode: run `npm ci`", path)
	}
	return common.Hex2Bytes(string(match[1])), nil
}

func compileRaceToken(ctx context.Context, nodeModules string) ([]byte, error) {
	node := exec.CommandContext(ctx, "node", "--input-type=commonjs", "--eval", compileScript)
	node.Dir, node.Stdin = nodeModules, strings.NewReader(raceTokenSource)
	output, err := node.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%w: %s", err, exit.Stderr)
	}
	return common.Hex2Bytes(string(output)), err
}
