package gas_test

import (
	"context"
	"fmt"
	"log"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/gas"
)

func ExampleMeasure() {
	report, err := gas.Measure(context.Background(), gas.Options{
		Sections: []gas.Section{gas.Workloads},
		Forks:    []devnet.Fork{devnet.Osaka},
		Variants: []*relay.Variant{relay.Bitmap},
		Size:     10,
	})
	if err != nil {
		log.Fatal(err)
	}
	crowd := gas.Find(report.Workloads, devnet.Osaka, "crowd", "bitmap")
	fmt.Println(crowd.Transfers, "payers spend", crowd.Parts.Nonce, "gas on nonces")
	// Output: 10 payers spend 50000 gas on nonces
}
