import { maxUint32 } from "./arithmetic.js";

/** What lists remember of one player. It starts as `{}`, and any is valid. */
export interface Memory {
  [counter: string]: number;
}

/** JSON would save the counters of a `Map` or an array as nothing. */
function checkedMemory(memory: Memory): Memory {
  const kind = Object.prototype.toString.call(memory);
  if (kind === "[object Object]") return memory;
  throw new TypeError(`A memory is a plain object, not ${kind}. Start each player's as {}, and save it.`);
}

/** A save may hold anything, so a value counts as the nearest in range, or as 0 if it is no number. */
function getCounter(memory: Memory, counter: string): number {
  const held: unknown = Object.prototype.hasOwnProperty.call(memory, counter) ? memory[counter] : 0;
  const value = typeof held === "number" || typeof held === "string" || typeof held === "bigint" ? Number(held) : 0;
  return value > 0 ? Math.min(Math.floor(value), maxUint32) : 0;
}

/** A counter's name starts with a table's in capitals, so it is never `__proto__`. */
function setCounter(memory: Memory, counter: string, value: number): void {
  if (value > 0) memory[counter] = Math.min(value, maxUint32);
  else delete memory[counter];
}

export { checkedMemory, getCounter, setCounter };
