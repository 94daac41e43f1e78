// The rolls of prd-tables, as an ES2020 module with no dependency. Each roll takes 64 uniformly random
// bits, as a bigint. Names here are never all in capitals, so that no table can collide with one.

/** A chance of 1, as a threshold and in parts per million (ppm). */
const certain = 1n << 63n;
const million = 1_000_000;
const maxUint32 = 0xffff_ffff;

const low32 = (value: bigint): bigint => BigInt.asUintN(32, value);
const low64 = (value: bigint): bigint => BigInt.asUintN(64, value);

/** JavaScript compares a number with a bigint freely, so `Math.random()` would always roll the lowest. */
function checked(bits: bigint): bigint {
  if (typeof bits === "bigint" && low64(bits) === bits) return bits;
  const advice = "Take them from seed.bits(key), or from crypto.getRandomValues(new BigUint64Array(1))[0].";
  if (typeof bits === "bigint") throw new RangeError(`A roll's bits are from 0 to 2^64 - 1, not ${bits}. ${advice}`);
  throw new TypeError(`A roll takes 64 random bits as a bigint, not the ${typeof bits} ${String(bits)}. ${advice}`);
}

function isWhole(value: unknown, low: number, high: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= low && value <= high;
}

/** A threshold to the nearest ppm, which is a million only if it is certain. */
function nearestPpm(threshold: bigint): number {
  if (threshold >= certain) return million;
  return Math.min(Number((threshold * 1_000_000n + certain / 2n) >> 63n), million - 1);
}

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

/** A whole number from 0 to `n` - 1, or 0 when `n` is 0. */
export function below(n: number, bits: bigint): number {
  return Number((BigInt(n) * checked(bits)) >> 64n);
}

/** A whole number from `low` to `high`, both included. It is `low` if `high` is less. */
export function between(low: number, high: number, bits: bigint): number {
  return low + below(high < low ? 0 : high - low + 1, bits);
}

const percentSteps: readonly bigint[] = [
  0x0000000000000000n, 0x00051cf8fb35459dn, 0x001451ac0441635en, 0x002d6c19fcdde7c8n,
  0x00503bf8d62a64b8n, 0x007c929f0acb3ed8n, 0x00b242f04b391e50n, 0x00f1214b47569300n,
  0x0139037881fe7e60n, 0x0189c09a1cb7de00n, 0x01e3311c8b15b080n, 0x02452ea81e86efc0n,
  0x02af94135c7d8ec0n, 0x03223d5611de4900n, 0x039d077d17a03840n, 0x041fd09ebd647280n,
  0x04aa77cfcf9ce580n, 0x053cdd192f990380n, 0x05d6e16df48b6280n, 0x067866a20e061380n,
  0x07214f615cb59d80n, 0x07d17f2750290900n, 0x0888da367c112500n, 0x0947459621c13d00n,
  0x0a0ca703cfe60100n, 0x0ad8e4f784785100n, 0x0babe64f476b2700n, 0x0c8593286f814c00n,
  0x0d65d581b856a200n, 0x0e4c92261d3f4000n, 0x0f39ba2652133600n, 0x102d328ad09e6000n,
  0x1126f0b968162200n, 0x1226ac32f0516400n, 0x132cfa1a2d3e6a00n, 0x1438ca47e2aaf800n,
  0x154a42e862380600n, 0x16636d14812d9a00n, 0x1781033a56cece00n, 0x18a3613f364b6e00n,
  0x19cc4e3f04f3c400n, 0x1aff6d767563a200n, 0x1c34e80e90d05800n, 0x1d6d51e02f864600n,
  0x1ea9407011ff7600n, 0x1fe94aae7b724000n, 0x21437f4774d6b400n, 0x229e33ab1e908c00n,
  0x23f80ee58ef7e400n, 0x255195ad270f0c00n, 0x26ab4fdaf29ff000n, 0x2805c9c2181a1c00n,
  0x296195ab8bddb800n, 0x2ac471609838cc00n, 0x2c769eb3f4b0dc00n, 0x2e21844ba7401400n,
  0x2fc591ae7312d400n, 0x316331410d6b1c00n, 0x32fac8cdb8b23c00n, 0x348cba02d1121400n,
  0x361962e9bf339000n, 0x37a11e57ab50fc00n, 0x3924445937afe800n, 0x3aa32a9a7d87b800n,
  0x3c1e24cc824c9c00n, 0x3d9585095d896c00n, 0x3f099c38516e2400n, 0x40f4898d5f85c800n,
  0x43c3c3c3c3c3c800n, 0x467e2519f8946800n, 0x4924924924924800n, 0x4bb7e327a976f800n,
  0x4e38e38e38e39800n, 0x50a8542a150a8800n, 0x5306eb3e45307800n, 0x5555555555555800n,
  0x579435e50d794800n, 0x59c427e56710a800n, 0x5be5be5be5be6800n, 0x5df984dc5abbf800n,
  0x6000000000000800n, 0x61f9add3c0ca4800n, 0x63e7063e7063e800n, 0x65c87b5f9d4d1800n,
  0x679e79e79e79e800n, 0x6969696969696800n, 0x6b29aca6b29ac800n, 0x6cdfa1d6cdfa1800n,
  0x6e8ba2e8ba2e8800n, 0x702e05c0b8170800n, 0x71c71c71c71c7800n, 0x7357357357357800n,
  0x74de9bd37a6f5800n, 0x765d9765d9766800n, 0x77d46cefa8d9d800n, 0x79435e50d7943800n,
  0x7aaaaaaaaaaaa800n, 0x7c0a8e83f5717800n, 0x7d6343eb1a1f5800n, 0x7eb50295fad40800n,
  0x8000000000000000n,
];

/** C/p², which is nearly straight where C is not, and starts at π/2. */
function stepCurve(percent: bigint): bigint {
  return percent === 0n ? 1448803891615424n : percentSteps[Number(percent)]! / (percent * percent);
}

/** Three Newton steps towards the C whose mean wait is 1/p, in units of 2^-30. */
function refineStep(step: bigint, ppm: bigint): bigint {
  const one = 1n << 30n;
  const wanted = (one * 1_000_000n) / ppm;
  let constant = step >> 33n;
  for (let round = 0; round < 3; round++) {
    let [reach, fall, mean, slope] = [one, 0n, one, 0n];
    for (let attempt = 1n; attempt * constant < one; attempt++) {
      const miss = one - attempt * constant;
      fall = ((fall * miss) >> 30n) + attempt * reach;
      reach = (reach * miss) >> 30n;
      mean += reach;
      slope += fall;
    }
    // The division rounds towards zero.
    constant += ((mean - wanted) * one) / slope;
  }
  return constant << 33n;
}

function stepOf(ppm: bigint): bigint {
  const [percent, past] = [ppm / 10_000n, ppm % 10_000n];
  if (past === 0n) return percentSteps[Number(percent)]!;
  // C = 2 - 1/p, rounded up.
  if (ppm >= 666_667n) return ((2n * ppm - 1_000_000n) * certain + ppm - 1n) / ppm;
  const curve = (stepCurve(percent) * (10_000n - past) + stepCurve(percent + 1n) * past) / 10_000n;
  const step = (curve * ppm * ppm) / 100_000_000n;
  return ppm > 350_000n ? refineStep(step, ppm) : step;
}

/** A stated chance, from 0% to 100%. */
export class Chance {
  /** The stated chance, in parts per million. */
  readonly ppm: number;
  /** The PRD constant, in units of 2^-63. */
  readonly step: bigint;

  private constructor(ppm: number) {
    this.ppm = ppm;
    this.step = stepOf(BigInt(ppm));
  }

  /** Parts per million, held between 0% and 100%. A fraction is a `RangeError`, since peers may round it differently. */
  static fromPpm(ppm: number): Chance {
    const held = Math.min(Math.max(ppm, 0), million);
    if (!Number.isInteger(held)) throw new RangeError(`A chance is a whole number of ppm, not ${ppm}. Round it as every peer does.`);
    return new Chance(held);
  }

  /** The same as `fromPpm`, for a sum of buffs and debuffs. */
  static fromSignedPpm(ppm: number): Chance {
    return Chance.fromPpm(ppm);
  }

  /** A whole percent, held between 0 and 100. */
  static fromPercent(percent: number): Chance {
    const ppm = percent * 10_000;
    if (ppm > 0 && ppm < million && !Number.isInteger(ppm)) {
      const reading = (parts: number): string => `For ${parts / 10_000}%, write Chance.fromPpm(${parts}).`;
      const readings = (percent < 1 ? [ppm, ppm * 100] : [ppm]).map((parts) => reading(Math.round(parts)));
      throw new RangeError(`Chance.fromPercent takes a whole percent, not ${percent}. ${readings.join(" ")}`);
    }
    return Chance.fromPpm(ppm);
  }

  /** Restores `toJSON`. Null unless it is a whole number from 0 to a million. */
  static fromJSON(saved: unknown): Chance | null {
    return isWhole(saved, 0, million) ? new Chance(saved) : null;
  }

  /** The attempt of a `Prd` that cannot miss while the chance stays, counted from 1. Null at 0%. */
  get guaranteedBy(): number | null {
    return this.step === 0n ? null : Number((certain - 1n) / this.step) + 1;
  }

  /** Makes one attempt, with no memory. */
  roll(bits: bigint): boolean {
    return below(million, bits) < this.ppm;
  }

  /** The ppm, as Rust saves it. */
  toJSON(): number {
    return this.ppm;
  }

  /** The exact percentage, such as `17.5%`. */
  toString(): string {
    return `${this.ppm / 10_000}%`;
  }
}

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

/** The first output of SplitMix64, which unties a count from a roll of the same bits. */
function splitMix(bits: bigint): bigint {
  let mixed = low64(bits + 0x9e3779b97f4a7c15n);
  mixed = low64((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = low64((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return mixed ^ (mixed >> 31n);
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

/** Keeps successes within one of what the stated chances add up to, however the chance changes. */
export class Quota {
  /** Saved games hold this name, since `JSON.stringify` writes it. */
  private balance = 0;

  /** Restores `owed`. Null unless it is a whole number strictly within a million of 0. */
  static fromOwed(owed: number): Quota | null {
    const quota = new Quota();
    quota.balance = owed;
    return Number.isInteger(owed) && Math.abs(owed) < million ? quota : null;
  }

  /** Restores what `JSON.stringify` wrote, or the bare `owed` that Rust saves. Null for anything else. */
  static fromJSON(saved: unknown): Quota | null {
    const owed = typeof saved === "object" ? (saved as { balance?: unknown } | null)?.balance : saved;
    return typeof owed === "number" ? Quota.fromOwed(owed) : null;
  }

  /** The stated chances so far, less the successes, in ppm. This is the whole state: save it. */
  get owed(): number {
    return this.balance;
  }

  /** A quota of its own in the same state, for rollback. */
  clone(): Quota {
    const copy = new Quota();
    copy.balance = this.balance;
    return copy;
  }

  /** Makes one attempt. One at 0% or 100% leaves the state as it was. */
  roll(chance: Chance, bits: bigint): boolean {
    const success = below(million - Math.abs(this.balance), bits) < chance.ppm + Math.min(this.balance, 0);
    this.balance += chance.ppm - (success ? million : 0);
    return success;
  }

  /** The chance of an attempt now, for a tooltip. It is 0 or a million only when the result is certain. */
  nextPpm(chance: Chance): number {
    const cases = BigInt(million - Math.abs(this.balance));
    const favourable = BigInt(Math.max(chance.ppm + Math.min(this.balance, 0), 0));
    return Math.min(Number((2_000_000n * favourable + cases) / (2n * cases)), million);
  }
}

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
    checked(bits);
    let [low, high] = [0, this.lastBits.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.lastBits[middle]! < bits) low = middle + 1;
      else high = middle;
    }
    return this.first + low * this.stride;
  }
}

/** The chance of a rare drop, by the misses since the last. The game keeps that count, from 0. */
export class Pity {
  /** A hash of each attempt's chance. */
  readonly digest: bigint;
  /** The first attempt that cannot miss, counted from 1, if there is one. */
  readonly guaranteedBy: number | null;
  private readonly threshold: (misses: number) => bigint;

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
}
