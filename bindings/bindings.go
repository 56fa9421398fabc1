// Code generated via abigen V2 - DO NOT EDIT.
// This file is a generated binding and any manual changes will be lost.

package bindings

import (
	"bytes"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Reference imports to suppress errors if they are not otherwise used.
var (
	_ = bytes.Equal
	_ = errors.New
	_ = big.NewInt
	_ = common.Big1
	_ = types.BloomLookup
	_ = abi.ConvertType
)

// AuthorizationBatcherGroup is an auto generated low-level Go binding around an user-defined struct.
type AuthorizationBatcherGroup struct {
	Token          common.Address
	To             common.Address
	GasCap         uint32
	Authorizations []byte
}

// Cancellation is an auto generated low-level Go binding around an user-defined struct.
type Cancellation struct {
	From     common.Address
	Word     *big.Int
	Mask     *big.Int
	Deadline *big.Int
}

// Payment is an auto generated low-level Go binding around an user-defined struct.
type Payment struct {
	To     common.Address
	Amount *big.Int
}

// PayoutMessage is an auto generated low-level Go binding around an user-defined struct.
type PayoutMessage struct {
	From        common.Address
	Token       common.Address
	Payments    []Payment
	ValidAfter  *big.Int
	ValidBefore *big.Int
	Nonce       *big.Int
}

// PayoutSimulatorOutcome is an auto generated low-level Go binding around an user-defined struct.
type PayoutSimulatorOutcome struct {
	Paid    bool
	GasUsed *big.Int
	Reason  []byte
}

// TransferMessage is an auto generated low-level Go binding around an user-defined struct.
type TransferMessage struct {
	From        common.Address
	To          common.Address
	Token       common.Address
	Amount      *big.Int
	ValidAfter  *big.Int
	ValidBefore *big.Int
	Nonce       *big.Int
}

// WindowMove is an auto generated low-level Go binding around an user-defined struct.
type WindowMove struct {
	From     common.Address
	Nonce    *big.Int
	Deadline *big.Int
}

// AuthorizationBatcherMetaData contains all meta data concerning the AuthorizationBatcher contract.
var AuthorizationBatcherMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint32\",\"name\":\"gasCap\",\"type\":\"uint32\"},{\"internalType\":\"bytes\",\"name\":\"authorizations\",\"type\":\"bytes\"}],\"internalType\":\"structAuthorizationBatcher.Group[]\",\"name\":\"groups\",\"type\":\"tuple[]\"}],\"name\":\"submit\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"}],\"name\":\"Failed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"}],\"name\":\"Stopped\",\"type\":\"event\"}]",
	ID:  "34374a06e3a44ed1a1d734b977a903f583",
	Bin: "0x6080806040523460155761061e908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c63588186c314610023575f80fd5b346100a05760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100a05760043567ffffffffffffffff81116100a057366023820112156100a057806004013567ffffffffffffffff81116100a0573660248260051b840101116100a057602461009e9201610150565b005b5f80fd5b3573ffffffffffffffffffffffffffffffffffffffff811681036100a05790565b919082018092116100d257565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe1813603018212156100a0570180359067ffffffffffffffff82116100a0576020019181360383136100a057565b5f905f907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8181360301915b84811015610340578060051b820135838112156100a057820161019d816100a4565b60408201359063ffffffff82168092036100a0576101be603f8304836100c5565b614e2081018091116100d2576101d6602085016100a4565b90606085016101e581876100ff565b506040519361014085019285841067ffffffffffffffff8511176103135773ffffffffffffffffffffffffffffffffffffffff61026992610271956040525f60208901525f60608901525f60808901525f60a08901525f60c08901525f60e08901525f6101008901525f61012089015216604087015263e3ee160e865282986100ff565b9190506100c5565b945b8581106102885750505050505060010161017b565b815a106102db5761029d600191868686610347565b9a90156102ac575b0198610273565b7fc77ea6414b21b2cf2170f259ee35ec16a7cbf16eeace77cc3ae8c6d52556881a6020604051838152a16102a5565b5050505050505050507f5378e99f1c6cc344f21e74745742dd30c73797900a542307d5d109383b01bf289150602090604051908152a1565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b5050505050565b92803560f81c906020850190600181013560601c8252603560c0870191601581013583520192806103cc575b5050505f92838093601c6040857f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff60206101249801358060ff1c601b0160e08d015282356101008d0152166101208b015201970192f191565b60018116610597575b6002166103e25780610373565b60028395929796949301908186116100d257610402863560f01c836100c5565b97519473ffffffffffffffffffffffffffffffffffffffff6040820151169260608201519760a060808401519301519351908b83116100a057368c116100a0578b03937ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe8501936040519a8b97602089019b7fcf092995000000000000000000000000000000000000000000000000000000008d5260248a015260448901526064880152608487015260a486015260c485015260e4840160e09052816101048501526101248401378082017ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01610124015f9052601d017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe016810103610124017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018552601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01684019284841067ffffffffffffffff851117610313575f8094938194604052865193f1906040529190565b926106106105ea6105c4600293906001823592818101356107f88560f51c16610100031c9360f81c010190565b9060608b0152906001823592818101356107f88560f51c16610100031c9360f81c010190565b9060808a0152906001823592818101356107f88560f51c16610100031c9360f81c010190565b949060a089015290506103d556",
}

// AuthorizationBatcher is an auto generated Go binding around an Ethereum contract.
type AuthorizationBatcher struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AuthorizationBatcher) GetABI() abi.ABI {
	return c.abi
}

// NewAuthorizationBatcher creates a new instance of AuthorizationBatcher.
func NewAuthorizationBatcher() *AuthorizationBatcher {
	parsed, err := AuthorizationBatcherMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AuthorizationBatcher{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AuthorizationBatcher) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackSubmit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x588186c3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function submit((address,address,uint32,bytes)[] groups) returns()
func (authorizationBatcher *AuthorizationBatcher) PackSubmit(groups []AuthorizationBatcherGroup) []byte {
	enc, err := authorizationBatcher.abi.Pack("submit", groups)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSubmit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x588186c3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function submit((address,address,uint32,bytes)[] groups) returns()
func (authorizationBatcher *AuthorizationBatcher) TryPackSubmit(groups []AuthorizationBatcherGroup) ([]byte, error) {
	return authorizationBatcher.abi.Pack("submit", groups)
}

// AuthorizationBatcherFailed represents a Failed event raised by the AuthorizationBatcher contract.
type AuthorizationBatcherFailed struct {
	Index *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const AuthorizationBatcherFailedEventName = "Failed"

// ContractEventName returns the user-defined event name.
func (AuthorizationBatcherFailed) ContractEventName() string {
	return AuthorizationBatcherFailedEventName
}

// UnpackFailedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Failed(uint256 index)
func (authorizationBatcher *AuthorizationBatcher) UnpackFailedEvent(log *types.Log) (*AuthorizationBatcherFailed, error) {
	event := "Failed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != authorizationBatcher.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AuthorizationBatcherFailed)
	if len(log.Data) > 0 {
		if err := authorizationBatcher.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range authorizationBatcher.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// AuthorizationBatcherStopped represents a Stopped event raised by the AuthorizationBatcher contract.
type AuthorizationBatcherStopped struct {
	Index *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const AuthorizationBatcherStoppedEventName = "Stopped"

// ContractEventName returns the user-defined event name.
func (AuthorizationBatcherStopped) ContractEventName() string {
	return AuthorizationBatcherStoppedEventName
}

// UnpackStoppedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Stopped(uint256 index)
func (authorizationBatcher *AuthorizationBatcher) UnpackStoppedEvent(log *types.Log) (*AuthorizationBatcherStopped, error) {
	event := "Stopped"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != authorizationBatcher.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AuthorizationBatcherStopped)
	if len(log.Data) > 0 {
		if err := authorizationBatcher.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range authorizationBatcher.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// AuthorizationSimulatorMetaData contains all meta data concerning the AuthorizationSimulator contract.
var AuthorizationSimulatorMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"batcher\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"gasCap\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"separately\",\"type\":\"bool\"},{\"internalType\":\"uint256\",\"name\":\"count\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"tries\",\"type\":\"bytes\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"time\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"hasBatcher\",\"type\":\"bool\"},{\"internalType\":\"uint256[]\",\"name\":\"outcomes\",\"type\":\"uint256[]\"},{\"internalType\":\"bytes[]\",\"name\":\"reasons\",\"type\":\"bytes[]\"}],\"name\":\"Simulated\",\"type\":\"error\"}]",
	ID:  "2ec001effff8590fc3c70b6a2cfec32b16",
	Bin: "0x608080604052346102d9576111a5803803809161001c828561030c565b8339810160a0828203126102d9578151906001600160a01b03821682036102d9576020830151906040840151938415158095036102d957606081015160808201519092906001600160401b0381116102d957610078920161032f565b604051909490610de58082016001600160401b038111838210176102f85782916103c0833903905ff09081156102ed575f80946100e260405198899687958694637ee2ba1960e11b865260048601526024850152604484015260806064840152608483019061039b565b03926001600160a01b03165af19081156102ed575f925f926101c3575b506040516334c8fb2760e01b8152426004820152903b1515602482015260806044820152825160848201819052909283929160a4840191602001905f5b8181106101aa57505050600319838203016064840152815180825260208201916020808360051b8301019401925f915b8383106101795786860387fd5b919395509193602080610198600193601f19868203018752895161039b565b9701930193019092869594929361016c565b825184528695506020938401939092019160010161013c565b925090503d805f843e6101d6818461030c565b8201916040818403126102d95780516001600160401b0381116102d95781019083601f830112156102d95781519161020d83610384565b9261021b604051948561030c565b80845260208085019160051b830101918683116102d957602001905b8282106102dd575050506020810151906001600160401b0382116102d957019280601f850112156102d957835161026d81610384565b9461027b604051968761030c565b81865260208087019260051b820101918383116102d95760208201905b8382106102ac57505050505091905f6100ff565b81516001600160401b0381116102d9576020916102ce8784809488010161032f565b815201910190610298565b5f80fd5b8151815260209182019101610237565b6040513d5f823e3d90fd5b634e487b7160e01b5f52604160045260245ffd5b601f909101601f19168101906001600160401b038211908210176102f857604052565b81601f820112156102d9578051906001600160401b0382116102f85760405192610363601f8401601f19166020018561030c565b828452602083830101116102d957815f9260208093018386015e8301015290565b6001600160401b0381116102f85760051b60200190565b805180835260209291819084018484015e5f828201840152601f01601f191601019056fe60808060405234601557610dcb908161001a8239f35b5f80fdfe60808060405260033611610011575f80fd5b5f3560e01c90816350522089146103b6575063fdc5743214610031575f80fd5b346102755760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102755760043561006b6105d7565b906044359060643567ffffffffffffffff8111610275576100909036906004016105e6565b91909361009c84610738565b906100aa60405192836106bd565b8482526100b685610738565b917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020820193013684376100ea86610738565b966100f860405198896106bd565b8688527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe061012588610738565b015f5b8181106103a55750505f936101408660041c87610750565b620493e081018091116102795788610fa002610fa081048a036102795761016991989398610750565b5f975b8989108061039c575b156102da5780357fffff000000000000000000000000000000000000000000000000000000000000811690600286106102a6575b5060f01c908160020180600211610279578510610275578b886101dc6101d485600286018c8f610a80565b92909361078a565b526101e78b8861078a565b5260016101f48b8861078a565b511615610237575b816002610230937ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe9301019503019861075d565b979261016c565b96816002610230936102697ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe9461075d565b9a9350505091506101fc565b5f80fd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b7fffff0000000000000000000000000000000000000000000000000000000000008092508660020360031b1b16165f6101a9565b82858c898152604051928392604084019060408552518091526060840191905f5b818110610383575050508281036020840152815180825260208201916020808360051b8301019401925f915b8383106103345786860387f35b919395509193602080610371837fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe086600196030187528951610614565b97019301930190928695949293610327565b82518452869550602093840193909201916001016102fb565b50815a11610175565b806060602080938d01015201610128565b346102755760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610275576103ed6105d7565b9060443567ffffffffffffffff81116102755761040e9036906004016105e6565b9091816014116102755782359160281161027557601483013591610140820182811067ffffffffffffffff8211176105aa576104b29373ffffffffffffffffffffffffffffffffffffffff916040525f60208501525f60608501525f60808501525f60a08501525f60c08501525f60e08501525f6101008501525f61012085015260601c16604083015263e3ee160e825260285a9401916004359160601c906107cb565b50915a82039182116102795782156105395761052d6040516104d56020826106bd565b5f8152925b61050160405194859260208401971515885260408401526060808401526080830190610614565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018452836106bd565b610535575190f35b5190fd5b3d60c481101561059f5761052d905b61056a610554826106fe565b9161056260405193846106bd565b8083526106fe565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e926104da565b5061052d60c4610548565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b60243590811515820361027557565b9181601f840112156102755782359167ffffffffffffffff8311610275576020838186019501011161027557565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b919091357fffffffffffffffffffffffffffffffffffffffff0000000000000000000000008116926014811061068b575050565b7fffffffffffffffffffffffffffffffffffffffff000000000000000000000000929350829060140360031b1b161690565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff8211176105aa57604052565b67ffffffffffffffff81116105aa57601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b67ffffffffffffffff81116105aa5760051b60200190565b9190820180921161027957565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146102795760010190565b805182101561079e5760209160051b010190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b92803560f81c906020850190600181013560601c8252603560c087019160158101358352019280610850575b5050505f92838093601c6040857f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff60206101249801358060ff1c601b0160e08d015282356101008d0152166101208b015201970192f191565b6001811661098c575b60021661086657806107f7565b93919095946002820180831161027957610884833560f01c82610750565b97519273ffffffffffffffffffffffffffffffffffffffff6040840151169260608101519760a060808301519201519051918b851161027557368c1161027557604051998a9660208801987fcf092995000000000000000000000000000000000000000000000000000000008a52602489015260448801526064870152608486015260a485015260c484015260e4830160e0905261010483019089037ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0161094b92610a13565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe08101855261097b90856106bd565b8351905f80948194f1906040529190565b92610a056109df6109b9600293906001823592818101356107f88560f51c16610100031c9360f81c010190565b9060608b0152906001823592818101356107f88560f51c16610100031c9360f81c010190565b9060808a0152906001823592818101356107f88560f51c16610100031c9360f81c010190565b949060a08901529050610859565b601f82602094937fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe093818652868601375f8582860101520116010190565b3d15610a7b573d90610a62826106fe565b91610a7060405193846106bd565b82523d5f602084013e565b606090565b93929190935f806060926040519760208901917f5052208900000000000000000000000000000000000000000000000000000000835260248a0152159788156044820152846064820152610b0881610adc608482018a8a610a13565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018352826106bd565b519082305af150610b17610a51565b908151820195818360208901980312610275576020830151801515810361027557604084015193838101519067ffffffffffffffff8211610275570188603f8201121561027557602081015190610b6d826106fe565b99610b7b6040519b8c6106bd565b828b526040828401011161027557815f92604060209301838d015e8a010152610ba48686610657565b831c928660291161027557610bde7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd7880160298801610657565b901c938115610d795760015b853b15610d72576004915b60081b17179181610d6a575b50610d6157610c4d6040517f70a0823100000000000000000000000000000000000000000000000000000000602082015284602482015260248152610c476044826106bd565b83610d7f565b7bffffffffffffffffffffffffffffffffffffffffffffffffffffffff811015610d3e575b60201b179380603d1161027557603d610cfc9401359060207fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3820110610d0b575b50604051927fe94a01020000000000000000000000000000000000000000000000000000000060208501526024840152604483015260448252610cf76064836106bd565b610d7f565b610d04579190565b6002179190565b603d7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff916020030160031b1b165f610cb3565b507bffffffffffffffffffffffffffffffffffffffffffffffffffffffff610c72565b93505050509190565b90505f610c01565b5f91610bf5565b5f610bea565b91905f8091819460208251920190620186a0fa610d9a610a51565b9080610dbf575b610da85750565b909150602081805181010312610275576020015190565b50602081511015610da156",
}

// AuthorizationSimulator is an auto generated Go binding around an Ethereum contract.
type AuthorizationSimulator struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AuthorizationSimulator) GetABI() abi.ABI {
	return c.abi
}

// NewAuthorizationSimulator creates a new instance of AuthorizationSimulator.
func NewAuthorizationSimulator() *AuthorizationSimulator {
	parsed, err := AuthorizationSimulatorMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AuthorizationSimulator{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AuthorizationSimulator) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address batcher, uint256 gasCap, bool separately, uint256 count, bytes tries) returns()
func (authorizationSimulator *AuthorizationSimulator) PackConstructor(batcher common.Address, gasCap *big.Int, separately bool, count *big.Int, tries []byte) []byte {
	enc, err := authorizationSimulator.abi.Pack("", batcher, gasCap, separately, count, tries)
	if err != nil {
		panic(err)
	}
	return enc
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (authorizationSimulator *AuthorizationSimulator) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], authorizationSimulator.abi.Errors["Simulated"].ID.Bytes()[:4]) {
		return authorizationSimulator.UnpackSimulatedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// AuthorizationSimulatorSimulated represents a Simulated error raised by the AuthorizationSimulator contract.
type AuthorizationSimulatorSimulated struct {
	Time       *big.Int
	HasBatcher bool
	Outcomes   []*big.Int
	Reasons    [][]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Simulated(uint256 time, bool hasBatcher, uint256[] outcomes, bytes[] reasons)
func AuthorizationSimulatorSimulatedErrorID() common.Hash {
	return common.HexToHash("0x34c8fb279b16c2e31fdc442bcbc40e59f02b19337c6e3c11c63f55f37eb6db8b")
}

// UnpackSimulatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Simulated(uint256 time, bool hasBatcher, uint256[] outcomes, bytes[] reasons)
func (authorizationSimulator *AuthorizationSimulator) UnpackSimulatedError(raw []byte) (*AuthorizationSimulatorSimulated, error) {
	out := new(AuthorizationSimulatorSimulated)
	if err := authorizationSimulator.abi.UnpackIntoInterface(out, "Simulated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// AuthorizationTrialMetaData contains all meta data concerning the AuthorizationTrial contract.
var AuthorizationTrialMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"gasCap\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"undo\",\"type\":\"bool\"},{\"internalType\":\"bytes\",\"name\":\"data\",\"type\":\"bytes\"}],\"name\":\"run\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"gasCap\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"separately\",\"type\":\"bool\"},{\"internalType\":\"uint256\",\"name\":\"count\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"tries\",\"type\":\"bytes\"}],\"name\":\"runAll\",\"outputs\":[{\"internalType\":\"uint256[]\",\"name\":\"outcomes\",\"type\":\"uint256[]\"},{\"internalType\":\"bytes[]\",\"name\":\"reasons\",\"type\":\"bytes[]\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"}]",
	ID:  "4704d97d45a745001c3b99ba5f7329fb40",
	Bin: "0x60808060405234601557610dcb908161001a8239f35b5f80fdfe60808060405260033611610011575f80fd5b5f3560e01c90816350522089146103b6575063fdc5743214610031575f80fd5b346102755760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102755760043561006b6105d7565b906044359060643567ffffffffffffffff8111610275576100909036906004016105e6565b91909361009c84610738565b906100aa60405192836106bd565b8482526100b685610738565b917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020820193013684376100ea86610738565b966100f860405198896106bd565b8688527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe061012588610738565b015f5b8181106103a55750505f936101408660041c87610750565b620493e081018091116102795788610fa002610fa081048a036102795761016991989398610750565b5f975b8989108061039c575b156102da5780357fffff000000000000000000000000000000000000000000000000000000000000811690600286106102a6575b5060f01c908160020180600211610279578510610275578b886101dc6101d485600286018c8f610a80565b92909361078a565b526101e78b8861078a565b5260016101f48b8861078a565b511615610237575b816002610230937ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe9301019503019861075d565b979261016c565b96816002610230936102697ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe9461075d565b9a9350505091506101fc565b5f80fd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b7fffff0000000000000000000000000000000000000000000000000000000000008092508660020360031b1b16165f6101a9565b82858c898152604051928392604084019060408552518091526060840191905f5b818110610383575050508281036020840152815180825260208201916020808360051b8301019401925f915b8383106103345786860387f35b919395509193602080610371837fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe086600196030187528951610614565b97019301930190928695949293610327565b82518452869550602093840193909201916001016102fb565b50815a11610175565b806060602080938d01015201610128565b346102755760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610275576103ed6105d7565b9060443567ffffffffffffffff81116102755761040e9036906004016105e6565b9091816014116102755782359160281161027557601483013591610140820182811067ffffffffffffffff8211176105aa576104b29373ffffffffffffffffffffffffffffffffffffffff916040525f60208501525f60608501525f60808501525f60a08501525f60c08501525f60e08501525f6101008501525f61012085015260601c16604083015263e3ee160e825260285a9401916004359160601c906107cb565b50915a82039182116102795782156105395761052d6040516104d56020826106bd565b5f8152925b61050160405194859260208401971515885260408401526060808401526080830190610614565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018452836106bd565b610535575190f35b5190fd5b3d60c481101561059f5761052d905b61056a610554826106fe565b9161056260405193846106bd565b8083526106fe565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e926104da565b5061052d60c4610548565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b60243590811515820361027557565b9181601f840112156102755782359167ffffffffffffffff8311610275576020838186019501011161027557565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b919091357fffffffffffffffffffffffffffffffffffffffff0000000000000000000000008116926014811061068b575050565b7fffffffffffffffffffffffffffffffffffffffff000000000000000000000000929350829060140360031b1b161690565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff8211176105aa57604052565b67ffffffffffffffff81116105aa57601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b67ffffffffffffffff81116105aa5760051b60200190565b9190820180921161027957565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146102795760010190565b805182101561079e5760209160051b010190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b92803560f81c906020850190600181013560601c8252603560c087019160158101358352019280610850575b5050505f92838093601c6040857f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff60206101249801358060ff1c601b0160e08d015282356101008d0152166101208b015201970192f191565b6001811661098c575b60021661086657806107f7565b93919095946002820180831161027957610884833560f01c82610750565b97519273ffffffffffffffffffffffffffffffffffffffff6040840151169260608101519760a060808301519201519051918b851161027557368c1161027557604051998a9660208801987fcf092995000000000000000000000000000000000000000000000000000000008a52602489015260448801526064870152608486015260a485015260c484015260e4830160e0905261010483019089037ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0161094b92610a13565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe08101855261097b90856106bd565b8351905f80948194f1906040529190565b92610a056109df6109b9600293906001823592818101356107f88560f51c16610100031c9360f81c010190565b9060608b0152906001823592818101356107f88560f51c16610100031c9360f81c010190565b9060808a0152906001823592818101356107f88560f51c16610100031c9360f81c010190565b949060a08901529050610859565b601f82602094937fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe093818652868601375f8582860101520116010190565b3d15610a7b573d90610a62826106fe565b91610a7060405193846106bd565b82523d5f602084013e565b606090565b93929190935f806060926040519760208901917f5052208900000000000000000000000000000000000000000000000000000000835260248a0152159788156044820152846064820152610b0881610adc608482018a8a610a13565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018352826106bd565b519082305af150610b17610a51565b908151820195818360208901980312610275576020830151801515810361027557604084015193838101519067ffffffffffffffff8211610275570188603f8201121561027557602081015190610b6d826106fe565b99610b7b6040519b8c6106bd565b828b526040828401011161027557815f92604060209301838d015e8a010152610ba48686610657565b831c928660291161027557610bde7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd7880160298801610657565b901c938115610d795760015b853b15610d72576004915b60081b17179181610d6a575b50610d6157610c4d6040517f70a0823100000000000000000000000000000000000000000000000000000000602082015284602482015260248152610c476044826106bd565b83610d7f565b7bffffffffffffffffffffffffffffffffffffffffffffffffffffffff811015610d3e575b60201b179380603d1161027557603d610cfc9401359060207fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3820110610d0b575b50604051927fe94a01020000000000000000000000000000000000000000000000000000000060208501526024840152604483015260448252610cf76064836106bd565b610d7f565b610d04579190565b6002179190565b603d7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff916020030160031b1b165f610cb3565b507bffffffffffffffffffffffffffffffffffffffffffffffffffffffff610c72565b93505050509190565b90505f610c01565b5f91610bf5565b5f610bea565b91905f8091819460208251920190620186a0fa610d9a610a51565b9080610dbf575b610da85750565b909150602081805181010312610275576020015190565b50602081511015610da156",
}

// AuthorizationTrial is an auto generated Go binding around an Ethereum contract.
type AuthorizationTrial struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AuthorizationTrial) GetABI() abi.ABI {
	return c.abi
}

// NewAuthorizationTrial creates a new instance of AuthorizationTrial.
func NewAuthorizationTrial() *AuthorizationTrial {
	parsed, err := AuthorizationTrialMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AuthorizationTrial{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AuthorizationTrial) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackRun is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x50522089.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function run(uint256 gasCap, bool undo, bytes data) returns()
func (authorizationTrial *AuthorizationTrial) PackRun(gasCap *big.Int, undo bool, data []byte) []byte {
	enc, err := authorizationTrial.abi.Pack("run", gasCap, undo, data)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRun is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x50522089.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function run(uint256 gasCap, bool undo, bytes data) returns()
func (authorizationTrial *AuthorizationTrial) TryPackRun(gasCap *big.Int, undo bool, data []byte) ([]byte, error) {
	return authorizationTrial.abi.Pack("run", gasCap, undo, data)
}

// PackRunAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfdc57432.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function runAll(uint256 gasCap, bool separately, uint256 count, bytes tries) returns(uint256[] outcomes, bytes[] reasons)
func (authorizationTrial *AuthorizationTrial) PackRunAll(gasCap *big.Int, separately bool, count *big.Int, tries []byte) []byte {
	enc, err := authorizationTrial.abi.Pack("runAll", gasCap, separately, count, tries)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRunAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfdc57432.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function runAll(uint256 gasCap, bool separately, uint256 count, bytes tries) returns(uint256[] outcomes, bytes[] reasons)
func (authorizationTrial *AuthorizationTrial) TryPackRunAll(gasCap *big.Int, separately bool, count *big.Int, tries []byte) ([]byte, error) {
	return authorizationTrial.abi.Pack("runAll", gasCap, separately, count, tries)
}

// RunAllOutput serves as a container for the return parameters of contract
// method RunAll.
type RunAllOutput struct {
	Outcomes []*big.Int
	Reasons  [][]byte
}

// UnpackRunAll is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfdc57432.
//
// Solidity: function runAll(uint256 gasCap, bool separately, uint256 count, bytes tries) returns(uint256[] outcomes, bytes[] reasons)
func (authorizationTrial *AuthorizationTrial) UnpackRunAll(data []byte) (RunAllOutput, error) {
	out, err := authorizationTrial.abi.Unpack("runAll", data)
	outstruct := new(RunAllOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Outcomes = *abi.ConvertType(out[0], new([]*big.Int)).(*[]*big.Int)
	outstruct.Reasons = *abi.ConvertType(out[1], new([][]byte)).(*[][]byte)
	return *outstruct, nil
}

// BareTransfersMetaData contains all meta data concerning the BareTransfers contract.
var BareTransfersMetaData = bind.MetaData{
	ABI: "[{\"stateMutability\":\"nonpayable\",\"type\":\"fallback\"}]",
	ID:  "e1de86b099e73023f09b1a4c48da49aaac",
	Bin: "0x60808060405234601357604f908160188239f35b5f80fdfe34604b575f3560601c5f6040526323b872dd60205260145b368110601f57005b601481604c376014808201606c37600360288201609d375f806064603c82865af115604b57602b016017565b5f80fd",
}

// BareTransfers is an auto generated Go binding around an Ethereum contract.
type BareTransfers struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *BareTransfers) GetABI() abi.ABI {
	return c.abi
}

// NewBareTransfers creates a new instance of BareTransfers.
func NewBareTransfers() *BareTransfers {
	parsed, err := BareTransfersMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &BareTransfers{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *BareTransfers) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// BitmapTransferRelayMetaData contains all meta data concerning the BitmapTransferRelay contract.
var BitmapTransferRelayMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"cancelNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"cancelNonces\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"executeBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structCancellation\",\"name\":\"cancellation\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeCancellation\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structPayoutMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executePayoutMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeTransferMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"isSignerNonceConsumed\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"nonceScheme\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"defaults\",\"type\":\"tuple\"}],\"name\":\"relayFrameAtomically\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"}],\"name\":\"signerNonceBitmap\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"simulateBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"verifySignature\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"Cancelled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"}],\"name\":\"Executed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32[]\",\"name\":\"ids\",\"type\":\"bytes32[]\"}],\"name\":\"ExecutedMany\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"FrameFailed\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"BadSignature\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"BatchOutOfGas\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"EmptyPayout\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"Expired\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MalformedBatch\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceSpent\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotYetValid\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToCancel\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"RunLeavesWord\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"report\",\"type\":\"bytes\"}],\"name\":\"Simulated\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "850c4a9c79b67565c5c9716e5832e8a62e",
	Bin: "0x6080806040523460155761210f908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e04471461124f57806301751998146111df57806304af63f81461100457806306275f4314610f8357806306a3e62914610ef95780634023164614610e9157806377071f6014610b3557806384b0196e146109e7578063a137d2821461074f578063a8e1901e14610424578063cfdd7aea146103a7578063dfd805211461013e5763f4e872d4146100a7575f80fd5b3461013a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a57602060016100e26116e6565b73ffffffffffffffffffffffffffffffffffffffff602435917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8360081c165f5216835260ff60405f205491161c161515604051908152f35b5f80fd5b3461013a577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a0811261013a5760801361013a5760843567ffffffffffffffff811161013a57610195903690600401611709565b9061019e6117a8565b916040519160208301937fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a855273ffffffffffffffffffffffffffffffffffffffff6101e86116e6565b1660408501527effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff61021661177a565b16606085015260443594856080860152606435948560a082015260a0815261023f60c0826117ec565b519020936102f76102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b42101561037f57421561035757610318936101c052604261019e20906118de565b6103206117a8565b906024357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8116810361013a5761035592611be7565b005b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461013a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a5760043560ff81169060ff82116103f7576001610355921b9060081c33611be7565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b3461013a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a5760043567ffffffffffffffff811161013a57610473903690600401611709565b806101800160405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e05260405190606082016040526001905b83811080610743575b1561073a57803560e881901c62ffff00169060e01c61ffff169290600483018093116103f7578383610180375a907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a082018281116103f757603f810290808204603f14901517156103f75760061c9283821015610732575f80835b609c60e48a01913090f49384159283610728575b50508161071f575b50610667576106319392916020915a8082111561065e5761060a91611cdf565b905b15610638575f5b3d9160801b17176040519081523d5f8383013e3d01016040526118d1565b5f9061054a565b7f8000000000000000000000000000000000000000000000000000000000000000610613565b50505f9061060c565b5050505090505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b905015876105ea565b11915088806105e2565b5f80856105ce565b5050905061066e565b506201d4c05a11610553565b3461013a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a5760043567ffffffffffffffff811161013a5761079e903690600401611709565b61018060405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e0525f5b82821061089d57500361087557005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b600490823560e881901c62ffff00169060e01c61ffff168481858196949701610180370101925a610100603f8304830101116109bf575f8091609c60e460019601913090f4156108ee575b01610866565b3d6102008110156109925761098a7f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b61094161092b8261185a565b9161093960405193846117ec565b80835261185a565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e604051918291858352604060208401526040830190611737565b0390a16108e8565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a01961098a61020061091f565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461013a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a57610ada6040805190610a2781836117ec565b600d82527f5472616e7366657252656c6179000000000000000000000000000000000000006020830152805190610a5e81836117ec565b600182527f31000000000000000000000000000000000000000000000000000000000000006020830152610ae7602091805193610a9b84866117ec565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e0880190611737565b9186830390870152611737565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b828110610b1e57505050500390f35b835185528695509381019392810192600101610b0f565b3461013a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a5760043567ffffffffffffffff811161013a578036039060c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc83011261013a5760243567ffffffffffffffff811161013a57610bc4903690600401611709565b90927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdd6044840135910181121561013a5782019060048201359167ffffffffffffffff831161013a57602401928260061b3603841361013a578215610e6957610d4890610cdb6102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60a473ffffffffffffffffffffffffffffffffffffffff610cfe836004016117cb565b16918260a05273ffffffffffffffffffffffffffffffffffffffff610d25602483016117cb565b1660e0526064810135610120526084810135610140520135908161016052611a27565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c052604051935f5b838110610e0f5750610d89610d8e939495611fff565b611a6f565b915f5b828110610dc557835f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b80610e0973ffffffffffffffffffffffffffffffffffffffff610df3610dee6001958888611894565b6117cb565b166020610e01848888611894565b013590611ab6565b01610d91565b94610e6260019173ffffffffffffffffffffffffffffffffffffffff610e39610dee8a898b611894565b166020610e478a898b611894565b6101e09290925201356102005260606101c020815260200190565b9501610d73565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461013a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a576004357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8116810361013a57610355906024359033611be7565b3461013a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a5773ffffffffffffffffffffffffffffffffffffffff610f456116e6565b7effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff610f6d61177a565b165f5216602052602060405f2054604051908152f35b3461013a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a57611000604051610fc26040826117ec565b600681527f6269746d617000000000000000000000000000000000000000000000000000006020820152604051918291602083526020830190611737565b0390f35b3461013a577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610100811261013a5760e01361013a5760e43567ffffffffffffffff811161013a5761105c903690600401611709565b6111106102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03773ffffffffffffffffffffffffffffffffffffffff6111346117a8565b16918260a05260243573ffffffffffffffffffffffffffffffffffffffff81169081810361013a575060c05260443573ffffffffffffffffffffffffffffffffffffffff81169384820361013a576111a394611198925060e0526101605190611a27565b610100608020611a6f565b6111b360c0516101005190611ab6565b5f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b3461013a5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a576112166116e6565b6044359067ffffffffffffffff821161013a5761123a611244923690600401611709565b91602435906118de565b602060405160018152f35b3461013a5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261013a576113326102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03760e43560601c60a05260f88035901c60028116156114495760f93560f81c602060fa35821c9160031c60fa03019061016051186101605260018216155f1461144457803560601c60c0526014015b602060f88316918035831c9260031c9003019061010052600481921661142a575b503660408201036108755760a05173ffffffffffffffffffffffffffffffffffffffff6101605191166020528060081c5f52600160ff60405f2092161b90805490828217905516611402576101006080206111a391611f6e565b7fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b6008915061143790612080565b91111561087557816113a8565b611387565b6040519060608201918260405260f9915f935f9160015b156115fe575b5f948615611533575b906114b4916003821615611523575b803560f883161c61010052601f600383901c16900360200160048216611514576114a89150611f4e565b925b61010051906118d1565b926001833560f81c9301956002841615611500575b610160805160010190527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff01959490939290611460565b9361150d9060c051611ab6565b5f936114c9565b61151d91611cec565b926114aa565b803560601c60c05260140161147e565b90955060206001823560f81c92018035831c9260031c900301906101605118958661016052600180833560f81c93019201809773ffffffffffffffffffffffffffffffffffffffff60a051169060ff811691826101000384116115d65760205260081c5f527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff60405f20921b19901b90805490828217905516611402579061146f565b7f58a7038a000000000000000000000000000000000000000000000000000000005f5260045ffd5b368511156114665750939192366001011480159291506116dc575b50610875578060405103907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0820190816020146116af577f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a928929350604060208201926020845260051c9101527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060a051930190a2005b5050507f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602060a05192a2005b9050151583611619565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361013a57565b9181601f8401121561013a5782359167ffffffffffffffff831161013a576020838186019501011161013a57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b602435907effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8216820361013a57565b60043573ffffffffffffffffffffffffffffffffffffffff8116810361013a5790565b3573ffffffffffffffffffffffffffffffffffffffff8116810361013a5790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff82111761182d57604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff811161182d57601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b91908110156118a45760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b919082018092116103f757565b9173ffffffffffffffffffffffffffffffffffffffff831680156119855773ffffffffffffffffffffffffffffffffffffffff5f60405187806040146119e6576041146119b357505b16146119ad577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa915114161561198557565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611927565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c016020528535604052166060526119c5565b9060ff81169182610100036001116115d65773ffffffffffffffffffffffffffffffffffffffff1660205260081c5f52600160405f20911b9080549082821790551661140257565b9291909260408214611aa75790611aa5916101c052604261019e2093611a9c61012051610140519061206f565b8460a0516118de565b565b9050611ab39192611f6e565b90565b610200526102205260a0516101e0526323b872dd6101c05260206101c060646101dc5f60e0515af160016101c05114811615611aef5750565b158015611bde575b8015611bd3575b611b0457565b3d15801590611bc8575b1561013a5773ffffffffffffffffffffffffffffffffffffffff610200513d61010081105f14611bbc57611bb8905b611b4961092b8261185a565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e000000000000000000000000000000000000000000000000000000008552166004840152604060248401526044830190611737565b0390fd5b50611bb8610100611b3d565b506108005a11611b0e565b5060e0513b15611afe565b503d1515611af7565b73ffffffffffffffffffffffffffffffffffffffff16917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff82165f528260205260405f20547effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff83165f528360205260405f20828217905519168015611cb7577fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c916040917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8351921682526020820152a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b919082039182116103f757565b90611cf690612080565b9081926001821615159081611f41575b506108755760088110611f36576008811615908115611e7657611d41610100608020945b8060409160108516611e64575b5081810196611a6f565b906040519182526020808301918260405216611dbc575b505015611d63575090565b80611d8f91509081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b90925b828110611da0575050505090565b80611db6601486930135841c823560601c611ab6565b01611d92565b5f60e4603c60409597947f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff849560206001893560f81c990180358a1c9960031c90030160206001823560f81c92018035831c9260031c9003019863d505accf60208b0135935260a0518b860152306060860152608085015260a08401528060ff1c601b0160c0840152873560e084015216610100820152018260e0515af15001915f80611d58565b803560f01c925060020190505f611d37565b9250611ea2829081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c05260405192969391905b878310611f0a57505060c051610100516101e091909152610200525060606101c0208152611d4190611f0490602001611fff565b94611d2a565b906020839482943560601c6101e0526014860135841c6102005260606101c02081520193019190611ed0565b50611ab39150611f4e565b600291501615155f611d06565b6040906020611f6261010060802083611f6e565b83519081520182520190565b91906101c052604261019e2091826101c05260208101357f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81166102205260ff1c601b016101e05280356102005260205f60806101c060015afa5060a0515f51143d1510426101405111426101205110161615611fe85750565b6040611aa591611a9c61012051610140519061206f565b60e0906040519060a0519161201681855193611cdf565b90206101205161014051916101605193604051957fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df8752602087015260408601526060850152608084015260a083015260c08201522090565b9042101561037f5742111561035757565b803560f81c91600182019283928194600183166120fc575b5050600281166120d0575b6004166120ac57565b9060206001823560f81c92018035831c9260031c9003019061014051186101405290565b9160049060206001823560f81c92018035831c9260031c900301906101205118610120529290506120a3565b3560601c60e05260150192505f8061209856",
}

// BitmapTransferRelay is an auto generated Go binding around an Ethereum contract.
type BitmapTransferRelay struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *BitmapTransferRelay) GetABI() abi.ABI {
	return c.abi
}

// NewBitmapTransferRelay creates a new instance of BitmapTransferRelay.
func NewBitmapTransferRelay() *BitmapTransferRelay {
	parsed, err := BitmapTransferRelayMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &BitmapTransferRelay{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *BitmapTransferRelay) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackCancelNonce(nonce *big.Int) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("cancelNonce", nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackCancelNonce(nonce *big.Int) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("cancelNonce", nonce)
}

// PackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackCancelNonces(word *big.Int, mask *big.Int) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("cancelNonces", word, mask)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackCancelNonces(word *big.Int, mask *big.Int) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("cancelNonces", word, mask)
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (bitmapTransferRelay *BitmapTransferRelay) PackEip712Domain() []byte {
	enc, err := bitmapTransferRelay.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (bitmapTransferRelay *BitmapTransferRelay) TryPackEip712Domain() ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("eip712Domain")
}

// Eip712DomainOutput serves as a container for the return parameters of contract
// method Eip712Domain.
type Eip712DomainOutput struct {
	Fields            [1]byte
	Name              string
	Version           string
	ChainId           *big.Int
	VerifyingContract common.Address
	Salt              [32]byte
	Extensions        []*big.Int
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := bitmapTransferRelay.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeBatch(bytes batch) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackExecuteBatch(batch []byte) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("executeBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeBatch(bytes batch) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackExecuteBatch(batch []byte) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("executeBatch", batch)
}

// PackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackExecuteCancellation(cancellation Cancellation, signature []byte) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackExecuteCancellation(cancellation Cancellation, signature []byte) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
}

// PackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackExecutePayoutMessage(message PayoutMessage, signature []byte) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("executePayoutMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackExecutePayoutMessage(message PayoutMessage, signature []byte) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("executePayoutMessage", message, signature)
}

// PackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackExecuteTransferMessage(message TransferMessage, signature []byte) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("executeTransferMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackExecuteTransferMessage(message TransferMessage, signature []byte) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("executeTransferMessage", message, signature)
}

// PackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (bitmapTransferRelay *BitmapTransferRelay) PackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (bitmapTransferRelay *BitmapTransferRelay) TryPackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
}

// UnpackIsSignerNonceConsumed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf4e872d4.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackIsSignerNonceConsumed(data []byte) (bool, error) {
	out, err := bitmapTransferRelay.abi.Unpack("isSignerNonceConsumed", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonceScheme() pure returns(string)
func (bitmapTransferRelay *BitmapTransferRelay) PackNonceScheme() []byte {
	enc, err := bitmapTransferRelay.abi.Pack("nonceScheme")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonceScheme() pure returns(string)
func (bitmapTransferRelay *BitmapTransferRelay) TryPackNonceScheme() ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("nonceScheme")
}

// UnpackNonceScheme is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06275f43.
//
// Solidity: function nonceScheme() pure returns(string)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackNonceScheme(data []byte) (string, error) {
	out, err := bitmapTransferRelay.abi.Unpack("nonceScheme", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackRelayFrameAtomically(defaults TransferMessage) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("relayFrameAtomically", defaults)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackRelayFrameAtomically(defaults TransferMessage) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("relayFrameAtomically", defaults)
}

// PackSignerNonceBitmap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06a3e629.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function signerNonceBitmap(address signer, uint248 word) view returns(uint256)
func (bitmapTransferRelay *BitmapTransferRelay) PackSignerNonceBitmap(signer common.Address, word *big.Int) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("signerNonceBitmap", signer, word)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSignerNonceBitmap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06a3e629.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function signerNonceBitmap(address signer, uint248 word) view returns(uint256)
func (bitmapTransferRelay *BitmapTransferRelay) TryPackSignerNonceBitmap(signer common.Address, word *big.Int) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("signerNonceBitmap", signer, word)
}

// UnpackSignerNonceBitmap is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06a3e629.
//
// Solidity: function signerNonceBitmap(address signer, uint248 word) view returns(uint256)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackSignerNonceBitmap(data []byte) (*big.Int, error) {
	out, err := bitmapTransferRelay.abi.Unpack("signerNonceBitmap", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (bitmapTransferRelay *BitmapTransferRelay) PackSimulateBatch(batch []byte) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("simulateBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (bitmapTransferRelay *BitmapTransferRelay) TryPackSimulateBatch(batch []byte) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("simulateBatch", batch)
}

// PackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (bitmapTransferRelay *BitmapTransferRelay) PackVerifySignature(signer common.Address, id [32]byte, signature []byte) []byte {
	enc, err := bitmapTransferRelay.abi.Pack("verifySignature", signer, id, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (bitmapTransferRelay *BitmapTransferRelay) TryPackVerifySignature(signer common.Address, id [32]byte, signature []byte) ([]byte, error) {
	return bitmapTransferRelay.abi.Pack("verifySignature", signer, id, signature)
}

// UnpackVerifySignature is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01751998.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackVerifySignature(data []byte) (bool, error) {
	out, err := bitmapTransferRelay.abi.Unpack("verifySignature", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// BitmapTransferRelayCancelled represents a Cancelled event raised by the BitmapTransferRelay contract.
type BitmapTransferRelayCancelled struct {
	From common.Address
	Word *big.Int
	Mask *big.Int
	Raw  *types.Log // Blockchain specific contextual infos
}

const BitmapTransferRelayCancelledEventName = "Cancelled"

// ContractEventName returns the user-defined event name.
func (BitmapTransferRelayCancelled) ContractEventName() string {
	return BitmapTransferRelayCancelledEventName
}

// UnpackCancelledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Cancelled(address indexed from, uint248 word, uint256 mask)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackCancelledEvent(log *types.Log) (*BitmapTransferRelayCancelled, error) {
	event := "Cancelled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != bitmapTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BitmapTransferRelayCancelled)
	if len(log.Data) > 0 {
		if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range bitmapTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// BitmapTransferRelayExecuted represents a Executed event raised by the BitmapTransferRelay contract.
type BitmapTransferRelayExecuted struct {
	From common.Address
	Id   [32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const BitmapTransferRelayExecutedEventName = "Executed"

// ContractEventName returns the user-defined event name.
func (BitmapTransferRelayExecuted) ContractEventName() string {
	return BitmapTransferRelayExecutedEventName
}

// UnpackExecutedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Executed(address indexed from, bytes32 id)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackExecutedEvent(log *types.Log) (*BitmapTransferRelayExecuted, error) {
	event := "Executed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != bitmapTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BitmapTransferRelayExecuted)
	if len(log.Data) > 0 {
		if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range bitmapTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// BitmapTransferRelayExecutedMany represents a ExecutedMany event raised by the BitmapTransferRelay contract.
type BitmapTransferRelayExecutedMany struct {
	From common.Address
	Ids  [][32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const BitmapTransferRelayExecutedManyEventName = "ExecutedMany"

// ContractEventName returns the user-defined event name.
func (BitmapTransferRelayExecutedMany) ContractEventName() string {
	return BitmapTransferRelayExecutedManyEventName
}

// UnpackExecutedManyEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ExecutedMany(address indexed from, bytes32[] ids)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackExecutedManyEvent(log *types.Log) (*BitmapTransferRelayExecutedMany, error) {
	event := "ExecutedMany"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != bitmapTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BitmapTransferRelayExecutedMany)
	if len(log.Data) > 0 {
		if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range bitmapTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// BitmapTransferRelayFrameFailed represents a FrameFailed event raised by the BitmapTransferRelay contract.
type BitmapTransferRelayFrameFailed struct {
	Index  *big.Int
	Reason []byte
	Raw    *types.Log // Blockchain specific contextual infos
}

const BitmapTransferRelayFrameFailedEventName = "FrameFailed"

// ContractEventName returns the user-defined event name.
func (BitmapTransferRelayFrameFailed) ContractEventName() string {
	return BitmapTransferRelayFrameFailedEventName
}

// UnpackFrameFailedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event FrameFailed(uint256 index, bytes reason)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackFrameFailedEvent(log *types.Log) (*BitmapTransferRelayFrameFailed, error) {
	event := "FrameFailed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != bitmapTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BitmapTransferRelayFrameFailed)
	if len(log.Data) > 0 {
		if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range bitmapTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (bitmapTransferRelay *BitmapTransferRelay) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["BadSignature"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackBadSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["BatchOutOfGas"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackBatchOutOfGasError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["EmptyPayout"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackEmptyPayoutError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["Expired"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackExpiredError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["MalformedBatch"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackMalformedBatchError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["NonceSpent"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackNonceSpentError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["NotYetValid"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackNotYetValidError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["NothingToCancel"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackNothingToCancelError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["RunLeavesWord"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackRunLeavesWordError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["Simulated"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackSimulatedError(raw[4:])
	}
	if bytes.Equal(raw[:4], bitmapTransferRelay.abi.Errors["TransferFailed"].ID.Bytes()[:4]) {
		return bitmapTransferRelay.UnpackTransferFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// BitmapTransferRelayBadSignature represents a BadSignature error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayBadSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadSignature()
func BitmapTransferRelayBadSignatureErrorID() common.Hash {
	return common.HexToHash("0x5cd5d2335541c4f2ed05fbe44f397e8b79f8e2333157122d2dab06e378ef7685")
}

// UnpackBadSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadSignature()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackBadSignatureError(raw []byte) (*BitmapTransferRelayBadSignature, error) {
	out := new(BitmapTransferRelayBadSignature)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "BadSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayBatchOutOfGas represents a BatchOutOfGas error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayBatchOutOfGas struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BatchOutOfGas()
func BitmapTransferRelayBatchOutOfGasErrorID() common.Hash {
	return common.HexToHash("0x400d2fe4938a65f3cfa63e5ef9eb9d8dc0bc482d4ded06c1d06dab7243453cb6")
}

// UnpackBatchOutOfGasError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BatchOutOfGas()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackBatchOutOfGasError(raw []byte) (*BitmapTransferRelayBatchOutOfGas, error) {
	out := new(BitmapTransferRelayBatchOutOfGas)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "BatchOutOfGas", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayEmptyPayout represents a EmptyPayout error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayEmptyPayout struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error EmptyPayout()
func BitmapTransferRelayEmptyPayoutErrorID() common.Hash {
	return common.HexToHash("0x4485547a5734044a0e4aececadc3996f13513ba54640c04b90c9c12340e5d696")
}

// UnpackEmptyPayoutError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error EmptyPayout()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackEmptyPayoutError(raw []byte) (*BitmapTransferRelayEmptyPayout, error) {
	out := new(BitmapTransferRelayEmptyPayout)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "EmptyPayout", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayExpired represents a Expired error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayExpired struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Expired()
func BitmapTransferRelayExpiredErrorID() common.Hash {
	return common.HexToHash("0x203d82d8d99f63bfecc8335216735e0271df4249ea752b030f9ab305b94e5afe")
}

// UnpackExpiredError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Expired()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackExpiredError(raw []byte) (*BitmapTransferRelayExpired, error) {
	out := new(BitmapTransferRelayExpired)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "Expired", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayMalformedBatch represents a MalformedBatch error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayMalformedBatch struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MalformedBatch()
func BitmapTransferRelayMalformedBatchErrorID() common.Hash {
	return common.HexToHash("0xc1f97e357126228fbd1d10529639719f678993af6b577b3a6eeaba71da70670e")
}

// UnpackMalformedBatchError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MalformedBatch()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackMalformedBatchError(raw []byte) (*BitmapTransferRelayMalformedBatch, error) {
	out := new(BitmapTransferRelayMalformedBatch)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "MalformedBatch", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayNonceSpent represents a NonceSpent error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayNonceSpent struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NonceSpent()
func BitmapTransferRelayNonceSpentErrorID() common.Hash {
	return common.HexToHash("0xe323fd5d61766bcaa7a1a561233b4bc8167fbcbc9852108ee7c5e7ad5831e65a")
}

// UnpackNonceSpentError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NonceSpent()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackNonceSpentError(raw []byte) (*BitmapTransferRelayNonceSpent, error) {
	out := new(BitmapTransferRelayNonceSpent)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "NonceSpent", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayNotYetValid represents a NotYetValid error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayNotYetValid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotYetValid()
func BitmapTransferRelayNotYetValidErrorID() common.Hash {
	return common.HexToHash("0x3fb4e43f6acb9e2dd9a92e60fed2efe76486186a45f6bdd4725f796d827e112d")
}

// UnpackNotYetValidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotYetValid()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackNotYetValidError(raw []byte) (*BitmapTransferRelayNotYetValid, error) {
	out := new(BitmapTransferRelayNotYetValid)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "NotYetValid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayNothingToCancel represents a NothingToCancel error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayNothingToCancel struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToCancel()
func BitmapTransferRelayNothingToCancelErrorID() common.Hash {
	return common.HexToHash("0x80e681abcd7886e2ad686cdac58b50bf9b36d17ef7725b8844db093137d7e2fa")
}

// UnpackNothingToCancelError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToCancel()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackNothingToCancelError(raw []byte) (*BitmapTransferRelayNothingToCancel, error) {
	out := new(BitmapTransferRelayNothingToCancel)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "NothingToCancel", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayRunLeavesWord represents a RunLeavesWord error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayRunLeavesWord struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error RunLeavesWord()
func BitmapTransferRelayRunLeavesWordErrorID() common.Hash {
	return common.HexToHash("0x58a7038af752ee4401d50fd3f8eabf5be7aa10bd8a3fbc59b44dfef8ccc61f3a")
}

// UnpackRunLeavesWordError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error RunLeavesWord()
func (bitmapTransferRelay *BitmapTransferRelay) UnpackRunLeavesWordError(raw []byte) (*BitmapTransferRelayRunLeavesWord, error) {
	out := new(BitmapTransferRelayRunLeavesWord)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "RunLeavesWord", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelaySimulated represents a Simulated error raised by the BitmapTransferRelay contract.
type BitmapTransferRelaySimulated struct {
	Report []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Simulated(bytes report)
func BitmapTransferRelaySimulatedErrorID() common.Hash {
	return common.HexToHash("0xd091dcf201bac6ecde18fd32910e6b39003d8b942e8878f7aef520337041f3f8")
}

// UnpackSimulatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Simulated(bytes report)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackSimulatedError(raw []byte) (*BitmapTransferRelaySimulated, error) {
	out := new(BitmapTransferRelaySimulated)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "Simulated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BitmapTransferRelayTransferFailed represents a TransferFailed error raised by the BitmapTransferRelay contract.
type BitmapTransferRelayTransferFailed struct {
	To     common.Address
	Reason []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferFailed(address to, bytes reason)
func BitmapTransferRelayTransferFailedErrorID() common.Hash {
	return common.HexToHash("0x8df08a7e55cfa018d63491226ba2da80fd585e0543b8d6351c8caffdd60487b1")
}

// UnpackTransferFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferFailed(address to, bytes reason)
func (bitmapTransferRelay *BitmapTransferRelay) UnpackTransferFailedError(raw []byte) (*BitmapTransferRelayTransferFailed, error) {
	out := new(BitmapTransferRelayTransferFailed)
	if err := bitmapTransferRelay.abi.UnpackIntoInterface(out, "TransferFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BulkReaderMetaData contains all meta data concerning the BulkReader contract.
var BulkReaderMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"target\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"count\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"calls\",\"type\":\"bytes\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"uint256[]\",\"name\":\"words\",\"type\":\"uint256[]\"}],\"name\":\"Answers\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"}],\"name\":\"ReadFailed\",\"type\":\"error\"}]",
	ID:  "e875084842e8bf205bd690804856d70545",
	Bin: "0x6080604052346101b95761020e80380380610019816101d1565b92833981016060828203126101b9578151916001600160a01b03831683036101b9576020810151604082015190916001600160401b0382116101b9570182601f820112156101b9578051906001600160401b0382116101bd57610085601f8301601f19166020016101d1565b93828552602083830101116101b957815f9260208093018387015e840101526100b56100b0826101f6565b6101d1565b928184526100c2826101f6565b602085019390601f19013685375f91825b84841061012957604051631310dc4360e11b8152602060048201528751602482018190528190604482019089905f5b818110610110575050500390fd5b8251845285945060209384019390920191600101610102565b5f19811461017e5782518110156101a55780830160208082015160f81c91826021838960051b8d01019201866216e360fa601f3d11161561019257810160019081019101811061017e576001909301926100d3565b634e487b7160e01b5f52601160045260245ffd5b84633be34b4560e01b5f5260045260245ffd5b634e487b7160e01b5f52603260045260245ffd5b5f80fd5b634e487b7160e01b5f52604160045260245ffd5b6040519190601f01601f191682016001600160401b038111838210176101bd57604052565b6001600160401b0381116101bd5760051b6020019056fe",
}

// BulkReader is an auto generated Go binding around an Ethereum contract.
type BulkReader struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *BulkReader) GetABI() abi.ABI {
	return c.abi
}

// NewBulkReader creates a new instance of BulkReader.
func NewBulkReader() *BulkReader {
	parsed, err := BulkReaderMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &BulkReader{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *BulkReader) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address target, uint256 count, bytes calls) returns()
func (bulkReader *BulkReader) PackConstructor(target common.Address, count *big.Int, calls []byte) []byte {
	enc, err := bulkReader.abi.Pack("", target, count, calls)
	if err != nil {
		panic(err)
	}
	return enc
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (bulkReader *BulkReader) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], bulkReader.abi.Errors["Answers"].ID.Bytes()[:4]) {
		return bulkReader.UnpackAnswersError(raw[4:])
	}
	if bytes.Equal(raw[:4], bulkReader.abi.Errors["ReadFailed"].ID.Bytes()[:4]) {
		return bulkReader.UnpackReadFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// BulkReaderAnswers represents a Answers error raised by the BulkReader contract.
type BulkReaderAnswers struct {
	Words []*big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Answers(uint256[] words)
func BulkReaderAnswersErrorID() common.Hash {
	return common.HexToHash("0x2621b886e9706871da72bbd61f760194c8050b31102d389380c53e6b212a2898")
}

// UnpackAnswersError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Answers(uint256[] words)
func (bulkReader *BulkReader) UnpackAnswersError(raw []byte) (*BulkReaderAnswers, error) {
	out := new(BulkReaderAnswers)
	if err := bulkReader.abi.UnpackIntoInterface(out, "Answers", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BulkReaderReadFailed represents a ReadFailed error raised by the BulkReader contract.
type BulkReaderReadFailed struct {
	Index *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReadFailed(uint256 index)
func BulkReaderReadFailedErrorID() common.Hash {
	return common.HexToHash("0x3be34b4518f658f51d96b985d4a4b7a91baabf7eebe942448ca35a8ded6bb83c")
}

// UnpackReadFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReadFailed(uint256 index)
func (bulkReader *BulkReader) UnpackReadFailedError(raw []byte) (*BulkReaderReadFailed, error) {
	out := new(BulkReaderReadFailed)
	if err := bulkReader.abi.UnpackIntoInterface(out, "ReadFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenMetaData contains all meta data concerning the Eip3009FaucetToken contract.
var Eip3009FaucetTokenMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[],\"name\":\"DOMAIN_SEPARATOR\",\"outputs\":[{\"internalType\":\"bytes32\",\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"}],\"name\":\"allowance\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"authorizer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"}],\"name\":\"authorizationState\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"balanceOf\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"authorizer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"},{\"internalType\":\"uint8\",\"name\":\"v\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"r\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"cancelAuthorization\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"decimals\",\"outputs\":[{\"internalType\":\"uint8\",\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"mint\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"name\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"nonces\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"},{\"internalType\":\"uint8\",\"name\":\"v\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"r\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"permit\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"},{\"internalType\":\"uint8\",\"name\":\"v\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"r\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"receiveWithAuthorization\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"symbol\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"totalSupply\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"transfer\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"transferFrom\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"},{\"internalType\":\"uint8\",\"name\":\"v\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"r\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"transferWithAuthorization\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"Approval\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"authorizer\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"}],\"name\":\"AuthorizationCanceled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"authorizer\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"}],\"name\":\"AuthorizationUsed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[],\"name\":\"EIP712DomainChanged\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"Transfer\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"ECDSAInvalidSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"length\",\"type\":\"uint256\"}],\"name\":\"ECDSAInvalidSignatureLength\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"ECDSAInvalidSignatureS\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"allowance\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"needed\",\"type\":\"uint256\"}],\"name\":\"ERC20InsufficientAllowance\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"balance\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"needed\",\"type\":\"uint256\"}],\"name\":\"ERC20InsufficientBalance\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"approver\",\"type\":\"address\"}],\"name\":\"ERC20InvalidApprover\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"receiver\",\"type\":\"address\"}],\"name\":\"ERC20InvalidReceiver\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"}],\"name\":\"ERC20InvalidSender\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"}],\"name\":\"ERC20InvalidSpender\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"name\":\"ERC2612ExpiredSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"ERC2612InvalidSigner\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"}],\"name\":\"ERC3009InvalidAuthorizationTime\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ERC3009InvalidSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"authorizer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"nonce\",\"type\":\"bytes32\"}],\"name\":\"ERC3009UsedAuthorization\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"currentNonce\",\"type\":\"uint256\"}],\"name\":\"InvalidAccountNonce\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"InvalidShortString\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MintTooLarge\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint8\",\"name\":\"bits\",\"type\":\"uint8\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"SafeCastOverflowedUintDowncast\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"string\",\"name\":\"str\",\"type\":\"string\"}],\"name\":\"StringTooLong\",\"type\":\"error\"}]",
	ID:  "e6e690cc0e0a67e6123e28b358e30034b9",
	Bin: "0x6101606040523461044457604051610018604082610448565b600c8152602081016b2330bab1b2ba102a37b5b2b760a11b815260405190610041604083610448565b600c82526b2330bab1b2ba102a37b5b2b760a11b602083015260405192610069604085610448565b600684526511905550d15560d21b60208501526040519361008b604086610448565b60018552603160f81b60208601908152845190946001600160401b03821161033f5760035490600182811c9216801561043a575b60208310146103215781601f8493116103c4575b50602090601f831160011461035e575f92610353575b50508160011b915f199060031b1c1916176003555b8051906001600160401b03821161033f5760045490600182811c92168015610335575b60208310146103215781601f8493116102ab575b50602090601f8311600114610245575f9261023a575b50508160011b915f199060031b1c1916176004555b6101698161046b565b610120526101768461046b565b61014052519020918260e05251902080610100524660a0526040519060208201927f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f8452604083015260608201524660808201523060a082015260a081526101df60c082610448565b5190206080523060c05260405161169b90816104d7823960805181611163015260a05181611220015260c05181611134015260e051816111b2015261010051816111d80152610120518161073f015261014051816107680152f35b015190505f8061014b565b60045f9081528281209350601f198516905b818110610293575090846001959493921061027b575b505050811b01600455610160565b01515f1960f88460031b161c191690555f808061026d565b92936020600181928786015181550195019301610257565b828111156101355760045f52909150601f830160051c7f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b60208510610319575b849392601f0160051c82900391015f5b828110610309575050610135565b5f818301558594506001016102fb565b5f91506102eb565b634e487b7160e01b5f52602260045260245ffd5b91607f1691610121565b634e487b7160e01b5f52604160045260245ffd5b015190505f806100e9565b60035f9081528281209350601f198516905b8181106103ac5750908460019594939210610394575b505050811b016003556100fe565b01515f1960f88460031b161c191690555f8080610386565b92936020600181928786015181550195019301610370565b828111156100d35760035f52909150601f830160051c7fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b60208510610432575b849392601f0160051c82900391015f5b8281106104225750506100d3565b5f81830155859450600101610414565b5f9150610404565b91607f16916100bf565b5f80fd5b601f909101601f19168101906001600160401b0382119082101761033f57604052565b601f815111610496576020815191015160208210610487571790565b5f198260200360031b1b161790565b604460209160405192839163305a27a960e01b83528160048401528051918291826024860152018484015e5f828201840152601f01601f19168101030190fdfe60808060405260033611610011575f80fd5b5f3560e01c90816306fdde0314610dc457508063095ea7b314610d8057806318160ddd14610d4557806323b872dd14610bb1578063313ce56714610b785780633644e51514610b3857806340c10f19146109f85780635a049a701461090057806370a082311461089e5780637ecebe001461083b57806384b0196e1461070957806395d89b41146105a8578063a9059cbb14610559578063d505accf146103ed578063dd62ed3e14610361578063e3ee160e146102a0578063e94a01021461022c5763ef55bec6146100e1575f80fd5b34610228576100ef36610f23565b97916040979397969496519860208a01927fd099cc98ef71107a616c4f0f941f04c322d8e254fe26b3c6668db87aae413de8845273ffffffffffffffffffffffffffffffffffffffff8516938460408d015273ffffffffffffffffffffffffffffffffffffffff87169b8c60608201528860808201528960a08201528a60c08201528b60e082015260e0815261018761010082610fb9565b51902061019390611246565b9261019d936113e8565b6101a691611482565b73ffffffffffffffffffffffffffffffffffffffff1603610200573387036101d4576101d29650611287565b005b867fec442f05000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b7f77c207f4000000000000000000000000000000000000000000000000000000005f5260045ffd5b5f80fd5b346102285760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102285773ffffffffffffffffffffffffffffffffffffffff610278610edd565b165f52600860205260405f206024355f52602052602060ff60405f2054166040519015158152f35b346102285761034473ffffffffffffffffffffffffffffffffffffffff6103496103526102cc36610f23565b91889c87998998869e989c979d968e8e604051938c8060208701977f7c7c6cdb67a18743f49ec6fa9b35f50d52ed05cbed4cc592e13b44501c1a22678952169e8f6040880152166060860152608085015260a084015260c083015260e082015260e0815261033c61010082610fb9565b519020611246565b6113e8565b90929192611482565b1603610200576101d295611287565b346102285760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261022857610398610edd565b73ffffffffffffffffffffffffffffffffffffffff6103b5610f00565b91165f52600160205273ffffffffffffffffffffffffffffffffffffffff60405f2091165f52602052602060405f2054604051908152f35b346102285760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261022857610424610edd565b61042c610f00565b604435906064359260843560ff811681036102285784421161052d576104ea61034973ffffffffffffffffffffffffffffffffffffffff9283851697885f52600760205260405f20918254926001840190556040519160208301937f6e71edae12b1b97f4d1f60370fef10105fa2faae0126114a169c64845d6126c985528b6040850152878a1660608501528a608085015260a084015260c083015260c082526104d760e083610fb9565b61034460c4359360a43593519020611246565b168481036104fd57506101d2935061136b565b84907f4b800e46000000000000000000000000000000000000000000000000000000005f5260045260245260445ffd5b847f62791302000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b346102285760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102285761059d610593610edd565b6024359033611027565b602060405160018152f35b34610228575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610228576040515f6004548060011c906001811680156106ff575b6020831081146106d2578285529081156106905750600114610632575b61062e8361061a81850382610fb9565b604051918291602083526020830190610e9a565b0390f35b91905060045f527f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b915f905b8082106106765750909150810160200161061a61060a565b91926001816020925483858801015201910190929161065e565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff001660208086019190915291151560051b8401909101915061061a905061060a565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602260045260245ffd5b91607f16916105ed565b34610228575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610228576107df6107637f00000000000000000000000000000000000000000000000000000000000000006115fc565b61078c7f00000000000000000000000000000000000000000000000000000000000000006115fc565b60206107ed6040519261079f8385610fb9565b5f84525f3681376040519586957f0f00000000000000000000000000000000000000000000000000000000000000875260e08588015260e0870190610e9a565b908582036040870152610e9a565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b82811061082457505050500390f35b835185528695509381019392810192600101610815565b346102285760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102285773ffffffffffffffffffffffffffffffffffffffff610887610edd565b165f526007602052602060405f2054604051908152f35b346102285760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102285773ffffffffffffffffffffffffffffffffffffffff6108ea610edd565b165f525f602052602060405f2054604051908152f35b346102285760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261022857610937610edd565b602435906044359060ff821682036102285773ffffffffffffffffffffffffffffffffffffffff6109c161034960405160208101907f158b0a9edf7a828aad02f63cd515c68ef2f50ba807396f6d12842833a1597429825284861696876040830152886060830152606082526109ae608083610fb9565b6103446084359360643593519020611246565b16820361020057826109d29161155a565b7f1cdd46ff242716cdaa72d159d339a485b3438398348d68f09d7c8c0a59353d815f80a3005b346102285760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261022857610a2f610edd565b602435906fffffffffffffffffffffffffffffffff8211610b105773ffffffffffffffffffffffffffffffffffffffff16908115610ae45760025490808201809211610ab75760207fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef915f9360025584845283825260408420818154019055604051908152a3005b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b7fec442f05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7f8b01e07b000000000000000000000000000000000000000000000000000000005f5260045ffd5b34610228575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610228576020610b7061111d565b604051908152f35b34610228575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261022857602060405160068152f35b346102285760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261022857610be8610edd565b610bf0610f00565b6044359073ffffffffffffffffffffffffffffffffffffffff831692835f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f5260205260405f20547fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8110610c6c575b5061059d9350611027565b838110610d11578415610ce5573315610cb95761059d945f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f526020528360405f209103905584610c61565b7f94280d62000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7fe602df05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b83907ffb8f41b2000000000000000000000000000000000000000000000000000000005f523360045260245260445260645ffd5b34610228575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610228576020600254604051908152f35b346102285760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126102285761059d610dba610edd565b602435903361136b565b34610228575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610228575f6003548060011c90600181168015610e90575b6020831081146106d2578285529081156106905750600114610e325761062e8361061a81850382610fb9565b91905060035f527fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b915f905b808210610e765750909150810160200161061a61060a565b919260018160209254838588010152019101909291610e5e565b91607f1691610e06565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361022857565b6024359073ffffffffffffffffffffffffffffffffffffffff8216820361022857565b7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc6101209101126102285760043573ffffffffffffffffffffffffffffffffffffffff81168103610228579060243573ffffffffffffffffffffffffffffffffffffffff81168103610228579060443590606435906084359060a4359060c43560ff81168103610228579060e435906101043590565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117610ffa57604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b73ffffffffffffffffffffffffffffffffffffffff169081156110f15773ffffffffffffffffffffffffffffffffffffffff16918215610ae457815f525f60205260405f20548181106110bf57817fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef92602092855f525f84520360405f2055845f525f825260405f20818154019055604051908152a3565b827fe450d38c000000000000000000000000000000000000000000000000000000005f5260045260245260445260645ffd5b7f96c6fd1e000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b73ffffffffffffffffffffffffffffffffffffffff7f00000000000000000000000000000000000000000000000000000000000000001630148061121d575b15611185577f000000000000000000000000000000000000000000000000000000000000000090565b60405160208101907f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f82527f000000000000000000000000000000000000000000000000000000000000000060408201527f000000000000000000000000000000000000000000000000000000000000000060608201524660808201523060a082015260a0815261121760c082610fb9565b51902090565b507f0000000000000000000000000000000000000000000000000000000000000000461461115c565b60429061125161111d565b90604051917f19010000000000000000000000000000000000000000000000000000000000008352600283015260228201522090565b919395949092658000000000008782161680155f146113565765ffffffffffff6112b042611653565b169019908183168111918261134a575b50501561131a57506113189495506112d8818361155a565b73ffffffffffffffffffffffffffffffffffffffff82167f98de503528ee59b575ef0c0a2576a82497bfc029a5685b209e9ec333479b10a55f80a3611027565b565b86907f4a931c17000000000000000000000000000000000000000000000000000000005f5260045260245260445ffd5b89161190505f806112c0565b65ffffffffffff61136643611653565b6112b0565b73ffffffffffffffffffffffffffffffffffffffff16908115610ce55773ffffffffffffffffffffffffffffffffffffffff16918215610cb95760207f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b92591835f526001825260405f20855f5282528060405f2055604051908152a3565b91907f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a08411611477579160209360809260ff5f9560405194855216868401526040830152606082015282805260015afa1561146c575f5173ffffffffffffffffffffffffffffffffffffffff81161561146257905f905f90565b505f906001905f90565b6040513d5f823e3d90fd5b5050505f9160039190565b600481101561152d5780611494575050565b600181036114c4577ff645eedf000000000000000000000000000000000000000000000000000000005f5260045ffd5b600281036114f857507ffce698f7000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b6003146115025750565b7fd78bce0c000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd5b73ffffffffffffffffffffffffffffffffffffffff16805f52600860205260405f20825f5260205260ff60405f2054166115ce575f52600860205260405f20905f5260205260405f2060017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff00825416179055565b7f8f7808c1000000000000000000000000000000000000000000000000000000005f5260045260245260445ffd5b60ff811690601f821161162b5760405191611618604084610fb9565b6020808452838101919036833783525290565b7fb3512b0c000000000000000000000000000000000000000000000000000000005f5260045ffd5b65ffffffffffff811161166b5765ffffffffffff1690565b7f6dfcc650000000000000000000000000000000000000000000000000000000005f52603060045260245260445ffd",
}

// Eip3009FaucetToken is an auto generated Go binding around an Ethereum contract.
type Eip3009FaucetToken struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *Eip3009FaucetToken) GetABI() abi.ABI {
	return c.abi
}

// NewEip3009FaucetToken creates a new instance of Eip3009FaucetToken.
func NewEip3009FaucetToken() *Eip3009FaucetToken {
	parsed, err := Eip3009FaucetTokenMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Eip3009FaucetToken{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Eip3009FaucetToken) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackDOMAINSEPARATOR is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3644e515.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function DOMAIN_SEPARATOR() view returns(bytes32)
func (eip3009FaucetToken *Eip3009FaucetToken) PackDOMAINSEPARATOR() []byte {
	enc, err := eip3009FaucetToken.abi.Pack("DOMAIN_SEPARATOR")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDOMAINSEPARATOR is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3644e515.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function DOMAIN_SEPARATOR() view returns(bytes32)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackDOMAINSEPARATOR() ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("DOMAIN_SEPARATOR")
}

// UnpackDOMAINSEPARATOR is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3644e515.
//
// Solidity: function DOMAIN_SEPARATOR() view returns(bytes32)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackDOMAINSEPARATOR(data []byte) ([32]byte, error) {
	out, err := eip3009FaucetToken.abi.Unpack("DOMAIN_SEPARATOR", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) PackAllowance(owner common.Address, spender common.Address) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("allowance", owner, spender)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackAllowance(owner common.Address, spender common.Address) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("allowance", owner, spender)
}

// UnpackAllowance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdd62ed3e.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackAllowance(data []byte) (*big.Int, error) {
	out, err := eip3009FaucetToken.abi.Unpack("allowance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) PackApprove(spender common.Address, value *big.Int) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("approve", spender, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackApprove(spender common.Address, value *big.Int) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("approve", spender, value)
}

// UnpackApprove is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x095ea7b3.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackApprove(data []byte) (bool, error) {
	out, err := eip3009FaucetToken.abi.Unpack("approve", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackAuthorizationState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe94a0102.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function authorizationState(address authorizer, bytes32 nonce) view returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) PackAuthorizationState(authorizer common.Address, nonce [32]byte) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("authorizationState", authorizer, nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAuthorizationState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe94a0102.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function authorizationState(address authorizer, bytes32 nonce) view returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackAuthorizationState(authorizer common.Address, nonce [32]byte) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("authorizationState", authorizer, nonce)
}

// UnpackAuthorizationState is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe94a0102.
//
// Solidity: function authorizationState(address authorizer, bytes32 nonce) view returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackAuthorizationState(data []byte) (bool, error) {
	out, err := eip3009FaucetToken.abi.Unpack("authorizationState", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) PackBalanceOf(account common.Address) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("balanceOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackBalanceOf(account common.Address) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("balanceOf", account)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := eip3009FaucetToken.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCancelAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5a049a70.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelAuthorization(address authorizer, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) PackCancelAuthorization(authorizer common.Address, nonce [32]byte, v uint8, r [32]byte, s [32]byte) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("cancelAuthorization", authorizer, nonce, v, r, s)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5a049a70.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelAuthorization(address authorizer, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackCancelAuthorization(authorizer common.Address, nonce [32]byte, v uint8, r [32]byte, s [32]byte) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("cancelAuthorization", authorizer, nonce, v, r, s)
}

// PackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function decimals() pure returns(uint8)
func (eip3009FaucetToken *Eip3009FaucetToken) PackDecimals() []byte {
	enc, err := eip3009FaucetToken.abi.Pack("decimals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function decimals() pure returns(uint8)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackDecimals() ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("decimals")
}

// UnpackDecimals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x313ce567.
//
// Solidity: function decimals() pure returns(uint8)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackDecimals(data []byte) (uint8, error) {
	out, err := eip3009FaucetToken.abi.Unpack("decimals", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (eip3009FaucetToken *Eip3009FaucetToken) PackEip712Domain() []byte {
	enc, err := eip3009FaucetToken.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackEip712Domain() ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("eip712Domain")
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := eip3009FaucetToken.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) PackMint(to common.Address, amount *big.Int) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("mint", to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackMint(to common.Address, amount *big.Int) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("mint", to, amount)
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (eip3009FaucetToken *Eip3009FaucetToken) PackName() []byte {
	enc, err := eip3009FaucetToken.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackName() ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackName(data []byte) (string, error) {
	out, err := eip3009FaucetToken.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7ecebe00.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonces(address owner) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) PackNonces(owner common.Address) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("nonces", owner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7ecebe00.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonces(address owner) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackNonces(owner common.Address) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("nonces", owner)
}

// UnpackNonces is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7ecebe00.
//
// Solidity: function nonces(address owner) view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackNonces(data []byte) (*big.Int, error) {
	out, err := eip3009FaucetToken.abi.Unpack("nonces", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPermit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd505accf.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) PackPermit(owner common.Address, spender common.Address, value *big.Int, deadline *big.Int, v uint8, r [32]byte, s [32]byte) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("permit", owner, spender, value, deadline, v, r, s)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPermit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd505accf.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackPermit(owner common.Address, spender common.Address, value *big.Int, deadline *big.Int, v uint8, r [32]byte, s [32]byte) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("permit", owner, spender, value, deadline, v, r, s)
}

// PackReceiveWithAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xef55bec6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function receiveWithAuthorization(address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) PackReceiveWithAuthorization(from common.Address, to common.Address, value *big.Int, validAfter *big.Int, validBefore *big.Int, nonce [32]byte, v uint8, r [32]byte, s [32]byte) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("receiveWithAuthorization", from, to, value, validAfter, validBefore, nonce, v, r, s)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReceiveWithAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xef55bec6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function receiveWithAuthorization(address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackReceiveWithAuthorization(from common.Address, to common.Address, value *big.Int, validAfter *big.Int, validBefore *big.Int, nonce [32]byte, v uint8, r [32]byte, s [32]byte) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("receiveWithAuthorization", from, to, value, validAfter, validBefore, nonce, v, r, s)
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (eip3009FaucetToken *Eip3009FaucetToken) PackSymbol() []byte {
	enc, err := eip3009FaucetToken.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackSymbol() ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackSymbol(data []byte) (string, error) {
	out, err := eip3009FaucetToken.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalSupply() view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) PackTotalSupply() []byte {
	enc, err := eip3009FaucetToken.abi.Pack("totalSupply")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalSupply() view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackTotalSupply() ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("totalSupply")
}

// UnpackTotalSupply is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x18160ddd.
//
// Solidity: function totalSupply() view returns(uint256)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackTotalSupply(data []byte) (*big.Int, error) {
	out, err := eip3009FaucetToken.abi.Unpack("totalSupply", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) PackTransfer(to common.Address, value *big.Int) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("transfer", to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackTransfer(to common.Address, value *big.Int) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("transfer", to, value)
}

// UnpackTransfer is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa9059cbb.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackTransfer(data []byte) (bool, error) {
	out, err := eip3009FaucetToken.abi.Unpack("transfer", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) PackTransferFrom(from common.Address, to common.Address, value *big.Int) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("transferFrom", from, to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackTransferFrom(from common.Address, to common.Address, value *big.Int) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("transferFrom", from, to, value)
}

// UnpackTransferFrom is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x23b872dd.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackTransferFrom(data []byte) (bool, error) {
	out, err := eip3009FaucetToken.abi.Unpack("transferFrom", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTransferWithAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe3ee160e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferWithAuthorization(address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) PackTransferWithAuthorization(from common.Address, to common.Address, value *big.Int, validAfter *big.Int, validBefore *big.Int, nonce [32]byte, v uint8, r [32]byte, s [32]byte) []byte {
	enc, err := eip3009FaucetToken.abi.Pack("transferWithAuthorization", from, to, value, validAfter, validBefore, nonce, v, r, s)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferWithAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe3ee160e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferWithAuthorization(address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) returns()
func (eip3009FaucetToken *Eip3009FaucetToken) TryPackTransferWithAuthorization(from common.Address, to common.Address, value *big.Int, validAfter *big.Int, validBefore *big.Int, nonce [32]byte, v uint8, r [32]byte, s [32]byte) ([]byte, error) {
	return eip3009FaucetToken.abi.Pack("transferWithAuthorization", from, to, value, validAfter, validBefore, nonce, v, r, s)
}

// Eip3009FaucetTokenApproval represents a Approval event raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenApproval struct {
	Owner   common.Address
	Spender common.Address
	Value   *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const Eip3009FaucetTokenApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (Eip3009FaucetTokenApproval) ContractEventName() string {
	return Eip3009FaucetTokenApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed owner, address indexed spender, uint256 value)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackApprovalEvent(log *types.Log) (*Eip3009FaucetTokenApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != eip3009FaucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Eip3009FaucetTokenApproval)
	if len(log.Data) > 0 {
		if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range eip3009FaucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Eip3009FaucetTokenAuthorizationCanceled represents a AuthorizationCanceled event raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenAuthorizationCanceled struct {
	Authorizer common.Address
	Nonce      [32]byte
	Raw        *types.Log // Blockchain specific contextual infos
}

const Eip3009FaucetTokenAuthorizationCanceledEventName = "AuthorizationCanceled"

// ContractEventName returns the user-defined event name.
func (Eip3009FaucetTokenAuthorizationCanceled) ContractEventName() string {
	return Eip3009FaucetTokenAuthorizationCanceledEventName
}

// UnpackAuthorizationCanceledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AuthorizationCanceled(address indexed authorizer, bytes32 indexed nonce)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackAuthorizationCanceledEvent(log *types.Log) (*Eip3009FaucetTokenAuthorizationCanceled, error) {
	event := "AuthorizationCanceled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != eip3009FaucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Eip3009FaucetTokenAuthorizationCanceled)
	if len(log.Data) > 0 {
		if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range eip3009FaucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Eip3009FaucetTokenAuthorizationUsed represents a AuthorizationUsed event raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenAuthorizationUsed struct {
	Authorizer common.Address
	Nonce      [32]byte
	Raw        *types.Log // Blockchain specific contextual infos
}

const Eip3009FaucetTokenAuthorizationUsedEventName = "AuthorizationUsed"

// ContractEventName returns the user-defined event name.
func (Eip3009FaucetTokenAuthorizationUsed) ContractEventName() string {
	return Eip3009FaucetTokenAuthorizationUsedEventName
}

// UnpackAuthorizationUsedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackAuthorizationUsedEvent(log *types.Log) (*Eip3009FaucetTokenAuthorizationUsed, error) {
	event := "AuthorizationUsed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != eip3009FaucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Eip3009FaucetTokenAuthorizationUsed)
	if len(log.Data) > 0 {
		if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range eip3009FaucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Eip3009FaucetTokenEIP712DomainChanged represents a EIP712DomainChanged event raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenEIP712DomainChanged struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const Eip3009FaucetTokenEIP712DomainChangedEventName = "EIP712DomainChanged"

// ContractEventName returns the user-defined event name.
func (Eip3009FaucetTokenEIP712DomainChanged) ContractEventName() string {
	return Eip3009FaucetTokenEIP712DomainChangedEventName
}

// UnpackEIP712DomainChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EIP712DomainChanged()
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackEIP712DomainChangedEvent(log *types.Log) (*Eip3009FaucetTokenEIP712DomainChanged, error) {
	event := "EIP712DomainChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != eip3009FaucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Eip3009FaucetTokenEIP712DomainChanged)
	if len(log.Data) > 0 {
		if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range eip3009FaucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Eip3009FaucetTokenTransfer represents a Transfer event raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenTransfer struct {
	From  common.Address
	To    common.Address
	Value *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const Eip3009FaucetTokenTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (Eip3009FaucetTokenTransfer) ContractEventName() string {
	return Eip3009FaucetTokenTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 value)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackTransferEvent(log *types.Log) (*Eip3009FaucetTokenTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != eip3009FaucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Eip3009FaucetTokenTransfer)
	if len(log.Data) > 0 {
		if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range eip3009FaucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC20InsufficientAllowance"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC20InsufficientAllowanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC20InsufficientBalance"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC20InsufficientBalanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC20InvalidApprover"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC20InvalidApproverError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC20InvalidReceiver"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC20InvalidReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC20InvalidSender"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC20InvalidSenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC20InvalidSpender"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC20InvalidSpenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC2612ExpiredSignature"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC2612ExpiredSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC2612InvalidSigner"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC2612InvalidSignerError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC3009InvalidAuthorizationTime"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC3009InvalidAuthorizationTimeError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC3009InvalidSignature"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC3009InvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["ERC3009UsedAuthorization"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackERC3009UsedAuthorizationError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["InvalidAccountNonce"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackInvalidAccountNonceError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["InvalidShortString"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackInvalidShortStringError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["MintTooLarge"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackMintTooLargeError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["SafeCastOverflowedUintDowncast"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackSafeCastOverflowedUintDowncastError(raw[4:])
	}
	if bytes.Equal(raw[:4], eip3009FaucetToken.abi.Errors["StringTooLong"].ID.Bytes()[:4]) {
		return eip3009FaucetToken.UnpackStringTooLongError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// Eip3009FaucetTokenECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func Eip3009FaucetTokenECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackECDSAInvalidSignatureError(raw []byte) (*Eip3009FaucetTokenECDSAInvalidSignature, error) {
	out := new(Eip3009FaucetTokenECDSAInvalidSignature)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func Eip3009FaucetTokenECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*Eip3009FaucetTokenECDSAInvalidSignatureLength, error) {
	out := new(Eip3009FaucetTokenECDSAInvalidSignatureLength)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func Eip3009FaucetTokenECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackECDSAInvalidSignatureSError(raw []byte) (*Eip3009FaucetTokenECDSAInvalidSignatureS, error) {
	out := new(Eip3009FaucetTokenECDSAInvalidSignatureS)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC20InsufficientAllowance represents a ERC20InsufficientAllowance error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC20InsufficientAllowance struct {
	Spender   common.Address
	Allowance *big.Int
	Needed    *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func Eip3009FaucetTokenERC20InsufficientAllowanceErrorID() common.Hash {
	return common.HexToHash("0xfb8f41b23e99d2101d86da76cdfa87dd51c82ed07d3cb62cbc473e469dbc75c3")
}

// UnpackERC20InsufficientAllowanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC20InsufficientAllowanceError(raw []byte) (*Eip3009FaucetTokenERC20InsufficientAllowance, error) {
	out := new(Eip3009FaucetTokenERC20InsufficientAllowance)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC20InsufficientAllowance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC20InsufficientBalance represents a ERC20InsufficientBalance error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC20InsufficientBalance struct {
	Sender  common.Address
	Balance *big.Int
	Needed  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func Eip3009FaucetTokenERC20InsufficientBalanceErrorID() common.Hash {
	return common.HexToHash("0xe450d38cd8d9f7d95077d567d60ed49c7254716e6ad08fc9872816c97e0ffec6")
}

// UnpackERC20InsufficientBalanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC20InsufficientBalanceError(raw []byte) (*Eip3009FaucetTokenERC20InsufficientBalance, error) {
	out := new(Eip3009FaucetTokenERC20InsufficientBalance)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC20InsufficientBalance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC20InvalidApprover represents a ERC20InvalidApprover error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC20InvalidApprover struct {
	Approver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidApprover(address approver)
func Eip3009FaucetTokenERC20InvalidApproverErrorID() common.Hash {
	return common.HexToHash("0xe602df05cc75712490294c6c104ab7c17f4030363910a7a2626411c6d3118847")
}

// UnpackERC20InvalidApproverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidApprover(address approver)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC20InvalidApproverError(raw []byte) (*Eip3009FaucetTokenERC20InvalidApprover, error) {
	out := new(Eip3009FaucetTokenERC20InvalidApprover)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidApprover", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC20InvalidReceiver represents a ERC20InvalidReceiver error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC20InvalidReceiver struct {
	Receiver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func Eip3009FaucetTokenERC20InvalidReceiverErrorID() common.Hash {
	return common.HexToHash("0xec442f055133b72f3b2f9f0bb351c406b178527de2040a7d1feb4e058771f613")
}

// UnpackERC20InvalidReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC20InvalidReceiverError(raw []byte) (*Eip3009FaucetTokenERC20InvalidReceiver, error) {
	out := new(Eip3009FaucetTokenERC20InvalidReceiver)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC20InvalidSender represents a ERC20InvalidSender error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC20InvalidSender struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSender(address sender)
func Eip3009FaucetTokenERC20InvalidSenderErrorID() common.Hash {
	return common.HexToHash("0x96c6fd1edd0cd6ef7ff0ecc0facdf53148dc0048b57fe58af65755250a7a96bd")
}

// UnpackERC20InvalidSenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSender(address sender)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC20InvalidSenderError(raw []byte) (*Eip3009FaucetTokenERC20InvalidSender, error) {
	out := new(Eip3009FaucetTokenERC20InvalidSender)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidSender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC20InvalidSpender represents a ERC20InvalidSpender error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC20InvalidSpender struct {
	Spender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSpender(address spender)
func Eip3009FaucetTokenERC20InvalidSpenderErrorID() common.Hash {
	return common.HexToHash("0x94280d62c347d8d9f4d59a76ea321452406db88df38e0c9da304f58b57b373a2")
}

// UnpackERC20InvalidSpenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSpender(address spender)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC20InvalidSpenderError(raw []byte) (*Eip3009FaucetTokenERC20InvalidSpender, error) {
	out := new(Eip3009FaucetTokenERC20InvalidSpender)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidSpender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC2612ExpiredSignature represents a ERC2612ExpiredSignature error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC2612ExpiredSignature struct {
	Deadline *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC2612ExpiredSignature(uint256 deadline)
func Eip3009FaucetTokenERC2612ExpiredSignatureErrorID() common.Hash {
	return common.HexToHash("0x627913023c184eaad13735d5a3d2657ae76ec9a872a70e0fc57522ef1a114d58")
}

// UnpackERC2612ExpiredSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC2612ExpiredSignature(uint256 deadline)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC2612ExpiredSignatureError(raw []byte) (*Eip3009FaucetTokenERC2612ExpiredSignature, error) {
	out := new(Eip3009FaucetTokenERC2612ExpiredSignature)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC2612ExpiredSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC2612InvalidSigner represents a ERC2612InvalidSigner error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC2612InvalidSigner struct {
	Signer common.Address
	Owner  common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC2612InvalidSigner(address signer, address owner)
func Eip3009FaucetTokenERC2612InvalidSignerErrorID() common.Hash {
	return common.HexToHash("0x4b800e463b323b1d856edf9dec70329a639d13874a57f5c28219ff57128756db")
}

// UnpackERC2612InvalidSignerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC2612InvalidSigner(address signer, address owner)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC2612InvalidSignerError(raw []byte) (*Eip3009FaucetTokenERC2612InvalidSigner, error) {
	out := new(Eip3009FaucetTokenERC2612InvalidSigner)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC2612InvalidSigner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC3009InvalidAuthorizationTime represents a ERC3009InvalidAuthorizationTime error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC3009InvalidAuthorizationTime struct {
	ValidAfter  *big.Int
	ValidBefore *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC3009InvalidAuthorizationTime(uint256 validAfter, uint256 validBefore)
func Eip3009FaucetTokenERC3009InvalidAuthorizationTimeErrorID() common.Hash {
	return common.HexToHash("0x4a931c17dee7b777c9cbff49696775decabdf15f0f4299ed982c63de16870b15")
}

// UnpackERC3009InvalidAuthorizationTimeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC3009InvalidAuthorizationTime(uint256 validAfter, uint256 validBefore)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC3009InvalidAuthorizationTimeError(raw []byte) (*Eip3009FaucetTokenERC3009InvalidAuthorizationTime, error) {
	out := new(Eip3009FaucetTokenERC3009InvalidAuthorizationTime)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC3009InvalidAuthorizationTime", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC3009InvalidSignature represents a ERC3009InvalidSignature error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC3009InvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC3009InvalidSignature()
func Eip3009FaucetTokenERC3009InvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0x77c207f4defda98b291ec961b5c4117337ad6395b29d5f627b766bfbb84cc315")
}

// UnpackERC3009InvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC3009InvalidSignature()
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC3009InvalidSignatureError(raw []byte) (*Eip3009FaucetTokenERC3009InvalidSignature, error) {
	out := new(Eip3009FaucetTokenERC3009InvalidSignature)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC3009InvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenERC3009UsedAuthorization represents a ERC3009UsedAuthorization error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenERC3009UsedAuthorization struct {
	Authorizer common.Address
	Nonce      [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC3009UsedAuthorization(address authorizer, bytes32 nonce)
func Eip3009FaucetTokenERC3009UsedAuthorizationErrorID() common.Hash {
	return common.HexToHash("0x8f7808c1770a7455ad80e90de4a45fff05aec416cd59cd420827199281b8dbcd")
}

// UnpackERC3009UsedAuthorizationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC3009UsedAuthorization(address authorizer, bytes32 nonce)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackERC3009UsedAuthorizationError(raw []byte) (*Eip3009FaucetTokenERC3009UsedAuthorization, error) {
	out := new(Eip3009FaucetTokenERC3009UsedAuthorization)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "ERC3009UsedAuthorization", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenInvalidAccountNonce represents a InvalidAccountNonce error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenInvalidAccountNonce struct {
	Account      common.Address
	CurrentNonce *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidAccountNonce(address account, uint256 currentNonce)
func Eip3009FaucetTokenInvalidAccountNonceErrorID() common.Hash {
	return common.HexToHash("0x752d88c0de02638abf10e8e31861e4c68dc1f3a1e7d840e580683f2c282bfc7a")
}

// UnpackInvalidAccountNonceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidAccountNonce(address account, uint256 currentNonce)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackInvalidAccountNonceError(raw []byte) (*Eip3009FaucetTokenInvalidAccountNonce, error) {
	out := new(Eip3009FaucetTokenInvalidAccountNonce)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "InvalidAccountNonce", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenInvalidShortString represents a InvalidShortString error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenInvalidShortString struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidShortString()
func Eip3009FaucetTokenInvalidShortStringErrorID() common.Hash {
	return common.HexToHash("0xb3512b0c6163e5f0bafab72bb631b9d58cd7a731b082f910338aa21c83d5c274")
}

// UnpackInvalidShortStringError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidShortString()
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackInvalidShortStringError(raw []byte) (*Eip3009FaucetTokenInvalidShortString, error) {
	out := new(Eip3009FaucetTokenInvalidShortString)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "InvalidShortString", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenMintTooLarge represents a MintTooLarge error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenMintTooLarge struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MintTooLarge()
func Eip3009FaucetTokenMintTooLargeErrorID() common.Hash {
	return common.HexToHash("0x8b01e07bffd1373eda737a410d346f795ef8538332af043f31b410414bcaa714")
}

// UnpackMintTooLargeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MintTooLarge()
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackMintTooLargeError(raw []byte) (*Eip3009FaucetTokenMintTooLarge, error) {
	out := new(Eip3009FaucetTokenMintTooLarge)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "MintTooLarge", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenSafeCastOverflowedUintDowncast represents a SafeCastOverflowedUintDowncast error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenSafeCastOverflowedUintDowncast struct {
	Bits  uint8
	Value *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeCastOverflowedUintDowncast(uint8 bits, uint256 value)
func Eip3009FaucetTokenSafeCastOverflowedUintDowncastErrorID() common.Hash {
	return common.HexToHash("0x6dfcc6503a32754ce7a89698e18201fc5294fd4aad43edefee786f88423b1a12")
}

// UnpackSafeCastOverflowedUintDowncastError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeCastOverflowedUintDowncast(uint8 bits, uint256 value)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackSafeCastOverflowedUintDowncastError(raw []byte) (*Eip3009FaucetTokenSafeCastOverflowedUintDowncast, error) {
	out := new(Eip3009FaucetTokenSafeCastOverflowedUintDowncast)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "SafeCastOverflowedUintDowncast", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Eip3009FaucetTokenStringTooLong represents a StringTooLong error raised by the Eip3009FaucetToken contract.
type Eip3009FaucetTokenStringTooLong struct {
	Str string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StringTooLong(string str)
func Eip3009FaucetTokenStringTooLongErrorID() common.Hash {
	return common.HexToHash("0x305a27a93f8e33b7392df0a0f91d6fc63847395853c45991eec52dbf24d72381")
}

// UnpackStringTooLongError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StringTooLong(string str)
func (eip3009FaucetToken *Eip3009FaucetToken) UnpackStringTooLongError(raw []byte) (*Eip3009FaucetTokenStringTooLong, error) {
	out := new(Eip3009FaucetTokenStringTooLong)
	if err := eip3009FaucetToken.abi.UnpackIntoInterface(out, "StringTooLong", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenMetaData contains all meta data concerning the FaucetToken contract.
var FaucetTokenMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[],\"name\":\"DOMAIN_SEPARATOR\",\"outputs\":[{\"internalType\":\"bytes32\",\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"}],\"name\":\"allowance\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"balanceOf\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"decimals\",\"outputs\":[{\"internalType\":\"uint8\",\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"mint\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"name\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"nonces\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"},{\"internalType\":\"uint8\",\"name\":\"v\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"r\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"permit\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"symbol\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"totalSupply\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"transfer\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"transferFrom\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"Approval\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[],\"name\":\"EIP712DomainChanged\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"Transfer\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"ECDSAInvalidSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"length\",\"type\":\"uint256\"}],\"name\":\"ECDSAInvalidSignatureLength\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"ECDSAInvalidSignatureS\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"allowance\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"needed\",\"type\":\"uint256\"}],\"name\":\"ERC20InsufficientAllowance\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"balance\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"needed\",\"type\":\"uint256\"}],\"name\":\"ERC20InsufficientBalance\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"approver\",\"type\":\"address\"}],\"name\":\"ERC20InvalidApprover\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"receiver\",\"type\":\"address\"}],\"name\":\"ERC20InvalidReceiver\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"}],\"name\":\"ERC20InvalidSender\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"}],\"name\":\"ERC20InvalidSpender\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"name\":\"ERC2612ExpiredSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"ERC2612InvalidSigner\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"currentNonce\",\"type\":\"uint256\"}],\"name\":\"InvalidAccountNonce\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"InvalidShortString\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MintTooLarge\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"string\",\"name\":\"str\",\"type\":\"string\"}],\"name\":\"StringTooLong\",\"type\":\"error\"}]",
	ID:  "c5ee904fcb64f2ff1db3d45433d4d523af",
	Bin: "0x6101606040523461044457604051610018604082610448565b600c8152602081016b2330bab1b2ba102a37b5b2b760a11b815260405190610041604083610448565b600c82526b2330bab1b2ba102a37b5b2b760a11b602083015260405192610069604085610448565b600684526511905550d15560d21b60208501526040519361008b604086610448565b60018552603160f81b60208601908152845190946001600160401b03821161033f5760035490600182811c9216801561043a575b60208310146103215781601f8493116103c4575b50602090601f831160011461035e575f92610353575b50508160011b915f199060031b1c1916176003555b8051906001600160401b03821161033f5760045490600182811c92168015610335575b60208310146103215781601f8493116102ab575b50602090601f8311600114610245575f9261023a575b50508160011b915f199060031b1c1916176004555b6101698161046b565b610120526101768461046b565b61014052519020918260e05251902080610100524660a0526040519060208201927f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f8452604083015260608201524660808201523060a082015260a081526101df60c082610448565b5190206080523060c05260405161109b90816104d7823960805181610d72015260a05181610e2f015260c05181610d43015260e05181610dc101526101005181610de7015261012051816104dc015261014051816105050152f35b015190505f8061014b565b60045f9081528281209350601f198516905b818110610293575090846001959493921061027b575b505050811b01600455610160565b01515f1960f88460031b161c191690555f808061026d565b92936020600181928786015181550195019301610257565b828111156101355760045f52909150601f830160051c7f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b60208510610319575b849392601f0160051c82900391015f5b828110610309575050610135565b5f818301558594506001016102fb565b5f91506102eb565b634e487b7160e01b5f52602260045260245ffd5b91607f1691610121565b634e487b7160e01b5f52604160045260245ffd5b015190505f806100e9565b60035f9081528281209350601f198516905b8181106103ac5750908460019594939210610394575b505050811b016003556100fe565b01515f1960f88460031b161c191690555f8080610386565b92936020600181928786015181550195019301610370565b828111156100d35760035f52909150601f830160051c7fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b60208510610432575b849392601f0160051c82900391015f5b8281106104225750506100d3565b5f81830155859450600101610414565b5f9150610404565b91607f16916100bf565b5f80fd5b601f909101601f19168101906001600160401b0382119082101761033f57604052565b601f815111610496576020815191015160208210610487571790565b5f198260200360031b1b161790565b604460209160405192839163305a27a960e01b83528160048401528051918291826024860152018484015e5f828201840152601f01601f19168101030190fdfe60808060405260033611610011575f80fd5b5f3560e01c90816306fdde0314610a6957508063095ea7b314610a2557806318160ddd146109ea57806323b872dd14610856578063313ce5671461081d5780633644e515146107dd57806340c10f191461069d57806370a082311461063b5780637ecebe00146105d857806384b0196e146104a657806395d89b4114610345578063a9059cbb146102f6578063d505accf146101455763dd62ed3e146100b5575f80fd5b346101415760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610141576100ec610b82565b73ffffffffffffffffffffffffffffffffffffffff610109610ba5565b91165f52600160205273ffffffffffffffffffffffffffffffffffffffff60405f2091165f52602052602060405f2054604051908152f35b5f80fd5b346101415760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415761017c610b82565b610184610ba5565b604435906064359260843560ff81168103610141578442116102ca5761028561027c73ffffffffffffffffffffffffffffffffffffffff9283851697885f52600760205260405f20908154916001830190556040519060208201927f6e71edae12b1b97f4d1f60370fef10105fa2faae0126114a169c64845d6126c984528b6040840152878a1660608401528a608084015260a083015260c082015260c0815261022f60e082610bc8565b51902061023a610d2c565b90604051917f190100000000000000000000000000000000000000000000000000000000000083526002830152602282015260c43591604260a4359220610f29565b90929192610fc3565b1684810361029a57506102989350610e55565b005b84907f4b800e46000000000000000000000000000000000000000000000000000000005f5260045260245260445ffd5b847f62791302000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b346101415760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415761033a610330610b82565b6024359033610c36565b602060405160018152f35b34610141575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610141576040515f6004548060011c9060018116801561049c575b60208310811461046f5782855290811561042d57506001146103cf575b6103cb836103b781850382610bc8565b604051918291602083526020830190610b3f565b0390f35b91905060045f527f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b915f905b808210610413575090915081016020016103b76103a7565b9192600181602092548385880101520191019092916103fb565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff001660208086019190915291151560051b840190910191506103b790506103a7565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602260045260245ffd5b91607f169161038a565b34610141575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415761057c6105007f0000000000000000000000000000000000000000000000000000000000000000610ed2565b6105297f0000000000000000000000000000000000000000000000000000000000000000610ed2565b602061058a6040519261053c8385610bc8565b5f84525f3681376040519586957f0f00000000000000000000000000000000000000000000000000000000000000875260e08588015260e0870190610b3f565b908582036040870152610b3f565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b8281106105c157505050500390f35b8351855286955093810193928101926001016105b2565b346101415760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415773ffffffffffffffffffffffffffffffffffffffff610624610b82565b165f526007602052602060405f2054604051908152f35b346101415760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415773ffffffffffffffffffffffffffffffffffffffff610687610b82565b165f525f602052602060405f2054604051908152f35b346101415760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610141576106d4610b82565b602435906fffffffffffffffffffffffffffffffff82116107b55773ffffffffffffffffffffffffffffffffffffffff16908115610789576002549080820180921161075c5760207fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef915f9360025584845283825260408420818154019055604051908152a3005b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b7fec442f05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7f8b01e07b000000000000000000000000000000000000000000000000000000005f5260045ffd5b34610141575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610141576020610815610d2c565b604051908152f35b34610141575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014157602060405160068152f35b346101415760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415761088d610b82565b610895610ba5565b6044359073ffffffffffffffffffffffffffffffffffffffff831692835f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f5260205260405f20547fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8110610911575b5061033a9350610c36565b8381106109b657841561098a57331561095e5761033a945f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f526020528360405f209103905584610906565b7f94280d62000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7fe602df05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b83907ffb8f41b2000000000000000000000000000000000000000000000000000000005f523360045260245260445260645ffd5b34610141575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610141576020600254604051908152f35b346101415760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101415761033a610a5f610b82565b6024359033610e55565b34610141575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610141575f6003548060011c90600181168015610b35575b60208310811461046f5782855290811561042d5750600114610ad7576103cb836103b781850382610bc8565b91905060035f527fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b915f905b808210610b1b575090915081016020016103b76103a7565b919260018160209254838588010152019101909291610b03565b91607f1691610aab565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361014157565b6024359073ffffffffffffffffffffffffffffffffffffffff8216820361014157565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117610c0957604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b73ffffffffffffffffffffffffffffffffffffffff16908115610d005773ffffffffffffffffffffffffffffffffffffffff1691821561078957815f525f60205260405f2054818110610cce57817fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef92602092855f525f84520360405f2055845f525f825260405f20818154019055604051908152a3565b827fe450d38c000000000000000000000000000000000000000000000000000000005f5260045260245260445260645ffd5b7f96c6fd1e000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b73ffffffffffffffffffffffffffffffffffffffff7f000000000000000000000000000000000000000000000000000000000000000016301480610e2c575b15610d94577f000000000000000000000000000000000000000000000000000000000000000090565b60405160208101907f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f82527f000000000000000000000000000000000000000000000000000000000000000060408201527f000000000000000000000000000000000000000000000000000000000000000060608201524660808201523060a082015260a08152610e2660c082610bc8565b51902090565b507f00000000000000000000000000000000000000000000000000000000000000004614610d6b565b73ffffffffffffffffffffffffffffffffffffffff1690811561098a5773ffffffffffffffffffffffffffffffffffffffff1691821561095e5760207f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b92591835f526001825260405f20855f5282528060405f2055604051908152a3565b60ff811690601f8211610f015760405191610eee604084610bc8565b6020808452838101919036833783525290565b7fb3512b0c000000000000000000000000000000000000000000000000000000005f5260045ffd5b91907f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a08411610fb8579160209360809260ff5f9560405194855216868401526040830152606082015282805260015afa15610fad575f5173ffffffffffffffffffffffffffffffffffffffff811615610fa357905f905f90565b505f906001905f90565b6040513d5f823e3d90fd5b5050505f9160039190565b600481101561106e5780610fd5575050565b60018103611005577ff645eedf000000000000000000000000000000000000000000000000000000005f5260045ffd5b6002810361103957507ffce698f7000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b6003146110435750565b7fd78bce0c000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd",
}

// FaucetToken is an auto generated Go binding around an Ethereum contract.
type FaucetToken struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *FaucetToken) GetABI() abi.ABI {
	return c.abi
}

// NewFaucetToken creates a new instance of FaucetToken.
func NewFaucetToken() *FaucetToken {
	parsed, err := FaucetTokenMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &FaucetToken{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *FaucetToken) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackDOMAINSEPARATOR is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3644e515.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function DOMAIN_SEPARATOR() view returns(bytes32)
func (faucetToken *FaucetToken) PackDOMAINSEPARATOR() []byte {
	enc, err := faucetToken.abi.Pack("DOMAIN_SEPARATOR")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDOMAINSEPARATOR is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3644e515.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function DOMAIN_SEPARATOR() view returns(bytes32)
func (faucetToken *FaucetToken) TryPackDOMAINSEPARATOR() ([]byte, error) {
	return faucetToken.abi.Pack("DOMAIN_SEPARATOR")
}

// UnpackDOMAINSEPARATOR is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3644e515.
//
// Solidity: function DOMAIN_SEPARATOR() view returns(bytes32)
func (faucetToken *FaucetToken) UnpackDOMAINSEPARATOR(data []byte) ([32]byte, error) {
	out, err := faucetToken.abi.Unpack("DOMAIN_SEPARATOR", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (faucetToken *FaucetToken) PackAllowance(owner common.Address, spender common.Address) []byte {
	enc, err := faucetToken.abi.Pack("allowance", owner, spender)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (faucetToken *FaucetToken) TryPackAllowance(owner common.Address, spender common.Address) ([]byte, error) {
	return faucetToken.abi.Pack("allowance", owner, spender)
}

// UnpackAllowance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdd62ed3e.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (faucetToken *FaucetToken) UnpackAllowance(data []byte) (*big.Int, error) {
	out, err := faucetToken.abi.Unpack("allowance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (faucetToken *FaucetToken) PackApprove(spender common.Address, value *big.Int) []byte {
	enc, err := faucetToken.abi.Pack("approve", spender, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (faucetToken *FaucetToken) TryPackApprove(spender common.Address, value *big.Int) ([]byte, error) {
	return faucetToken.abi.Pack("approve", spender, value)
}

// UnpackApprove is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x095ea7b3.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (faucetToken *FaucetToken) UnpackApprove(data []byte) (bool, error) {
	out, err := faucetToken.abi.Unpack("approve", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (faucetToken *FaucetToken) PackBalanceOf(account common.Address) []byte {
	enc, err := faucetToken.abi.Pack("balanceOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (faucetToken *FaucetToken) TryPackBalanceOf(account common.Address) ([]byte, error) {
	return faucetToken.abi.Pack("balanceOf", account)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (faucetToken *FaucetToken) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := faucetToken.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function decimals() pure returns(uint8)
func (faucetToken *FaucetToken) PackDecimals() []byte {
	enc, err := faucetToken.abi.Pack("decimals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function decimals() pure returns(uint8)
func (faucetToken *FaucetToken) TryPackDecimals() ([]byte, error) {
	return faucetToken.abi.Pack("decimals")
}

// UnpackDecimals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x313ce567.
//
// Solidity: function decimals() pure returns(uint8)
func (faucetToken *FaucetToken) UnpackDecimals(data []byte) (uint8, error) {
	out, err := faucetToken.abi.Unpack("decimals", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (faucetToken *FaucetToken) PackEip712Domain() []byte {
	enc, err := faucetToken.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (faucetToken *FaucetToken) TryPackEip712Domain() ([]byte, error) {
	return faucetToken.abi.Pack("eip712Domain")
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (faucetToken *FaucetToken) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := faucetToken.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (faucetToken *FaucetToken) PackMint(to common.Address, amount *big.Int) []byte {
	enc, err := faucetToken.abi.Pack("mint", to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (faucetToken *FaucetToken) TryPackMint(to common.Address, amount *big.Int) ([]byte, error) {
	return faucetToken.abi.Pack("mint", to, amount)
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (faucetToken *FaucetToken) PackName() []byte {
	enc, err := faucetToken.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (faucetToken *FaucetToken) TryPackName() ([]byte, error) {
	return faucetToken.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (faucetToken *FaucetToken) UnpackName(data []byte) (string, error) {
	out, err := faucetToken.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7ecebe00.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonces(address owner) view returns(uint256)
func (faucetToken *FaucetToken) PackNonces(owner common.Address) []byte {
	enc, err := faucetToken.abi.Pack("nonces", owner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7ecebe00.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonces(address owner) view returns(uint256)
func (faucetToken *FaucetToken) TryPackNonces(owner common.Address) ([]byte, error) {
	return faucetToken.abi.Pack("nonces", owner)
}

// UnpackNonces is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7ecebe00.
//
// Solidity: function nonces(address owner) view returns(uint256)
func (faucetToken *FaucetToken) UnpackNonces(data []byte) (*big.Int, error) {
	out, err := faucetToken.abi.Unpack("nonces", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPermit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd505accf.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s) returns()
func (faucetToken *FaucetToken) PackPermit(owner common.Address, spender common.Address, value *big.Int, deadline *big.Int, v uint8, r [32]byte, s [32]byte) []byte {
	enc, err := faucetToken.abi.Pack("permit", owner, spender, value, deadline, v, r, s)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPermit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd505accf.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s) returns()
func (faucetToken *FaucetToken) TryPackPermit(owner common.Address, spender common.Address, value *big.Int, deadline *big.Int, v uint8, r [32]byte, s [32]byte) ([]byte, error) {
	return faucetToken.abi.Pack("permit", owner, spender, value, deadline, v, r, s)
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (faucetToken *FaucetToken) PackSymbol() []byte {
	enc, err := faucetToken.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (faucetToken *FaucetToken) TryPackSymbol() ([]byte, error) {
	return faucetToken.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (faucetToken *FaucetToken) UnpackSymbol(data []byte) (string, error) {
	out, err := faucetToken.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalSupply() view returns(uint256)
func (faucetToken *FaucetToken) PackTotalSupply() []byte {
	enc, err := faucetToken.abi.Pack("totalSupply")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalSupply() view returns(uint256)
func (faucetToken *FaucetToken) TryPackTotalSupply() ([]byte, error) {
	return faucetToken.abi.Pack("totalSupply")
}

// UnpackTotalSupply is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x18160ddd.
//
// Solidity: function totalSupply() view returns(uint256)
func (faucetToken *FaucetToken) UnpackTotalSupply(data []byte) (*big.Int, error) {
	out, err := faucetToken.abi.Unpack("totalSupply", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (faucetToken *FaucetToken) PackTransfer(to common.Address, value *big.Int) []byte {
	enc, err := faucetToken.abi.Pack("transfer", to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (faucetToken *FaucetToken) TryPackTransfer(to common.Address, value *big.Int) ([]byte, error) {
	return faucetToken.abi.Pack("transfer", to, value)
}

// UnpackTransfer is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa9059cbb.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (faucetToken *FaucetToken) UnpackTransfer(data []byte) (bool, error) {
	out, err := faucetToken.abi.Unpack("transfer", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (faucetToken *FaucetToken) PackTransferFrom(from common.Address, to common.Address, value *big.Int) []byte {
	enc, err := faucetToken.abi.Pack("transferFrom", from, to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (faucetToken *FaucetToken) TryPackTransferFrom(from common.Address, to common.Address, value *big.Int) ([]byte, error) {
	return faucetToken.abi.Pack("transferFrom", from, to, value)
}

// UnpackTransferFrom is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x23b872dd.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (faucetToken *FaucetToken) UnpackTransferFrom(data []byte) (bool, error) {
	out, err := faucetToken.abi.Unpack("transferFrom", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// FaucetTokenApproval represents a Approval event raised by the FaucetToken contract.
type FaucetTokenApproval struct {
	Owner   common.Address
	Spender common.Address
	Value   *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const FaucetTokenApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (FaucetTokenApproval) ContractEventName() string {
	return FaucetTokenApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed owner, address indexed spender, uint256 value)
func (faucetToken *FaucetToken) UnpackApprovalEvent(log *types.Log) (*FaucetTokenApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != faucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(FaucetTokenApproval)
	if len(log.Data) > 0 {
		if err := faucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range faucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// FaucetTokenEIP712DomainChanged represents a EIP712DomainChanged event raised by the FaucetToken contract.
type FaucetTokenEIP712DomainChanged struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const FaucetTokenEIP712DomainChangedEventName = "EIP712DomainChanged"

// ContractEventName returns the user-defined event name.
func (FaucetTokenEIP712DomainChanged) ContractEventName() string {
	return FaucetTokenEIP712DomainChangedEventName
}

// UnpackEIP712DomainChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EIP712DomainChanged()
func (faucetToken *FaucetToken) UnpackEIP712DomainChangedEvent(log *types.Log) (*FaucetTokenEIP712DomainChanged, error) {
	event := "EIP712DomainChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != faucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(FaucetTokenEIP712DomainChanged)
	if len(log.Data) > 0 {
		if err := faucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range faucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// FaucetTokenTransfer represents a Transfer event raised by the FaucetToken contract.
type FaucetTokenTransfer struct {
	From  common.Address
	To    common.Address
	Value *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const FaucetTokenTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (FaucetTokenTransfer) ContractEventName() string {
	return FaucetTokenTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 value)
func (faucetToken *FaucetToken) UnpackTransferEvent(log *types.Log) (*FaucetTokenTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != faucetToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(FaucetTokenTransfer)
	if len(log.Data) > 0 {
		if err := faucetToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range faucetToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (faucetToken *FaucetToken) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return faucetToken.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return faucetToken.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return faucetToken.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC20InsufficientAllowance"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC20InsufficientAllowanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC20InsufficientBalance"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC20InsufficientBalanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC20InvalidApprover"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC20InvalidApproverError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC20InvalidReceiver"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC20InvalidReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC20InvalidSender"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC20InvalidSenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC20InvalidSpender"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC20InvalidSpenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC2612ExpiredSignature"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC2612ExpiredSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["ERC2612InvalidSigner"].ID.Bytes()[:4]) {
		return faucetToken.UnpackERC2612InvalidSignerError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["InvalidAccountNonce"].ID.Bytes()[:4]) {
		return faucetToken.UnpackInvalidAccountNonceError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["InvalidShortString"].ID.Bytes()[:4]) {
		return faucetToken.UnpackInvalidShortStringError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["MintTooLarge"].ID.Bytes()[:4]) {
		return faucetToken.UnpackMintTooLargeError(raw[4:])
	}
	if bytes.Equal(raw[:4], faucetToken.abi.Errors["StringTooLong"].ID.Bytes()[:4]) {
		return faucetToken.UnpackStringTooLongError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// FaucetTokenECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the FaucetToken contract.
type FaucetTokenECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func FaucetTokenECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (faucetToken *FaucetToken) UnpackECDSAInvalidSignatureError(raw []byte) (*FaucetTokenECDSAInvalidSignature, error) {
	out := new(FaucetTokenECDSAInvalidSignature)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the FaucetToken contract.
type FaucetTokenECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func FaucetTokenECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (faucetToken *FaucetToken) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*FaucetTokenECDSAInvalidSignatureLength, error) {
	out := new(FaucetTokenECDSAInvalidSignatureLength)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the FaucetToken contract.
type FaucetTokenECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func FaucetTokenECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (faucetToken *FaucetToken) UnpackECDSAInvalidSignatureSError(raw []byte) (*FaucetTokenECDSAInvalidSignatureS, error) {
	out := new(FaucetTokenECDSAInvalidSignatureS)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC20InsufficientAllowance represents a ERC20InsufficientAllowance error raised by the FaucetToken contract.
type FaucetTokenERC20InsufficientAllowance struct {
	Spender   common.Address
	Allowance *big.Int
	Needed    *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func FaucetTokenERC20InsufficientAllowanceErrorID() common.Hash {
	return common.HexToHash("0xfb8f41b23e99d2101d86da76cdfa87dd51c82ed07d3cb62cbc473e469dbc75c3")
}

// UnpackERC20InsufficientAllowanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func (faucetToken *FaucetToken) UnpackERC20InsufficientAllowanceError(raw []byte) (*FaucetTokenERC20InsufficientAllowance, error) {
	out := new(FaucetTokenERC20InsufficientAllowance)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC20InsufficientAllowance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC20InsufficientBalance represents a ERC20InsufficientBalance error raised by the FaucetToken contract.
type FaucetTokenERC20InsufficientBalance struct {
	Sender  common.Address
	Balance *big.Int
	Needed  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func FaucetTokenERC20InsufficientBalanceErrorID() common.Hash {
	return common.HexToHash("0xe450d38cd8d9f7d95077d567d60ed49c7254716e6ad08fc9872816c97e0ffec6")
}

// UnpackERC20InsufficientBalanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func (faucetToken *FaucetToken) UnpackERC20InsufficientBalanceError(raw []byte) (*FaucetTokenERC20InsufficientBalance, error) {
	out := new(FaucetTokenERC20InsufficientBalance)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC20InsufficientBalance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC20InvalidApprover represents a ERC20InvalidApprover error raised by the FaucetToken contract.
type FaucetTokenERC20InvalidApprover struct {
	Approver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidApprover(address approver)
func FaucetTokenERC20InvalidApproverErrorID() common.Hash {
	return common.HexToHash("0xe602df05cc75712490294c6c104ab7c17f4030363910a7a2626411c6d3118847")
}

// UnpackERC20InvalidApproverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidApprover(address approver)
func (faucetToken *FaucetToken) UnpackERC20InvalidApproverError(raw []byte) (*FaucetTokenERC20InvalidApprover, error) {
	out := new(FaucetTokenERC20InvalidApprover)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidApprover", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC20InvalidReceiver represents a ERC20InvalidReceiver error raised by the FaucetToken contract.
type FaucetTokenERC20InvalidReceiver struct {
	Receiver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func FaucetTokenERC20InvalidReceiverErrorID() common.Hash {
	return common.HexToHash("0xec442f055133b72f3b2f9f0bb351c406b178527de2040a7d1feb4e058771f613")
}

// UnpackERC20InvalidReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func (faucetToken *FaucetToken) UnpackERC20InvalidReceiverError(raw []byte) (*FaucetTokenERC20InvalidReceiver, error) {
	out := new(FaucetTokenERC20InvalidReceiver)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC20InvalidSender represents a ERC20InvalidSender error raised by the FaucetToken contract.
type FaucetTokenERC20InvalidSender struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSender(address sender)
func FaucetTokenERC20InvalidSenderErrorID() common.Hash {
	return common.HexToHash("0x96c6fd1edd0cd6ef7ff0ecc0facdf53148dc0048b57fe58af65755250a7a96bd")
}

// UnpackERC20InvalidSenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSender(address sender)
func (faucetToken *FaucetToken) UnpackERC20InvalidSenderError(raw []byte) (*FaucetTokenERC20InvalidSender, error) {
	out := new(FaucetTokenERC20InvalidSender)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidSender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC20InvalidSpender represents a ERC20InvalidSpender error raised by the FaucetToken contract.
type FaucetTokenERC20InvalidSpender struct {
	Spender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSpender(address spender)
func FaucetTokenERC20InvalidSpenderErrorID() common.Hash {
	return common.HexToHash("0x94280d62c347d8d9f4d59a76ea321452406db88df38e0c9da304f58b57b373a2")
}

// UnpackERC20InvalidSpenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSpender(address spender)
func (faucetToken *FaucetToken) UnpackERC20InvalidSpenderError(raw []byte) (*FaucetTokenERC20InvalidSpender, error) {
	out := new(FaucetTokenERC20InvalidSpender)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC20InvalidSpender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC2612ExpiredSignature represents a ERC2612ExpiredSignature error raised by the FaucetToken contract.
type FaucetTokenERC2612ExpiredSignature struct {
	Deadline *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC2612ExpiredSignature(uint256 deadline)
func FaucetTokenERC2612ExpiredSignatureErrorID() common.Hash {
	return common.HexToHash("0x627913023c184eaad13735d5a3d2657ae76ec9a872a70e0fc57522ef1a114d58")
}

// UnpackERC2612ExpiredSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC2612ExpiredSignature(uint256 deadline)
func (faucetToken *FaucetToken) UnpackERC2612ExpiredSignatureError(raw []byte) (*FaucetTokenERC2612ExpiredSignature, error) {
	out := new(FaucetTokenERC2612ExpiredSignature)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC2612ExpiredSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenERC2612InvalidSigner represents a ERC2612InvalidSigner error raised by the FaucetToken contract.
type FaucetTokenERC2612InvalidSigner struct {
	Signer common.Address
	Owner  common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC2612InvalidSigner(address signer, address owner)
func FaucetTokenERC2612InvalidSignerErrorID() common.Hash {
	return common.HexToHash("0x4b800e463b323b1d856edf9dec70329a639d13874a57f5c28219ff57128756db")
}

// UnpackERC2612InvalidSignerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC2612InvalidSigner(address signer, address owner)
func (faucetToken *FaucetToken) UnpackERC2612InvalidSignerError(raw []byte) (*FaucetTokenERC2612InvalidSigner, error) {
	out := new(FaucetTokenERC2612InvalidSigner)
	if err := faucetToken.abi.UnpackIntoInterface(out, "ERC2612InvalidSigner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenInvalidAccountNonce represents a InvalidAccountNonce error raised by the FaucetToken contract.
type FaucetTokenInvalidAccountNonce struct {
	Account      common.Address
	CurrentNonce *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidAccountNonce(address account, uint256 currentNonce)
func FaucetTokenInvalidAccountNonceErrorID() common.Hash {
	return common.HexToHash("0x752d88c0de02638abf10e8e31861e4c68dc1f3a1e7d840e580683f2c282bfc7a")
}

// UnpackInvalidAccountNonceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidAccountNonce(address account, uint256 currentNonce)
func (faucetToken *FaucetToken) UnpackInvalidAccountNonceError(raw []byte) (*FaucetTokenInvalidAccountNonce, error) {
	out := new(FaucetTokenInvalidAccountNonce)
	if err := faucetToken.abi.UnpackIntoInterface(out, "InvalidAccountNonce", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenInvalidShortString represents a InvalidShortString error raised by the FaucetToken contract.
type FaucetTokenInvalidShortString struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidShortString()
func FaucetTokenInvalidShortStringErrorID() common.Hash {
	return common.HexToHash("0xb3512b0c6163e5f0bafab72bb631b9d58cd7a731b082f910338aa21c83d5c274")
}

// UnpackInvalidShortStringError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidShortString()
func (faucetToken *FaucetToken) UnpackInvalidShortStringError(raw []byte) (*FaucetTokenInvalidShortString, error) {
	out := new(FaucetTokenInvalidShortString)
	if err := faucetToken.abi.UnpackIntoInterface(out, "InvalidShortString", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenMintTooLarge represents a MintTooLarge error raised by the FaucetToken contract.
type FaucetTokenMintTooLarge struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MintTooLarge()
func FaucetTokenMintTooLargeErrorID() common.Hash {
	return common.HexToHash("0x8b01e07bffd1373eda737a410d346f795ef8538332af043f31b410414bcaa714")
}

// UnpackMintTooLargeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MintTooLarge()
func (faucetToken *FaucetToken) UnpackMintTooLargeError(raw []byte) (*FaucetTokenMintTooLarge, error) {
	out := new(FaucetTokenMintTooLarge)
	if err := faucetToken.abi.UnpackIntoInterface(out, "MintTooLarge", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// FaucetTokenStringTooLong represents a StringTooLong error raised by the FaucetToken contract.
type FaucetTokenStringTooLong struct {
	Str string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StringTooLong(string str)
func FaucetTokenStringTooLongErrorID() common.Hash {
	return common.HexToHash("0x305a27a93f8e33b7392df0a0f91d6fc63847395853c45991eec52dbf24d72381")
}

// UnpackStringTooLongError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StringTooLong(string str)
func (faucetToken *FaucetToken) UnpackStringTooLongError(raw []byte) (*FaucetTokenStringTooLong, error) {
	out := new(FaucetTokenStringTooLong)
	if err := faucetToken.abi.UnpackIntoInterface(out, "StringTooLong", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// KeyWalletMetaData contains all meta data concerning the KeyWallet contract.
var KeyWalletMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"bytes32\",\"name\":\"hash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"isValidSignature\",\"outputs\":[{\"internalType\":\"bytes4\",\"name\":\"\",\"type\":\"bytes4\"}],\"stateMutability\":\"view\",\"type\":\"function\"}]",
	ID:  "cb89bc9719645ec7472b382c250cb6e038",
	Bin: "0x608080604052346015576101a3908161001a8239f35b5f80fdfe60808060405260033611610011575f80fd5b5f3560e01c631626ba7e14610024575f80fd5b3461019f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261019f5760043560243567ffffffffffffffff811161019f573660238201121561019f57806004013567ffffffffffffffff811161019f576024820190366024828501011161019f5780604014610160576041146100b957505050505b638baa579f5f526004601cfd5b606460409201355f1a60205281375b5f526020600160805f825afa51905f6060526040523d6100e857506100ac565b73ffffffffffffffffffffffffffffffffffffffff805f54169116145f146101585760207f1626ba7e000000000000000000000000000000000000000000000000000000005b7fffffffff0000000000000000000000000000000000000000000000000000000060405191168152f35b60205f61012e565b5060447f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff92013590601b8260ff1c0160205235604052166060526100c8565b5f80fd",
}

// KeyWallet is an auto generated Go binding around an Ethereum contract.
type KeyWallet struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *KeyWallet) GetABI() abi.ABI {
	return c.abi
}

// NewKeyWallet creates a new instance of KeyWallet.
func NewKeyWallet() *KeyWallet {
	parsed, err := KeyWalletMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &KeyWallet{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *KeyWallet) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackIsValidSignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1626ba7e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isValidSignature(bytes32 hash, bytes signature) view returns(bytes4)
func (keyWallet *KeyWallet) PackIsValidSignature(hash [32]byte, signature []byte) []byte {
	enc, err := keyWallet.abi.Pack("isValidSignature", hash, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsValidSignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1626ba7e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isValidSignature(bytes32 hash, bytes signature) view returns(bytes4)
func (keyWallet *KeyWallet) TryPackIsValidSignature(hash [32]byte, signature []byte) ([]byte, error) {
	return keyWallet.abi.Pack("isValidSignature", hash, signature)
}

// UnpackIsValidSignature is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1626ba7e.
//
// Solidity: function isValidSignature(bytes32 hash, bytes signature) view returns(bytes4)
func (keyWallet *KeyWallet) UnpackIsValidSignature(data []byte) ([4]byte, error) {
	out, err := keyWallet.abi.Unpack("isValidSignature", data)
	if err != nil {
		return *new([4]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([4]byte)).(*[4]byte)
	return out0, nil
}

// NaiveTransferRelayMetaData contains all meta data concerning the NaiveTransferRelay contract.
var NaiveTransferRelayMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"cancelNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"cancelNonces\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"executeBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structCancellation\",\"name\":\"cancellation\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeCancellation\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structPayoutMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executePayoutMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeTransferMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"isSignerNonceConsumed\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"nonceScheme\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"defaults\",\"type\":\"tuple\"}],\"name\":\"relayFrameAtomically\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"simulateBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"verifySignature\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"Cancelled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"}],\"name\":\"Executed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32[]\",\"name\":\"ids\",\"type\":\"bytes32[]\"}],\"name\":\"ExecutedMany\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"FrameFailed\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"BadSignature\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"BatchOutOfGas\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"EmptyPayout\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"Expired\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MalformedBatch\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceSpent\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotYetValid\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToCancel\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"report\",\"type\":\"bytes\"}],\"name\":\"Simulated\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "9da697ccba497774fcf5af8f43d0153bb2",
	Bin: "0x6080806040523460155761205d908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e04471461116b57806301751998146110fb57806304af63f814610f2057806306275f4314610e9f5780634023164614610e3757806377071f6014610adb57806384b0196e1461098d578063a137d282146106f5578063a8e1901e1461039d578063cfdd7aea14610352578063dfd80521146101135763f4e872d41461009c575f80fd5b3461010f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5773ffffffffffffffffffffffffffffffffffffffff6100e86115a9565b165f525f60205260405f206024355f52602052602060ff60405f2054166040519015158152f35b5f80fd5b3461010f577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a0811261010f5760801361010f5760843567ffffffffffffffff811161010f5761016a9036906004016115cc565b61017261163d565b9160405160208101927fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a845273ffffffffffffffffffffffffffffffffffffffff6101bb6115a9565b166040830152602435927effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff841680850361010f57606084015260443594856080850152606435938460a082015260a0815261021660c082611681565b519020926102ce6102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b42101561032a57421561030257610300956102f3936101c052604261019e2090611782565b6102fb61163d565b611aa8565b005b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461010f5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5761030060043561039360ff8216611766565b9060081c33611aa8565b3461010f5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5760043567ffffffffffffffff811161010f576103ec9036906004016115cc565b806101800160405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e05260405190606082016040526001905b838110806106e9575b156106e057803560e881901c62ffff00169060e01c61ffff169290600483018093116106b3578383610180375a907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a082018281116106b357603f810290808204603f14901517156106b35760061c92838210156106ab575f80835b609c60e48a01913090f493841592836106a1575b505081610698575b506105e0576105aa9392916020915a808211156105d75761058391611c2d565b905b156105b1575f5b3d9160801b17176040519081523d5f8383013e3d0101604052611775565b5f906104c3565b7f800000000000000000000000000000000000000000000000000000000000000061058c565b50505f90610585565b5050505090505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b90501587610563565b119150888061055b565b5f8085610547565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b505090506105e7565b506201d4c05a116104cc565b3461010f5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5760043567ffffffffffffffff811161010f576107449036906004016115cc565b61018060405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e0525f5b82821061084357500361081b57005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b600490823560e881901c62ffff00169060e01c61ffff168481858196949701610180370101925a610100603f830483010111610965575f8091609c60e460019601913090f415610894575b0161080c565b3d610200811015610938576109307f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b6108e76108d1826116ef565b916108df6040519384611681565b8083526116ef565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519182918583526040602084015260408301906115fa565b0390a161088e565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a0196109306102006108c5565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461010f575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f57610a8060408051906109cd8183611681565b600d82527f5472616e7366657252656c6179000000000000000000000000000000000000006020830152805190610a048183611681565b600182527f31000000000000000000000000000000000000000000000000000000000000006020830152610a8d602091805193610a418486611681565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e08801906115fa565b91868303908701526115fa565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b828110610ac457505050500390f35b835185528695509381019392810192600101610ab5565b3461010f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5760043567ffffffffffffffff811161010f578036039060c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc83011261010f5760243567ffffffffffffffff811161010f57610b6a9036906004016115cc565b90927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdd6044840135910181121561010f5782019060048201359167ffffffffffffffff831161010f57602401928260061b3603841361010f578215610e0f57610cee90610c816102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60a473ffffffffffffffffffffffffffffffffffffffff610ca483600401611660565b16918260a05273ffffffffffffffffffffffffffffffffffffffff610ccb60248301611660565b1660e05260648101356101205260848101356101405201359081610160526118cb565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c052604051935f5b838110610db55750610d2f610d34939495611f4d565b611930565b915f5b828110610d6b57835f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b80610daf73ffffffffffffffffffffffffffffffffffffffff610d99610d946001958888611729565b611660565b166020610da7848888611729565b013590611977565b01610d37565b94610e0860019173ffffffffffffffffffffffffffffffffffffffff610ddf610d948a898b611729565b166020610ded8a898b611729565b6101e09290925201356102005260606101c020815260200190565b9501610d19565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461010f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f576004357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8116810361010f57610300906024359033611aa8565b3461010f575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f57610f1c604051610ede604082611681565b600581527f6e6169766500000000000000000000000000000000000000000000000000000060208201526040519182916020835260208301906115fa565b0390f35b3461010f577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610100811261010f5760e01361010f5760e43567ffffffffffffffff811161010f57610f789036906004016115cc565b61102c6102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03773ffffffffffffffffffffffffffffffffffffffff61105061163d565b16918260a05260243573ffffffffffffffffffffffffffffffffffffffff81169081810361010f575060c05260443573ffffffffffffffffffffffffffffffffffffffff81169384820361010f576110bf946110b4925060e05261016051906118cb565b610100608020611930565b6110cf60c0516101005190611977565b5f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b3461010f5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f576111326115a9565b6044359067ffffffffffffffff821161010f576111566111609236906004016115cc565b9160243590611782565b602060405160018152f35b3461010f5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5761124e6102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03760e43560601c60a05260f88035901c600281161561130e5760f93560f81c602060fa35821c9160031c60fa03019061016051186101605260018216155f1461130957803560601c60c0526014015b602060f88316918035831c9260031c900301906101005260048192166112ef575b5036604082010361081b576110bf906112e360a05161016051906118cb565b61010060802090611ebc565b600891506112fc90611fce565b91111561081b57816112c4565b6112a3565b60405160608101908160405260f9915f905f9460015b156114c1575b5f9483156113fb575b906113789160038216156113eb575b803560f883161c61010052601f600383901c169003602001600482166113dc5761136c9150611e9c565b955b6101005190611775565b926001863560f81c96019260028716156113c8575b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff906001610160510161016052019495909395949294611324565b936113d59060c051611977565b5f9361138d565b6113e591611c3a565b9561136e565b803560601c60c052601401611342565b925060206001843560f81c94018035851c9460031c900301926101605118928361016052600180823560f81c92019101809460a05173ffffffffffffffffffffffffffffffffffffffff5f9116905b83811061145a5750505050611333565b815f525f60205260405f2061146f8285611775565b5f5260205260405f2080549081156114b7575b5061148f5760010161144a565b7fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b600190558c611482565b3685111561132a57509350909160013601149081159161159f575b5061081b578060405103907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa082019081602014611572577f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a928929350604060208201926020845260051c9101527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060a051930190a2005b5050507f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602060a05192a2005b90501515836114dc565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361010f57565b9181601f8401121561010f5782359167ffffffffffffffff831161010f576020838186019501011161010f57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b60043573ffffffffffffffffffffffffffffffffffffffff8116810361010f5790565b3573ffffffffffffffffffffffffffffffffffffffff8116810361010f5790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff8211176116c257604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff81116116c257601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b91908110156117395760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b60ff81116106b3576001901b90565b919082018092116106b357565b9173ffffffffffffffffffffffffffffffffffffffff831680156118295773ffffffffffffffffffffffffffffffffffffffff5f604051878060401461188a5760411461185757505b1614611851577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa915114161561182957565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d60601851906040526117cb565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c01602052853560405216606052611869565b73ffffffffffffffffffffffffffffffffffffffff16905f5b600181106118f157505050565b825f525f60205260405f206119068284611775565b5f5260205260405f208054908115611926575b5061148f576001016118e4565b600190555f611919565b92919092604082146119685790611966916101c052604261019e209361195d610120516101405190611fbd565b8460a051611782565b565b90506119749192611ebc565b90565b610200526102205260a0516101e0526323b872dd6101c05260206101c060646101dc5f60e0515af160016101c051148116156119b05750565b158015611a9f575b8015611a94575b6119c557565b3d15801590611a89575b1561010f5773ffffffffffffffffffffffffffffffffffffffff610200513d61010081105f14611a7d57611a79905b611a0a6108d1826116ef565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e0000000000000000000000000000000000000000000000000000000085521660048401526040602484015260448301906115fa565b0390fd5b50611a796101006119fe565b506108005a116119cf565b5060e0513b156119bf565b503d15156119b8565b73ffffffffffffffffffffffffffffffffffffffff90939192931691825f525f60205260405f20915f905f947fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff008460081b16925b87871c8015611ba35760018886179116158015611b8e575b611b87575f528560205260405f2060017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff00825416179055611b5487611766565b17955b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146106b35760010195611afc565b5095611b57565b50805f528660205260ff60405f205416611b14565b5093945094509450508015611c05577fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c916040917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8351921682526020820152a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b919082039182116106b357565b90611c4490611fce565b9081926001821615159081611e8f575b5061081b5760088110611e84576008811615908115611dc457611c8f610100608020945b8060409160108516611db2575b5081810196611930565b906040519182526020808301918260405216611d0a575b505015611cb1575090565b80611cdd91509081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b90925b828110611cee575050505090565b80611d04601486930135841c823560601c611977565b01611ce0565b5f60e4603c60409597947f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff849560206001893560f81c990180358a1c9960031c90030160206001823560f81c92018035831c9260031c9003019863d505accf60208b0135935260a0518b860152306060860152608085015260a08401528060ff1c601b0160c0840152873560e084015216610100820152018260e0515af15001915f80611ca6565b803560f01c925060020190505f611c85565b9250611df0829081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c05260405192969391905b878310611e5857505060c051610100516101e091909152610200525060606101c0208152611c8f90611e5290602001611f4d565b94611c78565b906020839482943560601c6101e0526014860135841c6102005260606101c02081520193019190611e1e565b506119749150611e9c565b600291501615155f611c54565b6040906020611eb061010060802083611ebc565b83519081520182520190565b91906101c052604261019e2091826101c05260208101357f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81166102205260ff1c601b016101e05280356102005260205f60806101c060015afa5060a0515f51143d1510426101405111426101205110161615611f365750565b60406119669161195d610120516101405190611fbd565b60e0906040519060a05191611f6481855193611c2d565b90206101205161014051916101605193604051957fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df8752602087015260408601526060850152608084015260a083015260c08201522090565b9042101561032a5742111561030257565b803560f81c916001820192839281946001831661204a575b50506002811661201e575b600416611ffa57565b9060206001823560f81c92018035831c9260031c9003019061014051186101405290565b9160049060206001823560f81c92018035831c9260031c90030190610120511861012052929050611ff1565b3560601c60e05260150192505f80611fe656",
}

// NaiveTransferRelay is an auto generated Go binding around an Ethereum contract.
type NaiveTransferRelay struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *NaiveTransferRelay) GetABI() abi.ABI {
	return c.abi
}

// NewNaiveTransferRelay creates a new instance of NaiveTransferRelay.
func NewNaiveTransferRelay() *NaiveTransferRelay {
	parsed, err := NaiveTransferRelayMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &NaiveTransferRelay{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *NaiveTransferRelay) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackCancelNonce(nonce *big.Int) []byte {
	enc, err := naiveTransferRelay.abi.Pack("cancelNonce", nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackCancelNonce(nonce *big.Int) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("cancelNonce", nonce)
}

// PackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackCancelNonces(word *big.Int, mask *big.Int) []byte {
	enc, err := naiveTransferRelay.abi.Pack("cancelNonces", word, mask)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackCancelNonces(word *big.Int, mask *big.Int) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("cancelNonces", word, mask)
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (naiveTransferRelay *NaiveTransferRelay) PackEip712Domain() []byte {
	enc, err := naiveTransferRelay.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (naiveTransferRelay *NaiveTransferRelay) TryPackEip712Domain() ([]byte, error) {
	return naiveTransferRelay.abi.Pack("eip712Domain")
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (naiveTransferRelay *NaiveTransferRelay) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := naiveTransferRelay.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeBatch(bytes batch) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackExecuteBatch(batch []byte) []byte {
	enc, err := naiveTransferRelay.abi.Pack("executeBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeBatch(bytes batch) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackExecuteBatch(batch []byte) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("executeBatch", batch)
}

// PackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackExecuteCancellation(cancellation Cancellation, signature []byte) []byte {
	enc, err := naiveTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackExecuteCancellation(cancellation Cancellation, signature []byte) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
}

// PackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackExecutePayoutMessage(message PayoutMessage, signature []byte) []byte {
	enc, err := naiveTransferRelay.abi.Pack("executePayoutMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackExecutePayoutMessage(message PayoutMessage, signature []byte) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("executePayoutMessage", message, signature)
}

// PackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackExecuteTransferMessage(message TransferMessage, signature []byte) []byte {
	enc, err := naiveTransferRelay.abi.Pack("executeTransferMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackExecuteTransferMessage(message TransferMessage, signature []byte) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("executeTransferMessage", message, signature)
}

// PackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (naiveTransferRelay *NaiveTransferRelay) PackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) []byte {
	enc, err := naiveTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (naiveTransferRelay *NaiveTransferRelay) TryPackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
}

// UnpackIsSignerNonceConsumed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf4e872d4.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (naiveTransferRelay *NaiveTransferRelay) UnpackIsSignerNonceConsumed(data []byte) (bool, error) {
	out, err := naiveTransferRelay.abi.Unpack("isSignerNonceConsumed", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonceScheme() pure returns(string)
func (naiveTransferRelay *NaiveTransferRelay) PackNonceScheme() []byte {
	enc, err := naiveTransferRelay.abi.Pack("nonceScheme")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonceScheme() pure returns(string)
func (naiveTransferRelay *NaiveTransferRelay) TryPackNonceScheme() ([]byte, error) {
	return naiveTransferRelay.abi.Pack("nonceScheme")
}

// UnpackNonceScheme is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06275f43.
//
// Solidity: function nonceScheme() pure returns(string)
func (naiveTransferRelay *NaiveTransferRelay) UnpackNonceScheme(data []byte) (string, error) {
	out, err := naiveTransferRelay.abi.Unpack("nonceScheme", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackRelayFrameAtomically(defaults TransferMessage) []byte {
	enc, err := naiveTransferRelay.abi.Pack("relayFrameAtomically", defaults)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackRelayFrameAtomically(defaults TransferMessage) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("relayFrameAtomically", defaults)
}

// PackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (naiveTransferRelay *NaiveTransferRelay) PackSimulateBatch(batch []byte) []byte {
	enc, err := naiveTransferRelay.abi.Pack("simulateBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (naiveTransferRelay *NaiveTransferRelay) TryPackSimulateBatch(batch []byte) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("simulateBatch", batch)
}

// PackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (naiveTransferRelay *NaiveTransferRelay) PackVerifySignature(signer common.Address, id [32]byte, signature []byte) []byte {
	enc, err := naiveTransferRelay.abi.Pack("verifySignature", signer, id, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (naiveTransferRelay *NaiveTransferRelay) TryPackVerifySignature(signer common.Address, id [32]byte, signature []byte) ([]byte, error) {
	return naiveTransferRelay.abi.Pack("verifySignature", signer, id, signature)
}

// UnpackVerifySignature is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01751998.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (naiveTransferRelay *NaiveTransferRelay) UnpackVerifySignature(data []byte) (bool, error) {
	out, err := naiveTransferRelay.abi.Unpack("verifySignature", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// NaiveTransferRelayCancelled represents a Cancelled event raised by the NaiveTransferRelay contract.
type NaiveTransferRelayCancelled struct {
	From common.Address
	Word *big.Int
	Mask *big.Int
	Raw  *types.Log // Blockchain specific contextual infos
}

const NaiveTransferRelayCancelledEventName = "Cancelled"

// ContractEventName returns the user-defined event name.
func (NaiveTransferRelayCancelled) ContractEventName() string {
	return NaiveTransferRelayCancelledEventName
}

// UnpackCancelledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Cancelled(address indexed from, uint248 word, uint256 mask)
func (naiveTransferRelay *NaiveTransferRelay) UnpackCancelledEvent(log *types.Log) (*NaiveTransferRelayCancelled, error) {
	event := "Cancelled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != naiveTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(NaiveTransferRelayCancelled)
	if len(log.Data) > 0 {
		if err := naiveTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range naiveTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// NaiveTransferRelayExecuted represents a Executed event raised by the NaiveTransferRelay contract.
type NaiveTransferRelayExecuted struct {
	From common.Address
	Id   [32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const NaiveTransferRelayExecutedEventName = "Executed"

// ContractEventName returns the user-defined event name.
func (NaiveTransferRelayExecuted) ContractEventName() string {
	return NaiveTransferRelayExecutedEventName
}

// UnpackExecutedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Executed(address indexed from, bytes32 id)
func (naiveTransferRelay *NaiveTransferRelay) UnpackExecutedEvent(log *types.Log) (*NaiveTransferRelayExecuted, error) {
	event := "Executed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != naiveTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(NaiveTransferRelayExecuted)
	if len(log.Data) > 0 {
		if err := naiveTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range naiveTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// NaiveTransferRelayExecutedMany represents a ExecutedMany event raised by the NaiveTransferRelay contract.
type NaiveTransferRelayExecutedMany struct {
	From common.Address
	Ids  [][32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const NaiveTransferRelayExecutedManyEventName = "ExecutedMany"

// ContractEventName returns the user-defined event name.
func (NaiveTransferRelayExecutedMany) ContractEventName() string {
	return NaiveTransferRelayExecutedManyEventName
}

// UnpackExecutedManyEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ExecutedMany(address indexed from, bytes32[] ids)
func (naiveTransferRelay *NaiveTransferRelay) UnpackExecutedManyEvent(log *types.Log) (*NaiveTransferRelayExecutedMany, error) {
	event := "ExecutedMany"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != naiveTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(NaiveTransferRelayExecutedMany)
	if len(log.Data) > 0 {
		if err := naiveTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range naiveTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// NaiveTransferRelayFrameFailed represents a FrameFailed event raised by the NaiveTransferRelay contract.
type NaiveTransferRelayFrameFailed struct {
	Index  *big.Int
	Reason []byte
	Raw    *types.Log // Blockchain specific contextual infos
}

const NaiveTransferRelayFrameFailedEventName = "FrameFailed"

// ContractEventName returns the user-defined event name.
func (NaiveTransferRelayFrameFailed) ContractEventName() string {
	return NaiveTransferRelayFrameFailedEventName
}

// UnpackFrameFailedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event FrameFailed(uint256 index, bytes reason)
func (naiveTransferRelay *NaiveTransferRelay) UnpackFrameFailedEvent(log *types.Log) (*NaiveTransferRelayFrameFailed, error) {
	event := "FrameFailed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != naiveTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(NaiveTransferRelayFrameFailed)
	if len(log.Data) > 0 {
		if err := naiveTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range naiveTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (naiveTransferRelay *NaiveTransferRelay) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["BadSignature"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackBadSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["BatchOutOfGas"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackBatchOutOfGasError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["EmptyPayout"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackEmptyPayoutError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["Expired"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackExpiredError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["MalformedBatch"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackMalformedBatchError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["NonceSpent"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackNonceSpentError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["NotYetValid"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackNotYetValidError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["NothingToCancel"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackNothingToCancelError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["Simulated"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackSimulatedError(raw[4:])
	}
	if bytes.Equal(raw[:4], naiveTransferRelay.abi.Errors["TransferFailed"].ID.Bytes()[:4]) {
		return naiveTransferRelay.UnpackTransferFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// NaiveTransferRelayBadSignature represents a BadSignature error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayBadSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadSignature()
func NaiveTransferRelayBadSignatureErrorID() common.Hash {
	return common.HexToHash("0x5cd5d2335541c4f2ed05fbe44f397e8b79f8e2333157122d2dab06e378ef7685")
}

// UnpackBadSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadSignature()
func (naiveTransferRelay *NaiveTransferRelay) UnpackBadSignatureError(raw []byte) (*NaiveTransferRelayBadSignature, error) {
	out := new(NaiveTransferRelayBadSignature)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "BadSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayBatchOutOfGas represents a BatchOutOfGas error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayBatchOutOfGas struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BatchOutOfGas()
func NaiveTransferRelayBatchOutOfGasErrorID() common.Hash {
	return common.HexToHash("0x400d2fe4938a65f3cfa63e5ef9eb9d8dc0bc482d4ded06c1d06dab7243453cb6")
}

// UnpackBatchOutOfGasError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BatchOutOfGas()
func (naiveTransferRelay *NaiveTransferRelay) UnpackBatchOutOfGasError(raw []byte) (*NaiveTransferRelayBatchOutOfGas, error) {
	out := new(NaiveTransferRelayBatchOutOfGas)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "BatchOutOfGas", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayEmptyPayout represents a EmptyPayout error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayEmptyPayout struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error EmptyPayout()
func NaiveTransferRelayEmptyPayoutErrorID() common.Hash {
	return common.HexToHash("0x4485547a5734044a0e4aececadc3996f13513ba54640c04b90c9c12340e5d696")
}

// UnpackEmptyPayoutError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error EmptyPayout()
func (naiveTransferRelay *NaiveTransferRelay) UnpackEmptyPayoutError(raw []byte) (*NaiveTransferRelayEmptyPayout, error) {
	out := new(NaiveTransferRelayEmptyPayout)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "EmptyPayout", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayExpired represents a Expired error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayExpired struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Expired()
func NaiveTransferRelayExpiredErrorID() common.Hash {
	return common.HexToHash("0x203d82d8d99f63bfecc8335216735e0271df4249ea752b030f9ab305b94e5afe")
}

// UnpackExpiredError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Expired()
func (naiveTransferRelay *NaiveTransferRelay) UnpackExpiredError(raw []byte) (*NaiveTransferRelayExpired, error) {
	out := new(NaiveTransferRelayExpired)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "Expired", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayMalformedBatch represents a MalformedBatch error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayMalformedBatch struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MalformedBatch()
func NaiveTransferRelayMalformedBatchErrorID() common.Hash {
	return common.HexToHash("0xc1f97e357126228fbd1d10529639719f678993af6b577b3a6eeaba71da70670e")
}

// UnpackMalformedBatchError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MalformedBatch()
func (naiveTransferRelay *NaiveTransferRelay) UnpackMalformedBatchError(raw []byte) (*NaiveTransferRelayMalformedBatch, error) {
	out := new(NaiveTransferRelayMalformedBatch)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "MalformedBatch", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayNonceSpent represents a NonceSpent error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayNonceSpent struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NonceSpent()
func NaiveTransferRelayNonceSpentErrorID() common.Hash {
	return common.HexToHash("0xe323fd5d61766bcaa7a1a561233b4bc8167fbcbc9852108ee7c5e7ad5831e65a")
}

// UnpackNonceSpentError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NonceSpent()
func (naiveTransferRelay *NaiveTransferRelay) UnpackNonceSpentError(raw []byte) (*NaiveTransferRelayNonceSpent, error) {
	out := new(NaiveTransferRelayNonceSpent)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "NonceSpent", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayNotYetValid represents a NotYetValid error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayNotYetValid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotYetValid()
func NaiveTransferRelayNotYetValidErrorID() common.Hash {
	return common.HexToHash("0x3fb4e43f6acb9e2dd9a92e60fed2efe76486186a45f6bdd4725f796d827e112d")
}

// UnpackNotYetValidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotYetValid()
func (naiveTransferRelay *NaiveTransferRelay) UnpackNotYetValidError(raw []byte) (*NaiveTransferRelayNotYetValid, error) {
	out := new(NaiveTransferRelayNotYetValid)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "NotYetValid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayNothingToCancel represents a NothingToCancel error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayNothingToCancel struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToCancel()
func NaiveTransferRelayNothingToCancelErrorID() common.Hash {
	return common.HexToHash("0x80e681abcd7886e2ad686cdac58b50bf9b36d17ef7725b8844db093137d7e2fa")
}

// UnpackNothingToCancelError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToCancel()
func (naiveTransferRelay *NaiveTransferRelay) UnpackNothingToCancelError(raw []byte) (*NaiveTransferRelayNothingToCancel, error) {
	out := new(NaiveTransferRelayNothingToCancel)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "NothingToCancel", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelaySimulated represents a Simulated error raised by the NaiveTransferRelay contract.
type NaiveTransferRelaySimulated struct {
	Report []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Simulated(bytes report)
func NaiveTransferRelaySimulatedErrorID() common.Hash {
	return common.HexToHash("0xd091dcf201bac6ecde18fd32910e6b39003d8b942e8878f7aef520337041f3f8")
}

// UnpackSimulatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Simulated(bytes report)
func (naiveTransferRelay *NaiveTransferRelay) UnpackSimulatedError(raw []byte) (*NaiveTransferRelaySimulated, error) {
	out := new(NaiveTransferRelaySimulated)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "Simulated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// NaiveTransferRelayTransferFailed represents a TransferFailed error raised by the NaiveTransferRelay contract.
type NaiveTransferRelayTransferFailed struct {
	To     common.Address
	Reason []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferFailed(address to, bytes reason)
func NaiveTransferRelayTransferFailedErrorID() common.Hash {
	return common.HexToHash("0x8df08a7e55cfa018d63491226ba2da80fd585e0543b8d6351c8caffdd60487b1")
}

// UnpackTransferFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferFailed(address to, bytes reason)
func (naiveTransferRelay *NaiveTransferRelay) UnpackTransferFailedError(raw []byte) (*NaiveTransferRelayTransferFailed, error) {
	out := new(NaiveTransferRelayTransferFailed)
	if err := naiveTransferRelay.abi.UnpackIntoInterface(out, "TransferFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PayoutSimulatorMetaData contains all meta data concerning the PayoutSimulator contract.
var PayoutSimulatorMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"pay\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"gasUsed\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"allowance\",\"type\":\"uint256\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"}],\"name\":\"tryPayments\",\"outputs\":[{\"components\":[{\"internalType\":\"bool\",\"name\":\"paid\",\"type\":\"bool\"},{\"internalType\":\"uint256\",\"name\":\"gasUsed\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"internalType\":\"structPayoutSimulator.Outcome[]\",\"name\":\"outcomes\",\"type\":\"tuple[]\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"received\",\"type\":\"uint256\"}],\"name\":\"ShortDelivery\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "da3ebeee16752b6365d5383f6a2849e7ff",
	Bin: "0x60808060405234601557610a84908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f5f3560e01c8063095ea7b3146107975780634a0ba49d146104e35763b70bb7c11461003a575f80fd5b346104df5760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126104df57610071610876565b9061007a610899565b6064359060443567ffffffffffffffff83116104df57366023840112156104df5782600401359067ffffffffffffffff82116104df573660248360061b860101116104df5780610441575b50936100d0856109c3565b926100de6040519485610982565b8584527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe061010b876109c3565b01855b81811061041157505073ffffffffffffffffffffffffffffffffffffffff808693169316915b86811080806103b8575b1561031557156102e8578060061b820160248101359073ffffffffffffffffffffffffffffffffffffffff82168092036102dc57604490604051927f4a0ba49d00000000000000000000000000000000000000000000000000000000845287600485015286602485015282840152013560648201526020816084818a30620f4240f18791816102b1575b5061026957503d15610262573d6101de816109db565b906101ec6040519283610982565b81523d87602083013e5b60406102028388610a15565b5101525b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811461023557600101610134565b6024867f4e487b710000000000000000000000000000000000000000000000000000000081526011600452fd5b60606101f6565b6040519061027682610939565b600182526020820152602061028e6040519182610982565b87815260408201526102a08287610a15565b526102ab8186610a15565b50610206565b9091506020813d82116102e0575b816102cc60209383610982565b810103126102dc5751905f6101c8565b8780fd5b3d91506102bf565b6024867f4e487b710000000000000000000000000000000000000000000000000000000081526032600452fd5b85878382526040519182916020830160208452825180915260408401602060408360051b870101940192905b82821061035057505050500390f35b919360206103a8827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc06001959799849503018652606060408a51805115158452858101518685015201519181604082015201906108bc565b9601920192018594939192610341565b505a6105dc83028381046105dc14841517156103e457621e8480019081621e8480116103e4571161013e565b6024897f4e487b710000000000000000000000000000000000000000000000000000000081526011600452fd5b60209060409894985161042381610939565b8881528883820152606060408201528282890101520196929661010e565b73ffffffffffffffffffffffffffffffffffffffff831690813b156104df575f916044839260405194859384927f095ea7b300000000000000000000000000000000000000000000000000000000845273ffffffffffffffffffffffffffffffffffffffff8d16600485015260248401525af180156104d457156100c5576104cc9194505f90610982565b5f925f6100c5565b6040513d5f823e3d90fd5b5f80fd5b346104df5760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126104df5761051a610876565b610522610899565b6044359073ffffffffffffffffffffffffffffffffffffffff8216928383036104df5773ffffffffffffffffffffffffffffffffffffffff6064359261024060405281831660e05216908160a0525a9061057c8582610a56565b948661020052846102205260a0516101e0526323b872dd6101c05260206101c060646101dc5f60e0515af160016101c05114811615610685575b506105db6105d36105e1936105cd5a948592610a56565b956108ff565b915a906108ff565b906108ff565b938082111561067c576105f3916108ff565b935b14159081610672575b81610640575b5061061457602090604051908152f35b507f7365a152000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b905061064c83826108ff565b60028111159182610661575b50501583610604565b620f42409192500410158380610658565b80841091506105fe565b50505f936105f5565b15801561078e575b8015610783575b61069e57876105b6565b3d15801590610778575b156104df5773ffffffffffffffffffffffffffffffffffffffff610200513d61010081105f1461076c57610768905b6106f96106e3826109db565b916106f16040519384610982565b8083526109db565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e0000000000000000000000000000000000000000000000000000000085521660048401526040602484015260448301906108bc565b0390fd5b506107686101006106d7565b506108005a116106a8565b5060e0513b15610694565b503d151561068d565b346104df5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126104df576107ce610876565b60243533601452806034526f095ea7b30000000000000000000000005f5260205f6044601082865af18060015f5114161561080a575b5f603452005b3d833b1517101561081c575b80610804565b5f6034526f095ea7b30000000000000000000000005f525f386044601083865af15060345260205f6044601082855af1908160015f511416610816573b153d171015610869578080610816565b633e3f8f735f526004601cfd5b6004359073ffffffffffffffffffffffffffffffffffffffff821682036104df57565b6024359073ffffffffffffffffffffffffffffffffffffffff821682036104df57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b9190820391821161090c57565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b6060810190811067ffffffffffffffff82111761095557604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff82111761095557604052565b67ffffffffffffffff81116109555760051b60200190565b67ffffffffffffffff811161095557601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b8051821015610a295760209160051b010190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b602460106020939284936014526f70a082310000000000000000000000005f525afa601f3d1116602051029056",
}

// PayoutSimulator is an auto generated Go binding around an Ethereum contract.
type PayoutSimulator struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *PayoutSimulator) GetABI() abi.ABI {
	return c.abi
}

// NewPayoutSimulator creates a new instance of PayoutSimulator.
func NewPayoutSimulator() *PayoutSimulator {
	parsed, err := PayoutSimulatorMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &PayoutSimulator{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *PayoutSimulator) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address token, uint256 amount) returns()
func (payoutSimulator *PayoutSimulator) PackApprove(token common.Address, amount *big.Int) []byte {
	enc, err := payoutSimulator.abi.Pack("approve", token, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address token, uint256 amount) returns()
func (payoutSimulator *PayoutSimulator) TryPackApprove(token common.Address, amount *big.Int) ([]byte, error) {
	return payoutSimulator.abi.Pack("approve", token, amount)
}

// PackPay is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4a0ba49d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function pay(address token, address from, address to, uint256 amount) returns(uint256 gasUsed)
func (payoutSimulator *PayoutSimulator) PackPay(token common.Address, from common.Address, to common.Address, amount *big.Int) []byte {
	enc, err := payoutSimulator.abi.Pack("pay", token, from, to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPay is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4a0ba49d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function pay(address token, address from, address to, uint256 amount) returns(uint256 gasUsed)
func (payoutSimulator *PayoutSimulator) TryPackPay(token common.Address, from common.Address, to common.Address, amount *big.Int) ([]byte, error) {
	return payoutSimulator.abi.Pack("pay", token, from, to, amount)
}

// UnpackPay is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4a0ba49d.
//
// Solidity: function pay(address token, address from, address to, uint256 amount) returns(uint256 gasUsed)
func (payoutSimulator *PayoutSimulator) UnpackPay(data []byte) (*big.Int, error) {
	out, err := payoutSimulator.abi.Unpack("pay", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTryPayments is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb70bb7c1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tryPayments(address token, address from, uint256 allowance, (address,uint256)[] payments) returns((bool,uint256,bytes)[] outcomes)
func (payoutSimulator *PayoutSimulator) PackTryPayments(token common.Address, from common.Address, allowance *big.Int, payments []Payment) []byte {
	enc, err := payoutSimulator.abi.Pack("tryPayments", token, from, allowance, payments)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTryPayments is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb70bb7c1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tryPayments(address token, address from, uint256 allowance, (address,uint256)[] payments) returns((bool,uint256,bytes)[] outcomes)
func (payoutSimulator *PayoutSimulator) TryPackTryPayments(token common.Address, from common.Address, allowance *big.Int, payments []Payment) ([]byte, error) {
	return payoutSimulator.abi.Pack("tryPayments", token, from, allowance, payments)
}

// UnpackTryPayments is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb70bb7c1.
//
// Solidity: function tryPayments(address token, address from, uint256 allowance, (address,uint256)[] payments) returns((bool,uint256,bytes)[] outcomes)
func (payoutSimulator *PayoutSimulator) UnpackTryPayments(data []byte) ([]PayoutSimulatorOutcome, error) {
	out, err := payoutSimulator.abi.Unpack("tryPayments", data)
	if err != nil {
		return *new([]PayoutSimulatorOutcome), err
	}
	out0 := *abi.ConvertType(out[0], new([]PayoutSimulatorOutcome)).(*[]PayoutSimulatorOutcome)
	return out0, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (payoutSimulator *PayoutSimulator) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], payoutSimulator.abi.Errors["ShortDelivery"].ID.Bytes()[:4]) {
		return payoutSimulator.UnpackShortDeliveryError(raw[4:])
	}
	if bytes.Equal(raw[:4], payoutSimulator.abi.Errors["TransferFailed"].ID.Bytes()[:4]) {
		return payoutSimulator.UnpackTransferFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// PayoutSimulatorShortDelivery represents a ShortDelivery error raised by the PayoutSimulator contract.
type PayoutSimulatorShortDelivery struct {
	Received *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ShortDelivery(uint256 received)
func PayoutSimulatorShortDeliveryErrorID() common.Hash {
	return common.HexToHash("0x7365a152efefd50f1ddcfcd6996ff0647d256ca8002e747eb9c1df0bf907d4ba")
}

// UnpackShortDeliveryError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ShortDelivery(uint256 received)
func (payoutSimulator *PayoutSimulator) UnpackShortDeliveryError(raw []byte) (*PayoutSimulatorShortDelivery, error) {
	out := new(PayoutSimulatorShortDelivery)
	if err := payoutSimulator.abi.UnpackIntoInterface(out, "ShortDelivery", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PayoutSimulatorTransferFailed represents a TransferFailed error raised by the PayoutSimulator contract.
type PayoutSimulatorTransferFailed struct {
	To     common.Address
	Reason []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferFailed(address to, bytes reason)
func PayoutSimulatorTransferFailedErrorID() common.Hash {
	return common.HexToHash("0x8df08a7e55cfa018d63491226ba2da80fd585e0543b8d6351c8caffdd60487b1")
}

// UnpackTransferFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferFailed(address to, bytes reason)
func (payoutSimulator *PayoutSimulator) UnpackTransferFailedError(raw []byte) (*PayoutSimulatorTransferFailed, error) {
	out := new(PayoutSimulatorTransferFailed)
	if err := payoutSimulator.abi.UnpackIntoInterface(out, "TransferFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Permit2BatcherMetaData contains all meta data concerning the Permit2Batcher contract.
var Permit2BatcherMetaData = bind.MetaData{
	ABI: "[{\"stateMutability\":\"nonpayable\",\"type\":\"fallback\"}]",
	ID:  "49b59cda887b4567fd1158aa20ffcb7586",
	Bin: "0x60808060405234601357608c908160188239f35b5f80fdfe346088576330f28b7a60605260145f608c376004601460fc376101006101605260406101805260185b368110603057005b60148161014c37601480820161010c3760036028820160bd3760a051610120526002602b820160de376040602d82016101a0375f80610164607c826e22d473030f116ddee9f6b43ac78ba35af115608857606d016028565b5f80fd",
}

// Permit2Batcher is an auto generated Go binding around an Ethereum contract.
type Permit2Batcher struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *Permit2Batcher) GetABI() abi.ABI {
	return c.abi
}

// NewPermit2Batcher creates a new instance of Permit2Batcher.
func NewPermit2Batcher() *Permit2Batcher {
	parsed, err := Permit2BatcherMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Permit2Batcher{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Permit2Batcher) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PermitProberMetaData contains all meta data concerning the PermitProber contract.
var PermitProberMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"gasPerCall\",\"type\":\"uint256\"},{\"internalType\":\"bytes[]\",\"name\":\"permits\",\"type\":\"bytes[]\"},{\"internalType\":\"bytes\",\"name\":\"readAllowance\",\"type\":\"bytes\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"}],\"name\":\"Accepted\",\"type\":\"error\"}]",
	ID:  "9d3915cccdcfafaf45fa5e5406d67aa6fd",
	Bin: "0x6080604052346101805761026c80380380610019816101c5565b928339810190608081830312610180578051916001600160a01b038316830361018057602082015160408301519092906001600160401b0381116101805781019180601f84011215610180578251926001600160401b0384116101b1578360051b906020806100898185016101c5565b809781520192820101918383116101805760208201905b838210610184575050505060608201516001600160401b038111610180576100cb9295939501610205565b6020810191905f5b855181101561016c575f8060208360051b8901015160208151910182878af16100fa610246565b5015610164575f808351868689fa610110610246565b81610137575b50610125576001905b016100d3565b638803fc4560e01b5f5260045260245ffd5b9050602081519101519060208110610153575b5015155f610116565b5f199060200360031b1b165f61014a565b60019061011f565b8551638803fc4560e01b5f5260045260245ffd5b5f80fd5b81516001600160401b038111610180576020916101a687848094880101610205565b8152019101906100a0565b634e487b7160e01b5f52604160045260245ffd5b6040519190601f01601f191682016001600160401b038111838210176101b157604052565b6001600160401b0381116101b157601f01601f191660200190565b81601f820112156101805780519061022461021f836101ea565b6101c5565b928284526020838301011161018057815f9260208093018386015e8301015290565b3d15610266573d9061025a61021f836101ea565b9182523d5f602084013e565b60609056fe",
}

// PermitProber is an auto generated Go binding around an Ethereum contract.
type PermitProber struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *PermitProber) GetABI() abi.ABI {
	return c.abi
}

// NewPermitProber creates a new instance of PermitProber.
func NewPermitProber() *PermitProber {
	parsed, err := PermitProberMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &PermitProber{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *PermitProber) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address token, uint256 gasPerCall, bytes[] permits, bytes readAllowance) returns()
func (permitProber *PermitProber) PackConstructor(token common.Address, gasPerCall *big.Int, permits [][]byte, readAllowance []byte) []byte {
	enc, err := permitProber.abi.Pack("", token, gasPerCall, permits, readAllowance)
	if err != nil {
		panic(err)
	}
	return enc
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (permitProber *PermitProber) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], permitProber.abi.Errors["Accepted"].ID.Bytes()[:4]) {
		return permitProber.UnpackAcceptedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// PermitProberAccepted represents a Accepted error raised by the PermitProber contract.
type PermitProberAccepted struct {
	Index *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Accepted(uint256 index)
func PermitProberAcceptedErrorID() common.Hash {
	return common.HexToHash("0x8803fc454569835e33f189a26b5ffa0e12e0bbe753c5ecde5d0fe8c8aafb7e0f")
}

// UnpackAcceptedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Accepted(uint256 index)
func (permitProber *PermitProber) UnpackAcceptedError(raw []byte) (*PermitProberAccepted, error) {
	out := new(PermitProberAccepted)
	if err := permitProber.abi.UnpackIntoInterface(out, "Accepted", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PlainTokenMetaData contains all meta data concerning the PlainToken contract.
var PlainTokenMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"}],\"name\":\"allowance\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"balanceOf\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"decimals\",\"outputs\":[{\"internalType\":\"uint8\",\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"name\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"symbol\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"totalSupply\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"transfer\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"transferFrom\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"Approval\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"value\",\"type\":\"uint256\"}],\"name\":\"Transfer\",\"type\":\"event\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"allowance\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"needed\",\"type\":\"uint256\"}],\"name\":\"ERC20InsufficientAllowance\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"balance\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"needed\",\"type\":\"uint256\"}],\"name\":\"ERC20InsufficientBalance\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"approver\",\"type\":\"address\"}],\"name\":\"ERC20InvalidApprover\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"receiver\",\"type\":\"address\"}],\"name\":\"ERC20InvalidReceiver\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"}],\"name\":\"ERC20InvalidSender\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"spender\",\"type\":\"address\"}],\"name\":\"ERC20InvalidSpender\",\"type\":\"error\"}]",
	ID:  "decb108415a5a49f932622dea589f1ff4a",
	Bin: "0x60806040523461032c57604080519081016001600160401b03811182821017610234576040908152600b82526a283630b4b7102a37b5b2b760a91b602083015280519081016001600160401b03811182821017610234576040526005815264282620a4a760d91b602082015281516001600160401b03811161023457600354600181811c91168015610322575b602082101461021657601f81116102b4575b50602092601f821160011461025357928192935f92610248575b50508160011b915f199060031b1c1916176003555b80516001600160401b03811161023457600454600181811c9116801561022a575b602082101461021657601f81116101a8575b50602091601f8211600114610148579181925f9261013d575b50508160011b915f199060031b1c1916176004555b60405161094890816103318239f35b015190505f80610119565b601f1982169260045f52805f20915f5b85811061019057508360019510610178575b505050811b0160045561012e565b01515f1960f88460031b161c191690555f808061016a565b91926020600181928685015181550194019201610158565b818111156101005760045f52601f820160051c7f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b6020841061020e575b81601f9101920160051c03905f5b828110610201575050610100565b5f828201556001016101f3565b5f91506101e5565b634e487b7160e01b5f52602260045260245ffd5b90607f16906100ee565b634e487b7160e01b5f52604160045260245ffd5b015190505f806100b8565b601f1982169360035f52805f20915f5b86811061029c5750836001959610610284575b505050811b016003556100cd565b01515f1960f88460031b161c191690555f8080610276565b91926020600181928685015181550194019201610263565b8181111561009e5760035f52601f820160051c7fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b6020841061031a575b81601f9101920160051c03905f5b82811061030d57505061009e565b5f828201556001016102ff565b5f91506102f1565b90607f169061008c565b5f80fdfe60808060405260033611610011575f80fd5b5f3560e01c90816306fdde031461066757508063095ea7b3146105ba57806318160ddd1461057f57806323b872dd146103eb578063313ce567146103b257806370a082311461035057806395d89b411461015d578063a9059cbb1461010e5763dd62ed3e1461007e575f80fd5b3461010a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a576100b56107e0565b73ffffffffffffffffffffffffffffffffffffffff6100d2610803565b91165f52600160205273ffffffffffffffffffffffffffffffffffffffff60405f2091165f52602052602060405f2054604051908152f35b5f80fd5b3461010a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a576101526101486107e0565b6024359033610826565b602060405160018152f35b3461010a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a576040515f600454908160011c60018316928315610346575b6020821084146103195781855284939081156102b9575060011461023f575b5003601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01681019067ffffffffffffffff8211818310176102125761020e82918260405282610798565b0390f35b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b60045f90815291507f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b5b81831061029d57505081016020017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06101c2565b6020919350806001915483858801015201910190918392610269565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff001660208581019190915291151560051b840190910191507fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe090506101c2565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602260045260245ffd5b90607f16906101a3565b3461010a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a5773ffffffffffffffffffffffffffffffffffffffff61039c6107e0565b165f525f602052602060405f2054604051908152f35b3461010a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a57602060405160068152f35b3461010a5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a576104226107e0565b61042a610803565b6044359073ffffffffffffffffffffffffffffffffffffffff831692835f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f5260205260405f20547fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81106104a6575b506101529350610826565b83811061054b57841561051f5733156104f357610152945f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f526020528360405f20910390558461049b565b7f94280d62000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7fe602df05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b83907ffb8f41b2000000000000000000000000000000000000000000000000000000005f523360045260245260445260645ffd5b3461010a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a576020600254604051908152f35b3461010a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a576105f16107e0565b60243590331561051f5773ffffffffffffffffffffffffffffffffffffffff169081156104f357335f52600160205260405f20825f526020528060405f20556040519081527f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b92560203392a3602060405160018152f35b3461010a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010a575f600354908160011c6001831692831561078e575b6020821084146103195781855284939081156102b95750600114610714575003601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01681019067ffffffffffffffff8211818310176102125761020e82918260405282610798565b60035f90815291507fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b5b81831061077257505081016020017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06101c2565b602091935080600191548385880101520191019091839261073e565b90607f16906106aa565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602060409481855280519182918282880152018686015e5f8582860101520116010190565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361010a57565b6024359073ffffffffffffffffffffffffffffffffffffffff8216820361010a57565b73ffffffffffffffffffffffffffffffffffffffff1690811561091c5773ffffffffffffffffffffffffffffffffffffffff169182156108f057815f525f60205260405f20548181106108be57817fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef92602092855f525f84520360405f2055845f525f825260405f20818154019055604051908152a3565b827fe450d38c000000000000000000000000000000000000000000000000000000005f5260045260245260445260645ffd5b7fec442f05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7f96c6fd1e000000000000000000000000000000000000000000000000000000005f525f60045260245ffd",
}

// PlainToken is an auto generated Go binding around an Ethereum contract.
type PlainToken struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *PlainToken) GetABI() abi.ABI {
	return c.abi
}

// NewPlainToken creates a new instance of PlainToken.
func NewPlainToken() *PlainToken {
	parsed, err := PlainTokenMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &PlainToken{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *PlainToken) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (plainToken *PlainToken) PackAllowance(owner common.Address, spender common.Address) []byte {
	enc, err := plainToken.abi.Pack("allowance", owner, spender)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (plainToken *PlainToken) TryPackAllowance(owner common.Address, spender common.Address) ([]byte, error) {
	return plainToken.abi.Pack("allowance", owner, spender)
}

// UnpackAllowance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdd62ed3e.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (plainToken *PlainToken) UnpackAllowance(data []byte) (*big.Int, error) {
	out, err := plainToken.abi.Unpack("allowance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (plainToken *PlainToken) PackApprove(spender common.Address, value *big.Int) []byte {
	enc, err := plainToken.abi.Pack("approve", spender, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (plainToken *PlainToken) TryPackApprove(spender common.Address, value *big.Int) ([]byte, error) {
	return plainToken.abi.Pack("approve", spender, value)
}

// UnpackApprove is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x095ea7b3.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (plainToken *PlainToken) UnpackApprove(data []byte) (bool, error) {
	out, err := plainToken.abi.Unpack("approve", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (plainToken *PlainToken) PackBalanceOf(account common.Address) []byte {
	enc, err := plainToken.abi.Pack("balanceOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (plainToken *PlainToken) TryPackBalanceOf(account common.Address) ([]byte, error) {
	return plainToken.abi.Pack("balanceOf", account)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (plainToken *PlainToken) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := plainToken.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function decimals() pure returns(uint8)
func (plainToken *PlainToken) PackDecimals() []byte {
	enc, err := plainToken.abi.Pack("decimals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function decimals() pure returns(uint8)
func (plainToken *PlainToken) TryPackDecimals() ([]byte, error) {
	return plainToken.abi.Pack("decimals")
}

// UnpackDecimals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x313ce567.
//
// Solidity: function decimals() pure returns(uint8)
func (plainToken *PlainToken) UnpackDecimals(data []byte) (uint8, error) {
	out, err := plainToken.abi.Unpack("decimals", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (plainToken *PlainToken) PackName() []byte {
	enc, err := plainToken.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (plainToken *PlainToken) TryPackName() ([]byte, error) {
	return plainToken.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (plainToken *PlainToken) UnpackName(data []byte) (string, error) {
	out, err := plainToken.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (plainToken *PlainToken) PackSymbol() []byte {
	enc, err := plainToken.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (plainToken *PlainToken) TryPackSymbol() ([]byte, error) {
	return plainToken.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (plainToken *PlainToken) UnpackSymbol(data []byte) (string, error) {
	out, err := plainToken.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalSupply() view returns(uint256)
func (plainToken *PlainToken) PackTotalSupply() []byte {
	enc, err := plainToken.abi.Pack("totalSupply")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalSupply() view returns(uint256)
func (plainToken *PlainToken) TryPackTotalSupply() ([]byte, error) {
	return plainToken.abi.Pack("totalSupply")
}

// UnpackTotalSupply is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x18160ddd.
//
// Solidity: function totalSupply() view returns(uint256)
func (plainToken *PlainToken) UnpackTotalSupply(data []byte) (*big.Int, error) {
	out, err := plainToken.abi.Unpack("totalSupply", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (plainToken *PlainToken) PackTransfer(to common.Address, value *big.Int) []byte {
	enc, err := plainToken.abi.Pack("transfer", to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (plainToken *PlainToken) TryPackTransfer(to common.Address, value *big.Int) ([]byte, error) {
	return plainToken.abi.Pack("transfer", to, value)
}

// UnpackTransfer is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa9059cbb.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (plainToken *PlainToken) UnpackTransfer(data []byte) (bool, error) {
	out, err := plainToken.abi.Unpack("transfer", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (plainToken *PlainToken) PackTransferFrom(from common.Address, to common.Address, value *big.Int) []byte {
	enc, err := plainToken.abi.Pack("transferFrom", from, to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (plainToken *PlainToken) TryPackTransferFrom(from common.Address, to common.Address, value *big.Int) ([]byte, error) {
	return plainToken.abi.Pack("transferFrom", from, to, value)
}

// UnpackTransferFrom is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x23b872dd.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (plainToken *PlainToken) UnpackTransferFrom(data []byte) (bool, error) {
	out, err := plainToken.abi.Unpack("transferFrom", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PlainTokenApproval represents a Approval event raised by the PlainToken contract.
type PlainTokenApproval struct {
	Owner   common.Address
	Spender common.Address
	Value   *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const PlainTokenApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (PlainTokenApproval) ContractEventName() string {
	return PlainTokenApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed owner, address indexed spender, uint256 value)
func (plainToken *PlainToken) UnpackApprovalEvent(log *types.Log) (*PlainTokenApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != plainToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(PlainTokenApproval)
	if len(log.Data) > 0 {
		if err := plainToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range plainToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// PlainTokenTransfer represents a Transfer event raised by the PlainToken contract.
type PlainTokenTransfer struct {
	From  common.Address
	To    common.Address
	Value *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const PlainTokenTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (PlainTokenTransfer) ContractEventName() string {
	return PlainTokenTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 value)
func (plainToken *PlainToken) UnpackTransferEvent(log *types.Log) (*PlainTokenTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != plainToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(PlainTokenTransfer)
	if len(log.Data) > 0 {
		if err := plainToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range plainToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (plainToken *PlainToken) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], plainToken.abi.Errors["ERC20InsufficientAllowance"].ID.Bytes()[:4]) {
		return plainToken.UnpackERC20InsufficientAllowanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], plainToken.abi.Errors["ERC20InsufficientBalance"].ID.Bytes()[:4]) {
		return plainToken.UnpackERC20InsufficientBalanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], plainToken.abi.Errors["ERC20InvalidApprover"].ID.Bytes()[:4]) {
		return plainToken.UnpackERC20InvalidApproverError(raw[4:])
	}
	if bytes.Equal(raw[:4], plainToken.abi.Errors["ERC20InvalidReceiver"].ID.Bytes()[:4]) {
		return plainToken.UnpackERC20InvalidReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], plainToken.abi.Errors["ERC20InvalidSender"].ID.Bytes()[:4]) {
		return plainToken.UnpackERC20InvalidSenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], plainToken.abi.Errors["ERC20InvalidSpender"].ID.Bytes()[:4]) {
		return plainToken.UnpackERC20InvalidSpenderError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// PlainTokenERC20InsufficientAllowance represents a ERC20InsufficientAllowance error raised by the PlainToken contract.
type PlainTokenERC20InsufficientAllowance struct {
	Spender   common.Address
	Allowance *big.Int
	Needed    *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func PlainTokenERC20InsufficientAllowanceErrorID() common.Hash {
	return common.HexToHash("0xfb8f41b23e99d2101d86da76cdfa87dd51c82ed07d3cb62cbc473e469dbc75c3")
}

// UnpackERC20InsufficientAllowanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func (plainToken *PlainToken) UnpackERC20InsufficientAllowanceError(raw []byte) (*PlainTokenERC20InsufficientAllowance, error) {
	out := new(PlainTokenERC20InsufficientAllowance)
	if err := plainToken.abi.UnpackIntoInterface(out, "ERC20InsufficientAllowance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PlainTokenERC20InsufficientBalance represents a ERC20InsufficientBalance error raised by the PlainToken contract.
type PlainTokenERC20InsufficientBalance struct {
	Sender  common.Address
	Balance *big.Int
	Needed  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func PlainTokenERC20InsufficientBalanceErrorID() common.Hash {
	return common.HexToHash("0xe450d38cd8d9f7d95077d567d60ed49c7254716e6ad08fc9872816c97e0ffec6")
}

// UnpackERC20InsufficientBalanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func (plainToken *PlainToken) UnpackERC20InsufficientBalanceError(raw []byte) (*PlainTokenERC20InsufficientBalance, error) {
	out := new(PlainTokenERC20InsufficientBalance)
	if err := plainToken.abi.UnpackIntoInterface(out, "ERC20InsufficientBalance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PlainTokenERC20InvalidApprover represents a ERC20InvalidApprover error raised by the PlainToken contract.
type PlainTokenERC20InvalidApprover struct {
	Approver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidApprover(address approver)
func PlainTokenERC20InvalidApproverErrorID() common.Hash {
	return common.HexToHash("0xe602df05cc75712490294c6c104ab7c17f4030363910a7a2626411c6d3118847")
}

// UnpackERC20InvalidApproverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidApprover(address approver)
func (plainToken *PlainToken) UnpackERC20InvalidApproverError(raw []byte) (*PlainTokenERC20InvalidApprover, error) {
	out := new(PlainTokenERC20InvalidApprover)
	if err := plainToken.abi.UnpackIntoInterface(out, "ERC20InvalidApprover", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PlainTokenERC20InvalidReceiver represents a ERC20InvalidReceiver error raised by the PlainToken contract.
type PlainTokenERC20InvalidReceiver struct {
	Receiver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func PlainTokenERC20InvalidReceiverErrorID() common.Hash {
	return common.HexToHash("0xec442f055133b72f3b2f9f0bb351c406b178527de2040a7d1feb4e058771f613")
}

// UnpackERC20InvalidReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func (plainToken *PlainToken) UnpackERC20InvalidReceiverError(raw []byte) (*PlainTokenERC20InvalidReceiver, error) {
	out := new(PlainTokenERC20InvalidReceiver)
	if err := plainToken.abi.UnpackIntoInterface(out, "ERC20InvalidReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PlainTokenERC20InvalidSender represents a ERC20InvalidSender error raised by the PlainToken contract.
type PlainTokenERC20InvalidSender struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSender(address sender)
func PlainTokenERC20InvalidSenderErrorID() common.Hash {
	return common.HexToHash("0x96c6fd1edd0cd6ef7ff0ecc0facdf53148dc0048b57fe58af65755250a7a96bd")
}

// UnpackERC20InvalidSenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSender(address sender)
func (plainToken *PlainToken) UnpackERC20InvalidSenderError(raw []byte) (*PlainTokenERC20InvalidSender, error) {
	out := new(PlainTokenERC20InvalidSender)
	if err := plainToken.abi.UnpackIntoInterface(out, "ERC20InvalidSender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// PlainTokenERC20InvalidSpender represents a ERC20InvalidSpender error raised by the PlainToken contract.
type PlainTokenERC20InvalidSpender struct {
	Spender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSpender(address spender)
func PlainTokenERC20InvalidSpenderErrorID() common.Hash {
	return common.HexToHash("0x94280d62c347d8d9f4d59a76ea321452406db88df38e0c9da304f58b57b373a2")
}

// UnpackERC20InvalidSpenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSpender(address spender)
func (plainToken *PlainToken) UnpackERC20InvalidSpenderError(raw []byte) (*PlainTokenERC20InvalidSpender, error) {
	out := new(PlainTokenERC20InvalidSpender)
	if err := plainToken.abi.UnpackIntoInterface(out, "ERC20InvalidSpender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// ProberMetaData contains all meta data concerning the Prober contract.
var ProberMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"target\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"gasPerRead\",\"type\":\"uint256\"},{\"internalType\":\"bytes[]\",\"name\":\"calls\",\"type\":\"bytes[]\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"bytes[]\",\"name\":\"answers\",\"type\":\"bytes[]\"}],\"name\":\"Answers\",\"type\":\"error\"}]",
	ID:  "d7395545c563baab329d9c6ebd0940e2ae",
	Bin: "0x608060405234610247576102df803803806100198161024b565b92833981016060828203126102475781516001600160a01b0381168103610247576020830151604084015190936001600160401b03821161024757019180601f840112156102475782519261007561007085610284565b61024b565b9360208086838152019160051b830101918383116102475760208101915b8383106101eb57865187878a6100ab61007085610284565b938085526100bb601f1991610284565b015f5b8181106101da5750505f5b835181101561014f57805f806100e1600194886102b6565b516020815191018787fa6100f6575b016100c9565b3d610400811015610146575b61011a6101116100708361029b565b9180835261029b565b6020820190601f19013682375f8251913e61013582886102b6565b5261014081876102b6565b506100f0565b50610400610102565b846040518091630def78df60e31b8252602482016020600484015281518091526044830190602060448260051b8601019301915f905b82821061019457505050500390fd5b919360019193955060208080926043198a82030186528189518051918291828552018484015e5f838284010152601f801991011601019601920192018594939192610185565b8060606020809389010152016100be565b82516001600160401b03811161024757820185603f820112156102475760208101519161021a6100708461029b565b8381526040838501018810610247575f602085819660408397018386015e83010152815201920191610093565b5f80fd5b6040519190601f01601f191682016001600160401b0381118382101761027057604052565b634e487b7160e01b5f52604160045260245ffd5b6001600160401b0381116102705760051b60200190565b6001600160401b03811161027057601f01601f191660200190565b80518210156102ca5760209160051b010190565b634e487b7160e01b5f52603260045260245ffdfe",
}

// Prober is an auto generated Go binding around an Ethereum contract.
type Prober struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *Prober) GetABI() abi.ABI {
	return c.abi
}

// NewProber creates a new instance of Prober.
func NewProber() *Prober {
	parsed, err := ProberMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Prober{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Prober) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address target, uint256 gasPerRead, bytes[] calls) returns()
func (prober *Prober) PackConstructor(target common.Address, gasPerRead *big.Int, calls [][]byte) []byte {
	enc, err := prober.abi.Pack("", target, gasPerRead, calls)
	if err != nil {
		panic(err)
	}
	return enc
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (prober *Prober) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], prober.abi.Errors["Answers"].ID.Bytes()[:4]) {
		return prober.UnpackAnswersError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// ProberAnswers represents a Answers error raised by the Prober contract.
type ProberAnswers struct {
	Answers [][]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Answers(bytes[] answers)
func ProberAnswersErrorID() common.Hash {
	return common.HexToHash("0x6f7bc6f8633d350004ccb343f182a8aebb7b97ed4da7dafa62365ec6f36c7bb9")
}

// UnpackAnswersError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Answers(bytes[] answers)
func (prober *Prober) UnpackAnswersError(raw []byte) (*ProberAnswers, error) {
	out := new(ProberAnswers)
	if err := prober.abi.UnpackIntoInterface(out, "Answers", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayMetaData contains all meta data concerning the SharedTransferRelay contract.
var SharedTransferRelayMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"cancelNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"cancelNonces\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"executeBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structCancellation\",\"name\":\"cancellation\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeCancellation\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structPayoutMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executePayoutMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeTransferMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"isSignerNonceConsumed\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"}],\"name\":\"issuerNonceBitmap\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"nonceScheme\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"defaults\",\"type\":\"tuple\"}],\"name\":\"relayFrameAtomically\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"simulateBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"verifySignature\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"Cancelled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"}],\"name\":\"Executed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32[]\",\"name\":\"ids\",\"type\":\"bytes32[]\"}],\"name\":\"ExecutedMany\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"FrameFailed\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"BadSignature\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"BatchOutOfGas\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"EmptyPayout\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"Expired\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MalformedBatch\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceSpent\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"issuer\",\"type\":\"address\"}],\"name\":\"NotIssuer\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotYetValid\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToCancel\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"RunLeavesWord\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"report\",\"type\":\"bytes\"}],\"name\":\"Simulated\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "5667929232e17024b16ace63a1f0e62db9",
	Bin: "0x608080604052346015576121cb908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e0447146111f4578063017519981461118457806304af63f814610fa957806306275f4314610f285780634023164614610ee45780634f0a859314610e7757806377071f6014610b1b57806384b0196e146109cd578063a137d28214610735578063a8e1901e1461040a578063cfdd7aea1461038d578063dfd805211461014e5763f4e872d4146100a7575f80fd5b3461014a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57602060016100e261170f565b60ff602435917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8360081c165f525f8552600260405f2073ffffffffffffffffffffffffffffffffffffffff815493165f5201855260405f20541791161c161515604051908152f35b5f80fd5b3461014a577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a0811261014a5760801361014a5760843567ffffffffffffffff811161014a576101a5903690600401611732565b6101ad6117d1565b9160405160208101927fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a845273ffffffffffffffffffffffffffffffffffffffff6101f661170f565b166040830152602435927effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff841680850361014a57606084015260443594856080850152606435938460a082015260a0815261025160c082611815565b519020926103096102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b42101561036557421561033d5761033b9561032e936101c052604261019e2090611907565b6103366117d1565b611c94565b005b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043560ff81169060ff82116103dd57600161033b921b9060081c33611c94565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043567ffffffffffffffff811161014a57610459903690600401611732565b806101800160405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e05260405190606082016040526001905b83811080610729575b1561072057803560e881901c62ffff00169060e01c61ffff169290600483018093116103dd578383610180375a907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a082018281116103dd57603f810290808204603f14901517156103dd5760061c9283821015610718575f80835b609c60e48a01913090f4938415928361070e575b505081610705575b5061064d576106179392916020915a80821115610644576105f091611d9b565b905b1561061e575f5b3d9160801b17176040519081523d5f8383013e3d01016040526118fa565b5f90610530565b7f80000000000000000000000000000000000000000000000000000000000000006105f9565b50505f906105f2565b5050505090505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b905015876105d0565b11915088806105c8565b5f80856105b4565b50509050610654565b506201d4c05a11610539565b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043567ffffffffffffffff811161014a57610784903690600401611732565b61018060405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e0525f5b82821061088357500361085b57005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b600490823560e881901c62ffff00169060e01c61ffff168481858196949701610180370101925a610100603f8304830101116109a5575f8091609c60e460019601913090f4156108d4575b0161084c565b3d610200811015610978576109707f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b61092761091182611883565b9161091f6040519384611815565b808352611883565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e604051918291858352604060208401526040830190611760565b0390a16108ce565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019610970610200610905565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461014a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57610ac06040805190610a0d8183611815565b600d82527f5472616e7366657252656c6179000000000000000000000000000000000000006020830152805190610a448183611815565b600182527f31000000000000000000000000000000000000000000000000000000000000006020830152610acd602091805193610a818486611815565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e0880190611760565b9186830390870152611760565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b828110610b0457505050500390f35b835185528695509381019392810192600101610af5565b3461014a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043567ffffffffffffffff811161014a578036039060c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc83011261014a5760243567ffffffffffffffff811161014a57610baa903690600401611732565b90927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdd6044840135910181121561014a5782019060048201359167ffffffffffffffff831161014a57602401928260061b3603841361014a578215610e4f57610d2e90610cc16102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60a473ffffffffffffffffffffffffffffffffffffffff610ce4836004016117f4565b16918260a05273ffffffffffffffffffffffffffffffffffffffff610d0b602483016117f4565b1660e0526064810135610120526084810135610140520135908161016052611a50565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c052604051935f5b838110610df55750610d6f610d749394956120bb565b611b1c565b915f5b828110610dab57835f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b80610def73ffffffffffffffffffffffffffffffffffffffff610dd9610dd460019588886118bd565b6117f4565b166020610de78488886118bd565b013590611b63565b01610d77565b94610e4860019173ffffffffffffffffffffffffffffffffffffffff610e1f610dd48a898b6118bd565b166020610e2d8a898b6118bd565b6101e09290925201356102005260606101c020815260200190565b9501610d59565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a577effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff610ece6117a3565b165f525f602052602060405f2054604051908152f35b3461014a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5761033b610f1e6117a3565b6024359033611c94565b3461014a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57610fa5604051610f67604082611815565b600681527f73686172656400000000000000000000000000000000000000000000000000006020820152604051918291602083526020830190611760565b0390f35b3461014a577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610100811261014a5760e01361014a5760e43567ffffffffffffffff811161014a57611001903690600401611732565b6110b56102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03773ffffffffffffffffffffffffffffffffffffffff6110d96117d1565b16918260a05260243573ffffffffffffffffffffffffffffffffffffffff81169081810361014a575060c05260443573ffffffffffffffffffffffffffffffffffffffff81169384820361014a576111489461113d925060e0526101605190611a50565b610100608020611b1c565b61115860c0516101005190611b63565b5f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b3461014a5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a576111bb61170f565b6044359067ffffffffffffffff821161014a576111df6111e9923690600401611732565b9160243590611907565b602060405160018152f35b3461014a5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a576112d76102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03760e43560601c60a05260f88035901c60028116156113975760f93560f81c602060fa35821c9160031c60fa03019061016051186101605260018216155f1461139257803560601c60c0526014015b602060f88316918035831c9260031c90030190610100526004819216611378575b5036604082010361085b576111489061136c60a0516101605190611a50565b6101006080209061202a565b600891506113859061213c565b91111561085b578161134d565b61132c565b6040519060608201918260405260f9915f935f9160015b15611627575b5f948615611481575b90611402916003821615611471575b803560f883161c61010052601f600383901c16900360200160048216611462576113f6915061200a565b925b61010051906118fa565b926001833560f81c930195600284161561144e575b610160805160010190527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff019594909392906113ae565b9361145b9060c051611b63565b5f93611417565b61146b91611da8565b926113f8565b803560601c60c0526014016113cc565b90955060206001823560f81c92018035831c9260031c900301906101605118958661016052600180833560f81c9301920191829760a051938160601c3381141580611607575b6115dc575060ff8216806101000382116115b4577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff921b19901b9160081c165f525f60205260405f209081549481861661155c578160018401541615159081611584575b5061155c57909317909255906113bd565b7fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b73ffffffffffffffffffffffffffffffffffffffff9150165f52600282016020528060405f20541615158b61154b565b7f58a7038a000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f3fd26f9e000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b5073ffffffffffffffffffffffffffffffffffffffff86168114156114c7565b368511156113b4575093919236600101148015929150611705575b5061085b578060405103907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0820190816020146116d8577f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a928929350604060208201926020845260051c9101527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060a051930190a2005b5050507f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602060a05192a2005b9050151583611642565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361014a57565b9181601f8401121561014a5782359167ffffffffffffffff831161014a576020838186019501011161014a57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b600435907effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8216820361014a57565b60043573ffffffffffffffffffffffffffffffffffffffff8116810361014a5790565b3573ffffffffffffffffffffffffffffffffffffffff8116810361014a5790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff82111761185657604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff811161185657601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b91908110156118cd5760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b919082018092116103dd57565b9173ffffffffffffffffffffffffffffffffffffffff831680156119ae5773ffffffffffffffffffffffffffffffffffffffff5f6040518780604014611a0f576041146119dc57505b16146119d6577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa91511416156119ae57565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611950565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c016020528535604052166060526119ee565b908060601c3381141580611afc575b6115dc575060ff811680610100036001116115b45760017effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff911b9160081c165f525f60205260405f209182549082821661155c578260018501541615159081611acc575b5061155c57179055565b73ffffffffffffffffffffffffffffffffffffffff9150165f52600283016020528160405f20541615155f611ac2565b5073ffffffffffffffffffffffffffffffffffffffff8316811415611a5f565b9291909260408214611b545790611b52916101c052604261019e2093611b4961012051610140519061212b565b8460a051611907565b565b9050611b60919261202a565b90565b610200526102205260a0516101e0526323b872dd6101c05260206101c060646101dc5f60e0515af160016101c05114811615611b9c5750565b158015611c8b575b8015611c80575b611bb157565b3d15801590611c75575b1561014a5773ffffffffffffffffffffffffffffffffffffffff610200513d61010081105f14611c6957611c65905b611bf661091182611883565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e000000000000000000000000000000000000000000000000000000008552166004840152604060248401526044830190611760565b0390fd5b50611c65610100611bea565b506108005a11611bbb565b5060e0513b15611bab565b503d1515611ba4565b7effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff82165f90815260208181526040808320805473ffffffffffffffffffffffffffffffffffffffff861685526002820190935292208054918217199095169081179094556001018054841790559091908115611d735773ffffffffffffffffffffffffffffffffffffffff6040917fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c937effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff84519616865260208601521692a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b919082039182116103dd57565b90611db29061213c565b9081926001821615159081611ffd575b5061085b5760088110611ff2576008811615908115611f3257611dfd610100608020945b8060409160108516611f20575b5081810196611b1c565b906040519182526020808301918260405216611e78575b505015611e1f575090565b80611e4b91509081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b90925b828110611e5c575050505090565b80611e72601486930135841c823560601c611b63565b01611e4e565b5f60e4603c60409597947f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff849560206001893560f81c990180358a1c9960031c90030160206001823560f81c92018035831c9260031c9003019863d505accf60208b0135935260a0518b860152306060860152608085015260a08401528060ff1c601b0160c0840152873560e084015216610100820152018260e0515af15001915f80611e14565b803560f01c925060020190505f611df3565b9250611f5e829081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c05260405192969391905b878310611fc657505060c051610100516101e091909152610200525060606101c0208152611dfd90611fc0906020016120bb565b94611de6565b906020839482943560601c6101e0526014860135841c6102005260606101c02081520193019190611f8c565b50611b60915061200a565b600291501615155f611dc2565b604090602061201e6101006080208361202a565b83519081520182520190565b91906101c052604261019e2091826101c05260208101357f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81166102205260ff1c601b016101e05280356102005260205f60806101c060015afa5060a0515f51143d15104261014051114261012051101616156120a45750565b6040611b5291611b4961012051610140519061212b565b60e0906040519060a051916120d281855193611d9b565b90206101205161014051916101605193604051957fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df8752602087015260408601526060850152608084015260a083015260c08201522090565b904210156103655742111561033d57565b803560f81c91600182019283928194600183166121b8575b50506002811661218c575b60041661216857565b9060206001823560f81c92018035831c9260031c9003019061014051186101405290565b9160049060206001823560f81c92018035831c9260031c9003019061012051186101205292905061215f565b3560601c60e05260150192505f8061215456",
}

// SharedTransferRelay is an auto generated Go binding around an Ethereum contract.
type SharedTransferRelay struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *SharedTransferRelay) GetABI() abi.ABI {
	return c.abi
}

// NewSharedTransferRelay creates a new instance of SharedTransferRelay.
func NewSharedTransferRelay() *SharedTransferRelay {
	parsed, err := SharedTransferRelayMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &SharedTransferRelay{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *SharedTransferRelay) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (sharedTransferRelay *SharedTransferRelay) PackCancelNonce(nonce *big.Int) []byte {
	enc, err := sharedTransferRelay.abi.Pack("cancelNonce", nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackCancelNonce(nonce *big.Int) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("cancelNonce", nonce)
}

// PackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (sharedTransferRelay *SharedTransferRelay) PackCancelNonces(word *big.Int, mask *big.Int) []byte {
	enc, err := sharedTransferRelay.abi.Pack("cancelNonces", word, mask)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackCancelNonces(word *big.Int, mask *big.Int) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("cancelNonces", word, mask)
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (sharedTransferRelay *SharedTransferRelay) PackEip712Domain() []byte {
	enc, err := sharedTransferRelay.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (sharedTransferRelay *SharedTransferRelay) TryPackEip712Domain() ([]byte, error) {
	return sharedTransferRelay.abi.Pack("eip712Domain")
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (sharedTransferRelay *SharedTransferRelay) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := sharedTransferRelay.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeBatch(bytes batch) returns()
func (sharedTransferRelay *SharedTransferRelay) PackExecuteBatch(batch []byte) []byte {
	enc, err := sharedTransferRelay.abi.Pack("executeBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeBatch(bytes batch) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackExecuteBatch(batch []byte) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("executeBatch", batch)
}

// PackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (sharedTransferRelay *SharedTransferRelay) PackExecuteCancellation(cancellation Cancellation, signature []byte) []byte {
	enc, err := sharedTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackExecuteCancellation(cancellation Cancellation, signature []byte) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
}

// PackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (sharedTransferRelay *SharedTransferRelay) PackExecutePayoutMessage(message PayoutMessage, signature []byte) []byte {
	enc, err := sharedTransferRelay.abi.Pack("executePayoutMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackExecutePayoutMessage(message PayoutMessage, signature []byte) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("executePayoutMessage", message, signature)
}

// PackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (sharedTransferRelay *SharedTransferRelay) PackExecuteTransferMessage(message TransferMessage, signature []byte) []byte {
	enc, err := sharedTransferRelay.abi.Pack("executeTransferMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackExecuteTransferMessage(message TransferMessage, signature []byte) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("executeTransferMessage", message, signature)
}

// PackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (sharedTransferRelay *SharedTransferRelay) PackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) []byte {
	enc, err := sharedTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (sharedTransferRelay *SharedTransferRelay) TryPackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
}

// UnpackIsSignerNonceConsumed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf4e872d4.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (sharedTransferRelay *SharedTransferRelay) UnpackIsSignerNonceConsumed(data []byte) (bool, error) {
	out, err := sharedTransferRelay.abi.Unpack("isSignerNonceConsumed", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackIssuerNonceBitmap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4f0a8593.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function issuerNonceBitmap(uint248 word) view returns(uint256)
func (sharedTransferRelay *SharedTransferRelay) PackIssuerNonceBitmap(word *big.Int) []byte {
	enc, err := sharedTransferRelay.abi.Pack("issuerNonceBitmap", word)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIssuerNonceBitmap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4f0a8593.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function issuerNonceBitmap(uint248 word) view returns(uint256)
func (sharedTransferRelay *SharedTransferRelay) TryPackIssuerNonceBitmap(word *big.Int) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("issuerNonceBitmap", word)
}

// UnpackIssuerNonceBitmap is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4f0a8593.
//
// Solidity: function issuerNonceBitmap(uint248 word) view returns(uint256)
func (sharedTransferRelay *SharedTransferRelay) UnpackIssuerNonceBitmap(data []byte) (*big.Int, error) {
	out, err := sharedTransferRelay.abi.Unpack("issuerNonceBitmap", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonceScheme() pure returns(string)
func (sharedTransferRelay *SharedTransferRelay) PackNonceScheme() []byte {
	enc, err := sharedTransferRelay.abi.Pack("nonceScheme")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonceScheme() pure returns(string)
func (sharedTransferRelay *SharedTransferRelay) TryPackNonceScheme() ([]byte, error) {
	return sharedTransferRelay.abi.Pack("nonceScheme")
}

// UnpackNonceScheme is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06275f43.
//
// Solidity: function nonceScheme() pure returns(string)
func (sharedTransferRelay *SharedTransferRelay) UnpackNonceScheme(data []byte) (string, error) {
	out, err := sharedTransferRelay.abi.Unpack("nonceScheme", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (sharedTransferRelay *SharedTransferRelay) PackRelayFrameAtomically(defaults TransferMessage) []byte {
	enc, err := sharedTransferRelay.abi.Pack("relayFrameAtomically", defaults)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackRelayFrameAtomically(defaults TransferMessage) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("relayFrameAtomically", defaults)
}

// PackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (sharedTransferRelay *SharedTransferRelay) PackSimulateBatch(batch []byte) []byte {
	enc, err := sharedTransferRelay.abi.Pack("simulateBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (sharedTransferRelay *SharedTransferRelay) TryPackSimulateBatch(batch []byte) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("simulateBatch", batch)
}

// PackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (sharedTransferRelay *SharedTransferRelay) PackVerifySignature(signer common.Address, id [32]byte, signature []byte) []byte {
	enc, err := sharedTransferRelay.abi.Pack("verifySignature", signer, id, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (sharedTransferRelay *SharedTransferRelay) TryPackVerifySignature(signer common.Address, id [32]byte, signature []byte) ([]byte, error) {
	return sharedTransferRelay.abi.Pack("verifySignature", signer, id, signature)
}

// UnpackVerifySignature is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01751998.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (sharedTransferRelay *SharedTransferRelay) UnpackVerifySignature(data []byte) (bool, error) {
	out, err := sharedTransferRelay.abi.Unpack("verifySignature", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// SharedTransferRelayCancelled represents a Cancelled event raised by the SharedTransferRelay contract.
type SharedTransferRelayCancelled struct {
	From common.Address
	Word *big.Int
	Mask *big.Int
	Raw  *types.Log // Blockchain specific contextual infos
}

const SharedTransferRelayCancelledEventName = "Cancelled"

// ContractEventName returns the user-defined event name.
func (SharedTransferRelayCancelled) ContractEventName() string {
	return SharedTransferRelayCancelledEventName
}

// UnpackCancelledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Cancelled(address indexed from, uint248 word, uint256 mask)
func (sharedTransferRelay *SharedTransferRelay) UnpackCancelledEvent(log *types.Log) (*SharedTransferRelayCancelled, error) {
	event := "Cancelled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != sharedTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SharedTransferRelayCancelled)
	if len(log.Data) > 0 {
		if err := sharedTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range sharedTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SharedTransferRelayExecuted represents a Executed event raised by the SharedTransferRelay contract.
type SharedTransferRelayExecuted struct {
	From common.Address
	Id   [32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const SharedTransferRelayExecutedEventName = "Executed"

// ContractEventName returns the user-defined event name.
func (SharedTransferRelayExecuted) ContractEventName() string {
	return SharedTransferRelayExecutedEventName
}

// UnpackExecutedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Executed(address indexed from, bytes32 id)
func (sharedTransferRelay *SharedTransferRelay) UnpackExecutedEvent(log *types.Log) (*SharedTransferRelayExecuted, error) {
	event := "Executed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != sharedTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SharedTransferRelayExecuted)
	if len(log.Data) > 0 {
		if err := sharedTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range sharedTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SharedTransferRelayExecutedMany represents a ExecutedMany event raised by the SharedTransferRelay contract.
type SharedTransferRelayExecutedMany struct {
	From common.Address
	Ids  [][32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const SharedTransferRelayExecutedManyEventName = "ExecutedMany"

// ContractEventName returns the user-defined event name.
func (SharedTransferRelayExecutedMany) ContractEventName() string {
	return SharedTransferRelayExecutedManyEventName
}

// UnpackExecutedManyEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ExecutedMany(address indexed from, bytes32[] ids)
func (sharedTransferRelay *SharedTransferRelay) UnpackExecutedManyEvent(log *types.Log) (*SharedTransferRelayExecutedMany, error) {
	event := "ExecutedMany"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != sharedTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SharedTransferRelayExecutedMany)
	if len(log.Data) > 0 {
		if err := sharedTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range sharedTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SharedTransferRelayFrameFailed represents a FrameFailed event raised by the SharedTransferRelay contract.
type SharedTransferRelayFrameFailed struct {
	Index  *big.Int
	Reason []byte
	Raw    *types.Log // Blockchain specific contextual infos
}

const SharedTransferRelayFrameFailedEventName = "FrameFailed"

// ContractEventName returns the user-defined event name.
func (SharedTransferRelayFrameFailed) ContractEventName() string {
	return SharedTransferRelayFrameFailedEventName
}

// UnpackFrameFailedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event FrameFailed(uint256 index, bytes reason)
func (sharedTransferRelay *SharedTransferRelay) UnpackFrameFailedEvent(log *types.Log) (*SharedTransferRelayFrameFailed, error) {
	event := "FrameFailed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != sharedTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SharedTransferRelayFrameFailed)
	if len(log.Data) > 0 {
		if err := sharedTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range sharedTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (sharedTransferRelay *SharedTransferRelay) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["BadSignature"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackBadSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["BatchOutOfGas"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackBatchOutOfGasError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["EmptyPayout"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackEmptyPayoutError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["Expired"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackExpiredError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["MalformedBatch"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackMalformedBatchError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["NonceSpent"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackNonceSpentError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["NotIssuer"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackNotIssuerError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["NotYetValid"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackNotYetValidError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["NothingToCancel"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackNothingToCancelError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["RunLeavesWord"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackRunLeavesWordError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["Simulated"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackSimulatedError(raw[4:])
	}
	if bytes.Equal(raw[:4], sharedTransferRelay.abi.Errors["TransferFailed"].ID.Bytes()[:4]) {
		return sharedTransferRelay.UnpackTransferFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// SharedTransferRelayBadSignature represents a BadSignature error raised by the SharedTransferRelay contract.
type SharedTransferRelayBadSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadSignature()
func SharedTransferRelayBadSignatureErrorID() common.Hash {
	return common.HexToHash("0x5cd5d2335541c4f2ed05fbe44f397e8b79f8e2333157122d2dab06e378ef7685")
}

// UnpackBadSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadSignature()
func (sharedTransferRelay *SharedTransferRelay) UnpackBadSignatureError(raw []byte) (*SharedTransferRelayBadSignature, error) {
	out := new(SharedTransferRelayBadSignature)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "BadSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayBatchOutOfGas represents a BatchOutOfGas error raised by the SharedTransferRelay contract.
type SharedTransferRelayBatchOutOfGas struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BatchOutOfGas()
func SharedTransferRelayBatchOutOfGasErrorID() common.Hash {
	return common.HexToHash("0x400d2fe4938a65f3cfa63e5ef9eb9d8dc0bc482d4ded06c1d06dab7243453cb6")
}

// UnpackBatchOutOfGasError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BatchOutOfGas()
func (sharedTransferRelay *SharedTransferRelay) UnpackBatchOutOfGasError(raw []byte) (*SharedTransferRelayBatchOutOfGas, error) {
	out := new(SharedTransferRelayBatchOutOfGas)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "BatchOutOfGas", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayEmptyPayout represents a EmptyPayout error raised by the SharedTransferRelay contract.
type SharedTransferRelayEmptyPayout struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error EmptyPayout()
func SharedTransferRelayEmptyPayoutErrorID() common.Hash {
	return common.HexToHash("0x4485547a5734044a0e4aececadc3996f13513ba54640c04b90c9c12340e5d696")
}

// UnpackEmptyPayoutError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error EmptyPayout()
func (sharedTransferRelay *SharedTransferRelay) UnpackEmptyPayoutError(raw []byte) (*SharedTransferRelayEmptyPayout, error) {
	out := new(SharedTransferRelayEmptyPayout)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "EmptyPayout", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayExpired represents a Expired error raised by the SharedTransferRelay contract.
type SharedTransferRelayExpired struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Expired()
func SharedTransferRelayExpiredErrorID() common.Hash {
	return common.HexToHash("0x203d82d8d99f63bfecc8335216735e0271df4249ea752b030f9ab305b94e5afe")
}

// UnpackExpiredError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Expired()
func (sharedTransferRelay *SharedTransferRelay) UnpackExpiredError(raw []byte) (*SharedTransferRelayExpired, error) {
	out := new(SharedTransferRelayExpired)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "Expired", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayMalformedBatch represents a MalformedBatch error raised by the SharedTransferRelay contract.
type SharedTransferRelayMalformedBatch struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MalformedBatch()
func SharedTransferRelayMalformedBatchErrorID() common.Hash {
	return common.HexToHash("0xc1f97e357126228fbd1d10529639719f678993af6b577b3a6eeaba71da70670e")
}

// UnpackMalformedBatchError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MalformedBatch()
func (sharedTransferRelay *SharedTransferRelay) UnpackMalformedBatchError(raw []byte) (*SharedTransferRelayMalformedBatch, error) {
	out := new(SharedTransferRelayMalformedBatch)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "MalformedBatch", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayNonceSpent represents a NonceSpent error raised by the SharedTransferRelay contract.
type SharedTransferRelayNonceSpent struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NonceSpent()
func SharedTransferRelayNonceSpentErrorID() common.Hash {
	return common.HexToHash("0xe323fd5d61766bcaa7a1a561233b4bc8167fbcbc9852108ee7c5e7ad5831e65a")
}

// UnpackNonceSpentError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NonceSpent()
func (sharedTransferRelay *SharedTransferRelay) UnpackNonceSpentError(raw []byte) (*SharedTransferRelayNonceSpent, error) {
	out := new(SharedTransferRelayNonceSpent)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "NonceSpent", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayNotIssuer represents a NotIssuer error raised by the SharedTransferRelay contract.
type SharedTransferRelayNotIssuer struct {
	Issuer common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotIssuer(address issuer)
func SharedTransferRelayNotIssuerErrorID() common.Hash {
	return common.HexToHash("0x3fd26f9e33c9918e06ecb7ad4289a3ea9a31c60d80fdf1b560567d3b8d749885")
}

// UnpackNotIssuerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotIssuer(address issuer)
func (sharedTransferRelay *SharedTransferRelay) UnpackNotIssuerError(raw []byte) (*SharedTransferRelayNotIssuer, error) {
	out := new(SharedTransferRelayNotIssuer)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "NotIssuer", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayNotYetValid represents a NotYetValid error raised by the SharedTransferRelay contract.
type SharedTransferRelayNotYetValid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotYetValid()
func SharedTransferRelayNotYetValidErrorID() common.Hash {
	return common.HexToHash("0x3fb4e43f6acb9e2dd9a92e60fed2efe76486186a45f6bdd4725f796d827e112d")
}

// UnpackNotYetValidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotYetValid()
func (sharedTransferRelay *SharedTransferRelay) UnpackNotYetValidError(raw []byte) (*SharedTransferRelayNotYetValid, error) {
	out := new(SharedTransferRelayNotYetValid)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "NotYetValid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayNothingToCancel represents a NothingToCancel error raised by the SharedTransferRelay contract.
type SharedTransferRelayNothingToCancel struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToCancel()
func SharedTransferRelayNothingToCancelErrorID() common.Hash {
	return common.HexToHash("0x80e681abcd7886e2ad686cdac58b50bf9b36d17ef7725b8844db093137d7e2fa")
}

// UnpackNothingToCancelError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToCancel()
func (sharedTransferRelay *SharedTransferRelay) UnpackNothingToCancelError(raw []byte) (*SharedTransferRelayNothingToCancel, error) {
	out := new(SharedTransferRelayNothingToCancel)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "NothingToCancel", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayRunLeavesWord represents a RunLeavesWord error raised by the SharedTransferRelay contract.
type SharedTransferRelayRunLeavesWord struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error RunLeavesWord()
func SharedTransferRelayRunLeavesWordErrorID() common.Hash {
	return common.HexToHash("0x58a7038af752ee4401d50fd3f8eabf5be7aa10bd8a3fbc59b44dfef8ccc61f3a")
}

// UnpackRunLeavesWordError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error RunLeavesWord()
func (sharedTransferRelay *SharedTransferRelay) UnpackRunLeavesWordError(raw []byte) (*SharedTransferRelayRunLeavesWord, error) {
	out := new(SharedTransferRelayRunLeavesWord)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "RunLeavesWord", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelaySimulated represents a Simulated error raised by the SharedTransferRelay contract.
type SharedTransferRelaySimulated struct {
	Report []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Simulated(bytes report)
func SharedTransferRelaySimulatedErrorID() common.Hash {
	return common.HexToHash("0xd091dcf201bac6ecde18fd32910e6b39003d8b942e8878f7aef520337041f3f8")
}

// UnpackSimulatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Simulated(bytes report)
func (sharedTransferRelay *SharedTransferRelay) UnpackSimulatedError(raw []byte) (*SharedTransferRelaySimulated, error) {
	out := new(SharedTransferRelaySimulated)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "Simulated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SharedTransferRelayTransferFailed represents a TransferFailed error raised by the SharedTransferRelay contract.
type SharedTransferRelayTransferFailed struct {
	To     common.Address
	Reason []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferFailed(address to, bytes reason)
func SharedTransferRelayTransferFailedErrorID() common.Hash {
	return common.HexToHash("0x8df08a7e55cfa018d63491226ba2da80fd585e0543b8d6351c8caffdd60487b1")
}

// UnpackTransferFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferFailed(address to, bytes reason)
func (sharedTransferRelay *SharedTransferRelay) UnpackTransferFailedError(raw []byte) (*SharedTransferRelayTransferFailed, error) {
	out := new(SharedTransferRelayTransferFailed)
	if err := sharedTransferRelay.abi.UnpackIntoInterface(out, "TransferFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayMetaData contains all meta data concerning the SlidingTransferRelay contract.
var SlidingTransferRelayMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"cancelNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"cancelNonces\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"executeBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structCancellation\",\"name\":\"cancellation\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeCancellation\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structPayoutMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executePayoutMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeTransferMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structWindowMove\",\"name\":\"move\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeWindowMove\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"isSignerNonceConsumed\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"moveWindow\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"nonceScheme\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"defaults\",\"type\":\"tuple\"}],\"name\":\"relayFrameAtomically\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint192\",\"name\":\"lane\",\"type\":\"uint192\"}],\"name\":\"signerNonceWindow\",\"outputs\":[{\"internalType\":\"uint64\",\"name\":\"min\",\"type\":\"uint64\"},{\"internalType\":\"uint128\",\"name\":\"mask\",\"type\":\"uint128\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"simulateBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"verifySignature\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"Cancelled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"}],\"name\":\"Executed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32[]\",\"name\":\"ids\",\"type\":\"bytes32[]\"}],\"name\":\"ExecutedMany\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"FrameFailed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"start\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"end\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"uint128\",\"name\":\"closedBefore\",\"type\":\"uint128\"}],\"name\":\"WindowMoved\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"BadSignature\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"BatchOutOfGas\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"EmptyPayout\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"Expired\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MalformedBatch\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceSpent\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceTooNew\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceTooOld\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotYetValid\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToCancel\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"report\",\"type\":\"bytes\"}],\"name\":\"Simulated\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "cf97a71f25ba44938309fe0531ecb3d471",
	Bin: "0x60808060405234601557612861908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e04471461139b578063017519981461132b57806304af63f8146110fa57806306275f431461107957806316eede8f1461103e5780634023164614610fd657806377071f6014610c1857806384b0196e14610aca57806393f4c9e1146109e3578063a137d2821461074b578063a8e1901e146103f3578063c99633ef14610326578063cfdd7aea146102db578063dfd80521146101b75763f4e872d4146100bd575f80fd5b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760206100f6611809565b67ffffffffffffffff610151602435809373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b911690549067ffffffffffffffff8216808210928315610179575b5050506040519015158152f35b6001935067ffffffffffffffff916fffffffffffffffffffffffffffffffff6101a69260401c1693612101565b161c1615155f808061016c565b5f80fd5b346101b3577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a081126101b3576080136101b35760843567ffffffffffffffff81116101b35761020e90369060040161182c565b61021661189d565b9160405160208101927fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a845273ffffffffffffffffffffffffffffffffffffffff61025f611809565b166040830152602435927effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8416928385036101b3576102d9966102cc94606083015260443596876080840152606435928360a082015260a081526102c360c0826118e1565b51902090611fcb565b6102d461189d565b611dca565b005b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b3576102d960043561031c60ff82166119c6565b9060081c33611dca565b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35761035d611809565b6024359077ffffffffffffffffffffffffffffffffffffffffffffffff821682036101b35773ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f2091165f526020526040805f20546fffffffffffffffffffffffffffffffff82519167ffffffffffffffff81168352831c166020820152f35b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760043567ffffffffffffffff81116101b35761044290369060040161182c565b806101800160405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e05260405190606082016040526001905b8381108061073f575b1561073657803560e881901c62ffff00169060e01c61ffff16929060048301809311610709578383610180375a907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a0820182811161070957603f810290808204603f14901517156107095760061c9283821015610701575f80835b609c60e48a01913090f493841592836106f7575b5050816106ee575b50610636576106009392916020915a8082111561062d576105d9916120f4565b905b15610607575f5b3d9160801b17176040519081523d5f8383013e3d01016040526119d5565b5f90610519565b7f80000000000000000000000000000000000000000000000000000000000000006105e2565b50505f906105db565b5050505090505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b905015876105b9565b11915088806105b1565b5f808561059d565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b5050905061063d565b506201d4c05a11610522565b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760043567ffffffffffffffff81116101b35761079a90369060040161182c565b61018060405263016e044760805281019073ffffffffffffffffffffffffffffffffffffffff60206001833560f81c93018035841c9360031c9003019160c051188160206001853560f81c95018035861c9560031c9003019360e051189160206001863560f81c96018035871c9660031c9003019461012051186101205260206001863560f81c96018035871c9660031c9003019461014051186101405260206001863560f81c96018035871c9660031c900301946101605118610160521660c0521660e0525f5b82821061089957500361087157005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b600490823560e881901c62ffff00169060e01c61ffff168481858196949701610180370101925a610100603f8304830101116109bb575f8091609c60e460019601913090f4156108ea575b01610862565b3d61020081101561098e576109867f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b61093d6109278261194f565b9161093560405193846118e1565b80835261194f565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e60405191829185835260406020840152604083019061185a565b0390a16108e4565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a01961098661020061091b565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd5b346101b3577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601608081126101b3576060136101b35760643567ffffffffffffffff81116101b357610abd610a406102d992369060040161182c565b610a4b92919261189d565b9260405160208101947f0fbf7c154066e24f40983b94610a49e124ff4cdb4ffaad11f12b95f197c91bc0865273ffffffffffffffffffffffffffffffffffffffff610a94611809565b1660408301526024359586606084015260443592836080820152608081526102c360a0826118e1565b610ac561189d565b611ca3565b346101b3575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b357610bbd6040805190610b0a81836118e1565b600d82527f5472616e7366657252656c6179000000000000000000000000000000000000006020830152805190610b4181836118e1565b600182527f31000000000000000000000000000000000000000000000000000000000000006020830152610bca602091805193610b7e84866118e1565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e088019061185a565b918683039087015261185a565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b828110610c0157505050500390f35b835185528695509381019392810192600101610bf2565b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760043567ffffffffffffffff81116101b3578036039060c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc8301126101b35760243567ffffffffffffffff81116101b357610ca790369060040161182c565b90927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdd604484013591018112156101b35782019060048201359167ffffffffffffffff83116101b357602401928260061b360384136101b3578215610fae57610e88610e8d91610dc16102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b67ffffffffffffffff610e8060a473ffffffffffffffffffffffffffffffffffffffff610df0856004016118c0565b16938460a05273ffffffffffffffffffffffffffffffffffffffff610e17602483016118c0565b1660e05260648101356101205260848101356101405201358093816101605273ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b911690612436565b61264e565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c052604051935f5b838110610f545750610ece610ed3939495612751565b611b2b565b915f5b828110610f0a57835f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b80610f4e73ffffffffffffffffffffffffffffffffffffffff610f38610f336001958888611989565b6118c0565b166020610f46848888611989565b013590611b72565b01610ed6565b94610fa760019173ffffffffffffffffffffffffffffffffffffffff610f7e610f338a898b611989565b166020610f8c8a898b611989565b6101e09290925201356102005260606101c020815260200190565b9501610eb8565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b3576004357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811681036101b3576102d9906024359033611dca565b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b3576102d960043533611ca3565b346101b3575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b3576110f66040516110b86040826118e1565b600781527f736c6964696e6700000000000000000000000000000000000000000000000000602082015260405191829160208352602083019061185a565b0390f35b346101b3577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360161010081126101b35760e0136101b35760e43567ffffffffffffffff81116101b35761115290369060040161182c565b6112066102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03773ffffffffffffffffffffffffffffffffffffffff61122a61189d565b16918260a05260243573ffffffffffffffffffffffffffffffffffffffff8116908181036101b3575060c05260443573ffffffffffffffffffffffffffffffffffffffff8116908181036101b3576112ef946112e492610e88925060e05267ffffffffffffffff610e8061016051809373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b610100608020611b2b565b6112ff60c0516101005190611b72565b5f5260a0517f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b60205fa2005b346101b35760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b357611362611809565b6044359067ffffffffffffffff82116101b35761138661139092369060040161182c565b91602435906119e2565b602060405160018152f35b346101b35760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35761147e6102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b60e0600460a03760e43560601c60a05260f88035901c60028116156115935760f93560f81c602060fa35821c9160031c60fa03019061016051186101605260018216155f1461158e57803560601c60c0526014015b602060f88316918035831c9260031c90030190610100526004819216611574575b50366040820103610871576112ef90611568610e8860a05167ffffffffffffffff610e8061016051809373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b610100608020906123a5565b60089150611581906127d2565b91111561087157816114f4565b6114d3565b6040519060608201918260405260f95f905f9160015b15611722575b5f94811561167c575b6115fd9192600382161561166c575b803560f883161c61010052601f600383901c1690036020016004821661165d576115f19150612385565b925b61010051906119d5565b926001833560f81c9301916002841615611649575b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff90600161016051016101605201909392946115a9565b936116569060c051611b72565b5f93611612565b61166691612123565b926115f3565b803560601c60c0526014016115c7565b6115fd915060206001843560f81c94018035851c9460031c90030192610160511892836101605261171a610e886001833560f81c930192600181019667ffffffffffffffff6117128260a05173ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b911690612547565b9291506115b8565b368211156115af57929350366001011480159291506117ff575b50610871578060405103907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0820190816020146117d2577f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a928929350604060208201926020845260051c9101527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060a051930190a2005b5050507f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602060a05192a2005b905015158361173c565b6004359073ffffffffffffffffffffffffffffffffffffffff821682036101b357565b9181601f840112156101b35782359167ffffffffffffffff83116101b357602083818601950101116101b357565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b60043573ffffffffffffffffffffffffffffffffffffffff811681036101b35790565b3573ffffffffffffffffffffffffffffffffffffffff811681036101b35790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff82111761192257604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff811161192257601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b91908110156119995760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b60ff8111610709576001901b90565b9190820180921161070957565b9173ffffffffffffffffffffffffffffffffffffffff83168015611a895773ffffffffffffffffffffffffffffffffffffffff5f6040518780604014611aea57604114611ab757505b1614611ab1577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa9151141615611a8957565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611a2b565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c01602052853560405216606052611ac9565b9291909260408214611b635790611b61916101c052604261019e2093611b586101205161014051906127c1565b8460a0516119e2565b565b9050611b6f91926123a5565b90565b610200526102205260a0516101e0526323b872dd6101c05260206101c060646101dc5f60e0515af160016101c05114811615611bab5750565b158015611c9a575b8015611c8f575b611bc057565b3d15801590611c84575b156101b35773ffffffffffffffffffffffffffffffffffffffff610200513d61010081105f14611c7857611c74905b611c056109278261194f565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e00000000000000000000000000000000000000000000000000000000855216600484015260406024840152604483019061185a565b0390fd5b50611c74610100611bf9565b506108005a11611bca565b5060e0513b15611bba565b503d1515611bb3565b90611cf3818373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b9160405190604082019082821067ffffffffffffffff831117611922577f0e85dc3892fab2167a408160ecc7f52c90a0ccf341cd43aff6d297756061acf6936fffffffffffffffffffffffffffffffff67ffffffffffffffff60609573ffffffffffffffffffffffffffffffffffffffff95604052611d8b610e888a549a848c16845285602085019c60401c168c52848716906126c2565b51167fffffffffffffffffffffffffffffffffffffffffffffffff000000000000000083161796511690604051968752602087015260408601521692a2565b9192905f928160081b92611e457fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff0085168373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b925f5b87811c8015611f2a5760011615611f2557611e7967ffffffffffffffff821667ffffffffffffff0088161786612436565b6004811015611ef85760028114611ed05715611ebf575b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811461070957600101611e48565b95611ec9876119c6565b1795611e90565b7fcff9e251000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd5b611e90565b5050949350945090508115611fa35773ffffffffffffffffffffffffffffffffffffffff6040917fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c937effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff84519616865260208601521692a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b909392916120836102406040527f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f6080527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460a0527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660c0524660e052306101005260a06080206101a052611901610180527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa608052565b4210156120cc5742156120a457611b61936101c052604261019e20906119e2565b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b9190820391821161070957565b9067ffffffffffffffff8091169116039067ffffffffffffffff821161070957565b9061212d906127d2565b9081926001821615159081612378575b50610871576008811061236d5760088116159081156122ad57612178610100608020945b806040916010851661229b575b5081810196611b2b565b9060405191825260208083019182604052166121f3575b50501561219a575090565b806121c691509081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b90925b8281106121d7575050505090565b806121ed601486930135841c823560601c611b72565b016121c9565b5f60e4603c60409597947f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff849560206001893560f81c990180358a1c9960031c90030160206001823560f81c92018035831c9260031c9003019863d505accf60208b0135935260a0518b860152306060860152608085015260a08401528060ff1c601b0160c0840152873560e084015216610100820152018260e0515af15001915f8061218f565b803560f01c925060020190505f61216e565b92506122d9829081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a036101c05260405192969391905b87831061234157505060c051610100516101e091909152610200525060606101c02081526121789061233b90602001612751565b94612161565b906020839482943560601c6101e0526014860135841c6102005260606101c02081520193019190612307565b50611b6f9150612385565b600291501615155f61213d565b6040906020612399610100608020836123a5565b83519081520182520190565b91906101c052604261019e2091826101c05260208101357f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81166102205260ff1c601b016101e05280356102005260205f60806101c060015afa5060a0515f51143d151042610140511142610120511016161561241f5750565b6040611b6191611b586101205161014051906127c1565b8054909167ffffffffffffffff8083169260401c6fffffffffffffffffffffffffffffffff169116828281831061253c57818303916127108310156125305767ffffffffffffffff841161253057600182841c166125245760808310156124ce575b505050827f8000000000000000000000000000000000000000000000000000000000000000910360ff031c1760401b1790555f90565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81908301810195509091011c9150827f80000000000000000000000000000000000000000000000000000000000000005f612498565b50505050505050600390565b50505050505050600290565b505050505050600190565b91908254916fffffffffffffffffffffffffffffffff67ffffffffffffffff84169360401c168367ffffffffffffffff8294169160ff841683019282811061264157829003936127108510156126345767ffffffffffffffff84116126345760ff9081031693817fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff861b80961c911c16612524578183039160808310156125fe575b50505083900360ff031c1760401b1790555f90565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81908301810196509091011c9250835f806125e9565b5050505050505050600290565b5050505050505050600190565b906004821015611ef85781156126be57506001811461269657600214611ed0577fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f842da2c4000000000000000000000000000000000000000000000000000000005f5260045ffd5b9050565b90815467ffffffffffffffff811667ffffffffffffffff831692818411156127475767ffffffffffffffff916126f791612101565b1661271081101561273e576fffffffffffffffffffffffffffffffff77ffffffffffffffffffffffffffffffff00000000000000009260401c16901c60401b161790555f90565b50505050600290565b5050505050600190565b60e0906040519060a05191612768818551936120f4565b90206101205161014051916101605193604051957fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df8752602087015260408601526060850152608084015260a083015260c08201522090565b904210156120cc574211156120a457565b803560f81c916001820192839281946001831661284e575b505060028116612822575b6004166127fe57565b9060206001823560f81c92018035831c9260031c9003019061014051186101405290565b9160049060206001823560f81c92018035831c9260031c900301906101205118610120529290506127f5565b3560601c60e05260150192505f806127ea56",
}

// SlidingTransferRelay is an auto generated Go binding around an Ethereum contract.
type SlidingTransferRelay struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *SlidingTransferRelay) GetABI() abi.ABI {
	return c.abi
}

// NewSlidingTransferRelay creates a new instance of SlidingTransferRelay.
func NewSlidingTransferRelay() *SlidingTransferRelay {
	parsed, err := SlidingTransferRelayMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &SlidingTransferRelay{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *SlidingTransferRelay) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackCancelNonce(nonce *big.Int) []byte {
	enc, err := slidingTransferRelay.abi.Pack("cancelNonce", nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfdd7aea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonce(uint256 nonce) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackCancelNonce(nonce *big.Int) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("cancelNonce", nonce)
}

// PackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackCancelNonces(word *big.Int, mask *big.Int) []byte {
	enc, err := slidingTransferRelay.abi.Pack("cancelNonces", word, mask)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancelNonces is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40231646.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancelNonces(uint248 word, uint256 mask) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackCancelNonces(word *big.Int, mask *big.Int) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("cancelNonces", word, mask)
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (slidingTransferRelay *SlidingTransferRelay) PackEip712Domain() []byte {
	enc, err := slidingTransferRelay.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (slidingTransferRelay *SlidingTransferRelay) TryPackEip712Domain() ([]byte, error) {
	return slidingTransferRelay.abi.Pack("eip712Domain")
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (slidingTransferRelay *SlidingTransferRelay) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := slidingTransferRelay.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeBatch(bytes batch) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackExecuteBatch(batch []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("executeBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa137d282.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeBatch(bytes batch) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackExecuteBatch(batch []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("executeBatch", batch)
}

// PackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackExecuteCancellation(cancellation Cancellation, signature []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteCancellation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfd80521.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeCancellation((address,uint248,uint256,uint256) cancellation, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackExecuteCancellation(cancellation Cancellation, signature []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("executeCancellation", cancellation, signature)
}

// PackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackExecutePayoutMessage(message PayoutMessage, signature []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("executePayoutMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecutePayoutMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x77071f60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executePayoutMessage((address,address,(address,uint256)[],uint256,uint256,uint256) message, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackExecutePayoutMessage(message PayoutMessage, signature []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("executePayoutMessage", message, signature)
}

// PackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackExecuteTransferMessage(message TransferMessage, signature []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("executeTransferMessage", message, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteTransferMessage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04af63f8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeTransferMessage((address,address,address,uint256,uint256,uint256,uint256) message, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackExecuteTransferMessage(message TransferMessage, signature []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("executeTransferMessage", message, signature)
}

// PackExecuteWindowMove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93f4c9e1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeWindowMove((address,uint256,uint256) move, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackExecuteWindowMove(move WindowMove, signature []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("executeWindowMove", move, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteWindowMove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93f4c9e1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeWindowMove((address,uint256,uint256) move, bytes signature) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackExecuteWindowMove(move WindowMove, signature []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("executeWindowMove", move, signature)
}

// PackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (slidingTransferRelay *SlidingTransferRelay) PackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) []byte {
	enc, err := slidingTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsSignerNonceConsumed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf4e872d4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (slidingTransferRelay *SlidingTransferRelay) TryPackIsSignerNonceConsumed(signer common.Address, nonce *big.Int) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("isSignerNonceConsumed", signer, nonce)
}

// UnpackIsSignerNonceConsumed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf4e872d4.
//
// Solidity: function isSignerNonceConsumed(address signer, uint256 nonce) view returns(bool)
func (slidingTransferRelay *SlidingTransferRelay) UnpackIsSignerNonceConsumed(data []byte) (bool, error) {
	out, err := slidingTransferRelay.abi.Unpack("isSignerNonceConsumed", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMoveWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x16eede8f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function moveWindow(uint256 nonce) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackMoveWindow(nonce *big.Int) []byte {
	enc, err := slidingTransferRelay.abi.Pack("moveWindow", nonce)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMoveWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x16eede8f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function moveWindow(uint256 nonce) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackMoveWindow(nonce *big.Int) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("moveWindow", nonce)
}

// PackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonceScheme() pure returns(string)
func (slidingTransferRelay *SlidingTransferRelay) PackNonceScheme() []byte {
	enc, err := slidingTransferRelay.abi.Pack("nonceScheme")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonceScheme is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06275f43.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonceScheme() pure returns(string)
func (slidingTransferRelay *SlidingTransferRelay) TryPackNonceScheme() ([]byte, error) {
	return slidingTransferRelay.abi.Pack("nonceScheme")
}

// UnpackNonceScheme is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06275f43.
//
// Solidity: function nonceScheme() pure returns(string)
func (slidingTransferRelay *SlidingTransferRelay) UnpackNonceScheme(data []byte) (string, error) {
	out, err := slidingTransferRelay.abi.Unpack("nonceScheme", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackRelayFrameAtomically(defaults TransferMessage) []byte {
	enc, err := slidingTransferRelay.abi.Pack("relayFrameAtomically", defaults)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRelayFrameAtomically is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x016e0447.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function relayFrameAtomically((address,address,address,uint256,uint256,uint256,uint256) defaults) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackRelayFrameAtomically(defaults TransferMessage) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("relayFrameAtomically", defaults)
}

// PackSignerNonceWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc99633ef.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function signerNonceWindow(address signer, uint192 lane) view returns(uint64 min, uint128 mask)
func (slidingTransferRelay *SlidingTransferRelay) PackSignerNonceWindow(signer common.Address, lane *big.Int) []byte {
	enc, err := slidingTransferRelay.abi.Pack("signerNonceWindow", signer, lane)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSignerNonceWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc99633ef.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function signerNonceWindow(address signer, uint192 lane) view returns(uint64 min, uint128 mask)
func (slidingTransferRelay *SlidingTransferRelay) TryPackSignerNonceWindow(signer common.Address, lane *big.Int) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("signerNonceWindow", signer, lane)
}

// SignerNonceWindowOutput serves as a container for the return parameters of contract
// method SignerNonceWindow.
type SignerNonceWindowOutput struct {
	Min  uint64
	Mask *big.Int
}

// UnpackSignerNonceWindow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc99633ef.
//
// Solidity: function signerNonceWindow(address signer, uint192 lane) view returns(uint64 min, uint128 mask)
func (slidingTransferRelay *SlidingTransferRelay) UnpackSignerNonceWindow(data []byte) (SignerNonceWindowOutput, error) {
	out, err := slidingTransferRelay.abi.Unpack("signerNonceWindow", data)
	outstruct := new(SignerNonceWindowOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Min = *abi.ConvertType(out[0], new(uint64)).(*uint64)
	outstruct.Mask = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (slidingTransferRelay *SlidingTransferRelay) PackSimulateBatch(batch []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("simulateBatch", batch)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSimulateBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa8e1901e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function simulateBatch(bytes batch) returns()
func (slidingTransferRelay *SlidingTransferRelay) TryPackSimulateBatch(batch []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("simulateBatch", batch)
}

// PackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (slidingTransferRelay *SlidingTransferRelay) PackVerifySignature(signer common.Address, id [32]byte, signature []byte) []byte {
	enc, err := slidingTransferRelay.abi.Pack("verifySignature", signer, id, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifySignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01751998.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (slidingTransferRelay *SlidingTransferRelay) TryPackVerifySignature(signer common.Address, id [32]byte, signature []byte) ([]byte, error) {
	return slidingTransferRelay.abi.Pack("verifySignature", signer, id, signature)
}

// UnpackVerifySignature is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01751998.
//
// Solidity: function verifySignature(address signer, bytes32 id, bytes signature) view returns(bool)
func (slidingTransferRelay *SlidingTransferRelay) UnpackVerifySignature(data []byte) (bool, error) {
	out, err := slidingTransferRelay.abi.Unpack("verifySignature", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// SlidingTransferRelayCancelled represents a Cancelled event raised by the SlidingTransferRelay contract.
type SlidingTransferRelayCancelled struct {
	From common.Address
	Word *big.Int
	Mask *big.Int
	Raw  *types.Log // Blockchain specific contextual infos
}

const SlidingTransferRelayCancelledEventName = "Cancelled"

// ContractEventName returns the user-defined event name.
func (SlidingTransferRelayCancelled) ContractEventName() string {
	return SlidingTransferRelayCancelledEventName
}

// UnpackCancelledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Cancelled(address indexed from, uint248 word, uint256 mask)
func (slidingTransferRelay *SlidingTransferRelay) UnpackCancelledEvent(log *types.Log) (*SlidingTransferRelayCancelled, error) {
	event := "Cancelled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != slidingTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SlidingTransferRelayCancelled)
	if len(log.Data) > 0 {
		if err := slidingTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range slidingTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SlidingTransferRelayExecuted represents a Executed event raised by the SlidingTransferRelay contract.
type SlidingTransferRelayExecuted struct {
	From common.Address
	Id   [32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const SlidingTransferRelayExecutedEventName = "Executed"

// ContractEventName returns the user-defined event name.
func (SlidingTransferRelayExecuted) ContractEventName() string {
	return SlidingTransferRelayExecutedEventName
}

// UnpackExecutedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Executed(address indexed from, bytes32 id)
func (slidingTransferRelay *SlidingTransferRelay) UnpackExecutedEvent(log *types.Log) (*SlidingTransferRelayExecuted, error) {
	event := "Executed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != slidingTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SlidingTransferRelayExecuted)
	if len(log.Data) > 0 {
		if err := slidingTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range slidingTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SlidingTransferRelayExecutedMany represents a ExecutedMany event raised by the SlidingTransferRelay contract.
type SlidingTransferRelayExecutedMany struct {
	From common.Address
	Ids  [][32]byte
	Raw  *types.Log // Blockchain specific contextual infos
}

const SlidingTransferRelayExecutedManyEventName = "ExecutedMany"

// ContractEventName returns the user-defined event name.
func (SlidingTransferRelayExecutedMany) ContractEventName() string {
	return SlidingTransferRelayExecutedManyEventName
}

// UnpackExecutedManyEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ExecutedMany(address indexed from, bytes32[] ids)
func (slidingTransferRelay *SlidingTransferRelay) UnpackExecutedManyEvent(log *types.Log) (*SlidingTransferRelayExecutedMany, error) {
	event := "ExecutedMany"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != slidingTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SlidingTransferRelayExecutedMany)
	if len(log.Data) > 0 {
		if err := slidingTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range slidingTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SlidingTransferRelayFrameFailed represents a FrameFailed event raised by the SlidingTransferRelay contract.
type SlidingTransferRelayFrameFailed struct {
	Index  *big.Int
	Reason []byte
	Raw    *types.Log // Blockchain specific contextual infos
}

const SlidingTransferRelayFrameFailedEventName = "FrameFailed"

// ContractEventName returns the user-defined event name.
func (SlidingTransferRelayFrameFailed) ContractEventName() string {
	return SlidingTransferRelayFrameFailedEventName
}

// UnpackFrameFailedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event FrameFailed(uint256 index, bytes reason)
func (slidingTransferRelay *SlidingTransferRelay) UnpackFrameFailedEvent(log *types.Log) (*SlidingTransferRelayFrameFailed, error) {
	event := "FrameFailed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != slidingTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SlidingTransferRelayFrameFailed)
	if len(log.Data) > 0 {
		if err := slidingTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range slidingTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// SlidingTransferRelayWindowMoved represents a WindowMoved event raised by the SlidingTransferRelay contract.
type SlidingTransferRelayWindowMoved struct {
	From         common.Address
	Start        *big.Int
	End          *big.Int
	ClosedBefore *big.Int
	Raw          *types.Log // Blockchain specific contextual infos
}

const SlidingTransferRelayWindowMovedEventName = "WindowMoved"

// ContractEventName returns the user-defined event name.
func (SlidingTransferRelayWindowMoved) ContractEventName() string {
	return SlidingTransferRelayWindowMovedEventName
}

// UnpackWindowMovedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WindowMoved(address indexed from, uint256 start, uint256 end, uint128 closedBefore)
func (slidingTransferRelay *SlidingTransferRelay) UnpackWindowMovedEvent(log *types.Log) (*SlidingTransferRelayWindowMoved, error) {
	event := "WindowMoved"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != slidingTransferRelay.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(SlidingTransferRelayWindowMoved)
	if len(log.Data) > 0 {
		if err := slidingTransferRelay.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range slidingTransferRelay.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (slidingTransferRelay *SlidingTransferRelay) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["BadSignature"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackBadSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["BatchOutOfGas"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackBatchOutOfGasError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["EmptyPayout"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackEmptyPayoutError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["Expired"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackExpiredError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["MalformedBatch"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackMalformedBatchError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["NonceSpent"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackNonceSpentError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["NonceTooNew"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackNonceTooNewError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["NonceTooOld"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackNonceTooOldError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["NotYetValid"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackNotYetValidError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["NothingToCancel"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackNothingToCancelError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["Simulated"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackSimulatedError(raw[4:])
	}
	if bytes.Equal(raw[:4], slidingTransferRelay.abi.Errors["TransferFailed"].ID.Bytes()[:4]) {
		return slidingTransferRelay.UnpackTransferFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// SlidingTransferRelayBadSignature represents a BadSignature error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayBadSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadSignature()
func SlidingTransferRelayBadSignatureErrorID() common.Hash {
	return common.HexToHash("0x5cd5d2335541c4f2ed05fbe44f397e8b79f8e2333157122d2dab06e378ef7685")
}

// UnpackBadSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadSignature()
func (slidingTransferRelay *SlidingTransferRelay) UnpackBadSignatureError(raw []byte) (*SlidingTransferRelayBadSignature, error) {
	out := new(SlidingTransferRelayBadSignature)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "BadSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayBatchOutOfGas represents a BatchOutOfGas error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayBatchOutOfGas struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BatchOutOfGas()
func SlidingTransferRelayBatchOutOfGasErrorID() common.Hash {
	return common.HexToHash("0x400d2fe4938a65f3cfa63e5ef9eb9d8dc0bc482d4ded06c1d06dab7243453cb6")
}

// UnpackBatchOutOfGasError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BatchOutOfGas()
func (slidingTransferRelay *SlidingTransferRelay) UnpackBatchOutOfGasError(raw []byte) (*SlidingTransferRelayBatchOutOfGas, error) {
	out := new(SlidingTransferRelayBatchOutOfGas)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "BatchOutOfGas", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayEmptyPayout represents a EmptyPayout error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayEmptyPayout struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error EmptyPayout()
func SlidingTransferRelayEmptyPayoutErrorID() common.Hash {
	return common.HexToHash("0x4485547a5734044a0e4aececadc3996f13513ba54640c04b90c9c12340e5d696")
}

// UnpackEmptyPayoutError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error EmptyPayout()
func (slidingTransferRelay *SlidingTransferRelay) UnpackEmptyPayoutError(raw []byte) (*SlidingTransferRelayEmptyPayout, error) {
	out := new(SlidingTransferRelayEmptyPayout)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "EmptyPayout", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayExpired represents a Expired error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayExpired struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Expired()
func SlidingTransferRelayExpiredErrorID() common.Hash {
	return common.HexToHash("0x203d82d8d99f63bfecc8335216735e0271df4249ea752b030f9ab305b94e5afe")
}

// UnpackExpiredError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Expired()
func (slidingTransferRelay *SlidingTransferRelay) UnpackExpiredError(raw []byte) (*SlidingTransferRelayExpired, error) {
	out := new(SlidingTransferRelayExpired)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "Expired", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayMalformedBatch represents a MalformedBatch error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayMalformedBatch struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MalformedBatch()
func SlidingTransferRelayMalformedBatchErrorID() common.Hash {
	return common.HexToHash("0xc1f97e357126228fbd1d10529639719f678993af6b577b3a6eeaba71da70670e")
}

// UnpackMalformedBatchError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MalformedBatch()
func (slidingTransferRelay *SlidingTransferRelay) UnpackMalformedBatchError(raw []byte) (*SlidingTransferRelayMalformedBatch, error) {
	out := new(SlidingTransferRelayMalformedBatch)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "MalformedBatch", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayNonceSpent represents a NonceSpent error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayNonceSpent struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NonceSpent()
func SlidingTransferRelayNonceSpentErrorID() common.Hash {
	return common.HexToHash("0xe323fd5d61766bcaa7a1a561233b4bc8167fbcbc9852108ee7c5e7ad5831e65a")
}

// UnpackNonceSpentError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NonceSpent()
func (slidingTransferRelay *SlidingTransferRelay) UnpackNonceSpentError(raw []byte) (*SlidingTransferRelayNonceSpent, error) {
	out := new(SlidingTransferRelayNonceSpent)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "NonceSpent", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayNonceTooNew represents a NonceTooNew error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayNonceTooNew struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NonceTooNew()
func SlidingTransferRelayNonceTooNewErrorID() common.Hash {
	return common.HexToHash("0xcff9e25169b9dfc8e08bc8da876b4bb9851de551c77d0c495b2a0740e2002829")
}

// UnpackNonceTooNewError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NonceTooNew()
func (slidingTransferRelay *SlidingTransferRelay) UnpackNonceTooNewError(raw []byte) (*SlidingTransferRelayNonceTooNew, error) {
	out := new(SlidingTransferRelayNonceTooNew)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "NonceTooNew", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayNonceTooOld represents a NonceTooOld error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayNonceTooOld struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NonceTooOld()
func SlidingTransferRelayNonceTooOldErrorID() common.Hash {
	return common.HexToHash("0x842da2c4a9250ac76a4099184ed9654031ac112e67643247b9362aeb3d5eeffa")
}

// UnpackNonceTooOldError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NonceTooOld()
func (slidingTransferRelay *SlidingTransferRelay) UnpackNonceTooOldError(raw []byte) (*SlidingTransferRelayNonceTooOld, error) {
	out := new(SlidingTransferRelayNonceTooOld)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "NonceTooOld", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayNotYetValid represents a NotYetValid error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayNotYetValid struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotYetValid()
func SlidingTransferRelayNotYetValidErrorID() common.Hash {
	return common.HexToHash("0x3fb4e43f6acb9e2dd9a92e60fed2efe76486186a45f6bdd4725f796d827e112d")
}

// UnpackNotYetValidError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotYetValid()
func (slidingTransferRelay *SlidingTransferRelay) UnpackNotYetValidError(raw []byte) (*SlidingTransferRelayNotYetValid, error) {
	out := new(SlidingTransferRelayNotYetValid)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "NotYetValid", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayNothingToCancel represents a NothingToCancel error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayNothingToCancel struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToCancel()
func SlidingTransferRelayNothingToCancelErrorID() common.Hash {
	return common.HexToHash("0x80e681abcd7886e2ad686cdac58b50bf9b36d17ef7725b8844db093137d7e2fa")
}

// UnpackNothingToCancelError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToCancel()
func (slidingTransferRelay *SlidingTransferRelay) UnpackNothingToCancelError(raw []byte) (*SlidingTransferRelayNothingToCancel, error) {
	out := new(SlidingTransferRelayNothingToCancel)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "NothingToCancel", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelaySimulated represents a Simulated error raised by the SlidingTransferRelay contract.
type SlidingTransferRelaySimulated struct {
	Report []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Simulated(bytes report)
func SlidingTransferRelaySimulatedErrorID() common.Hash {
	return common.HexToHash("0xd091dcf201bac6ecde18fd32910e6b39003d8b942e8878f7aef520337041f3f8")
}

// UnpackSimulatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Simulated(bytes report)
func (slidingTransferRelay *SlidingTransferRelay) UnpackSimulatedError(raw []byte) (*SlidingTransferRelaySimulated, error) {
	out := new(SlidingTransferRelaySimulated)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "Simulated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// SlidingTransferRelayTransferFailed represents a TransferFailed error raised by the SlidingTransferRelay contract.
type SlidingTransferRelayTransferFailed struct {
	To     common.Address
	Reason []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TransferFailed(address to, bytes reason)
func SlidingTransferRelayTransferFailedErrorID() common.Hash {
	return common.HexToHash("0x8df08a7e55cfa018d63491226ba2da80fd585e0543b8d6351c8caffdd60487b1")
}

// UnpackTransferFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TransferFailed(address to, bytes reason)
func (slidingTransferRelay *SlidingTransferRelay) UnpackTransferFailedError(raw []byte) (*SlidingTransferRelayTransferFailed, error) {
	out := new(SlidingTransferRelayTransferFailed)
	if err := slidingTransferRelay.abi.UnpackIntoInterface(out, "TransferFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}
