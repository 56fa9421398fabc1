// The scheme "transferrelay" for x402's own server. `transferrelay serve` keeps the tabs, as its facilitator.
import type { HTTPFacilitatorClient } from "@x402/core/server";
import type { AssetAmount, PaymentRequirements, Price, SchemeNetworkServer, SettleResponse, SupportedKind, VerifyResponse } from "@x402/core/types";
import { checkAmount } from "./amounts.ts";

const weekMs = 7 * 24 * 3600 * 1000;
/** The facilitator answers a settlement within 50 seconds. */
const [settleTimeoutMs, timeoutMs] = [60_000, 10_000];

/** Amounts are in the token's smallest units. */
export interface TabTerms {
  /** The most that one payer may owe. The seller can lose that much to any address. With none, each response waits for a block. */
  credit?: bigint;
  /** The most that can be lost to all payers in 24 hours: 20 times credit by default. */
  dailyCredit?: bigint;
  /** The longest that a tab stays open: 10 minutes by default. */
  settleAfterMs?: number;
  /** The one that x402's server has. It reserves each payment for one run of the handler, and offers nonces on the shared relay. */
  facilitator: HTTPFacilitatorClient;
}

export class TabServer implements SchemeNetworkServer {
  readonly scheme = "transferrelay";
  readonly defaultAssetTransferMethod = "default";
  readonly paymentFlows: SchemeNetworkServer["paymentFlows"] = { default: { supported: ["authorization", "upfront"], default: "authorization" } };
  readonly dynamicExtraFields = ["nonce"];
  readonly #terms: TabTerms;
  /** The reservation of each payload whose handler is running. */
  readonly #reservations = new WeakMap<object, string>();

  constructor(terms: TabTerms) {
    const { credit = 0n, dailyCredit, settleAfterMs = 1, facilitator } = terms;
    checkAmount("credit", credit, 0n);
    if (dailyCredit !== undefined) checkAmount("dailyCredit", dailyCredit, 1n);
    if (dailyCredit && !credit) throw new Error("a dailyCredit needs a credit for each payer");
    if (!Number.isInteger(settleAfterMs) || settleAfterMs < 1 || settleAfterMs > weekMs) throw new Error(`settleAfterMs must be a whole number from 1 to ${weekMs}`);
    if (!facilitator?.url) throw new Error("facilitator must be x402's HTTPFacilitatorClient");
    this.#terms = terms;
  }

  async parsePrice(price: Price): Promise<AssetAmount> {
    if (typeof price !== "object") throw new Error("give a tab's price as { asset, amount }, in the token's smallest units");
    return price;
  }

  async enhancePaymentRequirements(requirements: PaymentRequirements, kind: SupportedKind): Promise<PaymentRequirements> {
    const { credit, dailyCredit, settleAfterMs } = this.#terms;
    const given = Object.entries({ credit, dailyCredit, settleAfterMs }).flatMap(([name, value]) => (value ? [[name, value.toString()]] : []));
    const offers = kind.extra?.offers === true;
    return { ...requirements, extra: { ...Object.fromEntries(given), ...requirements.extra, relay: kind.extra?.relay, offers } };
  }

  /** Answers a payload that has no signature with a nonce. Without one, the payer uses its own. */
  enrichPaymentRequiredResponse: SchemeNetworkServer["enrichPaymentRequiredResponse"] = async ({ requirements, paymentPayload }) => {
    const asked = requirements.find(({ scheme, asset, extra }) => scheme === this.scheme && asset === paymentPayload?.accepted.asset && extra.offers);
    if (!asked || asked.extra.nonce || paymentPayload?.payload.signature || paymentPayload?.payload.total) return;
    const answer = await this.#post<{ extra?: { nonce?: string } }>("reserve", paymentPayload, asked, crypto.randomUUID()).catch(() => undefined);
    if (answer?.extra?.nonce) asked.extra.nonce = answer.extra.nonce;
  };

  /** These reserve a payment where x402 would only verify it, so that a tab cannot close under a handler that is running. */
  readonly schemeHooks: SchemeNetworkServer["schemeHooks"] = {
    onBeforeVerify: async ({ paymentPayload, requirements }) => {
      if (!paymentPayload.payload.signature) return;
      // If the answer is lost, x402 verifies the payment itself, and the reservation may have been made.
      const reservation = crypto.randomUUID();
      this.#reservations.set(paymentPayload, reservation);
      return { skip: true, result: await this.#post<VerifyResponse>("reserve", paymentPayload, requirements, reservation) };
    },
    onBeforeSettle: async ({ paymentPayload, requirements }) => {
      const settle = () => this.#post<SettleResponse>("settle", paymentPayload, requirements, this.#reservations.get(paymentPayload));
      const first = await settle();
      const result = first.errorReason === "settlement_pending" ? await settle() : first; // as x402 does
      if (!result.success) await this.#release(paymentPayload, requirements);
      return { skip: true, result };
    },
    onVerifiedPaymentCanceled: ({ paymentPayload, requirements }) => this.#release(paymentPayload, requirements),
  };

  /** Should this fail, the reservation runs out by itself. */
  async #release(paymentPayload: object, requirements: object) {
    await this.#post("release", paymentPayload, requirements, this.#reservations.get(paymentPayload)).catch(() => undefined);
  }

  async #post<T>(path: "reserve" | "settle" | "release", paymentPayload: unknown, paymentRequirements: object, reservation?: string): Promise<T> {
    const { facilitator } = this.#terms;
    const { headers } = await facilitator.createAuthHeaders(path === "settle" ? "settle" : "verify");
    const response = await fetch(`${facilitator.url}/${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify({ x402Version: 2, paymentPayload, paymentRequirements, reservation }),
      signal: AbortSignal.timeout(path === "settle" ? settleTimeoutMs : timeoutMs),
    });
    if (!response.ok) throw new Error(`the facilitator answered ${response.status} to /${path}`);
    return (await response.json()) as T;
  }
}
