/** A hint: its card, and how it marks the grid. */

import type { Candidate, Cell, Hint, House, Inspection } from "ninefold";

import { type Arrow, type CellLook, indexOf } from "./board";
import { button, element, make } from "./dom";

/** Above this rating a step needs pencil marks. */
const WITHOUT_MARKS = 2.5;

function isIn({ kind, index }: House, cell: number, { size, regions }: Inspection) {
  const own =
    kind === "row" ? Math.floor(cell / size) : kind === "column" ? cell % size : regions[cell];
  return own === index;
}

export class Advice {
  /** The one chain to draw, or all of them. */
  #branch: number | undefined;

  constructor(
    readonly hint: Hint,
    redraw: () => void,
  ) {
    const { step, steps, kind } = hint;
    // The page shows the way to the next digit one step at a time.
    const { text } = step && steps.length > 1 ? step : hint;
    const chains = step?.chains.length ?? 0;
    element("advice-title").textContent =
      step?.title ?? (kind === "solved" ? "Solved" : "A mistake");
    element("advice-rating").textContent = step?.rating.toFixed(1) ?? "";
    element("advice-text").textContent = text;
    element("advice-key").hidden = chains === 0;
    button("apply").textContent = step ? "Apply" : "Clear";
    button("apply").hidden = kind === "solved";
    const choices = Array.from({ length: chains > 1 ? chains + 1 : 0 }, (_, n) => {
      const choice = make("button", "", n === 0 ? "All" : `Chain ${String(n)}`);
      choice.ariaPressed = String(n === 0);
      choice.addEventListener("click", () => {
        for (const other of choices) other.ariaPressed = String(other === choice);
        this.#branch = n === 0 ? undefined : n - 1;
        redraw();
      });
      return choice;
    });
    element("branches").replaceChildren(...choices);
  }

  get #chains() {
    return this.hint.step?.chains.filter((_, n) => (this.#branch ?? n) === n) ?? [];
  }

  get arrows(): Arrow[] {
    return this.#chains.flatMap(({ nodes, links }) =>
      links.flatMap((link) => {
        const [from, to] = [nodes[link.from], nodes[link.to]];
        const isOneCell = from?.row === to?.row && from?.col === to?.col;
        return from && to && !isOneCell ? [{ from, to, isWeak: !to.holds }] : [];
      }),
    );
  }

  /** How a cell looks with the hint on it. */
  mark(look: CellLook, cell: number, position: Inspection): CellLook {
    const { step, mistakes, candidates } = this.hint;
    const isHere = (other: Cell) => indexOf(other, position.size) === cell;
    const states = look.states.filter((state) => state !== "alike");
    if (!step) return { ...look, states: [...states, mistakes.some(isHere) && "wrong"] };

    const [placed, showsMarks] = [step.placements.find(isHere), step.rating > WITHOUT_MARKS];
    const inPattern = step.chains.length === 0 && step.cells.some(isHere);
    states.push(
      step.houses.some((house) => isIn(house, cell, position)) && "house",
      inPattern && "pattern",
      placed && "placed",
    );
    if (!showsMarks) return { ...look, states, value: placed?.digit ?? look.value };

    const nodes = this.#chains.flatMap((chain) => chain.nodes).filter(isHere);
    const style = (digit: number) => {
      const isIt = (other: Candidate) => other.digit === digit && isHere(other);
      if (step.eliminations.some(isIt)) return "gone";
      const claims = nodes.filter(isIt).map((node) => (node.holds ? "on" : "off"));
      if (placed?.digit === digit) return "on";
      if (claims.length > 0) return [...new Set(claims)].join(" ");
      return inPattern && step.digits.includes(digit) ? "used" : "";
    };
    return {
      ...look,
      states,
      marks: new Map(candidates[cell]?.map((digit) => [digit, style(digit)])),
    };
  }
}
