import { type Memory, checkedMemory } from "./memory.js";
import { DropRoller } from "./drop-roller.js";
import { type DropStart, digestOf } from "./drop-start.js";
import { DropList } from "./drop-list.js";

/** A drop list that remembers the player. Keep a memory for each player, and save it. */
export class PlayerList<Item> {
  private readonly start: DropStart<Item>;

  /** Only generated code calls this. */
  constructor(start: DropStart<Item>) {
    this.start = start;
  }

  /** One that rolls as that list does, and leaves the memory alone. */
  static from<Item>(list: DropList<Item>): PlayerList<Item> {
    return new PlayerList(list.start);
  }

  /** A hash of which bits and memory give what, with nested tables included. */
  get digest(): bigint {
    return digestOf(this.start);
  }

  /** Rolls the whole list, updates the memory, and calls `give` for each row that gives an item. The count is never 0. */
  roll(memory: Memory, bits: bigint, give: (item: Item, count: number) => void): void {
    this.rollWith(memory, 0, () => true, bits, give);
  }

  /** Rolls with luck and a filter, as a `DropList` does. A row that the filter refuses keeps its guarantee. */
  rollWith(memory: Memory, luck: number, allows: (item: Item) => boolean, bits: bigint, give: (item: Item, count: number) => void): void {
    const { group, index, level = 0 } = this.start;
    new DropRoller(group, checkedMemory(memory), luck, allows, bits, give).roll(index, level);
  }
}
