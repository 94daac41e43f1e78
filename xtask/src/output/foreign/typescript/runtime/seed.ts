import { low32, low64, isWhole } from "./arithmetic.js";

/** Random bits by key, with no state. Whoever knows the seed can look ahead. */
export class Seed {
  /** The number that this was made from. */
  readonly value: bigint;

  constructor(value: bigint) {
    this.value = low64(value);
  }

  /** Restores `toJSON`. Null for anything else, and for a number so large that `JSON.parse` may have rounded it. */
  static fromJSON(saved: unknown): Seed | null {
    if (isWhole(saved, 0, Number.MAX_SAFE_INTEGER)) return new Seed(BigInt(saved));
    if (typeof saved !== "string" || !/^\d{1,20}$/.test(saved)) return null;
    const value = BigInt(saved);
    return low64(value) === value ? new Seed(value) : null;
  }

  /** Decimal text, since JavaScript rounds a JSON number this large. */
  toJSON(): string {
    return this.value.toString();
  }

  /** 64 random bits for four 32-bit words, such as `[unit, source, tick, nth]`. Give each roll its own key. */
  bits(key: readonly [number, number, number, number]): bigint {
    // Philox4x32-10
    const word = (number: number): bigint => low32(BigInt(number));
    let [a, b, c, d] = [word(key[0]), word(key[1]), word(key[2]), word(key[3])];
    let [lowKey, highKey] = [low32(this.value), this.value >> 32n];
    for (let round = 0; round < 10; round++) {
      const [first, second] = [a * 0xd2511f53n, c * 0xcd9e8d57n];
      [a, b, c, d] = [(second >> 32n) ^ b ^ lowKey, low32(second), (first >> 32n) ^ d ^ highKey, low32(first)];
      [lowKey, highKey] = [low32(lowKey + 0x9e3779b9n), low32(highKey + 0xbb67ae85n)];
    }
    return a | (b << 32n);
  }
}
