// Package networks runs the built command through imitations of the networks, clients and providers that
// its users have, and counts the requests that its searches of history make.
package networks
