/** The view in which backtracking is stepped through, or two strategies race. */

import type { Strategy } from "ninefold";

import { button, element, input, number, select } from "./dom";
import { Engine, quick } from "./engine";
import type { Game } from "./game";
import { report } from "./jobs";
import { Racer } from "./racer";

/** In steps a second. */
const SPEEDS = [1, 2, 5, 20, 100, 1000, 10_000, 100_000];

/** The scrubber learns the length of a search a stretch at a time, between frames, and no further ahead than this. */
const STRETCH = 20_000;
const HORIZON = 5_000_000;

export class Watch {
  readonly #game: Game;
  readonly #engine = new Engine();
  #racers: Racer[] = [];
  /** What the racers were set up for, to tell when they must be set up again. */
  #setup = "";
  /** The step that is wanted, with the part of the next that is due, and the one on show. */
  #step = 0;
  #shown = -1;
  #known = { steps: 0, isAll: false };
  #isPlaying = false;
  #isRunning = false;

  constructor(game: Game) {
    this.#game = game;
    select("speed").append(
      ...SPEEDS.map(
        (speed) => new Option(`${number(speed)} a second`, String(speed), false, speed === 5),
      ),
    );
    const on = (id: string, type: string, action: () => void) => {
      element(id).addEventListener(type, action);
    };
    on("run", "click", () => {
      this.#toggle();
    });
    on("rewind", "click", () => {
      this.#pauseAt(0);
    });
    on("back", "click", () => {
      this.#pauseAt(this.#step - 1);
    });
    on("forward", "click", () => {
      this.#pauseAt(this.#step + 1);
    });
    on("scrubber", "input", () => {
      this.#pauseAt(input("scrubber").valueAsNumber);
    });
    for (const id of ["strategy", "subject", "clashes"])
      on(id, "change", () => {
        this.refresh();
      });
    addEventListener("keydown", (event) => {
      const target = event.target instanceof Element ? event.target : document.body;
      if (element("watch").hidden || event.altKey || target.closest("input, select, nav, dialog"))
        return;
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by) this.#pauseAt(this.#step + by);
      else if (event.key === " " && !target.closest("button")) this.#toggle();
      else return;
      event.preventDefault();
    });
    game.follow(() => {
      this.refresh();
    });
  }

  /** Brings the view up to date, and keeps it so while there is anything to do. */
  refresh(): void {
    button("run").textContent = this.#isPlaying ? "Pause" : "Play";
    if (!this.#isRunning) void this.#runAlone();
  }

  async #runAlone() {
    this.#isRunning = true;
    try {
      // A hidden view returns at once, and must then be free to start again at once.
      if (!element("watch").hidden) await this.#run();
    } catch (error) {
      report(error);
    }
    this.#isRunning = false;
  }

  #toggle() {
    if (this.#known.isAll && this.#step >= this.#known.steps) this.#step = 0;
    this.#isPlaying = !this.#isPlaying;
    this.refresh();
  }

  #pauseAt(step: number) {
    this.#isPlaying = false;
    this.#step = Math.max(0, Math.floor(step));
    this.refresh();
  }

  async #run() {
    let last = performance.now();
    while (!element("watch").hidden) {
      const settings = [
        select("subject").value === "own" && this.#game.state.puzzle.puzzle,
        select("strategy").value,
        input("clashes").checked,
      ] as const;
      const now = performance.now();
      // If the steps cannot keep up, the show slows down.
      if (this.#isPlaying)
        this.#step += (Math.min(now - last, 100) / 1000) * Number(select("speed").value);
      last = now;
      if (this.#known.isAll && this.#step >= this.#known.steps) this.#pauseAt(this.#known.steps);
      const mustScout = !this.#known.isAll && this.#known.steps < this.#step + HORIZON;

      if (this.#setup !== settings.join()) await this.#begin(...settings);
      else if (Math.floor(this.#step) !== this.#shown)
        await this.#show(Math.floor(this.#step), mustScout);
      else if (mustScout) await this.#scout();
      else if (!this.#isPlaying) return;
      if (this.#isPlaying) await new Promise(requestAnimationFrame);
    }
  }

  async #begin(own: string | false, choice: string, rejections: boolean) {
    this.#setup = [own, choice, rejections].join();
    [this.#step, this.#shown, this.#known] = [0, -1, { steps: 0, isAll: false }];
    const text = own || (await quick.call("demonstration"));
    const strategies = (
      choice === "race" ? ["first-blank", "fewest-candidates"] : [choice]
    ) as Strategy[];
    const [puzzle, code] = await Promise.all([
      quick.call("inspect", text),
      this.#engine.call("watch", text, strategies, rejections),
    ]);
    this.#racers = strategies.map((strategy, n) => new Racer(puzzle, strategy, code[n] ?? []));
    element("racers").replaceChildren(...this.#racers.map((racer) => racer.root));
  }

  async #show(step: number, mustScout: boolean) {
    const frames = await this.#engine.call("seek", step);
    frames.forEach((frame, n) => this.#racers[n]?.draw(frame, !this.#isPlaying));
    this.#shown = step;
    if (mustScout) await this.#scout();
    this.#drawScrubber();
  }

  async #scout() {
    const limit = Math.max(this.#known.steps, this.#shown) + STRETCH;
    const lengths = await this.#engine.call("lengths", limit);
    this.#known = {
      steps: Math.max(...lengths.map((length) => length ?? limit)),
      isAll: !lengths.includes(null),
    };
    this.#drawScrubber();
  }

  #drawScrubber() {
    const [{ steps, isAll }, step] = [this.#known, Math.floor(this.#step)];
    Object.assign(input("scrubber"), { max: steps, value: step });
    element("position").textContent =
      `Step ${number(Math.min(step, steps))} of ${number(steps)}${isAll ? "" : "+"}`;
  }
}
