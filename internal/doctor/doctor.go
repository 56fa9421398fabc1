// Package doctor tries a node, a key and a token, and says what works, what is limited and what to do
// about it. It sends no transaction.
package doctor

import "fmt"

// Verdict is the outcome of one check.
type Verdict string

// The verdicts.
const (
	OK      Verdict = "ok"
	Limited Verdict = "limited" // payments work, and something is slower or missing
	Failed  Verdict = "failed"  // payments will not work
	Skipped Verdict = "skipped"
)

// Finding is what one check has found.
type Finding struct {
	Check   string  `json:"check"`
	Verdict Verdict `json:"verdict"`
	Text    string  `json:"text"`
	Advice  string  `json:"advice,omitempty"`
}

// Found returns a finding.
func Found(check string, verdict Verdict, format string, args ...any) Finding {
	return Finding{Check: check, Verdict: verdict, Text: fmt.Sprintf(format, args...)}
}

// Failure returns the finding for a check that ended in an error.
func Failure(check string, err error) Finding { return Found(check, Failed, "%v", err) }

// Advise adds what a finding means for the user, and what to do.
func (f Finding) Advise(advice string) Finding {
	f.Advice = advice
	return f
}
