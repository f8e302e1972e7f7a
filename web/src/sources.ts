/** The ways in which a puzzle gets onto the page: made, typed, pasted, dropped or opened. */

import type { Band, PuzzleRecord } from "ninefold";

import { button, byId, element, input, number, select } from "./dom";
import type { Engine } from "./engine";
import type { Game } from "./game";
import { act, job, notify, onClick } from "./jobs";

/** Importing the engine's list would load it on this thread too. The type keeps this one whole. */
const BANDS: Record<Band, string> = {
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  fiendish: "Fiendish",
  diabolical: "Diabolical",
};

/** In bytes: some hundreds of thousands of puzzles. */
const LARGEST_FILE = 32 << 20;

export function offerBands(): void {
  for (const list of document.querySelectorAll("select.bands")) {
    for (const [band, title] of Object.entries(BANDS))
      list.append(new Option(title, band, false, band === "medium"));
  }
}

export async function newPuzzle(engine: Engine): Promise<string> {
  const [made] = await engine.call("generate", 1, {
    difficulty: select("band").value as Band,
    symmetry: "rotate180",
  });
  return made?.puzzle ?? "";
}

export class Sources {
  readonly #game: Game;
  /** The records of the last text that was opened, and the one that is on show. */
  #records: PuzzleRecord[] = [];
  #place = 0;

  constructor(game: Game, startTyping: () => void) {
    this.#game = game;
    const dialog = byId("opener", HTMLDialogElement);
    const open = (source: Blob | string | undefined) => {
      dialog.close();
      if (source) act(() => this.#open(new Blob([source])));
    };
    // Undo can bring another puzzle back.
    game.follow(({ puzzle }) => {
      const isShown = (record?: PuzzleRecord) => record?.puzzle === puzzle.puzzle;
      if (!isShown(this.#records[this.#place])) this.#point(this.#records.findIndex(isShown));
    });
    onClick("new", async () => this.#replace(await job("Making a puzzle", newPuzzle)));
    onClick("blank", async () => {
      await this.#replace(".".repeat(81), true);
      startTyping();
    });
    onClick("open", () => {
      dialog.showModal();
    });
    onClick("previous", () => this.#turnTo(this.#place - 1));
    onClick("next", () => this.#turnTo(this.#place + 1));
    button("load").addEventListener("click", () => {
      open(byId("text", HTMLTextAreaElement).value);
    });
    input("file").addEventListener("change", () => {
      open(input("file").files?.[0]);
      input("file").value = "";
    });
    addEventListener("paste", ({ target, clipboardData: data }) => {
      const isTyping = target instanceof Element && target.closest("textarea, form input");
      if (!isTyping) open(data?.files[0] ?? data?.getData("text"));
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop")
          open(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
      });
    }
  }

  /** The puzzles of the open text, or else the one on show. */
  get puzzles(): string[] {
    if (this.#records.length < 2) return [this.#game.state.puzzle.puzzle];
    return this.#records.map(({ line, puzzle, error }) => {
      if (puzzle === null) throw new Error(`line ${number(line)}: ${error}`);
      return puzzle;
    });
  }

  async #open(source: Blob) {
    if (source.size > LARGEST_FILE)
      throw new Error("that is over the page's limit of 32 MiB; the command has none");
    const bytes = new Uint8Array(await source.arrayBuffer());
    const records = await job("Reading", (engine) => engine.call("read", bytes));
    if (records.length === 0) throw new Error("there is no puzzle in that");
    this.#records = records;
    await this.#turnTo(0);
  }

  async #replace(puzzle: string, isSetting = false) {
    this.#records = [];
    element("pager").hidden = true;
    await this.#game.load(puzzle, isSetting);
  }

  /** A place of -1 is none of them. */
  #point(place: number) {
    const [count, record] = [this.#records.length, this.#records[place]];
    const note = record?.puzzle === null ? ` is ${record.verdict}` : "";
    this.#place = place;
    element("pager").hidden = count < 2;
    element("place").textContent =
      `${place < 0 ? "–" : number(place + 1)} of ${number(count)}${note}`;
  }

  async #turnTo(place: number) {
    this.#point((place + this.#records.length) % this.#records.length);
    const record = this.#records[this.#place];
    if (record?.puzzle === null) notify(`Line ${number(record.line)}: ${record.error}.`);
    else if (record) await this.#game.load(record.puzzle);
  }
}
