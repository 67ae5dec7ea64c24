// Marking on a page that is served. The changes are made with the keyboard alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { NO_NEGATIVES, RIGHT, WIDTHS, cotejo, open, read, script, serve, sum, write } from "./classes.js";

const MARKUP = "=1 </textarea><img src=x onerror=alert(1)>";
const NAMES = ["ana", "bea", "cai", "dan"];
/** @type {(more?: string) => string} */
const ages = (more = "") => script(`[ $a -lt 18 ] && echo Niño || echo Adulto; echo "Meses: $((a * 12))"; ${more}`);
const [DAYS, REMARK] = ['echo "Días: $((a * 365))"', "[ $a -le 25 ] || echo 'Casi treinta'"];

/** How each site names a student's file, the arguments for its sheet, and that sheet. */
const SITES = {
  moodle: {
    /** @type {(student: number, file: string, upload: number) => string} */
    path: (student, file) => `${NAMES[student]}_${101 + student}_assignsubmission_file/${file}`,
    args: [],
    sheet: `Identifier,Full name,Grade,Maximum Grade,Feedback comments\n${NAMES.map((name, n) => `Participant ${101 + n},${name},,10.00,\n`).join("")}`,
  },
  canvas: {
    /** @type {(student: number, file: string, upload: number) => string} */
    path: (student, file, upload) => `${NAMES[student]}_${101 + student}_${9000 + upload}_${file}`,
    args: ["--column", "TP"],
    sheet: `Student,ID,Section,TP (5),Otro (6)\n    Points Possible,,,10.00,1.00\n${NAMES.map((name, n) => `${name},${101 + n},A,,\n`).join("")}`,
  },
};

/**
 * Writes a sheet of two exercises and its class, and gives the arguments that grade it. Ana and Bea make one mistake in ej1.
 * In ej2, Ana and Cai have one doubt and Bea another, and Dan has no file.
 * @type {(name: string, site: keyof typeof SITES) => string[]}
 */
function course(name, site) {
  sum(`${name}-tp/ej1`);
  write("ages.sh", ages());
  cotejo("new", `${name}-tp/ej2`, "--reference", "ages.sh", "--input", "{10..29}");
  /** @type {[number, string, string][]} */
  const files = [
    [0, "ej1.sh", NO_NEGATIVES],
    [0, "ej2.sh", ages(DAYS)],
    [1, "ej1.sh", NO_NEGATIVES],
    [1, "ej2.sh", ages(REMARK)],
    [2, "ej1.sh", script("echo 0")],
    [2, "ej2.sh", ages(DAYS)],
    [2, "final.sh", RIGHT],
    [3, "ej1.sh", RIGHT],
  ];
  files.forEach(([student, file, text], upload) => write(`${name}/${SITES[site].path(student, file, upload)}`, text));
  write(`${name}.csv`, SITES[site].sheet);
  return ["--worksheet", `${name}.csv`, ...SITES[site].args, `${name}-tp`];
}

/** @typedef {import("playwright-core").Page} Page */

/** Waits until the table has these scores in ej1 and ej2, and no form is being saved. @type {(page: Page, scores: string) => Promise<void>} */
async function showsScores(page, scores) {
  const cells = () => page.locator("tbody td a").allTextContents();
  for (let tries = 0; tries < 300 && (await cells()).join(" ") !== scores; tries++) await page.waitForTimeout(50);
  assert.equal((await cells()).join(" "), scores);
  await page.locator("form[aria-busy]").waitFor({ state: "detached" });
}

/** Types a score, goes on to the comment and types that. @type {(page: Page, score: string, comment: string) => Promise<void>} */
async function typeMark(page, score, comment) {
  await page.locator("[name=score]:focus").waitFor();
  await page.keyboard.type(score);
  await page.keyboard.press("Tab");
  await page.keyboard.type(comment);
}

/** Presses Tab until the focus is on `selector`. @type {(page: Page, selector: string) => Promise<void>} */
async function tabTo(page, selector) {
  for (let tabs = 0; tabs < 80; tabs++) {
    await page.keyboard.press("Tab");
    if (await page.locator(`${selector}:focus`).count()) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

for (const width of WIDTHS) {
  for (const site of /** @type {const} */ (["moodle", "canvas"])) {
    test(`${width}, ${site}: each kind of change is made, outlives a kill, and is in the grades and the site's sheet`, async (t) => {
      const name = `${site}${width}`;
      const args = course(name, site);
      const first = await serve(t, name, args);
      const { page, work, shows, events, fits } = await open(t, first.url, width);
      const { keyboard } = page;
      assert.equal(await page.locator("main > section").first().getAttribute("id"), "queue");
      await showsScores(page, "50 80 50 80 0 80 100 –");

      await keyboard.type("ds");
      await showsScores(page, "50 100 50 80 0 100 100 –");
      await keyboard.type("n");
      await showsScores(page, "50 100 50 78.95 0 100 100 –");
      await tabTo(page, "[data-kind=accept] button");
      await keyboard.press("Enter");
      await showsScores(page, "50 100 50 78.95 0 100 100 0*");

      await keyboard.press("m");
      await typeMark(page, "70", `${MARKUP}\n`);
      await showsScores(page, "70* 100 70* 78.95 0 100 100 0*");
      assert.ok(await fits());

      await keyboard.press("Escape");
      await keyboard.type("/bea\n");
      await shows("bea");
      await keyboard.type("a");
      await typeMark(page, "-10", "jk tarde\n");
      await work.locator("header > b", { hasText: "64.47" }).waitFor();
      await tabTo(page, "section [data-kind=own] [name=score]");
      await keyboard.type("+5\n");
      await showsScores(page, "70* 100 75* 78.95 0 100 100 0*");
      await tabTo(page, "section [data-kind=own] [name=undo]");
      await keyboard.press("Enter");
      await showsScores(page, "70* 100 70* 78.95 0 100 100 0*");
      assert.ok(await fits());

      await keyboard.press("Escape");
      await page.locator("tbody a:focus").waitFor();
      await keyboard.type("/cai\n");
      await work.getByRole("heading", { name: "cai" }).waitFor();
      await tabTo(page, "article select");
      await keyboard.type("final\n");
      await showsScores(page, "70* 100 70* 78.95 100* 100 100 0*");
      assert.deepEqual([events, await page.locator("img").count()], [[], 0]);

      const check = () => {
        const grades = read(`${name}-out/grades.csv`).trim().split("\r\n").slice(1);
        assert.deepEqual(grades, ["ana,85,70,100", "bea,64.47,70,78.95", "cai,100,100,100", "dan,50,100,0"]);
        const rows = read(`${name}-out/worksheet.csv`).trim().split("\n").slice(-4);
        assert.deepEqual(rows.map((row) => row.match(/,(\d+\.\d\d),/)?.[1]), ["8.50", "6.45", "10.00", "5.00"]);
        assert.equal(rows[0].includes("=1 &lt;/textarea&gt;&lt;img"), site === "moodle");
        assert.ok(read(`${name}-out/feedback/bea_102.txt`).includes(`│ ${MARKUP}`));
      };
      check();
      await first.kill();
      const again = await open(t, (await serve(t, name, args)).url, width);
      check();
      await showsScores(again.page, "70* 100 70* 78.95 100* 100 100 0*");
      assert.equal(await again.page.locator("#mistakes textarea").first().inputValue(), MARKUP);
      assert.equal(await again.page.locator("#queue .clear").count(), 1);
    });
  }
}

/** @type {(t: import("node:test").TestContext, name: string) => ReturnType<typeof serve>} */
function pair(t, name) {
  sum("suma");
  write(`${name}/ana/suma`, NO_NEGATIVES);
  write(`${name}/bea/suma`, RIGHT);
  return serve(t, name, ["suma"]);
}

test("a second tab sees the first one's change, and does not save over it unawares", async (t) => {
  const { url } = await pair(t, "tabs");
  const [one, other] = [(await open(t, url, 1280)).page, (await open(t, url, 1280)).page];
  await other.keyboard.press("m");
  await typeMark(other, "60", "Lo mío");
  await one.keyboard.type("m70\n");
  await other.locator("tbody td", { hasText: "70*" }).waitFor();
  await other.keyboard.press("Enter");
  await other.locator("form output", { hasText: /No se guardó: alguien lo cambió.*Ajuste: 70/ }).waitFor();
  assert.match(read("tabs-out/grades.csv"), /ana,wrong-answer,70,/);
  await other.keyboard.press("Enter");
  await one.locator("tbody td", { hasText: "60*" }).waitFor();
  assert.equal(await one.locator("textarea").inputValue(), "Lo mío");
});

test("it follows an edit of the file, and a change that is not saved says so and keeps what was typed", async (t) => {
  const { url, kill } = await pair(t, "edits");
  const { page } = await open(t, url, 390);
  await page.keyboard.press("m");
  await typeMark(page, "siete", "Casi");
  write("edits-out/adjustments.csv", "student;score\nbea;99,5\n");
  await page.locator("tbody td", { hasText: "99.5*" }).waitFor();
  assert.equal(await page.locator("form output").innerText(), "Sin guardar.");
  await page.keyboard.press("Enter");
  await page.locator("#status.bad", { hasText: 'No se guardó: the score "siete"' }).waitFor();
  await kill();
  await page.locator("[name=score]").fill("7");
  await page.keyboard.press("Enter");
  await page.locator("form output", { hasText: "No se guardó: no hay conexión" }).waitFor();
  assert.equal(await page.locator("textarea").inputValue(), "Casi");
});

test("a mark on a delivery that has changed is queued until it is kept", async (t) => {
  const first = await pair(t, "late");
  const before = await open(t, first.url, 1280);
  await before.page.keyboard.type("m70\n");
  await before.page.locator("tbody td", { hasText: "70*" }).waitFor();
  await first.kill();
  write("late/ana/suma", `${NO_NEGATIVES}# otra vez\n`);
  write("late/cai/suma", NO_NEGATIVES);
  const { page } = await open(t, (await serve(t, "late", ["suma"])).url, 1280);
  assert.match(await page.locator("#queue li").innerText(), /La entrega cambió[^]*ana/);
  await tabTo(page, "[data-kind=concern] button");
  await page.keyboard.press("Enter");
  await page.locator("#queue .clear").waitFor();
  assert.deepEqual(read("late-out/grades.csv").match(/\d+/g), ["70", "100", "70"]);
});

test("a draft that is left behind in a student's work is named until it is saved or erased", async (t) => {
  const { page, work, shows } = await open(t, (await pair(t, "draft")).url, 1280);
  await page.keyboard.type("/\n");
  await shows("ana");
  await work.locator("[data-kind=own] [name=score]").fill("60");
  await work.locator("[rel=next]").click();
  await page.locator("#status.bad", { hasText: "Sin guardar. ana" }).waitFor();
  await work.locator("[rel=prev]").click();
  await shows("ana");
  await work.locator("[data-kind=own] [name=score]").fill("");
  await work.locator(".close").click();
  await page.locator("#status:empty").waitFor({ state: "attached" });
  assert.match(read("draft-out/grades.csv"), /ana,wrong-answer,50,/);
});
