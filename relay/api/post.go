package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/internal/policy"
	"github.com/transferrelay/transferrelay/relay/internal/store"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

type postInput struct {
	Reference string `query:"reference" maxLength:"200" doc:"Stored with new messages that were not prepared with one. It needs the API key"`
	RawBody   []byte
}

func (s *Server) post(ctx context.Context, in *postInput) ([]wire.Report, error) {
	c := callerOf(ctx)
	if err := c.checkReference("query.reference", in.Reference); err != nil {
		return nil, err
	}
	reports, requests, err := c.readMessages(in.RawBody)
	if err != nil {
		return nil, err
	}
	if err := c.spend(len(reports) * readsPerMessage); err != nil {
		return nil, err
	}
	if err := s.setTerms(ctx, c, requests, in.Reference); err != nil {
		return nil, err
	}
	admissions, err := s.relayer.Admit(ctx, requests)
	if err == nil {
		err = s.keepRefusedNonces(ctx, requests, admissions)
	}
	if err != nil {
		return nil, err
	}
	for i, rest := 0, admissions; i < len(reports); i++ {
		if reports[i].Status == "" {
			reports[i], rest = wire.Report(rest[0].Report), rest[1:]
		}
		s.metrics.posted(reports[i])
	}
	if len(admissions) > 0 && !slices.ContainsFunc(admissions, func(a relayer.Admission) bool { return !isOverload(a.Err) }) {
		return nil, problem(http.StatusServiceUnavailable, admissions[0].ReasonCode, "%s", admissions[0].Reason)
	}
	return reports, nil
}

// isOverload reports whether a refusal is about the relayer and not about the message.
func isOverload(why error) bool {
	return errors.Is(why, store.ErrQueueFull) || errors.Is(why, store.ErrSpendingCap) || errors.Is(why, policy.ErrLossBudget)
}

// readMessages returns a report for each element of an array, which is a rejection or else blank,
// and a request for each blank one.
func (c *caller) readMessages(body []byte) (reports []wire.Report, requests []relayer.Request, err error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if first, _ := decoder.Token(); first != json.Delim('[') {
		return nil, nil, problem(http.StatusBadRequest, "invalid", "the body must be a JSON array of signed messages, even for one")
	}
	notJSON := func(err error) error {
		return problem(http.StatusBadRequest, "invalid", "the body is not one whole JSON array, after byte %d: %v", decoder.InputOffset(), err)
	}
	var element json.RawMessage
	for reports = []wire.Report{}; decoder.More(); {
		if err := c.checkLength(len(reports) + 1); err != nil {
			return nil, nil, err
		}
		if err := decoder.Decode(&element); err != nil {
			return nil, nil, notJSON(err)
		}
		var report wire.Report
		m := new(relay.Signed)
		if err := m.UnmarshalJSON(element); err != nil {
			report = wire.Report(relay.Rejection(common.Hash{}, fmt.Errorf("%w: %w", relay.ErrMalformed, err)))
		} else {
			requests = append(requests, relayer.Request{Message: m})
		}
		reports = append(reports, report)
	}
	if _, err := decoder.Token(); err != nil {
		return nil, nil, notJSON(err)
	}
	if len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return nil, nil, notJSON(errors.New("more follows it"))
	}
	return reports, requests, nil
}

// setTerms decides who pays for each message's gas, and marks those that are not to be relayed.
func (s *Server) setTerms(ctx context.Context, c *caller, requests []relayer.Request, reference string) error {
	prepared := make([]bool, len(requests))
	if !c.trusted { // the API key makes a message sponsored whether or not it was prepared
		ids := make([]common.Hash, len(requests))
		for i := range requests {
			ids[i] = requests[i].Message.ID()
		}
		var err error
		if prepared, err = s.lookups.Do(ctx, ids, s.prepared); err != nil {
			return err
		}
	}
	for i := range requests {
		r := &requests[i]
		if r.Origin, r.Reference = store.Anonymous, reference; c.trusted || prepared[i] {
			r.Origin = store.Sponsored
		}
		r.Refusal = s.checkToken(r.Message.Token, r.Origin)
	}
	if c.trusted {
		return nil
	}
	if !s.takesFees() && !slices.Contains(prepared, true) {
		return unauthorized("this relayer takes messages only with the API key, in an Authorization: Bearer header")
	}
	return s.screenAnonymous(ctx, c, requests)
}

// prepared serves concurrent callers with one read.
func (s *Server) prepared(ctx context.Context, ids []common.Hash) ([]bool, error) {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	return s.journal.Prepared(ctx, ids)
}

// checkToken says why a token is not relayed for this kind of caller.
func (s *Server) checkToken(address common.Address, origin store.Origin) error {
	token, listed := s.tokens[address]
	switch {
	case !listed:
		return fmt.Errorf("%w %s", errTokenNotListed, address)
	case origin != store.Sponsored && token.Fee == nil:
		return errKeyRequired
	}
	return nil
}

func (s *Server) takesFees() bool {
	return slices.ContainsFunc(s.config.Tokens, func(token Token) bool { return token.Fee != nil })
}

// checkReference refuses text that the journal would have to alter, since two references could then become one.
func (c *caller) checkReference(place, reference string) error {
	switch {
	case reference != "" && !c.trusted:
		return unauthorized("a reference needs the API key")
	case !utf8.ValidString(reference) || strings.ContainsFunc(reference, unicode.IsControl):
		return invalid(place, errors.New("a reference is UTF-8 text with no control characters"))
	}
	return nil
}

func (s *Server) cancel(ctx context.Context, in *struct{ RawBody []byte }) ([]wire.Report, error) {
	if err := callerOf(ctx).spend(readsPerMessage); err != nil {
		return nil, err
	}
	var cancellation relay.SignedCancellation
	if err := cancellation.UnmarshalJSON(in.RawBody); err != nil {
		return nil, invalid("body", err)
	}
	covered, err := s.relayer.Cancel(ctx, &cancellation)
	if errors.Is(err, relayer.ErrNotHeld) {
		return nil, refuse(http.StatusNotFound, err)
	}
	reports := make([]wire.Report, len(covered))
	for i, report := range covered {
		reports[i] = wire.Report(report)
	}
	return reports, err
}
