import type { Verdict } from "./types.js";

/** Every error of this package. Its message names the cause. */
export class NinefoldError extends Error {
  override name = "NinefoldError";
  /** What is wrong with the puzzle; `null` if the fault is in the call. */
  readonly verdict: Verdict | null;

  constructor(verdict: Verdict | null, message: string) {
    super(message);
    this.verdict = verdict;
  }
}

/** Calls the engine, which throws its errors as JSON text. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    throw new NinefoldError(...(JSON.parse(thrown) as [Verdict | null, string]));
  }
}

/** A whole number that is not negative. Anything else would wrap on its way into the engine. */
export function whole(name: string, value: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new NinefoldError(null, `${name} must be a whole number from 0 to ${String(most)}`);
}

/** The limit of a count, as the engine takes it. */
export function limitOf(limit = 1_000_000): number {
  return limit === 0 || limit === Infinity ? Infinity : whole("limit", limit);
}
