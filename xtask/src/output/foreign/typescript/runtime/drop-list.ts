import { isWhole } from "./arithmetic.js";
import { type DropGroup, DropRoller } from "./drop-roller.js";

/** Everything that one kill, chest or offer gives. */
export class DropList<Item> {
  /** A hash of which bits give what, with nested tables included. */
  readonly digest: bigint;
  private readonly group: DropGroup<Item>;
  private readonly index: number;

  /** Only generated code calls this. */
  constructor(digest: bigint, group: DropGroup<Item>, index: number) {
    this.digest = digest;
    this.group = group;
    this.index = index;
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
    if (!isWhole(luck, -0x8000_0000, 0x7fff_ffff)) {
      throw new RangeError(`Luck is a whole percent that fits 32 bits, not ${luck}. For 1.5 times the chance, give 50.`);
    }
    new DropRoller(this.group, luck, allows, bits, give).roll(this.index);
  }
}
