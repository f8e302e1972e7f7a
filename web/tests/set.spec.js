import { readFileSync } from "node:fs";

import { RULES, candidates, count, generate, inspect, link, solve } from "ninefold/engine";

import * as on from "./helpers.js";
import { EMPTY, PROPER, expect, test } from "./helpers.js";

const SMALL = ".".repeat(16);

async function begin(page, puzzle, tool) {
  await on.open(page, puzzle, "&view=set");
  await page.getByRole("grid").waitFor();
  if (tool) await use(page, tool);
}

const use = (page, tool) => page.getByLabel("Tool", { exact: true }).selectOption(tool);
const has = (page, line) => expect.poll(() => on.lineOf(page)).toBe(line);

test("clues are typed as a line of text is", async ({ page }) => {
  await begin(page, EMPTY);
  for (const key of ["5", "4", "Backspace", "3"]) await page.keyboard.press(key);
  await has(page, "53".padEnd(81, "."));
  await page.keyboard.type(`${PROPER.slice(2)}1`);
  await expect(page.getByRole("alert")).toContainText("last cell");
  await has(page, PROPER);
  await expect(on.verdict(page)).toHaveText("✓ One solution");
  await on.key(page, "r1c3", "5");
  await on.said(page, "r1c3", "5, given, wrong");
  await expect(on.verdict(page)).toHaveText("✗ Clues clash");
});

test("digits that clash on a large grid are called that", async ({ page }) => {
  await begin(page, ".".repeat(144));
  await page.keyboard.type("55");
  await expect(on.verdict(page)).toHaveText("✗ Clues clash");
});

test("each stroke brings the count and the true candidates, and is one undo", async ({ page }) => {
  await begin(page, SMALL, "thermo");
  await expect(on.verdict(page)).toHaveText("288 solutions");
  await on.drag(page, "r1c1", "r2c2", "r2c3");
  await use(page, "killer");
  await on.drag(page, "r4c3", "r4c4");
  await page.keyboard.type("7");
  const line = `${SMALL}~thermo:r1c1-r2c2-r2c3~killer=7:r4c3-r4c4`;
  await has(page, line);
  await expect(on.verdict(page)).toHaveText(`${count(line).count} solutions`);
  await on.said(page, "r1c1", "1, solved");
  await on.said(page, "r2c3", `notes ${candidates(line)[6].join(" ")}`);
  await page.reload();
  await on.press(page, "Undo");
  await has(page, `${SMALL}~thermo:r1c1-r2c2-r2c3`);
  await on.press(page, "Undo");
  await has(page, SMALL);
});

test("a rule that lacks something says what, and one that is drawn can be changed", async ({
  page,
}) => {
  await begin(page, SMALL, "sum");
  await on.drag(page, "r1c1", "r1c2");
  await expect(page.locator(".message")).toContainText(/Not in the puzzle yet.*needs a value/);
  await on.press(page, "4");
  for (const name of ["r1c2", "r2c1", "r1c1"]) await on.cell(page, name).click();
  await has(page, `${SMALL}~sum=4:r1c2-r2c1`);
  await on.press(page, "Rules");
  await page.getByRole("button", { name: /^Remove Sum cage/ }).click();
  await has(page, SMALL);
});

test("a rule of one cell that never got into the puzzle is not dropped in silence", async ({
  page,
}) => {
  await begin(page, SMALL, "sum");
  await on.cell(page, "r1c1").click();
  await use(page, "thermo");
  await expect(page.getByRole("alert")).toContainText("That rule is left out");
});

test("passing over a tool adds no rule, and unread rules are owned up to", async ({ page }) => {
  await begin(page, `${SMALL}~unread`, "diagonal");
  await expect(page.locator(".message")).toContainText("were not read");
  await use(page, "antiknight");
  await on.press(page, "Add");
  await has(page, `${SMALL}~unread~antiknight`);
});

/** A draft's rules, a tool, what is done with it, and the rules after that. */
const EDITS = [
  [
    "killer=3:r1c1-r1c2~killer=7:r3c3-r3c4",
    "killer",
    "r1c1 r3c3 5",
    "killer=3:r1c1-r1c2~killer=5:r3c3-r3c4",
  ],
  ["odd:r1c1-r2c2-r3c3", "odd", "r2c2 Delete", "odd:r1c1-r3c3"],
  ["sandwich=5:r1c1-r1c4", "sandwich", "r1c1-r1c3 2", "sandwich=2:r1c1-r1c4"],
  ["diagonal~thermo:r1c1-r1c2", "thermo", "r1c1 Delete", "diagonal"],
  ["diagonal~ratio:r1c1-r1c2", "ratio", "r1c2-r1c1 Delete", "diagonal"],
  ["diagonal", "sum", "r1c1-r1c2 1 0 Backspace Backspace Enter", "diagonal"],
  ["diagonal", "killer", "r4c4 Delete 7 r1c1-r1c2", "diagonal~killer=7:r1c1-r1c2"],
  ["diagonal", "difference", "r4c1-r4c3", "diagonal~difference:r4c1-r4c2"],
  ["diagonal", "thermo", "r2c1 Shift+ArrowLeft Shift+ArrowUp", "diagonal~thermo:r2c1-r1c1"],
  [
    "diagonal",
    "arrow",
    "r1c1-r1c4 2 r3c1-r3c3",
    "diagonal~arrow=2:r1c1-r1c2-r1c3-r1c4~arrow:r3c1-r3c2-r3c3",
  ],
];

for (const [before, tool, actions, after] of EDITS) {
  test(`with ${tool}, ${actions} does just what it seems to`, async ({ page }) => {
    await begin(page, `${SMALL}~${before}`, tool);
    for (const action of actions.split(" ")) {
      if (/^r\d/.test(action)) await on.drag(page, ...action.split("-"));
      else await page.keyboard.press(action);
    }
    await has(page, `${SMALL}~${after}`);
  });
}

/** Where each kind of rule is drawn on a 6×6, and what values suit those that need one. */
const STROKES = { marks: 1, area: 4, path: 4, pair: 2, ray: 2, none: 0 };
const VALUES = {
  ...{ weighted: "9_1_1_1_2", pair: "01".repeat(18), "all-pairs": "01".repeat(18) },
  ...{ "group-line": "112233", "group-squares": "112233" },
};

test("every rule can be drawn with the keyboard alone", async ({ page }) => {
  test.slow();
  const grid = ".".repeat(36);
  await begin(page, grid);
  for (const { name, cells, value } of RULES.filter((it) => it.name !== "jigsaw")) {
    await use(page, name);
    await page.locator("[role=gridcell][tabindex='0']").focus();
    const way = name === "little-killer" ? ["ArrowDown", "ArrowRight"] : ["ArrowRight"];
    for (let n = 0; n < STROKES[cells]; n++)
      for (const key of ["Space", ...way]) await page.keyboard.press(key);
    if (["number", "symbols"].includes(value) || VALUES[name])
      await page.keyboard.type(VALUES[name] ?? "4");
    if (cells === "none") await page.keyboard.press("Enter");
    await expect.poll(() => on.lineOf(page), name).toMatch(new RegExp(`^\\.+~${name}\\b[^~]*$`));
    if (cells === "marks") await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Delete");
    await has(page, grid);
    await on.cell(page, "r1c1").focus();
    await use(page, "givens");
    await on.cell(page, "r1c1").click();
  }
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 720 } });

  test("a finger draws, taps and gives values", async ({ page, context }) => {
    await begin(page, SMALL, "arrow");
    const screen = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await on.centreOf(page, "r1c1"));
    for (const name of ["r2c2", "r3c2"]) await touch("touchMove", await on.centreOf(page, name));
    await touch("touchEnd");
    await use(page, "sandwich");
    for (const name of ["r4c3", "r3c3"]) await on.cell(page, name).tap();
    await on.button(page, "5").tap();
    await has(page, `${SMALL}~arrow:r1c1-r2c2-r3c2~sandwich=5:r4c3-r1c3`);

    await begin(page, ".".repeat(256), "killer");
    await on.press(page, "Magnify");
    await touch("touchStart", await on.centreOf(page, "r6c6"));
    for (const name of ["r4c4", "r2c2"]) await touch("touchMove", await on.centreOf(page, name));
    await touch("touchEnd");
    await expect
      .poll(() => page.locator(".frame").evaluate((it) => it.scrollTop))
      .toBeGreaterThan(0);
    await has(page, ".".repeat(256));
  });
});

test("jigsaw regions are typed into cells, on a grid of prime size too", async ({ page }) => {
  await begin(page, SMALL);
  await on.choose(page);
  await page.getByLabel("Empty grid").selectOption("5");
  await use(page, "jigsaw");
  await on.drag(page, "r1c1", "r1c3", "r2c3", "r2c2");
  await page.keyboard.type("1");
  await has(page, `${".".repeat(25)}~jigsaw=${"111...11".padEnd(25, ".")}`);
  await on.key(page, "r5c5", "1");
  await expect(page.getByRole("alert")).toContainText("over 5 cells");
});

test("on request it says what is spare, the level and the path", async ({ page }) => {
  await begin(
    page,
    "342.............~thermo:r1c4-r2c4-r3c4~thermo:r2c1-r2c2-r3c2-r4c1~ratio:r1c3-r1c4",
  );
  const [message, ask] = [
    page.locator(".message"),
    (it) => page.getByLabel("Ask for").selectOption(it),
  ];
  await ask("spare");
  await expect(message).toContainText(/spared: r1c1, r1c2, r1c3.*ratio:r1c3-r1c4/);
  await ask("level");
  await expect(message).toContainText(/Level \d\.\d/);
  await on.deliver(page, "paste", on.CHAIN);
  await ask("path");
  await expect(message).toContainText(/Step 1 of \d+.*It takes: .*chain/);
  await on.press(page, "Next");
  await expect(page.locator(".entry").first()).toBeVisible();
});

test("a setter's link is pasted, played, and exported as a link and as pictures", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const [{ puzzle }] = generate(1, { rules: "killer,thermo", size: 6, seed: 3 });
  await begin(page, EMPTY);
  await on.deliver(page, "paste", link(puzzle));
  await expect(on.verdict(page)).toHaveText("✓ One solution");
  await on.choose(page, "Copy f-puzzles link");
  await expect(page.getByRole("alert")).toContainText("copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain("fpuzzles");
  expect(inspect(solve(copied)).values).toEqual(inspect(solve(puzzle)).values);
  const saved = async (name) =>
    readFileSync(await on.downloaded(page, () => on.choose(page, name)));
  expect(String(await saved("Save as SVG"))).toContain("Digits in a cage");
  expect((await saved("Save as PNG")).readUInt32BE(16)).toBe(1600);
  await on.choose(page, "Copy link to play");
  await expect(page.getByRole("alert")).toContainText("The link is copied");
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await on.choose(page, "Solve");
  await expect(on.verdict(page)).toHaveText("✓ Solved");
});

test("a search that does not end holds up neither the page nor the next answer", async ({
  page,
}) => {
  await begin(page, EMPTY);
  await page.route("**/solver-*", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "onmessage = () => { for (;;); }" }),
  );
  await page.reload();
  await expect(on.button(page, "Stop")).toBeVisible();
  await page.unrouteAll();
  await on.key(page, "r1c1", "5");
  await expect(on.verdict(page)).toContainText("About");
});
