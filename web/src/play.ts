/** The view in which a puzzle is set, played and solved. */

import { Advice } from "./advice";
import { Board, type CellLook, indexOf } from "./board";
import { button, element, make } from "./dom";
import type { Game } from "./game";
import { act, job, notify, onClick } from "./jobs";

const MOVES: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Play {
  readonly #game: Game;
  readonly #board = new Board(element("board"), "The puzzle");
  #selected = 0;
  #writesNotes = false;
  #advice: Advice | undefined;

  constructor(game: Game) {
    this.#game = game;
    element("board").addEventListener("pointerdown", (event) => {
      const cell = this.#board.cells.findIndex((it) => event.composedPath().includes(it));
      event.preventDefault();
      if (cell >= 0)
        act(() => {
          this.select(cell);
        });
    });
    addEventListener("keydown", (event) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("dialog, select, nav");
      const action = element("play").hidden || isTyping ? undefined : this.#actionFor(event);
      if (!action) return;
      event.preventDefault();
      act(action);
    });
    onClick("notes", () => {
      this.#toggleNotes();
    });
    onClick("erase", () => game.write(this.#selected, 0));
    onClick("undo", () => {
      game.undo();
    });
    onClick("redo", () => {
      game.redo();
    });
    onClick("fill", () => {
      game.fillMarks();
    });
    onClick("restart", () => game.restart());
    onClick("edit", () => game.toggleSetting());
    onClick("solve", () => this.#solve());
    onClick("hint", () => this.#hint());
    onClick("apply", async () => {
      if (this.#advice) await game.apply(this.#advice.hint);
      button("hint").focus({ preventScroll: true });
    });
    game.follow(() => {
      this.#advice = undefined;
      this.#draw();
    });
  }

  select(cell: number): void {
    this.#selected = cell;
    this.#draw();
    this.#board.cells[this.#selected]?.focus({ preventScroll: true });
  }

  #actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const [game, key] = [this.#game, event.key.toUpperCase()];
    const { size, symbols } = game.state.puzzle;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (key === "Y" || (key === "Z" && event.shiftKey))
        return () => {
          game.redo();
        };
      return key === "Z"
        ? () => {
            game.undo();
          }
        : undefined;
    }
    const move = MOVES[event.key];
    if (move) {
      return () => {
        const [row, col] = [
          Math.floor(this.#selected / size) + move[0],
          (this.#selected % size) + move[1],
        ];
        this.select(indexOf({ row: (row + size) % size, col: (col + size) % size }, size));
      };
    }
    // With Shift most keyboards give a sign, though some give their digits only so.
    const shifted =
      event.shiftKey && !/\d/.test(key) ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
    const digit = Array.from(symbols).indexOf(shifted ?? key) + 1;
    if (digit) return () => this.#enter(digit, event.shiftKey && !/\d/.test(key));
    const isOnBoard = event.target instanceof Node && element("board").contains(event.target);
    if (key === "0" || key === "." || (key === " " && isOnBoard))
      return () => this.#enter(0, false);
    if (key === "BACKSPACE" || key === "DELETE") return () => game.write(this.#selected, 0);
    if (key === "N")
      return () => {
        this.#toggleNotes();
      };
    return key === "?" ? () => this.#hint() : undefined;
  }

  async #enter(digit: number, isNote: boolean) {
    const [game, cell] = [this.#game, this.#selected];
    if (digit && !game.state.isSetting && isNote !== this.#writesNotes) {
      game.toggleMark(cell, digit);
      return;
    }
    await game.write(cell, digit);
    // While setting, a whole puzzle can be typed straight through.
    if (game.state.isSetting) this.select(cell + 1);
  }

  #toggleNotes() {
    this.#writesNotes = !this.#writesNotes;
    this.#draw();
  }

  async #solve() {
    const { puzzle } = this.#game.state.puzzle;
    const [values, verdict] = await job("Solving", (engine) =>
      Promise.all([engine.call("solveFirst", puzzle), engine.call("check", puzzle)]),
    );
    await this.#game.fill(values);
    if (verdict === "multiple") notify("This is one of several solutions.");
  }

  async #hint() {
    if (this.#game.state.isSetting) await this.#game.toggleSetting();
    const { puzzle, position, marks } = this.#game.state;
    const options = { marks, givens: puzzle.puzzle };
    const hint = await job("Looking for a hint", (engine) =>
      engine.call("hint", position.puzzle, options),
    );
    this.#advice = new Advice(hint, () => {
      this.#draw();
    });
    this.#draw();
  }

  #draw() {
    const { puzzle, position, marks, isSetting } = this.#game.state;
    this.#selected %= position.values.length;
    const wrong = new Set(position.conflicts.map((cell) => indexOf(cell, position.size)));
    const look = (cell: number) => {
      const value = position.values[cell] ?? 0;
      const plain: CellLook = {
        value,
        marks: new Map(marks[cell]?.map((digit) => [digit, ""])),
        states: [
          puzzle.values[cell] ? "given" : "entry",
          value > 0 && value === position.values[this.#selected] && "alike",
          wrong.has(cell) && "wrong",
          cell === this.#selected && "selected",
        ],
      };
      return this.#advice?.mark(plain, cell, position) ?? plain;
    };
    this.#board.draw(puzzle, look, this.#advice?.arrows);
    this.#board.cells.forEach((cell, index) => (cell.tabIndex = index === this.#selected ? 0 : -1));

    const pad = element("pad");
    if (pad.textContent !== puzzle.symbols) {
      pad.replaceChildren(...Array.from(puzzle.symbols, (symbol) => make("button", "", symbol)));
      Array.from(pad.children).forEach((key, n) => {
        key.addEventListener("click", () => {
          act(() => this.#enter(n + 1, false));
        });
      });
    }
    pad.classList.toggle("notes", this.#writesNotes && !isSetting);
    button("notes").ariaPressed = String(this.#writesNotes && !isSetting);
    for (const id of ["notes", "fill", "restart"]) button(id).disabled = isSetting;
    button("undo").disabled = !this.#game.canUndo;
    button("redo").disabled = !this.#game.canRedo;
    button("edit").textContent = isSetting ? "Done" : "Edit clues";
    // Pencil marks that are the puzzle's clues cannot be typed.
    button("edit").disabled = puzzle.marks !== null;
    element("advice").hidden = !this.#advice;
  }
}
