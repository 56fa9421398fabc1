/** Throws unless an option is an amount of at least some size. Plain JavaScript would compare anything else as no limit. */
export function checkAmount(name: string, value: unknown, least: bigint) {
  if (typeof value !== "bigint" || value < least) throw new Error(`${name} must be a bigint of at least ${least}, in the token's smallest units`);
}
