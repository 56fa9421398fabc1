package x402

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// SchemeTab is our own scheme. The payer signs each request as a TransferMessage with the same nonce and a larger
// total. Only one of those can execute, so all the requests on such a tab cost one transfer.
const SchemeTab = "transferrelay"

const (
	// TabMargin is how long before its messages expire a tab is closed, at the latest.
	TabMargin = 10 * time.Minute
	// DefaultSettleAfter is the longest that a tab stays open, unless the seller says otherwise.
	DefaultSettleAfter = 10 * time.Minute
	// MaxSettleAfter bounds what a seller may say.
	MaxSettleAfter = 7 * 24 * time.Hour
	// payersPerDay is how many payers' credit a seller risks in a day, unless it says otherwise.
	payersPerDay = 20
)

// Reasons for refusing a total, beside the relayer's reason codes.
const (
	// ReasonTabClosed says that the tab takes no more totals. The payer may try again on a new one.
	ReasonTabClosed = "tab_closed"
	// ReasonTabOffer answers a payload with no signature. It comes with a nonce of the shared relay, under [ExtraNonce].
	ReasonTabOffer = "tab_offer"
)

// The members of the scheme's Extra. Numbers in it are decimal strings.
const (
	// From the facilitator, which the seller passes on.
	ExtraRelay  = "relay"
	ExtraOffers = "offers" // true if [Facilitator.Reserve] hands out nonces
	ExtraNonce  = "nonce"

	ExtraTokens = "tokens" // in /supported

	// In a [Settlement]: how much longer the tab takes totals.
	ExtraClosesIn = "closesInMs"

	extraCredit      = "credit"
	extraDailyCredit = "dailyCredit"
	extraSettleAfter = "settleAfterMs"
)

// TabPayload is the Payload of a [Payment] in [SchemeTab]. The message's chain, relay, token and recipient
// are those of the requirements, and its validAfter is 0. With only From, it asks for a nonce.
type TabPayload struct {
	From        string     `json:"from"`
	Total       string     `json:"total,omitempty"`
	ValidBefore string     `json:"validBefore,omitempty"`
	Nonce       string     `json:"nonce,omitempty"`
	Signature   string     `json:"signature,omitempty"`
	Permit      *TabPermit `json:"permit,omitempty"`
	// Secret is a random text that is the same for all of a tab's totals. Unlike their signatures, it never reaches the chain.
	Secret string `json:"secret,omitempty"`
	// SettleNow declines credit: the tab is to be paid before the response is released.
	SettleNow bool `json:"settleNow,omitempty"`
}

// TabPermit is the payer's EIP-2612 permit for the relay.
type TabPermit struct {
	Value     string `json:"value"`
	Deadline  string `json:"deadline"`
	Signature string `json:"signature"`
}

// Credit is what a seller serves before it is paid. The zero value is nothing.
type Credit struct {
	PerPayer    amount.Amount // the most that one payer may owe
	PerDay      amount.Amount // the most that all payers owe, together with what was lost in the last 24 hours
	SettleAfter time.Duration
}

// WithDefaults fills in what is left zero.
func (c Credit) WithDefaults() Credit {
	c.PerDay = cmp.Or(c.PerDay, c.PerPayer.Times(payersPerDay))
	c.SettleAfter = cmp.Or(c.SettleAfter, DefaultSettleAfter)
	return c
}

// AddTo writes the terms into the Extra of some requirements.
func (c Credit) AddTo(extra map[string]any) {
	c = c.WithDefaults()
	if c.PerPayer != amount.Zero {
		extra[extraCredit] = c.PerPayer.String()
		extra[extraDailyCredit] = c.PerDay.String()
		extra[extraSettleAfter] = strconv.FormatInt(c.SettleAfter.Milliseconds(), 10)
	}
}

// Credit reads the terms that [Credit.AddTo] wrote.
func (r *Requirements) Credit() (c Credit, err error) {
	var milliseconds amount.Amount
	members := []struct {
		name string
		into *amount.Amount
	}{{extraCredit, &c.PerPayer}, {extraDailyCredit, &c.PerDay}, {extraSettleAfter, &milliseconds}}
	for _, member := range members {
		if value, given := r.Extra[member.name]; given {
			text, _ := value.(string)
			*member.into, err = amount.Parse(text)
			if err != nil || text == "" {
				return Credit{}, fmt.Errorf("extra.%s must be a whole number in a string", member.name)
			}
		}
	}
	number := milliseconds.Int()
	if number.GtUint64(uint64(MaxSettleAfter.Milliseconds())) {
		return Credit{}, fmt.Errorf("extra.%s is longer than %s", extraSettleAfter, MaxSettleAfter)
	}
	c.SettleAfter = time.Duration(number.Uint64()) * time.Millisecond
	return c.WithDefaults(), nil
}

// TabTokens returns the tokens that our facilitator lists in the Extra of [SchemeTab].
func (k Kind) TabTokens() (tokens []string) {
	if data, err := json.Marshal(k.Extra[ExtraTokens]); err != nil || json.Unmarshal(data, &tokens) != nil {
		return nil
	}
	return tokens
}
