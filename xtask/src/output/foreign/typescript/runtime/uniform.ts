import { checked } from "./arithmetic.js";

/** A whole number from 0 to `n` - 1, or 0 when `n` is 0. */
export function below(n: number, bits: bigint): number {
  return Number((BigInt(n) * checked(bits)) >> 64n);
}

/** A whole number from `low` to `high`, both included. It is `low` if `high` is less. */
export function between(low: number, high: number, bits: bigint): number {
  return low + below(high < low ? 0 : high - low + 1, bits);
}
