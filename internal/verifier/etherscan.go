package verifier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/transferrelay/transferrelay/internal/deployment"
)

// EtherscanURL is the public API, which serves every chain that Etherscan has an explorer for.
const EtherscanURL = "https://api.etherscan.io/v2/api"

// Etherscan is a server with version 2 of Etherscan's API.
type Etherscan struct{ URL, Key string }

func (Etherscan) String() string { return "Etherscan" }

func (e Etherscan) submit(ctx context.Context, contract deployment.Record) (string, error) {
	return e.call(ctx, contract.ChainID, "verifysourcecode", url.Values{
		"codeformat": {"solidity-standard-json-input"}, "sourceCode": {string(deployment.StandardInput())},
		"contractaddress": {contract.Address.Hex()}, "contractname": {contract.Contract}, "compilerversion": {contract.Compiler},
	})
}

func (e Etherscan) verdict(ctx context.Context, contract deployment.Record, job string) error {
	result, err := e.call(ctx, contract.ChainID, "checkverifystatus", url.Values{"guid": {job}})
	if err == nil && !strings.HasPrefix(strings.ToLower(result), "pass") { // some servers give every answer the status 1
		return errors.New(strings.ReplaceAll(result, e.Key, "[redacted]"))
	}
	return err
}

// call returns an action's result. The API has no error codes, so its wording tells the answers apart.
func (e Etherscan) call(ctx context.Context, chainID uint64, action string, form url.Values) (string, error) {
	form.Set("module", "contract")
	form.Set("action", action)
	form.Set("apikey", e.Key)
	target := fmt.Sprintf("%s?chainid=%d", e.URL, chainID)
	var answer struct{ Status, Message, Result string }
	var err error
	if form.Has("sourceCode") {
		err = exchange(ctx, target, formType, strings.NewReader(form.Encode()), &answer)
	} else {
		err = exchange(ctx, target+"&"+form.Encode(), formType, nil, &answer)
	}
	text := strings.ReplaceAll(cmp.Or(answer.Result, answer.Message, "its answer is empty"), e.Key, "[redacted]")
	says := func(words string) bool { return strings.Contains(strings.ToLower(text), words) }
	switch {
	case err != nil:
		return "", err
	case says("already verified"):
		return "", errVerifiedBefore
	case says("pending"), says("rate limit"), says("unable to locate contractcode"):
		return "", notYet(text)
	case answer.Status != "1" || says("fail"):
		return "", errors.New(text)
	}
	return answer.Result, nil
}

const formType = "application/x-www-form-urlencoded"
