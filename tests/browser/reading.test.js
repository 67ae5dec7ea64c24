// Finding one's way in the page of a sheet, and reading what is long in it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { NO_NEGATIVES, RIGHT, WIDTHS, grade, open, script, sum, write } from "./classes.js";

sum("ej1");
sum("ej2");
/** @type {Record<string, string>} */
const files = { "O'Neil/ej1.sh": NO_NEGATIVES, "O'Neil/ej2.sh": RIGHT };
for (let n = 10; n < 50; n++) {
  files[`Alumno ${n}/ej1.sh`] = n < 12 ? NO_NEGATIVES : RIGHT;
  files[`Alumno ${n}/ej2.sh`] = n % 10 === 0 ? NO_NEGATIVES : RIGHT;
}
const sheet = grade("sheet", files, ["ej1", "ej2"]);

const RULES = ["mayores", "menores"].map((end) => `valida-que-la-entrada-tenga-solo-numeros-${end}`);
for (const rule of RULES) {
  write(`lista/${rule}/a.in`, "1 30\n");
  write(`lista/${rule}/a.out`, Array.from({ length: 30 }, (_, n) => `${n + 1}\n`).join(""));
}
/** @type {Record<string, string>} */
const lists = { "Ana/a.c": `int main(void) { return ${"nombre_largo_".repeat(12)}; }\n` };
for (let n = 10; n < 24; n++) lists[`Bea ${n}/a`] = script(n < 13 ? "seq $a $((b - 1)); echo 0" : "seq $a $b");
const long = grade("long", lists, ["lista"]);

for (const width of WIDTHS) {
  test(`${width}: it lists those under a mark, or who fail one exercise, and still does after a reload`, async (t) => {
    const { page, work, names, shows } = await open(t, sheet, width);
    await page.getByLabel("Nota menor que").fill("60");
    assert.deepEqual(await names(), ["Alumno 10"]);
    await page.getByLabel("Nota menor que").fill("");
    await page.getByRole("combobox").selectOption("No pasan ej1");
    await page.reload();
    assert.deepEqual(await names(), ["Alumno 10", "Alumno 11", "O'Neil"]);
    await page.getByRole("combobox").selectOption("ej2 · negativos (4)");
    await page.locator("tbody").getByRole("link", { name: "Alumno 20" }).click();
    await shows("Alumno 20");
    assert.match(await work.locator(".name:visible").innerText(), /^ej2/);
  });

  test(`${width}: a new search replaces the last, and any apostrophe finds a name`, async (t) => {
    const { page, shows } = await open(t, sheet, width);
    await page.keyboard.type("/alumno 33\n");
    await shows("Alumno 33");
    await page.keyboard.press("Escape");
    await page.locator("tbody a:focus").waitFor();
    await page.keyboard.type("/O’Neil\n");
    await shows("O'Neil");
  });

  test(`${width}: Esc comes back to the student who was open last`, async (t) => {
    const { page, shows } = await open(t, sheet, width);
    await page.keyboard.type("/\n");
    await shows("Alumno 10");
    await page.keyboard.type("j".repeat(35));
    await shows("Alumno 45");
    await page.keyboard.press("Escape");
    const box = await page.locator("tbody a:focus", { hasText: "Alumno 45" }).boundingBox();
    assert.ok(box && box.y > 0 && box.y < 800);
  });

  test(`${width}: a long example and a long rule's name are shown whole`, async (t) => {
    const { page } = await open(t, long, width);
    const parts = page.locator(".example[open] pre, thead span");
    assert.ok((await parts.count()) > 5);
    assert.deepEqual(await parts.evaluateAll((all) => all.filter((part) => part.scrollHeight > part.clientHeight + 1).length), 0);
  });

  test(`${width}: a compiler's long line can be read, by keyboard where it does not wrap`, async (t) => {
    const { page, work, shows } = await open(t, long, width);
    await page.keyboard.type("/ana\n");
    await shows("Ana");
    const box = work.locator(".said pre");
    assert.equal(await box.evaluate((pre) => pre.scrollWidth > pre.clientWidth), width > 900);
    if (width < 900) return;
    for (let tabs = 0; tabs < 4; tabs++) await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction(() => (document.activeElement?.scrollLeft ?? 0) > 0);
    assert.equal(await work.locator("h2").innerText(), "Ana");
  });
}

test("a phone that is turned sideways fills its screen with rows", async (t) => {
  const { page } = await open(t, long, 844);
  await page.setViewportSize({ width: 844, height: 390 });
  await page.locator("tbody tr").nth(2).evaluate((row) => row.scrollIntoView());
  const visible = await page.locator("tbody th a").evaluateAll((links) =>
    links.filter((link) => {
      const { x, y } = link.getBoundingClientRect();
      return document.elementFromPoint(x + 2, y + 8) === link;
    }).length,
  );
  assert.ok(visible >= 10, `${visible} rows`);
});
