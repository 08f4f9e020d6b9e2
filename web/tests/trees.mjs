import assert from "node:assert/strict";
import { test } from "node:test";
import { link, lopper, press, see, settled, toEnd, visit } from "./browser.mjs";

/** Notes, on each canvas, where each label of its last painting went and how large it was. */
function noteLabels() {
  const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(x, y, width, height) {
      if (width >= this.canvas.clientWidth) this.canvas.labels = [];
      clearRect.call(this, x, y, width, height);
    },
    fillText(text, x, y) {
      const transform = this.getTransform();
      const [at, size] = [
        transform.transformPoint({ x, y }),
        Number.parseFloat(this.font) * transform.a,
      ];
      const isInside =
        at.x > 0 && at.x < this.canvas.width && at.y > 0 && at.y < this.canvas.height;
      if (text) this.canvas.labels.push({ text, size, isInside });
      fillText.call(this, text, x, y);
    },
  });
}

/** Waits until every tree that is showing has its root in view, and no label that is cut or small. */
const areLegible = (page) =>
  page.waitForFunction(() => {
    const trees = [...document.querySelectorAll("canvas")].filter((it) => it.clientWidth > 0);
    const isLegible = ({ labels = [] }) =>
      labels.some(({ text }) => text === "1" || text === "0, 1, 73") &&
      labels.every(({ size, isInside }) => size >= 12 && isInside);
    return trees.length > 0 && trees.every(isLegible) && !document.querySelector(".waiting");
  });

const SCREENS = { phone: [390, 760], laptop: [1366, 680], projector: [1920, 1080] };

for (const [name, [width, height]] of Object.entries(SCREENS)) {
  test(`every figure and slide opens whole and legible on a ${name}`, () =>
    visit(
      "#learn",
      async (page) => {
        await areLegible(page);
        const table = page.locator(".costs").first();
        assert.ok(await table.evaluate((it) => it.getBoundingClientRect().right <= innerWidth));
        await page.getByRole("link", { name: "Watch", exact: true }).click();
        for (const slide of [
          "The search tree",
          "Without pruning",
          "Branch and bound",
          "Eight queens",
        ]) {
          await press(page, slide);
          await page.keyboard.press("ArrowRight");
          await areLegible(page);
        }
      },
      { before: noteLabels, viewport: { width, height }, reducedMotion: "reduce" },
    ));
}

test("a pan does not carry over to the next tree, and a deep tree keeps its root in view", () =>
  visit(
    link({ problem: "queens", n: 4 }, 20),
    async (page) => {
      await areLegible(page);
      const tree = page.locator("canvas");
      await tree.dragTo(tree, {
        sourcePosition: { x: 500, y: 300 },
        targetPosition: { x: 5, y: 5 },
      });
      await page.getByLabel("Problem").selectOption("sudoku");
      await see(page, "Sudoku with");
      await toEnd(page);
      await areLegible(page);
      assert.ok(
        await tree.evaluate(({ labels }) => labels.some((it) => /levels left out/.test(it.text))),
      );
    },
    { before: noteLabels },
  ));

test("on a phone the sentence and the reason for a wrong move stay on screen", () =>
  visit(
    link({ problem: "queens", n: 4 }, 1),
    async (page) => {
      await settled(page);
      const [canvas, tools] = [
        await page.locator("canvas").boundingBox(),
        await page.locator(".tools").boundingBox(),
      ];
      assert.ok(tools.y + tools.height <= canvas.y);
      await press(page, "Your move");
      await page.locator('[data-move="1"]').click();
      await see(page, "is pruned");
      assert.equal(await page.locator('.view .picture [d*="h.01"]').count(), 0);
      for (const part of [".sentence", ".mark.wrong", '[data-move="1"]']) {
        const { y, height } = await page.locator(part).boundingBox();
        assert.ok(y >= 0 && y + height <= 760, part);
      }
      const [board, dock] = [
        await page.locator(".view .picture").boundingBox(),
        await page.locator(".dock").boundingBox(),
      ];
      assert.ok(board.y + board.height <= dock.y);
    },
    { viewport: { width: 390, height: 760 } },
  ));

test("a program's run is played beside its source, with its grid and its variables", async () => {
  const events = [
    {
      version: 1,
      source: "def f(k):\n    f(k + 1) # </script>",
      findings: [{ line: 2, message: "It never ends." }],
    },
    { call: "f(0)", line: 1, state: { k: 0, board: ["..", ".."] } },
    { call: "f(1)", line: 2, state: { k: 1, board: [".Q", ".."] } },
  ];
  lopper(
    ["tree", "replay", "-", "-o", "run.html"],
    events.map((it) => JSON.stringify(it)).join("\n"),
  );
  await visit(
    "",
    async (page) => {
      await see(page, "Line 2: It never ends.");
      await toEnd(page);
      assert.match(
        await page.locator(".code [aria-current]").innerText(),
        /f\(k \+ 1\) # <\/script>/,
      );
      assert.deepEqual(await page.locator(".variables mark").allTextContents(), ["1", "[.Q, ..]"]);
      assert.equal(await page.locator(".stage > .picture").count(), 1);
    },
    { file: "run.html" },
  );
});
