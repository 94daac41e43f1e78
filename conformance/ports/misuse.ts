// Fails unless bad arguments throw with advice, and change nothing.
import assert from "node:assert/strict";
import { CRYPT, CURVES, Chance, DROPS, FLOOR, LISTS, PLAYERS, Prd, Quota, ROLLS, below, between, shuffle } from "./tables.js";

const chance = Chance.fromPercent(25);
const [counter, quota, drought] = [new Prd(chance), new Quota(), { misses: 5 }];
const memory = { TOP: 3 };
const before = JSON.stringify([counter, quota, drought, memory]);
const rolls: ((bits: bigint) => unknown)[] = [
  (bits) => below(6, bits),
  (bits) => between(2, 1, bits),
  (bits) => chance.roll(bits),
  (bits) => counter.roll(bits),
  (bits) => counter.rollAt(Chance.fromPpm(0), bits),
  (bits) => Prd.warm(chance, bits),
  (bits) => quota.roll(chance, bits),
  (bits) => ROLLS[0]!.roll(bits),
  (bits) => CURVES[0]!.roll(drought, bits),
  (bits) => DROPS[0]!.roll(bits),
  (bits) => DROPS[0]!.rollScaled(() => 1, bits),
  (bits) => LISTS[0]!.roll(bits, () => assert.fail()),
  (bits) => PLAYERS[2]!.roll(memory, bits, () => assert.fail()),
  (bits) => shuffle([], bits),
];
for (const roll of rolls) {
  for (const bits of [0.5, 7, "7", undefined]) assert.throws(() => roll(bits as never), /TypeError.*bigint.*seed\.bits/);
  for (const bits of [-1n, 1n << 64n]) assert.throws(() => roll(bits), /RangeError.*seed\.bits/);
}
assert.equal(JSON.stringify([counter, quota, drought, memory]), before);

assert.throws(() => Chance.fromPercent(0.07), /RangeError.*For 0\.07%, write Chance\.fromPpm\(700\)\. For 7%, write Chance\.fromPpm\(70000\)\.$/);
assert.throws(() => Chance.fromPercent(1.13), /not 1\.13\. For 1\.13%, write Chance\.fromPpm\(11300\)\.$/);
for (const ppm of [0.5, NaN]) assert.throws(() => Chance.fromPpm(ppm), /RangeError.*whole number of ppm/);
assert.deepEqual([17.5, -0.07, 100.07].map((percent) => Chance.fromPercent(percent).ppm), [175_000, 0, 1_000_000]);

for (const bad of [1.5, NaN, 2 ** 32, -(2 ** 32)]) {
  assert.throws(() => LISTS[0]!.rollWith(bad, () => true, 0n, () => assert.fail()), /RangeError.*Luck is a whole percent/);
  assert.throws(() => DROPS[0]!.rollScaled(() => bad, 0n), /RangeError.*A scale is a whole number/);
}

for (const bad of [1.5, NaN, -1, 2 ** 32, "3", undefined]) {
  for (const list of [FLOOR, CRYPT]) assert.throws(() => list.at(bad as never), /RangeError.*A level is a whole number/);
}
for (const bad of [undefined, null, 7n, new Map()]) {
  assert.throws(() => PLAYERS[2]!.roll(bad as never, 0n, () => assert.fail()), /TypeError.*A memory is a plain object/);
}

// A save may hold anything. A value that is no u32 rolls as the nearest that is, or as 0 if it is no number.
function play(value: unknown): unknown[] {
  const saved = { TOP: value, LADDER: value, "PLAYERS[2]/key": value } as never;
  const given: unknown[] = [];
  for (let bits = 0n; bits < 200n; bits++) PLAYERS[Number(bits) % 10]!.roll(saved, bits, (...gift) => given.push(gift));
  return given;
}
const nearest = [[-1, 0], [NaN, 0], [null, 0], ["x", 0], [{}, 0], [4.5, 4], ["4", 4], [4n, 4], [Infinity, 2 ** 32 - 1], [2 ** 32, 2 ** 32 - 1]];
for (const [bad, good] of nearest) assert.deepEqual(play(bad), play(good));
assert.notDeepEqual(play(4), play(0));
