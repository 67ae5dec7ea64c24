// The page of one exercise and three students.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HEIGHT, NO_NEGATIVES, RIGHT, WIDTHS, grade, open, read, script, sum } from "./classes.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const CLOSERS = `</script></pre></style><script>alert(2)</script>${MARKUP}`;
const BROKEN = `${"// ñ\n".repeat(70)}int main(void) {\n\treturn nada;\n}\n`;

sum("suma");
const three = grade("three", { "Ana/sum": RIGHT, "Bea/sum": NO_NEGATIVES, "Cái/sum.c": BROKEN }, ["suma"]);
const hostile = { [`${MARKUP}/${MARKUP}.sh`]: script(`echo '${CLOSERS}'`), "Eva/a.c": `#error ${CLOSERS}` };
const markup = grade("markup", hostile, ["--lang=en", "suma"]);

for (const width of WIDTHS) {
  test(`${width}: it says how the class did, and each mistake with its example and who made it`, async (t) => {
    const { page, fits } = await open(t, three, width);
    assert.deepEqual(await page.locator("dd").allInnerTexts(), ["3", "1", "50", "50"]);
    const heights = await page.locator("#spread i").evaluateAll((bars) => bars.map((bar) => bar.clientHeight));
    assert.deepEqual(heights.flatMap((height, band) => (height > 0 ? [band] : [])), [0, 5, 10]);
    const [first, second] = await page.locator("#mistakes li").allInnerTexts();
    assert.match(first, /^1\s+negativos Suma negativos\. Nota automática: 50\.[^]*-3 4⏎[^]*Se esperaba[^]*Bea\s*$/);
    assert.match(second, /^1\s+no compila[^]*Cái\s*$/);
    const row = page.getByRole("row", { name: "Bea" }).getByRole("cell");
    assert.deepEqual(await row.allInnerTexts(), ["50", "resultado incorrecto", "✗", "✓"]);
    assert.ok(await fits());
  });

  test(`${width}: the code stands with the failure, numbered, and the compiler's line is marked`, async (t) => {
    const { page, work, shows, fits } = await open(t, three, width);
    assert.equal(await work.count(), 0);
    await page.locator("#mistakes").getByRole("link", { name: "Cái" }).click();
    await shows("Cái");
    assert.equal(await work.locator(".code pre").textContent(), BROKEN.replace("\t", "    "));
    const lines = await work.locator(".code pre > *").evaluateAll((all) => all.map((line) => line.tagName));
    assert.deepEqual([lines.indexOf("MARK") + 1, lines.lastIndexOf("MARK") + 1], [72, 72]);
    const mark = work.locator("mark");
    assert.equal(await mark.evaluate((line) => getComputedStyle(line, "::before").content), "counter(line)");
    const [said, code, line] = await Promise.all([".said", ".code", "mark"].map((part) => work.locator(part).boundingBox()));
    assert.ok(said && code && line && (await fits()));
    assert.ok(width > 900 ? code.x >= said.x + said.width && line.y + line.height < HEIGHT : code.y >= said.y + said.height);
    /** @type {(text: string) => string} */
    const letters = (text) => text.replace(/[\s│]/g, "");
    const feedback = read("three-out/feedback/Cái.txt").replace(/.*/, "");
    assert.equal(letters(await work.locator(".said").innerText()), letters(feedback));
  });

  test(`${width}: students are searched, sorted and filtered`, async (t) => {
    const { page, names } = await open(t, three, width);
    await page.getByRole("button", { name: "Nota", exact: true }).click();
    assert.deepEqual(await names(), ["Cái", "Bea", "Ana"]);
    await page.getByRole("button", { name: /^Nota ↑/ }).click();
    assert.deepEqual(await names(), ["Ana", "Bea", "Cái"]);
    await page.getByRole("combobox").selectOption("Con errores");
    assert.deepEqual(await names(), ["Bea", "Cái"]);
    await page.getByRole("searchbox").fill("CAI");
    assert.deepEqual([await names(), await page.locator("#shown").innerText()], [["Cái"], "1 / 3"]);
    await page.getByRole("button", { name: "Nota 100: 1" }).click();
    assert.deepEqual(await names(), ["Ana"]);
    await page.locator("#mistakes li button").first().click();
    assert.deepEqual(await names(), ["Bea"]);
  });

  test(`${width}: the keyboard alone finds a student, goes through the class and comes back`, async (t) => {
    const { page, shows } = await open(t, three, width);
    await page.keyboard.type("/be\n");
    await shows("Bea");
    await page.keyboard.press("Escape");
    await page.locator("tbody a:focus", { hasText: "Bea" }).waitFor();
    await page.getByRole("searchbox").fill("");
    await page.getByRole("searchbox").press("Enter");
    await shows("Ana");
    for (const [key, name] of [["j", "Bea"], ["ArrowRight", "Cái"], ["j", "Ana"], ["k", "Cái"]]) {
      await page.keyboard.press(key);
      await shows(name);
    }
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows("Bea");
  });

  test(`${width}: a key that comes before the page has followed a link keeps its effect`, async (t) => {
    const { page } = await open(t, three, width);
    const focused = await page.evaluate(async () => {
      const told = new Promise((resolve) => addEventListener("hashchange", resolve));
      location.hash = "s1";
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab", bubbles: true }));
      document.querySelector("#s1")?.querySelector("a")?.focus();
      await told;
      return document.activeElement?.tagName;
    });
    assert.equal(focused, "A");
  });

  test(`${width}: with scripts off it can all be read, and offers nothing that would not work`, async (t) => {
    const { page, work } = await open(t, three, width, false);
    assert.equal(await page.locator("#tools:visible, button:enabled").count(), 0);
    await page.locator("#students").getByRole("link", { name: "Bea" }).click();
    assert.equal(await work.locator(".code pre").textContent(), NO_NEGATIVES);
    await work.getByRole("link", { name: "Estudiante siguiente" }).click();
    assert.match(await work.locator("mark").innerText(), /return nada/);
    await work.getByRole("link", { name: "Cerrar" }).click();
    assert.equal(await work.count(), 0);
  });

  test(`${width}: names, code and output stay text, and nothing is loaded or run`, async (t) => {
    const { page, work, events, shows, fits } = await open(t, markup, width);
    assert.equal(await page.locator("html").getAttribute("lang"), "en");
    assert.equal(await page.locator("#mistakes h2").innerText(), "What to teach again");
    await page.getByRole("searchbox").fill("<img");
    await page.locator("#students").getByRole("link", { name: MARKUP }).click();
    await shows(MARKUP);
    assert.equal(await work.locator(".code figcaption").innerText(), `${MARKUP}.sh`);
    for (const part of [".said", ".code"]) assert.ok((await work.locator(part).innerText()).includes(CLOSERS));
    assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 1]);
    assert.deepEqual([events, await fits()], [[], true]);
  });
}

test("it prints the class with every example, or else the open student alone and whole", async (t) => {
  const { page, work, shows } = await open(t, three, 800);
  const [folded, table] = [page.locator("#mistakes li").last().locator("pre"), page.locator("#students table")];
  /** @type {(part: typeof table) => Promise<boolean>} */
  const isDrawn = (part) => part.evaluate((element) => element.checkVisibility());
  assert.equal(await isDrawn(folded), false);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await isDrawn(folded), await isDrawn(table), await work.count()], [true, true, 0]);
  await table.getByRole("link", { name: "Cái" }).click();
  await shows("Cái");
  assert.equal(await isDrawn(table), false);
  assert.ok(await work.locator(".code").evaluate((code) => code.clientHeight === code.scrollHeight));
});
