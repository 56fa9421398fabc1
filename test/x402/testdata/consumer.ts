// A user of the packed npm package, with x402's own client and server. It prints the nonce of its first tab.
import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { HTTPFacilitatorClient } from "@x402/core/server";
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { wrapFetchWithPaymentFromConfig } from "@x402/fetch";
import { paymentMiddleware, x402ResourceServer } from "@x402/hono";
import { Hono } from "hono";
import { pay } from "transferrelay-client";
import { TabClient } from "transferrelay-client/x402/client";
import { TabServer } from "transferrelay-client/x402/server";
import { createPublicClient, http } from "viem";
import { privateKeyToAccount } from "viem/accounts";

const { relayer, apiKey, rpcUrl, chainId, relay, token, payTo, keys, paywall, smartAccount } = JSON.parse(process.argv[2]);
const network = `eip155:${chainId}` as const;
const [first, second, third, fourth, fifth] = keys.map(privateKeyToAccount);

const auth = { Authorization: `Bearer ${apiKey}` };
const facilitator = new HTTPFacilitatorClient({ url: `${relayer}/x402`, createAuthHeaders: async () => ({ verify: auth, settle: auth, supported: auth }) });
const seller = new x402ResourceServer(facilitator).register(network, new TabServer({ credit: 50_000n, facilitator }));
const app = new Hono();
app.use(paymentMiddleware({ "/*": { accepts: { scheme: "transferrelay", network, price: { asset: token, amount: "10000" }, payTo } } }, seller));
app.get("/weather", (c) => c.text("sunny"));
let orders = 0;
app.post("/order", (c) => new Promise<Response>((resolve) => setTimeout(() => resolve(c.text(`order ${++orders}`)), 100)));
app.get("/broken", (c) => c.text("broken", 500));
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
await once(server, "listening");
const shop = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const stored = new Map<string, string>();
const storage = { getItem: (key: string) => stored.get(key) ?? null, setItem: (key: string, value: string) => stored.set(key, value) };
const wallet = { node: createPublicClient({ transport: http(rpcUrl) }), token, maxPrice: 10_000n, budget: 60_000n, storage };
function buyer(client: TabClient | ExactEvmScheme) {
  const paying = wrapFetchWithPaymentFromConfig(client instanceof TabClient ? client.fetch : fetch, { schemes: [{ network, client }], spendControls: { allowedAssets: true } });
  return async (url: string, method = "GET") => (await paying(url, { method })).status;
}

// Five requests on credit, and a sixth after a restart that settles the tab.
let get = buyer(new TabClient({ ...wallet, signer: first }));
assert.equal(await get(`${shop}/weather`), 200);
assert.equal(await get(`${shop}/broken`), 500);
assert.deepEqual(await Promise.all([1, 2, 3, 4].map(() => get(`${shop}/weather`))), [200, 200, 200, 200]);
get = buyer(new TabClient({ ...wallet, signer: first }));
assert.equal(await get(`${shop}/weather`), 200);
await assert.rejects(get(`${shop}/weather`), /0 of the budget is left/);
await assert.rejects(buyer(new TabClient({ ...wallet, signer: second, maxPrice: 9_999n }))(`${shop}/weather`), /maxPrice is 9999/);

// Requests past the credit close the tab, and still each handler runs once.
const post = buyer(new TabClient({ ...wallet, signer: fifth, budget: 300_000n }));
assert.deepEqual(new Set(await Promise.all(Array.from({ length: 10 }, () => post(`${shop}/order`, "POST")))), new Set([200]));
assert.equal(orders, 10);

for (const terms of [{ credit: 1n, dailyCredit: 0n }, { credit: -1n }, { credit: 0.5 }, { settleAfterMs: 1e12 }, { facilitator: undefined }]) {
  assert.throws(() => new TabServer({ facilitator, ...(terms as object) }), new RegExp(Object.keys(terms).at(-1)!));
}
for (const edit of [{ maxPrice: "0.01" }, { maxPrice: undefined }, { budget: 5 }, { storage: undefined }]) {
  assert.throws(() => new TabClient({ ...wallet, signer: first, ...(edit as object) }), new RegExp(Object.keys(edit)[0]));
}

// Our own paywall, which gives no credit, in both schemes.
assert.equal(await buyer(new TabClient({ ...wallet, signer: second }))(paywall), 200);
assert.equal(await buyer(new ExactEvmScheme(third))(paywall), 200);

// A smart account pays on a tab once it has approved the relay. Any other contract is told to.
assert.equal(await buyer(new TabClient({ ...wallet, signer: { address: smartAccount, signTypedData: second.signTypedData } }))(paywall), 200);
await assert.rejects(buyer(new TabClient({ ...wallet, signer: { address: token, signTypedData: second.signTypedData } }))(paywall), /approve the relay from it/);

const order = { relayer, apiKey, signer: fourth, chainId, relay, token, payments: [{ to: payTo, amount: 10_000n }], reference: "order 1" };
await assert.rejects(pay({ ...order, relay: payTo }), /another chain or relay/);
const [paid, again] = [await pay(order), await pay(order)];
assert.deepEqual([paid.status, again.status, again.id], ["executed", "executed", paid.id]);

console.log(JSON.parse([...stored.values()][0]).payees[0].tabs[0].nonce);
process.exit();
