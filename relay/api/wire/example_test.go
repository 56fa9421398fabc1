package wire_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// The body of a webhook is an Event.
func ExampleEvent() {
	body := `{"type": "message.changed", "data": {"cursor": 7, "status": "executed", "final": true, "reference": "order 1042",
		"payments": [{"to": "0x70997970C51812dc3A010C7d01b50e0d17dc79C8", "amount": "1500000"}]}}`
	var event wire.Event
	if err := json.Unmarshal([]byte(body), &event); err != nil {
		log.Fatal(err)
	}
	fmt.Println(event.Data.Reference, event.Data.Status, event.Data.Payments[0].Amount)
	// Output: order 1042 executed 1500000
}
