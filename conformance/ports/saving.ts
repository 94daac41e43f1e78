// Fails unless JSON and `clone` give back what they were given, and JSON that Rust saved loads.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Chance, PLAYERS, Prd, Quota, Seed } from "./tables.js";

const read = (file: string): unknown => JSON.parse(readFileSync(`${process.argv[2]}/${file}`, "utf8"));
const fixture = (version: string): unknown[] => read(`${version}/counters.json`) as unknown[];
assert.equal(JSON.stringify(fixture("v1").map(Prd.fromJSON)), JSON.stringify(fixture("v1")));
assert.deepEqual(fixture("quota").map((saved) => Quota.fromJSON(saved)?.owed), fixture("quota"));
const seeds = read("seeds-as-text/seeds.json") as unknown[];
assert.deepEqual(seeds.map((saved) => Seed.fromJSON(saved)?.value), [0n, 42n, 2n ** 53n + 1n, 2n ** 64n - 1n]);

// What C# saves has another shape, and must not load as a fresh state.
for (const saved of Object.values(read("seeds-as-text/csharp.json") as object)) {
  for (const type of [Chance, Prd, Quota, Seed]) assert.equal(type.fromJSON(saved), null);
}

const chance = Chance.fromPpm(175_000);
const [crit, dodge, seed] = [new Prd(chance), new Quota(), new Seed(-1n)];
crit.roll(seed.value);
dodge.roll(chance, seed.value);
const text = JSON.stringify([chance, crit, dodge, seed]);
assert.equal(text, '[175000,{"ppm":175000,"misses":1},{"balance":175000},"18446744073709551615"]');
const saved: unknown[] = JSON.parse(text);
assert.deepEqual([Chance, Prd, Quota, Seed].map((type, nth) => type.fromJSON(saved[nth])), [chance, crit, dodge, seed]);
assert.deepEqual(Seed.fromJSON(42), new Seed(42n));

for (const type of [Chance, Prd, Quota, Seed]) {
  for (const bad of [null, undefined, {}, [], true, "", "x", 0.5, -1_000_000, 2 ** 53]) assert.equal(type.fromJSON(bad), null);
}
assert.equal(Chance.fromJSON(1_000_001), null);
assert.equal(Seed.fromJSON("18446744073709551616"), null);
for (const misses of [4, -1, 0.5, "1", undefined]) assert.equal(Prd.fromJSON({ ppm: 500_000, misses }), null);

const copy = dodge.clone();
dodge.roll(chance, 0n);
assert.deepEqual([copy.owed, dodge.owed], [175_000, -650_000]);

// A memory that Rust saved goes on as it does there.
const [start, items, end] = readFileSync(`${process.argv[3]}`, "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
const given: string[] = [];
for (let bits = 20; bits < 60; bits++) PLAYERS[bits % 10]!.roll(start, BigInt(bits), (item) => given.push(item));
assert.deepEqual([given, JSON.parse(JSON.stringify(start))], [items, end]);
