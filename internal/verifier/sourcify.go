package verifier

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/deployment"
)

// SourcifyURL is the public server.
const SourcifyURL = "https://sourcify.dev/server"

// Sourcify is a server with version 2 of Sourcify's API.
type Sourcify struct{ URL string }

func (Sourcify) String() string { return "Sourcify" }

func (s Sourcify) endpoint(path string) string {
	return strings.TrimSuffix(s.URL, "/") + "/v2/verify/" + path
}

type sourcifyError struct{ CustomCode, Message string }

func (e sourcifyError) err() error {
	if e.CustomCode == "already_verified" {
		return errVerifiedBefore
	}
	return errors.New(cmp.Or(e.Message, e.CustomCode, "its answer is not of the form that its API describes"))
}

func (s Sourcify) submit(ctx context.Context, contract deployment.Record) (string, error) {
	body, err := json.Marshal(struct {
		Input    json.RawMessage `json:"stdJsonInput"`
		Compiler string          `json:"compilerVersion"`
		Contract string          `json:"contractIdentifier"`
		Creation common.Hash     `json:"creationTransactionHash,omitzero"`
	}{deployment.StandardInput(), strings.TrimPrefix(contract.Compiler, "v"), contract.Contract, contract.TxHash})
	if err != nil {
		return "", err
	}
	var answer struct {
		sourcifyError
		VerificationID string
	}
	target := s.endpoint(fmt.Sprintf("%d/%s", contract.ChainID, contract.Address))
	err = exchange(ctx, target, "application/json", bytes.NewReader(body), &answer)
	if err != nil || answer.VerificationID != "" {
		return answer.VerificationID, err
	}
	return "", answer.err()
}

func (s Sourcify) verdict(ctx context.Context, _ deployment.Record, job string) error {
	var answer struct {
		sourcifyError
		IsJobCompleted *bool
		Contract       struct{ Match string }
		Error          sourcifyError
	}
	err := exchange(ctx, s.endpoint(url.PathEscape(job)), "application/json", nil, &answer)
	switch {
	case err != nil:
		return err
	case answer.IsJobCompleted == nil:
		return answer.err()
	case !*answer.IsJobCompleted:
		return notYet("the job is still running")
	case answer.Error.CustomCode == "contract_not_deployed": // its node is behind ours
		return fmt.Errorf("%w: %w", errResubmit, notYet(answer.Error.Message))
	case answer.Contract.Match == "":
		return answer.Error.err()
	}
	return nil
}
