// Times the Interactive Sudoku Solver of a checkout, from text to answer.
// Usage: node bench/iss.js CHECKOUT check|candidates SECONDS < PUZZLES
// For each line it prints the milliseconds, and the answer: a verdict, or the number of candidates.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [checkout, job, seconds] = process.argv.slice(2);
globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const load = (path) => import(pathToFileURL(resolve(checkout, path)));
const { SudokuParser } = await load("js/sudoku_parser.js");
const { SudokuBuilder } = await load("js/solver/sudoku_builder.js");

const TIMED_OUT = Symbol("timed out");

function answer(text, limit) {
  const start = performance.now();
  const solver = SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(text)));
  solver.setProgressCallback(() => {
    if (performance.now() - start > limit) throw TIMED_OUT;
  }, 13);
  try {
    const found =
      job === "check"
        ? ["unsolvable", "unique", "multiple"][solver.countSolutions(2)]
        : solver.solveAllPossibilities(1).filter(Boolean).length;
    return [performance.now() - start, found];
  } catch (thrown) {
    if (thrown !== TIMED_OUT) throw thrown;
    return [limit, "unknown"];
  }
}

const puzzles = readFileSync(0, "utf8").split("\n").filter(Boolean);
// The first pass warms the compiler. A quick puzzle then counts with its best of three more.
let results = puzzles.map((text) => answer(text, 1000 * seconds));
for (let pass = 0; pass < 3; pass++) {
  results = results.map((best, n) => {
    const next = best[0] < 500 ? answer(puzzles[n], 1000 * seconds) : best;
    return next[0] < best[0] ? next : best;
  });
}
console.log(results.map((result) => result.join(" ")).join("\n"));
