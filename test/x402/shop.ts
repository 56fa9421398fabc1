// A seller and its customers, who run only x402's own packages. For each path or URL in its input, every payer makes one
// paid request at once, and it prints what they got as a line of JSON. The line "url" asks where the seller listens.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { serve } from "@hono/node-server";
import { HTTPFacilitatorClient } from "@x402/core/server";
import { ExactEvmScheme as ExactClient } from "@x402/evm/exact/client";
import { ExactEvmScheme as ExactServer } from "@x402/evm/exact/server";
import { decodePaymentResponseHeader, wrapFetchWithPaymentFromConfig } from "@x402/fetch";
import { paymentMiddleware, x402ResourceServer } from "@x402/hono";
import { Hono } from "hono";
import type { Hex } from "viem";
import { privateKeyToAccount } from "viem/accounts";

const { facilitator, apiKey, network, asset, amount, payTo, payers } = JSON.parse(process.argv[2]);

const auth = { Authorization: `Bearer ${apiKey}` };
const seller = new x402ResourceServer(
  new HTTPFacilitatorClient({
    url: facilitator,
    createAuthHeaders: async () => ({ verify: auth, settle: auth, supported: auth }),
  }),
).register(network, new ExactServer());

const price = { asset, amount, extra: { name: "USD Coin", version: "2" } };
const app = new Hono();
app.use(paymentMiddleware({ "GET /*": { accepts: { scheme: "exact", network, price, payTo, maxTimeoutSeconds: 60 } } }, seller));
app.get("/weather", (c) => c.text("sunny"));
app.get("/broken", (c) => c.text("broken", 500));
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
await once(server, "listening");

const customers = (payers as Hex[]).map((key) =>
  wrapFetchWithPaymentFromConfig(fetch, {
    schemes: [{ network, client: new ExactClient(privateKeyToAccount(key)) }],
    spendControls: { allowedAssets: true },
  }),
);

const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
for await (const path of createInterface(process.stdin)) {
  if (path === "url") {
    console.log(JSON.stringify(url));
    continue;
  }
  const answers = customers.map(async (pay) => {
    const response = await pay(new URL(path, url));
    const [settled, required] = ["payment-response", "payment-required"].map((name) => response.headers.get(name));
    return {
      status: response.status,
      body: await response.text(),
      settlement: settled && decodePaymentResponseHeader(settled),
      error: required && JSON.parse(atob(required)).error,
    };
  });
  console.log(JSON.stringify(await Promise.all(answers)));
}
process.exit();
