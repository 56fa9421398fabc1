package api

import (
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
)

// An operation's security is who may call it, in the form of OpenAPI: a list of alternatives, of which
// the empty one is for callers with no key. A key needs the scope that is named.
type security = []map[string][]string

// roleMonitor stands in the place of a scope. Admins have it, and so does any key of the operator's own.
const roleMonitor = "monitor"

var (
	anyone   = security{{}, {"apiKey": {}}}
	payers   = security{{}, {"apiKey": {string(store.ScopeSponsor)}}}
	keyOnly  = security{{"apiKey": {}}}
	monitors = security{{"apiKey": {roleMonitor}}}
	admins   = security{{"apiKey": {string(store.ScopeAdmin)}}}
)

// authorize refuses a caller whom an operation's security does not admit.
func authorize(c policy.Caller, who security) error {
	if len(who) == 0 || !c.Sponsored() && len(who[0]) == 0 {
		return nil
	}
	if !c.Sponsored() {
		return unauthorized("this needs an API key, in an Authorization: Bearer header")
	}
	for _, role := range who[len(who)-1]["apiKey"] {
		needed := store.Scope(role)
		if role == roleMonitor {
			needed = lo.Ternary(c.Customer == store.Operator, store.ScopeRead, store.ScopeAdmin)
		}
		if !c.Scope.Allows(needed) {
			return problem("forbidden", "this needs an API key with the scope %s, and this one has %s", needed, c.Scope)
		}
	}
	return nil
}
