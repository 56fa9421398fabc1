// Does the web app's part of the manual. It creates a Safe that needs two of three development accounts and prints
// its address. Given that address, it executes the transaction or the Transaction Builder file on standard input.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type Address, type Hex, concat, encodeFunctionData, encodePacked, keccak256, parseAbi, size, toHex } from "viem";
import { createSafe, deployArtifact, executeAsSafe } from "./safe.ts";
import { account, chainId } from "./support.ts";

/** The text of which the Transaction Builder takes a file's checksum. */
function canonical(value: any): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${JSON.stringify(keys)}${keys.map((key) => `${canonical(value[key])},`).join("")}}`;
}

/** Checks a file as the Builder does, and joins its calls into one. */
async function imported(file: any) {
  const { checksum, ...meta } = file.meta;
  assert.equal(checksum, keccak256(toHex(canonical({ ...file, meta: { ...meta, name: null } }))));
  assert.equal(file.chainId, String(chainId));
  const calls: Hex[] = file.transactions.map(({ to, value, data }: any) =>
    encodePacked(["uint8", "address", "uint256", "uint256", "bytes"], [0, to, BigInt(value), BigInt(size(data)), data]),
  );
  const data = encodeFunctionData({ abi: parseAbi(["function multiSend(bytes)"]), args: [concat(calls)] });
  return { to: await deployArtifact("libraries/MultiSendCallOnly"), data, delegate: true };
}

const owners = [account(1), account(2), account(3)];
const safe = process.argv[2] as Address | undefined;
if (safe) {
  const input = JSON.parse(readFileSync(0, "utf8"));
  await executeAsSafe(safe, owners.slice(1), input.transactions ? await imported(input) : input);
} else {
  console.log(await createSafe(owners.map(({ address }) => address), 2));
}
