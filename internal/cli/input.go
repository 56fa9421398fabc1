package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// interruptible lets Ctrl-C end a read that may block for ever.
func interruptible[T any](ctx context.Context, read func() (T, error)) (value T, err error) {
	var got T
	done := make(chan error, 1)
	go func() {
		var err error
		got, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return got, err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// readInput parses a file, or standard input for "-". Any fault is a usage error that names the file.
func readInput[T any](ctx context.Context, a *app, path string, parse func(io.Reader) (T, error)) (value T, err error) {
	source, name := a.stdin, "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return value, usage(err)
		}
		defer file.Close()
		source, name = file, path
	}
	if value, err = interruptible(ctx, func() (T, error) { return parse(source) }); err != nil {
		return value, usagef("%s: %w", name, err)
	}
	return value, nil
}

// readDocuments reads a file of messages or cancellations. Unless told which relay to use, the
// command then takes the one that the file names.
func (a *app) readDocuments(ctx context.Context, path string) ([]relay.Document, error) {
	documents, err := readInput(ctx, a, path, func(r io.Reader) ([]relay.Document, error) {
		documents, err := relay.ReadDocuments(r)
		if err == nil && len(documents) == 0 {
			err = errors.New("it holds no message")
		}
		return documents, err
	})
	if err == nil && a.relay == "" {
		a.relay = documents[0].Domain().Relay.Hex()
	}
	return documents, err
}

// reference is a message that an argument names, by its id or by a file that holds it.
type reference struct {
	id      common.Hash
	message *relay.Signed // nil if only the id is known
}

var messageID = regexp.MustCompile(`^0x[0-9a-fA-F]{64}$`)

// readReferences reads arguments that are ids or files of messages.
func (a *app) readReferences(ctx context.Context, args []string) (references []reference, err error) {
	for _, arg := range args {
		if messageID.MatchString(arg) {
			references = append(references, reference{id: common.HexToHash(arg)})
			continue
		}
		if _, err := os.Stat(arg); err != nil && strings.HasPrefix(arg, "0x") {
			return nil, usagef("%.80q is neither a file nor a message id, which is 0x and 64 hex digits", arg)
		}
		documents, err := a.readDocuments(ctx, arg)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			if document.Message == nil {
				return nil, usagef("%s: line %d: expected a message, not a cancellation", arg, document.Line)
			}
			references = append(references, reference{document.Message.ID(), document.Message})
		}
	}
	return references, nil
}

// confirm asks a question, and returns an error unless the answer is yes.
func (a *app) confirm(ctx context.Context, question string) error {
	if a.yes {
		return nil
	}
	fmt.Fprintf(a.stderr, "%s [y/N] ", question)
	answer, err := interruptible(ctx, func() (string, error) { return bufio.NewReader(a.stdin).ReadString('\n') })
	if !isTerminal(a.stdin) || err != nil {
		fmt.Fprintln(a.stderr)
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	switch {
	case answer == "y" || answer == "yes":
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case answer == "" && err != nil:
		return usagef("no answer, so nothing was sent. Add --yes to go ahead without the question")
	}
	return errors.New("declined, so nothing was sent")
}
