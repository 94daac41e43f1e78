import { pickPlain } from "./picks.js";
import { type Memory, getCounter, setCounter } from "./memory.js";
import { type DropGroup, DropRows, listFields, listFlags, rowFlags, ruleFields, ruleFlags } from "./drop-group.js";

/** What a player's luck, filter and memory make of the rows. None of this takes a draw. */
class DropPlayer<Item> extends DropRows<Item> {
  protected readonly luckyScale: number;
  private readonly memory: Memory;
  private readonly allows: (item: Item) => boolean;

  constructor(group: DropGroup<Item>, memory: Memory, luck: number, allows: (item: Item) => boolean) {
    super(group);
    this.luckyScale = Math.max(0, 100 + luck);
    this.memory = memory;
    this.allows = allows;
  }

  /** The level that a list passes on. Only the outermost bands can have one of their own. */
  protected levelOf(list: number, level: number): number {
    if (this.is(list, listFlags.fixed)) return this.ofList(list, listFields.level);
    return this.is(list, listFlags.counter) ? this.get(this.ofList(list, listFields.level)) : level;
  }

  /** The list with rows that this one stands for, at the level that it passes on. */
  protected resolve(list: number, level: number): number {
    while (this.is(list, listFlags.bands)) list = this.target(pickPlain(this.group.thresholds, this.first(list), this.end(list), BigInt(level)));
    return list;
  }

  protected tableOf(row: number, level: number): number {
    return this.resolve(this.target(row), this.levelOf(this.target(row), level));
  }

  protected scale(row: number): number {
    return this.has(row, rowFlags.lucky) ? this.luckyScale : 100;
  }

  protected isAllowed(row: number): boolean {
    return !this.has(row, rowFlags.item) || this.allows(this.group.items[this.target(row)]!);
  }

  protected isSpent(row: number, level: number): boolean {
    if (this.ruleHas(row, ruleFlags.once) && this.get(this.ofRule(row, ruleFields.once)) !== 0) return true;
    return this.ruleHas(row, ruleFlags.noRepeats) && !this.hasAnyLeft(this.tableOf(row, level), this.ruleHas(row, ruleFlags.refills));
  }

  /** A guarantee is not used up on a flat table that has nothing to give. */
  protected isRefused(row: number, level: number): boolean {
    if (!this.has(row, rowFlags.table | rowFlags.distinct)) return !this.isAllowed(row);
    if (!this.ruleHas(row, ruleFlags.curve | ruleFlags.once) || this.is(this.target(row), listFlags.counter)) return false;
    const list = this.tableOf(row, level);
    for (let inner = this.first(list); inner < this.end(list); inner++) {
      if (this.isAllowed(inner)) return false;
    }
    return this.first(list) === this.firstWeighted(list) && this.first(list) < this.end(list);
  }

  protected isSkipped(row: number, level: number): boolean {
    return this.isSpent(row, level) || this.isRefused(row, level);
  }

  /** Refills the row's table if that is due, and says whether to roll it. */
  protected makeReady(row: number, level: number): boolean {
    if (!this.ruleHas(row, ruleFlags.noRepeats)) return true;
    const list = this.tableOf(row, level);
    if (this.hasAnyLeft(list, false)) return true;
    if (!this.ruleHas(row, ruleFlags.refills)) return false;
    for (let inner = this.first(list); inner < this.end(list); inner++) {
      if (this.isAllowed(inner)) this.set(this.ofRule(inner, ruleFields.once), 0);
    }
    return true;
  }

  protected threshold(row: number): bigint {
    if (!this.ruleHas(row, ruleFlags.curve)) return this.group.thresholds[row]!;
    return this.group.curves[this.ofRule(row, ruleFields.curve)]!.threshold(this.get(this.ofRule(row, ruleFields.misses)));
  }

  protected countAttempt(row: number, isSuccess: boolean): void {
    const misses = this.ofRule(row, ruleFields.misses);
    if (this.ruleHas(row, ruleFlags.curve)) this.set(misses, isSuccess ? 0 : this.get(misses) + 1);
  }

  protected countGift(row: number): void {
    for (let reset = this.ofRule(row, ruleFields.firstReset); reset < this.ofRule(row, ruleFields.endReset); reset++) {
      this.set(this.group.resets[reset]!, 0);
    }
    if (this.ruleHas(row, ruleFlags.once)) this.set(this.ofRule(row, ruleFields.once), 1);
    const [level, amount] = [this.ofRule(row, ruleFields.level), this.ofRule(row, ruleFields.amount)];
    if (this.ruleHas(row, ruleFlags.up)) this.set(level, this.get(level) + amount);
    if (this.ruleHas(row, ruleFlags.down)) this.set(level, this.get(level) - amount);
    if (this.ruleHas(row, ruleFlags.to)) this.set(level, amount);
  }

  /** Whether the table of a `no_repeats` row can give anything. */
  private hasAnyLeft(list: number, afterRefill: boolean): boolean {
    for (let row = this.first(list); row < this.end(list); row++) {
      if (this.scale(row) > 0 && (afterRefill || !this.isSpent(row, 0)) && this.isAllowed(row)) return true;
    }
    return false;
  }

  private get(counter: number): number {
    return getCounter(this.memory, this.group.counters[counter]!);
  }

  private set(counter: number, value: number): void {
    setCounter(this.memory, this.group.counters[counter]!, value);
  }
}

export { DropPlayer };
