import { maxUint32, isWhole } from "./arithmetic.js";

/** A list whose rows depend on the level. */
export class ByLevel<List> {
  /** A hash of the list at every level. */
  readonly digest: bigint;
  private readonly make: (digest: bigint, level: number) => List;

  /** Only generated code calls this. */
  constructor(digest: bigint, make: (digest: bigint, level: number) => List) {
    this.digest = digest;
    this.make = make;
  }

  /** The list at that level, which reaches nested tables too. */
  at(level: number): List {
    if (isWhole(level, 0, maxUint32)) return this.make(this.digest, level);
    throw new RangeError(`A level is a whole number from 0 to 2^32 - 1, not the ${typeof level} ${String(level)}.`);
  }
}
