// Sends the forms of a page that is served, and fetches what has changed. The server escapes all the markup.

/** Milliseconds between two looks for a change in another tab or in the teacher's files. */
const POLL = 2000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const words = status.dataset;

/** Each form with something typed and not saved, and the version that it showed when the typing began. @type {Map<HTMLFormElement, string>} */
const drafts = new Map();
/** @type {Set<HTMLFormElement>} */
const touched = new Set();
/** What went wrong with the last change, until one is saved. */
let failure = "";
let isOffline = false;
/** Requests are made one after another, so that a late answer never undoes a newer one. */
let turn = Promise.resolve();
/** @param {() => Promise<void>} task */
const inTurn = (task) => (turn = turn.then(task, task));

const opened = () => document.getElementById(location.hash.slice(1))?.closest("article");

/** Nodes with the same key stand for the same thing, before and after a change. @param {Node} node */
const keyOf = (node) => (node instanceof HTMLElement ? `${node.tagName} ${node.id} ${node.dataset.key}` : node.nodeName);

/**
 * Makes `old` like `fresh` and keeps its elements, so that the focus, what is typed and what is unfolded all stay.
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old.isEqualNode(fresh) || (old instanceof HTMLOutputElement && old.form)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of old.childNodes) spare.get(keyOf(child))?.push(child) ?? spare.set(keyOf(child), [child]);
  const children = [...fresh.childNodes].map((child) => {
    const match = spare.get(keyOf(child))?.shift();
    if (match) patch(match, child);
    return match ?? child;
  });
  [...spare.values()].flat().forEach((child) => child.remove());
  let next = old.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else old.insertBefore(child, next);
  }
}

/** Patches `part` with the markup at `path`, unless the server has nothing new. @type {(part: Element, path: string) => Promise<boolean>} */
async function load(part, path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  const template = document.createElement("template");
  template.innerHTML = await response.text();
  const [fresh, focused] = [template.content.firstElementChild, document.activeElement];
  if (!fresh) return false;
  patch(part, fresh);
  // A field that was ever typed in follows its markup only after a reset.
  for (const form of touched) if (!drafts.has(form)) form.reset();
  document.dispatchEvent(new Event("updated"));
  // An element that is moved loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  return true;
}

/** @param {boolean} isNewlyOpen whether the open student must be fetched even if nothing has changed */
async function refresh(isNewlyOpen) {
  try {
    const hasChanged = await load(main, `main/${main.dataset.version}`);
    const article = opened();
    if (article && (hasChanged || isNewlyOpen)) await load(article, `student/${article.id.slice(1)}`);
    isOffline = false;
  } catch {
    isOffline = true;
  }
  report("");
}

/** Shows what is wrong, or else the good `news`. @param {string} news */
function report(news) {
  const problem = isOffline ? words.offline : main.dataset.problem;
  // A draft is easily forgotten in a student whose work has been closed.
  const left = [...drafts.keys()].filter((form) => form.isConnected && form.closest("article") !== (opened() ?? null));
  const names = left.map((form) => form.closest("article, li")?.querySelector("h2, h3")?.textContent).join(", ");
  const bad = failure || (problem && `${words.behind} ${problem}`) || (names && `${words.unsaved} ${names}`);
  status.classList.toggle("bad", bad !== "");
  if (status.textContent !== (bad || news)) status.textContent = bad || news;
}

/** @type {(form: HTMLFormElement, text: string, isDraft?: boolean) => void} */
function note(form, text, isDraft = false) {
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  output.textContent = text;
  output.classList.toggle("draft", isDraft);
}

/** @param {HTMLFormElement} form */
const typedIn = (form) => JSON.stringify([...new FormData(form)]);

/** @type {(form: HTMLFormElement, change: object, typed: string) => Promise<void>} */
async function save(form, change, typed) {
  const response = await fetch("change", { method: "POST", body: JSON.stringify(change) }).catch(() => undefined);
  const isConflict = response?.status === 409;
  const cause = !response || response.status === 403 ? words.offline : isConflict ? words.conflict : await response.text();
  failure = response?.ok ? "" : `${words.failed} ${cause}`;
  const isAsSent = typedIn(form) === typed;
  await refresh(false);
  form.ariaBusy = null;
  if (response?.ok && isAsSent) {
    drafts.delete(form);
    form.reset();
  } else if (drafts.has(form) && (isConflict || response?.ok)) {
    drafts.set(form, form.dataset.was ?? "");
  }
  // After a conflict the fields keep what was typed, so the other change is quoted beside them.
  const other = isConflict && form.nextElementSibling?.matches(".mark") ? ` ${form.nextElementSibling.textContent}` : "";
  if (failure) note(form, failure + other);
  else note(form, drafts.has(form) ? (words.unsaved ?? "") : "", true);
  report(words.saved ?? "");
  if (document.activeElement === document.body) (form.isConnected ? form : (opened() ?? openForms("#queue form")[0]))?.focus();
}

/** The forms that have no mark yet. @param {string} selector */
const openForms = (selector) => /** @type {HTMLFormElement[]} */ ([...document.querySelectorAll(`${selector}:not(.marked)`)]);

/** Gives a form the focus, in its score if it has one. @param {Element | null | undefined} form */
function enter(form) {
  for (let fold = form?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  const score = form?.querySelector("input[name=score]:not([type=hidden])");
  if (score instanceof HTMLInputElement) {
    score.focus();
    score.select();
  } else if (form instanceof HTMLElement) {
    form.focus();
  }
}

/** Enters the next form of a kind that has no mark, after the focus or else from the top. @param {string} kind */
function enterNext(kind) {
  const forms = openForms(`main form[data-kind=${kind}]`);
  const focused = document.activeElement ?? document.body;
  const isAfter = (/** @type {Node} */ form) => focused.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING;
  enter(forms.find(isAfter) ?? forms[0]);
}

document.addEventListener("input", (event) => {
  const form = event.target instanceof Element ? event.target.closest("form") : null;
  if (!form) return;
  touched.add(form);
  const pristine = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  pristine.reset();
  if (typedIn(form) === typedIn(pristine)) drafts.delete(form);
  else if (!drafts.has(form)) drafts.set(form, form.dataset.was ?? "");
  note(form, drafts.has(form) ? (words.unsaved ?? "") : "", true);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const isUndo = event.submitter?.getAttribute("name") === "undo";
  const fields = isUndo ? {} : Object.fromEntries(new FormData(form, event.submitter));
  const change = { ...fields, target: JSON.parse(form.dataset.key ?? ""), was: drafts.get(form) ?? form.dataset.was };
  const typed = typedIn(form);
  inTurn(() => save(form, change, typed));
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof HTMLElement) || event.altKey || event.isComposing) return;
  const form = target.closest("form");
  const article = opened();
  if (key === "Enter" && !event.shiftKey && target.matches("form :is(textarea, select)")) {
    form?.requestSubmit();
  } else if (key === "Escape" && form && !article) {
    form.focus();
  } else if (event.ctrlKey || event.metaKey || target.matches("input, textarea, select")) {
    return;
  } else if (article && (key === "a" || key === "m")) {
    const selector = `form[data-kind=${key === "a" ? "own" : "mistake"}]`;
    inTurn(async () => enter(document.getElementById(location.hash.slice(1))?.querySelector(selector)));
  } else if (!article && (key === "d" || key === "m")) {
    enterNext(key === "d" ? "doubt" : "mistake");
  } else if (form?.dataset.kind === "doubt" && ["s", "y", "n"].includes(key) && !event.repeat) {
    form.querySelector(`[value=${key === "n" ? "wrong" : "right"}]`)?.closest("button")?.click();
    enterNext("doubt");
  } else {
    return;
  }
  event.preventDefault();
});

addEventListener("hashchange", () => inTurn(() => refresh(true)));
addEventListener("beforeunload", (event) => [...drafts.keys()].some((form) => form.isConnected) && event.preventDefault());
setInterval(() => document.hidden || inTurn(() => refresh(false)), POLL);
inTurn(() => refresh(true));
