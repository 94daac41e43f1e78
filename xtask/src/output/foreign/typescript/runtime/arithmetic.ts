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

export { low32, low64, isWhole, checked, certain, million, maxUint32, nearestPpm };
