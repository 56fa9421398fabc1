package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```.*?^```$")
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestLinks(t *testing.T) {
	root := os.DirFS(testenv.Root())
	pages, err := fs.Glob(root, "docs/*.md")
	require.NoError(t, err)
	readme := prose(t, root, "README.md")
	for _, page := range pages {
		assert.True(t, strings.Contains(readme, "]("+page+")"), "the README does not list %s", page)
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, link := range localLink.FindAllStringSubmatch(prose(t, root, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := fs.Stat(root, target); assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchors(prose(t, root, target)), anchor, "%s links to %s", page, target)
			}
		}
	}
}

// prose returns a page without its fenced blocks.
func prose(t *testing.T, root fs.FS, page string) string {
	t.Helper()
	text, err := fs.ReadFile(root, page)
	require.NoError(t, err)
	return fencedBlock.ReplaceAllString(string(text), "")
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
