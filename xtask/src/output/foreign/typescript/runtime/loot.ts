import { maxUint32, isWhole } from "./arithmetic.js";
import { Dice } from "./dice.js";

/** A table of outcomes. */
export class Loot<Outcome> {
  /** Every outcome in order. Some may have no chance. */
  readonly outcomes: readonly Outcome[];
  /** A hash of which bits roll which place. */
  readonly digest: bigint;
  private readonly places: Dice;

  /** Only generated code calls this. */
  constructor(places: Dice, outcomes: readonly Outcome[]) {
    this.outcomes = outcomes;
    this.digest = places.digest;
    this.places = places;
  }

  /** Rolls an outcome. */
  roll(bits: bigint): Outcome {
    return this.outcomes[this.places.roll(bits)]!;
  }

  /**
   * Rolls with each outcome's chance times its scale, or gives null if all of those are 0. Equal scales give
   * exactly `roll`. `scale` may be asked twice about an outcome, and must answer the same.
   */
  rollScaled(scale: (outcome: Outcome) => number, bits: bigint): Outcome | null {
    const scaleAt = (place: number): number => {
      const value = scale(this.outcomes[place]!);
      if (isWhole(value, 0, maxUint32)) return value;
      throw new RangeError(`A scale is a whole number from 0 to 2^32 - 1, not ${value}. For 1.5 times the rest, give 150 and 100.`);
    };
    const place = this.places.scaledTotal(scaleAt, bits);
    return place === null ? null : this.outcomes[place]!;
  }
}
