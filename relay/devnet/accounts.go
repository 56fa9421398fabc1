package devnet

import (
	"crypto/ecdsa"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// accountEther is what each development account starts with.
const accountEther = 10_000

// Account is a funded development account. Its key is public knowledge: never use it on a real network.
type Account struct {
	Address common.Address
	Key     *ecdsa.PrivateKey
}

// Accounts returns the ten accounts that the chain funds, which are also anvil's and Hardhat's.
func Accounts() []Account { return slices.Clone(accounts()) }

var accounts = sync.OnceValue(func() []Account {
	all := make([]Account, len(developmentKeys))
	for i, hex := range developmentKeys {
		key := crypto.ToECDSAUnsafe(common.FromHex(hex))
		all[i] = Account{Address: crypto.PubkeyToAddress(key.PublicKey), Key: key}
	}
	return all
})

// developmentKeys derive from the mnemonic "test test test test test test test test test test test junk".
var developmentKeys = []string{
	"0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80",
	"0x59c6995e998f97a5a0044966f0945389dc9e86dae88c7a8412f4603b6b78690d",
	"0x5de4111afa1a4b94908f83103eb1f1706367c2e68ca870fc3fb9a804cdab365a",
	"0x7c852118294e51e653712a81e05800f419141751be58f605c371e15141b007a6",
	"0x47e179ec197488593b187f80a00eb0da91f1b9d0b13f8733639f19c30a34926a",
	"0x8b3a350cf5c34c9194ca85829a2df0ec3153be0318b5e2d3348e872092edffba",
	"0x92db14e403b83dfe3df233f83dfa3a0d7096f21ca9b0d6d6b8d88b2b4ec1564e",
	"0x4bbbf85ce3377467afe5d46f804f221813b2bb87f24d81f60f1fcdbf7cbf4356",
	"0xdbda1821b80551c9d65939329250298aa3472ba22feea921c0cf5d620ea67b97",
	"0x2a871d0798f97d79848a013d4936a73bf4cc922c825d33c1cf7073dff6d409c6",
}
