// Safe 1.4.1, from its makers' compiled artifacts, and what its web app does for the owners.
import { type Address, type Hex, concat, encodeFunctionData, parseEventLogs, zeroAddress } from "viem";
import { type Account, chain, chainId, readJSON, send } from "./support.ts";

function artifact(path: string) {
  return readJSON(`node_modules/@safe-global/safe-contracts/build/artifacts/contracts/${path}.sol/${path.split("/").at(-1)}.json`);
}
const { abi } = artifact("Safe");

export async function deployArtifact(path: string) {
  return (await send({ data: artifact(path).bytecode })).contractAddress!;
}

export async function createSafe(owners: Address[], threshold: number): Promise<Address> {
  const singleton = await deployArtifact("Safe");
  const handler = await deployArtifact("handler/CompatibilityFallbackHandler");
  const factory = await deployArtifact("proxies/SafeProxyFactory");
  const factoryAbi = artifact("proxies/SafeProxyFactory").abi;
  const args = [owners, threshold, zeroAddress, "0x", handler, zeroAddress, 0, zeroAddress];
  const setup = encodeFunctionData({ abi, functionName: "setup", args });
  const data = encodeFunctionData({ abi: factoryAbi, functionName: "createProxyWithNonce", args: [singleton, setup, 0] });
  const { logs } = await send({ to: factory, data });
  const [{ args: created }]: any[] = parseEventLogs({ abi: factoryAbi, logs, eventName: "ProxyCreation" });
  return created.proxy;
}

/** A Safe takes its owners' signatures end to end, in the order of their addresses. */
async function joinSignatures(owners: Account[], sign: (owner: Account) => Promise<Hex>) {
  return concat(await Promise.all(owners.toSorted((a, b) => (BigInt(a.address) < BigInt(b.address) ? -1 : 1)).map(sign)));
}

/** Returns the Safe's ERC-1271 signature of a digest. */
export const signAsSafe = (safe: Address, owners: Account[], digest: Hex) =>
  joinSignatures(owners, (owner) =>
    owner.signTypedData({
      domain: { chainId, verifyingContract: safe },
      types: { SafeMessage: [{ name: "message", type: "bytes" }] },
      primaryType: "SafeMessage",
      message: { message: digest },
    }),
  );

export async function executeAsSafe(safe: Address, owners: Account[], call: { to: Address; data: Hex; delegate?: boolean }) {
  const transaction = [call.to, 0, call.data, call.delegate ? 1 : 0, 0, 0, 0, zeroAddress, zeroAddress];
  const nonce = await chain.readContract({ address: safe, abi, functionName: "nonce" });
  const args = [...transaction, nonce];
  const hash = (await chain.readContract({ address: safe, abi, functionName: "getTransactionHash", args })) as Hex;
  const signatures = await joinSignatures(owners, (owner) => owner.sign({ hash }));
  await send({ to: safe, data: encodeFunctionData({ abi, functionName: "execTransaction", args: [...transaction, signatures] }) });
}
