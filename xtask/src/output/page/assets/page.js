// The search box, the choice of a level, and the opening of folded tables. The page can be read without it.

/** @typedef {{ name: string, key: string }} Named */
/** @typedef {Named & { id: string }} Table */
/** @typedef {Named & { places: number[] }} Item Each place is a grid's number, then a row's. */

// How many are shown at first, which keeps each keystroke quick.
const FIRST_TABLES = 12;
const FIRST_ITEMS = 8;
const FIRST_SOURCES = 8;

/** Letters whose accent is no character of its own. @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const query = /** @type {HTMLInputElement} */ (byId("page_query"));
const cards = byId("page_cards");
const results = byId("page_results");
const grids = cards.querySelectorAll("[data-grid]");

/** Without case or accents. @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[ßæœøłđıς’]/g, (letter) => PLAIN[letter] ?? letter).replace(/_/g, " ");
}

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

/** Only for what a `<noscript>` holds, which the generator escaped. @param {string} markup */
function parse(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

/** @param {Element} section A card, or a part of one. */
function tableOf(section) {
  const name = section.getAttribute("data-name") ?? section.querySelector("h2")?.textContent ?? "";
  return { id: section.id, name, key: fold(name) };
}

/** @type {{ tables: Table[], items: Item[] } | undefined} */
let index;

function readIndex() {
  /** @type {[string, number[]][]} */
  const items = JSON.parse(byId("page_search").getAttribute("data-items") ?? "[]");
  return {
    tables: Array.from(cards.querySelectorAll(".card, .part"), tableOf),
    items: items.map(([name, places]) => ({ name, key: fold(name), places })),
  };
}

/** A row's element, without building a grid that is still text. @param {Element} grid @param {number} row */
function rowOf(grid, row) {
  const markup = grid.querySelector("noscript")?.textContent;
  if (!markup) return grid.querySelector("tbody")?.rows[row];
  const lines = markup.slice(markup.indexOf("<tbody>")).split("\n", row + 2);
  return parse(lines[row + 1] ?? "").querySelector("tr");
}

/**
 * Those that have every word: an exact match first, then those that start so.
 * @template {Named} T
 * @param {T[]} all
 * @param {string[]} words
 */
function matching(all, words) {
  const phrase = words.join(" ");
  /** @param {Named} named */
  const rank = ({ key }) => Number(key !== phrase) + Number(!key.startsWith(phrase));
  const found = all.filter(({ key }) => words.every((word) => key.includes(word)));
  return found.sort((a, b) => rank(a) - rank(b));
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Puts the first few in `parent`, and gives a button for more if there are any.
 * @param {HTMLElement} parent
 * @param {{ total: number, first: number, noun: string }} amount
 * @param {(index: number) => HTMLElement} build
 */
function some(parent, { total, first, noun }, build) {
  const button = make("button", { type: "button" });
  const showMore = (/** @type {number} */ more) => {
    const start = parent.children.length;
    const end = Math.min(total, start + more);
    for (let next = start; next < end; next++) parent.append(build(next));
    button.textContent = `Show more (${counted(total - end, noun)} left)`;
    button.hidden = end === total;
    return parent.children[start];
  };
  button.addEventListener("click", () => showMore(10 * first)?.querySelector("a")?.focus());
  showMore(first);
  return button;
}

/** @param {Table} table */
const link = ({ id, name }) => make("a", { href: `#${id}` }, name);

/** @param {string} name @param {string} kind @param {HTMLElement[]} children */
function card(name, kind, ...children) {
  const top = make("div", { class: "top" }, make("h2", {}, name), make("p", { class: "kind" }, kind));
  return make("article", { class: "card" }, top, ...children);
}

/** @param {Table[]} tables */
function tablesCard(tables) {
  const list = make("ul", { class: "links" });
  const amount = { total: tables.length, first: FIRST_TABLES, noun: "table" };
  const more = some(list, amount, (at) => make("li", {}, link(/** @type {Table} */ (tables[at]))));
  return card("Tables", `${tables.length.toLocaleString("en")} found`, list, more);
}

/** @param {Item} item */
function itemCard({ name, places }) {
  const body = make("tbody", {});
  const amount = { total: places.length / 2, first: FIRST_SOURCES, noun: "source" };
  const more = some(body, amount, (at) => {
    const grid = /** @type {Element} */ (grids[places[2 * at] ?? 0]);
    const [item, ...figures] = rowOf(grid, places[2 * at + 1] ?? 0)?.cells ?? [];
    const table = tableOf(grid.closest(".card, .part") ?? grid);
    // A draw has no column for its quantity.
    const cells = [0, 1, 2].map((column) => make("td", {}, figures[column]?.textContent ?? "1"));
    if (figures[3]) cells[1]?.append(make("br", {}), `overall: ${figures[3].textContent}`);
    const source = make("th", { scope: "row", class: item?.className ?? "" }, link(table));
    return make("tr", {}, source, ...cells);
  });
  const headings = ["From", "Chance", "Odds", "Quantity"].map((text) => make("th", { scope: "col" }, text));
  const table = make("table", { class: "items" }, make("thead", {}, make("tr", {}, ...headings)), body);
  return card(name, counted(amount.total, "source"), table, more);
}

function search() {
  const words = fold(query.value).split(/\s+/).filter(Boolean);
  const status = byId("page_status");
  results.replaceChildren();
  status.textContent = "";
  cards.hidden = words.length > 0;
  document.body.classList.toggle("searching", words.length > 0);
  if (words.length === 0) return;
  index ??= readIndex();
  const [tables, items] = [matching(index.tables, words), matching(index.items, words)];
  const found = [];
  if (tables.length > 0) {
    found.push(counted(tables.length, "table"));
    results.append(tablesCard(tables));
  }
  if (items.length > 0) {
    found.push(`${counted(items.length, "item")}, with the likeliest source first and no luck bonus`);
    const list = make("div", {});
    const amount = { total: items.length, first: FIRST_ITEMS, noun: "item" };
    results.append(list, some(list, amount, (at) => itemCard(/** @type {Item} */ (items[at]))));
  }
  status.textContent = found.length > 0 ? `Found ${found.join(" and ")}.` : "Nothing matches. Try fewer letters.";
}

/** @param {HTMLDetailsElement} details */
function unfold(details) {
  const waiting = details.querySelector("noscript");
  waiting?.replaceWith(parse(waiting.textContent ?? ""));
  details.open = true;
}

/** Shows only the band that is chosen. @param {HTMLSelectElement} chooser */
function choose(chooser) {
  for (const part of chooser.closest(".card")?.querySelectorAll(".part") ?? []) {
    part.classList.toggle("unchosen", part.id !== chooser.value);
  }
}

/** Opens a long page's folded tables of one card or part. @param {Element} section */
function unfoldItems(section) {
  if (!section.querySelector(":scope > details[data-grid]")) return;
  for (const details of section.querySelectorAll("details")) unfold(details);
}

/** Ends any search, and shows the table that a link names. @param {string} hash */
function reveal(hash) {
  const target = hash.length > 1 ? document.getElementById(hash.slice(1)) : null;
  if (!target?.matches(".card, .part")) return;
  query.value = "";
  search();
  const card = target.closest(".card");
  const chooser = card?.querySelector("select");
  if (chooser && target !== card) {
    chooser.value = target.id;
    choose(chooser);
  }
  unfoldItems(chooser ? byId(chooser.value) : target);
  (chooser ? card : target)?.scrollIntoView();
}

/** Those that were opened only for printing. @type {HTMLDetailsElement[]} */
let printed = [];

query.addEventListener("input", search);
// A link to the table that the address already names changes no hash.
document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  if (anchor && !event.ctrlKey && !event.metaKey && !event.shiftKey) reveal(anchor.hash);
});
window.addEventListener("hashchange", () => reveal(location.hash));
cards.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open) unfold(target);
  },
  { capture: true },
);
window.addEventListener("beforeprint", () => {
  printed = cards.hidden ? [] : Array.from(cards.querySelectorAll("details")).filter(({ open }) => !open);
  printed.forEach(unfold);
});
window.addEventListener("afterprint", () => {
  for (const details of printed) details.open = false;
});

for (const chooser of cards.querySelectorAll("select")) {
  chooser.addEventListener("change", () => {
    choose(chooser);
    unfoldItems(byId(chooser.value));
  });
  chooser.parentElement?.removeAttribute("hidden");
  choose(chooser);
}
byId("page_search").hidden = false;
reveal(location.hash);
