// What a tab's payer reads from its own node.
import { type Address, type Hex, type PublicClient, type TypedDataDomain, domainSeparator, erc20Abi, keccak256, parseAbi } from "viem";
import { variants } from "./relay.ts";

/** The part of viem's public client that is used. */
export type Node = Pick<PublicClient, "getBlock" | "getChainId" | "getCode" | "getContractEvents" | "readContract">;

const abi = parseAbi([
  "function isSignerNonceConsumed(address, uint256) view returns (bool)",
  "event Executed(address indexed from, bytes32 id)",
  "event ExecutedMany(address indexed from, bytes32[] ids)",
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

/** Returns the ids of a payer's messages that a relay executed in some blocks. */
export async function executedIds(node: Node, relay: Address, from: Address, fromBlock: bigint, toBlock: bigint): Promise<Set<Hex>> {
  const filter = { address: relay, abi, args: { from }, fromBlock, toBlock, strict: true } as const;
  const [single, many] = await Promise.all([node.getContractEvents({ ...filter, eventName: "Executed" }), node.getContractEvents({ ...filter, eventName: "ExecutedMany" })]);
  return new Set([...single.map(({ args }) => args.id), ...many.flatMap(({ args }) => args.ids)]);
}

export const allowanceOf = (node: Node, token: Address, payer: Address, relay: Address) =>
  node.readContract({ address: token, abi: erc20Abi, functionName: "allowance", args: [payer, relay] });

/** Returns the token's EIP-712 domain, and the payer's next permit nonce. */
export async function permitTerms(node: Node, chainId: number, token: Address, payer: Address): Promise<{ domain: TypedDataDomain; nonce: bigint }> {
  const missing = () => undefined;
  const [code, name, declared, separator, nonce] = await Promise.all([
    node.getCode({ address: payer }),
    node.readContract({ address: token, abi: erc20Abi, functionName: "name" }),
    node.readContract({ address: token, abi, functionName: "version" }).catch(missing),
    node.readContract({ address: token, abi, functionName: "DOMAIN_SEPARATOR" }).catch(missing),
    node.readContract({ address: token, abi, functionName: "nonces", args: [payer] }).catch(missing),
  ]);
  // Under EIP-7702 an account has code, and still has its key.
  if (code && !code.startsWith("0xef0100")) throw new Error("the allowance is too low, and a smart account cannot sign a permit: approve the relay from it first");
  const candidates = [declared, "1", "2", undefined].map((version) => ({ name, ...(version && { version }), chainId, verifyingContract: token }));
  const domain = candidates.find((domain) => domainSeparator({ domain }) === separator);
  if (!domain || nonce === undefined) throw new Error("the allowance is too low, and the token takes no permit that this client knows: approve the relay first");
  return { domain, nonce };
}
