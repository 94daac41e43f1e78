import { certain, maxUint32, checked, isWhole, nearestPpm } from "./arithmetic.js";
import { splitMix } from "./draws.js";
import { Chance } from "./chance.js";

/**
 * In the long run, each count of misses owns an interval as long as the chance of reaching it. This finds
 * that of `misses`, of `point`, or past the last, whichever comes first.
 */
function findInterval(step: bigint, misses = Infinity, point = 1n << 64n): { misses: number; start: bigint; weight: bigint } {
  const at = { misses: 0, start: 0n, weight: 1n << 43n };
  for (let miss = certain - step; at.weight > 0n && at.misses < misses && at.start + at.weight <= point; miss -= step) {
    at.misses++;
    at.start += at.weight;
    at.weight = miss > 0n ? (at.weight * miss) >> 63n : 0n;
  }
  return at;
}

/** Rolls one source of crits at a steady chance, with fewer streaks than plain chance. */
export class Prd {
  private stated: Chance;
  private count = 0;

  /** The classic counter, whose first attempt is well below the stated chance. */
  constructor(chance: Chance = Chance.fromPpm(0)) {
    this.stated = chance;
  }

  /** A counter that starts mid-stream, so that every attempt, the first too, has the stated chance. */
  static warm(chance: Chance, bits: bigint): Prd {
    const counter = new Prd();
    counter.setChance(chance, bits);
    return counter;
  }

  /** Restores `toBytes`. Null if no counter can be in that state. */
  static fromBytes(bytes: Uint8Array): Prd | null {
    if (bytes.length !== 8) return null;
    const saved = new DataView(bytes.buffer, bytes.byteOffset, 8);
    return Prd.fromJSON({ ppm: saved.getUint32(0, true), misses: saved.getUint32(4, true) });
  }

  /** Restores `toJSON`. Null if no counter can be in that state. */
  static fromJSON(saved: unknown): Prd | null {
    const { ppm, misses } = (saved ?? {}) as { ppm?: unknown; misses?: unknown };
    const chance = Chance.fromJSON(ppm);
    if (chance === null || !isWhole(misses, 0, Math.min((chance.guaranteedBy ?? 1) - 1, maxUint32))) return null;
    const counter = new Prd(chance);
    counter.count = misses;
    return counter;
  }

  /** The stated chance. */
  get chance(): Chance {
    return this.stated;
  }

  /** Misses since the last success. A warm start or a change of chance sets it. */
  get misses(): number {
    return Math.min(this.count, maxUint32);
  }

  /** The next attempt's chance, for a tooltip. It is a million only when that attempt cannot miss. */
  get nextPpm(): number {
    return nearestPpm(this.stated.step * BigInt(this.count + 1));
  }

  /** The saved form: the ppm, then the misses, each as 4 little-endian bytes. */
  toBytes(): Uint8Array {
    const saved = new DataView(new ArrayBuffer(8));
    saved.setUint32(0, this.stated.ppm, true);
    saved.setUint32(4, this.misses, true);
    return new Uint8Array(saved.buffer);
  }

  /** The same two numbers, as Rust saves them. */
  toJSON(): { ppm: number; misses: number } {
    return { ppm: this.stated.ppm, misses: this.misses };
  }

  /** A counter of its own in the same state, for rollback. */
  clone(): Prd {
    const copy = new Prd(this.stated);
    copy.count = this.count;
    return copy;
  }

  /** Makes one attempt. */
  roll(bits: bigint): boolean {
    const success = checked(bits) >> 1n < this.stated.step * BigInt(this.count + 1);
    this.count = success || this.stated.ppm === 0 ? 0 : this.count + 1;
    return success;
  }

  /** `setChance`, then `roll`, with the same bits. */
  rollAt(chance: Chance, bits: bigint): boolean {
    this.setChance(chance, bits);
    return this.roll(bits);
  }

  /**
   * Moves to a chance, if it differs, and keeps how deep the drought is. No guarantee holds across a
   * change, which takes time in proportion to 1/p.
   */
  setChance(chance: Chance, bits: bigint): void {
    checked(bits);
    if (chance.ppm === this.stated.ppm) return;
    const point = (): bigint => this.point(findInterval(chance.step).start, splitMix(bits));
    this.count = chance.ppm === 0 ? 0 : findInterval(chance.step, Infinity, point()).misses;
    this.stated = chance;
  }

  /** How deep this drought is, among `total` integers. */
  private point(total: bigint, mixed: bigint): bigint {
    if (this.stated.ppm === 0) return (mixed * total) >> 64n;
    const oldTotal = findInterval(this.stated.step).start;
    const { start, weight } = findInterval(this.stated.step, this.count);
    return ((weight === 0n ? oldTotal - 1n : start + ((mixed * weight) >> 64n)) * total) / oldTotal;
  }
}
