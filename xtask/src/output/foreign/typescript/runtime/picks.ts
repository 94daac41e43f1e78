/** The first row, from `first` and before `end`, whose last bits are at least `bits`. */
function pickPlain(lastBits: readonly bigint[], first: number, end: number, bits: bigint): number {
  let [low, high] = [first, end - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lastBits[middle]! < bits) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Such a row, by its weight times its scale. Null if all of those are 0. */
function pickScaled(lastBits: readonly bigint[], first: number, end: number, scale: (row: number) => number, bits: bigint): number | null {
  const weight = (row: number): bigint => (lastBits[row]! - (row === first ? -1n : lastBits[row - 1]!)) * BigInt(scale(row));
  let total = 0n;
  for (let row = first; row < end; row++) total += weight(row);
  let left = (bits * total) >> 64n;
  for (let row = first; row < end; row++) {
    left -= weight(row);
    if (left < 0n) return row;
  }
  return null;
}

export { pickPlain, pickScaled };
