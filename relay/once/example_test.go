package once_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/once"
)

// Signing an invoice again gives the same message, and signing it for another amount is refused.
func ExampleGuard_ApplyID() {
	ctx, chain := context.Background(), must(devnet.New(devnet.Config{}))
	defer chain.Close()
	contracts := must(chain.Install(ctx))
	client := contracts.Relays[relay.Bitmap]

	dir := must(os.MkdirTemp("", "journal"))
	defer os.RemoveAll(dir)
	db := must(journal.Open(ctx, filepath.Join(dir, "journal.db")))
	defer db.Close()
	guard := once.New(must(db.Journal(ctx, client.Domain(), chain.Client())), client)

	prepare := func(amount uint64, now time.Time) (*relay.Message, error) {
		id, message := once.ID{Label: "invoice-1041"}, &relay.Message{
			Domain: client.Domain(), From: devnet.Accounts()[1].Address, Token: contracts.Token,
			Payments:    []relay.Payment{{To: devnet.Accounts()[2].Address, Amount: *uint256.NewInt(amount)}},
			ValidBefore: *uint256.NewInt(uint64(now.Add(relay.DefaultLifetime).Unix())),
		}
		paid, err := guard.ApplyID(ctx, id, message, now)
		if err != nil {
			return nil, err
		}
		return message, guard.RememberID(ctx, id, message, now, paid)
	}

	first, retry := must(prepare(100, time.Now())), must(prepare(100, time.Now().Add(time.Hour)))
	fmt.Println("the same message:", retry.ID() == first.ID())
	_, err := prepare(200, time.Now())
	fmt.Println("refused:", errors.Is(err, once.ErrIDUsed))
	// Output:
	// the same message: true
	// refused: true
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
