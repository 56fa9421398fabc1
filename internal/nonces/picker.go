package nonces

import (
	"math"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// farAhead is the delay beyond which a scheduled message goes in a separate lane. In an ordinary lane, it
	// would keep the window from moving until it became valid.
	farAhead = time.Hour
	// laneLength is how many nonces a lane hands out. It bounds which nonces a lane can run into.
	laneLength = 1 << 24
	// leasesTried bounds the ended leases that one choice looks through for a nonce to lease again.
	leasesTried = 256
	// leaseMemory is how long an ended lease waits for another caller before its nonce is left unused.
	leaseMemory = 7 * 24 * time.Hour
)

// choice is a nonce that has been picked for a message.
type choice struct {
	store.Reservation
	reused bool // it is that of an ended lease
}

// picker picks one issuer's nonces, during one commit.
type picker struct {
	*Chooser
	issuer common.Address
	leased bool // the nonce is only leased; there is then only one message
	reuse  bool // it may be that of an ended lease

	book   *store.NonceBook
	lanes  []*store.Lane
	limits map[*store.Lane]int64 // the first seq that each lane must not hand out
	moved  []*store.Lane         // those that have handed out a nonce, the latest last
}

func (p *picker) pickAll(book *store.NonceBook, messages []*relay.Message) (chosen []choice, err error) {
	p.book = book
	p.limits = map[*store.Lane]int64{}
	if p.leased && p.issuer != messages[0].From {
		all, payers, err := book.CountLeases(p.issuer, messages[0].From, p.now().Unix())
		if err != nil {
			return nil, err
		}
		if all >= policy.MaxLeases || payers >= policy.MaxLeasesPerPayer {
			return nil, errTooManyLeases
		}
	}
	if p.lanes, err = book.Lanes(p.issuer); err != nil {
		return nil, err
	}
	var reserved []store.Reservation
	for _, m := range messages {
		c, err := p.pick(p.isFar(m))
		if err != nil {
			return nil, err
		}
		c.Payer, c.ValidBefore = m.From, unixtime.Seconds(m.ValidBefore)
		if p.leased {
			c.LeaseEnds = p.leaseEnd(c)
		}
		chosen = append(chosen, c)
		if p.leased || p.window() > 0 || p.issuer != m.From {
			reserved = append(reserved, c.Reservation)
		}
	}
	if err := book.PutLanes(p.issuer, p.moved...); err != nil {
		return nil, err
	}
	return chosen, book.Reserve(reserved...)
}

// leaseEnd returns when a new lease ends. The lease of a payer's own nonce lasts until its message expires, since anyone
// could submit that. An issuer's need not: only the issuer can submit the message, and refuses it once the nonce
// is leased to someone else.
func (p *picker) leaseEnd(c choice) int64 {
	end := p.now().Add(policy.LeaseTime).Unix()
	if c.Issuer == c.Payer {
		return max(end, c.ValidBefore)
	}
	return end
}

func (c *Chooser) isFar(m *relay.Message) bool {
	return c.window() > 0 && unixtime.Seconds(m.ValidAfter) > c.now().Add(farAhead).Unix()
}

func (c *Chooser) window() int64 { return int64(c.variant.Window()) }

func (c *Chooser) nonce(issuer common.Address, l *store.Lane, seq int64) uint256.Int {
	return c.variant.Nonce(issuer, *uint256.NewInt(uint64(l.Number)), uint64(seq))
}

// seqIn returns a nonce's place in a lane, if the lane has it or can run into it.
func (c *Chooser) seqIn(l *store.Lane, key store.NonceKey) (seq int64, ok bool) {
	first := c.nonce(key.Issuer, l, 0)
	offset := new(uint256.Int).Sub(&key.Nonce, &first) // a nonce below the lane wraps round
	return int64(offset.Uint64()), offset.LtUint64(laneLength)
}

func (p *picker) pick(far bool) (c choice, err error) {
	if p.reuse {
		c, err = p.endedLease(far)
		if err != nil || c.reused {
			return c, err
		}
	}
	for {
		l, err := p.laneWithRoom(far)
		if err != nil {
			return c, err
		}
		c.NonceKey = store.NonceKey{Issuer: p.issuer, Nonce: p.nonce(p.issuer, l, l.Next)}
		c.Lane = l.Number
		l.Next++
		if handPicked, err := p.book.IsReserved(c.NonceKey); err != nil || !handPicked {
			return c, err
		}
	}
}

// endedLease returns a nonce to lease again, if there is one. It forgets those that it finds useless:
// their lanes are retired, or have handed out a nonce that would evict them.
func (p *picker) endedLease(far bool) (choice, error) {
	if err := p.book.ForgetLeases(p.now().Add(-leaseMemory).Unix()); err != nil {
		return choice{}, err
	}
	ended, err := p.book.EndedLeases(p.issuer, p.now().Unix(), leasesTried)
	if err != nil {
		return choice{}, err
	}
	for _, lease := range ended {
		l := findLane(p.lanes, lease.Lane)
		if l == nil || lane.Evicts(p.variant, p.nonce(p.issuer, l, l.Next-1), lease.Nonce) {
			if err := p.book.Forget(lease); err != nil {
				return choice{}, err
			}
		} else if l.Far == far {
			return choice{Reservation: lease, reused: true}, nil
		}
	}
	return choice{}, nil
}

// laneWithRoom returns a lane whose next number cannot evict a live message.
func (p *picker) laneWithRoom(far bool) (*store.Lane, error) {
	if last := lo.LastOrEmpty(p.moved); last != nil && last.Far == far && last.Next < p.limits[last] {
		return last, nil
	}
	for i := 0; ; i++ {
		for i == len(p.lanes) {
			number := lane.Fresh()
			taken, err := p.book.HasLane(p.issuer, number)
			if err != nil {
				return nil, err
			}
			if !taken && findLane(p.lanes, number) == nil {
				p.lanes = append(p.lanes, &store.Lane{Number: number, Far: far})
			}
		}
		l := p.lanes[i]
		if l.Far != far {
			continue
		}
		if _, known := p.limits[l]; !known {
			limit, err := p.limit(l)
			if err != nil {
				return nil, err
			}
			p.limits[l] = limit
		}
		if l.Next < p.limits[l] {
			p.moved = append(p.moved, l)
			return l, nil
		}
	}
}

// limit returns the first seq that a lane must not hand out. On a sliding relay, that is a window past
// its oldest nonce that is reserved or leased.
func (p *picker) limit(l *store.Lane) (int64, error) {
	if p.window() == 0 {
		return laneLength, nil
	}
	held, err := p.book.Between(p.issuer, p.nonce(p.issuer, l, 0), p.nonce(p.issuer, l, l.Next), p.now().Unix(), math.MinInt64, 1)
	oldest := l.Next
	for _, r := range held {
		if seq, ok := p.seqIn(l, r.NonceKey); ok {
			oldest = min(oldest, seq)
		}
	}
	return min(oldest+p.window(), laneLength), err
}

func findLane(lanes []*store.Lane, number int64) *store.Lane {
	return lo.FindOrElse(lanes, nil, func(l *store.Lane) bool { return l.Number == number })
}
