/** Questions about one puzzle. Each throws a `NinefoldError` where it has no answer. */

import { cellLike, like, toText } from "./convert.js";
import { engine } from "./engine.js";
import { NinefoldError, attempt, limitOf, only, timeoutOf } from "./error.js";
import { follow } from "./lease.js";
import type * as T from "./types.js";

export const VERDICTS = [
  "unique",
  "multiple",
  "unsolvable",
  "invalid",
  "unreadable",
  "unknown",
] as const;

/** The solution, having proved that there is no other. */
export function solve<P extends T.Puzzle>(puzzle: P, options?: T.Timed): T.Like<P> {
  return like(
    puzzle,
    attempt(() => engine.solve(toText(puzzle), false, timeoutOf(options))),
  );
}

/** A solution, with no search for a second. */
export function solveFirst<P extends T.Puzzle>(puzzle: P, options?: T.Timed): T.Like<P> {
  return like(
    puzzle,
    attempt(() => engine.solve(toText(puzzle), true, timeoutOf(options))),
  );
}

/** Fills a board with the first solution found. On an error the board is untouched. */
export function solveInPlace(board: T.Board): void {
  const isRow = (row: unknown) => Array.isArray(row) && !Object.isFrozen(row);
  if (!Array.isArray(board) || !board.every(isRow)) {
    throw new NinefoldError(
      "unreadable",
      "a board is an array of rows, each an array that can change",
    );
  }
  if (new Set<unknown>(board).size !== board.length) {
    throw new NinefoldError("unreadable", "two rows of the board are the same array");
  }
  const line = attempt(() => engine.solve(toText(board), true));
  board.forEach((row: (string | number)[], n) => {
    for (let col = 0; col < row.length; col++)
      row[col] = cellLike(row[col], line, n * row.length + col);
  });
}

/** Whether there is exactly one solution, and if not, why. */
export function check(puzzle: T.Puzzle, options?: T.Timed): T.Verdict {
  return VERDICTS[attempt(() => engine.check(toText(puzzle), timeoutOf(options)))] ?? "unknown";
}

/** The number of solutions, up to a limit. */
export function count(puzzle: T.Puzzle, options: T.Limited = {}): T.Count {
  const limit = limitOf(only(options, "limit", "timeout").limit);
  const count = attempt(() => engine.count(toText(puzzle), limit, options.timeout));
  return { count, complete: count < limit };
}

/** Every solution, in no fixed order, found as it is asked for. */
export function* solutions<P extends T.Puzzle>(puzzle: P, options?: T.Timed): Generator<T.Like<P>> {
  const [text, timeout] = [toText(puzzle), timeoutOf(options)];
  yield* follow(
    () => new engine.Solutions(text, timeout),
    (search) => search.advance(),
    (line) => [like(puzzle, line)],
  );
}

/** How hard a 9×9 puzzle is. */
export function rate(puzzle: T.Puzzle, options?: T.Timed): T.Grade {
  return JSON.parse(attempt(() => engine.rate(toText(puzzle), timeoutOf(options)))) as T.Grade;
}

/** The simplest next step from a 9×9 position. */
export function hint(position: T.Puzzle, options: T.HintOptions = {}): T.Hint {
  const { givens, marks, timeout } = only(options, "givens", "marks", "timeout");
  const set = givens === undefined ? undefined : toText(givens);
  const ask = () => engine.hint(toText(position), set, marks && JSON.stringify(marks), timeout);
  return JSON.parse(attempt(ask)) as T.Hint;
}

/** Every step to the solution of a 9×9 puzzle. */
export function explain(puzzle: T.Puzzle, options?: T.Timed): T.Step[] {
  return JSON.parse(attempt(() => engine.explain(toText(puzzle), timeoutOf(options)))) as T.Step[];
}

/** The puzzle with no clue to spare, keeping a symmetry if asked. */
export function minimize<P extends T.Puzzle>(
  puzzle: P,
  options: T.Timed & { symmetry?: T.Symmetry } = {},
): T.Like<P> {
  const { symmetry, timeout } = only(options, "symmetry", "timeout");
  return like(
    puzzle,
    attempt(() => engine.minimize(toText(puzzle), symmetry, timeout)),
  );
}

/** A grid's shape, values, legal digits and conflicts. */
export function inspect(puzzle: T.Puzzle): T.Inspection {
  return JSON.parse(attempt(() => engine.inspect(toText(puzzle)))) as T.Inspection;
}
