// The odds page, as a player uses it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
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

const [world, longWorld] = [config("world.toml"), lengthened(config("world.toml"))].map(generate);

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
      assert.equal((await page.locator("pre").count()) > 0, length === "long");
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
        await page.locator(`#${id}:target .items tbody`).waitFor();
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
      // The search is a step between the two.
      await page.goBack();
      await page.goBack();
      await page.locator("#crypt:target .items tbody").waitFor();
      const broken = await page.locator("a").evaluateAll((all) => all.filter((a) => !document.getElementById(a.hash.slice(1))).length);
      assert.equal(broken, 0);
    }));

  test(`a ${length} page keeps markup as text, and fits a phone`, () =>
    visit(hostile, { viewport: PHONE }, async (page) => {
      const assertSound = async () => {
        assert.equal(await page.locator("img").count(), 0);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
      };
      const names = ["</script><!--<img src=x>", "&lt;b&gt; \\u003c '\" {{ title }}", "</pre></table><img src=x>  <tbody>"];
      assert.equal(await page.title(), "</title><script>alert(1)</script>");
      for (const name of names) {
        await search(page, name);
        assert.deepEqual(await texts(page, "#page_results h2"), [name]);
        assert.equal((await rows(page, "#page_results"))[0][0], '<img src=x onerror=alert(2)> & "co"');
        await assertSound();
      }
      await search(page, "");
      await page.locator("summary").evaluateAll((all) => all.slice(0, 12).forEach((summary) => summary.click()));
      const shown = (await rows(page, "#chest .items")).map(([name]) => name);
      assert.deepEqual(names.filter((name) => !shown.includes(name)), []);
      await assertSound();
    }));

  test(`a ${length} page can be read without its script`, () =>
    visit(site, { javaScriptEnabled: false }, async (page) => {
      assert.ok(await page.locator("#dragon").getByText("Dragon bones").isVisible());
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

/** Where an element is in the window, once the page has come to rest. */
async function top(page, selector) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return Math.round((await page.locator(selector).boundingBox()).y);
}

/** What would be on paper. */
async function printed(page) {
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
  return page.locator("body").innerText();
}

for (const [length, site, abroad] of [["short", game, world], ["long", longGame, longWorld]]) {
  test(`a ${length} page's search has an address, marks its row, and is there after Back`, () =>
    visit(site, { viewport: PHONE }, async (page) => {
      await page.getByRole("searchbox").pressSequentially("ruby");
      assert.equal(new URL(page.url()).hash, "#search=ruby");
      await page.reload();
      const link = '#page_results a[href="#dragon"]';
      await page.locator(link).evaluate((it) => it.scrollIntoView({ block: "center" }));
      const before = await top(page, link);
      await page.locator(link).click();
      assert.deepEqual(await texts(page, "#dragon [aria-current] th"), ["Ruby"]);
      const row = await top(page, "[aria-current]");
      assert.ok(row >= 0 && row < PHONE.height, `the row is at ${row}`);
      await page.goBack();
      assert.equal(await page.getByRole("searchbox").inputValue(), "ruby");
      assert.equal(await top(page, link), before);
      await page.goBack();
      assert.equal(await page.getByRole("searchbox").inputValue(), "");
      assert.ok(await page.locator("#dragon").isVisible());
    }));

  test(`a ${length} page goes back to where the reader was before a link in the contents`, () =>
    visit(site, { hash: "#dragon" }, async (page) => {
      await page.locator("#featured").evaluate((it) => it.scrollIntoView());
      await page.evaluate(() => window.scrollBy(0, 70));
      const before = await top(page, "#featured");
      await page.locator('nav a[href="#crypt"]').click();
      assert.notEqual(await top(page, "#featured"), before);
      await page.goBack();
      assert.equal(await top(page, "#featured"), before);
    }));

  test(`a ${length} page narrows an item's sources by a second word`, () =>
    visit(site, { hash: "#search=crypt+ruby" }, async (page) => {
      assert.deepEqual(await rows(page, "#page_results"), [["Sunken crypt", "8%", "1 in 12.5", "1"]]);
    }));

  test(`a ${length} page reads and finds other scripts, and keeps outcomes with one label apart`, () =>
    visit(abroad, { hash: "#chest" }, async (page) => {
      const direction = (selector) => page.locator(selector).first().evaluate((it) => getComputedStyle(it).direction);
      for (const selector of ["h1", "#chest h2", "#chest .note", 'nav a[href="#chest"]', "#chest tbody th"]) {
        assert.equal(await direction(selector), "rtl", selector);
      }
      const spellings = [["سيف الامير", "سَيْف الأَمِير!"], ["ぽーしょん", "ポーション"], ["ﾎﾟｰｼｮﾝ", "ポーション"], ["불꽃검", "불꽃 검"], ["얼음 방패", "얼음방패"]];
      for (const [typed, name] of spellings) {
        await search(page, typed);
        assert.deepEqual(await texts(page, "#page_results h2"), [name]);
      }
      await search(page, "ring");
      assert.deepEqual(await texts(page, "#page_results h2"), ["Ring", "Ring"]);
      assert.deepEqual((await rows(page, "#page_results")).map(([, chance]) => chance), ["20%", "10%"]);
    }));

  for (const viewport of [PHONE, DESKTOP]) {
    test(`a ${length} page breaks no figure at ${viewport.width} pixels`, () =>
      visit(abroad, { viewport }, async (page) => {
        for (const id of ["many", "chest"]) {
          await page.locator(`#${id}`).evaluate((card) => {
            card.scrollIntoView();
            for (const summary of card.querySelectorAll("summary")) summary.click();
          });
          await top(page, `#${id} tbody`);
          const lines = await page.locator(`#${id} :is(td, dd b)`).evaluateAll((cells) =>
            cells.flatMap(({ firstChild: text }) =>
              Array.from(text?.data.matchAll(/\S+/g) ?? [], (word) => {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                return range.getBoundingClientRect().right > innerWidth ? 0 : range.getClientRects().length;
              }),
            ),
          );
          assert.deepEqual(new Set(lines), new Set([1]));
        }
      }));
  }

  test(`a ${length} page's links are large enough to tap`, () =>
    visit(site, { viewport: PHONE, hash: "#dragon" }, async (page) => {
      for (const typed of ["", "r"]) {
        await search(page, typed);
        const small = await page.locator(":is(a:not(.skip), summary, button):visible").evaluateAll((all) =>
          all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML),
        );
        assert.deepEqual(small, []);
      }
    }));
}

test("a long page's figures are there for the browser's find, and under a host's policy", async () => {
  await visit(longGame, {}, async (page) => {
    // A text fragment searches just as the browser's find does.
    await page.goto(`${page.url()}#:~:text=Draconic%20visage`);
    await page.locator("#dragon details[open]").waitFor();
  });
  const file = `${longGame.file}.hosted.html`;
  const policy = `<head><meta http-equiv="Content-Security-Policy" content="default-src 'self'">`;
  writeFileSync(file, readFileSync(longGame.file, "utf8").replace("<head>", policy));
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  assert.ok(await page.locator("input").isHidden());
  assert.match(await page.locator("#dragon").innerText(), /Dragon bones\t100%\talways\t1/);
  await page.close();
});

test("without its script, a page prints what is folded", async () => {
  for (const site of [game, longGame]) {
    await visit(site, { javaScriptEnabled: false }, async (page) => {
      await page.emulateMedia({ media: "print" });
      const text = await page.locator("main").innerText();
      assert.match(text, /Dragon bones/);
      assert.match(text, /89\s+96\.6%/);
    });
  }
});

test("a long page's link lands on a table that is far down, and printing keeps the place", () =>
  visit(longGame, {}, async (page) => {
    await page.locator('nav a[href="#heap30"]').click();
    assert.equal(await top(page, "#heap30"), 16);
    await page.pdf();
    assert.equal(await top(page, "#heap30"), 16);
  }));

test("a long page prints one table alone", () =>
  visit(longGame, {}, async (page) => {
    await page.evaluate(() => {
      window.print = () => document.body.setAttribute("data-printed", "");
    });
    await page.locator("#dragon summary").click();
    await page.getByRole("button", { name: "Print this table" }).click();
    await page.locator("[data-printed]").waitFor();
    assert.match(await printed(page), /Dragon bones[^]*one table of a longer page/);
    assert.deepEqual(await texts(page, "h2:visible"), ["Elder dragon"]);
  }));

test("a printed search has every source, or says what it leaves out", async () => {
  await visit(longGame, { hash: "#search=filler99" }, async (page) => {
    const text = await printed(page);
    assert.match(text, /“filler99”[^]*heap0\s/);
    assert.doesNotMatch(text, /not printed/);
  });
  await visit(longGame, { hash: "#search=filler" }, async (page) => assert.match(await printed(page), /\d+ more items, not printed/));
});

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
  for (const { file } of [game, markup, players, world]) {
    const { results } = await validator.validateString(readFileSync(file, "utf8"));
    assert.deepEqual(results.flatMap(({ messages }) => messages.map(({ line, message }) => `${line}: ${message}`)), []);
  }
});
