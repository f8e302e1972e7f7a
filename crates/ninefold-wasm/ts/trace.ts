/** Backtracking, step by step. */

import { engine } from "#engine";

import { toText } from "./convert.js";
import { attempt, only, whole } from "./error.js";
import type * as T from "./types.js";

/** A proper 4×4 on which `"first-blank"` must backtrack. */
export const DEMONSTRATION: string = engine.demonstration();

function begin(puzzle: T.Puzzle, options: T.TraceOptions) {
  const { strategy, rejections = false } = only(options, "strategy", "rejections");
  return attempt(() => new engine.Trace(toText(puzzle), strategy, rejections));
}

/** The events of a search for the first solution, found as they are asked for. */
export function* trace(puzzle: T.Puzzle, options: T.TraceOptions = {}): Generator<T.TraceEvent> {
  const search = begin(puzzle, options);
  try {
    for (let events; (events = JSON.parse(search.take(256)) as T.TraceEvent[]).length;)
      yield* events;
  } finally {
    search.free();
  }
}

/** A search that can be wound to any step, forwards or back, in bounded memory. */
export class Player {
  /** The lines that `Frame.line` points into. */
  readonly pseudocode: string[];
  readonly #player: InstanceType<typeof engine.Player>;

  constructor(puzzle: T.Puzzle, options: T.TraceOptions = {}) {
    const search = begin(puzzle, options);
    this.pseudocode = search.pseudocode().split("\n");
    this.#player = new engine.Player(search);
  }

  /** The search after a step, or at its end if that comes first. Step 0 is the puzzle. */
  seek(step: number): T.Frame {
    return JSON.parse(this.#player.seek(whole("step", step))) as T.Frame;
  }

  /** The number of steps in the whole search, or `null` if there are more than `limit`. */
  length(limit: number): number | null {
    return this.#player.length(whole("limit", limit)) ?? null;
  }

  /** Gives back its memory now, rather than when it is collected. */
  free(): void {
    this.#player.free();
  }
}
