package intent

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

const (
	releaseCommit   = "c2e4b4b"
	releaseVariable = "TRANSFERRELAY_TEST_RELEASE" // the path of a built 0.1.0
)

// programs are the paths of the built commands. Without the released one, no sequence has an upgrade.
type programs struct{ present, released string }

func findPrograms(t *testing.T) programs {
	found := programs{present: testenv.Binary(t)}
	if !*upgrades && !*blame {
		return found
	}
	if found.released = os.Getenv(releaseVariable); found.released != "" {
		return found
	}
	if err := git("cat-file", "-e", releaseCommit).Run(); err != nil {
		t.Logf("No upgrades are played: git does not have commit %s (%v), and %s is not set.", releaseCommit, err, releaseVariable)
		return found
	}
	found.released = filepath.Join(testenv.Root(), ".tools", "transferrelay-"+releaseCommit+filepath.Ext(found.present))
	if _, err := os.Stat(found.released); err != nil {
		require.NoError(t, buildRelease(t.TempDir(), found.released))
	}
	return found
}

// buildRelease builds release 0.1.0 from the repository's history.
func buildRelease(scratch, path string) error {
	archive := filepath.Join(scratch, "source.tar")
	build := exec.Command("go", "build", "-C", scratch, "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/transferrelay")
	for _, step := range []*exec.Cmd{git("archive", "-o", archive, releaseCommit), exec.Command("tar", "-xf", archive, "-C", scratch), build} {
		if output, err := step.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", step, err, output)
		}
	}
	return nil
}

func git(args ...string) *exec.Cmd {
	return exec.Command("git", append([]string{"-C", testenv.Root()}, args...)...)
}
