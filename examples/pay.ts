// Pays through a relayer, with no ether, using the npm package's `pay`.
//
//   RELAYER_URL=http://127.0.0.1:8080 PAYER_KEY=0x… npx tsx examples/pay.ts TOKEN RECIPIENT SMALLEST_UNITS
//
// Set TRANSFERRELAY_API_KEY to be sponsored. Without it, the message includes the relayer's fee.
import { type Address, type Hex, maxUint128 } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { pay } from "../npm/src/pay.ts";

const { RELAYER_URL: relayer, PAYER_KEY, TRANSFERRELAY_API_KEY: apiKey } = process.env;
const [token, to, amount] = process.argv.slice(2) as [Address, Address, string?];
if (!relayer || !PAYER_KEY || !amount) throw new Error("set RELAYER_URL and PAYER_KEY, and give TOKEN RECIPIENT SMALLEST_UNITS");

// This trusts the relayer's chain, relay address and fee. If the relayer is not yours, set these values yourself.
const { chainId, relay } = (await (await fetch(`${relayer}/v1/info`)).json()) as { chainId: number; relay: Address };
const maxFee = apiKey ? 0n : maxUint128;

const signer = privateKeyToAccount(PAYER_KEY as Hex);
const report = await pay({ relayer, apiKey, signer, chainId, relay, token, payments: [{ to, amount: BigInt(amount) }], maxFee });
console.log(report.status, report.txHash ?? report.reason);
process.exitCode = report.status === "executed" ? 0 : 1;
