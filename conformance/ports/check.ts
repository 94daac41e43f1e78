// Answers each line of docs/vectors.txt that it is given, less its result.
import { readFileSync } from "node:fs";
import { CRYPT, CURVES, DROPS, FLOOR, LISTS, PLAYERS, ROLLS, TABLES_DIGEST } from "./tables.js";
// The config has a `player_list`, so ours has given way.
import { Chance, PlayerList_ as PlayerList, Prd, type Prize, Quota, Seed, below, between, shuffle } from "./tables.js";

type Memory = Record<string, number>;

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

const key = (name: string): number => Buffer.from(name).reduce((sum, byte) => sum + byte, 0);
const filter = (mask: number) => (item: string): boolean => ((mask >> key(item) % 16) & 1) === 1;
const spell = (name: string, escaped: RegExp): string =>
  Buffer.from(name).toString("latin1").replace(escaped, (byte) => `%${byte.charCodeAt(0).toString(16)}`);

function given(roll: (give: (item: string, count: number) => void) => void): string[] {
  const words: string[] = [];
  roll((item, count) => words.push(`${spell(item, /[^A-Za-z0-9]/g)}*${count}`));
  return [...words, "end"];
}

function run(list: PlayerList<Prize>, memory: Memory, luck: number, mask: number, rolls: number): bigint {
  let hash = 0n;
  for (let roll = 0; roll < rolls; roll++) {
    hash = BigInt.asUintN(64, hash + 1n);
    list.rollWith(memory, luck, filter(mask), hash, (item, count) => {
      hash = BigInt.asUintN(64, (hash + (BigInt(key(item)) << 32n) + BigInt(count)) * 0x100000001b3n);
    });
  }
  return hash;
}

function play(list: PlayerList<Prize>, name: string, inputs: bigint[], memory: Memory): (bigint | string)[] {
  if (name.endsWith("_table")) return [list.digest];
  const [luck, mask, last] = [Number(inputs[1]), Number(inputs[2]), inputs[3]!];
  const result = name.endsWith("_run")
    ? [run(list, memory, luck, mask, Number(last))]
    : given((give) => (luck === 0 && mask === 65535 ? list.roll(memory, last, give) : list.rollWith(memory, luck, filter(mask), last, give)));
  return [...result, ...Object.entries(memory).map(([counter, value]) => `${spell(counter, /[^!-~]|[%:]/g)}:${value}`).sort()];
}

function shuffled(length: number, bits: bigint): number[] {
  const order = Array.from({ length }, (_, index) => index);
  shuffle(order, bits);
  return order;
}

function answer(name: string, inputs: bigint[], memory: Memory): (bigint | number | boolean | string)[] | null {
  const [first = 0n, second = 0n, third = 0n, fourth = 0n, fifth = 0n] = inputs;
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
    case "scaled": return [DROPS[a]!.rollScaled((item) => [b, c, d][key(item) % 3]!, fifth) ?? "invalid"];
    case "shuffle": return [...shuffled(a, second), "end"];
    case "list": return given((give) => LISTS[a]!.roll(second, give));
    case "list_with": return given((give) => LISTS[a]!.rollWith(b, filter(c), fourth, give));
    case "list_run": return [run(PlayerList.from(LISTS[a]!), memory, b, c, d)];
    case "list_table": return [LISTS[a]!.digest];
    case "player": case "player_run": case "player_table": return play(PLAYERS[a]!, name, inputs, memory);
    case "crypt": case "crypt_run": case "crypt_table": return play(CRYPT.at(a), name, inputs, memory);
    case "floor_run": case "floor_table": return play(PlayerList.from(FLOOR.at(a)), name, inputs, memory);
    case "floor": return given((give) => FLOOR.at(a).rollWith(b, filter(c), fourth, give));
    case "digest": return [TABLES_DIGEST];
    default: throw new Error(`unknown operation ${name}`);
  }
}

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  const [name = "", ...words] = line.split(" ");
  const inputs = words.filter((word) => !word.includes(":")).map(BigInt);
  const counters = words.slice(inputs.length).map((word) => word.split(":"));
  const memory = Object.fromEntries(counters.map(([counter, value]) => [decodeURIComponent(counter!), Number(value)]));
  const results = answer(name, inputs, memory) ?? ["invalid"];
  console.log(`${line} = ${results.map((result) => (typeof result === "boolean" ? Number(result) : result)).join(" ")}`);
}
