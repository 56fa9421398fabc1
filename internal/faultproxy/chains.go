package faultproxy

// Chains returns a fresh profile for each network.
func Chains() []Profile { return nil }
