// Answers each line of docs/vectors.txt that it is given, less its result.
import { readFileSync } from "node:fs";
import { CURVES, Chance, DROPS, Prd, Quota, ROLLS, Seed, TABLES_DIGEST, below, between } from "./tables.js";

const load = (saved: bigint): Prd | null => Prd.fromBytes(new Uint8Array(BigUint64Array.of(saved).buffer));
const saved = (counter: Prd): bigint => new DataView(counter.clone().toBytes().buffer).getBigUint64(0, true);

function digestOfSteps(count: number): bigint {
  let hash = 0xcbf29ce484222325n;
  for (let ppm = 0; ppm < count; ppm++) {
    const { step } = Chance.fromPpm(ppm);
    for (let shift = 0n; shift < 64n; shift += 8n) hash = BigInt.asUintN(64, (hash ^ ((step >> shift) & 255n)) * 0x100000001b3n);
  }
  return hash;
}

function answer(name: string, inputs: bigint[]): (bigint | number | boolean | string)[] | null {
  const [first = 0n, second = 0n, third = 0n] = inputs;
  const [a = 0, b = 0, c = 0, d = 0, e = 0] = inputs.map(Number);
  const counter = name === "prd" || name === "roll_at" ? load(first) : null;
  const [quota, drought] = [Quota.fromOwed(a), { misses: b }];
  switch (name) {
    case "bits": return [new Seed(first).bits([b, c, d, e])];
    case "below": return [below(a, second)];
    case "between": return [between(a, b, third)];
    case "plain": return [Chance.fromSignedPpm(a).roll(second)];
    case "percent": return [Chance.fromPercent(a).step];
    case "step": return [Chance.fromPpm(a).step, Chance.fromPpm(a).guaranteedBy ?? 0];
    case "steps": return [digestOfSteps(a)];
    case "warm": return [saved(Prd.warm(Chance.fromPpm(a), second))];
    case "prd": return counter && [counter.nextPpm, counter.roll(second), saved(counter)];
    case "roll_at": return counter && [counter.rollAt(Chance.fromPpm(b), third), saved(counter)];
    case "quota": return quota && [quota.nextPpm(Chance.fromPpm(b)), quota.roll(Chance.fromPpm(b), third), quota.owed];
    case "dice": return [ROLLS[a]!.roll(second)];
    case "dice_table": return [ROLLS[a]!.digest, ROLLS[a]!.min, ROLLS[a]!.max];
    case "pity": return [CURVES[a]!.nextPpm(b), CURVES[a]!.roll(drought, third), drought.misses];
    case "pity_table": return [CURVES[a]!.digest, CURVES[a]!.guaranteedBy ?? 0];
    case "loot": return [DROPS[a]!.roll(second)];
    case "loot_table": return [DROPS[a]!.digest, DROPS[a]!.outcomes.length];
    case "digest": return [TABLES_DIGEST];
    default: throw new Error(`unknown operation ${name}`);
  }
}

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  const [name = "", ...inputs] = line.split(" ");
  const results = answer(name, inputs.map(BigInt)) ?? ["invalid"];
  console.log(`${line} = ${results.map((result) => (typeof result === "boolean" ? Number(result) : result)).join(" ")}`);
}
