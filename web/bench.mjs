// Measures the page: its start, the frames of a scrub, and the memory and pauses of a long search.

import { readFileSync } from "node:fs";
import { browser, closeBrowser, link, see, settled, visit } from "./tests/browser.mjs";

const MEGABYTE = 1e6;

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, worst ${at(1)} ms, of ${sorted.length}`;
}

function noteFirstFigure() {
  new MutationObserver(() => {
    if (document.querySelector(".view[data-step]")) window.usableAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

/** For each jump of the slider: from its event, through the engine, to the end of the layout. */
async function scrub() {
  const [slider, view] = [document.querySelector("[type=range]"), document.querySelector(".view")];
  const times = [];
  for (let step = 37; step <= slider.max; step += 37) {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    const began = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(view, { attributeFilter: ["data-step"] });
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
    });
    view.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}

function notePauses() {
  window.pauses = [];
  let last = performance.now();
  setInterval(() => {
    window.pauses.push(performance.now() - last);
    last = performance.now();
  }, 4);
}

/** The peak of the largest renderer process, which holds the page and its workers. Linux only. */
async function peakBytes() {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) =>
    1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1];
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
}

for (const hash of ["#learn", "#play"]) {
  const starts = [];
  const start = async (page) =>
    starts.push(await (await page.waitForFunction(() => window.usableAt)).jsonValue());
  for (let round = 0; round < 7; round++) await visit(hash, start, { before: noteFirstFigure });
  console.log(`${hash} to its first live figure: ${spread(starts)}`);
}

await visit(link({ problem: "queens", n: 8, all: "yes" }), async (page) => {
  await settled(page);
  console.log(`scrubbing all of N = 8: ${spread(await page.evaluate(scrub))}`);
});

await visit(link({ problem: "queens", n: 4, all: "yes" }), async (page) => {
  await settled(page);
  await page.evaluate(notePauses);
  const began = performance.now();
  await page.getByLabel("N", { exact: true }).fill("12");
  await see(page, /^14,200 solutions$/);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  console.log(
    `all of N = 12: ${seconds} s, ${((await peakBytes()) / MEGABYTE).toFixed(0)} MB at the peak`,
  );
  console.log(
    `  between turns of the page's thread: ${spread(await page.evaluate(() => window.pauses))}`,
  );
});

await closeBrowser();
