package safety

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

var guarded = fixtures.NewGuardedToken()

func verboseToken(size int64, reverts bool) []byte {
	return creation(&fixtures.VerboseTokenMetaData, fixtures.NewVerboseToken().PackConstructor(big.NewInt(size), reverts)...)
}

// tokenCases are payments to the shop by the first payer, who has funds.
var tokenCases = []struct {
	name     string
	code     []byte
	setUp    []byte // a call to the token
	amount   uint64
	received uint64
	reason   error  // that the plan gives, if it refuses
	words    string // that both paths give
}{
	{name: "no return value", code: creation(&fixtures.TetherLikeTokenMetaData), amount: 1000, received: 1000},
	{
		name: "no return value, short of funds", code: creation(&fixtures.TetherLikeTokenMetaData), amount: funds + 1,
		reason: relay.ErrInsufficientBalance, words: "it gave no reason",
	},
	{name: "false on failure", code: creation(&fixtures.FalseOnFailureTokenMetaData), amount: 1000, received: 1000},
	{
		name: "false on failure, short of funds", code: creation(&fixtures.FalseOnFailureTokenMetaData), amount: funds + 1,
		reason: relay.ErrInsufficientBalance, words: "it returned false",
	},
	{
		name: "moves and returns false", code: creation(&fixtures.FalseOnSuccessTokenMetaData), amount: 1000,
		reason: relay.ErrTokenRefused, words: "it returned false",
	},
	{name: "fee on transfer", code: creation(&fixtures.FeeTokenMetaData), amount: 1000, received: 990},
	{
		name: "blocklist", code: creation(&fixtures.GuardedTokenMetaData), setUp: guarded.PackSetBlocked(shop, true), amount: 1000,
		reason: relay.ErrTokenRefused, words: shop.Hex() + ": account is blocked",
	},
	{
		name: "paused", code: creation(&fixtures.GuardedTokenMetaData), setUp: guarded.PackSetPaused(true), amount: 1000,
		reason: relay.ErrTokenRefused, words: "token is paused",
	},
	{name: "reverts on zero", code: creation(&fixtures.NoZeroTokenMetaData), reason: relay.ErrTokenRefused, words: "zero amount"},
	{
		name: "burns all gas", code: creation(&fixtures.GasBurningTokenMetaData), amount: 1000,
		reason: relay.ErrTokenRefused, words: "it gave no reason",
	},
	{name: "returns half a megabyte", code: verboseToken(1<<19, false), amount: 1000, received: 1000},
	{
		name: "reverts with half a megabyte", code: verboseToken(1<<19, true), amount: 1000,
		reason: relay.ErrTokenRefused, words: "error data 0x0000",
	},
}

func TestAwkwardTokensPayInFullOrNotAtAll(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		payer, seq := w.Payers[0], uint64(0)
		for _, c := range tokenCases {
			token := w.deploy(c.code)
			w.fund(token, payer)
			if c.setUp != nil {
				w.call(token, c.setUp)
			}
			var errs []error
			for _, send := range w.paths() {
				seq++
				message := w.in(token, payer, seq, pay(shop, c.amount))
				errs = append(errs, send(message))
				require.Equal(t, c.reason == nil, w.isSpent(message), c.name)
			}
			require.ErrorIs(t, errs[1], c.reason, c.name)
			require.Equal(t, 2*c.received, w.balance(token, shop), c.name)
			if c.reason == nil {
				require.NoError(t, errs[0], c.name)
				require.Equal(t, funds-2*c.amount, w.balance(token, payer.Address()), c.name)
				continue
			}
			require.EqualValues(t, funds, w.balance(token, payer.Address()), c.name)
			for _, err := range errs {
				require.ErrorContains(t, err, c.words, c.name)
				require.Less(t, len(err.Error()), 300, c.name)
			}
		}
	})
}

func TestAnAddressWithoutCodeIsNoToken(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		for _, token := range []common.Address{{}, cafe, w.Client.Domain().Relay} {
			message := w.in(token, w.Payers[0], 0, pay(shop, 1))
			require.ErrorIs(t, w.sendPlain(message), relay.ErrTokenRefused)
			require.ErrorIs(t, w.sendPlanned(message), relay.ErrNotToken)
			_, err := w.Client.Token(t.Context(), token)
			require.ErrorIs(t, err, relay.ErrNotToken)
		}
	})
}

func TestAReentrantTokenCannotRepeatAPayment(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		token, reentrant := w.deploy(creation(&fixtures.ReentrantTokenMetaData)), fixtures.NewReentrantToken()
		w.fund(token, w.Payers[0])
		for seq, send := range w.paths() {
			message := w.in(token, w.Payers[0], uint64(seq), pay(shop, 5))
			call, err := w.Client.Execute(message)
			require.NoError(t, err)
			w.call(token, reentrant.PackArm(call.Data))
			require.NoError(t, send(message))
		}
		require.EqualValues(t, 10, w.balance(token, shop))
	})
}

func TestAPayerBlockedAfterPlanningFailsAlone(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		token := w.deploy(creation(&fixtures.GuardedTokenMetaData))
		var messages []*relay.Signed
		for _, payer := range w.Payers {
			w.fund(token, payer)
			messages = append(messages, w.in(token, payer, 0, pay(shop, 5)))
		}
		tx := w.plan(messages...)
		w.call(token, guarded.PackSetBlocked(messages[0].From, true))

		failures := tx.Failures(w.Client, w.SendWithGas(tx.Call, tx.Gas))
		require.Len(t, failures, 1)
		require.ErrorContains(t, failures[messages[0].ID()], "account is blocked")
		require.EqualValues(t, 10, w.balance(token, shop))
	})
}

// plan returns the one transaction that executes all of the messages.
func (w world) plan(messages ...*relay.Signed) batch.Transaction {
	plan, err := batch.Plan(w.t.Context(), w.Client, messages, batch.Options{Submitter: w.Submitter.Address()})
	require.NoError(w.t, err)
	require.Empty(w.t, plan.Refused)
	require.Len(w.t, plan.Transactions, 1)
	return plan.Transactions[0]
}

func TestApproveZeroesFirstOnlyWhereItMust(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	tether, payer := w.deploy(creation(&fixtures.TetherLikeTokenMetaData)), w.Payers[0]
	for _, step := range []struct {
		token        common.Address
		amount       uint64
		transactions int
	}{{tether, 5, 1}, {tether, 7, 2}, {tether, 7, 0}, {tether, 0, 1}, {w.Token, 5, 1}} {
		require.Equal(t, step.transactions, w.approve(step.token, payer, *uint256.NewInt(step.amount)))
		require.Equal(t, *uint256.NewInt(step.amount), w.fundsOf(step.token, payer.Address()).Allowance)
	}
}

func TestSymbolAndDecimalsComeFromTheTokenAsPlainText(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	text := func(symbol string) []byte {
		encoded, err := abi.Arguments{{Type: abi.Type{T: abi.StringTy}}}.Pack(symbol)
		require.NoError(t, err)
		return encoded
	}
	for _, c := range []struct {
		decimals uint8
		answer   []byte
		want     string
	}{
		{6, text("USDT"), "1.5 USDT"},
		{18, text("USDT"), "0.0000000000015 USDT"},
		{6, common.RightPadBytes([]byte("MKR"), 32), "1.5 MKR"},
		{6, nil, "1.5"},
		{6, append(common.MaxHash.Bytes(), common.MaxHash.Bytes()...), "1.5"},
		{6, text("\x1b[2JA\r\n\u202eB\xff"), "1.5 �[2JA���B�"},
	} {
		address := w.deploy(creation(&fixtures.LabelledTokenMetaData, fixtures.NewLabelledToken().PackConstructor(c.decimals, c.answer)...))
		token, err := w.Client.Token(t.Context(), address)
		require.NoError(t, err)
		require.Equal(t, c.want, token.Format(*uint256.NewInt(1_500_000)))
	}

	token, err := w.Client.Token(t.Context(), w.deploy(creation(&fixtures.PlainTokenMetaData)))
	require.NoError(t, err)
	require.Empty(t, token.Symbol, "a token without the function")
}

func TestTheAllowanceDecidesWhateverBecomesOfAPermit(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		payer, five := w.Payers[0], *uint256.NewInt(5)
		w.approve(w.Token, payer, uint256.Int{})
		request, err := w.Client.PreparePermit(t.Context(), w.Token, payer.Address(), five, unlimited)
		require.NoError(t, err)
		permit, err := request.Sign(t.Context(), payer)
		require.NoError(t, err)

		signature := permit.Signature
		w.call(w.Token, erc20.PackPermit(payer.Address(), request.Spender, five.ToBig(), unlimited.ToBig(),
			signature[64], [32]byte(signature), [32]byte(signature[32:])))
		frontRun := w.Signed(payer, 0, pay(shop, 5))
		frontRun.Permit = permit
		require.NoError(t, w.sendPlanned(frontRun))
		require.EqualValues(t, 5, w.BalanceOf(shop))

		idle := w.deploy(creation(&fixtures.IdlePermitTokenMetaData))
		_, err = w.Client.PreparePermit(t.Context(), idle, payer.Address(), five, unlimited)
		require.ErrorIs(t, err, relay.ErrNoPermit)
		w.call(idle, erc20.PackMint(payer.Address(), five.ToBig()))
		ignored := w.in(idle, payer, 1, pay(shop, 5))
		ignored.Permit = permit
		require.ErrorIs(t, w.sendPlanned(ignored), relay.ErrInsufficientAllowance)
		w.approve(idle, payer, five)
		require.NoError(t, w.sendPlanned(ignored))
		require.EqualValues(t, 5, w.balance(idle, shop))
	})
}
