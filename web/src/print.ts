/** The view that makes a booklet. */

import type { Band, BookletOptions, Symmetry } from "ninefold";

import { byId, element, input, make, select } from "./dom";
import { act, job, notify } from "./jobs";
import type { Sources } from "./sources";

async function booklet(sources: Sources) {
  const layout = {
    title: input("title").value,
    paper: select("paper").value,
    perPage: Number(select("per-page").value),
    answers: input("answers").checked,
  } as BookletOptions;
  const order = {
    difficulty: select("print-band").value as Band,
    symmetry: select("symmetry").value as Symmetry,
    seed: input("seed").value ? BigInt(input("seed").value) : undefined,
  };
  const { pdf, seed } = await job("Making the booklet", async (engine) =>
    select("origin").value === "new"
      ? engine.call("newBooklet", input("count").valueAsNumber, order, layout)
      : { pdf: await engine.call("booklet", sources.puzzles, layout), seed: undefined },
  );
  const url = URL.createObjectURL(new Blob([pdf as BlobPart], { type: "application/pdf" }));
  Object.assign(make("a"), { href: url, download: "sudoku.pdf" }).click();
  setTimeout(() => {
    URL.revokeObjectURL(url);
  }, 60_000);
  if (seed !== undefined) notify(`Seed ${String(seed)} gives these puzzles again.`);
}

export function offerBooklets(sources: Sources): void {
  select("origin").addEventListener("change", () => {
    byId("order", HTMLFieldSetElement).disabled = select("origin").value !== "new";
  });
  element("booklet").addEventListener("submit", (event) => {
    event.preventDefault();
    act(() => booklet(sources));
  });
}
