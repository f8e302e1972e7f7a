/** Starts the page, and keeps its address in step with the puzzle and the view. */

import { button, element } from "./dom";
import { quick } from "./engine";
import { Game, type State } from "./game";
import { act, notify, onClick, report } from "./jobs";
import { Play } from "./play";
import { offerBooklets } from "./print";
import { Sources, newPuzzle, offerBands } from "./sources";
import { showStanding } from "./standing";
import { Watch } from "./watch";

const VIEWS = ["play", "watch", "print"];

/** The address is `#p=PUZZLE&view=watch`. After the `#`, it never reaches a server. */
const address = (key: string) => new URLSearchParams(location.hash.slice(1)).get(key);

/** The game that the address names, with the player's work if this is a reload. */
async function firstState(): Promise<State> {
  const [shared, kept] = [address("p"), history.state as State | null];
  if (kept?.puzzle.puzzle === shared) return kept;
  const state =
    shared === null
      ? undefined
      : await Game.of(shared).catch((error: unknown) => {
          notify(
            `The link has no puzzle that can be read (${error instanceof Error ? error.message : ""}), so here is a new one.`,
          );
        });
  return state ?? Game.of(await newPuzzle(quick));
}

async function start() {
  offerBands();
  const game = new Game(await firstState());
  const [play, watch] = [new Play(game), new Watch(game)];
  let view = "play";

  function remember() {
    history.replaceState(
      game.state,
      "",
      `#p=${game.state.puzzle.puzzle}${view === "play" ? "" : `&view=${view}`}`,
    );
  }

  function show(wanted: string | null | undefined) {
    view = VIEWS.find((name) => name === wanted) ?? "play";
    for (const name of VIEWS) {
      element(name).hidden = name !== view;
      Object.assign(button(`${name}-tab`), {
        ariaSelected: String(name === view),
        tabIndex: name === view ? 0 : -1,
      });
    }
    watch.refresh();
    remember();
  }

  VIEWS.forEach((name, place) => {
    button(`${name}-tab`).addEventListener("click", ({ detail: clicks }) => {
      show(name);
      // After a click, keys are for the view. By keyboard, the arrows go on through the tabs.
      if (clicks > 0) button(`${name}-tab`).blur();
    });
    button(`${name}-tab`).addEventListener("keydown", ({ key }) => {
      const by = { ArrowLeft: VIEWS.length - 1, ArrowRight: 1 }[key];
      if (by) show(VIEWS[(place + by) % VIEWS.length]);
      if (by) button(`${view}-tab`).focus();
    });
  });
  addEventListener("hashchange", () => {
    const [shared, wanted] = [address("p"), address("view")];
    act(async () => {
      if (shared !== null && shared !== game.state.puzzle.puzzle) await game.load(shared);
      show(wanted);
    });
  });
  onClick("share", async () => {
    if (isSecureContext) await navigator.clipboard.writeText(location.href);
    notify(isSecureContext ? "The link to this puzzle is copied." : `The link is ${location.href}`);
  });
  button("theme").addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
  showStanding(game);
  offerBooklets(
    new Sources(game, () => {
      show("play");
      play.select(0);
    }),
  );
  show(address("view"));
  game.follow(remember);
}

start().catch(report);
