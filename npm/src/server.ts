// The scheme "transferrelay" for x402's own server. `transferrelay serve` keeps the tabs, as its facilitator.
import type { HTTPFacilitatorClient } from "@x402/core/server";
import type { AssetAmount, PaymentRequirements, Price, SchemeNetworkServer, SupportedKind } from "@x402/core/types";

/** Amounts are in the token's smallest units. */
export interface TabTerms {
  /** The most that one payer may owe. The seller can lose that much to any address. With none, each response waits for a block. */
  credit?: bigint;
  /** The most that can be lost to all payers in 24 hours: 20 times credit by default. */
  dailyCredit?: bigint;
  /** The longest that a tab stays open: 10 minutes by default. */
  settleAfterMs?: number;
  /** If it is given, payers on the shared relay are offered its nonces, which cost less gas than their own. */
  facilitator?: HTTPFacilitatorClient;
}

export class TabServer implements SchemeNetworkServer {
  readonly scheme = "transferrelay";
  readonly defaultAssetTransferMethod = "default";
  readonly paymentFlows: SchemeNetworkServer["paymentFlows"] = { default: { supported: ["authorization", "upfront"], default: "authorization" } };
  readonly dynamicExtraFields = ["nonce"];
  readonly #terms: TabTerms;

  constructor(terms: TabTerms = {}) {
    this.#terms = terms;
  }

  async parsePrice(price: Price): Promise<AssetAmount> {
    if (typeof price !== "object") throw new Error("give a tab's price as { asset, amount }, in the token's smallest units");
    return price;
  }

  async enhancePaymentRequirements(requirements: PaymentRequirements, kind: SupportedKind): Promise<PaymentRequirements> {
    const { credit, dailyCredit, settleAfterMs, facilitator } = this.#terms;
    const given = Object.entries({ credit, dailyCredit, settleAfterMs }).flatMap(([name, value]) => (value ? [[name, value.toString()]] : []));
    const offers = facilitator !== undefined && kind.extra?.offers === true;
    return { ...requirements, extra: { ...Object.fromEntries(given), ...requirements.extra, relay: kind.extra?.relay, offers } };
  }

  /** Answers a payload that has no signature with a nonce. Without one, the payer uses its own. */
  enrichPaymentRequiredResponse: SchemeNetworkServer["enrichPaymentRequiredResponse"] = async ({ requirements, paymentPayload }) => {
    const { facilitator } = this.#terms;
    const asked = requirements.find(({ scheme, asset, extra }) => scheme === this.scheme && asset === paymentPayload?.accepted.asset && extra.offers);
    if (!facilitator || !asked || asked.extra.nonce || paymentPayload?.payload.signature || paymentPayload?.payload.total) return;
    const { headers } = await facilitator.createAuthHeaders("verify");
    const answer = await fetch(`${facilitator.url}/reserve`, {
      method: "POST",
      headers,
      body: JSON.stringify({ x402Version: 2, paymentPayload, paymentRequirements: asked, reservation: crypto.randomUUID() }),
      signal: AbortSignal.timeout(5000),
    }).then((response) => response.json() as Promise<{ extra?: { nonce?: string } }>).catch(() => undefined);
    if (answer?.extra?.nonce) asked.extra.nonce = answer.extra.nonce;
  };
}
