import { certain, isWhole } from "./arithmetic.js";
import { between } from "./uniform.js";
import { drawsFrom } from "./draws.js";
import { pickPlain, pickScaled } from "./picks.js";
import { type Memory } from "./memory.js";
import { type DropGroup, listFields, listFlags, rowFlags, ruleFlags } from "./drop-group.js";
import { DropPlayer } from "./drop-player.js";

/** One roll of a list. Replays depend on the order of its draws. */
class DropRoller<Item> extends DropPlayer<Item> {
  private readonly draw: () => bigint;
  private readonly give: (item: Item, count: number) => void;

  constructor(group: DropGroup<Item>, memory: Memory, luck: number, allows: (item: Item) => boolean, bits: bigint, give: (item: Item, count: number) => void) {
    super(group, memory, luck, allows);
    if (!isWhole(luck, -0x8000_0000, 0x7fff_ffff)) {
      throw new RangeError(`Luck is a whole percent that fits 32 bits, not ${luck}. For 1.5 times the chance, give 50.`);
    }
    this.draw = drawsFrom(bits);
    this.give = give;
  }

  /** The pick comes last, so a chain of picks is a loop and takes no stack. */
  roll(list: number, level: number): void {
    const { rows } = this.group;
    for (;;) {
      level = this.levelOf(list, level);
      list = this.resolve(list, level);
      for (let own = this.first(list); own < this.firstWeighted(list); own++) {
        if (this.drops(own, level)) this.giveRow(own, level);
      }
      const row = this.is(list, listFlags.curves) ? this.pickInOrder(list, level) : this.pick(list, level);
      if (row === null) return;
      const isSingle = !this.has(row, rowFlags.rolled | rowFlags.rule) && rows[4 * row + 2] === 1 && rows[4 * row + 3] === 1;
      if (!isSingle || !this.has(row, rowFlags.table)) return this.giveRow(row, level);
      list = this.target(row);
    }
  }

  private drops(row: number, level: number): boolean {
    const hasRule = this.has(row, rowFlags.rule);
    if (hasRule && this.isSkipped(row, level)) return false;
    const [threshold, hasCurve] = [this.threshold(row), this.ruleHas(row, ruleFlags.curve)];
    const takesNoDraw = threshold === certain && !hasCurve && !this.has(row, rowFlags.lucky);
    const drops = takesNoDraw || (this.draw() >> 1n) * 100n < threshold * BigInt(this.scale(row)) || (hasCurve && threshold >= certain);
    this.countAttempt(row, drops);
    return drops && (hasRule || this.isAllowed(row));
  }

  /** In a pick with a curve, the rows take their chances in order. */
  private pickInOrder(list: number, level: number): number | null {
    let picked: number | null = null;
    let rest: number | null = null;
    let left = this.draw() >> 1n;
    for (let row = this.firstWeighted(list); row < this.end(list); row++) {
      if (this.isSkipped(row, level)) continue;
      if (this.ruleHas(row, ruleFlags.rest)) {
        rest = row;
        continue;
      }
      left -= this.threshold(row);
      if (left < 0n) picked ??= row;
      this.countAttempt(row, picked === row);
    }
    return picked ?? rest;
  }

  private pick(list: number, level: number): number | null {
    const [first, end] = [this.firstWeighted(list), this.end(list)];
    if (first === end) return null;
    let isScaled = this.ofList(list, listFields.hasLuck) === 1 && this.luckyScale !== 100;
    let rest: number | null = null;
    for (let row = first; row < end && this.is(list, listFlags.spends); row++) {
      if (this.isSpent(row, level)) isScaled = true;
      else if (this.ruleHas(row, ruleFlags.rest)) rest = row;
    }
    const row = isScaled ? this.pickAmong(list, level, rest, () => true) : pickPlain(this.group.thresholds, first, end, this.draw());
    if (row === null || !this.isRefused(row, level)) return row;
    return this.pickAmong(list, level, rest, (at) => this.has(at, rowFlags.item) && this.isAllowed(at));
  }

  /** A spent row's share goes to the rest, if there is one. */
  private pickAmong(list: number, level: number, rest: number | null, isIn: (row: number) => boolean): number | null {
    const heir = (row: number): number | null => (this.isSpent(row, level) ? rest : row);
    const scale = (row: number | null): number => (row !== null && isIn(row) ? this.scale(row) : 0);
    const row = pickScaled(this.group.thresholds, this.firstWeighted(list), this.end(list), (at) => scale(heir(at)), this.draw());
    return row === null ? null : heir(row);
  }

  private count(row: number): number {
    const [low, high] = [this.group.rows[4 * row + 2]!, this.group.rows[4 * row + 3]!];
    if (this.has(row, rowFlags.rolled)) return this.group.counts[low]!.roll(this.draw());
    return low === high ? low : between(low, high, this.draw());
  }

  private giveRow(row: number, level: number): void {
    if (this.has(row, rowFlags.rule)) this.countGift(row);
    const [count, target] = [this.count(row), this.target(row)];
    if (this.has(row, rowFlags.item)) {
      if (count > 0) this.give(this.group.items[target]!, count);
    } else if (this.has(row, rowFlags.table)) {
      for (let turn = 0; turn < count && this.makeReady(row, level); turn++) this.roll(target, level);
    } else if (this.has(row, rowFlags.distinct)) {
      const taken: number[] = [];
      while (taken.length < count) {
        const picked = this.pickAmong(this.tableOf(row, level), level, null, (at) => !taken.includes(at) && this.isAllowed(at));
        if (picked === null) return;
        taken.push(picked);
        this.giveRow(picked, level);
      }
    }
  }
}

export { DropRoller };
