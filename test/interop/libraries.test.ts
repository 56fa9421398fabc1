// viem and ethers sign and the command executes. The command signs, and they verify and call the plain ABI.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Contract, JsonRpcProvider, TypedDataEncoder, Wallet, verifyTypedData } from "ethers";
import { type Address, type Hex, encodeFunctionData, hashTypedData, recoverTypedDataAddress } from "viem";
import {
  type Account,
  abiOf,
  account,
  balanceOf,
  chain,
  deploy,
  deployToken,
  domainOf,
  jsonLines,
  newAddress,
  send,
  submit,
  submitter,
  tomorrow,
  transferrelay,
  types,
} from "./support.ts";

interface Document {
  domain: ReturnType<typeof domainOf>;
  primaryType: keyof typeof types;
  message: Record<string, unknown>;
}
type Signed = Document & { signature: Hex };

interface Library {
  id(document: Document): string;
  sign(document: Document, payer: Account): Promise<string>;
  recover(signed: Signed): Promise<string>;
  /** Calls the relay's function for the document, and rejects with the name of a revert. */
  execute(signed: Signed): Promise<unknown>;
}

// The sliding relay is the one that takes all four kinds of document.
const [relay, abi, token] = [deploy("sliding"), abiOf("sliding"), deployToken()];
const domain = domainOf(relay);

const viem: Library = {
  id: (document) => hashTypedData({ ...document, types }),
  sign: (document, payer) => payer.signTypedData({ ...document, types }),
  recover: (signed) => recoverTypedDataAddress({ ...signed, types }),
  async execute({ primaryType, message, signature }) {
    const call = { address: relay, abi, functionName: `execute${primaryType}`, args: [message, signature] };
    await chain.simulateContract(call).catch((error) => Promise.reject(new Error(error.cause.data.errorName)));
    return send({ to: relay, data: encodeFunctionData(call) });
  },
};

/** ethers infers the primary type, so it takes only the types that a document uses. */
const typesOf = ({ primaryType }: Document) => ({
  [primaryType]: types[primaryType],
  ...(primaryType === "PayoutMessage" && { Payment: types.Payment }),
});
const provider = new JsonRpcProvider(process.env.ETH_RPC_URL, undefined, { cacheTimeout: -1, pollingInterval: 10 });
const contract = new Contract(relay, JSON.stringify(abi), new Wallet(submitter.key, provider));

const ethers: Library = {
  id: (document) => TypedDataEncoder.hash(document.domain, typesOf(document), document.message),
  sign: (document, payer) => new Wallet(payer.key).signTypedData(document.domain, typesOf(document), document.message),
  recover: async (signed) => verifyTypedData(signed.domain, typesOf(signed), signed.message, signed.signature),
  async execute({ primaryType, message, signature }) {
    const method = contract.getFunction(`execute${primaryType}`);
    await method.staticCall(message, signature).catch((error) => Promise.reject(new Error(error.revert.name)));
    return (await method(message, signature)).wait();
  },
};

const statusOf = (signed: unknown) => transferrelay("status -", { input: jsonLines([signed]) })[0];

for (const [index, [name, library]] of Object.entries({ viem, ethers }).entries()) {
  describe(name, () => {
    const payer = account(1 + index);
    const asPayer = (command: string, input = "") => transferrelay(`${command} --relay ${relay}`, { key: payer, input });
    asPayer(`mint --token ${token}`);
    asPayer(`approve --token ${token} --amount max`);

    async function theySign(primaryType: Document["primaryType"], fields: Document["message"]) {
      const document = { domain, primaryType, message: { from: payer.address, ...fields } };
      return { ...document, signature: await library.sign(document, payer) };
    }
    const terms = (nonce: bigint) => ({ token, validAfter: 0n, validBefore: tomorrow, nonce });
    const transfer = (to: Address, nonce: bigint) => theySign("TransferMessage", { to, amount: 5n, ...terms(nonce) });

    async function theyExecute(signed: Signed) {
      assert.equal(await library.recover(signed), payer.address);
      await library.execute(signed);
    }

    test("signs both kinds of message, and we execute them", async () => {
      const [shop, first, second] = [newAddress(), newAddress(), newAddress()];
      const payments = [
        { to: first, amount: 6n },
        { to: second, amount: 7n },
      ];
      const messages = [await transfer(shop, 0n), await theySign("PayoutMessage", { payments, ...terms(1n) })];
      assert.deepEqual(
        submit(messages).map(({ id }) => id),
        messages.map(library.id),
      );
      assert.deepEqual(await Promise.all([shop, first, second].map((owner) => balanceOf(token, owner))), [5n, 6n, 7n]);
    });

    test("signs a cancellation and a window move, and we execute them", async () => {
      const [shop, lane] = [newAddress(), 9n << 64n];
      submit([
        await theySign("Cancellation", { word: lane >> 8n, mask: 1n << 5n, deadline: tomorrow }),
        await theySign("WindowMove", { nonce: lane + 3n, deadline: tomorrow }),
      ]);
      const reports = submit(await Promise.all([2n, 3n, 5n].map((seq) => transfer(shop, lane + seq))), 1);
      assert.deepEqual(
        reports.map(({ status }) => status),
        ["cancelled", "executed", "cancelled"],
      );
      assert.equal(await balanceOf(token, shop), 5n);
    });

    test("verifies and executes both kinds of message that we sign, once", async () => {
      const [shop, first, second] = [newAddress(), newAddress(), newAddress()];
      const messages = [
        ...asPayer(`sign --token ${token} --to ${shop} --amount 1.5`),
        ...asPayer(`pay - --token ${token} --id ${first} --sign-only`, `address,amount\n${first},2\n${second},0.25\n`),
      ];
      assert.deepEqual(
        messages.map(({ primaryType }) => primaryType),
        ["TransferMessage", "PayoutMessage"],
      );
      for (const signed of messages) {
        await theyExecute(signed);
        await assert.rejects(library.execute(signed), { message: "NonceSpent" });
        const { id, status } = statusOf(signed);
        assert.deepEqual([id, status], [library.id(signed), "executed"]);
      }
      const balances = await Promise.all([shop, first, second].map((owner) => balanceOf(token, owner)));
      assert.deepEqual(balances, [1_500_000n, 2_000_000n, 250_000n]);
    });

    test("verifies and executes a cancellation and a window move that we sign", async () => {
      const lane = 10n << 64n;
      await theyExecute(asPayer(`cancel --nonce ${lane + 5n} --sign-only`)[0]);
      await theyExecute(asPayer(`cancel --below ${lane + 3n} --sign-only`)[0]);
      const messages = await Promise.all([2n, 3n, 5n].map((seq) => transfer(newAddress(), lane + seq)));
      assert.deepEqual(
        messages.map((signed) => statusOf(signed).status),
        ["cancelled", "open", "cancelled"],
      );
    });
  });
}
