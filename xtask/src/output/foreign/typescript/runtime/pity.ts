import { certain, maxUint32, checked, nearestPpm } from "./arithmetic.js";

/** The chance of a rare drop, by the misses since the last. The game keeps that count, from 0. */
export class Pity {
  /** A hash of each attempt's chance. */
  readonly digest: bigint;
  /** The first attempt that cannot miss, counted from 1, if there is one. */
  readonly guaranteedBy: number | null;
  /** Only lists call this. */
  readonly threshold: (misses: number) => bigint;

  /** Only generated code calls this. The listed thresholds come first, then the ramp, and from attempt `hard`, unless 0, certainty. */
  constructor(digest: bigint, guaranteedBy: number, soft: number, hard: number, base: bigint, step: bigint, listed: readonly bigint[]) {
    this.digest = digest;
    this.guaranteedBy = guaranteedBy === 0 ? null : guaranteedBy;
    this.threshold = (misses) =>
      hard > 0 && misses + 1 >= hard ? certain : (listed[misses] ?? base + step * BigInt(Math.max(0, misses + 2 - soft)));
  }

  /** Makes one attempt. A success sets `misses` to 0, and a miss adds 1. Any count is valid. */
  roll(drought: { misses: number }, bits: bigint): boolean {
    const success = checked(bits) >> 1n < this.threshold(drought.misses);
    drought.misses = success ? 0 : Math.min(drought.misses + 1, maxUint32);
    return success;
  }

  /** The chance of the attempt after so many misses, for a tooltip. */
  nextPpm(misses: number): number {
    return nearestPpm(this.threshold(misses));
  }
}
