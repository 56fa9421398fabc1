// What Etherscan and Sourcify do with the files that `deploy` writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import solc from "solc";
import { slice } from "viem";
import { chain, transferrelay, variants } from "./support.ts";

const outputs = new Map<string, any>(); // the records share an input, which is slow to compile

function compile(record: { standardInput: string; compiler: string; contract: string }) {
  assert.equal(`v${solc.version()}`, `${record.compiler}.Emscripten.clang`);
  const input = readFileSync(record.standardInput, "utf8");
  if (!outputs.has(input)) outputs.set(input, JSON.parse(solc.compile(input)));
  const { contracts, errors } = outputs.get(input);
  assert.ok(contracts, JSON.stringify(errors));
  const [file, name] = record.contract.split(":");
  return contracts[file][name].evm;
}

for (const flag of [...variants.map((variant) => `--variant ${variant}`), "--faucet-token"]) {
  test(`deploy ${flag}`, async () => {
    const [record] = transferrelay(`deploy ${flag}`);
    const { bytecode, deployedBytecode } = compile(record);

    const { input } = await chain.getTransaction({ hash: record.txHash });
    assert.equal(slice(input, 32), `0x${bytecode.object}`); // after the factory's salt
    // The token's constructor writes its immutables into the code. A relay has none.
    if (record.variant) assert.equal(await chain.getCode(record), `0x${deployedBytecode.object}`);
  });
}
