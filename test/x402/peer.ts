// x402's own TypeScript facilitator, for the benchmark to compare with. It prints its URL as a line of JSON.
import { serve } from "@hono/node-server";
import { x402Facilitator } from "@x402/core/facilitator";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { ExactEvmScheme } from "@x402/evm/exact/facilitator";
import { Hono } from "hono";
import { createWalletClient, http, nonceManager, publicActions } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";

const { rpcUrl, key, network } = JSON.parse(process.argv[2]);

// Without a nonce manager, payments that arrive together get the same account nonce, and fail.
const account = privateKeyToAccount(key, { nonceManager });
const wallet = createWalletClient({ account, chain: foundry, transport: http(rpcUrl) }).extend(publicActions);
const signer = { ...wallet, address: account.address } as unknown as Parameters<typeof toFacilitatorEvmSigner>[0];
const facilitator = new x402Facilitator().register(network, new ExactEvmScheme(toFacilitatorEvmSigner(signer)));

const app = new Hono();
app.get("/supported", (c) => c.json(facilitator.getSupported()));
for (const step of ["verify", "settle"] as const) {
  app.post(`/${step}`, async (c) => {
    const { paymentPayload, paymentRequirements } = await c.req.json();
    return c.json(await facilitator[step](paymentPayload, paymentRequirements));
  });
}
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(`"http://127.0.0.1:${port}"`));
