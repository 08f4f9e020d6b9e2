// Opens the page that the command writes, from disk, in Chromium. LOPPER names the command.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const LOPPER = process.env.LOPPER ?? resolve(import.meta.dirname, "../../target/debug/lopper");

export const folder = mkdtempSync(join(tmpdir(), "lopper-page-"));

/** The command's standard output, whatever its exit code. */
export function lopper(words, input = "") {
  return spawnSync(LOPPER, words, { input, encoding: "utf8", cwd: folder, maxBuffer: 1e9 }).stdout;
}

execFileSync(LOPPER, ["learn", "-o", "lesson.html"], { cwd: folder });
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
  encoding: "utf8",
}).trim();
export const browser = await chromium.launch({ executablePath });

export async function closeBrowser() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export function address(hash, file = "lesson.html") {
  return pathToFileURL(join(folder, file)).href + hash;
}

export function link(search, step = 0) {
  return `#play?${new URLSearchParams({ ...search, step, v: 2 })}`;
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

export async function toEnd(page) {
  await press(page, "Last step");
  await atStep(page, await page.getByRole("slider").getAttribute("max"));
}

export async function counters(place) {
  const count = async (name) =>
    Number((await place.locator(`[data-count=${name}]`).innerText()).replaceAll(",", ""));
  return {
    tried: await count("tried"),
    placed: await count("placed"),
    removed: await count("removed"),
  };
}
