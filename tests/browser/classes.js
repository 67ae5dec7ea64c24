// Made-up classes, graded once each and opened in headless Chromium. COTEJO is the grader, and CHROMIUM the browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const WIDTHS = [390, 1280];
export const HEIGHT = 800;

const root = mkdtempSync(join(tmpdir(), "page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

/** @type {(name: string, text: string) => void} */
export function write(name, text) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

/** @type {(name: string) => string} */
export const read = (name) => readFileSync(join(root, name), "utf8");

/** @type {(answer: string) => string} */
export const script = (answer) => `#!/bin/sh\nread a b\n${answer}\n`;
export const RIGHT = script("echo $((a + b))");
export const NO_NEGATIVES = script("echo $((${a#-} + b))");

/** Writes an exercise that adds two numbers. @param {string} name */
export function sum(name) {
  write(`${name}/exercise.toml`, '[[group]]\nname = "negativos"\nrule = "Suma negativos."\n');
  write(`${name}/negativos/a.in`, "-3 4\n");
  write(`${name}/negativos/a.out`, "1\n");
  write(`${name}/positivos/a.in`, "3 4\n");
  write(`${name}/positivos/a.out`, "7\n");
}

const COTEJO = process.env.COTEJO ?? "cotejo";

/** @param {string[]} args */
export const cotejo = (...args) => execFileSync(COTEJO, args, { cwd: root, stdio: "pipe" });

/**
 * Serves the class in the folder `name`, until it is killed or the test ends.
 * @param {import("node:test").TestContext} test
 * @param {string} name
 * @param {string[]} args
 */
export async function serve(test, name, args) {
  const words = ["class", "--serve", "--out", `${name}-out`, ...args, name];
  const server = spawn(COTEJO, words, { cwd: root, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const kill = () => (server.kill("SIGKILL"), exited);
  test.after(kill);
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/^Mark at (\S+)/)?.[1];
    if (url) return { url, kill };
  }
  throw new Error("cotejo printed no address");
}

/**
 * Grades the `files` of a class, and gives the address of its page.
 * @type {(name: string, files: Record<string, string>, args: string[]) => string}
 */
export function grade(name, files, args) {
  Object.entries(files).forEach(([path, text]) => write(`${name}/${path}`, text));
  cotejo("class", "--out", `${name}-out`, ...args, name);
  return pathToFileURL(join(root, `${name}-out/index.html`)).href;
}

/**
 * `events` gathers every request, dialog and error.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @param {number} width
 */
export async function open(test, url, width, javaScriptEnabled = true) {
  const page = await browser.newPage({ viewport: { width, height: HEIGHT }, javaScriptEnabled });
  test.after(() => page.close());
  /** @type {string[]} */
  const events = [];
  page.on("request", (request) => request.url().startsWith(url) || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => events.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return {
    page,
    events,
    work: page.locator("article:visible"),
    /** The students in the table, as it stands. */
    names: () => page.locator("#students tbody tr:not([hidden]) th a").allTextContents(),
    /** Waits until this student's work is open, and has the focus. @param {string} name */
    shows: (name) => page.locator("article:focus").getByRole("heading", { name, exact: true }).waitFor(),
    /** Whether nothing has to be scrolled sideways, but for what has a frame of its own. */
    fits: () =>
      page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll("article:target, article:has(> :target)")].every(
          (part) => part.scrollWidth <= innerWidth,
        ),
      ),
  };
}
