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

// BitmapTransferRelayMetaData contains all meta data concerning the BitmapTransferRelay contract.
var BitmapTransferRelayMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"cancelNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"cancelNonces\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"executeBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structCancellation\",\"name\":\"cancellation\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeCancellation\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structPayoutMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executePayoutMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeTransferMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"isSignerNonceConsumed\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"nonceScheme\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"defaults\",\"type\":\"tuple\"}],\"name\":\"relayFrameAtomically\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"}],\"name\":\"signerNonceBitmap\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"simulateBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"verifySignature\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"Cancelled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"}],\"name\":\"Executed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32[]\",\"name\":\"ids\",\"type\":\"bytes32[]\"}],\"name\":\"ExecutedMany\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"FrameFailed\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"BadSignature\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"BatchOutOfGas\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"EmptyPayout\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"Expired\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MalformedBatch\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceSpent\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotYetValid\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToCancel\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"RunLeavesWord\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"report\",\"type\":\"bytes\"}],\"name\":\"Simulated\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "850c4a9c79b67565c5c9716e5832e8a62e",
	Bin: "0x6080806040523460155761226b908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e0447146110e2578063017519981461107257806304af63f814610e9f57806306275f4314610e1e57806306a3e62914610d885780634023164614610d2057806377071f601461099157806384b0196e14610843578063a137d2821461067a578063a8e1901e14610417578063cfdd7aea1461039a578063dfd80521146101475763f4e872d4146100a7575f80fd5b346101435760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014357602060016100e2611a42565b73ffffffffffffffffffffffffffffffffffffffff60243591165f525f835260405f207effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8260081c165f52835260ff60405f205491161c161515604051908152f35b5f80fd5b34610143577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a08112610143576080136101435760843567ffffffffffffffff81116101435761019e903690600401611a65565b906101a7611b04565b916040519160208301937fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a855273ffffffffffffffffffffffffffffffffffffffff6101f1611a42565b1660408501527effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff61021f611ad6565b16606085015260443594856080860152606435948560a082015260a0815261024860c082611b48565b5190209342101561037257421561034a5761030561030b946102e760a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b601e9060429260405191611901835260208301526040820152012090565b90611eb4565b610313611b04565b906024357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81168103610143576103489261200e565b005b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b346101435760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101435760043560ff81169060ff82116103ea576001610348921b9060081c3361200e565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b346101435760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101435760043567ffffffffffffffff81116101435761046961046f913690600401611a65565b906120e9565b91909160405192606084016040526001905b8281108061066e575b15610665576104b1813590600462ffff008360e81c169361ffff8282019460e01c16010190565b92915a927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a084018481116103ea57603f810290808204603f14901517156103ea5760061c9261050c908484101561065d578684915b8a6121ea565b9283159283610653575b50508161064a575b50610593575a808311156105875782039182116103ea57602091905b15610561575f5b3d9160801b17176040519081523d5f8383013e3d01016040525f90610481565b7f8000000000000000000000000000000000000000000000000000000000000000610541565b50602091505f9061053a565b50505050505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b9050158761051e565b1191508880610516565b868591610506565b50505050610599565b506201d4c05a1161048a565b346101435760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101435760043567ffffffffffffffff8111610143576104696106cc913690600401611a65565b915f905b838310610708575050036106e057005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b909161073161073b9190813590600462ffff008360e81c169361ffff8282019460e01c16010190565b80939291856121ea565b15610772575b917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146103ea57600101906106d0565b3d6102008110156108165761080e7f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b6107c56107af82611bb6565b916107bd6040519384611b48565b808352611bb6565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e604051918291878352604060208401526040830190611a93565b0390a1610741565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a01961080e6102006107a3565b34610143575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101435761093660408051906108838183611b48565b600d82527f5472616e7366657252656c61790000000000000000000000000000000000000060208301528051906108ba8183611b48565b600182527f310000000000000000000000000000000000000000000000000000000000000060208301526109436020918051936108f78486611b48565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e0880190611a93565b9186830390870152611a93565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b82811061097a57505050500390f35b83518552869550938101939281019260010161096b565b346101435760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101435760043567ffffffffffffffff8111610143578060040160c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc83360301126101435760243567ffffffffffffffff811161014357610a22903690600401611a65565b6044849392930193610a348584611bf0565b905015610cf857610a4483611b27565b9160a4820135610a548185611d07565b6064830135906084840135610a698184611ffd565b610af060a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b92610afb8a89611bf0565b9690896040519182995f915b818310610c745750505092610bc59592610bcd989795926024610b2c610ba697611b27565b92019a80610b398d611b27565b9203902091939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b90601e9060429260405191611901835260208301526040820152012090565b958685611eb4565b5f5b610bd98685611bf0565b9050811015610c2f5780610c298588866020610c2186610c0f610c1a610c1560019b610c0f898f610c0990611b27565b9b611bf0565b90611c44565b611b27565b958d611bf0565b013592611da5565b01610bcf565b847f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602073ffffffffffffffffffffffffffffffffffffffff866040519485521692a2005b9193819350610ced90610c8d610c158760019587611c44565b6020610c9a888888611c44565b01359190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b930190918c92610b07565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b346101435760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610143576004357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811681036101435761034890602435903361200e565b346101435760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014357610dbf611a42565b73ffffffffffffffffffffffffffffffffffffffff610ddc611ad6565b91165f525f6020527effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff60405f2091165f52602052602060405f2054604051908152f35b34610143575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014357610e9b604051610e5d604082611b48565b600681527f6269746d617000000000000000000000000000000000000000000000000000006020820152604051918291602083526020830190611a93565b0390f35b34610143577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360161010081126101435760e0136101435760e43567ffffffffffffffff811161014357610ef7903690600401611a65565b610fdc610f02611c81565b91610fd4610f0e611b04565b93610f1b60c43586611d07565b610f2960a435608435611ffd565b610100610fb360a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b912090601e9060429260405191611901835260208301526040820152012090565b938484611eb4565b60443573ffffffffffffffffffffffffffffffffffffffff81168103610143576024359073ffffffffffffffffffffffffffffffffffffffff82168203610143577f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b9261106773ffffffffffffffffffffffffffffffffffffffff9284602095508360643592611da5565b6040519485521692a2005b346101435760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610143576110a9611a42565b6044359067ffffffffffffffff8211610143576110cd6110d7923690600401611a65565b9160243590611eb4565b602060405160018152f35b346101435760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014357611119611c81565b60e43560601c9060f8908260208201526111b060a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b9260405193606085016040525f945f9060015b15611966575b5f9580359060018260f81c910191828a15611820575b508592919082600383161561180b575b5060fb1c6020038201913560f882161c608089015260048116155f1461134357506040915060208061127784848b73ffffffffffffffffffffffffffffffffffffffff61125961010083208d601e9060429260405191611901835260208301526040820152012090565b958261126f60a08995015160c083015190611ffd565b015116611eb4565b835190815201825201965b8792608087015181018091116103ea579788903560f81c600216156112d8575b5060e08601805160010190527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff019691956111c3565b61131b91985073ffffffffffffffffffffffffffffffffffffffff6060880151168673ffffffffffffffffffffffffffffffffffffffff60408a01511691611da5565b5f967fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6112a2565b906001810180926001833560f81c166117e8575b50506002813560f81c166117b8575b6004813560f81c16611788575b81813560f81c6008166115905760206113dc81926101008c205b8c82916040936010893560f81c1661157c575b5061125973ffffffffffffffffffffffffffffffffffffffff918585019b601e9060429260405191611901835260208301526040820152012090565b604051908152016040526020813560f81c1661149c575b3560f81c600816611406575b5096611282565b73ffffffffffffffffffffffffffffffffffffffff60608801511661146673ffffffffffffffffffffffffffffffffffffffff60208a015116929081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b9094929391935b84811061147e5750505050506113ff565b80611496601488930135841c823560601c8787611da5565b0161146d565b9160406008915f8060e48c82601c61152f7f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff61151073ffffffffffffffffffffffffffffffffffffffff60208160608901511697015116999060018235928360f81c82820135901c9360fb1c602003010190565b9290929060018235928360f81c82820135901c9360fb1c602003010190565b99908b519360208c01359263d505accf86526020860152308d860152606085015260808401528060ff1c601b0160a0840152893560c08401521660e082015201915af150019290506113f3565b803560f01c945060020192506112596113a0565b50876115bc839081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b919390604051928394915b86831061170d575050509261170883602095946116546113dc9587608073ffffffffffffffffffffffffffffffffffffffff60408c9b0151169101519190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b0390208d73ffffffffffffffffffffffffffffffffffffffff86820151169173ffffffffffffffffffffffffffffffffffffffff6060830151169060a08301519160e060c085015194015194939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b61138d565b9250928194959697985061177890601484930135851c90863560601c929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b93018a9796959493928d926115c7565b906117a760018235928360f81c82820135901c9360fb1c602003010190565b919060c08901908151189052611373565b906117d760018235928360f81c82820135901c9360fb1c602003010190565b919060a08901908151189052611366565b91935091506002166106e057816015869301913560601c60608901528a80611357565b803560601c60408b015260140192508b6111ef565b9099506118459192509060018235928360f81c82820135901c9360fb1c602003010190565b989060e088015118918260e08901526001808b3560f81c9b019a0199918a885f525f60205260405f209060ff8660081c9616908161010003811161193e577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff901b19901b7effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff86165f528160205260405f205491818316611916577effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8a97165f5260205260405f20911790559091926111df565b7fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f58a7038a000000000000000000000000000000000000000000000000000000005f5260045ffd5b3686106111c95783908787361490811591611a38575b506106e05780604051037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa081019081602014611a0c577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe09083604060207f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a9289601946020865260051c9101520190a2005b5050602060607f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b9201a2005b905015158361197c565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361014357565b9181601f840112156101435782359167ffffffffffffffff8311610143576020838186019501011161014357565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b602435907effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8216820361014357565b60043573ffffffffffffffffffffffffffffffffffffffff811681036101435790565b3573ffffffffffffffffffffffffffffffffffffffff811681036101435790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117611b8957604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff8111611b8957601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe181360301821215610143570180359067ffffffffffffffff821161014357602001918160061b3603831361014357565b9190811015611c545760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b604051610100810181811067ffffffffffffffff821117611b89575f9160e0916040528281528260208201528260408201528260608201528260808201528260a08201528260c082015201526040519061010082016040527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa825260e060046020840137565b73ffffffffffffffffffffffffffffffffffffffff165f525f60205260405f2060ff8260081c9216806101000360011161193e576001901b907effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff83165f528060205260405f205492828416611916577effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff165f5260205260405f2091179055565b90929192604051926060528360405260601b602c526f23b872dd000000000000000000000000600c5260205f6064601c82855af1908160015f51141615611ea9575b50905f60605260405215611df85750565b73ffffffffffffffffffffffffffffffffffffffff903d610100811015611e9d57611e99905b611e2a6107af82611bb6565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e000000000000000000000000000000000000000000000000000000008552166004840152604060248401526044830190611a93565b0390fd5b50611e99610100611e1e565b3b153d17105f611de7565b9173ffffffffffffffffffffffffffffffffffffffff83168015611f5b5773ffffffffffffffffffffffffffffffffffffffff5f6040518780604014611fbc57604114611f8957505b1614611f83577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa9151141615611f5b57565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611efd565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c01602052853560405216606052611f9b565b904210156103725742111561034a57565b73ffffffffffffffffffffffffffffffffffffffff165f818152602081815260408083207effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8616845290915290208054808517909155909290191680156120c1577fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c916040917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8351921682526020820152a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b604051919260e0830167ffffffffffffffff811184821017611b89576040525f83525f606084015260c06121e36121c161219f73ffffffffffffffffffffffffffffffffffffffff61217c816121598a9b8a01999060018235928360f81c82820135901c9360fb1c602003010190565b911660208b01529060018235928360f81c82820135901c9360fb1c602003010190565b911660408901529060018235928360f81c82820135901c9360fb1c602003010190565b9060808801529060018235928360f81c82820135901c9360fb1c602003010190565b9060a08701529060018235928360f81c82820135901c9360fb1c602003010190565b9490910152565b60e09293918060405195039384927f016e0447000000000000000000000000000000000000000000000000000000008752600487015e60e48501375a610100603f830483010111612243575f9260e4849301913090f490565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd",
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
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"target\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"size\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"calls\",\"type\":\"bytes\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"uint256[]\",\"name\":\"words\",\"type\":\"uint256[]\"}],\"name\":\"Answers\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"}],\"name\":\"ReadFailed\",\"type\":\"error\"}]",
	ID:  "e875084842e8bf205bd690804856d70545",
	Bin: "0x608060405234610184576101d9803803806100198161019c565b9283398101606082820312610184578151906001600160a01b0382168203610184576020830151604084015190936001600160401b038211610184570181601f82011215610184578051906001600160401b03821161018857610085601f8301601f191660200161019c565b928284526020838301011161018457815f9260208093018386015e830101528051831561017057839004926100cd6100c46100bf866101c1565b61019c565b948086526101c1565b602085019390601f19013685375f5b8551811015610121576020808260051b88010184828185028801018562030d40fa601f3d11161561010f576001016100dc565b633be34b4560e01b5f5260045260245ffd5b604051631310dc4360e11b8152602060048201528651602482018190528190604482019088905f5b818110610157575050500390fd5b8251845285945060209384019390920191600101610149565b634e487b7160e01b5f52601260045260245ffd5b5f80fd5b634e487b7160e01b5f52604160045260245ffd5b6040519190601f01601f191682016001600160401b0381118382101761018857604052565b6001600160401b0381116101885760051b6020019056fe",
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
// Solidity: constructor(address target, uint256 size, bytes calls) returns()
func (bulkReader *BulkReader) PackConstructor(target common.Address, size *big.Int, calls []byte) []byte {
	enc, err := bulkReader.abi.Pack("", target, size, calls)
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

// NaiveTransferRelayMetaData contains all meta data concerning the NaiveTransferRelay contract.
var NaiveTransferRelayMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"cancelNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"cancelNonces\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"executeBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"deadline\",\"type\":\"uint256\"}],\"internalType\":\"structCancellation\",\"name\":\"cancellation\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeCancellation\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structPayoutMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executePayoutMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"message\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"executeTransferMessage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"isSignerNonceConsumed\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"nonceScheme\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validAfter\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"validBefore\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"internalType\":\"structTransferMessage\",\"name\":\"defaults\",\"type\":\"tuple\"}],\"name\":\"relayFrameAtomically\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"batch\",\"type\":\"bytes\"}],\"name\":\"simulateBatch\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"signer\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"name\":\"verifySignature\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint248\",\"name\":\"word\",\"type\":\"uint248\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"mask\",\"type\":\"uint256\"}],\"name\":\"Cancelled\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"id\",\"type\":\"bytes32\"}],\"name\":\"Executed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32[]\",\"name\":\"ids\",\"type\":\"bytes32[]\"}],\"name\":\"ExecutedMany\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"index\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"FrameFailed\",\"type\":\"event\"},{\"inputs\":[],\"name\":\"BadSignature\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"BatchOutOfGas\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"EmptyPayout\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"Expired\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"MalformedBatch\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NonceSpent\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotYetValid\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToCancel\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"report\",\"type\":\"bytes\"}],\"name\":\"Simulated\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "9da697ccba497774fcf5af8f43d0153bb2",
	Bin: "0x6080806040523460155761215a908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e044714610fc75780630175199814610f5757806304af63f814610d8457806306275f4314610d035780634023164614610c9b57806377071f601461090c57806384b0196e146107be578063a137d28214610617578063a8e1901e14610387578063cfdd7aea1461033c578063dfd80521146101135763f4e872d41461009c575f80fd5b3461010f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5773ffffffffffffffffffffffffffffffffffffffff6100e86118a3565b165f525f60205260405f206024355f52602052602060ff60405f2054166040519015158152f35b5f80fd5b3461010f577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a0811261010f5760801361010f5760843567ffffffffffffffff811161010f5761016a9036906004016118c6565b610172611944565b9160405160208101927fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a845273ffffffffffffffffffffffffffffffffffffffff6101bb6118a3565b166040830152602435927effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff841680850361010f57606084015260443594856080850152606435938460a082015260a0815261021660c082611988565b519020924210156103145742156102ec576102ea956102d76102dd946102b960a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b601e9060429260405191611901835260208301526040820152012090565b90611d1b565b6102e5611944565b611e75565b005b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461010f5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f576102ea60043561037d60ff8216611aee565b9060081c33611e75565b3461010f5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5760043567ffffffffffffffff811161010f576103d96103df9136906004016118c6565b90611fd8565b91909160405192606084016040526001905b8281108061060b575b1561060257610421813590600462ffff008360e81c169361ffff8282019460e01c16010190565b92915a927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a084018481116104f757603f810290808204603f14901517156104f75760061c9261047c90848410156105fa578684915b8a6120d9565b92831592836105f0575b5050816105e7575b50610530575a808311156105245782039182116104f757602091905b156104d1575f5b3d9160801b17176040519081523d5f8383013e3d01016040525f906103f1565b7f80000000000000000000000000000000000000000000000000000000000000006104b1565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b50602091505f906104aa565b50505050505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b9050158761048e565b1191508880610486565b868591610476565b50505050610536565b506201d4c05a116103fa565b3461010f5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5760043567ffffffffffffffff811161010f576103d96106699136906004016118c6565b915f905b8383106106a55750500361067d57005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b90916106db6106d16106e79290813590600462ffff008360e81c169361ffff8282019460e01c16010190565b80939291866120d9565b156106ed575b92611ac1565b9061066d565b3d610200811015610791576107897f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b61074061072a826119f6565b916107386040519384611988565b8083526119f6565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519182918883526040602084015260408301906118f4565b0390a16106e1565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a01961078961020061071e565b3461010f575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f576108b160408051906107fe8183611988565b600d82527f5472616e7366657252656c61790000000000000000000000000000000000000060208301528051906108358183611988565b600182527f310000000000000000000000000000000000000000000000000000000000000060208301526108be6020918051936108728486611988565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e08801906118f4565b91868303908701526118f4565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b8281106108f557505050500390f35b8351855286955093810193928101926001016108e6565b3461010f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f5760043567ffffffffffffffff811161010f578060040160c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc833603011261010f5760243567ffffffffffffffff811161010f5761099d9036906004016118c6565b60448493929301936109af8584611a30565b905015610c73576109bf83611967565b9160a48201356109cf8185611b83565b60648301359060848401356109e48184611e64565b610a6b60a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b92610a768a89611a30565b9690896040519182995f915b818310610bef5750505092610b409592610b48989795926024610aa7610b2197611967565b92019a80610ab48d611967565b9203902091939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b90601e9060429260405191611901835260208301526040820152012090565b958685611d1b565b5f5b610b548685611a30565b9050811015610baa5780610ba48588866020610b9c86610b8a610b95610b9060019b610b8a898f610b8490611967565b9b611a30565b90611a84565b611967565b958d611a30565b013592611c0c565b01610b4a565b847f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602073ffffffffffffffffffffffffffffffffffffffff866040519485521692a2005b9193819350610c6890610c08610b908760019587611a84565b6020610c15888888611a84565b01359190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b930190918c92610a82565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461010f5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f576004357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8116810361010f576102ea906024359033611e75565b3461010f575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f57610d80604051610d42604082611988565b600581527f6e6169766500000000000000000000000000000000000000000000000000000060208201526040519182916020835260208301906118f4565b0390f35b3461010f577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610100811261010f5760e01361010f5760e43567ffffffffffffffff811161010f57610ddc9036906004016118c6565b610ec1610de7611afd565b91610eb9610df3611944565b93610e0060c43586611b83565b610e0e60a435608435611e64565b610100610e9860a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b912090601e9060429260405191611901835260208301526040820152012090565b938484611d1b565b60443573ffffffffffffffffffffffffffffffffffffffff8116810361010f576024359073ffffffffffffffffffffffffffffffffffffffff8216820361010f577f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b92610f4c73ffffffffffffffffffffffffffffffffffffffff9284602095508360643592611c0c565b6040519485521692a2005b3461010f5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f57610f8e6118a3565b6044359067ffffffffffffffff821161010f57610fb2610fbc9236906004016118c6565b9160243590611d1b565b602060405160018152f35b3461010f5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261010f57610ffe611afd565b60f860e43560601c602083015261109260a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b91604051606081016040525f905f9060015b156117be575b855f9580359060018260f81c9101918287156116d2575b508260038316156116bd575b5060fb1c6020038201913560f882161c608088015260048116155f14611203575060409150602061111b61010088208a601e9060429260405191611901835260208301526040820152012090565b61112e60a089015160c08a015190611e64565b61115384848373ffffffffffffffffffffffffffffffffffffffff868d015116611d1b565b835190815201825201925b60026111708594608088015190611937565b943560f81c16156111b4575b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff90600160e08701510160e0870152019291946110a4565b926111fc9073ffffffffffffffffffffffffffffffffffffffff60608701511673ffffffffffffffffffffffffffffffffffffffff6040880151169060e43560601c90611c0c565b5f9261117c565b906001810180926001833560f81c1661169a575b50506002813560f81c1661166a575b6004813560f81c1661163a575b81813560f81c60081661146e5760206112ba81926101008b205b8b82916040936010893560f81c1661145a575b5061129c73ffffffffffffffffffffffffffffffffffffffff918585019b601e9060429260405191611901835260208301526040820152012090565b95826112b260a08995015160c083015190611e64565b015116611d1b565b604051908152016040526020813560f81c1661137a575b3560f81c6008166112e4575b509261115e565b73ffffffffffffffffffffffffffffffffffffffff60608701511661134473ffffffffffffffffffffffffffffffffffffffff602089015116929081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b9094929391935b84811061135c5750505050506112dd565b80611374601488930135841c823560601c8787611c0c565b0161134b565b9160406008915f8060e48b82601c61140d7f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6113ee73ffffffffffffffffffffffffffffffffffffffff60208160608901511697015116999060018235928360f81c82820135901c9360fb1c602003010190565b9290929060018235928360f81c82820135901c9360fb1c602003010190565b99908b519360208c01359263d505accf86526020860152308d860152606085015260808401528060ff1c601b0160a0840152893560c08401521660e082015201915af150019290506112d1565b803560f01c9450600201925061129c611260565b508661149a839081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b919390604051928394915b8683106115eb57505050926115e683602095946115326112ba9587608073ffffffffffffffffffffffffffffffffffffffff60408c9b0151169101519190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b0390208c73ffffffffffffffffffffffffffffffffffffffff86820151169173ffffffffffffffffffffffffffffffffffffffff6060830151169060a08301519160e060c085015194015194939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b61124d565b7fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0385528235606090811c602087019081526014850135841c60408801529086209095528d9350918201916114a5565b9061165960018235928360f81c82820135901c9360fb1c602003010190565b919060c08801908151189052611233565b9061168960018235928360f81c82820135901c9360fb1c602003010190565b919060a08801908151189052611226565b919350915060021661067d57816015899301913560601c60608801528980611217565b803560601c60408a015260140192508a6110cd565b9096506116f79192509060018235928360f81c82820135901c9360fb1c602003010190565b919060e088015118958660e0890152600180843560f81c9401930180975f915b8083106117255750506110c1565b9091955060e43560601c5f525f60205260405f20956117448184611937565b90815f528760205260ff60405f205416611796578d976001925f5260205260405f20827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff00825416179055019190611717565b7fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b3685106110aa578285361490811591611899575b5061067d5780604051037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa08101806020146118685782604060207f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a928949501926020845260051c9101527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060e43560601c930190a2005b50507f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b6020606060e435811c9301a2005b90501515826117d2565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361010f57565b9181601f8401121561010f5782359167ffffffffffffffff831161010f576020838186019501011161010f57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b919082018092116104f757565b60043573ffffffffffffffffffffffffffffffffffffffff8116810361010f5790565b3573ffffffffffffffffffffffffffffffffffffffff8116810361010f5790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff8211176119c957604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff81116119c957601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe18136030182121561010f570180359067ffffffffffffffff821161010f57602001918160061b3603831361010f57565b9190811015611a945760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146104f75760010190565b60ff81116104f7576001901b90565b604051610100810181811067ffffffffffffffff8211176119c9575f9160e0916040528281528260208201528260408201528260608201528260808201528260a08201528260c082015201526040519061010082016040527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa825260e060046020840137565b73ffffffffffffffffffffffffffffffffffffffff165f5b60018110611ba857505050565b815f525f60205260405f2090611bbe8185611937565b91825f528060205260ff60405f205416611796576001925f5260205260405f20827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff0082541617905501611b9b565b90929192604051926060528360405260601b602c526f23b872dd000000000000000000000000600c5260205f6064601c82855af1908160015f51141615611d10575b50905f60605260405215611c5f5750565b73ffffffffffffffffffffffffffffffffffffffff903d610100811015611d0457611d00905b611c9161072a826119f6565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e0000000000000000000000000000000000000000000000000000000085521660048401526040602484015260448301906118f4565b0390fd5b50611d00610100611c85565b3b153d17105f611c4e565b9173ffffffffffffffffffffffffffffffffffffffff83168015611dc25773ffffffffffffffffffffffffffffffffffffffff5f6040518780604014611e2357604114611df057505b1614611dea577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa9151141615611dc257565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611d64565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c01602052853560405216606052611e02565b90421015610314574211156102ec57565b73ffffffffffffffffffffffffffffffffffffffff1690815f525f60205260405f20905f945f937fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff008360081b16965b86861c8015611f4e576001878a179116158015611f39575b611f2e5790611f28915f528560205260405f2060017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff00825416179055611f2187611aee565b1795611ac1565b94611ec4565b5094611f2890611ac1565b50805f528560205260ff60405f205416611edc565b5093509450945091508015611fb0577fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c916040917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8351921682526020820152a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b604051919260e0830167ffffffffffffffff8111848210176119c9576040525f83525f606084015260c06120d26120b061208e73ffffffffffffffffffffffffffffffffffffffff61206b816120488a9b8a01999060018235928360f81c82820135901c9360fb1c602003010190565b911660208b01529060018235928360f81c82820135901c9360fb1c602003010190565b911660408901529060018235928360f81c82820135901c9360fb1c602003010190565b9060808801529060018235928360f81c82820135901c9360fb1c602003010190565b9060a08701529060018235928360f81c82820135901c9360fb1c602003010190565b9490910152565b60e09293918060405195039384927f016e0447000000000000000000000000000000000000000000000000000000008752600487015e60e48501375a610100603f830483010111612132575f9260e4849301913090f490565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd",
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
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"pay\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"gasUsed\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"token\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"allowance\",\"type\":\"uint256\"},{\"components\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"internalType\":\"structPayment[]\",\"name\":\"payments\",\"type\":\"tuple[]\"}],\"name\":\"tryPayments\",\"outputs\":[{\"components\":[{\"internalType\":\"bool\",\"name\":\"paid\",\"type\":\"bool\"},{\"internalType\":\"uint256\",\"name\":\"gasUsed\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"internalType\":\"structPayoutSimulator.Outcome[]\",\"name\":\"outcomes\",\"type\":\"tuple[]\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"reason\",\"type\":\"bytes\"}],\"name\":\"TransferFailed\",\"type\":\"error\"}]",
	ID:  "da3ebeee16752b6365d5383f6a2849e7ff",
	Bin: "0x60808060405234601557610916908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f5f3560e01c8063095ea7b3146106915780634a0ba49d146104e35763b70bb7c11461003a575f80fd5b346104df5760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126104df57610071610770565b9061007a610793565b6064359060443567ffffffffffffffff83116104df57366023840112156104df5782600401359067ffffffffffffffff82116104df573660248360061b860101116104df5780610441575b50936100d085610883565b926100de6040519485610842565b8584527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe061010b87610883565b01855b81811061041157505073ffffffffffffffffffffffffffffffffffffffff808693169316915b86811080806103b8575b1561031557156102e8578060061b820160248101359073ffffffffffffffffffffffffffffffffffffffff82168092036102dc57604490604051927f4a0ba49d00000000000000000000000000000000000000000000000000000000845287600485015286602485015282840152013560648201526020816084818a30620f4240f18791816102b1575b5061026957503d15610262573d6101de8161089b565b906101ec6040519283610842565b81523d87602083013e5b604061020283886108d5565b5101525b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811461023557600101610134565b6024867f4e487b710000000000000000000000000000000000000000000000000000000081526011600452fd5b60606101f6565b60405190610276826107f9565b600182526020820152602061028e6040519182610842565b87815260408201526102a082876108d5565b526102ab81866108d5565b50610206565b9091506020813d82116102e0575b816102cc60209383610842565b810103126102dc5751905f6101c8565b8780fd5b3d91506102bf565b6024867f4e487b710000000000000000000000000000000000000000000000000000000081526032600452fd5b85878382526040519182916020830160208452825180915260408401602060408360051b870101940192905b82821061035057505050500390f35b919360206103a8827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc06001959799849503018652606060408a51805115158452858101518685015201519181604082015201906107b6565b9601920192018594939192610341565b505a6105dc83028381046105dc14841517156103e457621e8480019081621e8480116103e4571161013e565b6024897f4e487b710000000000000000000000000000000000000000000000000000000081526011600452fd5b602090604098949851610423816107f9565b8881528883820152606060408201528282890101520196929661010e565b73ffffffffffffffffffffffffffffffffffffffff831690813b156104df575f916044839260405194859384927f095ea7b300000000000000000000000000000000000000000000000000000000845273ffffffffffffffffffffffffffffffffffffffff8d16600485015260248401525af180156104d457156100c5576104cc9194505f90610842565b5f925f6100c5565b6040513d5f823e3d90fd5b5f80fd5b346104df5760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126104df5761051a610770565b610522610793565b9060443573ffffffffffffffffffffffffffffffffffffffff8116918282036104df575a936040519260643560605260405260601b602c526f23b872dd000000000000000000000000600c5260205f6064601c82855af1908160015f51141615610686575b50905f606052604052156105d857505a81039081116105ab57602090604051908152f35b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b3d61010081101561067c57905b6106076105f18361089b565b926105ff6040519485610842565b80845261089b565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020840191013682375f8351913e6106786040519283927f8df08a7e00000000000000000000000000000000000000000000000000000000845260048401526040602484015260448301906107b6565b0390fd5b50610100906105e5565b3b153d171084610587565b346104df5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126104df576106c8610770565b60243533601452806034526f095ea7b30000000000000000000000005f5260205f6044601082865af18060015f51141615610704575b5f603452005b3d833b15171015610716575b806106fe565b5f6034526f095ea7b30000000000000000000000005f525f386044601083865af15060345260205f6044601082855af1908160015f511416610710573b153d171015610763578080610710565b633e3f8f735f526004601cfd5b6004359073ffffffffffffffffffffffffffffffffffffffff821682036104df57565b6024359073ffffffffffffffffffffffffffffffffffffffff821682036104df57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b6060810190811067ffffffffffffffff82111761081557604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff82111761081557604052565b67ffffffffffffffff81116108155760051b60200190565b67ffffffffffffffff811161081557601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b80518210156108e95760209160051b010190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd",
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
	if bytes.Equal(raw[:4], payoutSimulator.abi.Errors["TransferFailed"].ID.Bytes()[:4]) {
		return payoutSimulator.UnpackTransferFailedError(raw[4:])
	}
	return nil, errors.New("Unknown error")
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

// ProberMetaData contains all meta data concerning the Prober contract.
var ProberMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"target\",\"type\":\"address\"},{\"internalType\":\"bytes[]\",\"name\":\"calls\",\"type\":\"bytes[]\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"bytes[]\",\"name\":\"answers\",\"type\":\"bytes[]\"}],\"name\":\"Answers\",\"type\":\"error\"}]",
	ID:  "d7395545c563baab329d9c6ebd0940e2ae",
	Bin: "0x608060405234610244576102dc8038038061001981610248565b9283398101604082820312610244578151916001600160a01b0383168303610244576020810151906001600160401b03821161024457019080601f830112156102445781519161007061006b84610281565b610248565b9260208085838152019160051b830101918383116102445760208101915b8383106101e857855186886100a561006b84610281565b928084526100b5601f1991610281565b015f5b8181106101d75750505f5b825181101561014c57805f806100db600194876102b3565b51602081519101866216e360fa6100f3575b016100c3565b3d610400811015610143575b61011761010e61006b83610298565b91808352610298565b6020820190601f19013682375f8251913e61013282876102b3565b5261013d81866102b3565b506100ed565b506104006100ff565b836040518091630def78df60e31b8252602482016020600484015281518091526044830190602060448260051b8601019301915f905b82821061019157505050500390fd5b919360019193955060208080926043198a82030186528189518051918291828552018484015e5f838284010152601f801991011601019601920192018594939192610182565b8060606020809388010152016100b8565b82516001600160401b03811161024457820185603f820112156102445760208101519161021761006b84610298565b8381526040838501018810610244575f602085819660408397018386015e8301015281520192019161008e565b5f80fd5b6040519190601f01601f191682016001600160401b0381118382101761026d57604052565b634e487b7160e01b5f52604160045260245ffd5b6001600160401b03811161026d5760051b60200190565b6001600160401b03811161026d57601f01601f191660200190565b80518210156102c75760209160051b010190565b634e487b7160e01b5f52603260045260245ffdfe",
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
// Solidity: constructor(address target, bytes[] calls) returns()
func (prober *Prober) PackConstructor(target common.Address, calls [][]byte) []byte {
	enc, err := prober.abi.Pack("", target, calls)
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
	Bin: "0x60808060405234601557612338908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e044714611072578063017519981461100257806304af63f814610e2f57806306275f4314610dae5780634023164614610d6a5780634f0a859314610cfd57806377071f601461096e57806384b0196e14610820578063a137d28214610657578063a8e1901e146103f4578063cfdd7aea14610377578063dfd805211461014e5763f4e872d4146100a7575f80fd5b3461014a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57602060016100e2611ab5565b60ff602435917effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8360081c165f525f8552600260405f2073ffffffffffffffffffffffffffffffffffffffff815493165f5201855260405f20541791161c161515604051908152f35b5f80fd5b3461014a577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a0811261014a5760801361014a5760843567ffffffffffffffff811161014a576101a5903690600401611ad8565b6101ad611b77565b9160405160208101927fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a845273ffffffffffffffffffffffffffffffffffffffff6101f6611ab5565b166040830152602435927effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff841680850361014a57606084015260443594856080850152606435938460a082015260a0815261025160c082611bbb565b5190209242101561034f5742156103275761032595610312610318946102f460a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b601e9060429260405191611901835260208301526040820152012090565b90611f55565b610320611b77565b6120af565b005b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043560ff81169060ff82116103c7576001610325921b9060081c336120af565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043567ffffffffffffffff811161014a5761044661044c913690600401611ad8565b906121b6565b91909160405192606084016040526001905b8281108061064b575b156106425761048e813590600462ffff008360e81c169361ffff8282019460e01c16010190565b92915a927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a084018481116103c757603f810290808204603f14901517156103c75760061c926104e9908484101561063a578684915b8a6122b7565b9283159283610630575b505081610627575b50610570575a808311156105645782039182116103c757602091905b1561053e575f5b3d9160801b17176040519081523d5f8383013e3d01016040525f9061045e565b7f800000000000000000000000000000000000000000000000000000000000000061051e565b50602091505f90610517565b50505050505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b905015876104fb565b11915088806104f3565b8685916104e3565b50505050610576565b506201d4c05a11610467565b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043567ffffffffffffffff811161014a576104466106a9913690600401611ad8565b915f905b8383106106e5575050036106bd57005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b909161070e6107189190813590600462ffff008360e81c169361ffff8282019460e01c16010190565b80939291856122b7565b1561074f575b917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146103c757600101906106ad565b3d6102008110156107f3576107eb7f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b6107a261078c82611c29565b9161079a6040519384611bbb565b808352611c29565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e604051918291878352604060208401526040830190611b06565b0390a161071e565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a0196107eb610200610780565b3461014a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5761091360408051906108608183611bbb565b600d82527f5472616e7366657252656c61790000000000000000000000000000000000000060208301528051906108978183611bbb565b600182527f310000000000000000000000000000000000000000000000000000000000000060208301526109206020918051936108d48486611bbb565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e0880190611b06565b9186830390870152611b06565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b82811061095757505050500390f35b835185528695509381019392810192600101610948565b3461014a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a5760043567ffffffffffffffff811161014a578060040160c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc833603011261014a5760243567ffffffffffffffff811161014a576109ff903690600401611ad8565b6044849392930193610a118584611c63565b905015610cd557610a2183611b9a565b9160a4820135610a318185611d7a565b6064830135906084840135610a46818461209e565b610acd60a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b92610ad88a89611c63565b9690896040519182995f915b818310610c515750505092610ba29592610baa989795926024610b09610b8397611b9a565b92019a80610b168d611b9a565b9203902091939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b90601e9060429260405191611901835260208301526040820152012090565b958685611f55565b5f5b610bb68685611c63565b9050811015610c0c5780610c068588866020610bfe86610bec610bf7610bf260019b610bec898f610be690611b9a565b9b611c63565b90611cb7565b611b9a565b958d611c63565b013592611e46565b01610bac565b847f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602073ffffffffffffffffffffffffffffffffffffffff866040519485521692a2005b9193819350610cca90610c6a610bf28760019587611cb7565b6020610c77888888611cb7565b01359190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b930190918c92610ae4565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b3461014a5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a577effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff610d54611b49565b165f525f602052602060405f2054604051908152f35b3461014a5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57610325610da4611b49565b60243590336120af565b3461014a575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57610e2b604051610ded604082611bbb565b600681527f73686172656400000000000000000000000000000000000000000000000000006020820152604051918291602083526020830190611b06565b0390f35b3461014a577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610100811261014a5760e01361014a5760e43567ffffffffffffffff811161014a57610e87903690600401611ad8565b610f6c610e92611cf4565b91610f64610e9e611b77565b93610eab60c43586611d7a565b610eb960a43560843561209e565b610100610f4360a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b912090601e9060429260405191611901835260208301526040820152012090565b938484611f55565b60443573ffffffffffffffffffffffffffffffffffffffff8116810361014a576024359073ffffffffffffffffffffffffffffffffffffffff8216820361014a577f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b92610ff773ffffffffffffffffffffffffffffffffffffffff9284602095508360643592611e46565b6040519485521692a2005b3461014a5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a57611039611ab5565b6044359067ffffffffffffffff821161014a5761105d611067923690600401611ad8565b9160243590611f55565b602060405160018152f35b3461014a5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261014a576110a9611cf4565b60f860e43560601c602083015261113d60a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b9160405192606084016040525f935f9060015b156119d0575b5f946001810190358188156117d4575b509084918160038260f81c16156117bf575b508060fb1c6020038201913560f882811c161c608088015260048160f81c16155f146112d657506040915060206111cc610100882087601e9060429260405191611901835260208301526040820152012090565b6111df60a089015160c08a01519061209e565b61120484848373ffffffffffffffffffffffffffffffffffffffff868d015116611f55565b835190815201825201955b8692608086015181018091116103c7579687903560f81c60021615611265575b5060e08501805160010190527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff01959194611150565b6112ae91975073ffffffffffffffffffffffffffffffffffffffff60608701511673ffffffffffffffffffffffffffffffffffffffff6040880151169060e43560601c90611e46565b5f957fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff61122f565b906001810180926001833560f81c16611799575b50506002813560f81c16611769575b6004813560f81c16611739575b81813560f81c60081661154157602061138d81926101008b205b8b82916040936010893560f81c1661152d575b5061136f73ffffffffffffffffffffffffffffffffffffffff918585019b601e9060429260405191611901835260208301526040820152012090565b958261138560a08995015160c08301519061209e565b015116611f55565b604051908152016040526020813560f81c1661144d575b3560f81c6008166113b7575b509561120f565b73ffffffffffffffffffffffffffffffffffffffff60608701511661141773ffffffffffffffffffffffffffffffffffffffff602089015116929081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b9094929391935b84811061142f5750505050506113b0565b80611447601488930135841c823560601c8787611e46565b0161141e565b9160406008915f8060e48b82601c6114e07f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6114c173ffffffffffffffffffffffffffffffffffffffff60208160608901511697015116999060018235928360f81c82820135901c9360fb1c602003010190565b9290929060018235928360f81c82820135901c9360fb1c602003010190565b99908b519360208c01359263d505accf86526020860152308d860152606085015260808401528060ff1c601b0160a0840152893560c08401521660e082015201915af150019290506113a4565b803560f01c9450600201925061136f611333565b508661156d839081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b919390604051928394915b8683106116be57505050926116b9836020959461160561138d9587608073ffffffffffffffffffffffffffffffffffffffff60408c9b0151169101519190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b0390208c73ffffffffffffffffffffffffffffffffffffffff86820151169173ffffffffffffffffffffffffffffffffffffffff6060830151169060a08301519160e060c085015194015194939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b611320565b9250928194959697985061172990601484930135851c90863560601c929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b93018a9796959493928c92611578565b9061175860018235928360f81c82820135901c9360fb1c602003010190565b919060c08801908151189052611306565b9061178860018235928360f81c82820135901c9360fb1c602003010190565b919060a088019081511890526112f9565b919350915060f81c6002166106bd57816015869301913560601c606088015289806112ea565b803560601c6040890152601401915089611178565b9097506117f891509060018235928360f81c82820135901c9360fb1c602003010190565b9060e086015118968760e0870152600180833560f81c93019201919082988060601c33811415806119c1575b611996575060ff8116908161010003851161196e577effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff9060081c165f525f60205260405f20908154907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff861b19811b8216611901577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff861b19811b600184015416151580611929575b611901577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff89961b19901b1790559091611166565b7fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b5060e43560601c5f9081526002840160205260409020547fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff871b19821b1615156118cc565b7f58a7038a000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f3fd26f9e000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b5060e43560601c811415611824565b368510611156578585361490811591611aab575b506106bd5780604051037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810180602014611a7a5782604060207f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a928949501926020845260051c9101527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060e43560601c930190a2005b50507f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b6020606060e435811c9301a2005b90501515826119e4565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361014a57565b9181601f8401121561014a5782359167ffffffffffffffff831161014a576020838186019501011161014a57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b600435907effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8216820361014a57565b60043573ffffffffffffffffffffffffffffffffffffffff8116810361014a5790565b3573ffffffffffffffffffffffffffffffffffffffff8116810361014a5790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117611bfc57604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff8111611bfc57601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe18136030182121561014a570180359067ffffffffffffffff821161014a57602001918160061b3603831361014a57565b9190811015611cc75760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b604051610100810181811067ffffffffffffffff821117611bfc575f9160e0916040528281528260208201528260408201528260608201528260808201528260a08201528260c082015201526040519061010082016040527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa825260e060046020840137565b908060601c3381141580611e26575b611996575060ff8116806101000360011161196e5760017effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff911b9160081c165f525f60205260405f2091825490828216611901578260018501541615159081611df6575b5061190157179055565b73ffffffffffffffffffffffffffffffffffffffff9150165f52600283016020528160405f20541615155f611dec565b5073ffffffffffffffffffffffffffffffffffffffff8316811415611d89565b90929192604051926060528360405260601b602c526f23b872dd000000000000000000000000600c5260205f6064601c82855af1908160015f51141615611f4a575b50905f60605260405215611e995750565b73ffffffffffffffffffffffffffffffffffffffff903d610100811015611f3e57611f3a905b611ecb61078c82611c29565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e000000000000000000000000000000000000000000000000000000008552166004840152604060248401526044830190611b06565b0390fd5b50611f3a610100611ebf565b3b153d17105f611e88565b9173ffffffffffffffffffffffffffffffffffffffff83168015611ffc5773ffffffffffffffffffffffffffffffffffffffff5f604051878060401461205d5760411461202a57505b1614612024577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa9151141615611ffc57565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611f9e565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c0160205285356040521660605261203c565b9042101561034f5742111561032757565b7effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff82165f90815260208181526040808320805473ffffffffffffffffffffffffffffffffffffffff86168552600282019093529220805491821719909516908117909455600101805484179055909190811561218e5773ffffffffffffffffffffffffffffffffffffffff6040917fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c937effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff84519616865260208601521692a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b604051919260e0830167ffffffffffffffff811184821017611bfc576040525f83525f606084015260c06122b061228e61226c73ffffffffffffffffffffffffffffffffffffffff612249816122268a9b8a01999060018235928360f81c82820135901c9360fb1c602003010190565b911660208b01529060018235928360f81c82820135901c9360fb1c602003010190565b911660408901529060018235928360f81c82820135901c9360fb1c602003010190565b9060808801529060018235928360f81c82820135901c9360fb1c602003010190565b9060a08701529060018235928360f81c82820135901c9360fb1c602003010190565b9490910152565b60e09293918060405195039384927f016e0447000000000000000000000000000000000000000000000000000000008752600487015e60e48501375a610100603f830483010111612310575f9260e4849301913090f490565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd",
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
	Bin: "0x60808060405234601557612a56908161001a8239f35b5f80fdfe608060405260033611610010575f80fd5b5f3560e01c8063016e0447146112cb578063017519981461125b57806304af63f81461102b57806306275f4314610faa57806316eede8f14610f6f5780634023164614610f0757806377071f6014610b1757806384b0196e146109c957806393f4c9e1146108db578063a137d28214610734578063a8e1901e146104a4578063c99633ef146103d7578063cfdd7aea1461038c578063dfd80521146101b75763f4e872d4146100bd575f80fd5b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760206100f6611b9d565b67ffffffffffffffff610151602435809373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b911690549067ffffffffffffffff8216808210928315610179575b5050506040519015158152f35b6001935067ffffffffffffffff916fffffffffffffffffffffffffffffffff6101a69260401c16936125c0565b161c1615155f808061016c565b5f80fd5b346101b3577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360160a081126101b3576080136101b35760843567ffffffffffffffff81116101b35761020e903690600401611bc0565b610216611c31565b9160405160208101927fd8a9279531dfcba8736d54f786f07179651ff51355b6b13a4d5d25280908ca4a845273ffffffffffffffffffffffffffffffffffffffff61025f611b9d565b166040830152602435927effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8416958685036101b3576103778461038a98606061037d9701526102d260443598896080840152606435928360a082015260a081526102c960c082611c75565b519020916120c8565b61035960a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b601e9060429260405191611901835260208301526040820152012090565b90611f7f565b610385611c31565b61225f565b005b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35761038a6004356103cd60ff8216611ddb565b9060081c3361225f565b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35761040e611b9d565b6024359077ffffffffffffffffffffffffffffffffffffffffffffffff821682036101b35773ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f2091165f526020526040805f20546fffffffffffffffffffffffffffffffff82519167ffffffffffffffff81168352831c166020820152f35b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760043567ffffffffffffffff81116101b3576104f66104fc913690600401611bc0565b9061243e565b91909160405192606084016040526001905b82811080610728575b1561071f5761053e813590600462ffff008360e81c169361ffff8282019460e01c16010190565b92915a927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff15a0840184811161061457603f810290808204603f14901517156106145760061c926105999084841015610717578684915b8a61253f565b928315928361070d575b505081610704575b5061064d575a8083111561064157820391821161061457602091905b156105ee575f5b3d9160801b17176040519081523d5f8383013e3d01016040525f9061050e565b7f80000000000000000000000000000000000000000000000000000000000000006105ce565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b50602091505f906105c7565b50505050505b601c7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbf836040510363d091dcf285526020808601527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa0810160408601525f60607fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa083880101015201166044019101fd5b905015876105ab565b11915088806105a3565b868591610593565b50505050610653565b506201d4c05a11610517565b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760043567ffffffffffffffff81116101b3576104f6610786913690600401611bc0565b915f905b8383106107c25750500361079a57005b7fc1f97e35000000000000000000000000000000000000000000000000000000005f5260045ffd5b90916107f86107ee6108049290813590600462ffff008360e81c169361ffff8282019460e01c16010190565b809392918661253f565b1561080a575b92611dae565b9061078a565b3d6102008110156108ae576108a67f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a019915b61085d61084782611ce3565b916108556040519384611c75565b808352611ce3565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e604051918291888352604060208401526040830190611bee565b0390a16107fe565b507f9ec2cdaf4d011a3de93a0583225e98d0a11181f313a4e5be13f59973d005a0196108a661020061083b565b346101b3577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601608081126101b3576060136101b35760643567ffffffffffffffff81116101b3576109bc61093861038a923690600401611bc0565b610943929192611c31565b926040519361037760208601957f0fbf7c154066e24f40983b94610a49e124ff4cdb4ffaad11f12b95f197c91bc0875273ffffffffffffffffffffffffffffffffffffffff610990611b9d565b1660408201526102d26024359788606084015260443592836080820152608081526102c960a082611c75565b6109c4611c31565b612138565b346101b3575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b357610abc6040805190610a098183611c75565b600d82527f5472616e7366657252656c6179000000000000000000000000000000000000006020830152805190610a408183611c75565b600182527f31000000000000000000000000000000000000000000000000000000000000006020830152610ac9602091805193610a7d8486611c75565b5f85525f36813781519687967f0f00000000000000000000000000000000000000000000000000000000000000885260e08689015260e0880190611bee565b9186830390870152611bee565b4660608501523060808501525f60a085015283810360c08501528180845192838152019301915f5b828110610b0057505050500390f35b835185528695509381019392810192600101610af1565b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35760043567ffffffffffffffff81116101b3578060040160c07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc83360301126101b35760243567ffffffffffffffff81116101b357610ba8903690600401611bc0565b6044849392930193610bba8584611d1d565b905015610edf57610bca83611c54565b9160a4820135610c3b610c36610c25838773ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b67ffffffffffffffff8416906125e2565b6128f4565b6064830135906084840135610c508184612127565b610cd760a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b92610ce28a89611d1d565b9690896040519182995f915b818310610e5b5750505092610dac9592610db4989795926024610d13610d8d97611c54565b92019a80610d208d611c54565b9203902091939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b90601e9060429260405191611901835260208301526040820152012090565b958685611f7f565b5f5b610dc08685611d1d565b9050811015610e165780610e108588866020610e0886610df6610e01610dfc60019b610df6898f610df090611c54565b9b611d1d565b90611d71565b611c54565b958d611d1d565b013592611e70565b01610db6565b847f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b602073ffffffffffffffffffffffffffffffffffffffff866040519485521692a2005b9193819350610ed490610e74610dfc8760019587611d71565b6020610e81888888611d71565b01359190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b930190918c92610cee565b7f4485547a000000000000000000000000000000000000000000000000000000005f5260045ffd5b346101b35760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b3576004357effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811681036101b35761038a90602435903361225f565b346101b35760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b35761038a60043533612138565b346101b3575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b357611027604051610fe9604082611c75565b600781527f736c6964696e67000000000000000000000000000000000000000000000000006020820152604051918291602083526020830190611bee565b0390f35b346101b3577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360161010081126101b35760e0136101b35760e43567ffffffffffffffff81116101b357611083903690600401611bc0565b6111c561108e611dea565b916111bd61109a611c31565b93611104610c3660c43567ffffffffffffffff6110fc828a73ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b9116906125e2565b61111260a435608435612127565b61010061119c60a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b912090601e9060429260405191611901835260208301526040820152012090565b938484611f7f565b60443573ffffffffffffffffffffffffffffffffffffffff811681036101b3576024359073ffffffffffffffffffffffffffffffffffffffff821682036101b3577f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b9261125073ffffffffffffffffffffffffffffffffffffffff9284602095508360643592611e70565b6040519485521692a2005b346101b35760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b357611292611b9d565b6044359067ffffffffffffffff82116101b3576112b66112c0923690600401611bc0565b9160243590611f7f565b602060405160018152f35b346101b35760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101b357611302611dea565b60e43560601c9060f89082602082015261139960a06040517f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f81527fbfb6cd8481e6ee70e92da4b2c172485ea74790c3d55946e3c627b0875ac11db460208201527fc89efdaa54c0f20c7adf612882df0950f5a951637e0307cdcb4c672f298b8bc660408201524660608201523060808201522090565b9260405193606085016040525f945f9060015b15611ac1575b5f9580359060018260f81c910191828a15611a09575b50859291908260038316156119f4575b5060fb1c6020038201913560f882161c608089015260048116155f1461152c57506040915060208061146084848b73ffffffffffffffffffffffffffffffffffffffff61144261010083208d601e9060429260405191611901835260208301526040820152012090565b958261145860a08995015160c083015190612127565b015116611f7f565b835190815201825201965b879260808701518101809111610614579788903560f81c600216156114c1575b5060e08601805160010190527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff019691956113ac565b61150491985073ffffffffffffffffffffffffffffffffffffffff6060880151168673ffffffffffffffffffffffffffffffffffffffff60408a01511691611e70565b5f967fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff61148b565b906001810180926001833560f81c166119d1575b50506002813560f81c166119a1575b6004813560f81c16611971575b81813560f81c6008166117795760206115c581926101008c205b8c82916040936010893560f81c16611765575b5061144273ffffffffffffffffffffffffffffffffffffffff918585019b601e9060429260405191611901835260208301526040820152012090565b604051908152016040526020813560f81c16611685575b3560f81c6008166115ef575b509661146b565b73ffffffffffffffffffffffffffffffffffffffff60608801511661164f73ffffffffffffffffffffffffffffffffffffffff60208a015116929081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b9094929391935b8481106116675750505050506115e8565b8061167f601488930135841c823560601c8787611e70565b01611656565b9160406008915f8060e48c82601c6117187f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6116f973ffffffffffffffffffffffffffffffffffffffff60208160608901511697015116999060018235928360f81c82820135901c9360fb1c602003010190565b9290929060018235928360f81c82820135901c9360fb1c602003010190565b99908b519360208c01359263d505accf86526020860152308d860152606085015260808401528060ff1c601b0160a0840152893560c08401521660e082015201915af150019290506115dc565b803560f01c94506002019250611442611589565b50876117a5839081359160ff8360e81c166003601f8560eb1c1660340392838282019660f01c02010192565b919390604051928394915b8683106118f657505050926118f1836020959461183d6115c59587608073ffffffffffffffffffffffffffffffffffffffff60408c9b0151169101519190929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b0390208d73ffffffffffffffffffffffffffffffffffffffff86820151169173ffffffffffffffffffffffffffffffffffffffff6060830151169060a08301519160e060c085015194015194939173ffffffffffffffffffffffffffffffffffffffff60e096949281604051977fade540ac6b31c04c2c93a32147914286b5c7775975fea568045c8c3e8d62a1df89521660208801521660408601526060850152608084015260a083015260c08201522090565b611576565b9250928194959697985061196190601484930135851c90863560601c929173ffffffffffffffffffffffffffffffffffffffff60208301947fb9f07f6fc8b37ae832919ef52447d3e1c910459069b8cd0c0fd16b10d0401a0384521684526040820152606081209052565b93018a9796959493928d926117b0565b9061199060018235928360f81c82820135901c9360fb1c602003010190565b919060c0890190815118905261155c565b906119c060018235928360f81c82820135901c9360fb1c602003010190565b919060a0890190815118905261154f565b919350915060021661079a57816015869301913560601c60608901528a80611540565b803560601c60408b015260140192508b6113d8565b611a2f91929a508693509060018235928360f81c82820135901c9360fb1c602003010190565b999060e089015118918260e08a01528a3560f81c9a6001019260018c019b611a9c828b73ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b9167ffffffffffffffff16611ab09261277e565b611ab9906128f4565b9091926113c8565b3686106113b25783908787361490811591611b93575b5061079a5780604051037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa081019081602014611b67577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe09083604060207f367e073ce481f829982e4e38afcd839410d0bff29c9f4b33d6942ea3ffc9a9289601946020865260051c9101520190a2005b5050602060607f71ed0a768275994af299aae0bbf451857ec497f011f4efb5d42d76a1075b461b9201a2005b9050151583611ad7565b6004359073ffffffffffffffffffffffffffffffffffffffff821682036101b357565b9181601f840112156101b35782359167ffffffffffffffff83116101b357602083818601950101116101b357565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b60043573ffffffffffffffffffffffffffffffffffffffff811681036101b35790565b3573ffffffffffffffffffffffffffffffffffffffff811681036101b35790565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117611cb657604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b67ffffffffffffffff8111611cb657601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe1813603018212156101b3570180359067ffffffffffffffff82116101b357602001918160061b360383136101b357565b9190811015611d815760061b0190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146106145760010190565b60ff8111610614576001901b90565b604051610100810181811067ffffffffffffffff821117611cb6575f9160e0916040528281528260208201528260408201528260608201528260808201528260a08201528260c082015201526040519061010082016040527f2836511da3ebfb3243003b5805fb2d439dfcc67302e969b495c0f176542dadaa825260e060046020840137565b90929192604051926060528360405260601b602c526f23b872dd000000000000000000000000600c5260205f6064601c82855af1908160015f51141615611f74575b50905f60605260405215611ec35750565b73ffffffffffffffffffffffffffffffffffffffff903d610100811015611f6857611f64905b611ef561084782611ce3565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06020830191013682375f8251913e6040519384937f8df08a7e000000000000000000000000000000000000000000000000000000008552166004840152604060248401526044830190611bee565b0390fd5b50611f64610100611ee9565b3b153d17105f611eb2565b9173ffffffffffffffffffffffffffffffffffffffff831680156120265773ffffffffffffffffffffffffffffffffffffffff5f60405187806040146120875760411461205457505b161461204e577f1626ba7e000000000000000000000000000000000000000000000000000000009260209260405190858252600482015260648660248301978895604087528160448601528385013701915afa915114161561202657565b7f5cd5d233000000000000000000000000000000000000000000000000000000005f5260045ffd5b50505050565b905060408401355f1a60205260408481375b845f526020604060805f60015afa505f6060523d6060185190604052611fc8565b5090507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6020850135601b8160ff1c01602052853560405216606052612066565b4210156120ff5742156120d757565b7f3fb4e43f000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f203d82d8000000000000000000000000000000000000000000000000000000005f5260045ffd5b904210156120ff574211156120d757565b90612188818373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b9160405190604082019082821067ffffffffffffffff831117611cb6577f0e85dc3892fab2167a408160ecc7f52c90a0ccf341cd43aff6d297756061acf6936fffffffffffffffffffffffffffffffff67ffffffffffffffff60609573ffffffffffffffffffffffffffffffffffffffff95604052612220610c368a549a848c16845285602085019c60401c168c5284871690612968565b51167fffffffffffffffffffffffffffffffffffffffffffffffff000000000000000083161796511690604051968752602087015260408601521692a2565b925f938260081b916122d87fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff0084168373ffffffffffffffffffffffffffffffffffffffff165f525f60205277ffffffffffffffffffffffffffffffffffffffffffffffff60405f209160401c165f5260205260405f2090565b935f5b86811c801561239d57600116156123235761230c67ffffffffffffffff821667ffffffffffffff00871617876125e2565b600481101561237057600281146123485715612331575b61232c90611dae565b6122db565b9661232c9061233f89611ddb565b17979050612323565b7fcff9e251000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd5b50509450949250905081156124165773ffffffffffffffffffffffffffffffffffffffff6040917fec4be47add2a0b36be993bee18afe5555a599aad310ba87654a13fccf040f98c937effffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff84519616865260208601521692a2565b7f80e681ab000000000000000000000000000000000000000000000000000000005f5260045ffd5b604051919260e0830167ffffffffffffffff811184821017611cb6576040525f83525f606084015260c06125386125166124f473ffffffffffffffffffffffffffffffffffffffff6124d1816124ae8a9b8a01999060018235928360f81c82820135901c9360fb1c602003010190565b911660208b01529060018235928360f81c82820135901c9360fb1c602003010190565b911660408901529060018235928360f81c82820135901c9360fb1c602003010190565b9060808801529060018235928360f81c82820135901c9360fb1c602003010190565b9060a08701529060018235928360f81c82820135901c9360fb1c602003010190565b9490910152565b60e09293918060405195039384927f016e0447000000000000000000000000000000000000000000000000000000008752600487015e60e48501375a610100603f830483010111612598575f9260e4849301913090f490565b7f400d2fe4000000000000000000000000000000000000000000000000000000005f5260045ffd5b9067ffffffffffffffff8091169116039067ffffffffffffffff821161061457565b9081546fffffffffffffffffffffffffffffffff67ffffffffffffffff82169160401c1691819067ffffffffffffffff849116838110612773578381036127108110801590612762575b61275657600186821c1661274a5767ffffffffffffffff95869560808310156126f4575b505086547fffffffffffffffff00000000000000000000000000000000ffffffffffffffff167f80000000000000000000000000000000000000000000000000000000000000009285900360ff039290921c90921760401b77ffffffffffffffffffffffffffffffff000000000000000016178555505b16167fffffffffffffffffffffffffffffffffffffffffffffffff00000000000000008254161790555f90565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81908301810195509091011c9150807f800000000000000000000000000000000000000000000000000000000000000084612650565b50505050505050600390565b50505050505050600290565b5067ffffffffffffffff821161262c565b505050505050600190565b91908254916fffffffffffffffffffffffffffffffff67ffffffffffffffff84169360401c1691839167ffffffffffffffff84921660ff82168101908681106128e7578690039161271083108015906128d6575b6128c95760ff9081031691857fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff841b80941c911c1661274a5767ffffffffffffffff958695818303916080831015612891575b505050916fffffffffffffffffffffffffffffffff91846126c7940360ff031c171685907fffffffffffffffff00000000000000000000000000000000ffffffffffffffff77ffffffffffffffffffffffffffffffff000000000000000083549260401b169116179055565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81908301810196509091011c925081846126c7612825565b5050505050505050600290565b5067ffffffffffffffff82116127d2565b5050505050505050600190565b90600482101561237057811561296457506001811461293c57600214612348577fe323fd5d000000000000000000000000000000000000000000000000000000005f5260045ffd5b7f842da2c4000000000000000000000000000000000000000000000000000000005f5260045ffd5b9050565b9081549067ffffffffffffffff82168067ffffffffffffffff83161115612a4d5761299c67ffffffffffffffff91836125c0565b16612710811015612a44576fffffffffffffffffffffffffffffffff612a18918167ffffffffffffffff9560401c16901c1684907fffffffffffffffff00000000000000000000000000000000ffffffffffffffff77ffffffffffffffffffffffffffffffff000000000000000083549260401b169116179055565b167fffffffffffffffffffffffffffffffffffffffffffffffff00000000000000008254161790555f90565b50505050600290565b5050505060019056",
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
