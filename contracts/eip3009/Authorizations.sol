// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev A call of `transferWithAuthorization`, laid out as the token takes it. One serves a run of authorizations.
struct TokenCall {
    uint256 selector;
    uint256 from;
    address to;
    uint256 value;
    uint256 validAfter;
    uint256 validBefore;
    uint256 nonce;
    uint256 v;
    uint256 r;
    uint256 s;
}

/// @title Submits packed EIP-3009 authorizations to their token
/// @dev The fields of an authorization lie back to back:
///
///     flags        1 byte
///     from         20 bytes
///     nonce        32 bytes
///     terms        with NEW_TERMS only, since otherwise they are those of the authorization before: value,
///                  validAfter and validBefore, each as a byte for its length and then that many bytes, big-endian
///     signature    the 64 bytes of EIP-2098; or with AS_BYTES, a length in two bytes and then that many bytes
///
/// Nothing is validated here. Whatever malformed bytes decode to, the token refuses it unless the payer signed it.
library Authorizations {
    uint256 private constant NEW_TERMS = 1;
    uint256 private constant AS_BYTES = 2;

    /// @dev transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,uint8,bytes32,bytes32)
    uint256 private constant WITH_V_R_S = 0xe3ee160e;
    /// @dev transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,bytes), for smart accounts
    bytes4 private constant WITH_BYTES = 0xcf092995;

    /// @notice Begins a run of authorizations to one recipient.
    /// @return c To be passed to `submit` for each of them.
    /// @return start Where they start in the calldata.
    function begin(address to, bytes calldata packed) internal pure returns (TokenCall memory c, uint256 start) {
        (c.selector, c.to) = (WITH_V_R_S, to);
        assembly ("memory-safe") {
            start := packed.offset
        }
    }

    /// @notice Submits the authorization at `p`. It copies no return data, so a token cannot make it use more gas.
    /// @return ok Whether the call succeeded.
    /// @return next Where the next authorization starts.
    function submit(TokenCall memory c, address token, uint256 gasCap, uint256 p)
        internal
        returns (bool ok, uint256 next)
    {
        unchecked {
            uint256 flags = _word(p) >> 248;
            c.from = _word(p + 1) >> 96;
            c.nonce = _word(p + 21);
            p += 53;
            if (flags != 0) {
                if (flags & NEW_TERMS != 0) {
                    (c.value, p) = _number(p);
                    (c.validAfter, p) = _number(p);
                    (c.validBefore, p) = _number(p);
                }
                if (flags & AS_BYTES != 0) return _submitAsBytes(c, token, gasCap, p);
            }
            uint256 parityAndS = _word(p + 32);
            c.v = 27 + (parityAndS >> 255);
            c.r = _word(p);
            c.s = (parityAndS << 1) >> 1;
            next = p + 64;
        }
        assembly ("memory-safe") {
            // The last 4 bytes of the first word, and the nine words after it.
            ok := call(gasCap, token, 0, add(c, 28), 292, 0, 0)
        }
    }

    function _submitAsBytes(TokenCall memory c, address token, uint256 gasCap, uint256 p)
        private
        returns (bool ok, uint256 next)
    {
        next = p + 2 + (_word(p) >> 240);
        bytes memory input = abi.encodeWithSelector(
            WITH_BYTES, c.from, c.to, c.value, c.validAfter, c.validBefore, c.nonce, msg.data[p + 2:next]
        );
        assembly ("memory-safe") {
            ok := call(gasCap, token, 0, add(input, 32), mload(input), 0, 0)
            mstore(0x40, input) // frees it, so that long signatures do not add up to costly memory
        }
    }

    function _number(uint256 p) private pure returns (uint256 value, uint256 next) {
        unchecked {
            uint256 size = _word(p) >> 248;
            return (_word(p + 1) >> (256 - 8 * size), p + 1 + size);
        }
    }

    function _word(uint256 p) private pure returns (uint256 word) {
        assembly ("memory-safe") {
            word := calldataload(p)
        }
    }
}
