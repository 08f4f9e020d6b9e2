import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, lopper, press, see, visit } from "./browser.mjs";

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
    assert.equal(await page.locator(".figure .kind.solution").count(), 8);
    const figure = page.locator("figure", { hasText: "line by line" });
    await press(figure, "Step forward");
    await see(figure, "Try row 2, column 3: it fits");
    await figure.getByRole("link").click();
    await see(page.locator(".play"), "Try row 2, column 3: it fits");
  }));

test("Watch has captions without a voice, animates, and presents", () =>
  visit("#watch", async (page) => {
    await see(page, "captions alone");
    await press(page, "The search tree");
    await page.locator('.slide[data-step="9"] canvas').waitFor();
    await press(page, "Present");
    assert.deepEqual(await page.locator(".presenting").boundingBox(), {
      x: 0,
      y: 0,
      ...page.viewportSize(),
    });
    await page.keyboard.press("ArrowRight");
    await see(page, "Nothing grows below a cross");
    await page.keyboard.press("Escape");
    await page.locator(".screen:not(.presenting)").waitFor();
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

    await press(page, "Make the worksheet");
    await see(page.locator(".key-sheet li").nth(7), /\w/);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await page.getByRole("heading").allInnerTexts(), [
      "Backtracking: worksheet 1",
      "Key to worksheet 1",
    ]);
    assert.equal(
      await page.locator(".key-sheet").evaluate((key) => getComputedStyle(key).breakBefore),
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
