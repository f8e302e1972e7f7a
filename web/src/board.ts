/** A grid on the page. It draws what it is told, and knows no rules. */

import type { Candidate, Cell, Inspection } from "ninefold";

import { make } from "./dom";

export interface CellLook {
  value: number;
  /** The classes of the cell, which are also how a screen reader hears it. */
  states: (string | false | undefined)[];
  /** The pencil marks, each with its class. */
  marks?: Map<number, string>;
}

export interface Arrow {
  from: Candidate;
  to: Candidate;
  isWeak: boolean;
}

type Shape = Pick<Inspection, "size" | "boxRows" | "boxCols" | "symbols">;

/** The states that are only a help to the eye. */
const UNSPOKEN = new Set(["selected", "alike", "house", "entry"]);

function svg<K extends "svg" | "path" | "g" | "text">(
  tag: K,
  attributes: Record<string, string> = {},
) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export const indexOf = ({ row, col }: Cell, size: number) => row * size + col;

export class Board {
  cells: HTMLElement[] = [];
  #shape: Shape = { size: 0, boxRows: 0, boxCols: 0, symbols: "" };
  readonly #root: HTMLElement;
  readonly #arrows = svg("g");

  constructor(root: HTMLElement, label: string) {
    this.#root = root;
    root.classList.add("board");
    Object.assign(root, { role: "grid", ariaLabel: label });
  }

  draw(shape: Shape, look: (index: number) => CellLook, arrows: Arrow[] = []): void {
    if (shape.boxRows !== this.#shape.boxRows || shape.boxCols !== this.#shape.boxCols)
      this.#build(shape);
    this.#shape = shape;
    this.cells.forEach((cell, index) => {
      this.#fill(cell, index, look(index));
    });
    this.#arrows.replaceChildren(...arrows.flatMap((arrow) => this.#arrow(arrow)));
  }

  #build({ size, boxRows, boxCols }: Shape) {
    for (const [name, value] of Object.entries({
      size,
      "box-rows": boxRows,
      "box-cols": boxCols,
    })) {
      this.#root.style.setProperty(`--${name}`, String(value));
    }
    const rows = Array.from({ length: size }, () => Object.assign(make("div"), { role: "row" }));
    this.cells = rows.flatMap((row) =>
      rows.map(() => row.appendChild(Object.assign(make("div"), { role: "gridcell" }))),
    );
    const lines = (down: number, across: number) =>
      rows
        .map((_, n) => [
          n > 0 && n % down === 0 ? ["M 0", n, "h", size] : [],
          n > 0 && n % across === 0 ? ["M", n, "0 v", size] : [],
        ])
        .flat(2)
        .join(" ");
    const overlay = svg("svg", { viewBox: [0, 0, size, size].join(" "), "aria-hidden": "true" });
    overlay.append(
      svg("path", { class: "thin", d: lines(1, 1) }),
      svg("path", { class: "thick", d: lines(boxRows, boxCols) }),
      this.#arrows,
    );
    // The numbers of the rows and columns, which hints speak of.
    rows.forEach((_, n) => {
      const [along, aside] = [String(n + 0.5), String(-0.019 * size)];
      for (const place of [
        { x: along, y: aside },
        { x: aside, y: along },
      ]) {
        overlay.appendChild(svg("text", place)).append(String(n + 1));
      }
    });
    this.#root.replaceChildren(...rows, overlay);
  }

  #fill(cell: HTMLElement, index: number, { value, states, marks = new Map() }: CellLook) {
    const { size, symbols } = this.#shape;
    const classes = states.filter((state) => typeof state === "string");
    const notes = value ? [] : Array.from(marks.keys(), (digit) => symbols.charAt(digit - 1));
    cell.className = ["cell", ...classes].join(" ");
    cell.ariaLabel = [
      `r${String(Math.floor(index / size) + 1)}c${String((index % size) + 1)}`,
      value ? symbols.charAt(value - 1) : notes.length ? `notes ${notes.join(" ")}` : "empty",
      ...classes.filter((state) => !UNSPOKEN.has(state)),
    ].join(", ");
    const mark = (symbol: string, n: number) =>
      make("span", `mark ${marks.get(n + 1) ?? ""}`, marks.has(n + 1) ? symbol : "");
    cell.replaceChildren(
      notes.length ? make("div", "marks", ...Array.from(symbols, mark)) : symbols.charAt(value - 1),
    );
  }

  /** A curve from one pencil mark to another, and its head. Lengths are in cells. */
  #arrow({ from, to, isWeak }: Arrow) {
    const { boxRows, boxCols } = this.#shape;
    const centre = ({ row, col, digit }: Candidate): Point => [
      col + 0.06 + (0.88 * (((digit - 1) % boxCols) + 0.5)) / boxCols,
      row + 0.06 + (0.88 * (Math.floor((digit - 1) / boxCols) + 0.5)) / boxRows,
    ];
    const [start, end] = [centre(from), centre(to)];
    const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
    // Bowed, so that it passes beside the marks on its way.
    const bend = toward(start, end, length / 2, Math.min(0.5, 0.2 + length / 12));
    const tip = toward(end, bend, 0.15);
    const head = [tip, toward(tip, bend, 0.13, 0.055), toward(tip, bend, 0.13, -0.055)];
    return [
      svg("path", {
        class: isWeak ? "link weak" : "link",
        d: ["M", toward(start, bend, 0.15), "Q", bend, toward(tip, bend, 0.06)].flat().join(" "),
      }),
      svg("path", { class: "head", d: `M ${head.flat().join(" ")} Z` }),
    ];
  }
}

type Point = [number, number];

/** The point so far from one point toward another, and so far to the side. */
function toward([x, y]: Point, [toX, toY]: Point, along: number, aside = 0): Point {
  const angle = Math.atan2(toY - y, toX - x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + along * cos + aside * sin, y + along * sin - aside * cos];
}
