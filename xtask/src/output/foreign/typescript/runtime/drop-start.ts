import { low64 } from "./arithmetic.js";
import { type DropGroup } from "./drop-group.js";

/** Where a roll starts. It has a `level` only if it comes from `at`. */
interface DropStart<Item> {
  readonly digest: bigint;
  readonly group: DropGroup<Item>;
  readonly index: number;
  readonly level?: number;
}

/** With a level, it is the FNV-1a of both numbers. That is slow, so it waits until it is asked for. */
function digestOf({ digest, level }: DropStart<unknown>): bigint {
  if (level === undefined) return digest;
  const bytes = digest | (BigInt(level) << 64n);
  let hash = 0xcbf29ce484222325n;
  for (let shift = 0n; shift < 128n; shift += 8n) hash = low64((hash ^ ((bytes >> shift) & 255n)) * 0x100000001b3n);
  return hash;
}

export { type DropStart, digestOf };
