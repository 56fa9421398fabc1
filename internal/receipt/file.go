package receipt

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/transferrelay/transferrelay/internal/outfile"
)

// Save writes the receipt at path, and returns the path that it used. If an earlier receipt there has facts that this
// one lacks, Save uses a numbered name instead, such as receipt.2.csv. It never replaces a file that is not a
// receipt.
func (r *Receipt) Save(path string) (string, error) {
	path, err := r.freePath(path)
	if err != nil {
		return "", err
	}
	return path, r.saveAt(path)
}

// SaveAs is [Receipt.Save] for a path that a script will read, so it is the earlier receipt that gets a
// numbered name. It returns that name, or "" if nothing had to move.
func (r *Receipt) SaveAs(path string) (moved string, err error) {
	free, err := r.freePath(path)
	if err != nil {
		return "", err
	}
	if free != path {
		for n := 2; moved == "" || outfile.HoldsData(moved); n++ {
			moved = outfile.Numbered(path, n)
		}
		if err := os.Rename(path, moved); err != nil {
			return "", err
		}
	}
	return moved, r.saveAt(path)
}

// freePath returns the first of path and its numbered names that is empty, or holds a receipt that this one
// supersedes.
func (r *Receipt) freePath(path string) (string, error) {
	for n := 1; ; n++ {
		candidate := outfile.Numbered(path, n)
		if !outfile.HoldsData(candidate) {
			return candidate, nil
		}
		if old, err := read(candidate); err != nil || r.supersedes(old) {
			return candidate, err
		}
	}
}

// saveAt writes the format that the path's extension names, or else that of the table.
func (r *Receipt) saveAt(path string) error {
	formatted := *r
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xlsx":
		formatted.Table.Workbook = true
	case ".csv":
		formatted.Table.Workbook = false
	}
	return outfile.Write(path, formatted.Write)
}
