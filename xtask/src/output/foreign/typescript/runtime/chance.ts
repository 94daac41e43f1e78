import { certain, million, isWhole } from "./arithmetic.js";
import { below } from "./uniform.js";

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
