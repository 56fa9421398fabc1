package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/transferrelay/transferrelay/internal/packed"
	"github.com/transferrelay/transferrelay/relay"
)

// spareGas is added to the caps of the frames behind the first when they are tried with more gas. A
// simulation stops at a later frame that fails with less than its cap, so the largest cap would cost
// a request for each. This leaves room for dozens that fail cheaply.
const spareGas = 12_000_000

// diagnoseGas simulates single-message frames again with far more gas than they may use, where a lack of it
// could explain their failure. A wallet that runs out of gas looks like a bad signature, and a token
// behind a proxy looks like a refusal.
func (p *planner) diagnoseGas(ctx context.Context, failed []*frame) error {
	suspects := slices.DeleteFunc(slices.Clone(failed), func(f *frame) bool {
		couldBeGas := isAmbiguous(f.Err) || errors.Is(f.Err, relay.ErrBadSignature) && f.runsPayerCode()
		return !couldBeGas || p.frameOf(f).GasCap == packed.MaxFrameGas
	})
	for len(suspects) > 0 {
		trials := make([]*frame, len(suspects))
		for i, f := range suspects {
			trials[i] = &frame{entries: f.entries, extraGas: spareGas}
		}
		trials[0].extraGas = packed.MaxFrameGas
		trials, err := p.simulate(ctx, trials)
		if err != nil {
			return err
		}
		var again []*frame
		stateChanged := false
		for i, trial := range trials {
			f := suspects[i]
			allowed, needed := p.frameOf(f).GasCap, trial.neededGas()
			switch {
			case trial.Err == nil && needed > allowed:
				f.Err = fmt.Errorf("%w: it needs about %d, and may use %d", relay.ErrOutOfGas, needed, allowed)
			case trial.Err == nil && errors.Is(f.Err, relay.ErrBadSignature): // the wallet asks for more than it uses
				f.Err = fmt.Errorf("%w: it needs more than the %d that it may use", relay.ErrOutOfGas, allowed)
			case stateChanged: // an earlier trial may have made this one cheaper, or taken its funds
				again = append(again, f)
			case trial.Err != nil:
				f.Err = trial.Err
			}
			stateChanged = stateChanged || trial.Err == nil
		}
		suspects = slices.Concat(again, suspects[len(trials):])
	}
	return nil
}
