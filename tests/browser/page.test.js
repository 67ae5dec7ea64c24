// The page of `cotejo class`, in headless Chromium. COTEJO is the grader, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const MARKUP = "<img src=x onerror=alert(1)>";
const RIGHT = "echo $((a + b))";
const NO_NEGATIVES = "echo $((${a#-} + b))";
const PRINTS_MARKUP = `echo '</pre><script>alert(2)</script>${MARKUP}'`;

const root = mkdtempSync(join(tmpdir(), "page-"));
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  write("suma/exercise.toml", 'format = 1\n[[group]]\nname = "negativos"\nrule = "Suma negativos."\n');
  write("suma/negativos/a.in", "-3 4\n");
  write("suma/negativos/a.out", "1\n");
  write("suma/positivos/a.in", "3 4\n");
  write("suma/positivos/a.out", "7\n");
});

after(async () => {
  await browser?.close();
  rmSync(root, { recursive: true });
});

function write(name, text) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

/** Grades `students` and opens their page. `events` gathers every request, dialog and error. */
async function open(name, students, { args = [], width = 1280 } = {}) {
  for (const [student, answer] of students) {
    write(`${name}/${student}/sum`, `#!/bin/sh\nread a b\n${answer}\n`);
  }
  execFileSync(process.env.COTEJO, ["class", "suma", name, "--out", `${name}-out`, ...args], { cwd: root });
  const page = await browser.newPage({ viewport: { width, height: 720 } });
  const url = pathToFileURL(join(root, `${name}-out/index.html`)).href;
  const events = [];
  page.on("request", (request) => request.url() === url || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => events.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, events };
}

const three = [["Ana", RIGHT], ["Bea", NO_NEGATIVES], ["Cai", NO_NEGATIVES]];

test("it says which mistake was made, and by whom", async () => {
  const { page } = await open("three", three);
  const mistake = page.locator("#mistakes li");
  assert.match(await mistake.innerText(), /^2\s+negativos Suma negativos\.\s+Bea\s+Cai\s*$/);
  assert.deepEqual(await page.locator("dd").allInnerTexts(), ["3", "1", "66.7", "50"]);
  const row = page.getByRole("row", { name: "Bea" }).getByRole("cell");
  assert.deepEqual((await row.allInnerTexts()).slice(-4), ["50", "resultado incorrecto", "✗", "✓"]);
});

test("a name opens that student's feedback, by mouse or keyboard", async () => {
  const { page } = await open("three", three);
  const panel = page.locator("aside:visible");
  assert.equal(await panel.count(), 0);
  await page.locator("#mistakes").getByRole("link", { name: "Cai" }).click();
  assert.equal(await panel.locator("h2:visible").innerText(), "Cai");
  const feedback = readFileSync(join(root, "three-out/feedback/Cai.txt"), "utf8");
  assert.equal(await panel.locator("pre").textContent(), feedback);
  await panel.getByRole("link", { name: "Cerrar" }).click();
  assert.equal(await panel.count(), 0);
  await page.getByRole("link", { name: "Ana" }).press("Enter");
  assert.match(await panel.innerText(), /Ana\s+suma: todo correcto/);
});

test("what a student names or prints stays text, and nothing is loaded or run", async () => {
  const { page, events } = await open("markup", [[MARKUP, PRINTS_MARKUP]]);
  await page.locator("#students").getByRole("link", { name: MARKUP }).click();
  assert.ok((await page.locator("aside pre").innerText()).includes("</pre><script>alert(2)</script>"));
  assert.equal(await page.locator("img, script").count(), 0);
  assert.deepEqual(events, []);
});

test("it speaks the language asked for, and fits a phone", async () => {
  const { page } = await open("english", three, { args: ["--lang", "en"], width: 390 });
  assert.equal(await page.locator("html").getAttribute("lang"), "en");
  assert.equal(await page.locator("#mistakes h2").innerText(), "Most common mistakes");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("with 300 students the mistakes fit the first screen, and the place in the table is kept", async () => {
  const answers = [RIGHT, NO_NEGATIVES, NO_NEGATIVES, 'echo "$((a + b)) "', "exit 1"];
  const students = Array.from({ length: 300 }, (_, n) => [`Estudiante ${100 + n}`, answers[n % 5]]);
  const { page, events } = await open("large", students);
  assert.deepEqual(await page.locator(".count").allInnerTexts(), ["120", "60", "60"]);
  const box = await page.locator("#mistakes").boundingBox();
  assert.ok(box.y + box.height < 720);
  const commonest = page.locator("#mistakes li").first();
  await commonest.locator("summary").click();
  assert.equal(await commonest.locator("a:visible").count(), 120);

  assert.equal(await page.locator("tbody tr").count(), 300);
  const last = page.locator("tbody a").last();
  await last.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await last.click();
  assert.equal(await page.locator("aside h2:visible").innerText(), "Estudiante 399");
  await page.locator("aside:visible a").click();
  assert.equal(await page.evaluate(() => scrollY), place);
  assert.equal(Math.round((await page.locator("thead th").first().boundingBox()).y), 0);
  assert.deepEqual(events, []);
});
