package cost

import (
	"bytes"
	"context"
	"crypto/sha3"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
)

const (
	// How long a measurement is cached. A charge follows L1's fees, so it lasts one L1 block. Finding none lasts longer.
	chargeLifetime   = 12 * time.Second
	noChargeLifetime = 10 * time.Minute

	probeBytes    = 4096      // of calldata: enough that a charge of one gas per byte shows despite a node's rounding
	envelopeBytes = 64        // of an unsigned transaction, beside its calldata
	probeGas      = 1_000_000 // for which the operator fee is asked
)

var (
	// probeData cannot be compressed, and has no zero byte, which the EVM would price lower.
	probeData = bytes.ReplaceAll(sha3.SumSHAKE128(nil, envelopeBytes+probeBytes), []byte{0}, []byte{1})
	// probeAccount has no code on any chain, so a call to it costs only its calldata.
	probeAccount = common.BytesToAddress(probeData[:common.AddressLength])

	// feeOracles are the predeploys that quote fees on top of gas: the OP Stack's and Scroll's.
	feeOracles = []common.Address{
		common.HexToAddress("0x420000000000000000000000000000000000000F"),
		common.HexToAddress("0x5300000000000000000000000000000000000002"),
	}

	// gasPerByte is what the EVM charges for a non-zero byte of a call that runs no code.
	gasPerByte = map[chain.Fork]uint64{
		chain.BeforePrague: params.TxDataNonZeroGasEIP2028,
		chain.Prague:       params.TxTokenPerNonZeroByte * params.TxCostFloorPerToken,
		chain.Amsterdam:    FloorGasPerByte,
	}
)

// Node is what a [Meter] needs of a node. *ethclient.Client implements it.
type Node interface {
	chain.HeaderReader
	ethereum.ContractCaller
	ethereum.GasEstimator
}

// Meter measures a chain's [Tariff] from its node's answers, and keeps it for a while. It is safe for
// concurrent use.
type Meter struct {
	node Node
	now  func() time.Time

	mu                  sync.Mutex
	tariff              Tariff
	gasUntil, feesUntil time.Time // when each part must be measured again
}

// NewMeter returns a Meter that tells the time with now. It makes no request.
func NewMeter(node Node, now func() time.Time) *Meter { return &Meter{node: node, now: now} }

// Tariff returns the chain's tariff. On a chain with no extra charges, that takes three requests every ten minutes.
func (m *Meter) Tariff(ctx context.Context) (Tariff, error) {
	if _, err := m.GasTariff(ctx); err != nil {
		return Tariff{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.now().Before(m.feesUntil) {
		return m.tariff, nil
	}
	dataFee, operatorFee, err := m.measureFees(ctx)
	if err != nil {
		return Tariff{}, fmt.Errorf("read the chain's data fee: %w", err)
	}
	m.tariff.dataFee, m.tariff.operatorFee = dataFee, operatorFee
	m.feesUntil = m.expiry(dataFee)
	return m.tariff, nil
}

// GasTariff returns only the part of the tariff that a gas limit must cover, which takes one request.
func (m *Meter) GasTariff(ctx context.Context) (Tariff, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.now().Before(m.gasUntil) {
		extraGas, err := m.measureExtraGas(ctx)
		if err != nil && !chain.Refused(err) {
			return Tariff{}, fmt.Errorf("estimate the gas of calldata: %w", err)
		}
		if err == nil { // after a refusal, the last measurement is the best that we have
			m.tariff.extraGas = extraGas
		}
		m.gasUntil = m.expiry(m.tariff.extraGas)
	}
	return Tariff{extraGas: m.tariff.extraGas}, nil
}

// Forget drops the cached tariff. Call it when there is a sign that the tariff has changed.
func (m *Meter) Forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.gasUntil, m.feesUntil = time.Time{}, time.Time{}
}

func (m *Meter) expiry(charge line) time.Time {
	if charge == (line{}) {
		return m.now().Add(noChargeLifetime)
	}
	return m.now().Add(chargeLifetime)
}

// measureExtraGas estimates a call whose EVM gas is known, and takes the excess as the chain's charge for calldata.
func (m *Meter) measureExtraGas(ctx context.Context) (line, error) {
	withData, err := m.node.EstimateGas(ctx, ethereum.CallMsg{To: &probeAccount, Data: probeData[:probeBytes]})
	if err != nil {
		return line{}, err
	}
	evmGas := func(fork chain.Fork) uint64 { return params.TxGas + probeBytes*gasPerByte[fork] }
	for fork := range gasPerByte {
		// Nodes end their search a percent or two above the least gas that works.
		if gas := evmGas(fork); withData >= gas && withData <= gas+gas/32 {
			return line{}, nil
		}
	}
	head, err := chain.Read(ctx, m.node, rpc.LatestBlockNumber)
	if err != nil || withData <= evmGas(head.Fork) {
		return line{}, err
	}
	empty, err := m.node.EstimateGas(ctx, ethereum.CallMsg{To: &probeAccount})
	return line{
		atZero: new(big.Int).SetUint64(max(empty, params.TxGas) - params.TxGas),
		atSpan: new(big.Int).SetUint64(withData - evmGas(head.Fork)),
		span:   probeBytes,
	}, err
}

// measureFees asks the first fee oracle that answers.
func (m *Meter) measureFees(ctx context.Context) (dataFee, operatorFee line, err error) {
	word := func(n uint64) []byte { return common.BigToHash(new(big.Int).SetUint64(n)).Bytes() }
	transaction := func(size uint64) []byte { // as ABI bytes; both sizes are whole words
		return slices.Concat(word(common.HashLength), word(envelopeBytes+size), probeData[:envelopeBytes+size])
	}
	for _, oracle := range feeOracles {
		if dataFee, err = m.askOracle(ctx, oracle, "getL1Fee(bytes)", probeBytes, transaction); err != nil {
			break
		}
		if dataFee != (line{}) {
			operatorFee, err = m.askOracle(ctx, oracle, "getOperatorFee(uint256)", probeGas, word)
			break
		}
	}
	return dataFee, operatorFee, err
}

// askOracle reads a price at 0 and at span. It returns the zero line if the chain has no such contract or function.
func (m *Meter) askOracle(
	ctx context.Context, oracle common.Address, function string, span uint64, encode func(uint64) []byte,
) (line, error) {
	var prices [2]*big.Int
	for i, quantity := range []uint64{0, span} {
		input := slices.Concat(crypto.Keccak256([]byte(function))[:4], encode(quantity))
		output, err := m.node.CallContract(ctx, ethereum.CallMsg{To: &oracle, Data: input}, nil)
		if err != nil && !chain.Refused(err) {
			return line{}, err
		}
		if len(output) != common.HashLength {
			return line{}, nil
		}
		prices[i] = new(big.Int).SetBytes(output)
	}
	return line{atZero: prices[0], atSpan: prices[1], span: span}, nil
}
