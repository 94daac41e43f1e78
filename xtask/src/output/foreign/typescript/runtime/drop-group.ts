import { Dice } from "./dice.js";
import { Pity } from "./pity.js";

/** The lists that share a type of item, as flat arrays. */
interface DropGroup<Item> {
  readonly items: readonly Item[];
  /** Six numbers each, as in `listFields`. */
  readonly lists: readonly number[];
  /** Four numbers each: its flags, its item or list, and its count's ends, the first of which may index `counts`. */
  readonly rows: readonly number[];
  readonly thresholds: readonly bigint[];
  readonly counts: readonly Dice[];
  /** Eight numbers each, as in `ruleFields`. The first rule does nothing, and stands for none. */
  readonly rules: readonly number[];
  readonly resets: readonly number[];
  readonly curves: readonly Pity[];
  readonly counters: readonly string[];
}

/** `level` is a fixed one, or a counter. */
const listFields = { first: 0, firstWeighted: 1, end: 2, hasLuck: 3, flags: 4, level: 5 } as const;
/** With `bands`, each of a list's own rows is a table, whose threshold is its last level. */
const listFlags = { curves: 2, bands: 4, fixed: 8, counter: 16, spends: 32 } as const;
/** A row with none of the first three gives nothing. The bits of `rule` index the rules. */
const rowFlags = { item: 1, table: 2, distinct: 4, lucky: 8, rolled: 16, rule: ~255 } as const;
/** `misses`, `once` and `level` are counters. */
const ruleFields = { flags: 0, curve: 1, misses: 2, once: 3, firstReset: 4, endReset: 5, level: 6, amount: 7 } as const;
const ruleFlags = { curve: 1, once: 2, rest: 4, noRepeats: 8, refills: 16, up: 32, down: 64, to: 128 } as const;

/** Reads a group's arrays. */
class DropRows<Item> {
  protected readonly group: DropGroup<Item>;

  constructor(group: DropGroup<Item>) {
    this.group = group;
  }

  protected first(list: number): number {
    return this.group.lists[6 * list + listFields.first]!;
  }

  protected firstWeighted(list: number): number {
    return this.group.lists[6 * list + listFields.firstWeighted]!;
  }

  protected end(list: number): number {
    return this.group.lists[6 * list + listFields.end]!;
  }

  protected ofList(list: number, field: number): number {
    return this.group.lists[6 * list + field]!;
  }

  protected is(list: number, flag: number): boolean {
    return (this.ofList(list, listFields.flags) & flag) !== 0;
  }

  protected has(row: number, flag: number): boolean {
    return (this.group.rows[4 * row]! & flag) !== 0;
  }

  protected target(row: number): number {
    return this.group.rows[4 * row + 1]!;
  }

  protected ofRule(row: number, field: number): number {
    return this.group.rules[8 * (this.group.rows[4 * row]! >> 8) + field]!;
  }

  protected ruleHas(row: number, flag: number): boolean {
    return (this.ofRule(row, ruleFields.flags) & flag) !== 0;
  }
}

export { type DropGroup, DropRows, listFields, listFlags, rowFlags, ruleFields, ruleFlags };
