package gasbench

import (
	"context"

	"github.com/ethereum/go-ethereum/core/vm"

	"github.com/transferrelay/transferrelay/relay/devnet"
)

// SlotPrice is the gas of one SSTORE that changes a cold slot, state gas included. Reading the slot first, as a nonce
// check must, adds nothing on Osaka and one warm access on Amsterdam (EIP-8038).
type SlotPrice struct {
	Fork  devnet.Fork `json:"fork"`
	Empty uint64      `json:"emptySlot"`
	Used  uint64      `json:"usedSlot"`
}

// slotWriter is a contract that writes the block number to slot 0. Its first call fills an empty slot, and its second
// changes a used one.
func slotWriter() contender {
	writer := contract{address: addressOf("slot writer"), code: []byte{byte(vm.NUMBER), byte(vm.PUSH0), byte(vm.SSTORE)}}
	return contender{name: "a lone write", contracts: []contract{writer}, spender: writer.address, holdsNonces: true}
}

func measurePrices(ctx context.Context, fork devnet.Fork, writer contender) ([]SlotPrice, error) {
	return withChain(fork, plainToken(), writer, nil, func(tc *tracedChain) ([]SlotPrice, error) {
		price := SlotPrice{Fork: fork}
		for _, gas := range []*uint64{&price.Empty, &price.Used} {
			if err := tc.mine(ctx, fromSubmitter(writer.spender, nil)); err != nil {
				return nil, err
			}
			*gas = tc.tracer.take().Nonce
		}
		return []SlotPrice{price}, nil
	})
}
