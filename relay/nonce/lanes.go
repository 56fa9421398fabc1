package nonce

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// farAhead is the delay beyond which a scheduled message goes in a lane for such messages. Among
// prompt ones it would stop their lane's window from moving until its day came.
const farAhead = time.Hour

// picker is one issuer's nonces, during one commit.
type picker struct {
	*Chooser
	book   *journal.NonceBook
	issuer common.Address
	lanes  []*journal.Lane
	free   []journal.Reservation
	moved  []*journal.Lane
}

func (c *Chooser) reserve(book *journal.NonceBook, issuer common.Address, messages []*relay.Message, freeAt int64) ([]journal.Reservation, error) {
	if freeAt != journal.Never {
		all, payers, err := book.Leases(issuer, messages[0].From, c.now().Unix())
		if err != nil {
			return nil, err
		}
		if all >= MaxLeases || payers >= MaxLeasesPerPayer {
			return nil, errTooManyLeases
		}
	}
	p := &picker{Chooser: c, book: book, issuer: issuer}
	if err := p.load(len(messages)); err != nil {
		return nil, err
	}
	chosen := make([]journal.Reservation, len(messages))
	for i, m := range messages {
		r, err := p.pick(c.isFar(m))
		if err != nil {
			return nil, err
		}
		r.Payer, r.ValidBefore, r.FreeAt, r.Checked = m.From, relay.Seconds(m.ValidBefore), freeAt, 0
		chosen[i] = r
	}
	if err := book.PutLanes(issuer, p.moved...); err != nil {
		return nil, err
	}
	return chosen, book.Put(chosen...)
}

func (c *Chooser) isFar(m *relay.Message) bool {
	return c.window() > 0 && relay.Seconds(m.ValidAfter) > c.now().Add(farAhead).Unix()
}

func (c *Chooser) window() int64 { return int64(c.variant.Window()) }

func (c *Chooser) nonce(issuer common.Address, lane, seq int64) uint256.Int {
	return c.variant.Nonce(issuer, *uint256.NewInt(uint64(lane)), uint64(seq))
}

// load reads the lanes and the free nonces, and forgets those free ones that can no longer be used.
func (p *picker) load(wanted int) (err error) {
	if p.lanes, err = p.book.Lanes(p.issuer); err != nil {
		return err
	}
	free, err := p.book.Free(p.issuer, p.now().Unix(), wanted+2*int(p.window()))
	if err != nil {
		return err
	}
	var useless []journal.Reservation
	for _, r := range free {
		lane := findLane(p.lanes, r.Lane)
		if lane == nil || lane.Retired || p.window() > 0 && lane.Next-r.Seq > p.window() {
			useless = append(useless, r)
		} else {
			p.free = append(p.free, r)
		}
	}
	return p.book.Delete(useless...)
}

// pick prefers a nonce that has become free to a new one.
func (p *picker) pick(far bool) (journal.Reservation, error) {
	for i, r := range p.free {
		// New numbers come only once a kind of lane has no free ones, so r is still in its window.
		if lane := findLane(p.lanes, r.Lane); lane.Far == far {
			p.free[i] = p.free[0]
			p.free, lane.Oldest = p.free[1:], min(lane.Oldest, r.Seq)
			return r, nil
		}
	}
	for {
		lane := p.laneWithRoom(far)
		r := journal.Reservation{Issuer: p.issuer, Nonce: p.nonce(p.issuer, lane.Number, lane.Next), Lane: lane.Number, Seq: lane.Next}
		lane.Next++
		if handPicked, err := p.book.Get(p.issuer, r.Nonce); err != nil || handPicked == nil {
			return r, err
		}
	}
}

// laneWithRoom returns a lane whose next number cannot evict a live message.
func (p *picker) laneWithRoom(far bool) *journal.Lane {
	hasRoom := func(l *journal.Lane) bool {
		return !l.Retired && l.Far == far && (p.window() == 0 || l.Next-l.Oldest < p.window())
	}
	if n := len(p.moved); n > 0 && hasRoom(p.moved[n-1]) {
		return p.moved[n-1]
	}
	i := slices.IndexFunc(p.lanes, hasRoom)
	if i < 0 {
		i, p.lanes = len(p.lanes), append(p.lanes, &journal.Lane{Number: p.freshLane(), Far: far})
	}
	p.moved = append(p.moved, p.lanes[i])
	return p.lanes[i]
}

// freshLane is random because the chain cannot show what another machine has signed. It leaves the
// low lanes to people and programs that count from zero.
func (p *picker) freshLane() int64 {
	const lowest, limit = 1 << 16, 1 << 32
	for {
		if lane := lowest + rand.Int64N(limit-lowest); findLane(p.lanes, lane) == nil {
			return lane
		}
	}
}

func findLane(lanes []*journal.Lane, number int64) *journal.Lane {
	if i := slices.IndexFunc(lanes, func(l *journal.Lane) bool { return l.Number == number }); i >= 0 {
		return lanes[i]
	}
	return nil
}
