// The scheme "transferrelay" for x402's own client. It trusts nothing in a 402, and signs only within its user's limits.
import type { PaymentRequirements, SchemeNetworkClient } from "@x402/core/types";
import { type Address, getAddress, isAddressEqual } from "viem";
import { type Node, allowanceOf, isSpent, permitTerms, variantOf } from "./chain.ts";
import { type Signer, messageTypes, permitTypes, relayDomain } from "./relay.ts";

/** Amounts are in the token's smallest units. */
export interface Wallet {
  signer: Signer;
  node: Node;
  token: Address;
  /** The most for one request. */
  maxPrice: bigint;
  /** The most to sign for in all, and so the most that a permit allows. */
  budget: bigint;
  /** Where tabs are written before they are signed, such as localStorage. With it, they and the budget outlast the process. */
  storage?: { getItem(key: string): string | null | Promise<string | null>; setItem(key: string, value: string): unknown };
}

interface Tab {
  relay: Address;
  payTo: Address;
  nonce: bigint;
  validBefore: number;
  useUntil: number; // when it takes no more requests, in milliseconds
  highest: bigint;
  unanswered: { total: bigint; price: bigint; reuseAt: number; retry: boolean }[];
}

/** The payer's nonces for one seller. */
interface Lane {
  number: bigint;
  next: bigint;
}

/** What the allowance or a permit leaves to sign on one relay. */
interface Funding {
  room: bigint;
  permit?: { value: string; deadline: string; signature: string };
}

const [hour, day] = [3600, 24 * 3600];
const abandonedAfterMs = 120_000;
const slidingWindow = 128n;

/** Refusals after which a total is of no use, and those of them that close its tab. */
const closing = ["tab_closed", "nonce_spent", "expired"];
const finished = [...closing, "duplicate_settlement"];

export class TabClient implements SchemeNetworkClient {
  readonly scheme = "transferrelay";
  readonly #wallet: Wallet;
  #state?: { spent: bigint; tabs: Tab[]; lanes: Record<string, Lane> };
  #chainId?: number;
  #turn: Promise<unknown> = Promise.resolve();
  readonly #funding = new Map<Address, Funding>();
  /** x402's client asks for the second attempt with the same requirements object as the first. */
  readonly #retries = new WeakMap<PaymentRequirements, { offer?: string; alone?: boolean }>();

  constructor(wallet: Wallet) {
    this.#wallet = wallet;
  }

  /** How much of the budget is used. A refused total counts, unless its tab expires unspent. */
  get spent(): bigint {
    return this.#state?.spent ?? 0n;
  }

  createPaymentPayload(x402Version: number, required: PaymentRequirements) {
    return this.#inTurn(async () => ({ x402Version, payload: await this.#sign(required) }));
  }

  readonly schemeHooks: SchemeNetworkClient["schemeHooks"] = {
    onPaymentResponse: ({ paymentPayload: { payload }, requirements, settleResponse, paymentRequired }) =>
      this.#inTurn(async () => {
        if (!payload.signature) {
          const offered = paymentRequired?.accepts.find(({ scheme, extra }) => scheme === this.scheme && extra?.nonce);
          this.#retries.set(requirements, { offer: String(offered?.extra.nonce ?? "") });
          return { recovered: true as const };
        }
        const tab = this.#state?.tabs.find(({ nonce, relay }) => `${nonce}` === payload.nonce && isAddressEqual(relay, requirements.extra.relay as Address));
        const total = tab?.unanswered.find(({ total }) => `${total}` === payload.total);
        if (!tab || !total) return;
        const served = settleResponse?.success === true;
        const reason = settleResponse?.errorReason ?? paymentRequired?.error ?? "";
        total.reuseAt = Date.now() + (reason === "payment_reserved" ? 5000 : 0);
        if (served || finished.includes(reason)) tab.unanswered = tab.unanswered.filter((other) => other !== total);
        if (tab.useUntil && (served || closing.includes(reason))) tab.useUntil = useUntil(Number(settleResponse?.extra?.closesInMs) || 0, requirements);
        if (reason === "insufficient_allowance") this.#funding.delete(tab.relay);
        await this.#save();
        if (total.retry || ![...finished, "payment_reserved", "insufficient_allowance"].includes(reason)) return;
        this.#retries.set(requirements, { alone: true }); // it cannot be tried a third time, so it must not race others
        return { recovered: true as const };
      }),
  };

  async #sign(required: PaymentRequirements): Promise<Record<string, unknown>> {
    const { signer, node, token, maxPrice, budget } = this.#wallet;
    const [state, chainId] = [await this.#load(), (this.#chainId ??= await node.getChainId())];
    const [price, relay, payTo] = [BigInt(required.amount), getAddress(String(required.extra.relay)), getAddress(required.payTo)];
    if (required.network !== `eip155:${chainId}` || !isAddressEqual(required.asset as Address, token)) throw new Error(`this client pays only in ${token} on chain ${chainId}`);
    if (price <= 0n || price > maxPrice) throw new Error(`the price is ${price}, and maxPrice is ${maxPrice}`);
    const retry = this.#retries.get(required);
    this.#retries.delete(required);

    // The total of a request that failed is used again.
    const own = state.tabs.filter((tab) => tab.relay === relay && tab.payTo === payTo && tab.validBefore > Date.now() / 1000);
    const spare = (tab: Tab) => tab.unanswered.find((total) => total.price === price && total.reuseAt <= Date.now());
    let tab = own.find((tab) => spare(tab) && (!retry?.alone || !this.#funding.has(relay)));
    let total = tab && spare(tab);
    const more = total ? 0n : price;
    if (state.spent + more > budget) await this.#reclaim();
    if (state.spent + more > budget) throw new Error(`the price is ${price}, and ${budget - state.spent} of the budget is left`);

    const shared = BigInt(String(required.extra.credit ?? 0)) >= price && !retry?.alone;
    tab ??= own.find((tab) => shared && tab.useUntil > Date.now());
    const opening = !tab;
    if (!tab) {
      const variant = await variantOf(node, relay);
      if (variant === "shared" && required.extra.offers === true && !retry) return { from: signer.address };
      const settleAfter = settleAfterMs(required);
      const now = Math.max(Date.now() / 1000, Number((await node.getBlock()).timestamp));
      const validBefore = Math.floor(now + (shared ? settleAfter / 1000 + day : hour));
      tab = { relay, payTo, nonce: this.#nonce(variant, relay, payTo, retry?.offer), validBefore, useUntil: shared ? useUntil(settleAfter / 2, required) : 0, highest: 0n, unanswered: [] };
    }
    let funding = this.#funding.get(relay);
    if (!funding || opening || funding.room < more) this.#funding.set(relay, (funding = await this.#fund(tab, more, chainId)));

    if (opening) state.tabs.push(tab);
    if (!total) tab.unanswered.push((total = { total: (tab.highest += price), price, reuseAt: 0, retry: false }));
    Object.assign(total, { reuseAt: Date.now() + abandonedAfterMs, retry: retry !== undefined });
    state.spent += more;
    funding.room -= more;
    await this.#save();

    const message = { from: signer.address, to: payTo, token, amount: total.total, validAfter: 0n, validBefore: BigInt(tab.validBefore), nonce: tab.nonce };
    const signature = await signer.signTypedData({ domain: relayDomain(chainId, relay), types: messageTypes, primaryType: "TransferMessage", message });
    return { from: signer.address, total: `${total.total}`, validBefore: `${tab.validBefore}`, nonce: `${tab.nonce}`, signature, permit: funding.permit };
  }

  /** An offer counts only on the shared relay, and from another issuer: a seller could offer the nonce of a payroll. */
  #nonce(variant: string, relay: Address, payTo: Address, offer = ""): bigint {
    const [{ tabs, lanes }, payer] = [this.#state!, BigInt(this.#wallet.signer.address)];
    if (variant === "shared" && /^[1-9]\d{0,77}$/.test(offer) && BigInt(offer) >> 96n !== payer && !tabs.some(({ nonce }) => `${nonce}` === offer)) return BigInt(offer);
    // A lane takes no more nonces than a sliding window holds, so none evicts another.
    if ((lanes[relay + payTo]?.next ?? slidingWindow) >= slidingWindow) {
      lanes[relay + payTo] = { number: crypto.getRandomValues(new BigUint64Array(1))[0] | (1n << 63n), next: 0n };
    }
    const lane = lanes[relay + payTo];
    return (variant === "shared" ? payer << 96n : 0n) | (lane.number << (variant === "sliding" ? 64n : 8n)) | lane.next++;
  }

  /** A permit replaces the allowance, so it covers the unspent tabs and what is left of the budget. */
  async #fund(tab: Tab, more: bigint, chainId: number): Promise<Funding> {
    const [{ signer, node, token, budget }, state] = [this.#wallet, this.#state!];
    const tabs = state.tabs.filter(({ relay }) => relay === tab.relay);
    const spent = await Promise.all(tabs.map(({ relay, nonce }) => isSpent(node, relay, signer.address, nonce)));
    state.tabs = state.tabs.filter((other) => !spent[tabs.indexOf(other)] || other === tab || other.unanswered.length > 0);
    const unspent = tabs.filter((_, i) => !spent[i]);
    const outstanding = unspent.reduce((sum, { highest }) => sum + highest, 0n);
    const allowance = await allowanceOf(node, token, signer.address, tab.relay);
    if (allowance >= outstanding + more) return { room: allowance - outstanding };

    const [room, deadline] = [budget - state.spent, BigInt(Math.max(tab.validBefore, ...unspent.map(({ validBefore }) => validBefore)))];
    const { domain, nonce } = await permitTerms(node, chainId, token, signer.address);
    const message = { owner: signer.address, spender: tab.relay, value: outstanding + room, nonce, deadline };
    const signature = await signer.signTypedData({ domain, types: permitTypes, primaryType: "Permit", message });
    return { room, permit: { value: `${message.value}`, deadline: `${deadline}`, signature } };
  }

  /** Forgets the tabs that have expired by the final block, and frees the budget of those that are unspent. */
  async #reclaim() {
    const [{ signer, node }, state] = [this.#wallet, this.#state!];
    const final = await node.getBlock({ blockTag: "finalized" });
    for (const tab of state.tabs.filter(({ validBefore }) => validBefore <= final.timestamp)) {
      if (!(await isSpent(node, tab.relay, signer.address, tab.nonce, final.number))) state.spent -= tab.highest;
      state.tabs = state.tabs.filter((other) => other !== tab);
    }
  }

  get #key() {
    return `transferrelay:${this.#wallet.signer.address}:${this.#wallet.token}`;
  }

  async #load() {
    if (!this.#state) {
      const text = await this.#wallet.storage?.getItem(this.#key);
      this.#state = text ? JSON.parse(text, (_, value) => (typeof value === "string" && /^\d+$/.test(value) ? BigInt(value) : value)) : { spent: 0n, tabs: [], lanes: {} };
    }
    return this.#state!;
  }

  async #save() {
    await this.#wallet.storage?.setItem(this.#key, JSON.stringify(this.#state, (_, value) => (typeof value === "bigint" ? `${value}` : value)));
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => undefined);
    return result;
  }
}

const settleAfterMs = ({ extra }: PaymentRequirements) => Math.min(Number(extra.settleAfterMs) || 600_000, 7 * day * 1000);

/** The payer leaves a tab early enough that a request does not race its closing, since a refused total costs budget. */
function useUntil(closesInMs: number, required: PaymentRequirements): number {
  return closesInMs > 0 ? Date.now() + closesInMs - Math.min(settleAfterMs(required) / 4, 5000) : 0;
}
