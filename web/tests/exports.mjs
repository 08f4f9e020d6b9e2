import assert from "node:assert/strict";
import { test } from "node:test";
import { atStep, link, lopper, saved, see, visit, written } from "./browser.mjs";

const FOUR = { problem: "queens", n: 4 };

test("the whole search is saved as the command line writes it", () =>
  visit(link(FOUR, 3), async (page) => {
    await page.getByText("Share, embed").click();
    await page.getByLabel("What to save").selectOption("whole");
    const table = lopper(["trace", "queens", "4", "--format", "table", "--to", "csv"]);
    assert.equal(await saved(page, "Table of calls as .csv"), `\ufeff${table}`);
    assert.doesNotMatch(await saved(page, "Picture as .svg"), /var\(/);
    assert.equal((await saved(page, "Picture as .png")).slice(1, 4), "PNG");
    await page.getByLabel("Caption").uncheck();
    for (const label of ["Show the instance", "Leave labels blank", "Hide killed nodes"]) {
      await page.getByLabel(label).check();
    }
    const flags = ["--no-caption", "--instance", "--blank", "--hide-killed"];
    lopper(["tree", "queens", "4", ...flags, "-o", "exam.svg"]);
    assert.equal(await saved(page, "Tree as .svg"), written("exam.svg"));
  }));

test("a tree is saved as it stands on screen, and a comparison has both its runs", () =>
  visit(link(FOUR, 3), async (page) => {
    await atStep(page, 3);
    await page.getByText("Share, embed").click();
    const edges = async () => (await saved(page, "Tree as .svg")).match(/>x\d = \d</g).length;
    assert.equal(await edges(), 3);
    await page.getByLabel("Two runs side by side").check();
    await see(page.locator(".runs"), "Breadth first (FIFO)");
    await page.getByRole("slider").fill("4");
    assert.equal(await edges(), 4 + 3);
    assert.match(await saved(page, "Picture as .svg"), /Depth first.*Breadth first/s);
    assert.equal((await saved(page, "Tree as .png")).slice(1, 4), "PNG");
  }));
