// What the relay contracts sign and store.
import type { Address, Hex, TypedDataDefinition } from "viem";

/** Signs for one account. viem's local accounts are signers. */
export interface Signer {
  address: Address;
  signTypedData(data: TypedDataDefinition): Promise<Hex>;
}

/** The variants, by the hash of their code. */
export const variants: Record<Hex, "naive" | "bitmap" | "sliding" | "shared" | undefined> = {
  "0x930f05c7cc6288e50527d5818ae54a3d7627ccb2c39f0bfd9f12f826d79b5c7e": "naive",
  "0xe5c8519786cc6fd096ac4cdb532d46d44efaff3ec95a245e0cc2cebc2c2a858a": "bitmap",
  "0xdc5b3eec761ce6e4efceacef3c451c8d07fe6c4bef2d085be11df646a7f82f9b": "sliding",
  "0xcb44a87a21ff8febe2d3c2ec4d44078d187e277bfe0f9e7824720d5bfaa0f47d": "shared",
};

const struct = (members: string) => members.split(",").map((member) => ({ type: member.split(" ")[0], name: member.split(" ")[1] }));

export const messageTypes = {
  TransferMessage: struct("address from,address to,address token,uint256 amount,uint256 validAfter,uint256 validBefore,uint256 nonce"),
  PayoutMessage: struct("address from,address token,Payment[] payments,uint256 validAfter,uint256 validBefore,uint256 nonce"),
  Payment: struct("address to,uint256 amount"),
};

export const permitTypes = { Permit: struct("address owner,address spender,uint256 value,uint256 nonce,uint256 deadline") };

export const relayDomain = (chainId: number, relay: Address) => ({ name: "TransferRelay", version: "1", chainId, verifyingContract: relay });
