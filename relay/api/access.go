package api

import (
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
)

// security says who may call an operation, in OpenAPI's form: a list of alternatives. An empty alternative admits
// callers with no API key, and any other names the scope that a key needs.
type security = []map[string][]string

// roleMonitor is listed like a scope, but is not one. Admin keys have it, and so does any key of the operator's own.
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
