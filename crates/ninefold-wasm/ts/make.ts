/** Reading, generating and printing. */

import { toText } from "./convert.js";
import { engine } from "./engine.js";
import { NinefoldError, attempt, only, whole } from "./error.js";
import type * as T from "./types.js";

/** The puzzles that are made at a time, so that the engine's memory stays small. */
const BLOCK = 8192;

function decode(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 2).join();
  return new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark]).decode(bytes);
}

/** Every puzzle in some text, or in the bytes of a file, in any format that the command reads. */
export function read(
  source: string | Uint8Array | ArrayBuffer,
  options: T.ReadOptions = {},
): T.PuzzleRecord[] {
  const bytes = new TextEncoder().encode(
    typeof source === "string" ? toText(source) : decode(new Uint8Array(source)),
  );
  const settled = JSON.stringify({ ...options, column: options.column?.toString() });
  return JSON.parse(attempt(() => engine.read(bytes, settled))) as T.PuzzleRecord[];
}

/** A seed for a caller who gives none. */
export function drawn(): number {
  return Math.floor(Math.random() * 2 ** 48);
}

/** The number that a seed stands for. */
export function keyOf(seed: T.Seed): bigint {
  if (typeof seed === "string") return engine.seedOf(seed);
  const key = typeof seed === "bigint" ? seed : BigInt(whole("seed", seed));
  if (key !== BigInt.asUintN(64, key)) throw new NinefoldError(null, "seed must fit 64 bits");
  return key;
}

/** A value or a pair, as the two ends of a range. */
export function ends(span: number | readonly number[] | undefined) {
  return typeof span === "number" ? [span, span] : span;
}

/**
 * Puzzles to order, each with exactly one solution. If the wait for one more passes `timeout`, the
 * list ends early.
 */
export function generate(count = 1, options: T.GenerateOptions = {}): T.Generated[] {
  const { seed = drawn(), start = 0, needs = [], timeout, ...rest } = options;
  const key = keyOf(seed);
  const order = JSON.stringify({
    ...rest,
    needs: [needs].flat(),
    rules: [rest.rules ?? []].flat().join(),
    rating: ends(rest.rating),
    clues: ends(rest.clues),
  });
  const [made, end] = [
    [] as T.Generated[],
    whole("start", start) + whole("count", count, 10_000_000),
  ];
  let first = start;
  do {
    const wanted = Math.min(BLOCK, end - first);
    const json = attempt(() => engine.generate(key, BigInt(first), wanted, order, timeout));
    for (const [puzzle, solution, grade] of JSON.parse(json) as [
      string,
      string,
      T.Grade | null,
    ][]) {
      made.push({ puzzle, solution, grade, seed, index: start + made.length });
    }
    first += wanted;
  } while (first < end && first === start + made.length);
  return made;
}

/** A PDF of numbered puzzles, with their answers at the back. Each must have exactly one solution. */
export function booklet(puzzles: Iterable<T.Puzzle>, options: T.BookletOptions = {}): Uint8Array {
  const layout = JSON.stringify({
    ...options,
    title: options.title?.normalize(),
    timeout: undefined,
  });
  return attempt(() => engine.booklet(Array.from(puzzles, toText), layout, options.timeout));
}

/** One grid as an SVG picture, or its answer. */
export function svg(puzzle: T.Puzzle, options: { title?: string; answer?: boolean } = {}): string {
  only(options, "title", "answer");
  return attempt(() =>
    engine.svg(toText(puzzle), options.title?.normalize(), options.answer ?? false),
  );
}
