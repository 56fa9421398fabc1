package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/transferrelay/transferrelay/relay/sheet"
)

// columnsFlag is --column, which is given once for each role, and once for each column to ignore.
type columnsFlag struct{ sheet.Columns }

func (f *columnsFlag) Set(text string) error {
	role, name, _ := strings.Cut(text, "=")
	column, isRole := map[string]*string{"to": &f.To, "amount": &f.Amount, "token": &f.Token}[role]
	switch {
	case !isRole && role != "ignore", strings.TrimSpace(name) == "":
		return errors.New("expected to=NAME, amount=NAME, token=NAME or ignore=NAME, where NAME is a column's header")
	case role == "ignore":
		f.Ignore = append(f.Ignore, name)
		return nil
	case *column != "":
		return fmt.Errorf("the %s column is already %q", role, *column)
	}
	*column = name
	return nil
}

func (*columnsFlag) String() string { return "" }

func (*columnsFlag) Type() string { return "ROLE=NAME" }
