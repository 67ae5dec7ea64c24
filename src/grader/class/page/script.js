// Searching, sorting, filtering and keys. The page is whole without them, and no student's text is in here.
// On a page that is served, marking.js patches the markup, and then sends the event `updated`.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T[]}
 */
const all = (selector, kind, within = document) =>
  [...within.querySelectorAll(selector)].flatMap((found) => (found instanceof kind ? [found] : []));

/** Keyboards differ in their apostrophes, and Moodle drops them from names. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/[\p{M}'’‘ʼ´`]/gu, "").toLowerCase();

const [main] = all("main", HTMLElement);
const [tools] = all("#tools", HTMLElement);
const [search] = all("#search", HTMLInputElement);
const [filter] = all("#filter", HTMLSelectElement);
const [below] = all("#below", HTMLInputElement);
const [shown] = all("#shown", HTMLOutputElement);
const [body] = all("#students tbody", HTMLTableSectionElement);

/** How the table is narrowed and sorted. It is stored for the tab, so that it survives a reload. */
const table = { search: "", filter: "", below: "", column: 0, sign: 1 };

/** A browser may refuse storage to a file. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // The table then starts afresh after a reload.
  }
}

/** @param {HTMLTableRowElement} row */
const linkOf = (row) => all("a", HTMLAnchorElement, row)[0];

/** What is no number, such as a missing file, comes before a 0. @param {string} text */
const number = (text) => (/^\d/.test(text) ? parseFloat(text) : -1);

function narrow() {
  filter.value = table.filter;
  if (filter.selectedIndex < 0) filter.value = table.filter = "";
  const words = folded(table.search).split(/\s+/);
  const exercise = filter.selectedOptions[0].dataset.exercise;
  for (const row of body.rows) {
    const [link, score] = [linkOf(row), number(row.cells[1].textContent ?? "")];
    const isInGroup = table.filter === "" || (row.dataset.groups ?? "").split(" ").includes(table.filter);
    const isBelow = table.below === "" || (score >= 0 && score < Number(table.below));
    row.hidden = !(isInGroup && isBelow && words.every((word) => folded(link.text).includes(word)));
    link.setAttribute("href", `#s${row.dataset.key}${exercise ? `-${exercise}` : ""}`);
  }
  shown.value = `${all("tr:not([hidden])", HTMLElement, body).length} / ${body.rows.length}`;
  withStorage((storage) => storage.setItem(location.pathname, JSON.stringify(table)));
}

function sort() {
  const { column, sign } = table;
  for (const heading of all("#students thead th", HTMLTableCellElement)) {
    heading.ariaSort = heading.cellIndex !== column ? null : sign > 0 ? "ascending" : "descending";
  }
  const rows = [...body.rows].map((row) => ({ row, place: Number(row.dataset.key), text: row.cells[column]?.textContent ?? "" }));
  /** @type {(a: (typeof rows)[number], b: (typeof rows)[number]) => number} */
  const order = (a, b) => (column === 0 ? a.place - b.place : number(a.text) - number(b.text) || a.text.localeCompare(b.text));
  rows.sort((a, b) => sign * order(a, b) || a.place - b.place);
  if (rows.some(({ row }, place) => row !== body.rows[place])) body.append(...rows.map(({ row }) => row));
}

/** The open student's article. @returns {HTMLElement | null} */
const opened = () => document.getElementById(location.hash.slice(1))?.closest("article") ?? null;

/**
 * The links that the open student was opened from: those of a mistake, or else of the table as it stood. They are kept,
 * since a change may take a student out of that list.
 * @type {HTMLAnchorElement[] | undefined}
 */
let trail;
/** The link of that list to the student who was open last, which gets the focus back. @type {HTMLAnchorElement | undefined} */
let latest;

const tableLinks = () => all("tr:not([hidden]) th a", HTMLAnchorElement, body);

/** `#s3` for `#s3-1`, which is one of that student's exercises. @param {string} hash */
const studentOf = (hash) => hash.split("-")[0];

/** Goes on through the trail. The exercise stays the same. @param {number} by */
function step(by) {
  const [student, exercise] = location.hash.split("-");
  const hashes = (trail ?? tableLinks()).map((link) => studentOf(link.hash));
  const next = hashes.at((hashes.indexOf(student) + by) % hashes.length);
  if (next) location.replace(exercise ? `${next}-${exercise}` : next);
}

/** Brings the rest of the page in line with the student who is open, if any. */
function decorate() {
  const article = opened();
  main.inert = article !== null;
  for (const tab of article ? all(".tabs a", HTMLAnchorElement, article) : []) {
    tab.ariaCurrent = tab.hash === location.hash ? "true" : null;
  }
  for (const code of article ? all(".code", HTMLElement, article) : []) {
    // The compiler's line may be far down a long file.
    const [mark] = all("mark", HTMLElement, code);
    if (mark && code.scrollTop === 0) code.scrollTop = mark.offsetTop - code.clientHeight / 3;
  }
}

/** The address that the page was last brought in line with. @type {string | undefined} */
let followed;

function follow() {
  if (followed === location.hash) return;
  followed = location.hash;
  const article = opened();
  decorate();
  if (article) {
    trail ??= tableLinks();
    latest = trail.find((link) => studentOf(link.hash) === studentOf(location.hash));
    article.focus({ preventScroll: true });
    return;
  }
  for (let fold = latest?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  latest?.focus();
  trail = latest = undefined;
}

function start() {
  tools.hidden = false;
  all("thead button, [data-show]", HTMLButtonElement).forEach((button) => (button.disabled = false));
  sort();
  narrow();
  decorate();
}

/** @param {Partial<typeof table>} change */
function set(change) {
  Object.assign(table, change);
  [search.value, below.value] = [table.search, table.below];
}

tools.addEventListener("input", () => {
  Object.assign(table, { search: search.value, filter: filter.value, below: below.value });
  narrow();
});
addEventListener("hashchange", follow);
// On a busy machine the next key may come before that event, which would then undo what the key did.
addEventListener("keydown", follow, { capture: true });
document.addEventListener("updated", start);

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a, button") : null;
  const heading = target?.closest("thead th");
  if (heading instanceof HTMLTableCellElement) {
    set({ column: heading.cellIndex, sign: heading.cellIndex === table.column ? -table.sign : 1 });
    start();
  } else if (target instanceof HTMLButtonElement && target.dataset.show) {
    set({ search: "", below: "", filter: target.dataset.show });
    narrow();
    tools.parentElement?.scrollIntoView();
    filter.focus({ preventScroll: true });
  } else if (target instanceof HTMLAnchorElement && target.rel) {
    event.preventDefault();
    step(target.rel === "next" ? 1 : -1);
  } else if (target instanceof HTMLAnchorElement && main.contains(target)) {
    const list = target.closest(".who");
    trail = list ? all("a", HTMLAnchorElement, list) : undefined;
  }
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  const isTyping = target.matches("input, textarea, form select");
  /** @type {Record<string, (() => void) | undefined>} */
  let keys = {};
  if (opened() && isTyping) {
    keys = { Escape: () => opened()?.focus({ preventScroll: true }) };
  } else if (opened()) {
    const [next, previous] = [() => step(1), () => step(-1)];
    // In a box with a long line, the arrows scroll it.
    const arrows = target.scrollWidth > target.clientWidth && target.matches("pre, .code") ? {} : { ArrowRight: next, ArrowLeft: previous };
    keys = { j: next, k: previous, ...arrows, Escape: () => (location.hash = "-") };
  } else if (target === search) {
    keys = { Enter: () => tableLinks()[0]?.click() };
  } else if (!isTyping) {
    // What is typed next replaces the last search.
    keys = { "/": () => (search.focus(), search.select()) };
  }
  const action = keys[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
});

withStorage((storage) => set(JSON.parse(storage.getItem(location.pathname) ?? "{}")));
start();
follow();
