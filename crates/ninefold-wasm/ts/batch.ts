/** Questions about many puzzles: several times faster than a loop. A bad puzzle costs only its own answer. */

import { like, toText } from "./convert.js";
import { engine } from "./engine.js";
import { NinefoldError, attempt, limitOf, only, timeoutOf } from "./error.js";
import { VERDICTS } from "./single.js";
import type * as T from "./types.js";

/** The puzzles that cross at a time: enough to fill the lanes, in a few megabytes. */
const BLOCK = 8192;

/** An empty text is unreadable too. */
function textOrNothing(puzzle: T.Puzzle): string {
  try {
    const text = toText(puzzle);
    return text.includes("\0") ? "" : text;
  } catch (error) {
    if (error instanceof NinefoldError) return "";
    throw error;
  }
}

function each<P extends T.Puzzle, A>(
  puzzles: Iterable<P>,
  ask: (texts: Uint8Array) => Uint8Array,
  answer: (line: string, puzzle: P) => A,
): A[] {
  if (typeof puzzles === "string") {
    throw new NinefoldError(null, "a batch is a list of puzzles: read() finds those of a text");
  }
  const [all, answers] = [Array.from(puzzles), [] as A[]];
  for (let start = 0; start < all.length; start += BLOCK) {
    const block = all.slice(start, start + BLOCK);
    const texts = new TextEncoder().encode(block.map(textOrNothing).join("\0"));
    const lines = new TextDecoder().decode(attempt(() => ask(texts))).split("\n");
    block.forEach((puzzle, index) => answers.push(answer(lines[index] ?? "", puzzle)));
  }
  return answers;
}

/** A line that starts with a small letter is a verdict. */
function outcome<P, A>(value: (line: string, puzzle: P) => A) {
  return (line: string, puzzle: P): T.Outcome<A> => {
    const verdict = line < "a" ? undefined : VERDICTS.find((name) => name === line);
    return verdict && verdict !== "unique"
      ? { ok: false, verdict }
      : { ok: true, value: value(line, puzzle) };
  };
}

/** `solve` for each puzzle, or with `first`, `solveFirst`. */
export function solveMany<P extends T.Puzzle>(
  puzzles: Iterable<P>,
  options: T.Timed & { first?: boolean } = {},
): T.Outcome<T.Like<P>>[] {
  const { first = false, timeout } = only(options, "first", "timeout");
  const answer = outcome((line, puzzle: P) => like(puzzle, line));
  return each(puzzles, (texts) => engine.solveMany(texts, first, timeout), answer);
}

/** `check` for each puzzle. */
export function checkMany(puzzles: Iterable<T.Puzzle>, options?: T.Timed): T.Verdict[] {
  return each(
    puzzles,
    (texts) => engine.checkMany(texts, timeoutOf(options)),
    (line) => line as T.Verdict,
  );
}

/** `count` for each puzzle. */
export function countMany(
  puzzles: Iterable<T.Puzzle>,
  options: T.Limited = {},
): T.Outcome<T.Count>[] {
  const limit = limitOf(only(options, "limit", "timeout").limit);
  const answer = outcome((line) => ({ count: Number(line), complete: Number(line) < limit }));
  return each(puzzles, (texts) => engine.countMany(texts, limit, options.timeout), answer);
}

/** `rate` for each puzzle. */
export function rateMany(puzzles: Iterable<T.Puzzle>, options?: T.Timed): T.Outcome<T.Grade>[] {
  const answer = outcome((line) => JSON.parse(line) as T.Grade);
  return each(puzzles, (texts) => engine.rateMany(texts, timeoutOf(options)), answer);
}
