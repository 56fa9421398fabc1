package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/relay/journal"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the journal, even while it is in use",
		Long: `Copies an SQLite journal to a new, private file. It needs no node. The copy starts on fresh nonces, so
putting it back hands out none twice. To restore it, stop whatever uses the journal, delete the journal
with its -wal and -shm files, and copy the backup to its place. Its API keys are suspended, since some
may have been revoked after it was made: name those that are still good to 'apikey resume'.`,
		Example: "  transferrelay backup journal-2027-01-31.db",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.backup(cmd.Context(), args[0]) },
	}
}

func (a *app) backup(ctx context.Context, path string) error {
	if err := journal.Backup(ctx, a.db, path); err != nil {
		return usage(err)
	}
	return a.result(map[string]string{"backup": path}, "Copied the journal to %s.", path)
}
