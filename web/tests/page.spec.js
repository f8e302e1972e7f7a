import { execFileSync } from "node:child_process";

import { test as base, expect } from "@playwright/test";

const PROPER = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/** It needs chains. */
const CHAIN = ".81..4.....9..1..72..35........1.56.4.......8.35.6........76..11..2..8.....1..24.";
/** JPF's "Easter Monster", which takes long to rate. */
const MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

/** No test may meet an error in the page, or a request to anywhere else. */
const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page
      .context()
      .on("request", (request) => request.url().includes(baseURL) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

const cell = (page, name) => page.locator(`#board [aria-label^="${name},"]`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const said = (page, name, label) =>
  expect(cell(page, name)).toHaveAttribute("aria-label", `${name}, ${label}`);

async function open(page, puzzle, more = "") {
  await page.goto(`/#p=${puzzle}${more}`);
  await expect(page.locator("#verdict")).toHaveText(/[✓✗]/);
}

/** Sends the page a paste or a drop. */
function deliver(page, type, text) {
  return page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text", text);
      else data.items.add(new File([text], "puzzles.csv"));
      const Kind = type === "paste" ? ClipboardEvent : DragEvent;
      document.body.dispatchEvent(
        new Kind(type, { clipboardData: data, dataTransfer: data, bubbles: true }),
      );
    },
    [type, text],
  );
}

test("a puzzle is made to order, and its address shares it", async ({ page }) => {
  await page.goto("/");
  await expect(page.locator("#rating")).toContainText("Medium");
  await page.getByLabel("Difficulty").selectOption("fiendish");
  await press(page, "New puzzle");
  await expect(page.locator("#rating")).toContainText("Fiendish");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.locator("#board")).toHaveText(await page.locator("#board").textContent());
});

test("a typed puzzle is judged as it is typed", async ({ page }) => {
  await open(page, PROPER);
  await press(page, "Type your own");
  await expect(page.locator("#verdict")).toHaveText("✗ Several solutions");
  await page.keyboard.type("55");
  await said(page, "r1c2", "5, given, wrong");
  await expect(page.locator("#verdict")).toHaveText("✗ Clues clash");
  await cell(page, "r1c1").click();
  await page.keyboard.type(PROPER);
  await expect(page.locator("#rating")).toHaveText("1.2 Easy");
  expect(page.url()).toContain(PROPER);
});

test("any format can be pasted or dropped, and a bad record is named", async ({ page }) => {
  await open(page, MONSTER);
  await deliver(
    page,
    "paste",
    JSON.stringify([
      [0, 0, 2, 0],
      [0, 4, 0, 0],
      [0, 0, 1, 0],
      [0, 2, 0, 0],
    ]),
  );
  await expect(page.locator("#board [role=gridcell]")).toHaveCount(16);
  await deliver(page, "drop", `id;Puzzle\r\n1;${PROPER}\r\n2;${PROPER.slice(1)}\r\n`);
  await expect(page.locator("#place")).toHaveText("1 of 2");
  await said(page, "r1c1", "5, given");
  await press(page, "Next puzzle");
  await expect(page.getByRole("alert")).toContainText("Line 3: found 80 cells");
  await deliver(page, "paste", `${MONSTER}~diagonal`);
  await expect(page.getByRole("alert")).toContainText("classic puzzles only");
  await said(page, "r1c1", "5, given");
  await page.goto("/#p=<img src=x onerror=alert(1)>");
  await expect(page.getByRole("alert")).toContainText("no puzzle");
});

test("it is played by keyboard, with notes, undo, and hints that find mistakes", async ({
  page,
}) => {
  await open(page, PROPER);
  for (const key of ["ArrowRight", "ArrowRight", "Shift+Digit1", "Shift+Digit4"])
    await page.keyboard.press(key);
  await said(page, "r1c3", "notes 1 4");
  await page.keyboard.type("1?");
  await expect(page.locator("#advice-text")).toHaveText("Go back: r1c3 is not 1.");
  await page.keyboard.press("Control+z");
  await said(page, "r1c3", "notes 1 4");
  await page.reload();
  await said(page, "r1c3", "notes 1 4");
  await page.keyboard.type("?");
  await expect(page.locator("#advice-text")).toHaveText("In box 2, 8 fits only in r1c6.");
  await press(page, "Apply");
  await said(page, "r1c6", "8");
  await press(page, "Solve");
  await expect(page.locator("#verdict")).toHaveText("✓ Solved");
});

test("hints lead to the end, and draw their chains", async ({ page }) => {
  await open(page, CHAIN);
  let drawn = 0;
  while ((await page.locator("#verdict").textContent()) !== "✓ Solved") {
    await press(page, "Hint");
    await expect(page.locator("#advice-rating")).toBeVisible();
    drawn += await page.locator("#board .link").count();
    await press(page, "Apply");
    await expect(page.locator("#advice")).toBeHidden();
  }
  expect(drawn).toBeGreaterThan(3);
});

test("the strategies race, and the scrubber winds both ways", async ({ page }) => {
  await open(page, PROPER, "&view=watch");
  await expect(page.locator("#position")).toHaveText("Step 0 of 8,366");
  await page.getByRole("slider").fill("8366");
  await expect(page.locator(".backtracks")).toHaveText(["4,157", "0"]);
  await page.getByLabel("Strategy").selectOption("first-blank");
  await page.getByLabel("Puzzle to watch").selectOption("small");
  await expect(page.locator("#position")).toHaveText("Step 0 of 29");
  await page.getByLabel("Speed").selectOption("100");
  await page.locator("#run").click();
  await expect(page.locator(".result")).toHaveText("Solved at step 29");
  await press(page, "Step back");
  await expect(page.locator(".code [aria-current]")).toContainText("place it in cell");
});

test("keys reach a view after a click on its tab", async ({ page }) => {
  await open(page, PROPER);
  await page.getByRole("tab", { name: "Watch" }).click();
  await expect(page.locator("#position")).toContainText("Step 0 of");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#position")).toContainText("Step 1 of");
});

test("pencil marks can be the puzzle, and looking at the clues keeps the game", async ({
  page,
}) => {
  await open(
    page,
    [...PROPER]
      .map((it) => "123456789".replace(/./g, (digit) => (it === "." || it === digit ? digit : ".")))
      .join(""),
  );
  await cell(page, "r1c3").click();
  await page.keyboard.type("1?");
  await expect(page.locator("#advice-text")).toHaveText("Go back: r1c3 is not 1.");
  await press(page, "Solve");
  await expect(page.locator("#verdict")).toHaveText("✓ Solved");
  await deliver(page, "paste", PROPER);
  await said(page, "r1c3", "empty");
  for (const name of ["4", "Edit clues", "Done"]) await press(page, name);
  await said(page, "r1c3", "4");
});

test("a booklet is downloaded", async ({ page }) => {
  await open(page, PROPER, "&view=print");
  await page.getByLabel("Title").fill("Café <&(");
  const download = page.waitForEvent("download");
  await press(page, "Download PDF");
  const text = execFileSync("pdftotext", [await (await download).path(), "-"], {
    encoding: "utf8",
  });
  expect(text.split("Café <&(")).toHaveLength(1 + 6 + 2);
});

test("a long job leaves the page alive, and can be cancelled", async ({ page }) => {
  await open(page, PROPER, "&view=print");
  await page.getByLabel("How many").fill("20000");
  await page.getByLabel("Band").selectOption("fiendish");
  await press(page, "Download PDF");
  await page.getByRole("tab", { name: "Play" }).click();
  await press(page, "Cancel");
  await expect(page.locator("#busy")).toBeHidden();
  await press(page, "Hint");
  await expect(page.locator("#advice-title")).toHaveText("Hidden single");
});

test("it fits a phone, in the dark", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, PROPER);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(19, 21, 27)");
  for (const name of ["Watch", "Print", "Play"]) {
    await page.getByRole("tab", { name }).click();
    await expect(page.locator(".racer")).toHaveCount(2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  await cell(page, "r1c3").click();
  await press(page, "4");
  await said(page, "r1c3", "4");
});

test("it carries its licences", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Licences" }).click();
  await expect(page.locator("pre")).toContainText(/Open Sans[^]*MiniSat/);
});
