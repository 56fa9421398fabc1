package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// escaped matches a character that XML cannot hold, as a workbook writes it.
var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// eachElement visits every start tag that visit does not itself read. It reads to the end of the part,
// so that the archive's checksum is verified.
func eachElement(d *xml.Decoder, visit func(*xml.StartElement) error) error {
	var start xml.StartElement // declared once, so that it is allocated once
	for {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var ok bool
		start, ok = token.(xml.StartElement)
		if ok {
			if err := visit(&start); err != nil {
				return err
			}
		}
	}
}

func attribute(element *xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// content is what a cell or a shared string holds.
type content struct {
	text                 string
	hasValue, hasFormula bool
}

// readContent reads to the end of the named element, and joins its value or its runs of text.
func readContent(d *xml.Decoder, name string) (c content, err error) {
	var text []byte
	var inText, inPhonetic bool
	for {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return c, io.ErrUnexpectedEOF
		} else if err != nil {
			return c, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch token.Name.Local {
			case "v", "t":
				inText, c.hasValue = !inPhonetic, true
			case "f":
				c.hasFormula = true
			case "rPh": // a phonetic guide, which is not part of the text
				inPhonetic = true
			}
		case xml.CharData:
			if inText {
				text = append(text, token...)
			}
		case xml.EndElement:
			inText = false
			if token.Name.Local == "rPh" {
				inPhonetic = false
			}
			if token.Name.Local == name {
				c.text = unescape(string(text))
				return c, nil
			}
		}
	}
}

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16) // the pattern has checked it
		return string(rune(r))
	})
}

func (w *Workbook) readSharedStrings(d *xml.Decoder) error {
	return eachElement(d, func(element *xml.StartElement) error {
		if element.Name.Local != "si" {
			return nil
		}
		if len(w.shared) == maxCells {
			return errTooManyCells
		}
		item, err := readContent(d, "si")
		w.shared = append(w.shared, item.text)
		return err
	})
}
