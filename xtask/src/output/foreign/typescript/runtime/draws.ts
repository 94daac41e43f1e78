import { low64, checked } from "./arithmetic.js";
import { below } from "./uniform.js";

/** The first output of SplitMix64, which unties a count from a roll of the same bits. */
function splitMix(bits: bigint): bigint {
  let mixed = low64(bits + 0x9e3779b97f4a7c15n);
  mixed = low64((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = low64((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return mixed ^ (mixed >> 31n);
}

/** Each call gives the next output of SplitMix64. */
function drawsFrom(bits: bigint): () => bigint {
  let state = checked(bits);
  return () => {
    const draw = splitMix(state);
    state = low64(state + 0x9e3779b97f4a7c15n);
    return draw;
  };
}

/** Puts the items of an array or a typed array in a random order, in place. */
export function shuffle(items: { readonly length: number; [index: number]: unknown }, bits: bigint): void {
  const draw = drawsFrom(bits);
  for (let count = items.length; count > 1; count--) {
    const other = below(count, draw());
    [items[count - 1], items[other]] = [items[other], items[count - 1]];
  }
}

export { splitMix, drawsFrom };
