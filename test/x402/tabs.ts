// x402's own server and client, with our plug-ins for tabs. Each payer makes its count of requests, and it prints how many were served.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { HTTPFacilitatorClient } from "@x402/core/server";
import { wrapFetchWithPaymentFromConfig } from "@x402/fetch";
import { paymentMiddleware, x402ResourceServer } from "@x402/hono";
import { Hono } from "hono";
import { type Hex, createPublicClient, http } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { TabClient } from "../../npm/src/client.ts";
import { TabServer } from "../../npm/src/server.ts";

const { facilitator: url, apiKey, rpcUrl, network, asset, amount, payTo, payers, counts } = JSON.parse(process.argv[2]);
const credit = BigInt(amount) * BigInt(Math.max(...counts));

const auth = { Authorization: `Bearer ${apiKey}` };
const facilitator = new HTTPFacilitatorClient({ url, createAuthHeaders: async () => ({ verify: auth, settle: auth, supported: auth }) });
const tabs = new TabServer({ credit, dailyCredit: credit * BigInt(payers.length), settleAfterMs: 86_400_000, facilitator });
const app = new Hono();
app.use(paymentMiddleware({ "GET /": { accepts: { scheme: "transferrelay", network, price: { asset, amount }, payTo } } }, new x402ResourceServer(facilitator).register(network, tabs)));
app.get("/", (c) => c.text("sunny"));
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
await once(server, "listening");
const shop = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const node = createPublicClient({ transport: http(rpcUrl) });
const customers = (payers as Hex[]).map((key) => {
  const stored = new Map<string, string>();
  const storage = { getItem: (name: string) => stored.get(name) ?? null, setItem: (name: string, value: string) => stored.set(name, value) };
  const client = new TabClient({ storage, signer: privateKeyToAccount(key), node, token: asset, maxPrice: BigInt(amount), budget: 2n * credit });
  return wrapFetchWithPaymentFromConfig(client.fetch, { schemes: [{ network, client }], spendControls: { allowedAssets: true } });
});

// Each payer opens a tab, and then the other requests follow. There are 20 under way at a time.
let served = 0;
for (const requests of [customers, customers.flatMap((pay, i) => Array<typeof pay>(counts[i] - 1).fill(pay))]) {
  const waiting = requests.values();
  await Promise.all(
    Array.from({ length: 20 }, async () => {
      for (const pay of waiting) if ((await (await pay(shop)).text()) === "sunny") served++;
    }),
  );
}
console.log(served);
process.exit();
