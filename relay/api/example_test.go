package api_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// A Server is an http.Handler. A program that mounts it also calls Run, which sends what is posted.
func ExampleNew() {
	ctx, chain := context.Background(), must(devnet.New(devnet.Config{}))
	defer chain.Close()
	contracts := must(chain.Install(ctx))
	client := contracts.Relays[relay.Bitmap]

	dir := must(os.MkdirTemp("", "journal"))
	defer os.RemoveAll(dir)
	db := must(journal.Open(ctx, filepath.Join(dir, "journal.db")))
	defer db.Close()

	server := must(api.New(ctx, chain.Client(), client, must(db.Journal(ctx, client.Domain(), chain.Client())), api.Config{
		APIKey:  "the-operators-api-key",
		Tokens:  []api.Token{{Token: must(client.Token(ctx, contracts.Token))}},
		Relayer: relayer.Config{Keys: []sender.Signer{relay.NewKey(devnet.Accounts()[0].Key)}},
	}))
	for _, path := range []string{"/v1/info", "/v1/messages"} { // the second needs the API key
		answer := httptest.NewRecorder()
		server.ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, path, http.NoBody))
		fmt.Println(path, answer.Code)
	}
	// Output:
	// /v1/info 200
	// /v1/messages 401
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
