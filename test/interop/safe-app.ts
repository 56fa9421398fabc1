// Does the web app's part of docs/wallets.md. It creates a Safe that needs two of three development
// accounts and prints its address, or, given that address, executes the transaction on standard input.
import { readFileSync } from "node:fs";
import type { Address } from "viem";
import { createSafe, executeAsSafe } from "./safe.ts";
import { account } from "./support.ts";

const owners = [account(1), account(2), account(3)];
const safe = process.argv[2] as Address | undefined;
if (safe) {
  await executeAsSafe(safe, owners.slice(1), JSON.parse(readFileSync(0, "utf8")));
} else {
  console.log(await createSafe(owners.map(({ address }) => address), 2));
}
