package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// These types only describe request bodies in the OpenAPI document. Package relay does the parsing: it accepts more
// forms, and one bad message does not fail the others in an array.
type (
	signedMessage struct {
		Types       map[string][]relay.TypedField `json:"types,omitempty" doc:"Ignored"`
		Domain      relay.TypedDomain             `json:"domain"`
		PrimaryType string                        `json:"primaryType" enum:"TransferMessage,PayoutMessage"`
		Message     messageFields                 `json:"message"`
		Signature   string                        `json:"signature" doc:"In hex: ECDSA, or whatever the payer's ERC-1271 account takes"`
		Permit      *permit                       `json:"permit,omitempty"`
	}
	messageFields struct {
		From        string         `json:"from"`
		Token       string         `json:"token"`
		To          string         `json:"to,omitempty" doc:"Of a TransferMessage"`
		Amount      wire.Number    `json:"amount,omitempty" doc:"Of a TransferMessage"`
		Payments    []wire.Payment `json:"payments,omitempty" nullable:"false" doc:"Of a PayoutMessage"`
		ValidAfter  wire.Number    `json:"validAfter"`
		ValidBefore wire.Number    `json:"validBefore"`
		Nonce       wire.Number    `json:"nonce"`
	}
	permit struct {
		Value     wire.Number `json:"value"`
		Deadline  wire.Number `json:"deadline"`
		Signature string      `json:"signature"`
	}
	signedCancellation struct {
		Types       map[string][]relay.TypedField `json:"types,omitempty" doc:"Ignored"`
		Domain      relay.TypedDomain             `json:"domain"`
		PrimaryType string                        `json:"primaryType" enum:"Cancellation,WindowMove"`
		Message     map[string]wire.Number        `json:"message" doc:"from and deadline, with word and mask, or for a WindowMove nonce"`
		Signature   string                        `json:"signature"`
	}
)

// number describes a wire.Number.
type number struct{}

func (number) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}}
}

func newDocument() huma.Config {
	config := huma.DefaultConfig("TransferRelay", "1")
	// No page that loads scripts from elsewhere, and no $schema member in answers.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	// A mistyped filter would match everything.
	config.RejectUnknownQueryParameters = true
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[wire.Number](), reflect.TypeFor[number]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"apiKey": {Type: "http", Scheme: "bearer"}}
	return config
}

func jsonBody[T any](api huma.API) *huma.RequestBody {
	schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
	schema.Nullable = false
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}}
}

// completeDocument describes what huma does not read or write itself.
func completeDocument(api huma.API) {
	paths := api.OpenAPI().Paths
	paths["/v1/messages"].Post.RequestBody = jsonBody[[]signedMessage](api)
	paths["/v1/cancellations"].Post.RequestBody = jsonBody[signedCancellation](api)
	api.OpenAPI().Webhooks = map[string]*huma.PathItem{wire.EventType: {Post: &huma.Operation{
		Summary:     "A message's status has changed",
		Description: "Signed as Standard Webhooks, and sent until it is answered with a 2xx.",
		RequestBody: jsonBody[wire.Event](api),
		Responses:   map[string]*huma.Response{"2XX": {Description: "Received"}},
	}}, "key": {Post: &huma.Operation{
		Summary:     "A sender key's balance is low or restored, or the key has stalled or recovered",
		RequestBody: jsonBody[wire.Alert](api),
		Responses:   map[string]*huma.Response{"2XX": {Description: "Received"}},
	}}}
}
