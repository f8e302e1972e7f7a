/** One search on show: its grid, counts, sentence and pseudocode. */

import type { Frame, Inspection, Strategy } from "ninefold";

import { Board, indexOf } from "./board";
import { byId, capital, make, number, within } from "./dom";

const STATES = { place: "placed", erase: "erased", reject: "rejected" };

export class Racer {
  readonly root: HTMLElement;
  readonly #board: Board;
  readonly #puzzle: Inspection;

  constructor(puzzle: Inspection, strategy: Strategy, pseudocode: string[]) {
    const name = capital(strategy.replace("-", " "));
    this.root = within(
      document.importNode(byId("racer", HTMLTemplateElement).content, true),
      "article",
      HTMLElement,
    );
    this.#puzzle = puzzle;
    this.#board = new Board(this.#part("grid"), name);
    this.#part("name").textContent = name;
    this.#part("code").append(...pseudocode.map((line) => make("li", "", line)));
  }

  /** A screen reader is told the sentence only if the steps come slowly enough to hear. */
  draw(frame: Frame, isPaused: boolean): void {
    const { event, values } = frame;
    const [puzzle, move] = [this.#puzzle, event && "digit" in event ? event : undefined];
    const clash = move?.action === "reject" && move.clash && indexOf(move.clash, puzzle.size);
    this.#board.draw(puzzle, (cell) =>
      move && indexOf(move, puzzle.size) === cell
        ? { value: move.digit, states: [STATES[move.action]] }
        : {
            value: values[cell] ?? 0,
            marks: new Map(puzzle.marks?.[cell]?.map((digit) => [digit, ""])),
            states: [
              puzzle.values[cell] ? "given" : "entry",
              cell === clash && "clash",
              puzzle.conflicts.some((it) => indexOf(it, puzzle.size) === cell) && "wrong",
            ],
          },
    );
    for (const count of ["depth", "placements", "backtracks"] as const) {
      this.#part(count).textContent = number(frame[count]);
    }
    Object.assign(this.#part("sentence"), {
      ariaLive: isPaused ? "polite" : "off",
      textContent: frame.text,
    });
    this.#part("result").textContent =
      `${capital(event?.action ?? "")} at step ${number(frame.step)}`;
    this.#part("result").hidden = !frame.ended;
    Array.from(this.#part("code").children).forEach(
      (line, n) => (line.ariaCurrent = n === frame.line ? "step" : null),
    );
  }

  #part(name: string) {
    return within(this.root, `.${name}`, HTMLElement);
  }
}
