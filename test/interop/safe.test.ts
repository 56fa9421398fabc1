// A Safe pays through ERC-1271. The command never sees a key of its owners.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type Address, encodeFunctionData, hashTypedData, parseAbi } from "viem";
import { createSafe, deployArtifact, executeAsSafe, signAsSafe } from "./safe.ts";
import { account, balanceOf, deploy, deployToken, newAddress, submit, transferrelay } from "./support.ts";

const owners = [account(1), account(2), account(3)];
const quorum = owners.slice(1);
const token = deployToken();
deploy("bitmap");

const unsigned = (command: string, safe: Address, input = "") =>
  transferrelay(`${command} --from ${safe} --unsigned`, { key: null, input });

async function fundedSafe() {
  const safe = await createSafe(owners.map(({ address }) => address), quorum.length);
  transferrelay(`mint --token ${token} --to ${safe}`);
  for (const call of unsigned(`approve --token ${token} --amount max`, safe)) await executeAsSafe(safe, quorum, call);
  return safe;
}
const [safe, sibling] = [await fundedSafe(), await fundedSafe()];

const transfer = (from: Address, to: Address) => unsigned(`sign --token ${token} --to ${to} --amount 1`, from)[0];

async function signed(document: any, by = safe, signers = quorum) {
  return { ...document, signature: await signAsSafe(by, signers, hashTypedData(document)) };
}

test("pays a spreadsheet, and gets its receipt", async () => {
  const rows = Array.from({ length: 230 }, (_, i) => ({ to: newAddress(), amount: BigInt(i + 1) }));
  const home = process.env.HOME!;
  writeFileSync(join(home, "payroll.csv"), `address,amount\n${rows.map(({ to, amount }) => `${to},${amount}\n`).join("")}`);
  const pay = `pay payroll.csv --token ${token} --id january`;

  const reports = submit(await Promise.all(unsigned(pay, safe).map((document) => signed(document))));
  assert.equal(reports.length, 3);
  for (const { to, amount } of rows) assert.equal(await balanceOf(token, to), amount * 10n ** 6n);

  // The receipt comes from the chain, so a new journal has it too.
  assert.deepEqual(
    unsigned(`${pay} --db new.db`, safe).map(({ status }) => status),
    rows.map(() => "executed"),
  );
  const receipt = readFileSync(join(home, "payroll.january.receipt.csv"), "utf8").trim().split("\n").slice(1);
  assert.equal(receipt.length, rows.length);
  for (const [i, line] of receipt.entries()) {
    assert.match(line, new RegExp(`${rows[i].to}.*(${reports.map(({ txHash }) => txHash).join("|")})`, "i"));
  }
});

test("a signature serves only its own Safe, and only with enough owners", async () => {
  const shop = newAddress();
  const message = transfer(sibling, shop);
  const refused = [await signed(message, safe), await signed(message, sibling, owners.slice(2))];
  for (const document of refused) assert.equal(submit([document], 1)[0].reasonCode, "bad_signature");
  assert.equal(await balanceOf(token, shop), 0n);

  submit([await signed(message, sibling)]);
  assert.equal(await balanceOf(token, shop), 1_000_000n);
});

test("a message that the Safe has signed on chain needs an empty signature", async () => {
  const shop = newAddress();
  const message = { ...transfer(safe, shop), signature: "0x" };
  assert.equal(submit([message], 1)[0].reasonCode, "bad_signature");

  const data = encodeFunctionData({ abi: parseAbi(["function signMessage(bytes)"]), args: [hashTypedData(message)] });
  await executeAsSafe(safe, quorum, { to: await deployArtifact("libraries/SignMessageLib"), data, delegate: true });
  submit([message]);
  assert.equal(await balanceOf(token, shop), 1_000_000n);
});

test("cancels by signature", async () => {
  const message = await signed(transfer(safe, newAddress()));
  submit([await signed(unsigned(`cancel --nonce ${message.message.nonce}`, safe)[0])]);
  assert.equal(submit([message], 1)[0].status, "cancelled");
});
