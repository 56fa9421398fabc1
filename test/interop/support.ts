// What the tests share: the chain at ETH_RPC_URL, the command at TRANSFERRELAY, and the types as the docs give them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Abi, type Address, type Hex, createWalletClient, erc20Abi, http, publicActions, toHex } from "viem";
import { mnemonicToAccount, privateKeyToAccount } from "viem/accounts";

export const variants = ["naive", "bitmap", "sliding", "shared"] as const;
export type Variant = (typeof variants)[number];

export const types = {
  TransferMessage: fields(
    "address from,address to,address token,uint256 amount,uint256 validAfter,uint256 validBefore,uint256 nonce",
  ),
  PayoutMessage: fields(
    "address from,address token,Payment[] payments,uint256 validAfter,uint256 validBefore,uint256 nonce",
  ),
  Payment: fields("address to,uint256 amount"),
  Cancellation: fields("address from,uint248 word,uint256 mask,uint256 deadline"),
  WindowMove: fields("address from,uint256 nonce,uint256 deadline"),
};

function fields(list: string) {
  return list.split(",").map((field) => ({ type: field.split(" ")[0], name: field.split(" ")[1] }));
}

/** Returns an account of the development mnemonic. The first ten have ether. */
export function account(addressIndex: number) {
  const derived = mnemonicToAccount("test test test test test test test test test test test junk", { addressIndex });
  const key = toHex(derived.getHdKey().privateKey!);
  return { ...privateKeyToAccount(key), key };
}
export type Account = ReturnType<typeof account>;

export const submitter = account(0);
export const chain = createWalletClient({
  transport: http(process.env.ETH_RPC_URL ?? assert.fail("ETH_RPC_URL is not set")),
  pollingInterval: 10,
  cacheTime: 0,
}).extend(publicActions);
export const chainId = await chain.getChainId();
export const tomorrow = BigInt(Math.floor(Date.now() / 1000) + 86_400);

/** Mines a transaction that must succeed. */
export async function send(transaction: { to?: Address; data?: Hex; value?: bigint }, from: Account = submitter) {
  const hash = await chain.sendTransaction({ ...transaction, account: from, chain: null });
  const receipt = await chain.waitForTransactionReceipt({ hash });
  assert.equal(receipt.status, "success");
  return receipt;
}

export const balanceOf = (token: Address, owner: Address) =>
  chain.readContract({ address: token, abi: erc20Abi, functionName: "balanceOf", args: [owner] });

export const domainOf = (relay: Address) => ({ name: "TransferRelay", version: "1", chainId, verifyingContract: relay });

export const readJSON = (path: string) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));

export const abiOf = (variant: Variant): Abi =>
  readJSON(`abi/${variant[0].toUpperCase()}${variant.slice(1)}TransferRelay.json`);

let addresses = 0n;
/** Returns an address that has had nothing yet. */
export const newAddress = () => toHex(0x10000n + addresses++, { size: 20 });

export const jsonLines = (objects: unknown[]) =>
  objects.map((object) => JSON.stringify(object, (_, v) => (typeof v === "bigint" ? `${v}` : v))).join("\n");

/** Runs the command with --json, and returns the objects that it prints. A key of null gives it none. */
export function transferrelay(
  command: string,
  { key = submitter as Account | null, input = "", exitCode = 0 } = {},
): any[] {
  const { status, stdout, stderr } = spawnSync(process.env.TRANSFERRELAY!, [...command.split(" "), "--json", "--yes"], {
    env: { ...process.env, TRANSFERRELAY_PRIVATE_KEY: key?.key },
    cwd: process.env.HOME,
    encoding: "utf8",
    input,
  });
  assert.equal(status, exitCode, `transferrelay ${command}\n${stderr}${stdout}`);
  return stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

export const submit = (documents: unknown[], exitCode = 0) =>
  transferrelay("submit -", { input: jsonLines(documents), exitCode });

export const deploy = (variant: Variant): Address => transferrelay(`deploy --variant ${variant}`)[0].address;

export const deployToken = (): Address => transferrelay("deploy --faucet-token")[0].address;
