// Package xlsx reads the cells of a workbook as text, with what a person would see of each.
//
// Excelize reads the workbook's structure and styles, and applies number formats. The cells are
// streamed here, because excelize's row iterator gives neither a cell's type, style and formula nor
// an error for a damaged sheet, and its other calls load the whole sheet.
package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	maxPackedBytes   = 64 << 20
	maxUnpackedBytes = 256 << 20
	// maxStructureBytes limits the parts that excelize loads whole.
	maxStructureBytes = 16 << 20
	maxCells          = 5_000_000
)

const (
	zipMagic = "PK\x03\x04"
	// compoundMagic starts an .xls file, and also an encrypted .xlsx file.
	compoundMagic = "\xd0\xcf\x11\xe0"
	saveAs        = "save it as .xlsx or CSV"
)

// ErrTooLarge means that a file is past a limit on size.
var ErrTooLarge = errors.New("the file is too large")

// Workbook is an open .xlsx file.
type Workbook struct {
	// Tabs lists the worksheets in order.
	Tabs []Tab

	parts   map[string]*zip.File // by lower-case name
	shared  []string             // the shared strings, to which cells refer by index
	formats *formats
	// cells and textBytes count what has been read from all sheets, which shared strings and
	// empty cells can make far more than the file's size.
	cells, textBytes int
}

// Tab is a worksheet that has not been read.
type Tab struct {
	Name   string
	Hidden bool
	part   string
}

// Detect reports whether a file starts as a workbook of any kind does, and not as text.
func Detect(r *bufio.Reader) (bool, error) {
	start, err := r.Peek(len(zipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return false, fmt.Errorf("read the file: %w", err)
	}
	return string(start) == zipMagic || string(start) == compoundMagic, nil
}

// Open reads a workbook's structure. The error for another kind of workbook says which kind it is.
func Open(r io.Reader) (*Workbook, error) {
	w := &Workbook{parts: map[string]*zip.File{}}
	if err := w.unzip(r); err != nil {
		return nil, err
	}
	if err := w.checkKind(); err != nil {
		return nil, err
	}
	if err := w.readStructure(); err != nil {
		return nil, damaged(err)
	}
	return w, nil
}

func damaged(err error) error {
	if errors.Is(err, ErrTooLarge) {
		return err
	}
	return fmt.Errorf("the workbook is damaged: %w", err)
}

func (w *Workbook) unzip(r io.Reader) error {
	packed, err := io.ReadAll(io.LimitReader(r, maxPackedBytes+1))
	switch {
	case err != nil:
		return fmt.Errorf("read the file: %w", err)
	case len(packed) > maxPackedBytes:
		return fmt.Errorf("%w: the limit for a workbook is %d MiB", ErrTooLarge, maxPackedBytes>>20)
	case bytes.HasPrefix(packed, []byte(compoundMagic)):
		// An encrypted workbook has a stream of this name, in UTF-16.
		encryptedStream := strings.Join(strings.Split("EncryptedPackage", ""), "\x00")
		if bytes.Contains(packed, []byte(encryptedStream)) {
			return errors.New("the workbook is encrypted: save a copy with no password")
		}
		return errors.New("the file is in Excel's old .xls format: " + saveAs)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return damaged(err)
	}
	// archive/zip fails on a part that unpacks to more than its stated size.
	room := uint64(maxUnpackedBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return fmt.Errorf("%w: the limit for a workbook is %d MiB unpacked", ErrTooLarge, maxUnpackedBytes>>20)
		}
		room -= part.UncompressedSize64
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return nil
}

func (w *Workbook) checkKind() error {
	switch {
	case w.parts["content.xml"] != nil, w.parts["meta-inf/manifest.xml"] != nil:
		return errors.New("the file is an OpenDocument (.ods) file: " + saveAs)
	case w.parts["index/document.iwa"] != nil, w.parts["index.zip"] != nil:
		return errors.New("the file is an Apple Numbers (.numbers) file: export it as .xlsx or CSV")
	case w.parts["xl/workbook.bin"] != nil:
		return errors.New("the file is a binary (.xlsb) workbook: " + saveAs)
	case w.parts[workbookPart] == nil:
		return errors.New("the file is a zip archive, and not an .xlsx workbook")
	}
	return nil
}

const (
	workbookPart = "xl/workbook.xml"
	linksPart    = "xl/_rels/workbook.xml.rels"
)

// readStructure reads the list of sheets, the styles and the strings that the sheets share.
func (w *Workbook) readStructure() error {
	file, err := w.openParts("[content_types].xml", "_rels/.rels", workbookPart, linksPart, "xl/styles.xml")
	if err != nil {
		return err
	}
	defer file.Close()
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return err
	}
	w.formats = newFormats(file, properties.Date1904 != nil && *properties.Date1904)

	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	if err := w.decode(linksPart, func(d *xml.Decoder) error { return d.Decode(&links) }); err != nil {
		return err
	}
	worksheets := map[string]string{}
	for _, link := range links.Relationship {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		switch kind := path.Base(link.Type); {
		case kind == "worksheet":
			worksheets[link.ID] = part
		case kind == "sharedStrings" && w.shared == nil:
			if err := w.decode(part, w.readSharedStrings); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	for _, sheet := range file.WorkBook.Sheets.Sheet {
		if part, ok := worksheets[sheet.ID]; ok {
			w.Tabs = append(w.Tabs, Tab{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible", part: part})
			delete(worksheets, sheet.ID)
		}
	}
	if len(w.Tabs) == 0 {
		return errors.New("it has no worksheet")
	}
	return nil
}

// openParts gives excelize only the named parts, since it unpacks every part that it is given.
func (w *Workbook) openParts(names ...string) (*excelize.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		part := w.parts[name]
		if part == nil {
			continue
		}
		if part.UncompressedSize64 > maxStructureBytes {
			return nil, fmt.Errorf("%w: the limit for a workbook's %s is %d MiB", ErrTooLarge, name, maxStructureBytes>>20)
		}
		if err := archive.Copy(part); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return excelize.OpenReader(&packed)
}

// decode streams one part of the archive through read.
func (w *Workbook) decode(name string, read func(*xml.Decoder) error) error {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return fmt.Errorf("%q: %w", name, fs.ErrNotExist)
	}
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return read(xml.NewDecoder(bufio.NewReaderSize(r, 64<<10)))
}
