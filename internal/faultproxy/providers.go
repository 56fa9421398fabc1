package faultproxy

// Providers returns a fresh profile for each client and provider.
func Providers() []Profile { return nil }
