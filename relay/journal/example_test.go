package journal_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/transferrelay/transferrelay/relay/journal"
)

// A journal can be copied while it is in use, and the copy opens like any other.
func ExampleBackup() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "journal")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	live, copied := filepath.Join(dir, "journal.db"), filepath.Join(dir, "backup.db")

	db, err := journal.Open(ctx, live)
	if err != nil {
		log.Panic(err)
	}
	defer db.Close()
	fmt.Println(journal.Backup(ctx, live, copied))

	backup, err := journal.Open(ctx, copied)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(backup.Close())
	// Output:
	// <nil>
	// <nil>
}
