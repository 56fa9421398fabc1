// What a tab's payer reads from its own node.
import { type Address, type PublicClient, type TypedDataDomain, domainSeparator, erc20Abi, keccak256, parseAbi } from "viem";
import { variants } from "./relay.ts";

/** The part of viem's public client that is used. */
export type Node = Pick<PublicClient, "getBlock" | "getChainId" | "getCode" | "readContract">;

const abi = parseAbi([
  "function isSignerNonceConsumed(address, uint256) view returns (bool)",
  "function DOMAIN_SEPARATOR() view returns (bytes32)",
  "function nonces(address) view returns (uint256)",
  "function version() view returns (string)",
]);

/** Refuses a relay whose code is not TransferRelay's, since it could do anything with an allowance. */
export async function variantOf(node: Node, relay: Address) {
  const variant = variants[keccak256((await node.getCode({ address: relay })) ?? "0x")];
  if (!variant) throw new Error(`the code at ${relay} is not that of a relay that this release knows`);
  return variant;
}

export const isSpent = (node: Node, relay: Address, payer: Address, nonce: bigint, blockNumber?: bigint) =>
  node.readContract({ address: relay, abi, functionName: "isSignerNonceConsumed", args: [payer, nonce], blockNumber });

export const allowanceOf = (node: Node, token: Address, payer: Address, relay: Address) =>
  node.readContract({ address: token, abi: erc20Abi, functionName: "allowance", args: [payer, relay] });

/** Returns the token's EIP-712 domain, and the payer's next permit nonce. */
export async function permitTerms(node: Node, chainId: number, token: Address, payer: Address): Promise<{ domain: TypedDataDomain; nonce: bigint }> {
  const missing = () => undefined;
  const [name, declared, separator, nonce] = await Promise.all([
    node.readContract({ address: token, abi: erc20Abi, functionName: "name" }),
    node.readContract({ address: token, abi, functionName: "version" }).catch(missing),
    node.readContract({ address: token, abi, functionName: "DOMAIN_SEPARATOR" }).catch(missing),
    node.readContract({ address: token, abi, functionName: "nonces", args: [payer] }).catch(missing),
  ]);
  const candidates = [declared, "1", "2", undefined].map((version) => ({ name, ...(version && { version }), chainId, verifyingContract: token }));
  const domain = candidates.find((domain) => domainSeparator({ domain }) === separator);
  if (!domain || nonce === undefined) throw new Error("the allowance is too low, and the token takes no permit that this client knows: approve the relay first");
  return { domain, nonce };
}
