package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/transferrelay/transferrelay/internal/bom"
)

// lines is a [source] over a file's decoded text, with a line feed after each line.
type lines struct {
	number int    // that of the current line, from 1
	rest   string // all that follows it
}

// readLines reads a file within the limits on size, whatever ends its lines.
func readLines(r io.Reader) (*lines, error) {
	scanner := bufio.NewScanner(bom.NewReader(r))
	scanner.Buffer(make([]byte, maxLineBytes+len("\r\n")), 0)
	scanner.Split(scanLine)
	var text strings.Builder
	number := 1
	for ; scanner.Scan() && len(scanner.Bytes()) <= maxLineBytes; number++ {
		line := scanner.Bytes()
		if text.Len()+len(line) > maxFileBytes {
			return nil, fmt.Errorf("%w: the limit is %d MiB", errTooLarge, maxFileBytes>>20)
		}
		text.Grow(len(line) + 1) // doubles, where Write would grow by a quarter
		text.Write(line)
		text.WriteByte('\n')
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong), len(scanner.Bytes()) > maxLineBytes:
		return nil, fmt.Errorf("%w: line %d is longer than the limit of %d KiB", errTooLarge, number, maxLineBytes>>10)
	case err != nil:
		return nil, fmt.Errorf("read the file: %w", err)
	}
	return &lines{rest: text.String()}, nil
}

// scanLine is bufio.ScanLines that also takes a lone carriage return, which Excel for Mac writes.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (l *lines) next() (current line, more bool) {
	current.text, l.rest, more = strings.Cut(l.rest, "\n")
	l.number++
	current.number = l.number
	return current, more
}

func (l *lines) separators() string { return separators }

func (l *lines) hides(int) bool { return false }

func (l *lines) eachRow(separator rune, visit func(record) error) error {
	reader := newCSV(strings.NewReader(l.rest), separator)
	reader.ReuseRecord = true
	for {
		cells, err := readCells(reader)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read the rows below line %d: %w", l.number, err)
		}
		if !isBlankRow(cells) {
			below, _ := reader.FieldPos(0)
			if err := visit(record{line: l.number + below, cells: cells}); err != nil {
				return err
			}
		}
	}
}

// rowsAhead counts the lines that hold "0x", without parsing any.
func (l *lines) rowsAhead() (count int) {
	for line := range strings.Lines(l.rest) {
		if strings.Contains(line, "0x") {
			count++
		}
	}
	return count
}
