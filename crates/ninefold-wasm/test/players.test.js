// Levels, and the loops that an app makes with hints.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as nf from "ninefold";

const [{ puzzle, solution }] = nf.generate(1, { level: 7, seed: "2027-01-04" });

test("a level is made to order from any text", () => {
  assert.equal(Math.floor(nf.level(puzzle)), 7);
  assert.equal(nf.generate(1, { seed: "7" })[0].puzzle, nf.generate(1, { seed: 7 })[0].puzzle);
});

test("steps can be applied one at a time", () => {
  let game = { position: puzzle };
  for (let step; (step = nf.hint(game.position, { marks: game.marks, givens: puzzle }).step);) {
    game = nf.apply(game.position, step, { marks: game.marks });
  }
  assert.equal(game.position, solution);
});
