/**
 * Searches that live in the engine's memory, where the garbage collector cannot see their weight.
 *
 * Nothing says when an iterator is abandoned, and finalizers wait until the program yields. So a
 * search that has lain idle is freed, and is made again if it is wanted after all. Idleness is counted
 * in new searches, since only those make the memory grow.
 */

import { attempt } from "./error.js";

interface Freed {
  free(): void;
}

/** The number of new searches that an idle one outlasts at first, and between two sweeps. */
const PATIENCE = 32;

const kept = new Set<Lease<Freed>>();

/** The number of searches that have been begun. */
let now = 0;

export class Lease<Search extends Freed> {
  readonly #open: () => Search;
  #search: Search | undefined;
  #used = ++now;
  #patience = PATIENCE;

  /** `open` makes the search, as far on as it has been followed. */
  constructor(open: () => Search) {
    if (now % PATIENCE === 0) {
      for (const lease of kept) if (now - lease.#used > lease.#patience) lease.free();
    }
    this.#open = open;
    this.#search = open();
    kept.add(this);
  }

  get search(): Search {
    if (!this.#search) {
      this.#search = this.#open();
      kept.add(this);
      // It now outlasts twice this pause, so searches that take turns are not repeated at each turn.
      this.#patience = Math.max(this.#patience, 2 * (now - this.#used));
    }
    this.#used = now;
    return this.#search;
  }

  free(): void {
    kept.delete(this);
    this.#search?.free();
    this.#search = undefined;
  }
}

/** The items of a search. `advance` gives the next piece of its output, or nothing at its end. */
export function* follow<Search extends Freed, Item>(
  open: () => Search,
  advance: (search: Search) => string | undefined,
  itemsOf: (piece: string) => Item[],
): Generator<Item> {
  let taken = 0;
  const resume = () => {
    const search = open();
    for (let piece = 0; piece < taken; piece++) advance(search);
    return search;
  };
  const lease = attempt(() => new Lease(resume));
  try {
    for (let piece; (piece = attempt(() => advance(lease.search)));) {
      taken++;
      yield* itemsOf(piece);
    }
  } finally {
    lease.free();
  }
}
