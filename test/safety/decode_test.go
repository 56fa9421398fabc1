package safety

import (
	"bytes"
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

var (
	relayABI      = bindings.NewSlidingTransferRelay()
	frameSelector = crypto.Keccak256([]byte("relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256))"))[:4]
)

// machine is a bare EVM, since a case takes it a hundredth of a node's time. Its payers are wallets
// that accept any signature, so that damaged calldata goes on to execute as whatever it now says.
type machine struct {
	config         runtime.Config
	variant        *relay.Variant
	domain         relay.Domain
	payers, tokens []common.Address
}

func newMachine(t *testing.T, variant *relay.Variant) *machine {
	m := &machine{variant: variant, config: runtime.Config{Time: 1 << 30, GasLimit: 1 << 26}}
	deploy := func(code []byte) common.Address {
		_, address, _, err := runtime.Create(code, &m.config)
		require.NoError(t, err)
		return address
	}
	call := func(contract common.Address, data []byte) {
		_, _, err := runtime.Call(contract, data, &m.config)
		require.NoError(t, err)
	}
	m.domain.Relay = deploy(variant.CreationCode())
	m.domain.ChainID = m.config.ChainConfig.ChainID.Uint64()
	for range 2 {
		m.payers = append(m.payers, deploy(scriptedWallet(yes)))
		m.tokens = append(m.tokens, deploy(creation(&fixtures.PlainTokenMetaData)))
	}
	for _, token := range m.tokens {
		for _, payer := range m.payers {
			call(token, erc20.PackMint(payer, new(big.Int).Lsh(common.Big1, 254)))
			call(payer, fixtures.NewBareWallet().PackExecute(token, erc20.PackApprove(m.domain.Relay, unlimited.ToBig())))
		}
	}
	return m
}

// flow is the way that some tokens go.
type flow struct{ token, from, to common.Address }

// check runs calldata, and requires that the messages which DecodeCalls finds in it account for every
// id in the logs and for every token that moved. It returns how many executed.
func (m *machine) check(t require.TestingT, calldata []byte) (executed int) {
	config := m.config
	config.State = m.config.State.Copy()
	if _, _, err := runtime.Call(m.domain.Relay, calldata, &config); err != nil {
		return 0
	}
	decoded := map[common.Hash]*relay.Message{}
	for message := range relay.DecodeCalls(m.domain, calldata) {
		decoded[message.ID()] = message
	}

	owed := map[flow]uint256.Int{}
	for _, log := range config.State.Logs() {
		if transfer, err := erc20.UnpackTransferEvent(log); err == nil {
			key := flow{log.Address, transfer.From, transfer.To}
			owed[key] = *new(uint256.Int).Sub(new(owed[key]), uint256.MustFromBig(transfer.Value))
		}
		for _, id := range executedIn(log) {
			require.Contains(t, decoded, common.Hash(id), "calldata %x", calldata)
			executed++
			for _, payment := range decoded[id].Payments {
				key := flow{decoded[id].Token, decoded[id].From, payment.To}
				owed[key] = *new(uint256.Int).Add(new(owed[key]), &payment.Amount)
			}
		}
	}
	maps.DeleteFunc(owed, func(_ flow, amount uint256.Int) bool { return amount.IsZero() })
	require.Empty(t, owed, "calldata %x", calldata)
	return executed
}

func executedIn(log *types.Log) [][32]byte {
	if one, err := relayABI.UnpackExecutedEvent(log); err == nil {
		return [][32]byte{one.Id}
	}
	if many, err := relayABI.UnpackExecutedManyEvent(log); err == nil {
		return many.Ids
	}
	return nil
}

// number draws a number of any length up to some bits.
func number(t *rapid.T, label string, bits int) (n uint256.Int) {
	n.SetBytes(rapid.SliceOfN(rapid.Byte(), 32, 32).Draw(t, label))
	return *n.Rsh(&n, uint(256-uniform(t, "bits", bits+1)))
}

// frame draws valid messages, each of them much like the one before it.
func (m *machine) frame(t *rapid.T, payer common.Address) (frame relay.Frame) {
	message := relay.Message{Domain: m.domain, From: payer, Token: m.tokens[0], ValidBefore: unlimited}
	message.Nonce = m.variant.Nonce(payer, number(t, "lane", 87), uint64(250+uniform(t, "seq", 8)))
	for range pick(t, "messages", 1, 1, 2, 3, 5) {
		message.Nonce.AddUint64(&message.Nonce, pick[uint64](t, "gap", 1, 1, 1, 2))
		if oneIn(t, "options", 3) {
			message.Token, message.ValidAfter = pick(t, "token", m.tokens...), number(t, "valid after", 29)
			message.ValidBefore.AddUint64(new(number(t, "lifetime", 255)), m.config.Time+1)
		}
		message.Kind, message.Payments = pick(t, "kind", relay.Transfer, relay.Transfer, relay.Payout), nil
		for range 1 + int(message.Kind)*uniform(t, "lines", 3) {
			to := pick(t, "to", shop, shop, cafe, common.Address{19: 0xff})
			message.Payments = append(message.Payments, relay.Payment{To: to, Amount: number(t, "amount", 248)})
		}
		signed := &relay.Signed{Message: message, Signature: make([]byte, pick(t, "signature", 64, 64, 64, 0, 65))}
		if oneIn(t, "permit", 8) {
			signed.Permit = &relay.Permit{Value: number(t, "permit", 256), Signature: slices.Repeat([]byte{1}, 64)}
		}
		frame.Messages = append(frame.Messages, signed)
	}
	frame.GasCap = 2_000_000
	return frame
}

// offer draws calldata for any of the relay's entry points, and says how many messages it holds.
func (m *machine) offer(t *rapid.T, client *relay.Client) (calldata []byte, messages int) {
	first := m.frame(t, m.payers[0])
	switch pick(t, "entry point", "batch", "batch", "frame", "plain") {
	case "plain":
		call, err := client.Execute(first.Messages[0])
		require.NoError(t, err)
		return call.Data, 1
	case "frame":
		return frameCall(t, first), len(first.Messages)
	}
	second := m.frame(t, m.payers[1])
	call, err := client.ExecuteBatch(relay.Batch{Frames: []relay.Frame{first, second}, NoMerge: oneIn(t, "no merge", 4)})
	require.NoError(t, err)
	return call.Data, len(first.Messages) + len(second.Messages)
}

// frameCall turns a batch of one frame into the call that the relay makes to itself.
func frameCall(t *rapid.T, frame relay.Frame) []byte {
	packed, err := relay.Batch{Frames: []relay.Frame{frame}}.Pack()
	require.NoError(t, err)
	var defaults [5]*big.Int
	for i := range defaults {
		end := 1 + 32 - packed[0]/8
		defaults[i], packed = new(big.Int).SetBytes(packed[1:end]), packed[end:]
	}
	return append(relayABI.PackRelayFrameAtomically(bindings.TransferMessage{
		From: cafe, Amount: common.Big3, // neither counts
		To: common.BigToAddress(defaults[0]), Token: common.BigToAddress(defaults[1]),
		ValidAfter: defaults[2], ValidBefore: defaults[3], Nonce: defaults[4],
	}), packed[4:]...)
}

func damage(t *rapid.T, calldata []byte) []byte {
	data, at := slices.Clone(calldata), 4+uniform(t, "place", len(calldata)-4)
	switch pick(t, "damage", "bit", "bit", "byte", "cut", "pad", "insert", "delete") {
	case "bit":
		data[at] ^= 1 << uniform(t, "bit", 8)
	case "byte":
		data[at] = byte(uniform(t, "byte", 256))
	case "cut":
		data = data[:at]
	case "pad":
		data = append(append(data, byte(uniform(t, "head", 256))), make([]byte, uniform(t, "padding", 100))...)
	case "insert":
		data = slices.Insert(data, at, byte(uniform(t, "byte", 256)))
	case "delete":
		data = slices.Delete(data, at, at+1)
	}
	return data
}

// hasDirtyDefaults reports whether a direct frame call has bits set above its default recipient or
// token. The relay hashes them, so the id is that of no EIP-712 message. Only a wallet that accepts
// anything agrees to it, and the Foundry tests show that a message's signature does not.
func hasDirtyDefaults(calldata []byte) bool {
	if !bytes.HasPrefix(calldata, frameSelector) {
		return false
	}
	words := common.RightPadBytes(calldata[4:], 3*32)
	return [12]byte(words[32:]) != [12]byte{} || [12]byte(words[64:]) != [12]byte{}
}

func TestDecodeCallsAgreesWithTheContract(t *testing.T) {
	eachVariant(t, func(t *testing.T, variant *relay.Variant) {
		// The client only packs calls, which does not depend on its chain.
		m, client := newMachine(t, variant), relaytest.New(t, relaytest.Config{Variant: variant}).Client
		var damaged, stillExecuted int
		rapid.Check(t, func(t *rapid.T) {
			for range 5 {
				calldata, messages := m.offer(t, client)
				require.Equal(t, messages, m.check(t, calldata))
				for range 20 {
					if data := damage(t, calldata); !hasDirtyDefaults(data) {
						damaged++
						stillExecuted += min(1, m.check(t, data))
					}
				}
			}
		})
		require.Greater(t, stillExecuted, damaged/4, "too few cases get far enough to test anything")
	})
}

// Solidity follows an offset inside a calldata struct backwards, too.
func TestDecodeCallsFindsPaymentsThatLieBeforeTheirPayout(t *testing.T) {
	t.Parallel()
	m := newMachine(t, relay.Bitmap)
	words := []*big.Int{
		big.NewInt(6 * 32), big.NewInt(5 * 32), // where the payout and the signature are
		common.Big1, shop.Big(), common.Big3, // the payments
		common.Big0, // the signature
		m.payers[0].Big(), m.tokens[0].Big(), big.NewInt(-4 * 32), common.Big0, unlimited.ToBig(), common.Big0,
	}
	calldata := relayABI.PackExecutePayoutMessage(bindings.PayoutMessage{ValidAfter: common.Big0, ValidBefore: common.Big0, Nonce: common.Big0}, nil)[:4]
	for _, word := range words {
		calldata = append(calldata, uint256.MustFromBig(word).PaddedBytes(32)...)
	}
	require.Equal(t, 1, m.check(t, calldata))
}
