/** The card that says whether the puzzle is proper, and how hard. */

import type { Grade, Verdict } from "ninefold";

import { button, capital, element } from "./dom";
import { Cancelled, Engine } from "./engine";
import type { Game, State } from "./game";
import { report } from "./jobs";

const WORDS: Record<Verdict, [string, string]> = {
  unique: ["✓ One solution", ""],
  multiple: ["✗ Several solutions", "It needs more clues."],
  unsolvable: ["✗ No solution", "No clues clash, yet the grid cannot be completed."],
  invalid: ["✗ Clues clash", "The marked cells repeat a digit in a row, column or box."],
  unreadable: ["✗ Not a puzzle", ""],
  unsupported: ["Not supported", ""],
  unknown: ["Not checked", ""],
};

export function showStanding(game: Game): void {
  const analyst = new Engine();
  let known: { puzzle: string; verdict?: Verdict; grade?: Grade; isBusy: boolean } | undefined;

  function draw({ position, puzzle, isSetting }: State) {
    const { verdict, grade, isBusy = false } = known ?? {};
    const isFull = !position.values.includes(0) && position.conflicts.length === 0;
    const isSolved =
      isFull &&
      puzzle.values.includes(0) &&
      position.values.every((value, cell) => puzzle.marks?.[cell]?.includes(value) ?? true);
    const [title, detail] = verdict ? WORDS[verdict] : ["Checking…", ""];
    const blanks = `${String(position.values.filter((value) => !value).length)} cells to go.`;
    const hardest = grade?.hardest ? `Hardest step: ${grade.hardest.replaceAll("-", " ")}.` : "";
    const task = isSetting ? "Type the clues; a space skips a cell." : isFull ? "" : blanks;
    element("verdict").textContent = isSolved && verdict === "unique" ? "✓ Solved" : title;
    element("verdict").dataset.tone = { "✓": "good", "✗": "bad" }[title.charAt(0)] ?? "";
    element("detail").textContent = [detail, hardest, task].join(" ").trim();
    element("rating").textContent = grade
      ? `${grade.rating.toFixed(1)} ${capital(grade.band)}`
      : "Rating…";
    element("rating").hidden = !grade && !(isBusy && verdict);
    button("stop-rating").hidden = !isBusy;
  }

  async function analyse({ puzzle, size }: State["puzzle"]) {
    analyst.cancel();
    const own: NonNullable<typeof known> = (known = { puzzle, isBusy: true });
    try {
      own.verdict = await analyst.call("check", puzzle);
      draw(game.state);
      if (own.verdict === "unique" && size === 9) own.grade = await analyst.call("rate", puzzle);
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      own.verdict ??= "unknown";
      own.isBusy = false;
      draw(game.state);
    }
  }

  button("stop-rating").addEventListener("click", () => {
    analyst.cancel();
  });
  game.follow((state) => {
    if (state.puzzle.puzzle !== known?.puzzle) analyse(state.puzzle).catch(report);
    draw(state);
  });
}
