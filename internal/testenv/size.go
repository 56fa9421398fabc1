package testenv

import (
	"os"
	"testing"
)

// Full reports whether TRANSFERRELAY_TEST_FULL=1 asks for every test at its full size. Without it,
// tests that are slow by nature run smaller or not at all. CI sets it.
func Full() bool { return os.Getenv("TRANSFERRELAY_TEST_FULL") == "1" }

// Size returns full in a [Full] run, and otherwise quick.
func Size[T any](quick, full T) T {
	if Full() {
		return full
	}
	return quick
}

// FullOnly skips a test, except in a [Full] run. The reason says what makes it slow.
func FullOnly(t testing.TB, reason string) {
	t.Helper()
	if !Full() {
		t.Skipf("%s: set TRANSFERRELAY_TEST_FULL=1 to run it", reason)
	}
}
