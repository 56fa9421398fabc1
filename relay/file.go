package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/bom"
)

// Limits on a file of messages, which bound the memory that reading one takes.
const (
	maxDocuments          = 1_000_000
	maxDocumentBytes      = 1 << 20
	maxFilePayments       = 2 * maxDocuments // each message may have a fee line
	maxFileSignatureBytes = 256 << 20
)

// ReadMessages reads a file of signed messages, as [ReadDocuments] does.
func ReadMessages(r io.Reader) ([]*Signed, error) {
	documents, err := ReadDocuments(r)
	if err != nil {
		return nil, err
	}
	messages := make([]*Signed, len(documents))
	for i := range documents {
		if messages[i], err = documents[i].signedMessage(); err != nil {
			return nil, fmt.Errorf("line %d: %w", documents[i].Line, err)
		}
	}
	return messages, nil
}

// ReadDocuments reads a sequence of JSON objects, or of arrays of them, with any white space between, up to a
// million objects and two million payments. An error names the line and the cause.
func ReadDocuments(r io.Reader) ([]Document, error) {
	source := &lineCounter{source: bom.NewReader(r)}
	file := documentReader{source: source, decoder: json.NewDecoder(source)}
	for file.decoder.More() {
		if err := file.readValue(); err != nil {
			return nil, err
		}
	}
	if _, err := file.decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, file.errorHere(err)
	}
	return file.documents, nil
}

type documentReader struct {
	source    *lineCounter
	decoder   *json.Decoder
	documents []Document

	payments, signatureBytes int // of the documents
}

// readValue reads an object or an array. It decodes an array's elements one at a time, so that the size limit
// applies to each.
func (f *documentReader) readValue() error {
	if first, _ := f.peek(); first != '[' {
		return f.readObject()
	}
	if _, err := f.decoder.Token(); err != nil {
		return f.errorHere(err)
	}
	for f.decoder.More() {
		if err := f.readObject(); err != nil {
			return err
		}
	}
	if _, err := f.decoder.Token(); err != nil {
		return f.errorHere(err)
	}
	return nil
}

func (f *documentReader) readObject() error {
	if len(f.documents) == maxDocuments {
		return f.errorHere(fmt.Errorf("a file holds at most %d messages", maxDocuments))
	}
	_, start := f.peek()
	f.source.limit = start + maxDocumentBytes

	var object json.RawMessage
	if err := f.decoder.Decode(&object); err != nil {
		return lineError(f.source.line(start), err)
	}
	line := f.source.line(f.decoder.InputOffset() - int64(len(object)))
	var document Document
	if err := document.UnmarshalJSON(object); err != nil {
		return lineError(line, err)
	}
	if err := f.count(&document); err != nil {
		return lineError(line, err)
	}
	document.Line = line
	f.documents = append(f.documents, document)
	return nil
}

// count adds the parts of a document that vary in size to the file's totals.
func (f *documentReader) count(document *Document) error {
	if m := document.Message; m != nil {
		f.payments += len(m.Payments)
		f.signatureBytes += len(m.Signature) + len(lo.FromPtr(m.Permit).Signature)
	}
	f.signatureBytes += len(lo.FromPtr(document.Cancellation).Signature)
	switch {
	case f.payments > maxFilePayments:
		return fmt.Errorf("a file holds at most %d payments", maxFilePayments)
	case f.signatureBytes > maxFileSignatureBytes:
		return fmt.Errorf("a file holds at most %d bytes of signatures", maxFileSignatureBytes)
	}
	return nil
}

// peek returns the first byte of the next value and its offset, as far as the decoder has read.
func (f *documentReader) peek() (first byte, offset int64) {
	buffered, offset := f.decoder.Buffered(), f.decoder.InputOffset()
	for next := make([]byte, 1); ; offset++ {
		if n, _ := buffered.Read(next); n == 0 || !slices.Contains([]byte(", \t\r\n"), next[0]) {
			return next[0], offset
		}
	}
}

func (f *documentReader) errorHere(err error) error {
	return lineError(f.source.line(f.decoder.InputOffset()), err)
}

func lineError(line int, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends in the middle of its JSON")
	} else if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("invalid JSON: %w", err)
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// lineCounter is a reader that maps byte offsets to line numbers, and fails if it is read past limit.
type lineCounter struct {
	source   io.Reader
	offset   int64
	limit    int64
	earlier  int     // how many line breaks precede the offset last passed to line
	upcoming []int64 // the offsets of the later line breaks read so far
}

func (c *lineCounter) Read(p []byte) (int, error) {
	if c.offset > max(c.limit, maxDocumentBytes) {
		return 0, fmt.Errorf("a message is longer than %d bytes", maxDocumentBytes)
	}
	n, err := c.source.Read(p)
	for i, b := range p[:n] {
		if b == '\n' {
			c.upcoming = append(c.upcoming, c.offset+int64(i))
		}
	}
	c.offset += int64(n)
	return n, err
}

// line returns the line number of an offset. Successive calls must not decrease the offset.
func (c *lineCounter) line(offset int64) int {
	before, _ := slices.BinarySearch(c.upcoming, offset)
	c.earlier += before
	c.upcoming = c.upcoming[before:]
	return c.earlier + 1
}
