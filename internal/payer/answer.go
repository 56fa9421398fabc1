package payer

import (
	"net/http"
	"strconv"
	"time"

	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// outcome is what a seller says has become of a payment.
type outcome int

const (
	failed   outcome = iota // it bought nothing, or no answer came: the next request may use it
	served                  // it bought this response
	used                    // it bought another
	busy                    // another request is using it
	closed                  // its tab takes no more totals
	unfunded                // the allowance does not cover it
)

var outcomes = map[string]outcome{
	x402.ReasonUsed: used, "invalid_exact_evm_nonce_already_used": used,
	x402.ReasonReserved:  busy,
	x402.ReasonTabClosed: closed, relay.ReasonCode(relay.ErrNonceSpent): closed, relay.ReasonCode(relay.ErrExpired): closed,
	relay.ReasonCode(relay.ErrInsufficientAllowance): unfunded,
}

// answer is what a seller's response says about a payment.
type answer struct {
	outcome  outcome
	reason   string
	ran      bool          // it was refused only after the request's handler may have run
	inBlock  bool          // it was served only after its transfer was mined
	closesIn time.Duration // how much longer its tab takes totals, if it was served
}

// answerOf reads a response, which is nil if none came.
func answerOf(response *http.Response) answer {
	if response == nil {
		return answer{}
	}
	settlement, _ := x402.Decode[x402.Settlement](response.Header.Get(x402.HeaderResponse))
	if settlement.Success || response.StatusCode < http.StatusMultipleChoices { // a redirect is charged only if it says so
		text, _ := settlement.Extra[x402.ExtraClosesIn].(string)
		milliseconds, _ := strconv.ParseInt(text, 10, 32)
		return answer{outcome: served, inBlock: settlement.Transaction != "", closesIn: time.Duration(milliseconds) * time.Millisecond}
	}
	reason, _ := Refusal(response)
	return answer{outcome: outcomes[reason], reason: reason, ran: settlement.Reason != "" && settlement.Extra[x402.ExtraNotRun] != true}
}

// Refusal returns the seller's reason for a 402 to a payment, and its sentence if it gave one.
func Refusal(response *http.Response) (reason, message string) {
	if response.StatusCode != http.StatusPaymentRequired {
		return "", ""
	}
	if settlement, _ := x402.Decode[x402.Settlement](response.Header.Get(x402.HeaderResponse)); settlement.Reason != "" {
		return settlement.Reason, settlement.Message
	}
	required, _ := x402.Decode[x402.Required](response.Header.Get(x402.HeaderRequired))
	return required.Error, ""
}

// reuseAt returns when the next request may send a payment that has bought nothing.
func (a answer) reuseAt() time.Time {
	if a.outcome == busy {
		return time.Now().Add(x402.ReservationLife)
	}
	return time.Now()
}
