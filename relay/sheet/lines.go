package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines yields a file's decoded lines, whatever ends them, and enforces the limits on size. As an
// io.Reader it yields the lines that are left, each ended by a line feed.
type lines struct {
	scanner *bufio.Scanner
	number  int // of the current line, from 1
	size    int
	unread  bytes.Buffer
	err     error // why next returned false; nil at the end of the file
}

func newLines(r io.Reader) *lines {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	scanner.Buffer(nil, MaxLineBytes+len("\r\n"))
	scanner.Split(scanLine)
	return &lines{scanner: scanner}
}

func (l *lines) next() bool {
	if l.err != nil {
		return false
	}
	more := l.scanner.Scan()
	l.number++
	l.size += len(l.scanner.Bytes()) + 1
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong), len(l.scanner.Bytes()) > MaxLineBytes:
		l.err = fmt.Errorf("%w: line %d is longer than the limit of %d KiB", ErrTooLarge, l.number, MaxLineBytes>>10)
	case err != nil:
		l.err = fmt.Errorf("read line %d: %w", l.number, err)
	case more && l.size > MaxFileBytes:
		l.err = fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, MaxFileBytes>>20)
	}
	return more && l.err == nil
}

func (l *lines) text() string { return l.scanner.Text() }

func (l *lines) Read(p []byte) (int, error) {
	if l.unread.Len() == 0 {
		if !l.next() {
			return 0, io.EOF // the caller finds any other cause in l.err
		}
		l.unread.Write(l.scanner.Bytes())
		l.unread.WriteByte('\n')
	}
	return l.unread.Read(p)
}

// scanLine is bufio.ScanLines that also takes a lone carriage return, which Excel for Mac writes.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
