package safe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrSignatures means that the owners' signatures do not make up the Safe's.
var ErrSignatures = errors.New("the Safe's signatures are not complete")

// maxListed bounds the documents whose missing signatures are listed.
const maxListed = 10

var messageType = crypto.Keccak256([]byte("SafeMessage(bytes message)"))

// Arrange turns the signatures of a Safe's owners, in any order, into the Safe's ERC-1271 signature of each document.
// It returns the signatures unchanged if the documents do not all have the same Safe as payer. It also does so if
// there is one signature for each document and some are not plain owner signatures, as when an owner is a contract.
func Arrange(ctx context.Context, node bind.ContractCaller, documents []*relay.Document, signatures [][]byte) ([][]byte, error) {
	payer, _ := identify(documents[0])
	if slices.ContainsFunc(documents, func(d *relay.Document) bool { other, _ := identify(d); return other != payer }) {
		return signatures, nil
	}
	account, err := Read(ctx, node, payer)
	if account == nil {
		return signatures, err
	}
	s := account.collect(documents)
	for i, signature := range signatures {
		if s.add(signature) {
			continue
		}
		if len(signatures) == len(documents) && (len(signature) != crypto.SignatureLength || account.Threshold == 1) {
			return signatures, nil
		}
		return nil, fmt.Errorf("%w: no owner of %s made signature %d for any of these messages", ErrSignatures, payer, i+1)
	}
	var problems []error
	joined := make([][]byte, len(documents))
	for i, document := range documents {
		if joined[i], err = s.joined(i); err != nil {
			problems = append(problems, fmt.Errorf("line %d: %w", document.Line, err))
		}
	}
	if len(problems) > 0 {
		listed := errors.Join(problems[:min(len(problems), maxListed)]...)
		return nil, fmt.Errorf("%w for %s, so nothing was sent:\n%w", ErrSignatures, show.Count(len(problems), "message"), listed)
	}
	return joined, nil
}

func identify(d *relay.Document) (payer common.Address, id common.Hash) {
	if d.Message != nil {
		return d.Message.From, d.Message.ID()
	}
	return d.Cancellation.From, d.Cancellation.ID()
}

// collection holds the owners' signatures of some documents.
type collection struct {
	account *Account
	hashes  []common.Hash               // for each document, what an owner signs
	byOwner []map[common.Address][]byte // for each document, the signatures so far
	next    int                         // the document to try first, since owners usually sign in order
}

func (a *Account) collect(documents []*relay.Document) *collection {
	s := &collection{account: a}
	for _, document := range documents {
		_, id := identify(document)
		message := crypto.Keccak256(messageType, crypto.Keccak256(id[:]))
		s.hashes = append(s.hashes, crypto.Keccak256Hash([]byte{0x19, 0x01}, a.domain[:], message))
		s.byOwner = append(s.byOwner, map[common.Address][]byte{})
	}
	return s
}

// add takes one owner's signature, or several concatenated. It reports whether each was made by an owner for one of
// the documents.
func (s *collection) add(signatures []byte) bool {
	if len(signatures) == 0 || len(signatures)%crypto.SignatureLength != 0 {
		return false
	}
	for signature := range slices.Chunk(signatures, crypto.SignatureLength) {
		if !s.place(signature) {
			return false
		}
	}
	return true
}

// place finds the owner and the document of one signature, stores it, and reports whether it found them.
func (s *collection) place(signature []byte) bool {
	// A Safe tells from v how an owner signed. Wallets do not all set v that way, so both ways are tried.
	const typedDataV, personalSignV = 27, 31
	var parity byte
	switch signature[crypto.RecoveryIDOffset] {
	case 0, typedDataV, personalSignV:
	case 1, typedDataV + 1, personalSignV + 1:
		parity = 1
	default:
		return false
	}
	withV := func(v byte) []byte { return append(slices.Clone(signature[:crypto.RecoveryIDOffset]), v+parity) }
	for n := range s.hashes {
		i := (s.next + n) % len(s.hashes)
		for v, hash := range map[byte][]byte{typedDataV: s.hashes[i][:], personalSignV: accounts.TextHash(s.hashes[i][:])} {
			key, err := crypto.SigToPub(hash, withV(0))
			if err == nil && slices.Contains(s.account.Owners, crypto.PubkeyToAddress(*key)) {
				s.byOwner[i][crypto.PubkeyToAddress(*key)] = withV(v)
				s.next = i
				return true
			}
		}
	}
	return false
}

// joined returns the Safe's signature of document i, or an error that says how many owners are missing.
func (s *collection) joined(i int) (joined []byte, _ error) {
	signers := slices.SortedFunc(maps.Keys(s.byOwner[i]), common.Address.Cmp)
	if missing := s.account.Threshold - len(signers); missing > 0 {
		var others []string
		for _, owner := range s.account.Owners {
			if !slices.Contains(signers, owner) {
				others = append(others, owner.Hex())
			}
		}
		return nil, fmt.Errorf("%s missing: the Safe needs %d, and has %d. Yet to sign: %s",
			show.Count(missing, "signature"), s.account.Threshold, len(signers), strings.Join(others, ", "))
	}
	for _, owner := range signers[:s.account.Threshold] {
		joined = append(joined, s.byOwner[i][owner]...)
	}
	return joined, nil
}
