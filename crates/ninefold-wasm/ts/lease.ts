/**
 * Searches that live in the engine's memory, where the garbage collector cannot see their weight.
 *
 * Nothing says when an iterator is abandoned, and finalizers wait until the program yields. So only
 * the newest searches are kept, and an older one that is wanted after all is made again.
 */

import { attempt } from "./error.js";

interface Freed {
  free(): void;
}

const MOST_KEPT = 32;

/** Oldest first. */
const kept = new Set<Freed>();

export class Lease<Search extends Freed> {
  readonly #open: () => Search;
  #search: Search | undefined;

  /** `open` makes the search, as far on as it has been followed. */
  constructor(open: () => Search) {
    this.#open = open;
    this.#search = open();
    kept.add(this);
    if (kept.size > MOST_KEPT) kept.values().next().value?.free();
  }

  /** One that is made again is left to its finalizer, so that no search is repeated twice. */
  get search(): Search {
    return (this.#search ??= this.#open());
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
