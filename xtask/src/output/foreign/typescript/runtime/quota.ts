import { million } from "./arithmetic.js";
import { below } from "./uniform.js";
import { Chance } from "./chance.js";

/** Keeps successes within one of what the stated chances add up to, however the chance changes. */
export class Quota {
  /** Saved games hold this name, since `JSON.stringify` writes it. */
  private balance = 0;

  /** Restores `owed`. Null unless it is a whole number strictly within a million of 0. */
  static fromOwed(owed: number): Quota | null {
    const quota = new Quota();
    quota.balance = owed;
    return Number.isInteger(owed) && Math.abs(owed) < million ? quota : null;
  }

  /** Restores what `JSON.stringify` wrote, or the bare `owed` that Rust saves. Null for anything else. */
  static fromJSON(saved: unknown): Quota | null {
    const owed = typeof saved === "object" ? (saved as { balance?: unknown } | null)?.balance : saved;
    return typeof owed === "number" ? Quota.fromOwed(owed) : null;
  }

  /** The stated chances so far, less the successes, in ppm. This is the whole state: save it. */
  get owed(): number {
    return this.balance;
  }

  /** A quota of its own in the same state, for rollback. */
  clone(): Quota {
    const copy = new Quota();
    copy.balance = this.balance;
    return copy;
  }

  /** Makes one attempt. One at 0% or 100% leaves the state as it was. */
  roll(chance: Chance, bits: bigint): boolean {
    const success = below(million - Math.abs(this.balance), bits) < chance.ppm + Math.min(this.balance, 0);
    this.balance += chance.ppm - (success ? million : 0);
    return success;
  }

  /** The chance of an attempt now, for a tooltip. It is 0 or a million only when the result is certain. */
  nextPpm(chance: Chance): number {
    const cases = BigInt(million - Math.abs(this.balance));
    const favourable = BigInt(Math.max(chance.ppm + Math.min(this.balance, 0), 0));
    return Math.min(Number((2_000_000n * favourable + cases) / (2n * cases)), million);
  }
}
