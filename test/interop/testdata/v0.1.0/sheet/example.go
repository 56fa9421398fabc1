package sheet_test

import (
	"fmt"
	"strings"

	"github.com/transferrelay/transferrelay/relay/sheet"
)

func ExampleRead() {
	file, err := sheet.Read(strings.NewReader(`Name;Wallet;Amount
Ann;0x70997970C51812dc3A010C7d01b50e0d17dc79C8;1.250,50
`), sheet.Options{Decimals: 6})
	fmt.Println(file.Rows[0].Name, file.Rows[0].Amount.Dec(), err)

	_, err = sheet.Read(strings.NewReader(`0x70997970C51812dc3A010C7d01b50e0d17dc79C8 1,000
bob.eth 5
`), sheet.Options{Decimals: 6})
	fmt.Println(err)
	// Output:
	// Ann 1250500000 <nil>
	// row 1: amount "1,000" is ambiguous, and no other row shows the decimal mark: write 1000 or 1.0000
	// row 2: "bob.eth" is a name, and names are not looked up: write its address
}
