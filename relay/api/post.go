package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

type postInput struct {
	Reference string `query:"reference" maxLength:"200" doc:"Stored with new messages that were not prepared with one. It needs the API key"`
	RawBody   []byte
}

func (s *Server) post(ctx context.Context, in *postInput) ([]wire.Posted, error) {
	c := callerOf(ctx)
	if err := checkReference(c, "query.reference", in.Reference); err != nil {
		return nil, err
	}
	reports, requests, err := readMessages(c, in.RawBody, in.Reference)
	if err != nil {
		return nil, err
	}
	if err := c.Spend(len(reports) * policy.ReadsPerMessage); err != nil {
		return nil, err
	}
	if err := s.terms.Screen(ctx, c, requests); err != nil {
		return nil, err
	}
	admissions, err := s.relayer.Admit(ctx, requests)
	if err == nil {
		err = s.orders.KeepRefusedNonces(ctx, requests, admissions)
	}
	if err != nil {
		return nil, err
	}
	rest := admissions
	for i := range reports {
		if reports[i].Status == "" {
			reports[i] = wire.Posted{Report: wire.Report(rest[0].Report), New: rest[0].New}
			rest = rest[1:]
		}
		s.metrics.posts.WithLabelValues(string(reports[i].Status), reports[i].ReasonCode).Inc()
	}
	if len(admissions) > 0 && lo.EveryBy(admissions, func(a relayer.Admission) bool { return policy.IsOverload(a.Err) }) {
		return nil, problem(admissions[0].ReasonCode, "%s", admissions[0].Reason)
	}
	return reports, nil
}

// readMessages parses a JSON array of messages. It returns a report for each element: a rejection if the element
// is malformed, and otherwise an empty one. It also returns a request for each element that is well formed.
func readMessages(c policy.Caller, body []byte, reference string) (reports []wire.Posted, requests []relayer.Request, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if first, _ := decoder.ReadToken(); first.Kind() != jsontext.KindBeginArray {
		return nil, nil, problem(unreadable, "the body must be a JSON array of signed messages, even for one")
	}
	notJSON := func(err error) error {
		return problem(unreadable, "the body is not one whole JSON array, after byte %d: %v", decoder.InputOffset(), err)
	}
	for reports = []wire.Posted{}; decoder.PeekKind() != jsontext.KindEndArray; {
		if err := c.CheckLength(len(reports) + 1); err != nil {
			return nil, nil, err
		}
		element, err := decoder.ReadValue()
		if err != nil {
			return nil, nil, notJSON(err)
		}
		var report wire.Posted
		m := new(relay.Signed)
		if err := m.UnmarshalJSON(element); err != nil {
			report.Report = wire.Report(relay.Rejection(common.Hash{}, fmt.Errorf("%w: %w", relay.ErrMalformed, err)))
		} else {
			requests = append(requests, relayer.Request{Message: m, Reference: reference})
		}
		reports = append(reports, report)
	}
	if _, err := decoder.ReadToken(); err != nil {
		return nil, nil, notJSON(err)
	}
	if len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return nil, nil, notJSON(errors.New("more follows it"))
	}
	return reports, requests, nil
}

// checkReference refuses text that the journal would have to alter, since two references could then become one.
func checkReference(c policy.Caller, place, reference string) error {
	switch {
	case reference != "" && !c.Sponsored():
		return unauthorized("a reference needs the API key")
	case !utf8.ValidString(reference) || strings.ContainsFunc(reference, unicode.IsControl):
		return invalid(place, errors.New("a reference is UTF-8 text with no control characters"))
	}
	return nil
}

func (s *Server) cancel(ctx context.Context, in *struct{ RawBody []byte }) ([]wire.Report, error) {
	if err := callerOf(ctx).Spend(policy.ReadsPerMessage); err != nil {
		return nil, err
	}
	var cancellation relay.SignedCancellation
	if err := cancellation.UnmarshalJSON(in.RawBody); err != nil {
		return nil, invalid("body", err)
	}
	covered, err := s.relayer.Cancel(ctx, &cancellation)
	return lo.Map(covered, func(report relay.Report, _ int) wire.Report { return wire.Report(report) }), err
}
