package testenv

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// CPUTime returns the user and system time that a process or thread has used. The task is its path under /proc, such as
// "self" or a process id.
func CPUTime(t testing.TB, task string) (total time.Duration) {
	stat, err := os.ReadFile(filepath.Join("/proc", task, "stat"))
	if err != nil {
		t.Skip("reads CPU time from /proc")
	}
	_, fields, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(fields)[11:13] {
		ticks, err := strconv.Atoi(field)
		require.NoError(t, err)
		total += time.Duration(ticks) * 10 * time.Millisecond
	}
	return total
}
