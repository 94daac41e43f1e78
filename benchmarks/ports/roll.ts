// Prints the best nanoseconds for a roll of the middling list, and the items given in all.
import { MIDDLING, type Item } from "./tables.js";

const ROLLS: bigint = 200_000n;
let items: number = 0;
let best: number = Infinity;
const give = (_: Item, count: number): void => {
  items += count;
};
for (let turn = 0; turn < 10; turn++) {
  const start: number = performance.now();
  for (let bits = 0n; bits < ROLLS; bits++) MIDDLING.roll(bits, give);
  best = Math.min(best, ((performance.now() - start) * 1e6) / Number(ROLLS));
}
console.log(best.toFixed(0), String(items));
