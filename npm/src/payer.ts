// Chooses and signs totals. It trusts nothing in a 402, and signs only within its user's limits.
import type { PaymentRequirements } from "@x402/core/types";
import { type Address, type TypedDataDefinition, getAddress, hashTypedData, isAddressEqual, toHex, zeroAddress } from "viem";
import { checkAmount } from "./amounts.ts";
import { type Node, allowanceOf, executedIds, isSpent, permitTerms, variantOf } from "./chain.ts";
import { type Ledger, type Payee, type Tab, type Total, addTotal, claims, decide, decode, encode, nextNonce, nextTotal, prune, spent, totalsOf } from "./ledger.ts";
import { type Signer, messageTypes, permitTypes, relayDomain } from "./relay.ts";
import type { Lock } from "./turn.ts";

/** Amounts are in the token's smallest units. */
export interface Wallet {
  signer: Signer;
  node: Node;
  token: Address;
  /** The most for one request. */
  maxPrice: bigint;
  /** The most to sign for in all, and so the most that a permit allows. */
  budget: bigint;
  /**
   * Where tabs and the budget are written before anything is signed, such as localStorage. It must outlast the process: a
   * client that forgot its open tabs would void the permit that they rely on.
   */
  storage: { getItem(key: string): string | null | Promise<string | null>; setItem(key: string, value: string): unknown };
  /** Clients with one signer and token take turns under it. Give one if several processes, other than a browser's, share the storage. */
  lock?: Lock;
  /** Is told of a payment whose response was lost. By default that goes to console.warn. */
  warn?: (sentence: string) => void;
}

/** What a request has learned from an earlier attempt. */
export interface Retry {
  /** The nonce that the seller offers, or "" for none. */
  offer?: string;
  /** It cannot be tried again, so it takes a tab of its own and races no other request. */
  alone?: boolean;
}

/** A signed total. */
export interface Purchase {
  payee: Payee;
  tab: Tab;
  total: Total;
  /** An earlier request failed with it. */
  resent: boolean;
  payload: Record<string, unknown>;
}

/** What the allowance or a permit leaves to sign on one relay. */
interface Funding {
  room: bigint;
  permit?: { value: string; deadline: string; signature: string };
}

const [hour, day] = [3600, 24 * 3600];
/** How many blocks a reorg is taken to undo at most. */
const reorgDepth = 64n;

/** Its methods must be called one at a time, and only under the wallet's lock. */
export class Payer {
  ledger: Ledger = decode();
  readonly #wallet: Wallet;
  readonly #funding = new Map<Address, Funding>();
  #chainId = 0;
  #stored?: string | null;

  constructor(wallet: Wallet) {
    checkAmount("maxPrice", wallet.maxPrice, 1n);
    checkAmount("budget", wallet.budget, 1n);
    if (!wallet.storage?.getItem) throw new Error("storage must have getItem and setItem, as localStorage does");
    this.#wallet = wallet;
  }

  /** Returns the name of the ledger in the storage, and of its lock. */
  async key() {
    const { signer, node, token } = this.#wallet;
    return `transferrelay:${(this.#chainId ||= await node.getChainId())}:${getAddress(signer.address)}:${getAddress(token)}`;
  }

  /** Catches up with what other clients have signed. */
  async load() {
    const text = await this.#wallet.storage.getItem(await this.key());
    if (text === this.#stored) return;
    [this.ledger, this.#stored] = [decode(text), text];
    this.#funding.clear();
  }

  async save() {
    await this.#wallet.storage.setItem(await this.key(), (this.#stored = encode(this.ledger)));
  }

  /** Makes the next payment on a relay read the chain again. */
  dropFunding(relay: Address) {
    this.#funding.delete(relay);
  }

  /** Puts a request on a tab, and stores its total before signing it. It returns nothing if the seller should be asked for a nonce first. */
  async buy(required: PaymentRequirements, retry: Retry | undefined, inFlight: Set<Total>): Promise<Purchase | undefined> {
    const { signer, node, budget } = this.#wallet;
    const { price, relay, payTo } = this.#read(required);
    const known = this.ledger.payees.find((payee) => payee.relay === relay && payee.payTo === payTo);
    const payee: Payee = known ?? { relay, payTo, debt: 0n, tabs: [] };
    const shared = BigInt(String(required.extra.credit ?? 0)) >= price && !retry?.alone;
    const isFree = (total: Total) => !inFlight.has(total) && total.reuseAt <= Date.now();
    const isSpare = (total: Total) => total.price === price && isFree(total) && !retry?.alone;

    // The total of a request that failed comes first. The seller may have been paid for it, and then still owes a response.
    const choose = () => {
      const live = payee.tabs.filter(({ validBefore }) => validBefore > Date.now() / 1000);
      const tab = live.find((tab) => tab.unanswered.some(isSpare)) ?? live.find((tab) => shared && tab.useUntil > Date.now());
      const spare = tab?.unanswered.find(isSpare);
      const raise = !tab ? price : spare ? 0n : max(nextTotal(tab, price, isFree).total - tab.highest, 0n);
      return { tab, spare, raise };
    };
    const left = () => max(budget - spent(this.ledger), 0n);
    let { tab, spare, raise } = choose();
    let variant = "";
    let seen: Survey | undefined;
    if (!tab || raise > left() || raise > (this.#funding.get(relay)?.room ?? -1n)) {
      variant = await variantOf(node, relay);
      seen = await this.#survey();
      ({ tab, spare, raise } = choose());
    }
    if (raise > left()) throw new Error(`the price is ${price}, and ${left()} of the budget is left`);
    if (!tab && variant === "shared" && required.extra.offers === true && !retry) return;

    const opening = !tab;
    tab ??= newTab(nextNonce(this.ledger, payee, variant, signer.address, retry?.offer), seen!, shared ? required : undefined);
    const settleNow = seen !== undefined && (await this.#fund(relay, tab, raise, left(), seen));
    const funding = this.#funding.get(relay)!;

    if (!known) this.ledger.payees.push(payee);
    if (opening) payee.tabs.push(tab);
    if (opening && shared) [tab.top, tab.served, payee.debt] = [payee.debt, payee.debt, 0n];
    const total = spare ?? addTotal(tab, price, nextTotal(tab, price, isFree));
    funding.room -= raise;
    await this.save();

    const signature = await signer.signTypedData(this.#message(payee, tab, total.total));
    const payload = { from: signer.address, total: `${total.total}`, validBefore: `${tab.validBefore}`, nonce: `${tab.nonce}`, signature, secret: tab.secret, permit: funding.permit };
    return { payee, tab, total, resent: spare !== undefined, payload: { ...payload, ...(settleNow && { settleNow }) } };
  }

  /** Whether the chain shows that a purchase's own message has executed. A node that cannot tell counts as showing that it has not. */
  async isTaken({ payee, tab, total }: Purchase): Promise<boolean> {
    const { signer, node } = this.#wallet;
    const look = async () => {
      if (!(await isSpent(node, payee.relay, signer.address, tab.nonce))) return false;
      const ids = await executedIds(node, payee.relay, signer.address, tab.openAt, (await node.getBlock()).number);
      return ids.has(hashTypedData(this.#message(payee, tab, total.total)));
    };
    return look().catch(() => false);
  }

  #read(required: PaymentRequirements) {
    const { token, maxPrice } = this.#wallet;
    if (required.network !== `eip155:${this.#chainId}` || !isAddressEqual(required.asset as Address, token)) throw new Error(`this client pays only in ${token} on chain ${this.#chainId}`);
    const [price, relay, payTo] = [BigInt(required.amount), getAddress(String(required.extra.relay)), getAddress(required.payTo)];
    if (price <= 0n || price > maxPrice) throw new Error(`the price is ${price}, and maxPrice is ${maxPrice}`);
    if ([zeroAddress, relay, getAddress(token)].includes(payTo)) throw new Error(`a payment to ${payTo} would be lost`);
    return { price, relay, payTo };
  }

  #message({ relay, payTo }: Payee, { validBefore, nonce }: Tab, amount: bigint): TypedDataDefinition {
    const { signer, token } = this.#wallet;
    const message = { from: signer.address, to: payTo, token, amount, validAfter: 0n, validBefore: BigInt(validBefore), nonce };
    return { domain: relayDomain(this.#chainId, relay), types: messageTypes, primaryType: "TransferMessage", message };
  }

  /** Reads the tabs' nonces, and decides those that a final block shows to be spent or expired. */
  async #survey(): Promise<Survey> {
    const { signer, node } = this.#wallet;
    const [head, final] = await Promise.all([node.getBlock(), node.getBlock({ blockTag: "finalized" }).catch(() => undefined)]);
    const unspent = new Set<Tab>();
    const look = async (payee: Payee, tab: Tab) => {
      if (tab.validBefore > head.timestamp && !(await isSpent(node, payee.relay, signer.address, tab.nonce))) return void unspent.add(tab);
      tab.useUntil = 0; // the seller may have settled it early, as it does when it stops
      // A node that lacks the final block's state only keeps the tab counted for longer.
      const paid = final && (await this.#finallyPaid(payee, tab, final).catch(() => undefined));
      if (paid !== undefined) decide(this.ledger, payee, tab, paid);
    };
    const looks = await Promise.allSettled(this.ledger.payees.flatMap((payee) => payee.tabs.filter((tab) => tab.highest > 0n).map((tab) => look(payee, tab))));
    for (const result of looks) if (result.status === "rejected") throw result.reason;
    for (const payee of this.ledger.payees) prune(payee, Number(head.timestamp));
    return { head, unspent };
  }

  /** A spent nonce whose message no log shows is taken to have paid its highest total, so nothing is signed for twice. */
  async #finallyPaid(payee: Payee, tab: Tab, final: Survey["head"]): Promise<bigint | undefined> {
    const { signer, node } = this.#wallet;
    if (!(await isSpent(node, payee.relay, signer.address, tab.nonce, final.number))) return tab.validBefore <= final.timestamp ? 0n : undefined;
    const ids = await executedIds(node, payee.relay, signer.address, tab.openAt, final.number).catch(() => undefined);
    if (!ids && tab.validBefore > final.timestamp) return;
    for (const total of ids?.size ? totalsOf(tab) : []) if (ids!.has(hashTypedData(this.#message(payee, tab, total)))) return total;
    return tab.highest;
  }

  /**
   * Finds the room to raise a tab. A permit replaces the allowance, so it covers the unspent tabs and what is left of the budget.
   * A token takes only one of two permits with the same nonce, so it returns true if this one must get there before a smaller one.
   */
  async #fund(relay: Address, tab: Tab, raise: bigint, left: bigint, { unspent }: Survey): Promise<boolean> {
    const { signer, node, token } = this.#wallet;
    const payees = this.ledger.payees.filter((payee) => payee.relay === relay);
    const [outstanding, allowance] = [claims(payees, (tab) => unspent.has(tab)), await allowanceOf(node, token, signer.address, relay)];
    if (allowance >= outstanding + raise) {
      this.#funding.set(relay, { room: allowance - outstanding });
      return false;
    }
    const others = payees.flatMap(({ tabs }) => tabs).filter((other) => other !== tab && unspent.has(other));
    const [value, deadline] = [outstanding + left, BigInt(Math.max(...[tab, ...others].map(({ validBefore }) => validBefore)))];
    const { domain, nonce } = await permitTerms(node, this.#chainId, token, signer.address);
    const message = { owner: signer.address, spender: relay, value, nonce, deadline };
    const signature = await signer.signTypedData({ domain, types: permitTypes, primaryType: "Permit", message });
    this.#funding.set(relay, { room: left, permit: { value: `${value}`, deadline: `${deadline}`, signature } });
    tab.permit = value;
    const first = others.some(({ served, permit }) => served > 0n && permit > 0n && permit < value);
    if (first) tab.useUntil = 0;
    return first;
  }
}

interface Survey {
  head: { number: bigint; timestamp: bigint };
  unspent: Set<Tab>;
}

/** A tab on credit lasts a day beyond the seller's settleAfter, so that an outage of the seller's does not lose it. Any other is for one request. */
function newTab(nonce: bigint, { head }: Survey, credit?: PaymentRequirements): Tab {
  const now = Math.max(Date.now() / 1000, Number(head.timestamp));
  return {
    nonce,
    secret: toHex(crypto.getRandomValues(new Uint8Array(16))),
    validBefore: Math.floor(now + (credit ? settleAfterMs(credit) / 1000 + day : hour)),
    openAt: max(head.number - reorgDepth, 0n),
    useUntil: credit ? useUntil(settleAfterMs(credit) / 2, credit) : 0,
    top: 0n,
    highest: 0n,
    served: 0n,
    permit: 0n,
    signed: [],
    unanswered: [],
  };
}

const max = (a: bigint, b: bigint) => (a > b ? a : b);

const settleAfterMs = ({ extra }: PaymentRequirements) => Math.min(Math.max(Number(extra.settleAfterMs) || 600_000, 0), 7 * day * 1000);

/** The payer leaves a tab early enough that a request does not race its closing, since a refused total costs budget. */
export function useUntil(closesInMs: number, required: PaymentRequirements): number {
  return closesInMs > 0 ? Date.now() + Math.min(closesInMs, settleAfterMs(required)) - Math.min(settleAfterMs(required) / 4, 5000) : 0;
}
