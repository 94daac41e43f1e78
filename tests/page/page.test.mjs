// The odds page, as a player uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, generate, launch, require } from "./browser.mjs";

const config = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
/** With enough rows that the page folds its tables away. */
function lengthened(text) {
  const filler = Array.from({ length: 100 }, (_, at) => `filler${at} = ${at + 1}`);
  const lists = Array.from({ length: 60 }, (_, at) => `heap${at} = [{ item = "@pile", chance = "${at + 1}%" }]`);
  return `${text}\n[loot.bulk]\npile = { ${filler.join(", ")} }\n[drops.bulk]\n${lists.join("\n")}\n`;
}
const [game, markup, players] = ["tables.toml", "markup.toml", "players.toml"].map((name) => generate(config(name)));
const [longGame, longMarkup] = ["tables.toml", "markup.toml"].map((name) => generate(lengthened(config(name))));
const longPlayers = generate(lengthened(config("players.toml").replace(/^publish.*$/m, "publish = true")));

const browser = await launch();
after(() => browser.close());

/** Fails on any other request, any dialog, and any error, which a breach of the page's policy is. */
async function visit({ file }, { hash = "", ...options }, use) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const [address, troubles] = [pathToFileURL(file).href, []];
  page.on("request", (request) => request.url().split("#")[0] === address || troubles.push(request.url()));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  await page.goto(address + hash);
  await use(page);
  await page.close();
  assert.deepEqual(troubles, []);
}

const search = (page, text) => page.getByRole("searchbox").fill(text);
const texts = (page, selector) => page.locator(selector).allTextContents();
const rows = (page, within) =>
  page.locator(`${within} tbody tr`).evaluateAll((all) => all.map((row) => Array.from(row.cells, (cell) => cell.textContent)));

/** That a figure such as "1 in 1,234.5" is `exact`, rounded to its own last digit. */
function assertRounds(text, exact) {
  const [, whole, decimals = ""] = text.replaceAll(",", "").match(/(\d+)(?:\.(\d+))?%?$/);
  const error = Math.abs(Number(`${whole}.${decimals}0`) - exact);
  assert.ok(error <= Math.min(0.5001 * 10 ** -decimals.length, 1e-3 * exact), `${text} is not ${exact}`);
}

test("its figures are those of `show`", () =>
  visit(game, {}, async (page) => {
    for (const name of ["dragon", "crypt", "gems"]) {
      const { outcomes, nothing } = game.show(name);
      const expected = outcomes.toSorted((a, b) => b.chance - a.chance);
      if (nothing > 0) expected.push({ outcome: "No item at all", chance: nothing, one_in: 1 / nothing });
      const found = await rows(page, `#${name} .items`);
      assert.equal(found.length, expected.length);
      for (const [at, { outcome, chance, one_in, min, max }] of expected.entries()) {
        const [item, percent, odds, quantity] = found[at];
        assert.equal(item, outcome.replace("minecraft:iron_ingot", "Iron ingot"));
        assertRounds(percent, 100 * chance);
        if (chance < 1) assertRounds(odds, one_in);
        if (min) assert.equal(quantity, [...new Set([min, max])].map((end) => end.toLocaleString("en")).join(" to "));
      }
    }
    for (const [name, id] of [["five_star", "five-star"], ["crit[1]", "crit.2"]]) {
      const [{ attempts, rate = 0.25, guaranteed_by }, within] = [game.show(name), `[id="${id}"]`];
      const [start, overall, guarantee] = await texts(page, `${within} dd b`);
      assertRounds(start, 100 * attempts[0].chance);
      assertRounds(overall, 100 * rate);
      assert.equal(guarantee, `attempt ${guaranteed_by}`);
      const found = await rows(page, within);
      for (const [at, { chance }] of attempts.entries()) assertRounds(found[at][1], 100 * chance);
    }
    const [roll, totals] = [game.show("attack"), await rows(page, "#attack")];
    assert.deepEqual(await texts(page, "#attack dd b"), [`${roll.min} to ${roll.max}`, `${roll.mean}`]);
    for (const [at, chance] of roll.pmf.entries()) {
      assertRounds(totals[at][1], 100 * chance);
      assertRounds(totals[at][2], 100 * roll.at_least[at]);
    }
    const [wait, sentences] = [game.show("featured"), (await texts(page, "#featured p")).join(" ")];
    for (const attempts of [wait.median, wait.p99]) {
      assert.ok(sentences.includes(` ${attempts.toLocaleString("en")}`), `${attempts} is not in: ${sentences}`);
    }
    assert.ok(sentences.includes(`${(100 * wait.chance).toFixed(3)}%`), sentences);
  }));

for (const [length, site, hostile] of [["short", game, markup], ["long", longGame, longMarkup]]) {
  test(`a ${length} page finds an item's sources, likeliest first, and tables`, () =>
    visit(site, {}, async (page) => {
      assert.equal((await page.locator("noscript").count()) > 0, length === "long");
      await search(page, " RUBY ");
      assert.deepEqual(await rows(page, "#page_results"), [
        ["Gem pouch", "16.667%", "1 in 6", "1"],
        ["Sunken crypt", "8%", "1 in 12.5", "1"],
        ["Elder dragon", "1.8889%", "1 in 52.941", "1 to 2"],
      ]);
      assert.ok(await page.locator("#dragon").isHidden());
      for (const typed of ["epee", "ÉPÉE", "embers epe"]) {
        await search(page, typed);
        assert.deepEqual(await texts(page, "#page_results h2"), ["Épée of embers"]);
      }
      await search(page, "5★");
      assert.deepEqual(await texts(page, "#page_results a"), ["5★ character"]);
      await search(page, ".*");
      assert.match(await page.getByRole("status").textContent(), /Nothing matches/);
      await search(page, "");
      assert.ok(await page.locator("#dragon").isVisible());
    }));

  test(`a ${length} page's links lead to their tables, by keyboard too`, () =>
    visit(site, { hash: "#crypt" }, async (page) => {
      const assertShown = async (id) => {
        await page.locator(`#${id}:target tbody`).waitFor();
        const { y } = await page.locator(`#${id}`).boundingBox();
        assert.ok(y >= 0 && y < 100, `${id} is at ${y}`);
      };
      await assertShown("crypt");
      // The address names the first of these already.
      for (const [item, id] of [["helm", "crypt"], ["opal", "gems"]]) {
        await search(page, item);
        await page.locator("#page_results a").first().press("Enter");
        await assertShown(id);
      }
      await page.goBack();
      await assertShown("crypt");
      const broken = await page.locator("a").evaluateAll((all) => all.filter((a) => !document.getElementById(a.hash.slice(1))).length);
      assert.equal(broken, 0);
    }));

  test(`a ${length} page keeps markup as text, and fits a phone`, () =>
    visit(hostile, { viewport: PHONE }, async (page) => {
      const assertSound = async () => {
        assert.equal(await page.locator("img").count(), 0);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
      };
      const names = ["</script><!--<img src=x>", "&lt;b&gt; \\u003c '\" {{ title }}", "</noscript></table><img src=x>  <tbody>"];
      assert.equal(await page.title(), "</title><script>alert(1)</script>");
      for (const name of names) {
        await search(page, name);
        assert.deepEqual(await texts(page, "#page_results h2"), [name]);
        assert.equal((await rows(page, "#page_results"))[0][0], '<img src=x onerror=alert(2)> & "co"');
        await assertSound();
      }
      await search(page, "");
      // Printing unfolds everything.
      await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
      const shown = (await rows(page, "#chest .items")).map(([name]) => name);
      assert.deepEqual(names.filter((name) => !shown.includes(name)), []);
      await assertSound();
    }));

  test(`a ${length} page can be read without its script`, () =>
    visit(site, { javaScriptEnabled: false }, async (page) => {
      if (length === "long") await page.locator("#dragon [data-grid] summary").click();
      assert.ok(await page.getByRole("rowheader", { name: "Dragon bones" }).isVisible());
      assert.ok(await page.locator("input").isHidden());
    }));
}

for (const [length, site] of [["short", players], ["long", longPlayers]]) {
  const bands = (page) => page.locator("#zombie h3:visible").allTextContents();

  test(`a ${length} page's reader chooses a level, or follows a link to one`, () =>
    visit(site, { viewport: PHONE, hash: "#zombie" }, async (page) => {
      const chooser = page.locator("#zombie").getByRole("combobox");
      // Nothing drops at level 0.
      assert.deepEqual(await bands(page), ["Levels 1 to 29"]);
      await chooser.selectOption("Level 80 and up");
      assert.deepEqual(await bands(page), ["Level 80 and up"]);
      assert.deepEqual(await page.locator("#zombie tbody th:visible").allTextContents(), ["Bones", "Sun rune"]);
      await search(page, "coins");
      await page.getByRole("link", { name: "Zombie, levels 1 to 29" }).click();
      assert.deepEqual(await bands(page), ["Levels 1 to 29"]);
      assert.equal(await chooser.inputValue(), "zombie.1");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
      await page.emulateMedia({ media: "print" });
      assert.equal((await bands(page)).length, 4);
    }));

  test(`a ${length} page has every level without its script`, () =>
    visit(site, { javaScriptEnabled: false }, async (page) => {
      assert.deepEqual(await bands(page), ["Level 0", "Levels 1 to 29", "Levels 30 to 79", "Level 80 and up"]);
      assert.ok(await page.locator("select").isHidden());
    }));
}

test("axe finds no barrier in a banner, a level or an upgrade", () =>
  visit(players, {}, async (page) => {
    await page.evaluate(require("axe-core").source);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  }));

test("a long page opens a table, and shows more results, when asked", () =>
  visit(longGame, {}, async (page) => {
    await page.locator("#dragon [data-grid] summary").click();
    await page.getByRole("rowheader", { name: "Dragon bones" }).waitFor();
    await search(page, "filler99");
    await page.getByRole("button", { name: "53 sources left" }).click();
    const sources = (await rows(page, "#page_results")).map(([name]) => name);
    assert.deepEqual(sources, ["pile", ...Array.from({ length: 60 }, (_, at) => `heap${59 - at}`)]);
  }));

for (const [colorScheme, viewport] of [["light", DESKTOP], ["dark", PHONE]]) {
  test(`axe finds no barrier in ${colorScheme} mode`, () =>
    visit(game, { colorScheme, viewport }, async (page) => {
      await page.evaluate(require("axe-core").source);
      for (const typed of ["", "r"]) {
        await search(page, typed);
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      }
    }));
}

test("its HTML is valid", async () => {
  const validator = new (require("html-validate").HtmlValidate)({ extends: ["html-validate:standard"] });
  for (const { file } of [game, markup, players]) {
    const { results } = await validator.validateString(readFileSync(file, "utf8"));
    assert.deepEqual(results.flatMap(({ messages }) => messages.map(({ line, message }) => `${line}: ${message}`)), []);
  }
});
