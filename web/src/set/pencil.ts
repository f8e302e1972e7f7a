/**
 * Draws rules. One rule at a time is in hand. A drag begins a new one; a tap adds a cell to the one in
 * hand, until that is finished by its value or by Enter. Whenever the engine takes the rule as it
 * stands, it is in the draft, so the answers follow each stroke. Otherwise it is not, and the engine's
 * objection says what is missing.
 */

import { batch, signal } from "@preact/signals";
import type { RuleForm } from "ninefold/inspect";

import type { Gestures } from "../board/Board";
import type { Selection } from "../board/selection";
import { cellAt, indexOf, nameOf, partsOf } from "../grid";
import type { Draft } from "../state/draft";
import { notice } from "../state/store";
import { sentence } from "../words";

interface Sketch {
  cells: number[];
  value: string;
  /** The rule as the draft has it. */
  kept?: string;
  /** Whether the next tap begins another rule. */
  isFinished?: boolean;
  /** Whether the next key adds to the value, or replaces it. */
  isTyping?: boolean;
  /** Why the draft does not have it. */
  objection?: string;
}

export class Pencil implements Gestures {
  readonly sketch = signal<Sketch>({ cells: [], value: "" });
  /** The draft after the last change to this rule. The next joins that in one undo, if it still holds. */
  #left: string | undefined;
  /** Where the pointer went down, until it moves on. */
  #pressed: number | undefined;

  constructor(
    readonly form: RuleForm,
    readonly draft: Draft,
    readonly selection: Selection,
  ) {}

  /** Takes up a rule of the draft. */
  take(rule: string): void {
    const { cells, value } = partsOf(rule, this.selection.size);
    this.#left = undefined;
    this.sketch.value = { cells, value, kept: rule };
  }

  /** Puts the rule down, and says so if it never got into the draft. */
  finish(): void {
    const { objection, cells, isTyping } = this.sketch.value;
    // A lone tap with a line or a dot in hand only points at a cell.
    const isBegun = cells.length > (isTyping || this.#isUnordered ? 0 : 1);
    if (objection && isBegun) notice.value = `That rule is left out. ${objection}`;
    this.drop();
  }

  /** Empties the hand. Dots and lines often share a value, so theirs stays for the next. */
  drop(): void {
    const { cells: kind, name } = this.form;
    const isShared = kind === "pair" || (kind === "path" && name !== "arrow");
    this.#left = undefined;
    this.sketch.value = { cells: [], value: isShared ? this.sketch.value.value : "" };
  }

  /** Removes the rule in hand, or else one of this kind at the cursor. Of marks, only that cell's goes. */
  erase(): void {
    this.#takeTwin();
    const [{ cells, kept }, cursor] = [this.sketch.value, this.selection.cursor.value];
    // A lone tap on a line or a dot only points at it.
    const other = cells.length <= 1 && this.#at(cursor);
    if (other) {
      this.#change(kept, undefined);
      this.take(other);
    }
    const rest = this.sketch.value.cells.filter((it) => it !== cursor);
    if (this.form.cells === "marks") this.#draw({ cells: rest });
    else this.draft.replace(this.sketch.value.kept);
    this.drop();
  }

  press(cell: number): void {
    this.#pressed = cell;
    this.selection.select(cell);
  }

  drag(cell: number): void {
    const start = this.#pressed;
    this.#pressed = undefined;
    if (start !== undefined) this.begin(start);
    this.extend(cell);
  }

  release(): void {
    if (this.#pressed !== undefined) return this.tap(this.#pressed);
    this.#takeTwin();
    this.sketch.value = { ...this.sketch.value, isFinished: true };
  }

  /** Starts a stroke. From the end of an unfinished rule it goes on with that. */
  begin(cell: number): void {
    const { cells, isFinished } = this.sketch.value;
    const goesOn = this.#isUnordered ? cells.includes(cell) : cells.at(-1) === cell;
    if (!goesOn || isFinished) this.#startAt(cell);
  }

  /** Carries a stroke on to a cell. A line shrinks if it goes back, and a dot stays at the first edge. */
  extend(cell: number): void {
    const { cells } = this.sketch.value;
    const all = [...new Set([...cells, cell])];
    const path = cells.at(-2) === cell ? cells.slice(0, -1) : [...cells, cell];
    const ray = [...new Set([cells[0] ?? cell, cell])];
    const byKind = { path, ray, pair: all.slice(0, 2), area: all, marks: all, none: [] };
    this.selection.select(cell);
    this.#draw({ cells: byKind[this.form.cells] });
  }

  tap(cell: number): void {
    const [kind, { cells, isFinished }] = [this.form.cells, this.sketch.value];
    const isFull = (kind === "pair" || kind === "ray") && cells.length === 2;
    const isOver = !!isFinished || isFull || cells.length === 0;
    const other = this.#isUnordered && (isOver || !cells.includes(cell)) && this.#at(cell);
    if (other) {
      this.finish();
      this.take(other);
    } else if (isOver) {
      this.#startAt(cell);
    } else if (this.#isUnordered ? cells.includes(cell) : cells.at(-1) === cell) {
      this.#draw({ cells: cells.toSpliced(cells.lastIndexOf(cell), 1) });
    } else {
      this.#draw({ cells: [...cells, cell] });
      this.#takeTwin();
    }
  }

  /** Adds a character to the value, or with none, takes one off. */
  type(character?: string): void {
    this.#takeTwin();
    const { value, isTyping } = this.sketch.value;
    this.setValue(character ? (isTyping ? value : "") + character : value.slice(0, -1));
  }

  setValue(typed: string): void {
    const value = typed.replace(/[\s,]+/g, "_").replace(/[^\w.-]/g, "");
    this.#draw({ value, isTyping: true, isFinished: true });
  }

  /** Puts a rule about the whole grid in the draft. */
  place(): void {
    this.#draw({});
  }

  get #isUnordered() {
    return this.form.cells === "area" || this.form.cells === "marks";
  }

  /** The draft's rules of this kind, with their cells. */
  get #alike() {
    const all = this.draft.puzzle.value.rules.map((rule) => ({
      rule,
      ...partsOf(rule, this.selection.size),
    }));
    return all.filter(({ name }) => name === this.form.name);
  }

  /** A rule of this kind in a cell. That in hand comes last. */
  #at(cell: number) {
    const here = this.#alike.filter(({ cells }) => cells.includes(cell)).map(({ rule }) => rule);
    return here.findLast((rule) => rule !== this.sketch.value.kept) ?? here[0];
  }

  /** A value that was typed before any cell is for this rule. */
  #startAt(cell: number) {
    if (this.sketch.value.cells.length > 0) this.finish();
    this.#draw({ cells: [cell] });
  }

  /** To draw over an old rule is to take it up, and not to make a second. */
  #takeTwin() {
    const { kept, cells } = this.sketch.value;
    const isSymmetric =
      this.#isUnordered || (this.form.cells === "pair" && this.form.name !== "greater");
    const key = (cells: number[]) => String(isSymmetric ? cells.toSorted() : cells);
    const own = key(this.#placed(cells));
    const twin = this.#alike.find((it) => it.rule !== kept && key(it.cells) === own);
    if (!twin || cells.length === 0) return;
    this.#change(kept, undefined);
    this.take(twin.rule);
  }

  #draw(changes: Partial<Sketch>) {
    const sketch = { ...this.sketch.value, ...changes, objection: undefined };
    if (changes.cells) sketch.isFinished = false;
    batch(() => {
      try {
        this.sketch.value = { ...sketch, kept: this.#change(sketch.kept, this.#notation(sketch)) };
      } catch (error) {
        const kept = this.#change(sketch.kept, undefined);
        this.sketch.value = { ...sketch, kept, objection: sentence(error) };
      }
    });
  }

  #change(old: string | undefined, rule: string | undefined) {
    const [{ line, work }, before] = [this.draft, this.draft.line.value];
    const [joins, depth] = [this.#left === before, work.depth];
    const kept = this.draft.replace(old, rule, joins);
    // Changes that cancel out leave no step to join.
    if (line.value !== before) this.#left = work.depth < depth ? undefined : line.value;
    return kept;
  }

  #placed(cells: number[]) {
    return this.form.cells === "ray" ? across(cells, this.selection.size) : cells;
  }

  #notation({ cells, value }: Sketch) {
    const head = value ? `${this.form.name}=${value}` : this.form.name;
    if (this.form.cells === "none") return head;
    const named = this.#placed(cells).map((it) => nameOf(cellAt(it, this.selection.size)));
    return cells.length ? `${head}:${named.join("-")}` : undefined;
  }
}

/** The ends of the row, column or diagonal that runs through two cells, in their direction. */
function across(cells: number[], size: number): number[] {
  const [from, to] = cells.map((cell) => cellAt(cell, size));
  if (!from || !to) return cells;
  const [down, right] = [to.row - from.row, to.col - from.col];
  if (down && right && Math.abs(down) !== Math.abs(right)) return cells;
  const line = Array.from({ length: 2 * size }, (_, n) => ({
    row: from.row + (n - size) * Math.sign(down),
    col: from.col + (n - size) * Math.sign(right),
  })).filter(({ row, col }) => Math.min(row, col) >= 0 && Math.max(row, col) < size);
  return line.filter((_, n) => n === 0 || n === line.length - 1).map((it) => indexOf(it, size));
}
