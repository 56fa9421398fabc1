package faultproxy

import (
	"fmt"
	"slices"
	"strings"
)

// Worst returns the hardest combinations of profiles, for [Stack].
func Worst() []string {
	return []string{
		"throttled + PublicNode + Nethermind + Hedera + data only + arbitrum",
		"throttled + load balancer + Alchemy + base",
		"load balancer + BNB + bor + polygon",
		"proxyd + Erigon + linea",
	}
}

// Stacks returns the name of every profile, and then [Worst].
func Stacks() (names []string) {
	for _, profile := range slices.Concat(Chains(), Providers()) {
		names = append(names, profile.Name)
	}
	return append(names, Worst()...)
}

// Stack returns fresh profiles from their names joined with " + ", the one nearest to the caller first.
func Stack(names string) (profiles []Profile) {
	all := slices.Concat(Chains(), Providers())
	for name := range strings.SplitSeq(names, " + ") {
		i := slices.IndexFunc(all, func(p Profile) bool { return p.Name == name })
		if i < 0 {
			panic(fmt.Sprintf("no profile is named %q", name))
		}
		profiles = append(profiles, all[i])
	}
	return profiles
}
