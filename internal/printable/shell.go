package printable

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN+._-]+$`)

// ShellWord makes a text safe to show and to paste into a POSIX shell as one word.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(Text(text), "'", `'\''`) + "'"
}
