/** Calls to the engine, which runs in workers so that the page never waits for it. */

import type { Calls, Reply } from "./worker";

/** What a call fails with when it is cancelled. */
export class Cancelled extends Error {}

export class Engine {
  #worker: Worker | undefined;
  /** The worker answers in the order in which it is asked. */
  #waiting: { resolve: (result: unknown) => void; reject: (error: Error) => void }[] = [];

  call<K extends keyof Calls>(
    name: K,
    ...args: Parameters<Calls[K]>
  ): Promise<ReturnType<Calls[K]>> {
    (this.#worker ??= this.#start()).postMessage([name, args]);
    return this.#reply() as Promise<ReturnType<Calls[K]>>;
  }

  /** Ends whatever it is doing. The next call starts a new worker. */
  cancel(why: Error = new Cancelled()): void {
    if (this.#waiting.length === 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }

  #reply() {
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #start() {
    const thread = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    thread.onmessage = ({ data }: MessageEvent<Reply>) => {
      const caller = thread === this.#worker ? this.#waiting.shift() : undefined;
      if ("error" in data) caller?.reject(new Error(data.error));
      else caller?.resolve(data.result);
    };
    thread.onerror = () => {
      this.cancel(new Error("the engine did not load: it needs WebAssembly with SIMD"));
    };
    return thread;
  }
}

/** For calls that are always short, so that they never queue behind a long one. */
export const quick = new Engine();
