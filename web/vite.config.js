import { readFileSync } from "node:fs";

import { defineConfig } from "vite";

const NOTICES = ["../LICENSE-MIT", "../crates/ninefold-wasm/THIRD-PARTY-NOTICES.txt"];

const notices = {
  name: "notices",
  generateBundle() {
    const texts = NOTICES.map((path) => readFileSync(new URL(path, import.meta.url), "utf8"));
    // The mark tells a browser the encoding, where the server does not.
    const source = `\ufeff${texts.join("\n")}`;
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};

export default defineConfig({
  // So that the files can be served from any folder.
  base: "./",
  // The page has one script, and so nothing to preload.
  build: { modulePreload: false },
  plugins: [notices],
});
