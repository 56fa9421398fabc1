package nonce_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/nonce"
)

// A payer's messages get consecutive nonces, even from two choosers that share only the journal.
func ExampleChooser_Assign() {
	ctx, chain := context.Background(), must(devnet.New(devnet.Config{}))
	defer chain.Close()
	client := must(chain.Install(ctx)).Relays[relay.Bitmap]

	dir := must(os.MkdirTemp("", "journal"))
	defer os.RemoveAll(dir)
	db := must(journal.Open(ctx, filepath.Join(dir, "journal.db")))
	defer db.Close()
	j := must(db.Journal(ctx, client.Domain(), chain.Client()))

	first := relay.Message{From: devnet.Accounts()[1].Address, ValidBefore: *uint256.NewInt(uint64(time.Now().Add(time.Hour).Unix()))}
	second := first
	for _, message := range []*relay.Message{&first, &second} {
		if err := nonce.New(j, client).Assign(ctx, message); err != nil {
			panic(err)
		}
	}
	fmt.Println(new(uint256.Int).Sub(&second.Nonce, &first.Nonce))
	// Output: 1
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
