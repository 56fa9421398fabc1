package x402

import "encoding/json"

// SchemeExact is the scheme that every client has: a transfer of the price, signed under EIP-3009.
const SchemeExact = "exact"

// ExtraTicket is our addition to the scheme's Extra: a random text in a 402. Clients echo it with their payment, and
// unlike the payment's signature it never reaches the chain.
const ExtraTicket = "ticket"

// ExactPayload is the Payload of a [Payment] in the scheme exact.
type ExactPayload struct {
	Signature     string `json:"signature"`
	Authorization struct {
		From        string `json:"from"`
		To          string `json:"to"`
		Value       string `json:"value"`
		ValidAfter  string `json:"validAfter"`
		ValidBefore string `json:"validBefore"`
		Nonce       string `json:"nonce"` // 32 random bytes, in hex
	} `json:"authorization"`
}

// ExactAsset is a token that a facilitator takes in the scheme exact. Name and Version are those of
// its EIP-712 domain, which a seller must put in the Extra of its [Requirements].
type ExactAsset struct {
	Asset   string `json:"asset"`
	Name    string `json:"name"`
	Version string `json:"version"`
}

// ExactAssets returns the tokens that our facilitator lists under "assets" in the Extra of the scheme exact.
func (k Kind) ExactAssets() (assets []ExactAsset) {
	if data, err := json.Marshal(k.Extra["assets"]); err != nil || json.Unmarshal(data, &assets) != nil {
		return nil
	}
	return assets
}
