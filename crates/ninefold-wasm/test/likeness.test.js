import assert from "node:assert/strict";
import { test } from "node:test";

import * as nf from "ninefold";

const made = nf.generate(20, { seed: 1 });
const puzzles = made.map((it) => it.puzzle);
const values = (outcomes) => outcomes.map((it) => it.value);

test("a shuffle keeps the class, and its seed moves the solution", () => {
  const moved = values(nf.shuffleMany(puzzles, { seed: 5 }));
  const solutions = made.map((it) => it.solution);
  assert.deepEqual(values(nf.solveMany(moved)), values(nf.shuffleMany(solutions, { seed: 5 })));
  assert.equal(nf.shuffle(puzzles[0], 3, { seed: 5 })[0], moved[0]);
  assert.equal(new Set(nf.shuffle(puzzles[0], 9000)).size, 9000);
  const kept = nf.dedupe([...puzzles, ...moved, "oops"], { against: [moved[0]] });
  assert.equal(kept.pop().verdict, "unreadable");
  assert.deepEqual(
    values(kept),
    Array.from(kept, (_, row) => row > 0 && row < 20),
  );
  assert.throws(() => nf.dedupe(puzzles, { against: ["oops"] }), /against\[0\]/);
});

test("a hunt can be saved, and gives up in time", () => {
  const take = (hunt, count) => Array.from({ length: count }, () => hunt.find());
  const hunt = new nf.Hunt({ clues: 19, seed: 1 });
  const known = take(hunt, 5).map((it) => it.puzzle);
  const resumed = new nf.Hunt({ clues: 19, saved: hunt.save(), known });
  assert.deepEqual(take(resumed, 10), take(hunt, 10));
  assert.equal(known[0].replaceAll(".", "").length, 19);
  assert.equal(new nf.Hunt({ rating: [11.9, 12] }).find({ timeout: 0.1 }), null);
  assert.throws(() => new nf.Hunt({ clues: 16 }), nf.NinefoldError);
});

test("a booklet warns of equivalent puzzles", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  nf.booklet(nf.shuffle(puzzles[0], 2));
  assert.match(warn.mock.calls[0].arguments[0], /puzzle 2 .* equivalent to puzzle 1/);
});

test("a seed gives the command's shuffle", () => {
  const puzzle =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  assert.equal(
    nf.shuffle(puzzle, 3, { seed: 7 })[2],
    ".2....68.938....4......72.12.5.9..3..1..6..7..7..2..5.384.7.....6..45......2.87..",
  );
});
