// The scheme "transferrelay" for x402's own client. It follows each payment from its signing to the seller's answer.
import type { PaymentRequirements, SchemeNetworkClient, SettleResponse } from "@x402/core/types";
import { type Total, decide, prune, spent } from "./ledger.ts";
import { Payer, type Purchase, type Retry, type Wallet, useUntil } from "./payer.ts";
import { acquire, defaultLock, queue } from "./turn.ts";

export type { Lock } from "./turn.ts";
export type { Wallet } from "./payer.ts";

/** A payment that a request has. */
interface Flight extends Purchase {
  /** x402's client has no further attempt for its request. */
  last: boolean;
  /** The seller has held it for an earlier request for longer than a settlement would. */
  stuck?: boolean;
  /** Its request is known to have a method that may be repeated. */
  repeatable?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

/** How long a payment that does not go through TabClient.fetch is taken to be under way. x402's server gives up after 90 seconds. */
const abandonedAfterMs = 120_000;
/** The wait for a seller who holds a payment outlasts the hold on one that it was settling when it died. */
const [busyPatienceMs, busyPollMs, reservationMs] = [12_000, 500, 300_000];

/** Refusals that close a tab, and all those after which a total is of no use. */
const closing = ["tab_closed", "nonce_spent", "expired"];
const finished = [...closing, "duplicate_settlement"];

export class TabClient implements SchemeNetworkClient {
  readonly scheme = "transferrelay";
  readonly #wallet: Wallet;
  readonly #payer: Payer;
  readonly #queue = queue();
  readonly #flights = new Map<string, Flight>();
  /** x402's client asks for the second attempt with the same requirements object as the first. */
  readonly #retries = new WeakMap<PaymentRequirements, Retry>();
  #endTurn?: () => void;

  constructor(wallet: Wallet) {
    [this.#wallet, this.#payer] = [wallet, new Payer(wallet)];
  }

  /** How much of the budget was used at the last payment: all that has been paid, or could still be taken. */
  get spent(): bigint {
    return spent(this.#payer.ledger);
  }

  createPaymentPayload(x402Version: number, required: PaymentRequirements) {
    return this.#inTurn(async () => {
      const retry = this.#retries.get(required);
      this.#retries.delete(required);
      const purchase = await this.#payer.buy(required, retry, new Set<Total>(Array.from(this.#flights.values(), ({ total }) => total)));
      if (!purchase) return { x402Version, payload: { from: this.#wallet.signer.address } };
      const flight = { ...purchase, last: retry !== undefined };
      this.#flights.set(keyOf(flight.payload), flight);
      this.#abandonLater(flight);
      return { x402Version, payload: flight.payload };
    });
  }

  readonly schemeHooks: SchemeNetworkClient["schemeHooks"] = {
    onPaymentResponse: async ({ paymentPayload: { payload }, requirements, settleResponse, paymentRequired }) => {
      const [flight, reason] = [this.#flights.get(keyOf(payload)), settleResponse?.errorReason ?? paymentRequired?.error];
      let retry = flight && (await this.#land(flight, () => this.#record(flight, requirements, settleResponse, reason)));
      if (!payload.signature && (paymentRequired || settleResponse?.success === false)) {
        retry = { offer: String(paymentRequired?.accepts.find(({ scheme, extra }) => scheme === this.scheme && extra?.nonce)?.extra.nonce ?? "") };
      }
      if (flight?.resent && reason === "duplicate_settlement") {
        (this.#wallet.warn ?? console.warn)(`${flight.payee.payTo} has charged ${flight.total.price} for a response that never arrived, and will not serve it again.`);
      }
      const mayHaveRun = settleResponse?.success === false && !settleResponse.extra?.notRun;
      if (flight && mayHaveRun && !flight.repeatable) return;
      // A seller who has taken a new payment and refused it gets no second one.
      if (!retry || (flight && !flight.resent && (await this.#payer.isTaken(flight)))) return;
      this.#retries.set(requirements, retry);
      return { recovered: true };
    },
  };

  /**
   * The fetch for x402's client to wrap. x402 does not tell a plug-in of a dropped connection or a redirect. Through this, the
   * next request presents a payment that got no response, and no payment follows a redirect.
   */
  readonly fetch: typeof fetch = async (input, init) => {
    const request = new Request(input, init);
    const flight = this.#flights.get(keyOf(readHeader(request.headers, "payment-signature")?.payload));
    if (!flight) {
      const response = await fetch(request);
      if (response.status !== 402 || !response.redirected) return response;
      await response.body?.cancel();
      throw new Error(`${response.url} asks for payment, and a payment never follows a redirect from ${request.url}`);
    }
    clearTimeout(flight.timer);
    flight.repeatable = request.method === "GET" || request.method === "HEAD";
    try {
      const response = await present(request, flight);
      this.#abandonLater(flight); // another hook may keep the answer from ours
      return response;
    } catch (error) {
      await this.#land(flight);
      throw error;
    }
  };

  /** Notes a seller's answer, and says how to try again, if at all. A refused total stays in the budget, since the seller can keep it. */
  #record({ payee, tab, total, resent, stuck, last }: Flight, required: PaymentRequirements, settlement?: SettleResponse, reason = ""): Retry | undefined {
    const served = settlement?.success === true;
    if (reason === "nonce_spent" && !resent) delete payee.lane; // the user has cancelled its nonces, or this ledger is an old copy
    if (served) tab.served += total.price;
    if (served || finished.includes(reason)) tab.unanswered = tab.unanswered.filter((other) => other !== total);
    if (tab.useUntil && (served || closing.includes(reason))) tab.useUntil = useUntil(Number(settlement?.extra?.closesInMs), required);
    // A tab of one payment that is in a block has nothing left for the chain to decide.
    if (served && settlement.transaction && tab.highest === total.price && tab.unanswered.length === 0) decide(this.#payer.ledger, payee, tab, tab.highest);
    prune(payee, Date.now() / 1000);
    if (stuck) total.reuseAt = Date.now() + reservationMs;
    if (reason === "insufficient_allowance") this.#payer.dropFunding(payee.relay);
    if (served || last) return;
    return reason === "insufficient_allowance" ? {} : stuck || finished.includes(reason) ? { alone: true } : undefined;
  }

  /** Ends a flight, after which another request may take its total. */
  #land(flight: Flight, record?: () => Retry | undefined) {
    return this.#inTurn(async () => {
      if (this.#flights.get(keyOf(flight.payload)) !== flight) return;
      this.#flights.delete(keyOf(flight.payload));
      clearTimeout(flight.timer);
      const retry = record?.();
      // Should this fail, the total stays counted as one that may be taken, and a paid response is not thrown away.
      await this.#payer.save().catch(() => undefined);
      return retry;
    });
  }

  #abandonLater(flight: Flight) {
    flight.timer = setTimeout(() => this.#land(flight).catch(() => undefined), abandonedAfterMs);
  }

  /**
   * A token takes only one of a payer's permits at a time, so clients take turns. A turn lasts until its last payment is answered.
   * Any total that is unanswered at the start of one is therefore of a request that has failed, or whose process has died.
   */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue(async () => {
      try {
        if (!this.#endTurn) {
          this.#endTurn = await acquire(this.#wallet.lock ?? defaultLock, await this.#payer.key());
          await this.#payer.load();
        }
        return await work();
      } finally {
        if (this.#flights.size === 0) {
          this.#endTurn?.();
          this.#endTurn = undefined;
        }
      }
    });
  }
}

/** Sends a payment. If the seller still holds it for the earlier request that failed, it waits, since a new payment could be a second charge. */
async function present(request: Request, flight: Flight): Promise<Response> {
  for (const start = Date.now(); ; await new Promise((resolve) => setTimeout(resolve, busyPollMs))) {
    const response = await fetch(request.clone(), { redirect: "manual" });
    const reason = readHeader(response.headers, "payment-response")?.errorReason ?? readHeader(response.headers, "payment-required")?.error;
    if (!flight.resent || reason !== "payment_reserved") return response;
    if ((flight.stuck = Date.now() - start > busyPatienceMs)) return response;
    await response.body?.cancel();
  }
}

const keyOf = (payload?: Record<string, unknown>) => `${payload?.nonce} ${payload?.total}`;

function readHeader(headers: Headers, name: string) {
  try {
    return JSON.parse(atob(headers.get(name) ?? ""));
  } catch {
    return undefined;
  }
}
