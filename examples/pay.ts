// Pays through a relayer, with no ether: prepare, sign, post, poll.
//
//   RELAYER_URL=http://127.0.0.1:8080 PAYER_KEY=0x… npx tsx examples/pay.ts TOKEN RECIPIENT SMALLEST_UNITS
//
// Set TRANSFERRELAY_API_KEY to be sponsored. Without it, the prepared message includes the relayer's fee.
import { setTimeout } from "node:timers/promises";
import type { Hex, TypedDataDefinition } from "viem";
import { privateKeyToAccount } from "viem/accounts";

interface Report {
  id: Hex;
  status: "open" | "queued" | "submitted" | "executed" | "cancelled" | "expired" | "superseded" | "rejected" | "unknown";
  reason: string;
  txHash?: Hex;
}

interface Prepared {
  typedData: TypedDataDefinition;
  approval: "none" | "permit" | "transaction";
  permit?: TypedDataDefinition;
}

const { RELAYER_URL, PAYER_KEY, TRANSFERRELAY_API_KEY: apiKey } = process.env;
const [token, to, amount] = process.argv.slice(2);
if (!RELAYER_URL || !PAYER_KEY || !amount) throw new Error("set RELAYER_URL and PAYER_KEY, and give TOKEN RECIPIENT SMALLEST_UNITS");
// This signs whatever the relayer prepares. For a relayer that is not yours, use a wallet that shows it.
const payer = privateKeyToAccount(PAYER_KEY as Hex);

async function call<T>(path: string, body?: unknown): Promise<T> {
  const response = await fetch(`${RELAYER_URL}/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(apiKey && { Authorization: `Bearer ${apiKey}` }) },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return (await response.json()) as T;
}

const { typedData, approval, permit } = await call<Prepared>("prepare", {
  payer: payer.address,
  token,
  payments: [{ to, amount }],
});
if (approval === "transaction") throw new Error("this token takes no permit: approve the relay first");

const signed = {
  ...typedData,
  signature: await payer.signTypedData(typedData),
  permit: permit && {
    value: permit.message.value,
    deadline: permit.message.deadline,
    signature: await payer.signTypedData(permit),
  },
};

// After a failure, post this same message again: a newly prepared one could pay a second time.
let [report] = await call<Report[]>("messages", [signed]);
while (report.status === "queued" || report.status === "submitted") {
  await setTimeout(500);
  report = await call<Report>(`messages/${report.id}`);
}
console.log(report.status, report.txHash ?? report.reason);
process.exitCode = report.status === "executed" ? 0 : 1;
