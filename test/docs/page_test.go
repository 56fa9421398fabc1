package docs

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// step is a fenced block with the directive before it, or a test comment.
type step struct {
	line                int
	language, text      string
	directive, argument string
}

var stepPattern = regexp.MustCompile(`(?ms)` +
	`^<!-- test:\s(?P<commands>.*?)-->$|` +
	`(?:^<!-- (?P<directive>[a-z ]+?)(?:: (?P<argument>[^\n]+?))? -->\n+)?` +
	"^(?P<indent> *)```(?P<language>\\w*)\n(?P<text>.*?)^ *```$")

// parse returns every block of a page. It refuses what would otherwise go untested in silence.
func parse(page string) (steps []step, err error) {
	for _, match := range stepPattern.FindAllStringSubmatchIndex(page, -1) {
		group := func(name string) string { return string(stepPattern.ExpandString(nil, "$"+name, page, match)) }
		s := step{strings.Count(page[:match[0]], "\n") + 1, group("language"), group("text"), group("directive"), group("argument")}
		if commands := group("commands"); commands != "" {
			s.language, s.text, s.directive = "sh", commands, "test"
		}
		switch s.directive {
		case "", "test", "output":
		case "not run", "exit", "serves", "file":
			if s.argument == "" {
				return nil, fmt.Errorf("line %d: %q needs a colon and its argument", s.line, s.directive)
			}
		default:
			return nil, fmt.Errorf("line %d: %q is no directive", s.line, s.directive)
		}
		if s.language == "bash" || s.language == "shell" || s.language == "console" || s.language == "sh" && group("indent") != "" {
			return nil, fmt.Errorf("line %d: commands go in a block that is marked sh and is not indented", s.line)
		}
		steps = append(steps, s)
	}
	return steps, nil
}

func (s step) runs() bool {
	return s.language == "sh" && s.directive != "not run" && s.directive != "file"
}

// missingLine returns the first line of an output block that the real output does not have in its
// place, or "". Runs of blanks are all alike.
func missingLine(expected, output string) string {
	for line := range strings.Lines(expected) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(strings.Fields(line), " ")), " ", `[ \t]+`)
		found := regexp.MustCompile(strings.ReplaceAll(pattern, "…", ".*?")).FindStringIndex(output)
		if found == nil {
			return strings.TrimSpace(line)
		}
		output = output[found[1]:]
	}
	return ""
}

func TestParse(t *testing.T) {
	steps, err := parse("# Title\n```sh\none\n```\n<!-- not run: it is slow -->\n```sh\ntwo\n```\n<!-- test: three -->\n<!-- output -->\n```text\n3\n```\n")
	require.NoError(t, err)
	assert.Equal(t, []step{
		{2, "sh", "one\n", "", ""},
		{5, "sh", "two\n", "not run", "it is slow"},
		{9, "sh", "three ", "test", ""},
		{10, "text", "3\n", "output", ""},
	}, steps)

	for _, page := range []string{"<!-- not run -->\n```sh\n```", "<!-- skip: why -->\n```sh\n```", "```bash\n```", "  ```sh\n  ```"} {
		_, err := parse(page)
		assert.ErrorContains(t, err, "line 1", page)
	}
}

func TestMissingLine(t *testing.T) {
	const output = "Chain   local\nexecuted in 0xabc, block 7\n"
	assert.Empty(t, missingLine("Chain local\n\nexecuted in 0x…, block …\n", output))
	assert.Equal(t, "Chain local", missingLine("executed\nChain local\n", output))
	assert.Equal(t, "Chain…block", missingLine("Chain…block\n", output))
}
