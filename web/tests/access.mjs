import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { address, link, press, see, visit } from "./browser.mjs";

/** Each part, and how to bring out what it does not show at first. */
const PARTS = [
  ["#learn", (page) => see(page, "Node 172 is a solution")],
  ["#watch", (page) => press(page, "A row at a time")],
  [
    link({ problem: "queens", text: "Q...\n..*.\n....\n...." }, 3),
    async (page) => {
      await press(page, "Your move");
      await press(page, "Backtrack");
      await page.getByText("Share, embed").click();
    },
  ],
  [link({ problem: "queens", n: 6, all: "yes" }, 0, "solve"), (page) => see(page, "4 solutions")],
  [
    "#check",
    (page) => press(page, "Row 4, column 4").then(() => press(page, "Make the worksheets")),
  ],
  ["#practice", (page) => see(page, "Knight's tour")],
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds no serious fault, and nothing scrolls sideways: ${colorScheme}, ${width} wide`, () =>
    visit(
      "",
      async (page) => {
        await page.evaluate(axe.source);
        for (const [hash, prepare] of PARTS) {
          await page.goto(address(hash));
          await prepare(page);
          const { violations } = await page.evaluate(() =>
            axe.run({ resultTypes: ["violations"] }),
          );
          const serious = violations.filter(({ impact }) =>
            ["serious", "critical"].includes(impact),
          );
          assert.deepEqual(
            serious.map(({ id, nodes }) => [hash, id, nodes[0].html]),
            [],
          );
          const widest = await page.evaluate(() => document.documentElement.scrollWidth);
          assert.ok(widest <= width, hash);
        }
      },
      { colorScheme, viewport: { width, height: 800 }, reducedMotion: "reduce" },
    ));
}
