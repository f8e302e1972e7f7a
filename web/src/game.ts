/** The puzzle in hand and the player's work on it, with undo. The rules come from the engine. */

import type { Hint, Inspection } from "ninefold";

import { indexOf } from "./board";
import { quick } from "./engine";

export interface State {
  puzzle: Inspection;
  /** The givens and the player's digits together. */
  position: Inspection;
  /** The pencil marks of each cell. */
  marks: number[][];
  /** Whether digits change the puzzle itself. */
  isSetting: boolean;
}

function withValues({ boxRows, boxCols, symbols }: Inspection, values: number[]) {
  const cells = values.map((value) => symbols[value - 1] ?? ".").join("");
  return quick.call("inspect", `${String(boxRows)}x${String(boxCols)}:${cells}`);
}

async function fresh(puzzle: Inspection, isSetting: boolean): Promise<State> {
  const marks = puzzle.values.map((value, cell) => (value ? [] : (puzzle.marks?.[cell] ?? [])));
  return { puzzle, position: await withValues(puzzle, puzzle.values), marks, isSetting };
}

/** Sends a `change` event after each change. */
export class Game extends EventTarget {
  readonly #past: State[] = [];
  readonly #future: State[] = [];
  /** The game as it was before its clues were opened for editing. */
  #beforeSetting: State | undefined;

  constructor(public state: State) {
    super();
  }

  static async of(text: string, isSetting = false): Promise<State> {
    const puzzle = await quick.call("inspect", text);
    if (puzzle.rules.length > 0)
      throw new Error("this page plays classic puzzles only; the command takes variants");
    return fresh(puzzle, isSetting);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `listener` now and after each change. */
  follow(listener: (state: State) => void): void {
    this.addEventListener("change", () => {
      listener(this.state);
    });
    listener(this.state);
  }

  undo(): void {
    this.#move(this.#past.pop(), this.#future);
  }

  redo(): void {
    this.#move(this.#future.pop(), this.#past);
  }

  /** Even this can be undone, so a slip never loses a game. */
  async load(text: string, isSetting = false): Promise<void> {
    this.#change(await Game.of(text, isSetting));
  }

  async restart(): Promise<void> {
    this.#change(await fresh(this.state.puzzle, false));
  }

  /** Begins or ends editing the clues. If they end as they began, the game goes on where it was. */
  async toggleSetting(): Promise<void> {
    const [{ puzzle, isSetting }, before] = [this.state, this.#beforeSetting];
    this.#beforeSetting = isSetting ? undefined : this.state;
    const isSame = isSetting && before?.puzzle.puzzle === puzzle.puzzle;
    this.#change(isSame ? before : await fresh(puzzle, !isSetting));
  }

  /** Writes a digit, or with 0, clears the cell. */
  async write(cell: number, value: number): Promise<void> {
    const { puzzle, position, marks, isSetting } = this.state;
    if (isSetting) {
      this.#change(await fresh(await withValues(puzzle, puzzle.values.with(cell, value)), true));
    } else if (!puzzle.values[cell]) {
      const isBlank = value === 0 && position.values[cell] === 0;
      await this.fill(position.values.with(cell, value), isBlank ? marks.with(cell, []) : marks);
    }
  }

  /** Replaces all the digits. The marks that the new ones rule out go, unless they clash. */
  async fill(values: number[], marks = this.state.marks): Promise<void> {
    const [before, position] = [this.state.position, await withValues(this.state.puzzle, values)];
    const stays = (cell: number, digit: number) =>
      position.conflicts.length > 0 ||
      values[cell] !== 0 ||
      position.legal[cell]?.includes(digit) === true ||
      !before.legal[cell]?.includes(digit);
    this.#change({
      position,
      isSetting: false,
      marks: marks.map((own, cell) => own.filter((digit) => stays(cell, digit))),
    });
  }

  toggleMark(cell: number, digit: number): void {
    const { position, marks, isSetting } = this.state;
    const own = marks[cell];
    if (isSetting || position.values[cell] || !own) return;
    const toggled = own.includes(digit)
      ? own.filter((it) => it !== digit)
      : [...own, digit].sort((a, b) => a - b);
    this.#change({ marks: marks.with(cell, toggled) });
  }

  /** Marks the cells that have no marks yet. */
  fillMarks(): void {
    const { puzzle, position, marks } = this.state;
    this.#change({
      marks: marks.map((own, cell) =>
        own.length || position.values[cell]
          ? own
          : (position.legal[cell] ?? []).filter(
              (digit) => puzzle.marks?.[cell]?.includes(digit) ?? true,
            ),
      ),
    });
  }

  async apply({ step, candidates, mistakes }: Hint): Promise<void> {
    const { position, marks } = this.state;
    const [values, at] = [
      [...position.values],
      (cell: { row: number; col: number }) => indexOf(cell, position.size),
    ];
    // A step that removes candidates needs them on the grid.
    const shown = marks.map((own, cell) =>
      !values[cell] && (own.length || step?.eliminations.length) ? (candidates[cell] ?? own) : own,
    );
    for (const placed of step?.placements ?? []) values[at(placed)] = placed.digit;
    for (const gone of step?.eliminations ?? []) {
      shown[at(gone)] = shown[at(gone)]?.filter((digit) => digit !== gone.digit) ?? [];
    }
    for (const mistake of mistakes) [values[at(mistake)], shown[at(mistake)]] = [0, []];
    await this.fill(values, shown);
  }

  #change(changes: Partial<State>) {
    const next = { ...this.state, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.state)) return;
    this.#future.length = 0;
    this.#move(next, this.#past);
  }

  #move(next: State | undefined, history: State[]) {
    if (!next) return;
    history.push(this.state);
    this.state = next;
    this.dispatchEvent(new Event("change"));
  }
}
