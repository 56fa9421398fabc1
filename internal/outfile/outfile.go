// Package outfile writes the files that a command leaves behind, such as receipts.
package outfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// HoldsData reports whether writing to a path would destroy something: it is a regular file, and not empty.
func HoldsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// Numbered returns the nth name of a series: a.csv, a.2.csv, a.3.csv.
func Numbered(path string, n int) string {
	if n == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, extension), n, extension)
}

// Write writes a file that only its owner can read. A file that holds data is replaced atomically, once the
// new one is complete.
func Write(path string, write func(io.Writer) error) error {
	if !HoldsData(path) { // it may be a device or a pipe, which cannot be replaced
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // cleans up after a failure; after the rename there is nothing to remove
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
