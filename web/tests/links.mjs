import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  address,
  atStep,
  counters,
  folder,
  link,
  lopper,
  press,
  see,
  toEnd,
  visit,
} from "./browser.mjs";

/** Links of version 1, each with what it shows. They must open in every later release. */
const STORED = [
  [
    "#play?problem=queens&n=8&step=300&v=1",
    "Try row 6, column 2: same column as the queen in row 4. Prune node 245.",
  ],
  [
    "#play?problem=queens&text=.*..%0A....%0A....%0A....&base=0&test=arrays&step=2&v=1",
    "Try row 1, column 0: its column is taken.",
  ],
  [
    "#play?problem=subset-sum&weights=11+13+24+7&target=31&space=variable&all=yes&prune=no&numbering=full&b.order=bfs&step=1&v=1",
    "Breadth first (FIFO)",
  ],
  [
    "#embed?problem=knapsack&text=4+15%0A10+2%0A10+4%0A12+6%0A18+9&order=least-cost&ties=oldest&step=99&v=1",
    "11 nodes",
  ],
  [
    "#play?problem=knight&board=3x4&start=1%2C1&closed=no&limit=5&memoize=no&step=1&v=1",
    "Try leaping to (3,2)",
  ],
  [
    "#play?problem=crossword&text=C..&words=cab%3B20%0Acot%3B60&min-score=30&seed=1&step=1&v=1",
    "Try COT in 1 across",
  ],
  [
    "#play?problem=timetable&courses=1+1%0A2+1&students=1+2&slots=2&seats=5&bar=1%3D1&step=2&v=1",
    "Try slot 2 for 1",
  ],
  [
    "#play?problem=regex&pattern=a%2B&text=A&flags=i&no-memo=yes&step=2&v=1",
    "Try a at character 1, 'A': it fits.",
  ],
  // Texts that could be read in two ways keep the reading that they were stored with.
  [
    "#play?problem=knapsack&text=3+7%0A2+3+4%0A5+6+9&step=0&v=1",
    "the values on line 3 and the weights on line 2",
  ],
  ["#play?problem=tsp&text=0+0+5%0A2+0+1%0A3+4+0&step=0&v=1", "with 0 as a cost"],
  ["#play?problem=hamilton&text=1+2%0A2+4%0A4+1&step=0&v=1", "Read 4 vertices and 3 edges"],
  ["#play?problem=color&text=p+edge+3+9%0Ae+1+2&step=0&v=1", "Read 3 vertices and 1 edge"],
  ["#play?problem=subset-sum&weights=1%2C2+3&target=3&step=0&v=1", "Subsets of (1, 2, 3)"],
];

/** The same for version 2. */
const STORED_SINCE = [
  // The second run has its memo, although the first has none.
  [
    "#play?problem=regex&pattern=%28a%2B%29%2Bb&text=aaaa&no-memo=yes&b.order=dfs&step=0&v=2",
    /^Depth first$/,
  ],
  ["#play?problem=sudoku&text=1000%0A0020%0A0004%0A0300&zero=blank&step=1&v=2", "Try 1 at row 1"],
  [
    "#play?problem=timetable&text=student%2Cexam%0AAda%2CArt%0A%2CBio&blank=above&step=0&v=2",
    "Read 1 student and 2 exams",
  ],
  ["#play?problem=knight&board=5x5&heuristics=fewest%2Cmemo&step=0&v=2", "fewest, memo."],
];

test("stored links of versions 1 and 2 open at their step", () =>
  visit("", async (page) => {
    for (const [hash, text] of [...STORED, ...STORED_SINCE]) {
      await page.goto(address(hash));
      await see(page, text);
    }
  }));

test("a link restores the search and the step, and so does its embedded frame", () =>
  visit(link({ problem: "queens", n: 6, space: "permutations" }), async (page) => {
    await page.getByRole("slider").fill("57");
    await atStep(page, 57);
    await page.getByText("Share, embed").click();
    const shown = (place) => place.locator(".sentence, .counters, .stack").allInnerTexts();
    const [before, url] = [
      await shown(page),
      await page.getByLabel("Link to this step").inputValue(),
    ];
    writeFileSync(join(folder, "host.html"), await page.getByLabel("Embed").inputValue());
    await page.waitForURL(url);
    await page.reload();
    await atStep(page, 57);
    assert.deepEqual(await shown(page), before);

    await page.goto(address("", "host.html"));
    const frame = page.frameLocator("iframe");
    await atStep(frame, 57);
    assert.deepEqual([await shown(frame), await frame.locator("nav, form").count()], [before, 0]);
  }));

test("neither a link nor a page holds a student's name, a comment or an unused column", async () => {
  const sheet = "# by Quilla\nstudent,exam,notes\nZelda,Art,asthma\nZelda,Bio,\nYusuf,Art,";
  const secrets = /Quilla|Zelda|Yusuf|asthma/;
  lopper(["tree", "timetable", "-", "-o", "exams.html"], sheet);
  assert.doesNotMatch(readFileSync(join(folder, "exams.html"), "utf8"), secrets);
  await visit(link({ problem: "timetable", text: sheet }), async (page) => {
    await see(page, "Read 2 students and 2 exams");
    await page.getByText("Share, embed").click();
    const url = await page.getByLabel("Link to this step").inputValue();
    assert.doesNotMatch(url + (await page.getByLabel("Embed").inputValue()), secrets);
    await page.waitForURL(url);
    await page.reload();
    await see(page, "2 exams");
  });
});

test("a text with two readings asks for one, and its link keeps the choice", () =>
  visit(link({ problem: "knapsack", text: "1 1\n1 1" }), async (page) => {
    await page.locator("textarea").fill("3 9\n1 2 8\n5 4 3");
    await see(page.getByRole("alert"), "“Layout” set to values-weights");
    await page.getByLabel("Layout").selectOption("values-weights");
    await see(page, "the values on line 2");
    await page.waitForURL(/text=3\+9%0A1\+5%0A2\+4%0A8\+3/);
  }));

test("a damaged link gets a message, and leaves what was typed", () =>
  visit("#play", async (page) => {
    await page.getByLabel("N", { exact: true }).fill("7");
    for (const [hash, cause] of [
      ["#play?problem=queens&n=1", "Its end is missing"],
      ["#play?problem=queens&n=4&v=3", "It is of version 3"],
      ["#play?problem=queens&n=4&step=x&v=1", "is not a whole number"],
      ["#play?problem=queens&n=%E0%A4%A&v=1", "Expected a whole number"],
      ["#play?problem=queens&n=4&b.ordr=bfs&v=1", 'no setting "ordr"'],
      ["#play?problem=<img src=x>&v=1", 'no problem called "<img src=x>"'],
    ]) {
      await page.goto(address(hash));
      await see(page.getByRole("alert"), cause);
      assert.equal(await page.getByLabel("N", { exact: true }).inputValue(), "7");
    }
    await press(page, "Step forward");
    await see(page, "7-Queens");
  }));

test("tree -o x.html plays that search, and markup in it stays text", async () => {
  const [word, grid] = ["</script><i>", "</SCRI\n>I<>TP"];
  const words = ["word-search", "-", word, "--base", "0", "--all"];
  lopper(["tree", ...words, "-o", "tree.html"], grid);
  const check = async (page) => {
    await see(page, 'Word search for "</SCRIPT><I>"');
    await toEnd(page);
    assert.deepEqual(
      await counters(page),
      JSON.parse(lopper(["trace", ...words, "--json"], grid)).stats,
    );
    assert.equal(await page.getByLabel("Word", { exact: true }).inputValue(), word);
    assert.equal(await page.locator("i, #app script").count(), 0);
  };
  await visit("", check, { file: "tree.html" });
});
