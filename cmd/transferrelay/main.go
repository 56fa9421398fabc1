// Command transferrelay signs, relays and measures ERC-20 transfers that execute at most once.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/transferrelay/transferrelay/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once, which is safe too
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
