//go:build unix

package docs

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

// pageTimeout only ends a page that hangs.
const pageTimeout = 4 * time.Minute

// shell is the reader's terminal.
type shell struct {
	home, logs string
	env        []string
}

// newShell returns a shell that inherits nothing that could point it at a real node, key or journal.
func newShell(t *testing.T) *shell {
	s, bin := &shell{home: t.TempDir(), logs: t.TempDir()}, t.TempDir()
	require.NoError(t, os.Symlink(testenv.Binary(t), filepath.Join(bin, "transferrelay")))
	for _, name := range []string{"cast", "forge", "node", "npm", "jq", "curl", "git"} {
		require.NoError(t, os.Symlink(testenv.Tool(t, name), filepath.Join(bin, name)))
	}
	s.env = []string{
		"HOME=" + s.home,
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"CLONE=" + testenv.Root(),
		"FOUNDRY_SOLC=" + filepath.Join(testenv.Root(), "scripts", "solc"),
		"npm_config_offline=true",
	}
	return s
}

// run runs a prelude and then the steps. Its error has the step at fault, and what that printed.
func (s *shell) run(t *testing.T, prelude string, steps []step) error {
	script := filepath.Join(s.logs, "page.sh")
	require.NoError(t, os.WriteFile(script, []byte(s.script(t, prelude, steps)), 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), pageTimeout)
	defer cancel()
	bash := exec.CommandContext(ctx, "bash", "-euo", "pipefail", script)
	bash.Dir, bash.Env = s.home, s.env
	// A session of its own has no terminal to prompt on, and lets its servers be stopped with it.
	bash.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	require.NoError(t, bash.Start())
	failure := bash.Wait()
	_ = syscall.Kill(-bash.Process.Pid, syscall.SIGKILL)

	last := step{text: prelude}
	shown := last
	for _, step := range steps {
		if step.directive == "output" {
			if line := missingLine(step.text, s.printed(shown)); line != "" && failure == nil {
				return fmt.Errorf("line %d: the output lacks %q:\n%s", step.line, line, s.printed(shown))
			}
		} else if _, err := os.Stat(s.log(step)); err == nil {
			if last = step; step.directive != "test" {
				shown = step
			}
		}
	}
	if failure != nil {
		return fmt.Errorf("line %d: %w:\n%s\nIt printed:\n%s", last.line, failure, last.text, s.printed(last))
	}
	return nil
}

func (s *shell) script(t *testing.T, prelude string, steps []step) string {
	var script strings.Builder
	var ports []string
	fmt.Fprintf(&script, "exec >%q 2>&1\n%s\n", s.log(step{}), prelude)
	for _, step := range steps {
		if step.directive == "file" {
			fmt.Fprintf(&script, "mkdir -p %q\ncat >%q <<'END_OF_FILE'\n%sEND_OF_FILE\n", filepath.Dir(step.argument), step.argument, step.text)
		}
		if !step.runs() {
			continue
		}
		fmt.Fprintf(&script, "exec >%q 2>&1\n", s.log(step))
		switch step.directive {
		case "exit":
			fmt.Fprintf(&script, "set +e\n%s\ncode=$?\nset -e\n[ $code = %s ] || { echo \"exit code $code\"; exit 1; }\n", step.text, step.argument)
		case "serves":
			port := strconv.Itoa(testenv.FreePort(t))
			ports = append(ports, ":"+step.argument, ":"+port)
			fmt.Fprintf(&script, "{\n%s} &\nuntil (: </dev/tcp/127.0.0.1/%s) 2>/dev/null; do kill -0 $!; sleep 0.05; done\n", step.text, port)
		default:
			fmt.Fprintln(&script, step.text)
		}
	}
	return strings.NewReplacer(ports...).Replace(script.String())
}

func (s *shell) log(step step) string { return filepath.Join(s.logs, strconv.Itoa(step.line)) }

func (s *shell) printed(step step) string {
	output, err := os.ReadFile(s.log(step))
	if err != nil {
		return err.Error()
	}
	return string(output)
}

func TestShellFailsAFaultyPage(t *testing.T) {
	skipIfShort(t)
	for page, want := range map[string]string{
		"```sh\ntrue\n```\n```sh\nfalse | true\ntrue\n```":                   "line 4: exit status 1",
		"```sh\necho $UNSET\n```":                                            "UNSET: unbound variable",
		"<!-- exit: 1 -->\n```sh\ntrue\n```":                                 "exit code 0",
		"<!-- serves: 8080 -->\n```sh\nfalse\n```":                           "line 1: exit status 1",
		"```sh\necho one\n```\n<!-- output -->\n```text\ntwo\n```":           `line 4: the output lacks "two"`,
		"<!-- file: a/b -->\n```csv\n$x\n```\n<!-- test: cat a/b; false -->": "It printed:\n$x\n",
	} {
		steps, err := parse(page)
		require.NoError(t, err)
		assert.ErrorContains(t, newShell(t).run(t, "", steps), want)
	}
}
