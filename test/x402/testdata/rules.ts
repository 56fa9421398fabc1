// Checks the packed TabClient against a seller who keeps every payment, and answers as each check says.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { wrapFetchWithPaymentFromConfig } from "@x402/fetch";
import { TabClient, type Wallet } from "transferrelay-client/x402/client";
import { type Address, type Hex, createWalletClient, http, parseAbi, publicActions } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";

const { rpcUrl, chainId, relay, token, payTo, submitter } = JSON.parse(process.argv[2]);
const network = `eip155:${chainId}` as const;
const node = createWalletClient({ account: privateKeyToAccount(submitter), transport: http(rpcUrl), pollingInterval: 20 }).extend(publicActions);
const abi = parseAbi([
  "function mint(address, uint256)",
  "function permit(address, address, uint256, uint256, uint8, bytes32, bytes32)",
  "function executeTransferMessage((address, address, address, uint256, uint256, uint256, uint256), bytes)",
]);
const send = async (address: Address, functionName: any, args: any) =>
  assert.equal((await node.waitForTransactionReceipt({ hash: await node.writeContract({ address, abi, functionName, args, chain: null }) })).status, "success");

interface Payload {
  from: Address;
  total: string;
  validBefore: string;
  nonce: string;
  signature: Hex;
  secret: string;
  permit?: { value: string; deadline: string; signature: Hex };
  settleNow?: boolean;
}

/** The seller. Each payment gets the next of its answers: a reason for a refusal, "drop", "redirect", or by default success. */
const honest = { scheme: "transferrelay", network, asset: token, amount: "10", payTo, maxTimeoutSeconds: 60, extra: { relay, credit: "1000" } as object };
let [required, kept, answers] = [honest, [] as Payload[], [] as (string | Promise<string>)[]];
const server = createServer(async (request, response) => {
  const reply = (status: number, name: string, value: object) => response.writeHead(status, { [name]: btoa(JSON.stringify(value)) }).end();
  const header = request.headers["payment-signature"] as string | undefined;
  const payload: Payload | undefined = header && JSON.parse(atob(header)).payload;
  const answer = request.url === "/moved" ? "redirect" : payload?.signature ? (kept.push(payload), await answers.shift()) : "payment_required";
  if (answer === "drop") return response.destroy();
  if (answer === "redirect") return response.writeHead(302, { location: "/" }).end();
  if (answer === "closed late") return reply(402, "payment-response", { success: false, errorReason: "tab_closed", transaction: "", network });
  if (answer) return reply(402, "payment-required", { x402Version: 2, error: answer, resource: { url }, accepts: [required] });
  reply(200, "payment-response", { success: true, transaction: "", network, extra: { closesInMs: "3600000", total: "999" } });
}).listen(0, "127.0.0.1");
await once(server, "listening");
const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const totals = () => kept.map(({ total }) => Number(total));

/** Executes a payment that the seller has kept. */
async function take({ from, total, validBefore, nonce, signature, permit }: Payload) {
  const { value, deadline, signature: s } = permit!;
  await send(token, "mint", [from, 1000]);
  await send(token, "permit", [from, relay, value, deadline, Number(`0x${s.slice(130)}`), s.slice(0, 66), `0x${s.slice(66, 130)}`]);
  await send(relay, "executeTransferMessage", [[from, payTo, token, total, 0, validBefore, nonce], signature]);
}

const storageOf = (stored: Map<string, string>) => ({ stored, getItem: (key: string) => stored.get(key) ?? null, setItem: (key: string, value: string) => stored.set(key, value) });

/** Starts a check, with a new payer. */
function begin(budget: bigint) {
  [required, kept, answers] = [honest, [], []];
  return { signer: privateKeyToAccount(generatePrivateKey()), node, token, maxPrice: 20n, budget, storage: storageOf(new Map()) };
}

/** Returns a function that gets the status, or the error's text, while the seller gives some answers. */
function buyer(wallet: Wallet) {
  const client = new TabClient(wallet);
  const paying = wrapFetchWithPaymentFromConfig(client.fetch, { schemes: [{ network, client }], spendControls: { allowedAssets: true } });
  const at = (path: string, method = "GET") => paying(url + path, { method }).then(({ status }) => `${status}`, String);
  return Object.assign((...next: typeof answers) => (answers.push(...next), at("/")), { at, client });
}

async function paymentArrives() {
  for (const count = kept.length; kept.length === count; ) await new Promise((resolve) => setTimeout(resolve, 5));
}

{
  // It signs only within its limits, never adopts a seller's total, and stores each total before it signs it.
  const wallet = begin(50n);
  const get = buyer(wallet);
  for (const [edit, want] of [
    [{ extra: { relay: token } }, /not that of a relay/],
    [{ asset: payTo }, /pays only in/],
    [{ amount: "21" }, /maxPrice is 20/],
    [{ payTo: token }, /would be lost/],
  ] as const) {
    required = { ...honest, ...edit };
    assert.match(await get(), want);
  }
  required = honest;
  assert.match(await get.at("/moved"), /never follows a redirect/);
  assert.match(await buyer({ ...wallet, storage: { getItem: () => null, setItem: () => Promise.reject(new Error("disk full")) } })(), /disk full/);
  assert.deepEqual([await get("redirect"), await get(), await get()], ["302", "200", "200"]);
  assert.deepEqual([totals(), kept[2].permit?.value], [[10, 10, 20], "50"]);
}
{
  // Clients with one storage take turns, and share one tab and one budget.
  const wallet = begin(60n);
  const clients = [buyer(wallet), buyer(wallet), buyer(wallet)];
  const results = await Promise.all([...clients, ...clients, ...clients].map((get) => get()));
  assert.deepEqual(results.map((result) => result.replace(/.*0 of the budget is left/, "over")).sort(), [..."123456"].map(() => "200").concat("over", "over", "over"));
  assert.deepEqual([totals().sort(), new Set(kept.map(({ nonce }) => nonce)).size], [[10, 20, 30, 40, 50, 60], 1]);
  assert.match([...new Set(kept.map(({ secret }) => secret))].join(), /^0x[0-9a-f]{32}$/, "all of a tab's totals have its one secret");
}
{
  // A payment that got no response is presented again, after a dropped connection or a crash, and while the seller holds it.
  const wallet = begin(10n);
  required = { ...honest, extra: { relay } };
  const get = buyer(wallet);
  assert.match(await get("drop"), /fetch failed/);
  void get(new Promise(() => {}));
  await paymentArrives();
  await take(kept[0]);
  const restarted = buyer({ ...wallet, storage: storageOf(new Map(wallet.storage.stored)), lock: (_, work) => work() });
  assert.deepEqual([await restarted("settlement_pending"), await restarted("payment_reserved", "payment_reserved")], ["402", "200"]);
  assert.deepEqual([kept.length, new Set(kept.map(({ signature }) => signature)).size, restarted.client.spent], [6, 1, 10n]);
}
{
  // It uses a failed amount again. What the chain shows was served and not paid goes on the next tab, once.
  const get = buyer(begin(200n));
  for (const [amount, answer] of [["10", ""], ["10", "trouble"], ["10", ""], ["10", "trouble"], ["3", ""]]) {
    required = { ...honest, amount };
    await get(answer);
  }
  await take(kept[2]);
  required = honest;
  assert.deepEqual([await get("nonce_spent"), await get(), await get()], ["200", "200", "200"]);
  assert.deepEqual([totals(), get.client.spent], [[10, 20, 20, 30, 23, 33, 10, 13, 23], 53n]);
}
{
  // A seller who takes a payment and refuses it gets no second one for that request.
  const get = buyer(begin(100n));
  const takeAndRefuse = paymentArrives().then(() => take(kept[0])).then(() => "tab_closed");
  assert.deepEqual([await get(takeAndRefuse), totals()], ["402", [10]]);
}
{
  // A refusal that came after the handler repeats a GET, and not a POST. A lost response is told of.
  const warnings: string[] = [];
  const get = buyer({ ...begin(100n), warn: (sentence) => warnings.push(sentence) });
  answers.push("closed late");
  assert.deepEqual([await get.at("/", "POST"), await get("closed late"), kept.length], ["402", "200", 3]);
  await get("drop");
  assert.deepEqual([await get("duplicate_settlement"), warnings.length], ["200", 1]);
}
{
  // A larger permit asks to be used first if another seller relies on a smaller one, which would void it.
  const wallet = begin(10n);
  await buyer(wallet)();
  required = { ...honest, payTo: node.account.address };
  await buyer({ ...wallet, budget: 30n })();
  assert.deepEqual(kept.map(({ permit, settleNow }) => [permit?.value, settleNow]), [["10", undefined], ["30", true]]);
}
{
  // It takes an offered nonce only from another issuer, and only once. Otherwise each seller has a lane.
  const wallet = begin(100n);
  const [get, issued] = [buyer(wallet), (BigInt(payTo) << 96n) | 7n];
  const offers = [(BigInt(wallet.signer.address) << 96n) | 7n, issued, issued, 1n << 256n];
  for (const nonce of offers) {
    required = { ...honest, payTo: privateKeyToAccount(generatePrivateKey()).address, extra: { ...honest.extra, offers: true, nonce: `${nonce}` } };
    assert.equal(await get(), "200");
  }
  assert.deepEqual(kept.map(({ nonce }, i) => nonce === `${offers[i]}`), [false, true, false, false]);
  assert.equal(new Set(kept.map(({ nonce }) => BigInt(nonce) >> 8n)).size, 4);
}
{
  // It retries once, and a refused total counts against the budget until its nonce is spent or has expired.
  const get = buyer(begin(40n));
  assert.deepEqual([await get(), await get("tab_closed", "tab_closed"), totals()], ["200", "402", [10, 20, 10]]);
  assert.match(await get("tab_closed"), /0 of the budget is left/);
  await take(kept[0]); // so its second total never can be
  assert.equal(await get(), "200");
  assert.match(await get(), /0 of the budget is left/);
  await node.request({ method: "evm_increaseTime", params: [7200] } as any); // the one that it retried with has expired
  await send(token, "mint", [payTo, 1]);
  assert.equal(await get(), "200");
}
process.exit();
