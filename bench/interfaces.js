// The JavaScript side of `ninefold-bench --only interfaces`, which says what this takes and prints.

import { readFileSync } from "node:fs";

import * as nf from "ninefold";

const [file, ...jobs] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").trim().split("\n");

/** For each job: the single call, the batch, and what an answer adds to the sum. */
const CALLS = {
  solve: [(line) => nf.solve(line), nf.solveMany, (solution) => Number(solution[0])],
  check: [(line) => nf.check(line), nf.checkMany, (verdict) => Number(verdict === "unique")],
  count: [(line) => nf.count(line), nf.countMany, ({ count }) => count],
  rate: [(line) => nf.rate(line), nf.rateMany, ({ rating }) => Math.round(10 * rating)],
  generate: [
    (_, start) => nf.generate(1, { seed: 1, start })[0],
    ({ length }) => nf.generate(length, { seed: 1 }),
    ({ solution }) => Number(solution[0]),
  ],
};

function report(name, puzzles, job, value) {
  let [best, sum] = [Infinity, 0];
  for (let pass = 0; pass < 3; pass++) {
    const start = performance.now();
    const answers = job(puzzles);
    best = Math.min(best, performance.now() - start);
    sum = answers.reduce((total, answer) => total + value(answer.value ?? answer), 0);
  }
  console.log(`${name}-strings ${best / 1000 / puzzles.length} ${sum}`);
}

for (const [job, count, few] of jobs.map((argument) => argument.split(":"))) {
  const [one, many, value] = CALLS[job];
  report(`${job}-one`, lines.slice(0, few), (puzzles) => puzzles.map(one), value);
  report(`${job}-many`, lines.slice(0, count), many, value);
}
