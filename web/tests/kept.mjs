import assert from "node:assert/strict";
import { test } from "node:test";
import { address, atStep, link, press, see, visit } from "./browser.mjs";

const go = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("typed input lasts through a reload and Back, whether or not it is valid", () =>
  visit(link({ problem: "knapsack", text: "1 1\n1 1" }), async (page) => {
    const field = page.locator("textarea");
    const holds = (text) =>
      page.waitForFunction((text) => document.querySelector("textarea")?.value === text, text);
    for (const typed of ["# my sack\n2 9\n3 4\n5 6", "2 9\n3 4\n5 si"]) {
      await field.fill(typed);
      await page.reload();
      await holds(typed);
      await page.goto(address(link({ problem: "knapsack", text: "1 7\n2 3" })));
      await holds("1 7\n2 3");
      await page.goBack();
      await holds(typed);
      await go(page, "Learn");
      await page.reload();
      await go(page, "Play");
      await holds(typed);
    }
    await page.waitForURL(/#play$/);
  }));

test("input that a link has replaced can be brought back", () =>
  visit(link({ problem: "knapsack", text: "1 1\n1 1" }), async (page) => {
    await page.locator("textarea").fill("# mine\n1 9\n3 4");
    await page.goto(address(link({ problem: "knapsack", text: "1 7\n2 3" })));
    await go(page, "Learn");
    await go(page, "Play");
    await press(page, "Bring back my input");
    await page.waitForURL(/text=1\+9/);
    assert.equal(await page.locator("textarea").inputValue(), "# mine\n1 9\n3 4");
    assert.equal(await page.getByText("Bring back my input").count(), 0);
  }));

test("the address keeps the search and its step when Play is clicked again", () =>
  visit(link({ problem: "queens", n: 6 }, 7), async (page) => {
    await atStep(page, 7);
    await go(page, "Play");
    assert.match(page.url(), /n=6.*step=7/);
    await go(page, "Check");
    await go(page, "Play");
    await page.waitForURL(/n=6.*step=7/);
    await page.reload();
    await atStep(page, 7);
  }));

test("answers, hints, the seed and the slide last, and a mark goes when its answer is edited", () =>
  visit("#practice", async (page) => {
    const form = page.locator("form").first();
    await form.getByRole("textbox").fill("2 4 6 1 3 5");
    await press(form, "Mark it");
    await page.getByText("Hint 2").first().click();
    await go(page, "Check");
    await press(page, "Row 4, column 1");
    await press(page, "Next question");
    await page.locator("#endless").getByLabel("Your answer").fill("1, 2");
    await go(page, "Watch");
    await press(page, "A dead end");

    await page.reload();
    await see(page, "Slide 4 of");
    await go(page, "Check");
    await see(page, "Right. The rows differ by 2");
    await see(page, "Seed 9");
    assert.equal(await page.locator("#endless").getByLabel("Your answer").inputValue(), "1, 2");
    await go(page, "Practice");
    const practice = page.locator('[data-part="Practice"]');
    await see(practice, "Two squares share a diagonal");
    await see(practice, "Right.");
    await practice.getByRole("textbox").first().fill("2 4 6 1 3");
    await practice.locator(".mark.right").waitFor({ state: "detached" });

    const keys = await page.evaluate(() => Object.keys(localStorage));
    assert.ok(keys.length > 5 && keys.every((key) => key.startsWith("lopper:v1:")), `${keys}`);
    await press(practice, "Clear my answers");
    await press(practice, "Yes, clear them");
    assert.equal(await practice.getByRole("textbox").first().inputValue(), "");
  }));

/** What version 1 stores. It must open in every later release. */
const STORED = {
  "lopper:v1:practice:N-Queens:solution:text": '"2 4 6 1 3 5"',
  "lopper:v1:practice:N-Queens:solution:marked": "true",
  "lopper:v1:practice:Sudoku:hint 1": "true",
  "lopper:v1:practice:Sudoku:count:text": "{ damaged",
  "lopper:v1:check:seed": '"41"',
  "lopper:v1:check:Question 4:picked": '"r − c"',
  "lopper:v1:watch:caption": '"The search tree:1"',
};

test("what version 1 stored opens, and a damaged value is passed over", () =>
  visit("#learn", async (page) => {
    await page.evaluate((values) => Object.assign(localStorage, values) && null, STORED);
    for (const [part, texts] of [
      ["Practice", ["Right. It is a solution", "A level of the tree is an empty square"]],
      ["Check", ["Seed 41", "Right. A step down and right"]],
      ["Watch", ["Nothing grows below a cross. The search goes down"]],
    ]) {
      await go(page, part);
      for (const text of texts) await see(page, text);
    }
  }));

function refuseStorage() {
  Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

test("the page works in a browser that stores nothing, and says so", () =>
  visit(
    "#play",
    async (page) => {
      await page.getByLabel("N", { exact: true }).fill("5");
      await see(page, "will not store this input");
      await page.getByLabel("Problem").selectOption("sudoku");
      await page.getByLabel("Problem").selectOption("queens");
      await see(page, "5-Queens");
    },
    { before: refuseStorage },
  ));
