// Opens the page that the command writes, from disk. LOPPER names the command, and
// PAGE_BROWSER is chromium or firefox.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const LOPPER = process.env.LOPPER ?? resolve(import.meta.dirname, "../../target/debug/lopper");

export const folder = mkdtempSync(join(tmpdir(), "lopper-page-"));

/** The command's standard output, whatever its exit code. */
export function lopper(words, input = "") {
  return spawnSync(LOPPER, words, { input, encoding: "utf8", cwd: folder, maxBuffer: 1e9 }).stdout;
}

execFileSync(LOPPER, ["learn", "-o", "lesson.html"], { cwd: folder });
export const isFirefox = process.env.PAGE_BROWSER === "firefox";
const finding = isFirefox ? "command -v firefox-esr || command -v firefox" : "command -v chromium";
const executablePath = execFileSync("sh", ["-c", finding], { encoding: "utf8" }).trim();
const downloadsPath = join(folder, "downloads");
mkdirSync(downloadsPath);
// This channel drives an ordinary Firefox, through WebDriver BiDi. From version 1.65 on, Playwright
// sends it a command that Firefox ESR 153 lacks.
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, downloadsPath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, downloadsPath }));

export async function closeBrowser() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export function address(hash, file = "lesson.html") {
  return pathToFileURL(join(folder, file)).href + hash;
}

export function link(search, step = 0, view = "play") {
  return `#${view}?${new URLSearchParams({ ...search, step, v: 2 })}`;
}

/** Runs `use` on the page, and fails if the page logs an error or asks for anything but itself. */
export async function visit(hash, use, { file, before, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(file|blob):/.test(request.url()) || faults.push(request.url()),
  );
  try {
    if (before) await page.addInitScript(before);
    await page.goto(address(hash, file));
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

export const press = (place, name) => place.getByRole("button", { name, exact: true }).click();
export const see = (place, text) =>
  place.getByText(text).filter({ visible: true }).first().waitFor();
export const atStep = (page, step) =>
  page.locator(`.play .view[data-step="${step}"]`).first().waitFor();
export const settled = (page) =>
  page.locator('.player[aria-busy="false"] .view[data-step]').first().waitFor();

export const written = (name) => readFileSync(join(folder, name), "utf8");

/** Presses a button, and returns the text of the file that it saves. Firefox reports no download. */
export async function saved(page, name) {
  const before = readdirSync(downloadsPath);
  await press(page, name);
  for (let wait = 0; wait < 600; wait++) {
    await setTimeout(50);
    const files = readdirSync(downloadsPath).filter((file) => !before.includes(file));
    if (files.length !== 1 || /\.(part|crdownload)$/.test(files[0])) continue;
    const text = readFileSync(join(downloadsPath, files[0]), "utf8");
    if (text) return text;
  }
  assert.fail(`${name} saved no file`);
}

export async function toEnd(page) {
  await press(page, "Last step");
  await atStep(page, await page.getByRole("slider").getAttribute("max"));
}

export async function counters(place) {
  const count = async (name) =>
    Number((await place.locator(`[data-count=${name}]`).first().innerText()).replaceAll(",", ""));
  return {
    tried: await count("tried"),
    placed: await count("placed"),
    removed: await count("removed"),
  };
}
