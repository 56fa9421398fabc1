package relay

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
)

// The bits of ERC-5267's bitmap of the members that a domain has.
const (
	hasName byte = 1 << iota
	hasVersion
	hasChainID
	hasContract
	hasSalt
)

// domain returns the type of the token's domain, and its encoded members.
func (p *PermitRequest) domain() (*structType, [][32]byte) {
	var members []string
	var words [][32]byte
	add := func(present bool, member string, word [32]byte) {
		if present {
			members = append(members, member)
			words = append(words, word)
		}
	}
	add(true, "string name", crypto.Keccak256Hash([]byte(p.Name)))
	add(!p.NoVersion, "string version", crypto.Keccak256Hash([]byte(p.Version)))
	add(!p.NoChainID, "uint256 chainId", uint256.NewInt(p.ChainID).Bytes32())
	add(true, "address verifyingContract", addressWord(p.Token))
	if p.Salt != nil {
		add(true, "bytes32 salt", *p.Salt)
	}
	return newStructType(domainType.name, strings.Join(members, ",")), words
}

func (p *PermitRequest) separator() common.Hash {
	domain, members := p.domain()
	return domain.hash(members...)
}

// PreparePermit returns the permit to sign that sets the owner's allowance for the relay to value, or [ErrNoPermit].
//
// The candidates for the token's domain are the one that it declares under ERC-5267, and the forms in common use.
// It takes the one that matches the token's DOMAIN_SEPARATOR, or else the one that works in a simulation.
func (c *Client) PreparePermit(ctx context.Context, token, owner common.Address, value, deadline uint256.Int) (*PermitRequest, error) {
	answers, err := ethcall.Probe(ctx, c.backend, token, erc20.PackDOMAINSEPARATOR(), erc20.PackNonces(owner),
		selector("PERMIT_TYPEHASH()"), erc20.PackName(), selector("version()"), erc20.PackEip712Domain())
	if err != nil {
		return nil, fmt.Errorf("reading the permit domain of token %s: %w", token, err)
	}
	separator := common.BytesToHash(answers[0])
	nonce := answers[1]
	typeHash := answers[2]
	// DAI has a permit that is older than EIP-2612 and takes other arguments.
	if len(nonce) != 32 || len(typeHash) == 32 && common.Hash(typeHash) != permitType.typeHash {
		return nil, ErrNoPermit
	}
	base := PermitRequest{
		Name: readText(answers[3]), Version: readText(answers[4]), ChainID: c.domain.ChainID, Token: token,
		Owner: owner, Spender: c.domain.Relay, Value: value, Nonce: *new(uint256.Int).SetBytes(nonce), Deadline: deadline,
	}
	candidates := append(declaredDomain(base, answers[5]), commonDomains(base)...)
	i := slices.IndexFunc(candidates, func(p PermitRequest) bool { return p.separator() == separator })
	if i < 0 {
		if i, err = c.tryPermits(ctx, token, candidates); err != nil {
			return nil, fmt.Errorf("trying permits on token %s: %w", token, err)
		}
	}
	if i == len(candidates) {
		return nil, ErrNoPermit
	}
	return &candidates[i], nil
}

// declaredDomain returns the request under the domain in an answer of eip712Domain(), if there is one. The contract
// and the chain id stay ours, so that a token cannot obtain a signature that is valid for another token.
func declaredDomain(p PermitRequest, answer []byte) []PermitRequest {
	declared, err := erc20.UnpackEip712Domain(answer)
	if err != nil {
		return nil
	}
	fields := declared.Fields[0]
	p.Name, p.Version = declared.Name, declared.Version
	p.NoVersion = fields&hasVersion == 0
	p.NoChainID = fields&hasChainID == 0
	if fields&hasSalt != 0 {
		p.Salt = (*common.Hash)(&declared.Salt)
	}
	return []PermitRequest{p}
}

// commonDomains returns the request under each domain that tokens are known to use.
func commonDomains(p PermitRequest) (forms []PermitRequest) {
	for _, version := range slices.Compact([]string{p.Version, "1", "2"}) {
		p.Version = version
		salted := p // bridged tokens on Polygon
		salted.NoChainID = true
		salted.Salt = new(common.Hash(uint256.NewInt(p.ChainID).Bytes32()))
		forms = append(forms, p, salted)
	}
	p.Version, p.NoVersion = "", true // UNI
	return append(forms, p)
}

// permitGas is enough for any real permit, and limits the gas that a token can waste in refusing one.
const permitGas = 1_000_000

// tryPermits returns the index of the first candidate that the token accepts in a simulation, or len(candidates).
// A throwaway key signs the trials, so the payer is asked for nothing.
func (c *Client) tryPermits(ctx context.Context, token common.Address, candidates []PermitRequest) (int, error) {
	private, err := crypto.GenerateKey()
	if err != nil {
		return 0, err
	}
	key := NewKey(private)
	var calls [][]byte
	for _, p := range candidates {
		p.Owner = key.Address()
		p.Value = *uint256.NewInt(1)
		p.Nonce = uint256.Int{}
		p.Deadline = maxAllowance
		signature, err := key.SignTypedData(ctx, &p)
		if err != nil {
			return 0, err
		}
		calls = append(calls, erc20.PackPermit(p.Owner, p.Spender, p.Value.ToBig(), p.Deadline.ToBig(),
			signature[64], [32]byte(signature), [32]byte(signature[32:])))
	}
	prober := bindings.NewPermitProber()
	creation := slices.Concat(common.FromHex(bindings.PermitProberMetaData.Bin),
		prober.PackConstructor(token, big.NewInt(permitGas), calls, erc20.PackAllowance(key.Address(), c.domain.Relay)))
	data, err := ethcall.ForRevert(ctx, c.backend, ethereum.CallMsg{Data: creation}, nil)
	if err != nil {
		return 0, err
	}
	accepted, err := prober.UnpackAcceptedError(data[4:])
	if err != nil || accepted.Index.Cmp(big.NewInt(int64(len(calls)))) > 0 {
		return 0, errors.New("the node's answer is garbled")
	}
	return int(accepted.Index.Int64()), nil
}
