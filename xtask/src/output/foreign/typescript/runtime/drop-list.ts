import { DropRoller } from "./drop-roller.js";
import { type DropStart, digestOf } from "./drop-start.js";

/** Everything that one kill, chest or offer gives. */
export class DropList<Item> {
  /** Only `PlayerList` reads this. */
  readonly start: DropStart<Item>;

  /** Only generated code calls this. */
  constructor(start: DropStart<Item>) {
    this.start = start;
  }

  /** A hash of which bits give what, with nested tables included. */
  get digest(): bigint {
    return digestOf(this.start);
  }

  /** Rolls the whole list, and calls `give` for each row that gives an item. The count is never 0. */
  roll(bits: bigint, give: (item: Item, count: number) => void): void {
    this.rollWith(0, () => true, bits, give);
  }

  /**
   * Rolls with luck, and with only the items that `allows` accepts. Both reach nested tables. Luck is a bonus
   * in percent to each lucky row: 100 doubles it, and -100 or less makes it 0.
   */
  rollWith(luck: number, allows: (item: Item) => boolean, bits: bigint, give: (item: Item, count: number) => void): void {
    const { group, index, level = 0 } = this.start;
    new DropRoller(group, {}, luck, allows, bits, give).roll(index, level);
  }
}
