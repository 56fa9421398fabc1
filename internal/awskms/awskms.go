// Package awskms signs with a key in AWS KMS. It is separate from package keys, so that programs which import keys do
// not link the AWS SDK.
package awskms

import (
	"context"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
)

// timeout bounds one KMS request, including the SDK's retries.
const timeout = 30 * time.Second

// Open returns a signer for the key with this id, ARN or alias. Credentials, the region and the endpoint
// come from where the AWS CLI finds them, except that an ARN names its own region.
func Open(ctx context.Context, key string) (relay.Signer, error) {
	client, err := newClient(ctx, key)
	if err != nil {
		return nil, inKey(key, err)
	}
	public, err := call(ctx, client.GetPublicKey, &kms.GetPublicKeyInput{KeyId: &key})
	if err != nil {
		return nil, inKey(key, err)
	}
	account, err := accountOf(public)
	if err != nil {
		return nil, inKey(key, err)
	}
	return relay.NewDigestSigner(account, func(ctx context.Context, digest common.Hash) ([]byte, error) {
		signed, err := call(ctx, client.Sign, &kms.SignInput{
			KeyId:   public.KeyId, // the key's own ARN, since an alias can be moved to another key
			Message: digest[:], MessageType: types.MessageTypeDigest, SigningAlgorithm: types.SigningAlgorithmSpecEcdsaSha256,
		})
		if err != nil {
			return nil, inKey(key, err)
		}
		return signed.Signature, nil
	}), nil
}

func newClient(ctx context.Context, key string) (*kms.Client, error) {
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, err
	}
	if name, err := arn.Parse(key); err == nil {
		settings.Region = name.Region
	}
	if settings.Region == "" {
		return nil, errors.New("its region is not known: give the key's ARN, or set AWS_REGION")
	}
	return kms.NewFromConfig(settings), nil
}

// call makes one KMS request, within the timeout.
func call[In, Out any](ctx context.Context, operation func(context.Context, In, ...func(*kms.Options)) (Out, error), input In) (Out, error) {
	defer waiting.For(ctx, "for AWS KMS to answer")()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return operation(ctx, input)
}

// accountOf returns the address of a public key. It reads the DER itself, since crypto/x509 does not know the curve.
func accountOf(key *kms.GetPublicKeyOutput) (common.Address, error) {
	if key.KeySpec != types.KeySpecEccSecgP256k1 {
		return common.Address{}, fmt.Errorf("its key spec is %s, and Ethereum needs %s", key.KeySpec, types.KeySpecEccSecgP256k1)
	}
	var info struct {
		Algorithm pkix.AlgorithmIdentifier
		Point     asn1.BitString
	}
	if _, err := asn1.Unmarshal(key.PublicKey, &info); err != nil {
		return common.Address{}, fmt.Errorf("reading its public key: %w", err)
	}
	public, err := crypto.UnmarshalPubkey(info.Point.Bytes)
	if err != nil {
		return common.Address{}, fmt.Errorf("reading its public key: %w", err)
	}
	return crypto.PubkeyToAddress(*public), nil
}

func inKey(key string, err error) error { return fmt.Errorf("AWS KMS key %s: %w", key, err) }
