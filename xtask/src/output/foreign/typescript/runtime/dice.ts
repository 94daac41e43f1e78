import { checked } from "./arithmetic.js";
import { pickPlain, pickScaled } from "./picks.js";

/** The exact odds of a roll. */
export class Dice {
  /** The table's lowest total. */
  readonly min: number;
  /** The table's highest total. */
  readonly max: number;
  /** A hash of which bits roll which total. */
  readonly digest: bigint;
  private readonly first: number;
  private readonly stride: number;
  private readonly lastBits: readonly bigint[];

  /** Only generated code calls this. Row n is the total `first + n * stride`, and holds the last bits that roll it or less. */
  constructor(min: number, max: number, digest: bigint, first: number, stride: number, lastBits: readonly bigint[]) {
    this.min = min;
    this.max = max;
    this.digest = digest;
    this.first = first;
    this.stride = stride;
    this.lastBits = lastBits;
  }

  /** Rolls a total. Higher bits never roll lower. */
  roll(bits: bigint): number {
    return this.total(pickPlain(this.lastBits, 0, this.lastBits.length, checked(bits)));
  }

  /** Only `Loot` calls this. */
  scaledTotal(scale: (total: number) => number, bits: bigint): number | null {
    const row = pickScaled(this.lastBits, 0, this.lastBits.length, (at) => scale(this.total(at)), checked(bits));
    return row === null ? null : this.total(row);
  }

  private total(row: number): number {
    return this.first + row * this.stride;
  }
}
