/** Running what the user asks for: one thing after another, with a way to cancel, and errors shown. */

import { button, capital, element } from "./dom";
import { Cancelled, Engine } from "./engine";

/** The wait after which a job is worth showing, in milliseconds. */
const PATIENCE = 250;

const worker = new Engine();
let queue: Promise<unknown> = Promise.resolve();

export function notify(message: string): void {
  element("message").textContent = message;
  element("notice").hidden = message === "";
}

export function report(error: unknown): void {
  if (error instanceof Cancelled) return;
  notify(`${capital(error instanceof Error ? error.message : String(error))}.`);
}

/** Runs an action after those before it, so that fast typing is taken in order. */
export function act(action: () => unknown): void {
  queue = queue
    .then(() => {
      notify("");
    })
    .then(action)
    .catch(report);
}

export function onClick(id: string, action: () => unknown): void {
  button(id).addEventListener("click", () => {
    act(action);
  });
}

/** Runs work that may be long. It fails with `Cancelled` if the user gives up. */
export async function job<T>(label: string, work: (engine: Engine) => Promise<T>): Promise<T> {
  element("job").textContent = `${label}…`;
  const timer = setTimeout(() => (element("busy").hidden = false), PATIENCE);
  try {
    return await work(worker);
  } finally {
    clearTimeout(timer);
    element("busy").hidden = true;
  }
}

button("cancel").addEventListener("click", () => {
  worker.cancel();
});
button("dismiss").addEventListener("click", () => {
  notify("");
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") worker.cancel();
});
