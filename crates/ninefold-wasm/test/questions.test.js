// The table of cases that every interface runs, and what else all questions share.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as nf from "ninefold";

const text = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const CASES = text("../../ninefold/tests/data/cases.jsonl").trim().split("\n");

/** The field that a call returns alone. */
const FIELDS = {
  solve: "solution",
  check: "verdict",
  minimize: "minimal",
  explain: "steps",
  candidates: "candidates",
  spare: "spare",
  link: "link",
  level: "level",
  neighbours: "neighbours",
  guesses: "guesses",
  steps: "steps",
};

function compare({ question, expect }, { ok, value, ...failure }) {
  const found = !ok ? failure : question in FIELDS ? { [FIELDS[question]]: value } : value;
  const keys = Object.keys(expect);
  // An answer stands for its verdict.
  const hasAnswer = ok && keys.some((key) => key !== "verdict" && key !== "cause");
  for (const key of keys.filter((key) => !hasAnswer || key !== "verdict")) {
    assert.deepEqual(found[key], expect[key], key);
  }
}

function outcome(call) {
  try {
    return { ok: true, value: call() };
  } catch (error) {
    assert.ok(error instanceof nf.NinefoldError, error);
    return { ok: false, verdict: error.verdict, cause: error.message };
  }
}

for (const [index, line] of CASES.entries()) {
  const own = JSON.parse(line);
  const { question, puzzle, options } = own;

  test(`case ${index + 1}: ${question}`, () => {
    const { first, ...rest } = options;
    compare(
      own,
      outcome(() => nf[first ? "solveFirst" : question](puzzle, rest)),
    );
  });

  test(`case ${index + 1}: ${question}Many`, () => {
    const found = nf[`${question}Many`](Array(40).fill(["oops", puzzle]).flat(), options);
    assert.equal(found.length, 80);
    for (const [row, it] of found.entries()) {
      if (row % 2 === 0) assert.equal(it.verdict ?? it, "unreadable");
      else compare(own, question === "check" ? { ok: true, value: it } : it);
    }
  });
}

test("the types have the engine's names", () => {
  const lists = { Verdict: nf.VERDICTS, Band: nf.BANDS, Symmetry: nf.SYMMETRIES };
  for (const [type, names] of Object.entries(lists)) {
    const [union] = text("../ts/types.ts").match(new RegExp(`type ${type} =[^;]*`));
    assert.deepEqual(
      union.match(/"\w+"/g).map((it) => JSON.parse(it)),
      names,
    );
  }
  assert.ok(nf.TECHNIQUES.includes("x-wing"));
});

test("the manual's examples run", () => {
  const examples = [
    ...(text("../../../docs/javascript.md") + text("../../../docs/players.md")).matchAll(
      /```js\n([^]*?)```/g,
    ),
  ];
  assert.notEqual(examples.length, 0);
  for (const [, input] of examples) {
    execFileSync("node", ["--input-type=module"], { input, cwd: new URL(".", import.meta.url) });
  }
});
