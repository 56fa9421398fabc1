package relay

// NewReason returns a sentinel error that [ReasonCode] recognises. It is for the reasons that a
// relayer has of its own for not sending a message.
func NewReason(code, text string) error { return lasting(code, text) }
