// The search box, the history, the choice of a level, and a long page's tables. The page can be read without it.

/** @typedef {{ name: string, key: string }} Named */
/** @typedef {Named & { id: string }} Table */
/** @typedef {Named & { places: [grid: number, row: number][], twin: string }} Item */
/** @typedef {{ name: string, bar: string, figures: string[] }} Row */
/**
 * What an entry of the history remembers. A long page's heights change as it is read, so a place is
 * a card and how far down the window it was.
 * @typedef {object} Visit
 * @property {{ card: string, top: number, band: string | undefined, open: boolean[] }} [place]
 * @property {Record<string, number>} [shown] How many results of each list were shown.
 * @property {[grid: number, row: number]} [mark] The row that a result led to.
 */

// How many are shown at first, which keeps each keystroke quick.
const FIRST_TABLES = 12;
const FIRST_ITEMS = 8;
const FIRST_SOURCES = 8;
const MAX_PRINTED_RESULTS = 2000;
/** No table's id has an `=`. */
const SEARCH = "#search=";

/** Letters that people type for one another. @type {Record<string, string>} */
const PLAIN = {
  ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'", _: " ",
  "\u0671": "\u0627", "\u0649": "\u064a", "\u06cc": "\u064a", "\u0629": "\u0647", "\u06a9": "\u0643",
};
const VARIANTS = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
/** Accents, the vowel marks of Hebrew and Arabic, the tatweel, and what cannot be seen. */
const MARKS = /(?=\p{Mn})[\u0300-\u06ff]|\u0640|\p{Cf}/gu;
/** Korean, Japanese and Chinese names are typed with spaces or without. */
const OPTIONAL_SPACE = /\s+(?=[\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Han}])|(?<=\p{sc=Hangul})\s+/gu;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const query = /** @type {HTMLInputElement} */ (byId("page_query"));
const cards = byId("page_cards");
const results = byId("page_results");
const grids = Array.from(cards.querySelectorAll("[data-grid]"));
const isLong = document.body.classList.contains("long");

/** Without case or marks, and with katakana as hiragana. @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(MARKS, "");
  const plain = bare.replace(VARIANTS, (letter) => PLAIN[letter] ?? letter);
  return plain.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}

/** @param {string} name */
const keyOf = (name) => fold(name).replace(OPTIONAL_SPACE, "");

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// A long page's tables

/** One line of a grid that is still text. @param {string} line @returns {Row} */
function readLine(line) {
  const [name = "", ...cells] = line.split("\t");
  const figures = cells.map((cell) => cell.replaceAll("\u00a0", " "));
  const percent = Math.round(Number.parseFloat(figures[0]?.replace(">", "") ?? "")) || 0;
  return { name: name.replace(/^\u2068(.*)\u2069$/, "$1"), bar: `t${Math.floor(percent / 10)} u${percent % 10}`, figures };
}

/** A list's groups may come before its items. @param {Element | undefined} grid @param {number} at */
const itemRow = (grid, at) => grid?.querySelector(".items")?.querySelector("tbody")?.rows[at];

/** @param {Element} grid @param {number} at @returns {Row} */
function rowOf(grid, at) {
  const text = grid.querySelector("pre:last-child")?.textContent;
  if (text) return readLine(text.split("\n", at + 2)[at + 1] ?? "");
  const [name, ...cells] = itemRow(grid, at)?.cells ?? [];
  return { name: name?.textContent ?? "", bar: name?.className ?? "", figures: cells.map((cell) => cell.textContent ?? "") };
}

/** @param {string[]} headings */
const head = (headings) => make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text))));

/** @param {HTMLElement} text */
function tableOf(text) {
  const [headings = "", ...lines] = (text.textContent ?? "").split("\n");
  const body = make("tbody", {});
  for (const { name, bar, figures } of lines.map(readLine)) {
    const cells = figures.map((figure) => make("td", {}, figure));
    body.append(make("tr", {}, make("th", { scope: "row", dir: "auto", class: bar }, name), ...cells));
  }
  if (text.hasAttribute("data-nothing")) body.lastElementChild?.classList.add("nothing");
  return make("table", { class: text.dataset.class ?? "" }, head(headings.split("\t")), body);
}

/** Makes tables of the grids that are still text. @param {Element} details */
function build(details) {
  for (const text of details.querySelectorAll("pre")) text.replaceWith(tableOf(text));
  const card = details.closest(".card");
  if (isLong && card && !card.querySelector(".print")) card.append(printButton(card.id));
}

/** A long page prints only the table that its address names. @param {string} id */
function printButton(id) {
  const button = make("button", { type: "button", class: "print" }, "Print this table");
  button.addEventListener("click", () => {
    follow(`#${id}`);
    window.print();
  });
  return button;
}

/** @param {HTMLDetailsElement} details */
function unfold(details) {
  build(details);
  details.open = true;
}

/** Opens a long page's folded tables of one card or part. @param {Element} section */
function unfoldItems(section) {
  for (const details of isLong ? section.querySelectorAll("details") : []) {
    if (details.parentElement === section) unfold(details);
  }
}

/** Shows only one band of a list by level. @param {HTMLSelectElement} chooser @param {string} band */
function choose(chooser, band) {
  chooser.value = band;
  for (const part of chooser.closest(".card")?.querySelectorAll(".part") ?? []) {
    part.classList.toggle("unchosen", part.id !== band);
  }
}

// Search

/** @type {{ tables: Table[], sources: Table[], items: Item[] } | undefined} */
let index;
/** @type {Record<string, number>} */
let shown = {};

function readIndex() {
  const tables = new Map();
  for (const section of cards.querySelectorAll(".card, .part")) {
    const name = section.getAttribute("data-name") ?? section.querySelector("h2")?.textContent ?? "";
    tables.set(section, { id: section.id, name, key: keyOf(name) });
  }
  /** Those with one label are neighbours. @type {[string, number[]][]} */
  const listed = JSON.parse(byId("page_search").getAttribute("data-items") ?? "[]");
  let twins = 0;
  const items = listed.map(([name, numbers], at) => {
    twins = listed[at - 1]?.[0] === name ? twins + 1 : 1;
    const twin = twins > 1 || listed[at + 1]?.[0] === name ? `Item ${twins} of this name` : "";
    /** @type {Item["places"]} */
    const places = Array.from({ length: numbers.length / 2 }, (_, pair) => [numbers[2 * pair] ?? 0, numbers[2 * pair + 1] ?? 0]);
    return { name, key: keyOf(name), places, twin };
  });
  return { tables: [...tables.values()], sources: grids.map((grid) => tables.get(grid.closest(".card, .part"))), items };
}

/** An exact match first, then those that start so, then those that have every word. @param {string[]} words */
function byMatch(words) {
  const phrase = keyOf(words.join(" "));
  /** @param {Named} named */
  const rank = ({ key }) => {
    const tests = [key === phrase, key.startsWith(phrase), words.every((word) => key.includes(word)), words.includes(key)];
    return [...tests, true].indexOf(true);
  };
  return (/** @type {Named} */ a, /** @type {Named} */ b) => rank(a) - rank(b);
}

/** The words that an item's name lacks must be in the name of its source. @param {Item} item @param {string[]} words */
function narrowed(item, words) {
  // Each part of the name matches one word, so that the 5 of "r25 act 5" is left for the source.
  let unmatched = item.key;
  const left = words.filter((word) => {
    const before = unmatched;
    unmatched = unmatched.replace(word, "\n");
    return unmatched === before;
  });
  if (left.length === words.length) return [];
  const places = item.places.filter(([grid]) => left.every((word) => index?.sources[grid]?.key.includes(word)));
  return places.length > 0 ? [{ ...item, places }] : [];
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Puts the first few in `parent`, and gives a button for more. On paper it says how many are left out.
 * @template T
 * @param {HTMLElement} parent
 * @param {{ all: T[], first: number, noun: string, id: string }} list
 * @param {(each: T, at: number) => HTMLElement} draw
 */
function some(parent, { all, first, noun, id }, draw) {
  const [button, remark] = [make("button", { type: "button" }), make("p", { class: "left-out" })];
  const more = make("div", { class: "more" }, button, remark);
  const showUpTo = (/** @type {number} */ count) => {
    const [start, end] = [parent.children.length, Math.min(all.length, count)];
    parent.append(...all.slice(start, end).map((each, at) => draw(each, start + at)));
    button.textContent = `Show more (${counted(all.length - end, noun)} left)`;
    remark.textContent = `And ${counted(all.length - end, `more ${noun}`)}, not printed. Add a word to narrow the search.`;
    more.hidden = end === all.length;
    return parent.children[start];
  };
  button.addEventListener("click", ({ isTrusted }) => {
    shown[id] = parent.children.length + 10 * first;
    const next = showUpTo(shown[id]);
    if (isTrusted) next?.querySelector("a")?.focus();
  });
  showUpTo(shown[id] ?? first);
  return more;
}

/** @param {Table} table */
const link = ({ id, name }) => make("a", { href: `#${id}`, dir: "auto" }, name);

/** @param {string} name @param {string} kind @param {HTMLElement[]} children */
function resultCard(name, kind, ...children) {
  const top = make("div", { class: "top" }, make("h2", { dir: "auto" }, name), make("p", { class: "kind" }, kind));
  return make("article", { class: "card" }, top, ...children);
}

/** @param {Table[]} all */
function tablesCard(all) {
  const list = make("ul", { class: "links" });
  const more = some(list, { all, first: FIRST_TABLES, noun: "table", id: "tables" }, (table) => make("li", {}, link(table)));
  return resultCard("Tables", `${all.length.toLocaleString("en")} found`, list, more);
}

/** @param {[grid: number, row: number]} place */
function sourceRow(place) {
  const { bar, figures } = rowOf(/** @type {Element} */ (grids[place[0]]), place[1]);
  // Loot has no quantity.
  const cells = [0, 1, 2].map((column) => make("td", {}, figures[column] ?? "1"));
  if (figures[3]) cells[1]?.append(make("br", {}), `overall: ${figures[3]}`);
  const source = link(/** @type {Table} */ (index?.sources[place[0]]));
  source.dataset.mark = JSON.stringify(place);
  return make("tr", {}, make("th", { scope: "row", class: bar }, source), ...cells);
}

/** @param {Item} item @param {number} at */
function itemCard({ name, places, twin }, at) {
  const body = make("tbody", {});
  const more = some(body, { all: places, first: FIRST_SOURCES, noun: "source", id: `item ${at}` }, sourceRow);
  const table = make("table", { class: "items" }, head(["From", "Chance", "Odds", "Quantity"]), body);
  const about = twin ? [make("p", { class: "about" }, `${twin}.`)] : [];
  return resultCard(name, counted(places.length, "source"), ...about, make("div", { class: "grid" }, table), more);
}

function search() {
  const words = fold(query.value).split(/\s+/).filter(Boolean);
  const status = byId("page_status");
  results.replaceChildren();
  status.replaceChildren();
  cards.hidden = words.length > 0;
  document.body.classList.toggle("searching", words.length > 0);
  if (words.length === 0) return;
  index ??= readIndex();
  const tables = index.tables.filter(({ key }) => words.every((word) => key.includes(word))).sort(byMatch(words));
  const items = index.items.flatMap((item) => narrowed(item, words)).sort(byMatch(words));
  const found = [];
  if (tables.length > 0) {
    found.push(counted(tables.length, "table"));
    results.append(tablesCard(tables));
  }
  if (items.length > 0) {
    found.push(`${counted(items.length, "item")}, with the likeliest source first and no luck bonus`);
    const list = make("div", {});
    results.append(list, some(list, { all: items, first: FIRST_ITEMS, noun: "item", id: "items" }, itemCard));
  }
  const answer = found.length > 0 ? `Found ${found.join(" and ")}.` : "Nothing matches. Try fewer letters.";
  status.append("“", make("bdi", {}, query.value.trim()), `”: ${answer}`);
}

// History. The address names a search or a table, and its entry remembers the rest.

/** @returns {Visit} */
const visit = () => history.state ?? {};

/** The address that the page shows now. */
let showing = "";
let isPrinting = false;

/** @param {Element | undefined} parent */
const firstInView = (parent) => Array.from(parent?.children ?? []).find((child) => child.getBoundingClientRect().bottom > 0);

function remember() {
  if (isPrinting || showing !== location.hash) return;
  const inView = cards.hidden ? undefined : firstInView(firstInView(cards));
  const card = inView ?? byId("page_main");
  const open = Array.from(inView?.querySelectorAll("details") ?? [], (details) => details.open);
  const place = { card: card.id, top: card.getBoundingClientRect().top, band: inView?.querySelector("select")?.value, open };
  history.replaceState({ ...visit(), place, shown }, "");
}

/** @param {NonNullable<Visit["place"]>} place */
function restore({ card: id, top, band, open }) {
  const card = document.getElementById(id);
  if (!card) return;
  const chooser = card.querySelector("select");
  if (chooser && band) choose(chooser, band);
  card.querySelectorAll("details").forEach((details, at) => open[at] && unfold(details));
  layOutAround(card);
  window.scrollBy(0, card.getBoundingClientRect().top - top);
}

/** A run of cards that is out of view has a guessed height, which would shift what we scroll to. @param {Element} section */
function layOutAround(section) {
  const run = section.closest(".run");
  for (const near of [run?.previousElementSibling, run, run?.nextElementSibling]) near?.classList.add("near");
}

/** Opens a card or a part, and gives what to scroll to. @param {Element} target */
function reveal(target) {
  const card = target.closest(".card");
  const chooser = card?.querySelector("select");
  if (chooser && target !== card) choose(chooser, target.id);
  unfoldItems(chooser ? byId(chooser.value) : target);
  return chooser ? card : target;
}

/** Shows what the address and its entry say. */
function show() {
  const { hash } = location;
  const { place, mark, shown: counts } = visit();
  [showing, shown] = [hash, counts ?? {}];
  query.value = hash.startsWith(SEARCH) ? (new URLSearchParams(hash.slice(1)).get("search") ?? "") : "";
  search();
  const target = document.getElementById(hash.slice(1));
  const section = target?.matches(".card, .part") ? reveal(target) : target;
  cards.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = mark && itemRow(grids[mark[0]], mark[1]);
  row?.setAttribute("aria-current", "true");
  if (place) return restore(place);
  if (!section) return window.scrollTo(0, 0);
  layOutAround(section);
  section.scrollIntoView();
  if (row && row.getBoundingClientRect().bottom > window.innerHeight) row.scrollIntoView({ block: "center" });
}

/** @param {string} hash @param {Visit["mark"]} [mark] */
function follow(hash, mark) {
  remember();
  location.hash = hash;
  history.replaceState({ mark }, "");
  show();
  // The link may be gone, and a keyboard or a screen reader goes on from here.
  const target = cards.querySelector("[aria-current]") ?? byId(hash.slice(1));
  target.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
}

query.addEventListener("input", () => {
  const address = new URL(location.href);
  // With the search cleared, the address again names the table that is marked and would be printed.
  address.hash = query.value ? `${new URLSearchParams({ search: query.value })}` : (cards.querySelector(":target")?.id ?? "");
  // A whole search is one step of the history.
  if (location.hash.startsWith(SEARCH)) {
    history.replaceState(null, "", address);
  } else {
    remember();
    history.pushState(null, "", address);
  }
  [showing, shown] = [location.hash, {}];
  search();
});
document.addEventListener("click", (event) => {
  const clicked = event.target instanceof Element ? event.target.closest("a:not(.skip), summary") : null;
  // The browser's find opens a grid with no click. It then stays text, so that the match stays marked.
  if (clicked?.parentElement instanceof HTMLDetailsElement) build(clicked.parentElement);
  if (!(clicked instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(clicked.hash, JSON.parse(clicked.dataset.mark ?? "null"));
});
// This one leaves the address, and so any search, as it is.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("page_main").focus();
});
window.addEventListener("popstate", show);
let resting = 0;
window.addEventListener("scroll", () => {
  clearTimeout(resting);
  resting = setTimeout(remember, 150);
});

// Printing

/** Those that were opened only for printing. @type {HTMLDetailsElement[]} */
let printed = [];

window.addEventListener("beforeprint", () => {
  remember();
  isPrinting = true;
  printed = cards.hidden ? [] : Array.from(cards.querySelectorAll("details")).filter(({ open }) => !open);
  for (const details of printed) details.open = true;
  while (results.querySelectorAll("tr, li").length < MAX_PRINTED_RESULTS) {
    const button = results.querySelector(".more:not([hidden]) > button");
    if (!(button instanceof HTMLElement)) break;
    button.click();
  }
});
window.addEventListener("afterprint", () => {
  for (const details of printed) details.open = false;
  isPrinting = false;
  // The page had another height on paper.
  const { place } = visit();
  if (place) restore(place);
});

for (const details of isLong ? cards.querySelectorAll("details") : []) details.open = false;
for (const chooser of cards.querySelectorAll("select")) {
  chooser.addEventListener("change", () => {
    choose(chooser, chooser.value);
    unfoldItems(byId(chooser.value));
  });
  chooser.parentElement?.removeAttribute("hidden");
  choose(chooser, chooser.value);
}
byId("page_search").hidden = false;
history.scrollRestoration = "manual";
if (location.hash || history.state) show();
