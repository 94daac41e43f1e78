import { certain } from "./arithmetic.js";
import { between } from "./uniform.js";
import { drawsFrom } from "./draws.js";
import { pickPlain, pickScaled } from "./picks.js";
import { Dice } from "./dice.js";

/** The lists that share a type of item, as flat arrays. */
interface DropGroup<Item> {
  readonly items: readonly Item[];
  /** Four numbers each: its first row, its first weighted row, its end, and 1 if a weighted row is lucky. */
  readonly lists: readonly number[];
  /** Four numbers each: its flags, its item or list, and its count's ends, the first of which may index `counts`. */
  readonly rows: readonly number[];
  readonly thresholds: readonly bigint[];
  readonly counts: readonly Dice[];
}

/** A row with none of the first three gives nothing. */
const rowFlags = { item: 1, table: 2, distinct: 4, lucky: 8, rolled: 16 } as const;

/** One roll of a list. Replays depend on the order of its draws. */
class DropRoller<Item> {
  private readonly group: DropGroup<Item>;
  private readonly luckyScale: number;
  private readonly allows: (item: Item) => boolean;
  private readonly draw: () => bigint;
  private readonly give: (item: Item, count: number) => void;

  constructor(group: DropGroup<Item>, luck: number, allows: (item: Item) => boolean, bits: bigint, give: (item: Item, count: number) => void) {
    this.group = group;
    this.luckyScale = Math.max(0, 100 + luck);
    this.allows = allows;
    this.draw = drawsFrom(bits);
    this.give = give;
  }

  /** The pick comes last, so a chain of picks is a loop and takes no stack. */
  roll(list: number): void {
    const { lists, rows } = this.group;
    for (;;) {
      for (let own = lists[4 * list]!; own < lists[4 * list + 1]!; own++) {
        if (this.drops(own) && this.isAllowed(own)) this.giveRow(own);
      }
      const row = this.pick(list);
      if (row === null) return;
      const isOnce = !this.has(row, rowFlags.rolled) && rows[4 * row + 2] === 1 && rows[4 * row + 3] === 1;
      if (!isOnce || !this.has(row, rowFlags.table)) return this.giveRow(row);
      list = this.target(row);
    }
  }

  private has(row: number, flag: number): boolean {
    return (this.group.rows[4 * row]! & flag) !== 0;
  }

  private target(row: number): number {
    return this.group.rows[4 * row + 1]!;
  }

  private scale(row: number): number {
    return this.has(row, rowFlags.lucky) ? this.luckyScale : 100;
  }

  private isAllowed(row: number): boolean {
    return !this.has(row, rowFlags.item) || this.allows(this.group.items[this.target(row)]!);
  }

  private drops(row: number): boolean {
    const threshold = this.group.thresholds[row]!;
    if (threshold === certain && !this.has(row, rowFlags.lucky)) return true;
    return (this.draw() >> 1n) * 100n < threshold * BigInt(this.scale(row));
  }

  private pick(list: number): number | null {
    const { lists, thresholds } = this.group;
    const [first, end] = [lists[4 * list + 1]!, lists[4 * list + 2]!];
    if (first === end) return null;
    const row =
      lists[4 * list + 3] === 1 && this.luckyScale !== 100
        ? pickScaled(thresholds, first, end, (at) => this.scale(at), this.draw())
        : pickPlain(thresholds, first, end, this.draw());
    return row === null || this.isAllowed(row) ? row : this.pickItem(list, []);
  }

  private pickItem(list: number, taken: readonly number[]): number | null {
    const { lists, thresholds } = this.group;
    const scale = (row: number): number =>
      this.has(row, rowFlags.item) && !taken.includes(row) && this.isAllowed(row) ? this.scale(row) : 0;
    return pickScaled(thresholds, lists[4 * list + 1]!, lists[4 * list + 2]!, scale, this.draw());
  }

  private count(row: number): number {
    const [low, high] = [this.group.rows[4 * row + 2]!, this.group.rows[4 * row + 3]!];
    if (this.has(row, rowFlags.rolled)) return this.group.counts[low]!.roll(this.draw());
    return low === high ? low : between(low, high, this.draw());
  }

  private giveRow(row: number): void {
    const [count, target] = [this.count(row), this.target(row)];
    if (this.has(row, rowFlags.item)) {
      if (count > 0) this.give(this.group.items[target]!, count);
    } else if (this.has(row, rowFlags.table)) {
      for (let turn = 0; turn < count; turn++) this.roll(target);
    } else if (this.has(row, rowFlags.distinct)) {
      const taken: number[] = [];
      while (taken.length < count) {
        const picked = this.pickItem(target, taken);
        if (picked === null) return;
        taken.push(picked);
        this.giveRow(picked);
      }
    }
  }
}

export { type DropGroup, DropRoller };
