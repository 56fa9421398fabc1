// viem signs for a crowd, and the command executes it all on anvil.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Address, encodeFunctionData, erc20Abi, hashTypedData, maxUint256, parseAbi, parseEther } from "viem";
import {
  type Variant,
  account,
  balanceOf,
  chain,
  deploy,
  deployToken,
  domainOf,
  jsonLines,
  newAddress,
  send,
  submitter,
  tomorrow,
  transferrelay,
  types,
  variants,
} from "./support.ts";

const MESSAGES = 300;
const payers = Array.from({ length: 20 }, (_, i) => account(1 + i));
const recipients = Array.from({ length: 37 }, newAddress);

/** Gives the nonce of a payer's message number `seq`, which is number `n` of all. */
const nonces: Record<Variant, (seq: bigint, n: bigint) => bigint> = {
  naive: (seq) => maxUint256 / (seq + 1n),
  bitmap: (seq) => 250n + seq, // across two words
  sliding: (seq) => ((seq % 2n) << 64n) | (120n + seq), // in two lanes, past the first window
  shared: (_, n) => (BigInt(submitter.address) << 96n) | n,
};

const token = deployToken();
for (const { address } of payers) {
  await send({ to: address, value: parseEther("1") });
  const abi = parseAbi(["function mint(address, uint256)"]);
  await send({ to: token, data: encodeFunctionData({ abi, args: [address, 10n ** 12n] }) });
}

async function balances() {
  const owners = [...payers.map(({ address }) => address), ...recipients];
  return new Map(await Promise.all(owners.map(async (owner) => [owner, await balanceOf(token, owner)] as const)));
}

for (const variant of variants) {
  test(variant, async () => {
    const relay = deploy(variant);
    const data = encodeFunctionData({ abi: erc20Abi, functionName: "approve", args: [relay, maxUint256] });
    await Promise.all(payers.map((payer) => send({ to: token, data }, payer)));

    const expected = await balances();
    const move = (owner: Address, amount: bigint) => expected.set(owner, expected.get(owner)! + amount);
    const documents = [];
    for (let i = 0; i < MESSAGES; i++) {
      const n = (i * 131) % MESSAGES; // each number once, out of order
      const payer = payers[n % payers.length];
      const isPayout = n % 3 === 0;
      const payments = Array.from({ length: isPayout ? 1 + (n % 4) : 1 }, (_, line) => ({
        to: recipients[(n + line) % recipients.length],
        amount: BigInt(n * n * 97 + line + 1),
      }));
      for (const { to, amount } of payments) {
        move(payer.address, -amount);
        move(to, amount);
      }
      const typedData = {
        domain: domainOf(relay),
        types,
        primaryType: isPayout ? "PayoutMessage" : "TransferMessage",
        message: {
          from: payer.address,
          token,
          ...(isPayout ? { payments } : payments[0]),
          validAfter: BigInt(n % 2),
          validBefore: tomorrow + BigInt(n % 5),
          nonce: nonces[variant](BigInt(n) / BigInt(payers.length), BigInt(n)),
        },
      } as const;
      documents.push({ ...typedData, signature: await payer.signTypedData(typedData) });
    }

    const input = jsonLines(documents);
    const before = await chain.getTransactionCount(submitter);
    const reports = transferrelay("submit -", { input });
    const sent = (await chain.getTransactionCount(submitter)) - before;
    assert.deepEqual(
      reports.map(({ id, status }) => [id, status]),
      documents.map((document) => [hashTypedData(document), "executed"]),
    );
    assert.ok(sent <= 3, `it took ${sent} transactions`);
    assert.deepEqual(await balances(), expected);

    // Another journal knows only what the chain shows.
    const again = transferrelay(`submit - --db ${variant}.db`, { input });
    assert.deepEqual(
      again.map(({ txHash }) => txHash),
      reports.map(({ txHash }) => txHash),
    );
    assert.equal(await chain.getTransactionCount(submitter), before + sent);
  });
}
