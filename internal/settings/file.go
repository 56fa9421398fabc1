package settings

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/transferrelay/transferrelay/internal/bom"
)

// maxFile limits a config file's size, in bytes.
const maxFile = 1 << 20

// tokenName matches a token's name. It excludes = and the comma, which flags use as separators.
var tokenName = regexp.MustCompile(`^[^\s=,]+$`)

// File is a config file. The zero value is an empty one.
//
// It is read as YAML nodes, which keep each value's text and line. Decoded as YAML's own types,
// an amount would become a float, and an address an integer.
type File struct {
	// Tokens are the names that the file gives to tokens.
	Tokens []Token

	path     string
	sections map[*cobra.Command]map[string]setting // by command, then flag; the file's top level is under the root command
}

// Token is a name for a token.
type Token struct {
	Name, Address string
	Place         string // the file and line
}

// Read reads a config file, and checks each key against the flags of root and its subcommands.
func Read(path string, root *cobra.Command) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	f := &File{path: path, sections: map[*cobra.Command]map[string]setting{}}
	limited := &io.LimitedReader{R: source, N: maxFile}
	decoder := yaml.NewDecoder(bom.NewReader(limited))
	var document, second yaml.Node
	for _, node := range []*yaml.Node{&document, &second} {
		if err := decoder.Decode(node); err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	switch {
	case limited.N == 0:
		return nil, fmt.Errorf("%s: it is larger than %d MiB", path, maxFile>>20)
	case !second.IsZero():
		return nil, f.errorAt(&second, "a second YAML document starts here, and a config file has one")
	case document.IsZero():
		return f, nil
	}
	return f, f.readSection(document.Content[0], root)
}

func (f *File) readSection(section *yaml.Node, cmd *cobra.Command) error {
	f.sections[cmd] = map[string]setting{}
	return f.eachEntry(section, func(key, value *yaml.Node) error {
		name := key.Value
		if name == "tokens" && !cmd.HasParent() {
			return f.eachEntry(value, f.readToken)
		}
		i := slices.IndexFunc(cmd.Commands(), func(sub *cobra.Command) bool { return sub.Name() == name })
		isFlag := hasFlag(cmd, name)
		// A key can name both a subcommand and a flag. It then starts a section only if its value is a mapping or empty.
		switch {
		case i >= 0 && (!isFlag || value.Kind == yaml.MappingNode || isEmpty(value)):
			return f.readSection(value, cmd.Commands()[i])
		case !isFlag || name == ConfigFlag:
			return f.errorAt(key, "unknown key %.40q: a key is one of the flags of '%s', without the leading dashes", name, cmd.CommandPath())
		case commandLineOnly[name]:
			return f.errorAt(key, "%w", notASetting(name))
		}
		items := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode && len(value.Content) > 0 {
			items = value.Content
		}
		s := setting{place: f.place(key), file: f.path}
		for _, item := range items {
			text, err := f.text(name, item)
			if err != nil {
				return err
			}
			s.values = append(s.values, text)
		}
		f.sections[cmd][name] = s
		return nil
	})
}

func (f *File) readToken(key, value *yaml.Node) error {
	if !tokenName.MatchString(key.Value) || strings.HasPrefix(key.Value, "0x") {
		return f.errorAt(key, "expected NAME: ADDRESS, with no 0x at the start of the name, and no space, = or comma in it")
	}
	address, err := f.text(key.Value, value)
	f.Tokens = append(f.Tokens, Token{key.Value, address, f.place(key)})
	return err
}

// eachEntry visits the entries of a mapping. It refuses keys that are equal but for letter case.
func (f *File) eachEntry(mapping *yaml.Node, visit func(key, value *yaml.Node) error) error {
	if mapping.Kind != yaml.MappingNode && !isEmpty(mapping) {
		return f.errorAt(mapping, "expected lines of the form 'key: value'")
	}
	lines := map[string]int{}
	for entry := range slices.Chunk(mapping.Content, 2) {
		key, value := entry[0], resolve(entry[1])
		if line, repeated := lines[strings.ToLower(key.Value)]; repeated {
			return f.errorAt(key, "%.40q is already on line %d", key.Value, line)
		}
		lines[strings.ToLower(key.Value)] = key.Line
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) text(name string, node *yaml.Node) (string, error) {
	node = resolve(node)
	if node.Kind != yaml.ScalarNode || isEmpty(node) {
		return "", f.errorAt(node, "%s needs a value, written as on the command line", name)
	}
	return node.Value, nil
}

// lookup returns a flag's setting from the innermost section that has one.
func (f *File) lookup(cmd *cobra.Command, flag string) (setting, bool) {
	for section := cmd; section != nil; section = section.Parent() {
		if s, ok := f.sections[section][flag]; ok && (section.HasParent() || isShared(cmd, flag)) {
			return s, true
		}
	}
	return setting{}, false
}

func (f *File) place(node *yaml.Node) string { return fmt.Sprintf("%s:%d", f.path, node.Line) }

func (f *File) errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.place(node), fmt.Errorf(format, args...))
}

// hasFlag reports whether a command, or any below it, takes a flag.
func hasFlag(cmd *cobra.Command, name string) bool {
	return !builtIn[name] && (cmd.Flag(name) != nil ||
		slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return hasFlag(sub, name) }))
}

func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && (node.Value == "" || node.ShortTag() == "!!null")
}

// resolve follows a YAML alias to the node that it stands for.
func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
