// Pays through a relayer's HTTP API, with no ether: prepare, check, sign, post, poll.
import { type Address, type Hex, type TypedDataDomain, hashTypedData, isAddressEqual } from "viem";
import { type Signer, messageTypes, permitTypes, relayDomain } from "./relay.ts";

export type { Signer };

/** Amounts are in the token's smallest units. */
export interface PayRequest {
  /** The relayer's URL, such as http://127.0.0.1:8080. */
  relayer: string;
  /** With one, the relayer charges no fee. */
  apiKey?: string;
  signer: Signer;
  /** Take the chain and the relay from your own configuration: a permit lets that contract move the payer's tokens. */
  chainId: number;
  relay: Address;
  token: Address;
  payments: { to: Address; amount: bigint }[];
  /** An idempotency key, such as an order number. It needs the API key. Without it each call is a new payment. */
  reference?: string;
  /** The most that the relayer may charge: nothing by default. */
  maxFee?: bigint;
  /** What a permit, if one is needed, allows: the payments and maxFee by default. */
  allowance?: bigint;
  signal?: AbortSignal;
}

export interface Report {
  id: Hex;
  status: "open" | "queued" | "submitted" | "executed" | "cancelled" | "expired" | "superseded" | "rejected" | "unknown";
  reason?: string;
  reasonCode?: string;
  txHash?: Hex;
  final: boolean;
}

/** A failure after the message was signed. It may yet execute, so look its id up before paying again. */
export class UnconfirmedError extends Error {
  readonly id: Hex;

  constructor(id: Hex, cause: unknown) {
    super(`message ${id} is signed and may yet execute: ${cause}`, { cause });
    this.id = id;
  }
}

interface Prepared extends Report {
  typedData: { primaryType: string; message: { to?: Address; amount?: string; payments?: { to: Address; amount: string }[]; validBefore: string; nonce: string } };
  approval: "none" | "permit" | "transaction";
  permit?: { domain: TypedDataDomain; message: { value: string; nonce: string } };
}

/** The longest that a message may be valid, in seconds: a day, and an hour for clocks that differ. */
const maxLifetime = 25 * 3600;

/** Pays, and returns the relayer's report once the message has an outcome. It signs nothing that the request does not allow. */
export async function pay(request: PayRequest): Promise<Report> {
  const { signer, token, payments, reference, maxFee = 0n } = request;
  const allowance = request.allowance ?? payments.reduce((sum, { amount }) => sum + amount, maxFee);
  const prepared = await call<Prepared>(request, "prepare", { payer: signer.address, token, payments, allowance, reference });
  const typedData = accept(request, prepared);
  if (!["open", "rejected", "queued", "submitted"].includes(prepared.status)) {
    const { id, status, reason, reasonCode, txHash, final } = prepared; // an earlier call with this reference has finished
    return { id, status, reason, reasonCode, txHash, final };
  }
  if (prepared.approval === "transaction") throw new Error("the allowance is too low, and the token takes no permit: approve the relay first");

  const permit = prepared.permit && (await signPermit(request, prepared.permit, allowance, typedData.message.validBefore));
  const id = hashTypedData(typedData);
  const signed = { ...typedData, types: undefined, signature: await signer.signTypedData(typedData), permit };
  try {
    let [report] = await call<Report[]>(request, "messages", [signed]);
    while (report.status === "queued" || report.status === "submitted") {
      await new Promise((resolve) => setTimeout(resolve, 250));
      report = await call<Report>(request, `messages/${id}`);
    }
    return report;
  } catch (error) {
    throw new UnconfirmedError(id, error);
  }
}

/** Builds the message from the request. Only its nonce, its expiry and its fee are the relayer's. */
function accept({ signer, chainId, relay, token, payments, maxFee = 0n }: PayRequest, prepared: Prepared) {
  const { primaryType, message: offered } = prepared.typedData;
  const fee = offered.payments?.slice(payments.length, payments.length + 1).map(({ to, amount }) => ({ to, amount: BigInt(amount) })) ?? [];
  const validBefore = BigInt(offered.validBefore);
  if (fee.some(({ amount }) => amount > maxFee)) throw new Error(`the relayer's fee is ${fee[0].amount}, and maxFee is ${maxFee}`);
  if (validBefore > Date.now() / 1000 + maxLifetime) throw new Error("the relayer prepared a message that stays valid for too long");

  const transfer = primaryType === "TransferMessage" && payments.length === 1;
  const lines = [...payments.map(({ to, amount }) => ({ to, amount })), ...fee];
  const typedData = {
    domain: relayDomain(chainId, relay),
    types: messageTypes,
    primaryType: transfer ? ("TransferMessage" as const) : ("PayoutMessage" as const),
    message: { from: signer.address, token, ...(transfer ? lines[0] : { payments: lines }), validAfter: 0n, validBefore, nonce: BigInt(offered.nonce) },
  };
  if (hashTypedData(typedData) !== prepared.id) throw new Error("the relayer prepared another payment than was asked for, or for another chain or relay");
  return typedData;
}

async function signPermit({ signer, chainId, relay, token }: PayRequest, { domain, message }: NonNullable<Prepared["permit"]>, allowance: bigint, deadline: bigint) {
  const value = BigInt(message.value);
  if (value > allowance) throw new Error(`the relayer's permit allows ${value}, and allowance is ${allowance}`);
  if (!isAddressEqual(domain.verifyingContract!, token) || (domain.chainId ?? chainId) !== chainId) throw new Error("the relayer's permit is for another token");
  const permit = { owner: signer.address, spender: relay, value, nonce: BigInt(message.nonce), deadline };
  return { value, deadline, signature: await signer.signTypedData({ domain, types: permitTypes, primaryType: "Permit", message: permit }) };
}

async function call<T>({ relayer, apiKey, signal }: PayRequest, path: string, body?: unknown): Promise<T> {
  const response = await fetch(`${relayer.replace(/\/+$/, "")}/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(apiKey && { Authorization: `Bearer ${apiKey}` }) },
    body: JSON.stringify(body, (_, value) => (typeof value === "bigint" ? value.toString() : value)),
    signal,
  });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return (await response.json()) as T;
}
