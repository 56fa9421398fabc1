// A payer's record of its tabs in one token. It is all that totals and the budget go by: a seller's figures never are.
import type { Address } from "viem";

/** It is stored as JSON, so the names of its members must not change. */
export interface Ledger {
  /** What the tabs that are decided have paid. */
  paid: bigint;
  payees: Payee[];
}

/** One seller on one relay. */
export interface Payee {
  relay: Address;
  payTo: Address;
  /** What decided tabs were served and did not pay. The next tab starts from it. */
  debt: bigint;
  lane?: { number: bigint; next: bigint };
  tabs: Tab[];
}

export interface Tab {
  nonce: bigint;
  validBefore: number;
  /** Goes with each total and never reaches the chain, so that nobody who copies a total from there can use it. */
  secret: string;
  /** A block at which the nonce was unspent. */
  openAt: bigint;
  /** When it takes no more requests, in milliseconds. */
  useUntil: number;
  /** The total that the next price is added to. */
  top: bigint;
  /** The most that the seller could still take. It is zero once the tab is decided. */
  highest: bigint;
  served: bigint;
  /** The value of the permit that it relies on, or zero. */
  permit: bigint;
  /** Every total that was signed, as runs from first to last in steps of one price. */
  signed: { first: bigint; last: bigint; price: bigint }[];
  /** The totals that are not known to have bought anything, in ascending order. */
  unanswered: Total[];
}

export interface Total {
  total: bigint;
  price: bigint;
  /** When another request may take it, in milliseconds. */
  reuseAt: number;
}

const slidingWindow = 128n;

const sum = (amounts: bigint[]) => amounts.reduce((a, b) => a + b, 0n);

/** Returns what some payees could take with the tabs that count, and with their debts. */
export const claims = (payees: Payee[], counts = (_: Tab) => true) => sum(payees.flatMap(({ debt, tabs }) => [debt, ...tabs.filter(counts).map((tab) => tab.highest)]));

/** Returns how much of the budget is used: all that has been paid, or could still be taken. */
export const spent = (ledger: Ledger) => ledger.paid + claims(ledger.payees);

/** Returns the total that a price would make, and the index in unanswered that it takes. Failed amounts at the top are used again. */
export function nextTotal(tab: Tab, price: bigint, isFree: (total: Total) => boolean) {
  let [top, index] = [tab.top, tab.unanswered.length];
  while (index > 0 && tab.unanswered[index - 1].total === top && isFree(tab.unanswered[index - 1])) top -= tab.unanswered[--index].price;
  return { total: top + price, index };
}

/** Adds the result of nextTotal to its tab. */
export function addTotal(tab: Tab, price: bigint, { total, index }: ReturnType<typeof nextTotal>): Total {
  const run = tab.signed.at(-1);
  if (run?.price === price && run.last + price === total) run.last = total;
  else tab.signed.push({ first: total, last: total, price });
  tab.top = total;
  if (total > tab.highest) tab.highest = total;
  tab.unanswered.splice(index, Infinity, { total, price, reuseAt: 0 });
  return tab.unanswered[index];
}

/** Yields a tab's totals, the latest first. */
export function* totalsOf({ signed }: Tab) {
  for (const { first, last, price } of signed.toReversed()) for (let total = last; total >= first; total -= price) yield total;
}

/** Books what a tab has finally paid. What was signed above that goes back to the budget, and what was served above it is debt. */
export function decide(ledger: Ledger, payee: Payee, tab: Tab, paid: bigint) {
  ledger.paid += paid;
  if (paid <= tab.served) {
    payee.debt += tab.served - paid;
    tab.unanswered = []; // otherwise one of them is paid for, and may still be served
  }
  Object.assign(tab, { highest: 0n, useUntil: 0, signed: [] });
}

/** Forgets the decided tabs that can buy nothing more at a time. */
export function prune(payee: Payee, time: number) {
  payee.tabs = payee.tabs.filter((tab) => tab.highest > 0n || (tab.unanswered.length > 0 && tab.validBefore > time));
}

/** Returns a nonce for a new tab. An offer counts only on the shared relay, and from another issuer: a seller could offer the nonce of a payroll. */
export function nextNonce(ledger: Ledger, payee: Payee, variant: string, payer: Address, offer = ""): bigint {
  const [offered, issuer] = [/^\d{1,78}$/.test(offer) ? BigInt(offer) : 0n, BigInt(payer)];
  const inUse = ledger.payees.some(({ tabs }) => tabs.some(({ nonce }) => nonce === offered));
  if (variant === "shared" && offered > 0n && offered < 1n << 256n && offered >> 96n !== issuer && !inUse) return offered;
  // A lane takes no more nonces than a sliding window holds, so none evicts another.
  if (!payee.lane || payee.lane.next >= slidingWindow) payee.lane = { number: crypto.getRandomValues(new BigUint64Array(1))[0] | (1n << 63n), next: 0n };
  return (variant === "shared" ? issuer << 96n : 0n) | (payee.lane.number << (variant === "sliding" ? 64n : 8n)) | payee.lane.next++;
}

export const encode = (ledger: Ledger) => JSON.stringify(ledger, (_, value) => (typeof value === "bigint" ? `${value}` : value));

export const decode = (text?: string | null): Ledger =>
  text ? JSON.parse(text, (_, value) => (typeof value === "string" && /^\d+$/.test(value) ? BigInt(value) : value)) : { paid: 0n, payees: [] };
