// Plays the campaign of src/main.rs, in Node or in a browser.
import { ATTACK, BANNER, BOSS, CHEST, CRIT_BY_LEVEL, DRAGON, OFFER, POLISH, STAT, SWORD_CRIT, TABLES_DIGEST } from "./tables.js";
import { Chance, Prd, type Prize, Quota, Seed, between } from "./tables.js";

const seed = new Seed(0x5eed00000000002an);
const sword = new Prd(SWORD_CRIT);
const spell = Prd.warm(CRIT_BY_LEVEL[0]!, seed.bits([1, 4, 0, 0]));
const dodge = new Quota();
const memory: Record<string, number> = {};
console.log(`tables ${TABLES_DIGEST}`);
for (let tick = 0; tick < 500; tick++) {
  const bits = (source: number): bigint => seed.bits([1, source, tick, 0]);
  let wish: Prize | "none" = "none";
  BANNER.roll(memory, bits(5), (prize) => (wish = prize));
  const level = CRIT_BY_LEVEL[Math.floor(tick / 7) % CRIT_BY_LEVEL.length]!;
  const buffed = Chance.fromSignedPpm(200_000 + between(-300_000, 300_000, bits(8)));
  console.log(
    `tick ${tick}: sword ${sword.roll(bits(0))}, spell ${spell.rollAt(level, bits(1))}, ` +
      `attack ${ATTACK.roll(bits(2))}, stat ${STAT.roll(bits(3))}, wish ${wish}, ` +
      `drop ${BOSS.roll(bits(7))}, dodge ${dodge.roll(buffed, bits(9))}`,
  );
  if (tick % 10 === 0) {
    DRAGON.rollWith(150, () => true, bits(10), (item, count) => console.log(`  dragon: ${count} ${item}`));
    CHEST.roll(bits(11), (item, count) => console.log(`  chest: ${count} ${item}`));
    OFFER.rollWith(0, (perk) => perk !== "haste", bits(12), (perk) => console.log(`  offer: ${perk}`));
    POLISH.roll(memory, bits(6), (finish) => console.log(`  polish: ${finish}`));
  }
}
