import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, isFirefox, lopper, press, see, visit } from "./browser.mjs";

test("the page is under 2 MB", () => {
  assert.ok(statSync(join(folder, "lesson.html")).size < 2_000_000);
});

test("Learn has the textbook's numbers, and figures that move", () =>
  visit("", async (page) => {
    await see(page, "The first solution takes 26 tries, in which 8 queens are put down and 4");
    await see(page, "all 92 take 15,720");
    await see(page, "it has 65 nodes");
    await see(page, "Node 31 is a solution: (2, 4, 1, 3)");
    await see(page.locator(".bars"), "4,426,165,368");
    await page.waitForFunction(() => !document.querySelector(".waiting"));
    assert.equal(await page.locator(".figure .kind.solution").count(), 10);
    const figure = page.locator("figure", { hasText: "line by line" });
    await press(figure, "Step forward");
    await see(figure, "Try row 2, column 3: it fits");
    await page.keyboard.press("ArrowLeft");
    await see(figure, "Try row 2, column 2");
    await page.keyboard.press("ArrowRight");
    await see(figure, "Try row 2, column 3: it fits");
    await see(
      page.locator("figure", { hasText: "three arrays" }).locator(".picture"),
      "antidiagonal[r + c]",
    );
    await see(page.locator("figure", { hasText: "A small Sudoku" }), "Dead end: nothing fits");
    await figure.getByRole("link").click();
    await see(page.locator(".play"), "Try row 2, column 3: it fits");
  }));

test("Watch has captions without a voice, animates, and presents", () =>
  visit("#watch", async (page) => {
    await see(page, "captions alone");
    await press(page, "The search tree");
    await page.locator('.slide[data-step="9"] canvas').waitFor();
    await press(page, "Present");
    await page.waitForFunction(() => {
      const { width, height } = document.querySelector(".presenting").getBoundingClientRect();
      return width === innerWidth && height === innerHeight;
    });
    await page.keyboard.press("ArrowRight");
    await see(page, "Nothing grows below a cross");
    await page.keyboard.press("Escape");
    await page.locator(".screen:not(.presenting)").waitFor();
  }));

test("Pause stops the animation, and Space goes on from there", () =>
  visit("#watch", async (page) => {
    await press(page, "Eight queens");
    await page.locator('.slide[data-step]:not([data-step="0"])').waitFor();
    await press(page, "Pause");
    const step = () => page.locator(".slide").getAttribute("data-step");
    await page.waitForTimeout(200);
    const paused = await step();
    await page.waitForTimeout(600);
    assert.equal(await step(), paused);
    await page.keyboard.press("Space");
    await page.locator(`.slide:not([data-step="${paused}"])`).waitFor();
    assert.ok(Number(await step()) > Number(paused));
  }));

function fakeVoices() {
  const voices = [false, true].map((localService) => ({
    lang: "en-GB",
    localService,
    default: !localService,
  }));
  window.spoken = [];
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  const speak = (utterance) => {
    window.spoken.push([utterance.text, utterance.voice.localService]);
    utterance.onend();
  };
  Object.defineProperty(window, "speechSynthesis", {
    value: { getVoices: () => voices, cancel() {}, speak },
  });
}

test("Watch speaks each caption, with a local voice only", () =>
  visit(
    "#watch",
    async (page) => {
      const caption = await page.locator(".caption").innerText();
      await press(page, "Play");
      await see(page, "Slide 2 of");
      assert.deepEqual(await page.evaluate(() => window.spoken[0]), [caption, true]);
    },
    { before: fakeVoices },
  ));

test("Check explains each option, marks seeded answers, and prints a key apart", () =>
  visit("#check", async (page) => {
    await press(page, "Row 4, column 4");
    await see(page, "Not quite. The rows differ by 2, and the columns by 1.");
    await press(page, "Row 4, column 1");
    await see(page, "Right. The rows differ by 2, and the columns by 2.");

    await press(page, "Next question");
    const question = page.locator("#endless .question", { hasText: "Seed 9" });
    const [, weights, target] = /weights (.*) and the target (\d+)/.exec(
      await question.innerText(),
    );
    const { solutions } = JSON.parse(
      lopper(["subset-sum", "--target", target, ...weights.split(" "), "--json"]),
    );
    for (const [answer, verdict] of [
      ["777", "there is no item 777"],
      [`${solutions[0]}`, "Right."],
    ]) {
      await question.getByLabel("Your answer").fill(answer);
      await press(question, "Mark it");
      await see(question, verdict);
    }

    await page.getByLabel("Sheets", { exact: true }).fill("200");
    await press(page, "Make the worksheets");
    await page.getByRole("button", { name: "Print" }).waitFor();
    const sheets = await page.locator(".sheet:not(.key-sheet) > ol").allTextContents();
    assert.deepEqual(
      [new Set(sheets).size, await page.locator(".key-sheet li").count()],
      [200, 1600],
    );
    await page.getByLabel("Sheets", { exact: true }).fill("2");
    assert.equal(await page.locator(".sheet").count(), 0);
    await press(page, "Make the worksheets");
    await see(page, "Key to worksheet 2");
    // Playwright cannot make Firefox lay a page out for paper.
    if (isFirefox) return;
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await page.getByRole("heading").allInnerTexts(), [
      "Backtracking: worksheet 1",
      "Backtracking: worksheet 2",
      "Key to worksheet 1",
      "Key to worksheet 2",
    ]);
    assert.equal(
      await page.locator(".answer-keys").evaluate((keys) => getComputedStyle(keys).breakBefore),
      "page",
    );
  }));

test("Practice marks a pasted answer, and its own answers are right", () =>
  visit("#practice", async (page) => {
    const forms = page.locator("form");
    for (const [answer, verdict] of [
      ["1 3 5 2 4 6", "Entry 6: row 6, column 6 fails: same diagonal as the queen in row 1"],
      [".Q....\r\n...Q..\r\n.....Q\r\nQ.....\r\n..Q...\r\n....Q.\r\n", "Right."],
    ]) {
      await forms.first().getByRole("textbox").fill(answer);
      await press(forms.first(), "Mark it");
      await see(forms.first(), verdict);
    }
    assert.equal(await forms.count(), 12);
    for (const form of (await forms.all()).slice(1, 11)) {
      await press(form, "Show an answer");
      await form.getByRole("textbox").fill(await form.locator("pre").innerText());
      await press(form, "Mark it");
      await see(form, "Right.");
    }
  }));
