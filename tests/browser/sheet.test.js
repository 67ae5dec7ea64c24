// The page of 300 students and ten exercises.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HEIGHT, NO_NEGATIVES, RIGHT, WIDTHS, grade, open, read, serve, sum } from "./classes.js";

const EXERCISES = Array.from({ length: 10 }, (_, n) => `ej${n + 1}`);
/** It makes a program as long as a first-year student's. */
const BODY = "# Una línea más, tan larga como suelen ser las de un programa.\n".repeat(37);

/** @type {Record<string, string>} */
const files = {};
for (const [place, exercise] of EXERCISES.entries()) {
  sum(exercise);
  for (let n = 0; n < 300; n++) {
    // Every second student gets ej1 wrong, every third ej2, and so on. The last hands in no ej10.
    const program = n % (place + 2) === 0 ? NO_NEGATIVES : RIGHT;
    if (n < 299 || place < 9) files[`Estudiante ${100 + n}/${exercise}.sh`] = `${program}# ${n} ${exercise}\n${BODY}`;
  }
}
const url = grade("term", files, EXERCISES);

for (const width of WIDTHS) {
  test(`${width}: it opens on the queue, the spread and, where they fit, the commonest mistakes, and says how long that took`, async (t) => {
    const { page, names, events, fits } = await open(t, url, width);
    const time = await page.evaluate(() => new Promise(requestAnimationFrame).then(() => performance.now()));
    t.diagnostic(`drawn and ready after ${Math.round(time)} ms`);
    assert.equal((await names()).length, 300);
    assert.deepEqual(await page.locator("#mistakes .count:visible").allInnerTexts(), ["150", "100", "75", "60", "50"]);
    for (const part of ["#spread", width > 900 ? "#mistakes li >> nth=2" : "#queue li"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box && box.y + box.height < HEIGHT, part);
    }
    assert.match(await page.locator("#queue li").innerText(), /ej10 · No se encontró el programa.\s+Estudiante 399/);
    assert.deepEqual([events, await fits()], [[], true]);
  });

  test(`${width}: one mistake is reviewed from student to student`, async (t) => {
    const { page, work, shows, fits } = await open(t, url, width);
    const mistake = page.locator("#mistakes li").nth(1);
    await mistake.locator(".who summary").click();
    assert.equal(await mistake.locator("a:visible").count(), 100);
    await mistake.locator("a").nth(5).click();
    await shows("Estudiante 115");
    await work.locator("[rel=next]").click();
    await shows("Estudiante 118");
    assert.match(await work.locator(".code:visible").innerText(), /# 18 ej2\n/);
    await work.locator(".tabs a").nth(9).click();
    await work.locator("[aria-current]", { hasText: "ej10" }).waitFor();
    assert.match(await work.locator(".code:visible").innerText(), /# 18 ej10\n/);
    assert.ok(await fits());
  });

  test(`${width}: the table sorts by an exercise, and keeps its place while a student is open`, async (t) => {
    const { page, work, names, shows } = await open(t, url, width);
    await page.locator("thead button").last().click();
    assert.deepEqual((await names()).slice(0, 3), ["Estudiante 399", "Estudiante 100", "Estudiante 111"]);
    const last = page.locator("#students tbody th a").last();
    await last.scrollIntoViewIfNeeded();
    const place = await last.boundingBox();
    await last.click();
    await shows("Estudiante 398");
    assert.equal(await work.locator("section:visible").count(), 10);
    await work.locator(".close").click();
    await page.locator("tbody a:focus").waitFor();
    assert.deepEqual(await last.boundingBox(), place);
    await page.locator("#filter").selectOption("Archivos por revisar");
    assert.deepEqual(await names(), ["Estudiante 399"]);
  });
}

test("a mark on a mistake reaches its 150 students, and says how long that took", async (t) => {
  const { page } = await open(t, (await serve(t, "term", EXERCISES)).url, 1280);
  const score = page.locator("#mistakes [name=score]").first();
  for (const value of ["71", "72", "73", "74", "75"]) {
    await score.fill(value);
    const start = performance.now();
    await score.press("Enter");
    await page.waitForFunction((text) => document.querySelector("tbody td a")?.textContent === text, `${value}*`);
    t.diagnostic(`shown after ${Math.round(performance.now() - start)} ms`);
    await page.locator("#mistakes form:not([aria-busy]):focus-within").waitFor();
  }
  assert.equal(read("term-out/grades.csv").match(/^[^,]*,[^,]*,75,/gm)?.length, 150);
});
