/** The engine's side of the page. Nothing else imports the package's code. */

import * as ninefold from "ninefold";
import type { BookletOptions, GenerateOptions, Strategy } from "ninefold";

let players: ninefold.Player[] = [];

const { check, generate, hint, inspect, rate, read, solveFirst, booklet } = ninefold;

const calls = {
  ...{ check, generate, hint, inspect, rate, read, booklet },
  solveFirst: (puzzle: string) => inspect(solveFirst(puzzle)).values,
  demonstration: () => ninefold.DEMONSTRATION,
  newBooklet(count: number, order: GenerateOptions, layout: BookletOptions) {
    // A title that cannot be printed should not cost the wait for the puzzles.
    booklet([ninefold.DEMONSTRATION], layout);
    const made = generate(count, order);
    return {
      pdf: booklet(
        made.map(({ puzzle }) => puzzle),
        layout,
      ),
      seed: made[0]?.seed,
    };
  },
  /** Starts a search for each strategy, and gives its pseudocode. */
  watch(puzzle: string, strategies: Strategy[], rejections: boolean) {
    for (const player of players.splice(0)) player.free();
    players = strategies.map((strategy) => new ninefold.Player(puzzle, { strategy, rejections }));
    return players.map((player) => player.pseudocode);
  },
  seek: (step: number) => players.map((player) => player.seek(step)),
  lengths: (limit: number) => players.map((player) => player.length(limit)),
};

export type Calls = typeof calls;
export type Reply = { result: unknown } | { error: string };

onmessage = ({ data: [name, args] }: MessageEvent<[keyof Calls, unknown[]]>) => {
  try {
    postMessage({ result: (calls[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
