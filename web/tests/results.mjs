import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, link, lopper, press, saved, see, toEnd, visit } from "./browser.mjs";

const SEVENTEEN =
  "000000010400000000020000000000050407008000300001090000300400200050100000000806000";

const headline = (page, name) => page.locator(".result").getByRole("heading", { name }).waitFor();

/** Numbers below a limit that are the same in every run. */
function dice(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

test("a Sudoku that is too long to watch is solved at once, and saved", () =>
  visit(link({ problem: "sudoku", text: SEVENTEEN }), async (page) => {
    await see(page, "The player holds only the start");
    await press(page, "Solve");
    await headline(page, "Solved");
    const { solutions } = JSON.parse(lopper(["sudoku", "-", "--json"], SEVENTEEN));
    assert.deepEqual(JSON.parse(await saved(page, "Save the solution as .json")), { solutions });
    await page.waitForURL(/#solve\?/);
    await page.reload();
    await page.locator(".result.solved .picture").waitFor();
  }));

test("thirty exams get the command's timetable, by slot", () => {
  const roll = dice(7);
  const rows = Array.from({ length: 240 }, (_, place) => `S${place >> 2},Exam ${1 + roll(30)}`);
  const text = `student,exam\n${rows.join("\n")}`;
  return visit(link({ problem: "timetable", text }, 0, "solve"), async (page) => {
    const { value } = JSON.parse(lopper(["timetable", "-", "--json"], text));
    await headline(page, `Best number of slots: ${value}`);
    await see(page.locator(".worded"), /Slot 1 \(\d+ students\): Exam/);
    writeFileSync(join(folder, "exams.csv"), await saved(page, "Save the solution as .csv"));
    assert.match(lopper(["check", "timetable", "-", "--answer", "exams.csv"], text), /^Right/m);
  });
});

test("a search that is stopped keeps its best solution so far", () => {
  const roll = dice(3);
  const cities = Array.from({ length: 200 }, () => `${roll(1000)},${roll(1000)}`);
  return visit(
    link({ problem: "tsp", text: `x,y\n${cities.join("\n")}` }, 0, "solve"),
    async (page) => {
      await headline(page, /Best cost so far: \d+/);
      await press(page, "Stop");
      await see(page, "You stopped the search. There may be a better one.");
      const { solutions, value } = JSON.parse(await saved(page, "Save the solution as .json"));
      assert.equal(new Set(solutions[0]).size, 200);
      await headline(page, `Best cost so far: ${value}`);
    },
  );
});

test("a model with no solution has its conflicting lines marked", () =>
  visit(
    link({ problem: "constraints", text: "a, b in 1..3\na < b\na != 2\nb < a" }, 0, "solve"),
    async (page) => {
      await see(page, "Lines 2, 4 cannot hold together");
      await page.locator("mark").first().waitFor({ state: "attached" });
      assert.deepEqual(await page.locator("mark").allTextContents(), ["a < b", "b < a"]);
    },
  ));

test("a saved solution has its value, and the names that its numbers go with", () =>
  visit(link({ problem: "color", text: "b a\nb c" }, 0, "solve"), async (page) => {
    const { names, value } = JSON.parse(await saved(page, "Save the solution as .json"));
    assert.deepEqual([names, value], [["b", "a", "c"], 2]);
    assert.match(await saved(page, "Save the solution as .txt"), /Its number of colours is 2\./);
  }));

test("all the solutions are listed, shown and saved", () =>
  visit(link({ problem: "queens", n: 8, all: "yes" }, 0, "solve"), async (page) => {
    await headline(page, /^92 solutions$/);
    const { solutions } = JSON.parse(lopper(["queens", "8", "--all", "--json"]));
    assert.deepEqual(JSON.parse(await saved(page, "Save the list as .json")), solutions);
    await press(page, `[${solutions[5].join(", ")}]`);
    await see(page.locator(".worded"), solutions[5].join(", "));
  }));

test("the result stands above the player in large type, and a knapsack ends on its best load", () =>
  visit(link({ problem: "knapsack", text: "3 10\n15 5\n14 5\n25 9" }), async (page) => {
    await headline(page, "Best value: 29");
    const { y, height } = await page.locator(".result h2").boundingBox();
    assert.ok(y < 200 && height > 28);
    await toEnd(page);
    await see(page.locator(".view .picture"), "value 29");
  }));

test("with no solution, the reason is given and marked in the input", () =>
  visit(link({ problem: "sudoku", text: "1.1.\n....\n....\n...2" }), async (page) => {
    await see(
      page.locator(".result"),
      "The given 1 at row 1, column 1 and that at row 1, column 3",
    );
    assert.deepEqual(await page.locator(".settings mark").allTextContents(), ["1", "1"]);
    await press(page, "Show where");
    assert.equal(await page.locator(".result .faulty").count(), 2);
    await page.locator("textarea").first().fill("1...\n....\n....\n...2");
    await headline(page, "Solved");
    assert.equal(await page.locator("mark, .faulty").count(), 0);
  }));

test("a model's editor numbers its lines, and its graph has the values that are left", () => {
  const text = "a, b, c in 1..3\na < b\nb < c";
  return visit(link({ problem: "constraints", text, heuristics: "forward" }, 1), async (page) => {
    await see(page.locator(".play svg"), /^2, 3$/);
    assert.equal(await page.locator(".numbers").innerText(), "1\n2\n3\n");
  });
});
