import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  atStep,
  counters,
  folder,
  link,
  lopper,
  press,
  see,
  settled,
  toEnd,
  visit,
} from "./browser.mjs";

const FOUR = { problem: "queens", n: 4 };

/** The arguments that give a problem these fields. Its help says which are flags, and which files. */
function argumentsOf(problem, fields) {
  const help = lopper(["trace", problem, "--help"]);
  const file = (name) => {
    writeFileSync(join(folder, `${name}.txt`), fields[name]);
    return `${name}.txt`;
  };
  const takesText = /^Usage: .*TEXT/m.test(help);
  return Object.entries(fields).flatMap(([name, value]) => {
    const placeholder = new RegExp(`^ +(?:-\\w, )?--${name} <(.*?)>`, "m").exec(help)?.[1];
    if (placeholder) return [`--${name}`, placeholder === "FILE" ? file(name) : value];
    return name === "text" && !takesText ? file(name) : value;
  });
}

test("every form's example has a picture, and the command line's counters and sentences", () =>
  visit("#play", async (page) => {
    await page.getByText("Share, embed").click();
    const problems = await page
      .getByLabel("Problem")
      .locator("option")
      .evaluateAll((all) => all.map((it) => it.value));
    const help = /Problems:\n(.*?)\n\n/s.exec(lopper(["check", "--help"]))[1];
    assert.deepEqual(problems, help.match(/(?<=^ {2})\S+/gm));
    for (const [place, problem] of problems.entries()) {
      await page.getByLabel("Problem").selectOption(problem);
      const orders = page.getByLabel("Order", { exact: true });
      if (await orders.count()) {
        await orders.selectOption(["dfs", "bfs", "least-cost", "d-search", "dfs"][place % 5]);
      }
      await settled(page);
      await toEnd(page);
      const shared = await page.getByLabel("Link to this step").inputValue();
      const query = Object.fromEntries(new URLSearchParams(shared.split("?")[1]));
      const { problem: shown, step: _step, v: _version, ...fields } = query;
      assert.equal(shown, problem);
      const { stats, steps } = JSON.parse(
        lopper(["trace", problem, ...argumentsOf(problem, fields), "--json"]),
      );
      assert.deepEqual(await counters(page.locator(".view")), stats, problem);
      await see(page, steps.at(-1).text);
      assert.ok((await page.locator(".picture g > *").count()) > 5, problem);
    }
  }));

test("a form offers only what its problem has", () =>
  visit(link({ problem: "queens", n: 5, space: "permutations" }), async (page) => {
    const offered = async () => {
      const labels = await page.locator("fieldset label").allTextContents();
      const some = ["Order", "Tree", "Prune", "No memo", "Test", "Memoize"];
      return labels.filter((label) => some.includes(label));
    };
    await see(page, "only the columns that are not yet used");
    assert.deepEqual(await offered(), ["Order", "Tree", "Prune", "Test"]);
    await page.getByText("Heuristics", { exact: true }).click();
    await page.getByLabel("(MRV)").check();
    await see(page, "Heuristics: fewest.");
    assert.deepEqual(await offered(), ["Order", "Prune"]);
    await page.getByLabel("Problem").selectOption("knapsack");
    assert.deepEqual(await offered(), ["Order", "Prune", "Memoize"]);
    await page.getByLabel("Problem").selectOption("regex");
    assert.deepEqual(await offered(), ["No memo"]);
  }));

test("a pattern runs with its memo and without, side by side, and a space is a text", () =>
  visit(link({ problem: "regex", pattern: "(a+)+b| ", text: " " }), async (page) => {
    await toEnd(page);
    await see(page, "is a solution");
    await page.getByLabel("Text", { exact: true }).fill("aaaa");
    await page.getByLabel("Two runs side by side").check();
    await see(page, "Depth first, no memo");
    await page.getByRole("heading", { name: "Depth first", exact: true }).waitFor();
  }));

test("a pattern is analysed as it is typed, and its slow text can be stepped through", () =>
  visit(link({ problem: "regex", pattern: "^a+$", text: "a" }), async (page) => {
    await see(page, "Linear time with no memo.");
    await page.getByLabel("Pattern", { exact: true }).fill("^(<b>|<b>)*$");
    await see(page, "Exponential time with no memo.");
    const marks = page.getByLabel("Analysis").locator("mark");
    assert.deepEqual(await marks.allTextContents(), ["<b>", "<b>"]);
    const [modes, analysis] = await Promise.all(
      [".modes", ".analysis"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(modes.x + modes.width <= analysis.x, "the buttons cover the analysis");
    await press(page, "Step through a slow text");
    await see(page, "There is no memo.");
    assert.match(await page.getByLabel("Text", { exact: true }).inputValue(), /^(<b>){4}/);
    await press(page, "Use the linear pattern");
    await see(page, "Linear time with no memo.");
  }));

test("a long word list is folded away until it is edited", () =>
  visit(link({ problem: "crossword", text: "C..", words: "cat\n".repeat(6000) }), async (page) => {
    await press(page, "Edit 6,001 lines");
    assert.equal(await page.getByLabel("A word to a line").inputValue(), "cat\n".repeat(6000));
  }));

test("an input that is too long for a link says so", () =>
  visit(link({ problem: "regex", pattern: "é", text: "é" }), async (page) => {
    await page.getByLabel("Text", { exact: true }).evaluate((field) => {
      field.value = `${"é".repeat(60)}\n`.repeat(3000);
      field.dispatchEvent(new Event("input"));
    });
    await page.waitForURL(/#play$/);
    await page.getByText("Share, embed and export").click();
    await see(page, "too long for a link");
    await page.reload();
    await settled(page);
    assert.equal((await page.getByLabel("Text", { exact: true }).inputValue()).length, 61 * 3000);
  }));

test("the keys step, seek and play, and every view keeps in step", () =>
  visit(link(FOUR), async (page) => {
    await atStep(page, 0);
    await page.keyboard.press("b");
    await see(page, "Undo row 2, column 3");
    assert.match(await page.locator(".code [aria-current]").innerText(), /take the queen off/);
    assert.deepEqual(await page.locator(".stack code").allInnerTexts(), ["place(2)", "place(1)"]);
    await page.keyboard.press("ArrowLeft");
    await see(page, "Dead end: nothing fits below node 5");
    await page.keyboard.press("Home");
    await page.getByLabel("Speed").selectOption("100");
    await page.getByLabel("Speed").blur();
    await page.keyboard.press("Space");
    await see(page, "Node 27 is a solution: (2, 4, 1, 3)");
    assert.deepEqual(await counters(page), { tried: 26, placed: 8, removed: 4 });
  }));

test("the tree goes to a node by key and by click, and folds, zooms and pans", () =>
  visit(link(FOUR, 20), async (page) => {
    await atStep(page, 20);
    const tree = page.locator("canvas");
    const look = () => tree.evaluate((canvas) => canvas.toDataURL());
    const changes = async (act) => {
      const before = await look();
      await act();
      await page.waitForFunction(
        (old) => document.querySelector("canvas").toDataURL() !== old,
        before,
      );
    };
    await changes(() => tree.press("f"));
    await changes(() => tree.press("f"));
    await changes(() => press(page, "Zoom in"));
    await changes(() => tree.dragTo(tree, { targetPosition: { x: 200, y: 150 } }));
    await changes(() => press(page, "Follow the search"));
    // The root is the topmost thing that is painted right of the names of the levels.
    const root = await tree.evaluate((canvas) => {
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      const first =
        data.findIndex((alpha, at) => at % 4 === 3 && alpha > 0 && (at >> 2) % width > 60) >> 2;
      return { x: (first % width) + 3, y: Math.floor(first / width) + 12 };
    });
    await tree.click({ position: root });
    await atStep(page, 0);
    await tree.press("ArrowDown");
    await atStep(page, 1);
    await tree.press("Shift+ArrowRight");
    await see(page, "Try row 1, column 2: it fits");
  }));

test("a learner's wrong move is corrected with the reason, and right ones solve it", () =>
  visit(link(FOUR, 1), async (page) => {
    await press(page, "Your move");
    await page.locator('[data-move="1"]').click();
    await see(page, "Row 2, column 2 is pruned: same diagonal as the queen in row 1.");
    for (const move of ["23", "", "24", "32", "", "", "", "12", "24", "31", "43"]) {
      const before = await page.locator(".view").getAttribute("data-step");
      await press(page, move ? `Row ${move[0]}, column ${move[1]}` : "Backtrack");
      await page.locator(`.view:not([data-step="${before}"])`).waitFor();
    }
    await see(page, "No move is left. Found (2, 4, 1, 3).");
    await see(page, "11 right, 1 wrong");
  }));

test("two runs stand side by side on a board that was clicked together", () =>
  visit("#play", async (page) => {
    await page.getByText("Blocks and given queens").click();
    await press(page, "Row 1, column 2: free");
    await page.getByLabel("Two runs side by side").check();
    await see(page.locator(".runs"), "Breadth first (FIFO)");
    await settled(page);
    await toEnd(page);
    for (const [place, order] of ["dfs", "bfs"].entries()) {
      const words = ["trace", "queens", "--board", "-", "--order", order, "--json"];
      const run = page.locator(".run").nth(place);
      await see(run.locator(".sentence"), "is a solution: (3, 1, 4, 2)");
      assert.deepEqual(
        await counters(run.locator(".view")),
        JSON.parse(lopper(words, ".*..\n....\n....\n....")).stats,
      );
    }
  }));

test("a heuristic is switched on, and the counters are still the command line's", () =>
  visit(link({ problem: "queens", n: 8 }), async (page) => {
    await page.getByText("Heuristics", { exact: true }).click();
    await page.getByLabel("(MRV)").check();
    await see(page, "Heuristics: fewest.");
    await toEnd(page);
    const words = ["trace", "queens", "8", "--heuristics", "fewest", "--json"];
    assert.deepEqual(await counters(page), JSON.parse(lopper(words)).stats);
  }));

test("all of eight queens can be scrubbed, and all of twelve runs to its end", () =>
  visit(link({ problem: "queens", n: 8, all: "yes" }), async (page) => {
    await toEnd(page);
    assert.deepEqual(await counters(page), { tried: 15_720, placed: 2056, removed: 2056 });
    await page.getByLabel("N", { exact: true }).fill("12");
    await page.getByRole("heading", { name: "14,200 solutions", exact: true }).waitFor();
    await press(page, "Show and save");
    const { stats } = JSON.parse(lopper(["queens", "12", "--count", "--space", "rows", "--json"]));
    assert.deepEqual(await counters(page.locator(".result")), stats);
  }));

test("bad input gets a message in place, and nothing typed is lost", () =>
  visit("#play", async (page) => {
    await page.getByLabel("Problem").selectOption("knapsack");
    const [field, typed] = [
      page.getByRole("textbox", { name: /^Number of items and capacity/ }),
      "2 10\n3 4\n5 <b>",
    ];
    await field.fill(typed);
    await see(page.locator(".field"), 'Line 3: "<b>" is not a number');
    assert.equal(await page.locator(".field mark").textContent(), "<b>");
    assert.equal(await page.locator(".view, .result, .share").count(), 0);
    await page.getByLabel("Problem").selectOption("queens");
    await page.getByLabel("N", { exact: true }).fill("5000");
    await see(page.locator(".field"), "the limit is 1,000");
    await page.getByRole("link", { name: "Learn" }).click();
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.getByLabel("Problem").selectOption("knapsack");
    assert.equal(await field.inputValue(), typed);
  }));

test("the keys still work after any control has been clicked", () =>
  visit(link(FOUR), async (page) => {
    const controls = [
      page.getByRole("button", { name: "First step" }),
      page.getByRole("button", { name: "Zoom in" }),
      page.getByText("More conventions"),
      page.locator("canvas"),
      page.getByLabel("All solutions"),
      page.getByRole("slider"),
    ];
    for (const control of controls) {
      await settled(page);
      await control.click({ position: { x: 3, y: 8 } });
      await settled(page);
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      await atStep(page, 1);
      await control.click({ position: { x: 3, y: 8 } });
      await settled(page);
      await page.keyboard.press("Space");
      await page.getByRole("button", { name: "Pause" }).waitFor();
      await page.keyboard.press("Space");
      await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    }
  }));

test("a button that was reached by Tab still takes the space bar", () =>
  visit(link(FOUR, 5), async (page) => {
    await press(page, "First step");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Tab");
    await page.getByRole("button", { name: "Step forward" }).focus();
    await page.keyboard.press("Space");
    await atStep(page, 2);
    assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
  }));

test("the board's editor stays open while it is used, and can clear the board", () =>
  visit(link({ problem: "queens", text: "Q....\n.....\n.....\n.....\n....." }), async (page) => {
    await press(page, "Row 1, column 1: a given queen");
    await press(page, "Row 2, column 2: free");
    await see(page, "5-Queens on a given board");
    await press(page, "Clear the board");
    await page.getByRole("heading", { name: "5-Queens", exact: true }).waitFor();
    assert.ok(await page.getByRole("button", { name: "Row 2, column 2: free" }).isVisible());
  }));
